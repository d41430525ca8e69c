"""Checking the machine that the record of a resampled state holds.

Every value is held to its type, and the parts to each other. That does not show that play leads
there: see `RestoredCode`.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from tabletop import ir
from tabletop.backends.memory_layout import LOOKS, UNORDERED, Layout
from tabletop.backends.python.machine import Failure, Machine
from tabletop.bitmasks import seats_of
from tabletop.engine.record_checks import (
    Damaged,
    Test,
    check_parts,
    either,
    is_number,
    is_printable,
    is_seed,
    is_text,
    is_truth,
    list_of,
    optional,
    row,
    with_parts,
)

# Python's rules leave a truth where they could have left 0 or 1.
_is_value = either(is_number, is_truth)


def check_kinds(start: Mapping[str, Any], layout: Layout) -> None:
    """Raise `Damaged` unless each part of a record's start has the kind and size for this game."""
    program, players = layout.program, layout.players
    cards, zones, seats = program.card_count, len(layout.zones), _within(0, 1 << players)
    check_parts(
        start.get("world"),
        "start.world",
        state=lambda state: is_seed(state) and 0 <= int(state) < 2**64,
        zones=list_of(list_of(_within(ir.NONE, cards)), zones),
        where=list_of(_within(0, zones), cards),
        flags=list_of(_within(0, 1 << players + LOOKS), cards),
        memory=list_of(_is_value, len(layout.memory)),
        waiting=seats,
        seconds=_is_value,
        moves=_within(0, program.max_moves + 1),
        over=is_truth,
        unfinished=is_truth,
        winners=seats,
        manual=is_truth,
        stack=list_of(lambda frame: _is_frame(frame, layout)),
        scores=either(list_of(_is_value, 0), list_of(_is_value, players)),
        chance=list_of(_is_value),
    )
    log = list_of(lambda entry: _is_entry(entry, layout))
    check_parts(
        start.get("told"),
        "start.told",
        seat=_within(0, players),
        belief=list_of(lambda mask: _is_mask(mask, cards), cards),
        log=log,
        public_log=log,
    )


def check_machine(machine: Machine) -> None:
    """Raise `Damaged` unless the parts of a machine, each of the right kind, fit together.

    It must already run `RestoredCode`, which refuses a question that has no answer.
    """
    for fits, fault in (
        (_cards_are_in_place, "its cards are not each in one place"),
        (memory_is_sound, "a variable has a value that it cannot have"),
        (_rests_somewhere, "it stands at no place in the rules"),
        (_picks_are_answers, "it has an answer that cannot have been given"),
    ):
        if not fits(machine):
            raise Damaged(fault)
    with suppress(Failure):  # a mistake in the rules, which is told when the moves are asked for
        for seat in seats_of(machine.waiting):
            machine.copy().options(seat)


def _within(low: int, stop: int) -> Test:
    return lambda value: isinstance(value, int) and low <= value < stop


def _of_type(type: ir.Type, layout: Layout) -> Test:
    program = layout.program
    if type == ir.SQUARE:
        return lambda value: value == ir.NONE or _is_square(value, layout)
    if type == ir.ZONE:
        zone = _within(0, len(layout.kinds))
        kinds = type.kinds or layout.kinds
        return lambda value: value == ir.NONE or (zone(value) and layout.kinds[value] in kinds)
    counts = {"card": program.card_count, "player": layout.players, "text": len(program.texts)}
    count = len(type.words) or counts.get(type.kind)
    return _is_value if count is None else _within(ir.NONE, count)


def _is_square(value: Any, layout: Layout) -> bool:
    if not _within(0, len(layout.zones) * ir.MAX_SLOTS)(value):
        return False
    zone, slot = divmod(value, ir.MAX_SLOTS)
    grid = layout.zones[zone].grid
    return bool(grid and slot < len(grid.cells))


def _is_frame(frame: Any, layout: Layout) -> bool:
    pauses = layout.program.pauses
    if not (isinstance(frame, Sequence) and frame and is_number(frame[0]) and frame[0] in pauses):
        return False
    return bool(row(is_number, *(_holds(local, layout) for local in pauses[frame[0]].live))(frame))


def _holds(local: ir.Local, layout: Layout) -> Test:
    one = _of_type(local.type, layout)
    if not local.capacity:
        return one
    return lambda items: list_of(one)(items) and len(items) <= local.capacity


def _is_mask(mask: Any, cards: int) -> bool:
    return is_text(mask) and bool(re.fullmatch("0x[0-9a-f]+", mask)) and not int(mask, 16) >> cards


def _is_entry(entry: Any, layout: Layout) -> bool:
    seat = optional(_within(0, layout.players))
    place = row(is_printable, seat, optional(is_number))
    card = with_parts(name=optional(is_printable), to=optional(place), **{"from": place})
    line = with_parts(event=is_printable, seat=seat, text=is_text)
    return bool(line(entry) and list_of(card)(entry.get("cards", ())))


def _cards_are_in_place(machine: Machine) -> bool:
    found = [
        (card, zone)
        for zone, cards in enumerate(machine.zones)
        for card in cards
        if card != ir.NONE or not machine.layout.gaps[zone]
    ]
    whole = all(
        len(cards) == len(zone.grid.cells)
        for zone, cards in zip(machine.layout.zones, machine.zones, strict=True)
        if zone.grid
    )
    return whole and sorted(found) == list(enumerate(machine.where))


def memory_is_sound(machine: Machine) -> bool:
    """Whether every variable has a value of its type, and ours those that the engine counts on."""
    layout, symbols = machine.layout, machine.code.ruleset.symbols
    active, first, phase = (
        machine.load(symbols.internals[name]) for name in ("active", "first_player", "phase")
    )
    return (
        ir.NONE not in (active, first)
        and ir.NONE <= phase < len(symbols.phases)
        and all(
            list_of(_of_type(array.type, layout))(machine.memory[at : at + layout.count(array.per)])
            for array, at in layout.offsets.items()
        )
    )


def _rests_somewhere(machine: Machine) -> bool:
    """It is at its start or end, or at a pause inside calls that lead there from the start."""
    if machine.over:
        return bool(machine.scores) and not (machine.stack or machine.waiting or machine.chance)
    program = machine.layout.program
    pauses = [program.pauses[frame[0]] for frame in machine.stack]
    if not pauses:  # a position, from which the rules are yet to start
        return not (machine.waiting or machine.chance)
    if program.holders[pauses[-1].id] is not program.main:
        return False
    for inner, call in pairwise(pauses):
        if not isinstance(call, ir.Call) or program.holders[inner.id] not in call.table.procs:
            return False
    if isinstance(pauses[0], ir.Chance):
        ready = machine.manual and len(machine.chance) == len(pauses[0].args)
        return ready and not machine.waiting and _can_happen(machine)
    return isinstance(pauses[0], ir.Ask) and bool(machine.waiting) and not machine.chance


def _can_happen(machine: Machine) -> bool:
    if len(machine.chance) == 1:
        return 0 < machine.chance[0] < 2**32
    zone, slot = machine.chance
    if not (0 <= zone < len(machine.zones) and 0 <= slot < len(machine.zones[zone])):
        return False
    card = machine.zones[zone][slot]
    return card != ir.NONE and bool(machine.flags[card] & UNORDERED)


def _picks_are_answers(machine: Machine) -> bool:
    if (ask := machine.ask) is None or not ask.picks:
        return True
    saved, layout = machine.saved_in(machine.stack[0]), machine.layout
    seats, groups, values = (saved[local] for local in ask.picks)
    return len(seats) == len(groups) == len(values) and all(
        0 <= seat < layout.players
        and 0 <= group < len(ask.groups)
        and _of_type(ask.groups[group].type, layout)(value)
        for seat, group, value in zip(seats, groups, values, strict=True)
    )
