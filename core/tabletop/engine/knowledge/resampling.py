"""Making up a world that a seat cannot tell from the real one."""

from __future__ import annotations

from collections.abc import Sequence

from tabletop import ir
from tabletop.backends.memory_layout import UNORDERED
from tabletop.backends.python.machine import Frame, Machine
from tabletop.backends.rng import Rng
from tabletop.bitmasks import bits, mask_of
from tabletop.engine.knowledge.tracking import in_slot_order
from tabletop.engine.views import knowers, picks_of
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


def imagine(real: Machine, seat: int, belief: Sequence[int], seed: int) -> Machine:
    """An untracked game in which all that the seat does not know is drawn afresh from the seed."""
    world, sight = real.copy(), 1 << seat
    world.state, world.mixed = Rng(seed).state, 0
    became = [NONE] * (len(belief) + 1)  # the last item lets none stay none
    for old, new in zip(in_slot_order(real), deal(belief, world), strict=True):
        became[old] = new
        world.where[new], world.flags[new] = real.where[old], real.flags[old]
    world.zones = [[became[card] for card in zone] for zone in real.zones]
    for zone in world.zones:  # which slots of a partly drawn pile are unordered may be a secret
        if not world.chance and not all(
            card != NONE and world.flags[card] & UNORDERED for card in zone
        ):
            for card in zone:
                world.flags[card] &= ~UNORDERED if card != NONE else -1
    _renew_memory(real, world, sight, became)
    world.stack = [_renew_frame(real, frame, sight, became) for frame in real.stack]
    if (ask := real.ask) and ask.picks:
        _renew_picks(real, world, ask, seat, became)
    if world.over:
        world.scores, world.winners = real.scores, real.winners
    return world


def _renew_memory(real: Machine, world: Machine, sight: int, became: list[int]) -> None:
    layout = real.layout
    for array, offset in layout.offsets.items():
        per_card = array.per == "card"
        order = in_slot_order(real) if per_card else range(layout.count(array.per))
        for old in order:
            new, value = became[old] if per_card else old, real.memory[offset + old]
            if array.role == "trait" and not real.seen_by(old) & sight:
                value = array.start[new]
            elif array.role == "variable" and not knowers(real, array, old) & sight:
                value = _any_value(array, world)
            elif array.type == ir.CARD:
                value = became[value]
            world.memory[offset + new] = value


def _any_value(array: ir.Array, world: Machine) -> int:
    if array.range:
        return array.range[0] + world.below(min(array.range[1] - array.range[0] + 1, 2**31))
    counts = {"truth": 2, "player": world.layout.players, "card": len(world.where)}
    count = len(array.type.words) or counts.get(array.type.kind)
    return world.below(count) if count else array.start[0]


def _renew_frame(real: Machine, frame: Frame, sight: int, became: list[int]) -> Frame:
    saved = real.saved_in(frame)
    renewed = dict(saved)
    for local, value in saved.items():
        if local.type == ir.CARD:
            renewed[local] = (
                tuple(became[card] for card in value) if local.capacity else became[value]
            )
        elif local.known_to and not saved.get(local.known_to, 0) & sight:
            renewed[local] = () if local.capacity else 0
            if local.known_to in saved:
                renewed[local.known_to] = 0
    return (frame[0], *renewed.values())


def _renew_picks(real: Machine, world: Machine, ask: ir.Ask, seat: int, became: list[int]) -> None:
    """Keep the answers that the seat knows of, and have those who sealed one choose again."""
    picks = picks_of(real)
    kept = [
        (who, group, became[value] if ask.groups[group].type == ir.CARD else value)
        for who, group, value in picks
        if who == seat or ask.mode == "race"
    ]
    again = (
        mask_of(who for who, _, _ in picks if who != seat) & ~real.waiting
        if ask.mode == "sealed"
        else 0
    )
    saved = world.saved_in(world.stack[0])
    saved.update(zip(ask.picks, (tuple(pick[at] for pick in kept) for at in range(3)), strict=True))
    assert isinstance(ask.seats, ir.Local)
    saved[ask.seats] = world.waiting = real.waiting | again
    world.stack[0] = (ask.id, *saved.values())
    world.moves -= len(picks) - len(kept)
    for other in bits(again):
        while world.waiting >> other & 1:
            answers = world.options(other)
            world.play(other, *answers[world.below(len(answers))])
