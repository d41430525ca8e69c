"""Writing a record: a start, the moves by their keys, and what chance did."""

from __future__ import annotations

import json
import operator
import secrets
from typing import TYPE_CHECKING, Any

from tabletop.backends.python import events as ev
from tabletop.backends.python.machine import Machine
from tabletop.engine.history import History, Inherited, Origin
from tabletop.errors import UsageError

if TYPE_CHECKING:
    from tabletop.engine.game import Game

FORMAT = 1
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


def write(game: Game, history: History) -> dict[str, Any]:
    """The record of a game. Seeds are text, as JSON readers round large numbers."""
    origin, events = history.origin, history.events
    record = {
        "tabletop_record": FORMAT,
        "game": game.stored,
        "names": origin.names,
        "start": _snapshot(game, origin) if origin.inherited else origin.start,
        "moves": [event[1:] for event in events if event[0] == ev.MOVE],
        "chance": [
            game.card_key(event[2]) if event[1] else event[2]
            for event in events
            if event[0] == ev.CHANCE
        ],
    }
    plain: dict[str, Any] = json.loads(json.dumps(record))
    return plain


def _snapshot(game: Game, origin: Origin) -> dict[str, Any]:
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
        "program": game.shape(machine.layout.players),
    }


def restore(machine: Machine, start: dict[str, Any], names: tuple[str, ...]) -> Origin:
    """Fill a machine from a made-up world's record."""
    world, told = json.loads(json.dumps(start["world"])), start["told"]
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
    belief = [int(mask, 16) for mask in told["belief"]]
    return Origin(
        machine,
        {},
        names,
        True,
        Inherited(told["seat"], belief, tuple(told["log"]), tuple(told["public_log"])),
    )
