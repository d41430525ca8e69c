"""Dealing a world from what a seat knows. bots/c/resampling.c does the same, draw for draw."""

from __future__ import annotations

from collections.abc import Sequence

from tabletop import ir
from tabletop.backends.memory_layout import UNORDERED
from tabletop.backends.python.machine import Machine
from tabletop.backends.rng import Rng
from tabletop.bitmasks import bits
from tabletop.engine.knowledge.outlines import Outline, Renewal
from tabletop.engine.knowledge.traces import choices
from tabletop.engine.knowledge.tracking import in_slot_order
from tabletop.ir import NONE

SWEEPS = 3


def deal(belief: Sequence[int], generator: Rng) -> list[int]:
    """Put each card in one of its possible places. Return the card for each place.

    The deal is uniform when any two cards' sets of places are disjoint or one inside the other.
    Otherwise random exchanges bring it close to that.
    """
    groups: dict[int, list[int]] = {}
    for card, mask in enumerate(belief):
        groups.setdefault(mask, []).append(card)
    placed, left = [NONE] * len(belief), []
    for mask in sorted(groups, key=lambda mask: (mask.bit_count(), mask)):
        free = [place for place in bits(mask) if placed[place] == NONE]
        for card in groups[mask]:
            if not free:
                left.append(card)
                continue
            at = generator.below(len(free))
            placed[free[at]], free[at] = card, free[-1]
            free.pop()
    for card in left:
        _make_room(belief, placed, card)
    wide = [mask for mask in groups if mask & (mask - 1)]
    if any(a & b not in (0, a, b) for at, a in enumerate(wide) for b in wide[:at]):
        _exchange(belief, placed, generator)
    return placed


def _make_room(belief: Sequence[int], placed: list[int], card: int) -> None:
    """Place a card by moving others along the shortest chain that ends in a free place."""
    came_from = dict.fromkeys(bits(belief[card]), NONE)
    queue, tried = list(came_from), belief[card]
    for place in queue:
        if placed[place] == NONE:
            break
        for further in bits(belief[placed[place]] & ~tried):
            came_from[further] = place
            queue.append(further)
        tried |= belief[placed[place]]
    else:  # only beliefs that contradict each other leave no chain
        place = placed.index(NONE)
    while (earlier := came_from.get(place, NONE)) != NONE:
        placed[place], place = placed[earlier], earlier
    placed[place] = card


def _exchange(belief: Sequence[int], placed: list[int], generator: Rng) -> None:
    loose = [place for place, card in enumerate(placed) if belief[card] & (belief[card] - 1)]
    for first in loose * SWEEPS:
        second = loose[generator.below(len(loose))]
        if belief[placed[first]] >> second & belief[placed[second]] >> first & 1:
            placed[first], placed[second] = placed[second], placed[first]


def imagine(outline: Outline, seed: int, placed: Sequence[int] | None = None) -> Machine:
    """An untracked game in which all that the seat does not know is drawn afresh from the seed.

    `placed` gives the card for each place, and so takes the place of the deal.
    """
    known, world = outline.machine, outline.machine.copy()
    world.state = Rng(seed).state
    order = in_slot_order(known)
    became = [NONE] * (len(order) + 1)  # the last item lets none stay none
    for old, new in zip(order, placed or deal(outline.belief, world), strict=True):
        became[old] = new
        world.where[new], world.flags[new] = known.where[old], known.flags[old]
    world.zones = [[became[card] for card in zone] for zone in known.zones]
    _settle(world)
    _renew_memory(outline, world, order, became)
    for depth, at, item in outline.card_places:
        frame = list(world.stack[depth])
        held = frame[at]
        frame[at] = (
            became[held] if item == NONE else (*held[:item], became[held[item]], *held[item + 1 :])
        )
        world.stack[depth] = tuple(frame)
    for other in bits(outline.sealed):
        while world.waiting >> other & 1:
            answers = world.options(other)
            world.play(other, *answers[world.below(len(answers))])
    return world


def _settle(world: Machine) -> None:
    """Which cards of a pile have been drawn into their slots may be a secret, so all are.

    A game that rests at chance shows each draw, and keeps those that are still to come.
    """
    for zone in () if world.chance else world.zones:
        cards = [card for card in zone if card != NONE]
        if not (world.manual and all(world.flags[card] & UNORDERED for card in cards)):
            for card in cards:
                world.flags[card] &= ~UNORDERED


def _renew_memory(outline: Outline, world: Machine, order: list[int], became: list[int]) -> None:
    layout, memory = world.layout, outline.machine.memory
    for array, offset in layout.offsets.items():
        per_card = array.per == "card"
        for old in order if per_card else range(layout.count(array.per)):
            new, value = became[old] if per_card else old, memory[offset + old]
            if (renewal := outline.renewals[offset + old]) == Renewal.PRINTED:
                value = layout.memory[offset + new]
            elif renewal == Renewal.DRAWN:
                lowest, count = choices(layout, array)
                value = lowest + (world.below(count) if count else 0)
            elif array.type == ir.CARD:
                value = became[value]
            world.memory[offset + new] = value
