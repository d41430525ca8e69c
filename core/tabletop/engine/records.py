"""Writing a record: a start, the moves by their keys, and what chance did."""

from __future__ import annotations

import json
import operator
import secrets
from collections.abc import Iterable
from typing import Any

from tabletop.backends.python import events as ev
from tabletop.backends.python.code import Code
from tabletop.backends.python.machine import Machine
from tabletop.engine.history import History, Inherited, Origin
from tabletop.engine.record_checks import FORMAT
from tabletop.engine.restored_code import RestoredCode
from tabletop.errors import UsageError
from tabletop.language.ruleset import Ruleset

_FIELDS = (
    "state",
    "zones",
    "where",
    "flags",
    "memory",
    "waiting",
    "seconds",
    "moves",
    "over",
    "unfinished",
    "winners",
    "manual",
)


def seed_or_random(seed: int | None) -> int:
    try:
        return secrets.randbits(64) if seed is None else operator.index(seed)
    except TypeError:
        raise UsageError(f"a seed is a whole number, not {seed!r}") from None


def outcomes(ruleset: Ruleset, events: Iterable[ev.Event]) -> list[tuple[str, int] | int]:
    """What chance did in these events, as a record spells it."""
    return [
        ruleset.card_keys[event.card] if isinstance(event, ev.Draw) else event.number
        for event in events
        if isinstance(event, ev.Chance)
    ]


def write(stored_game: dict[str, Any], history: History) -> dict[str, Any]:
    """The record of a game. Seeds are text, as JSON readers round large numbers."""
    origin, events = history.origin, history.events
    record = {
        "tabletop_record": FORMAT,
        "game": stored_game,
        "names": origin.names,
        "start": _snapshot(origin) if origin.inherited else origin.start,
        "moves": [(event.seat, event.key) for event in events if isinstance(event, ev.Move)],
        "chance": outcomes(origin.machine.code.ruleset, events),
    }
    plain: dict[str, Any] = json.loads(json.dumps(record))
    return plain


def _snapshot(origin: Origin) -> dict[str, Any]:
    """A made-up world has no seed to start from, so its record holds the machine itself."""
    machine, past = origin.machine, origin.inherited
    assert past
    world = {name: getattr(machine, name) for name in (*_FIELDS, "stack", "scores", "chance")}
    told = {
        "seat": past.seat,
        "belief": list(map(hex, past.belief)),
        "log": past.log,
        "public_log": past.public_log,
    }
    return {
        "world": world | {"state": str(machine.state)},
        "told": told,
        "program": machine.layout.shape(),
    }


def restore(machine: Machine, start: dict[str, Any], names: tuple[str, ...]) -> Origin:
    """Fill a machine from a made-up world's record, or raise `Damaged`."""
    from tabletop.engine.world_checks import check_kinds, check_machine  # no save needs it

    assert isinstance(machine.code, Code)
    check_kinds(start, machine.layout)
    machine.code = RestoredCode(machine.code)
    world, told = json.loads(json.dumps((start["world"], start["told"])))
    for name in _FIELDS:
        setattr(machine, name, world[name])
    machine.state, machine.scores, machine.chance = (
        int(world["state"]),
        tuple(world["scores"]),
        tuple(world["chance"]),
    )
    machine.stack = [
        tuple(tuple(v) if isinstance(v, list) else v for v in frame) for frame in world["stack"]
    ]
    check_machine(machine)
    belief = [int(mask, 16) for mask in told["belief"]]
    return Origin(
        machine,
        {},
        names,
        True,
        Inherited(told["seat"], belief, tuple(told["log"]), tuple(told["public_log"])),
    )
