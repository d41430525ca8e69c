"""Which of a card's numbers to try first, when a report looks for a remedy by itself."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import median

from tabletop.lab.analysis.figures import Figures
from tabletop.lab.analysis.finding import Finding
from tabletop.lab.tuning.levers import STANDS_OUT, Lever, beside_others, levers_of, peers_of
from tabletop.lab.tuning.parameters import Parameter


def card_levers(finding: Finding, parameters: Sequence[Parameter], figures: Figures) -> list[Lever]:
    """First a number that stands out, then the price, then whatever is furthest from the usual."""
    name, prices, is_strong = finding.cards[0], figures.prices, finding.push > 0
    is_cheap = name in prices and prices[name] < median(prices.values())
    no_dearer = [p for p in parameters if prices.get(p.card, 0) <= 2 * prices.get(name, 0) + 1]
    combines = bool(finding.partners or finding.kind == "pair")

    def ranked(lever: Lever) -> tuple[int, float, Lever]:
        one, lever = lever.parameters[0], beside_others(lever, no_dearer, STANDS_OUT + is_cheap)
        if lever.is_price:
            return 1, 0, lever
        if is_strong and lever.first:
            return 0, -one.start / lever.first, lever
        if is_strong and combines and not one.trait:
            return 0, 0, lever
        height = abs(one.start) / median(peers_of(lever, parameters) or [2])
        return 2, -height if is_strong else height + (not one.trait), lever

    own = levers_of([one for one in parameters if one.card == name], figures.sources.market.traits)
    return [lever for *_, lever in sorted(map(ranked, own), key=lambda row: row[:2])]
