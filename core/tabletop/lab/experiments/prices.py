"""Which numbers on the cards are prices. They are found by trial: raise one, and a move is gone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby, pairwise
from operator import itemgetter
from typing import NamedTuple

from tabletop import ir
from tabletop.backends.python.code import Code
from tabletop.backends.python.machine import Failure, Machine
from tabletop.lab.experiments.card_swaps import families
from tabletop.lab.experiments.transcript import Transcript
from tabletop.language.ruleset import Ruleset

Offering = tuple[str, str]  # a question's prompt, and the key of one of its groups

DEAR = 10**6
MOST_TRIED = 12  # moments of each question, for each trait


class Market(NamedTuple):
    """The `traits` that are prices, the `offerings` that ask them, the `designs` that those would
    offer if they were free, and the `zones` that they would offer them from. It `is_contested` if
    what one seat leaves is often for sale to the next."""

    traits: tuple[str, ...] = ()
    offerings: tuple[Offering, ...] = ()
    designs: tuple[str, ...] = ()
    zones: tuple[str, ...] = ()
    is_contested: bool = False


def price_list(ruleset: Ruleset, traits: Sequence[str]) -> dict[str, int]:
    """Each design's price: all its amounts, added up."""
    symbols, prices = ruleset.symbols, dict[str, int]()
    for card, (name, copy) in enumerate(ruleset.card_keys):
        for array in (symbols.traits[trait] for trait in traits if not copy):
            amounts = [array.start[card]]
            if symbols.is_cost(array.type):
                width, row = len(symbols.resources), amounts[0] + 1
                amounts = list(symbols.costs[array.type].start[row * width : (row + 1) * width])
            prices[name] = prices.get(name, 0) + sum(max(amount, 0) for amount in amounts)
    return prices


def find_market(ruleset: Ruleset, pilots: Sequence[Transcript]) -> Market:
    symbols = ruleset.symbols
    numbers = {
        name: symbols.costs[array.type] if symbols.is_cost(array.type) else array
        for name, array in symbols.traits.items()
        if array.type == ir.NUMBER or symbols.is_cost(array.type)
    }
    if not (numbers and pilots):
        return Market()
    code, moments = _RepricedCode(ruleset, pilots[0].start.layout.players), _moments(pilots)
    verdicts: dict[tuple[str, Offering], list[bool]] = {}
    tried = Counter[Offering]()
    for machine, seat in moments:
        for offering, card in dict(code.cards_offered(machine, seat)).items():
            tried[offering] += 1
            for name, array in numbers.items() if tried[offering] <= MOST_TRIED else ():
                free, dear = (
                    (offering, card) in code.cards_offered(machine, seat, {array: amount}, card)
                    for amount in (0, DEAR)
                )
                if free != dear or not free:
                    verdicts.setdefault((name, offering), []).append(free)
    priced = [key for key, seen in verdicts.items() if all(seen)]
    traits = tuple(name for name in numbers if any(name == trait for trait, _ in priced))
    offerings, gratis = {offering for _, offering in priced}, {numbers[t]: 0 for t in traits}

    def on_sale(machine: Machine, seat: int) -> list[int]:
        return [c for at, c in code.cards_offered(machine, seat, gratis) if at in offerings]

    sales = [(*moment, card) for moment in moments if priced for card in on_sale(*moment)]
    designs = {code.card_names[card] for _, _, card in sales}
    zones = {machine.layout.zones[machine.where[card]].name for machine, _, card in sales}
    family = families(pilots[0].start)
    for other, name in enumerate(code.card_names):  # those that no pilot happened to turn up
        if name not in designs and other == code.copies[other][0]:
            kin = [sale for sale in sales if family[sale[2]] == family[other]]
            tries = kin[:: len(kin) // MOST_TRIED + 1]
            if any(other in on_sale(_exchanged(m, card, other), seat) for m, seat, card in tries):
                designs.add(name)
    sold, places = tuple(sorted(designs)), tuple(sorted(zones))
    return Market(
        traits, tuple(sorted(offerings)), sold, places, _is_contested([sale[1:] for sale in sales])
    )


def _is_contested(sales: Sequence[tuple[int, int]]) -> bool:
    """Given each seat and card, in the order in which they were for sale."""
    visits = [{card for _, card in own} for _, own in groupby(sales, key=itemgetter(0))]
    return sum(bool(one & two) for one, two in pairwise(visits)) > len(visits) / 2


def _exchanged(machine: Machine, one: int, other: int) -> Machine:
    changed = machine.copy()
    for card, place in ((one, other), (other, one)):
        changed.zones[machine.where[place]][machine.slot(place)] = card
        changed.where[card], changed.flags[card] = machine.where[place], machine.flags[place]
    return changed


def _moments(pilots: Sequence[Transcript]) -> list[tuple[Machine, int]]:
    found = []
    for pilot in pilots:
        machine = pilot.start.copy()
        machine.run()
        for step in pilot.steps:
            if any(group.type == ir.CARD for group in step.ask.groups):
                found.append((machine.copy(), step.seat))
            machine.play(step.seat, step.group, step.value)
    return found


class _RepricedCode(Code):
    """The same program, which can list a seat's answers as if the cards had other numbers."""

    def cards_offered(
        self,
        machine: Machine,
        seat: int,
        amounts: Mapping[ir.Array, int] | None = None,
        card: int = ir.NONE,
    ) -> list[tuple[Offering, int]]:
        """With these amounts for one card, or for all. A table of costs changes for all."""
        (machine := machine.copy()).code = self
        for array, amount in (amounts or {}).items():
            offset = self.layout.offsets.get(array)
            values = self.layout.values(array) if offset is None else machine.memory
            size = self.layout.count(array.per) if array.per == "card" else len(values)
            for at in range(size) if card == ir.NONE or array.per != "card" else [card]:
                values[(offset or 0) + at] = amount
            if offset is None:
                self._share(array, values)
        try:
            return list(_cards_among_answers(machine, seat))
        finally:
            for array in amounts or ():
                self._share(array, array.start)


def _cards_among_answers(machine: Machine, seat: int) -> Iterator[tuple[Offering, int]]:
    ask = machine.ask
    assert ask
    with suppress(Failure):  # the rules need not stand any number
        for group, value in machine.options(seat):
            if ask.groups[group].type == ir.CARD:
                yield (ask.prompt, ask.groups[group].key), value
