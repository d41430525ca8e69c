"""For a game that is played against the game: its options, and what would make it a contest."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, zip_longest
from typing import NamedTuple

from tabletop.card_design import TraitValue
from tabletop.engine.game import Game
from tabletop.errors import TabletopError
from tabletop.lab.analysis.figures import Figures
from tabletop.lab.analysis.finding import Finding
from tabletop.lab.analysis.phrasing import as_set, percent, some_of
from tabletop.lab.analysis.statistics import Estimate
from tabletop.lab.studies.examiner import Examiner, Wanted
from tabletop.lab.tuning.parameters import Parameter, every_parameter, turned
from tabletop.language.symbols.symbols import Option
from tabletop.loading import load_stored
from tabletop.phrases import counted, listed

MOST_OPTIONS, MOST_TRIALS = 3, 4  # values that are tried
STEP = 0.15  # of an option's number
SCALE = 1.5  # by which cards' numbers are first made easier or harder
A_CONTEST = (0.2, 0.8)  # win rates


class Setting(NamedTuple):
    option: str
    value: TraitValue
    win_rate: Estimate


def by_options(examiner: Examiner, players: int) -> list[Setting]:
    """The win rate with one option changed at a time."""
    game, found = examiner.game, []
    each = [_other_values(option) for option in game.ruleset.symbols.options.values()]
    others = (one for ones in zip_longest(*each) for one in ones if one)
    for name, value in islice(others, MOST_OPTIONS):
        examiner.workers.notice(f"Trying {as_set(name, value)}.")
        try:
            stored = game.stored | {"options": game.options | {name: value}}
            rate = _win_rate(examiner, load_stored(stored, game.plugins.files), players)
        except TabletopError:
            continue
        found += [Setting(name, value, rate)] if rate else []
    return found


def with_remedy(
    finding: Finding, examiner: Examiner, figures: Figures, settings: list[Setting] | None
) -> Finding:
    """For a game that is never won, or never lost. Any `settings` were tried with its players."""
    assert finding.players
    settings = by_options(examiner, finding.players) if settings is None else settings
    tried = {f"the option {as_set(name, value)}": rate for name, value, rate in settings}
    groups = _groups(figures, easier=finding.push < 0)
    bounds, strength = [0.0, 0.0], 1.0  # known to be too little, and too much
    for _ in range(MOST_TRIALS if groups else 0):
        if any(A_CONTEST[0] < rate.value < A_CONTEST[1] for rate in tried.values()):
            break
        factors = {key: SCALE ** (way * strength) for key, (way, _) in groups.items()}
        changes = {
            p: max(round(p.start * factors[key]), 1) for key in groups for p in groups[key][1]
        }
        told = listed([_told(key, groups[key][1], changes) for key in groups])
        examiner.workers.notice(f"Trying {told}.")
        try:
            rate = _win_rate(examiner, turned(examiner.game, changes), finding.players)
        except TabletopError:
            break
        if rate is None:
            break
        tried[told] = rate
        bounds[(rate.value - 0.5) * finding.push < 0] = strength
        strength = sum(bounds) / 2 if bounds[1] else 2 * strength
    if not tried:
        return replace(finding, next_step="No option or number could be tried: change `winner`.")
    best = min(tried, key=lambda told: abs(tried[told].value - 0.5))
    step = (
        f"With {best}, they win {percent(tried[best])} with {counted(finding.players, 'player')}. "
        "`tabletop tune --aim wins=40..60` looks for a smaller change."
    )
    return replace(finding, next_step=step)


def _win_rate(examiner: Examiner, game: Game, players: int) -> Estimate | None:
    figures = examiner.trial(game, Wanted(no_cards=True, players=players, follows=True))
    return None if figures.tally.failures else figures.get("won", players)


def _other_values(option: Option) -> Iterator[tuple[str, TraitValue]]:
    value = option.value
    if isinstance(value, bool):
        yield option.name, not value
    elif isinstance(value, int):
        step, (low, high) = max(round(abs(value) * STEP), 1), option.range or (0, 2 * value + 1)
        yield from ((option.name, n) for n in (value - step, value + step) if low <= n <= high)
    else:
        yield from ((option.name, other) for other in option.values if other != value)


def _groups(figures: Figures, easier: bool) -> dict[str, tuple[int, list[Parameter]]]:
    """Traits, each with the way to turn it. What players never hold is taken to be against them,
    as a price is. If there is any such, what they hold is left alone."""
    found: dict[bool, dict[str, list[Parameter]]] = {w: defaultdict(list) for w in (False, True)}
    for one in every_parameter(figures.game):
        is_theirs = figures.tally.games("used", one.card) > 0
        if one.trait and one.start > 0:
            found[is_theirs and one.trait not in figures.sources.market.traits][one.key].append(one)
    helps = not found[False]
    return {key: (1 if helps == easier else -1, ones) for key, ones in found[helps].items()}


def _told(key: str, parameters: list[Parameter], changes: dict[Parameter, int]) -> str:
    each = [
        f"{one.card} {one.start} → {changes[one]}"
        for one in parameters
        if changes[one] != one.start
    ]
    is_more = any(changes[one] > one.start for one in parameters)
    return f"{'more' if is_more else 'less'} {key} ({some_of(each, 3)})"
