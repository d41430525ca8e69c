"""How players come by a game's cards, as some random games show. It decides the experiments."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tabletop import ir
from tabletop.backends.python import events as ev
from tabletop.lab.experiments.prices import Market, Offering, find_market
from tabletop.lab.experiments.transcript import Transcript
from tabletop.language.ruleset import Ruleset

MANY_TAKEN = 0.15  # of the cards that are picked, before taking counts as a way to come by them
MANY_DRAFTED = 0.3  # of the cards that anybody holds
MOSTLY = 0.6


@dataclass(frozen=True, slots=True)
class Sources:
    """Cards that are not bought in the `market` are `picked` in these offerings.

    They are `drafted` if seats often pick cards that were not dealt to them. Cards can score in
    the `scoring` zones. They are `kept` if they mostly end in a zone of their holder's, and
    `arrive` in the zone of that name when they are bought or drafted, or else first dealt.
    """

    market: Market = field(default_factory=Market)
    picked: tuple[Offering, ...] = ()
    drafted: bool = False
    scoring: tuple[str, ...] = ()
    kept: bool = False
    arrive: str = ""


class _Pick(NamedTuple):
    """A card that a seat picked: from shared cards into its own, or the first time from its own."""

    offering: Offering
    is_taken: bool
    was_dealt: bool
    goes_to: str


def find_sources(ruleset: Ruleset, pilots: Sequence[Transcript]) -> Sources:
    market = find_market(ruleset, pilots)
    picks = [pick for pilot in pilots for pick in _picks(pilot)]
    free = [pick for pick in picks if pick.offering not in market.offerings]
    chosen = [pick for pick in free if pick.is_taken]
    if len(chosen) <= MANY_TAKEN * len(picks):
        usual = Counter(pick.offering for pick in free).most_common(0 if market.traits else 1)
        chosen = [pick for pick in free if pick.offering in dict(usual)]
    ends = [
        (pilot.end.layout.owners[pilot.end.where[card]], pilot.holders[card])
        for pilot in pilots
        for card in pilot.used
    ]
    held = sum(len(pilot.holders) for pilot in pilots)
    scoring = {
        pilot.end.layout.zones[pilot.end.where[card]].name
        for pilot in pilots
        for card in pilot.points
    }
    drafted = sum(not pick.was_dealt for pick in chosen) > MANY_DRAFTED * held
    arrivals = Counter(pick.goes_to for pick in picks if pick.offering in market.offerings)
    arrivals = arrivals or Counter(pick.goes_to for pick in chosen if drafted)
    arrivals = arrivals or Counter(zone for pilot in pilots for zone in _first_zones(pilot))
    return Sources(
        market,
        tuple(sorted({pick.offering for pick in chosen})),
        drafted,
        tuple(sorted(scoring)),
        sum(owner == holder for owner, holder in ends) > MOSTLY * len(ends),
        max(arrivals, key=arrivals.__getitem__, default=""),
    )


def _picks(pilot: Transcript) -> Iterator[_Pick]:
    layout, where = pilot.start.layout, pilot.start.where
    steps, owners = iter(pilot.steps), layout.owners
    first_owner = {card: owners[zone] for card, zone in enumerate(where) if owners[zone] >= 0}
    picked, waiting = set[int](), dict[int, tuple[Offering, int]]()
    for event in pilot.events:
        if isinstance(event, ev.Move) and (step := next(steps)).is_card:
            waiting[step.value] = (step.ask.prompt, step.ask.groups[step.group].key), step.seat
        elif isinstance(event, ev.Put):
            card, owner = event.card, owners[event.to_zone]
            if card in waiting:
                offering, seat = waiting.pop(card)
                is_taken = owners[event.from_zone] == ir.NONE != owner
                if is_taken or card not in picked:
                    was_dealt = not is_taken and first_owner.get(card) == seat
                    yield _Pick(offering, is_taken, was_dealt, layout.zones[event.to_zone].name)
                picked.add(card)
            if owner != ir.NONE:
                first_owner.setdefault(card, owner)
        elif isinstance(event, ev.Shuffle) and owners[event.zone] == ir.NONE:
            picked -= set(event.cards)
            first_owner = {c: seat for c, seat in first_owner.items() if c not in event.cards}


def _first_zones(pilot: Transcript) -> Iterator[str]:
    layout, met = pilot.start.layout, set[int]()
    for put in (event for event in pilot.events if isinstance(event, ev.Put)):
        if layout.owners[put.to_zone] != ir.NONE and put.card not in met:
            met.add(put.card)
            yield layout.zones[put.to_zone].name
