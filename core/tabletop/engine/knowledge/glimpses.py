"""The last few decisions as a seat saw them, from which a bot can judge what others may hold."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tabletop import ir
from tabletop.backends.python import events as ev
from tabletop.backends.python.machine import Machine
from tabletop.engine.knowledge.outlines import Outline
from tabletop.engine.knowledge.traces import Moment
from tabletop.ir import NONE

Place = tuple[int, int]  # a zone and a slot

NOWHERE: Place = NONE, NONE
NEW_DOUBTS = 3  # places for each card, that one move can add without being taken for a new deal


class Glimpse(NamedTuple):
    """What the seat knew at a decision, what was `common` knowledge, and the answer that was given.

    A card has no `value`, but the place where it `was` and its place at the next decision, as far
    as the seat could follow it.
    """

    outline: Outline
    common: list[int]
    seat: int
    group: int
    value: int
    was: Place
    then: Place


def can_follow(seat: int, moment: Moment, move: ev.Move) -> bool:
    """Whether the seat knew where the rules stood, and was told this move."""
    ask = moment.tracer.machine.ask
    assert ask
    is_told = ask.told in ("log", "seen") and not ask.groups[move.group].in_secret
    return ask.mode == "turn" and (move.seat == seat or is_told) and not moment.unsure >> seat & 1


def is_same_deal(earlier: Outline, later: Outline) -> bool:
    """It goes by what the seat lost track of, as the shuffle itself may have been a secret."""
    before, after = (sum(map(int.bit_count, one.belief)) for one in (earlier, later))
    return after <= before + NEW_DOUBTS * len(later.belief)


def glimpse(
    known: Outline, common: list[int], move: ev.Move, events: Sequence[ev.Event], later: Machine
) -> Glimpse:
    """`events` are those of the move, and `later` is the seat's outline after them."""
    machine, sight, card = known.machine, 1 << known.seat, move.value
    assert machine.ask
    if (group := machine.ask.groups[move.group]).type != ir.CARD:
        return Glimpse(known, common, move.seat, move.group, move.value, NOWHERE, NOWHERE)
    was, then = (0, NONE), NOWHERE
    moved = next((event for event in events if isinstance(event, ev.Put | ev.Handled)), None)
    # Unless the choice itself moved it, to compare them would tell which card another seat picked.
    if moved and (group.moves or move.seat == known.seat) and moved.card == card:
        zone, layout = machine.where[card], machine.layout
        in_sight = (machine.seen_by(card) | layout.slots_told_to[zone]) & sight
        was = zone, machine.slot(card) if in_sight else NONE
        if _is_followed(card, sight, events[events.index(moved) :], later):
            then = later.where[card], later.slot(card)
    return Glimpse(known, common, move.seat, move.group, 0, was, then)


def _is_followed(card: int, sight: int, events: Sequence[ev.Event], later: Machine) -> bool:
    """Whether the seat can point at the card, or at one just like it."""
    first = events[0]
    assert isinstance(first, ev.Put | ev.Handled)
    if first.seen_by & sight:
        return bool(later.seen_by(card) & sight)
    zone = first.to_zone if isinstance(first, ev.Put) else first.zone
    stirred = (
        event
        for event in events[1:]
        if isinstance(event, ev.Swap)
        or (isinstance(event, ev.Mix | ev.Sort) and event.zone == zone)
        or (isinstance(event, ev.Put) and event.from_zone == zone)
    )
    return bool(later.layout.slots_told_to[zone] & sight) and not any(stirred)
