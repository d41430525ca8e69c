"""A made-up past, and the small changes that bring it nearer to what a seat was told."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from tabletop.bitmasks import bits, mask_of
from tabletop.engine.knowledge.outlines import Outline, Renewal
from tabletop.engine.knowledge.tidings import Glance, Tidings
from tabletop.ir import NONE

Item = TypeVar("Item")


class Act(NamedTuple):
    """From one pause to the next: an answer, unless `seat` is none, and what chance did.

    `shuffles` has the cards of each shuffle, after the number of outcomes that came before it.
    """

    seat: int = NONE
    group: int = 0
    value: int = 0
    is_card: bool = False
    outcomes: tuple[int, ...] = ()
    shuffles: tuple[tuple[int, tuple[int, ...]], ...] = ()


class Place(NamedTuple):
    """A point in a past: a leg, an act, and one of its outcomes, or none for its answer."""

    leg: int
    act: int
    outcome: int


DEAL = Place(NONE, 0, NONE)


@dataclass(frozen=True, slots=True)
class Past:
    """A deal, and for each of the tidings a *leg*: the acts that lead to it.

    The first legs agree with the tidings, and have `ends`. The next `missed`, by this much; any
    later ones are what worked before a change.
    """

    placed: Sequence[int]
    seed: int
    legs: tuple[tuple[Act, ...], ...] = ()
    ends: tuple[Glance, ...] = ()
    missed: Glance | None = None
    nearness: int = 0

    @property
    def progress(self) -> tuple[int, int]:
        return len(self.ends), self.nearness

    def acts(self) -> Iterator[tuple[int, int, Act]]:
        """Those up to and with the leg that missed, each with its leg and its place in that."""
        for leg, acts in enumerate(self.legs[: len(self.ends) + 1]):
            for at, act in enumerate(acts):
                yield leg, at, act


class Changes:
    """Makes changes at random, mostly those that the tidings point to."""

    def __init__(self, outline: Outline, told: list[Tidings], below: Callable[[int], int]) -> None:
        self._outline, self._told, self._below = outline, told, below
        self._draws = Renewal.DRAWN in outline.renewals

    def of(self, past: Past) -> Past:
        """The past with one change, and with only the `ends` that come before that."""
        wanted = self._told[len(past.ends)].sightings
        seen = past.missed.sightings if past.missed else []
        wrong = [
            at for at, (card, _) in enumerate(seen[: len(wanted)]) if not wanted[at] >> card & 1
        ]
        if wrong and self._below(4):
            return self._put_right(past, wrong if self._below(2) else [self._any(wrong)])
        acts = list(past.acts())
        rolls = [
            Place(leg, at, number)
            for leg, at, act in acts
            for number, outcome in enumerate(act.outcomes)
            if outcome < 0
        ]
        answers = [leg for leg, _, act in acts if act.seat not in (NONE, self._outline.seat)]
        kind = self._below(6)
        if kind < 2 and rolls:
            return _without(past, self._recent(rolls))
        if 2 <= kind < 4 and answers:
            leg = self._recent(answers)
            legs = (*past.legs[:leg], (), *past.legs[leg + 1 :])
            return replace(past, legs=legs, ends=past.ends[:leg])
        if kind == 4 and self._draws:
            return replace(past, seed=self._below(1 << 31), ends=())
        return self._exchange_any(past)

    def _any(self, items: Sequence[Item]) -> Item:
        return items[self._below(len(items))]

    def _recent(self, items: Sequence[Item]) -> Item:
        """One of them, the later ones more often: each doubling of the distance is as likely."""
        reach = min(1 << self._below(len(items).bit_length() + 1), len(items))
        return items[~self._below(reach)]

    def _put_right(self, past: Past, wrong: list[int]) -> Past:
        """Make each of these sightings the card that the seat saw."""
        assert past.missed
        wanted = self._told[len(past.ends)].sightings
        cards = [card for card, _ in past.missed.sightings[: len(wanted)]]
        search, changed = _Search(past, self._outline), past
        for at in wrong:
            if wanted[at] >> (card := cards[at]) & 1:
                continue
            right = mask_of(x for x, mask in zip(cards, wanted, strict=False) if mask >> x & 1)
            origin, partners = search.origin(card, changed.placed)
            fresh = wanted[at] & partners & ~search.seen_since(origin) & ~right
            if not (others := fresh or wanted[at] & ~right or wanted[at]):
                continue
            other = self._any(list(bits(others)))
            picks = search.picks_of(card, other, origin)
            if picks and not (partners >> other & 1 and self._below(8 if fresh else 2)):
                origin = self._recent(picks)
            elif not partners >> other & 1:
                continue
            changed = _exchanged(changed, origin, card, other)
            cards = [other if x == card else card if x == other else x for x in cards]
        return self._exchange_any(past) if changed is past else changed

    def _exchange_any(self, past: Past) -> Past:
        """Exchange a card that the seat has not seen since it was dealt."""
        search = _Search(past, self._outline)
        drawn = [x for _, _, act in past.acts() for x in act.outcomes if x >= 0]
        for _ in range(20):
            card = self._any(drawn if drawn and self._below(3) else past.placed)
            origin, partners = search.origin(card, past.placed)
            unseen = partners & ~search.seen_since(origin)
            if unseen >> card & 1 and (others := unseen & ~(1 << card)):
                return _exchanged(past, origin, card, self._any(list(bits(others))))
        return past


class _Search:
    """Looks cards up in a past."""

    def __init__(self, past: Past, outline: Outline) -> None:
        self._past, self._belief = past, outline.belief
        self._shuffles = [
            (Place(leg, at, outcome), mask_of(cards))
            for leg, at, act in past.acts()
            for outcome, cards in act.shuffles
        ]
        self._seen: dict[int, int] = {}

    def origin(self, card: int, placed: Sequence[int]) -> tuple[Place, int]:
        """Where a card was last shuffled or dealt, and the cards that could have had its place."""
        for place, cards in reversed(self._shuffles):
            if cards >> card & 1:
                return place, cards
        belief, here = self._belief, placed.index(card)
        return DEAL, mask_of(
            other
            for at, other in enumerate(placed)
            if belief[other] >> here & belief[card] >> at & 1
        )

    def seen_since(self, place: Place) -> int:
        if place.leg not in self._seen:
            ends = self._past.ends[max(place.leg, 0) :]
            self._seen[place.leg] = mask_of({card for end in ends for card, _ in end.sightings})
        return self._seen[place.leg]

    def picks_of(self, card: int, other: int, since: Place) -> list[Place]:
        return [
            Place(leg, at, NONE)
            for leg, at, act in self._past.acts()
            if act.is_card and act.value in (card, other) and Place(leg, at, NONE) > since
        ]


def _exchanged(past: Past, start: Place, one: int, other: int) -> Past:
    """The past in which two cards have each other's parts, from a place on."""
    parts = {one: other, other: one}

    def renamed(leg: int, at: int, act: Act) -> Act:
        answer = act.is_card and (leg, at, NONE) >= start
        outcomes = enumerate(act.outcomes)
        return act._replace(
            value=parts.get(act.value, act.value) if answer else act.value,
            outcomes=tuple(parts.get(x, x) if (leg, at, n) >= start else x for n, x in outcomes),
        )

    legs = tuple(
        tuple(renamed(leg, at, act) for at, act in enumerate(acts)) if leg >= start.leg else acts
        for leg, acts in enumerate(past.legs)
    )
    if start == DEAL:
        return Past([parts.get(x, x) for x in past.placed], past.seed, legs)
    # A shuffled zone has no order, so all is as it was until one of the two is drawn.
    same = next((leg for leg, acts in enumerate(legs) if acts != past.legs[leg]), len(legs))
    return Past(past.placed, past.seed, legs, past.ends[:same])


def _without(past: Past, roll: Place) -> Past:
    """The past with a roll that cannot happen, and so is made again."""
    acts = list(past.legs[roll.leg])
    outcomes = list(acts[roll.act].outcomes)
    outcomes[roll.outcome] = -(1 << 40)
    acts[roll.act] = acts[roll.act]._replace(outcomes=tuple(outcomes))
    legs = (*past.legs[: roll.leg], tuple(acts), *past.legs[roll.leg + 1 :])
    return Past(past.placed, past.seed, legs, past.ends[: roll.leg])
