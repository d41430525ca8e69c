"""A report tests itself: faults of known size are planted in the game, and then looked for."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from tabletop.errors import LoadError
from tabletop.lab.analysis.figures import Figures
from tabletop.lab.analysis.finding import Finding
from tabletop.lab.analysis.findings import find
from tabletop.lab.experiments.subjects import Subject
from tabletop.lab.follow_ups.planting import with_points
from tabletop.lab.studies.examiner import Examiner, Wanted
from tabletop.lab.tuning.levers import levers_of
from tabletop.lab.tuning.parameters import Parameter, every_parameter, turned
from tabletop.phrases import counted, listed

SIZE = 2.2  # times the limit


class Planted(NamedTuple):
    """A card that was made too `strong`, `weak` or `dear`, and whether that was found."""

    card: str
    fault: str
    text: str
    caught: bool = False


def self_test(
    examiner: Examiner, figures: Figures, findings: Sequence[Finding], limit: float
) -> list[Planted]:
    """Nothing, if no fault can be planted. If a strong card is missed, a stronger one is tried."""
    named = {name for finding in findings for name in finding.named}
    sound = sorted(
        {name for name in figures.excesses if figures.tally.games("used", name)} - named,
        key=lambda name: (name not in figures.chosen, _oddness(figures, name, limit), name),
    )
    sound = sorted(sound[:2], key=lambda name: -figures.excesses[name].value)
    planted = _tried(examiner, figures, sound, limit, SIZE) if sound else []
    if planted and planted[0].fault == "strong" and not planted[0].caught and examiner.is_quick:
        planted += _tried(examiner, figures, sound[:1], limit, 2 * SIZE)
    return planted


def _oddness(figures: Figures, name: str, limit: float) -> float:
    """The best to plant in is a typical card that is often in play."""
    return (
        abs(figures.excesses[name].value) / limit
        - figures.tally.games("used", name) / figures.played
    )


def _tried(
    examiner: Examiner, figures: Figures, names: list[str], limit: float, size: float
) -> list[Planted]:
    planted, points, settings = [], dict[str, int](), dict[Parameter, int]()
    has_rivals = figures.sides(examiner.pilots.usual) > 1
    slope = figures.win_per_point if figures.is_won_on_points or has_rivals else None
    for name, sign in zip(names, (1, -1), strict=False):
        if sign < 0 and (dear := _dearer(figures, name)):
            settings |= dear[0]
            planted.append(Planted(name, "dear", f"{name} with {dear[1]}"))
        elif slope:
            stretch = figures.stretch(name, sign > 0) / figures.stretch(name, False)
            behind = max(-sign * figures.excesses[name].value, 0)
            amount = math.ceil((size * limit * stretch + behind) / abs(slope))
            points[name] = amount * sign * (1 if slope > 0 else -1)
            text = (
                f"{name} with {counted(amount, 'point')} {'more' if points[name] > 0 else 'less'}, "
                f"or about {sign * 100 * amount * abs(slope):+.0f} of win rate"
            )
            planted.append(Planted(name, "strong" if sign > 0 else "weak", text))
        elif sign > 0 and (more := _multiplied(figures, name, round(size) + 1)):
            settings |= more[0]
            planted.append(Planted(name, "strong", f"{name} with {more[1]}"))
    try:
        game = turned(examiner.game, settings)
        if points and slope:
            game = with_points(game, figures.sources, points, "highest" if slope > 0 else "lowest")
    except LoadError:
        return []
    if not planted:
        return []
    examiner.workers.notice("Planting faults, to see whether they would be found.")
    subjects = [Subject("card", one.card) for one in planted]
    trial = examiner.trial(game, Wanted(subjects, thorough=not examiner.is_quick))
    found = {
        (name, one.push > 0)
        for one in find(trial, limit)
        for name in (*one.cards[:1], *one.twins)
        if one.push
    }
    return [one._replace(caught=(one.card, one.fault == "strong") in found) for one in planted]


def _multiplied(figures: Figures, name: str, times: int) -> tuple[dict[Parameter, int], str] | None:
    """Where points do not win, more of a card's own numbers has to do."""
    prices, numbers = figures.sources.market.traits, every_parameter(figures.game)
    own = [one for one in numbers if one.card == name and one.start > 0 and one.trait not in prices]
    told = (
        listed([f"{one.key} {times * one.start} (now {one.start})" for one in own]) if own else ""
    )
    return ({one: times * one.start for one in own}, told) if own else None


def _dearer(figures: Figures, name: str) -> tuple[dict[Parameter, int], str] | None:
    if name not in figures.prices:
        return None
    own = [one for one in every_parameter(figures.game) if one.card == name]
    for lever in (one for one in levers_of(own, figures.sources.market.traits) if one.is_price):
        price = max(3 * lever.start, math.ceil(1.5 * max(figures.prices.values())))
        return lever.at(price), lever.told(price)
    return None
