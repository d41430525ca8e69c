"""Searching the free numbers toward a designer's aims, changing as few as will do.

Every trial plays the same seeds, so that two trials differ by the numbers and little else. The
result is then played on fresh seeds, since a search flatters whatever it picked.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tabletop.backends.rng import derive
from tabletop.engine.game import Game
from tabletop.errors import LoadError, UsageError
from tabletop.lab.analysis.figures import Figures
from tabletop.lab.analysis.finding import Finding
from tabletop.lab.analysis.findings import find
from tabletop.lab.analysis.pushes import push_in, push_of
from tabletop.lab.experiments.subjects import Subject
from tabletop.lab.experiments.tally import Tally
from tabletop.lab.plain_data import FORMAT, Json
from tabletop.lab.studies.examiner import Examiner, Wanted
from tabletop.lab.studies.examiners import examiner_for
from tabletop.lab.studies.planning import Pilots, Request
from tabletop.lab.studies.running import Workers
from tabletop.lab.tuning.aims import RANGES, Aim
from tabletop.lab.tuning.levers import Leveller, beside_others, levers_of
from tabletop.lab.tuning.parameters import Parameter, Settings, every_parameter, turned

TRIALS = 12
SETTLED = 0.7  # of the limit: a card that has been moved goes on until it is within this
NEAR_THE_MIDDLE = 0.6  # of the way to either end of a range
LEAST_GAIN = 0.02  # of the miss; a change that gains less is not worth its line in the diff


class TrialFailed(Exception):
    """The rules failed in some games of the set as it stands. The tally has their records."""

    def __init__(self, tally: Tally) -> None:
        self.tally = tally


@dataclass(frozen=True, slots=True)
class Trial:
    settings: dict[Parameter, int]
    figures: Figures
    miss: float


class Search:
    def __init__(self, examiner: Examiner, aims: Sequence[Aim], trials: int) -> None:
        self.examiner, self.aims, self.left, self.made = examiner, aims, trials, 0
        names = {aim.name for aim in aims}
        self._wanted = Wanted(no_cards="cards" not in names, every_table=names != {"cards"})
        self._wanted = self._wanted._replace(follows=True, watches="turns" in names)

    def attempt(self, settings: Settings, seed: int | None = None) -> Trial | None:
        """Play with these numbers. None if the game does not load or work with them.

        The set as it stands, and any on a fresh `seed`, is played as thoroughly as for a report.
        """
        changed = {one.card for one, value in settings.items() if value != one.start}
        try:
            game = turned(self.examiner.game, settings)
        except LoadError:
            return None
        thorough = self.examiner.is_quick and (seed is not None or not changed)
        subjects = [] if thorough else [Subject("card", name) for name in sorted(changed)]
        wanted = self._wanted._replace(subjects=subjects, thorough=thorough, seed=seed)
        figures = self.examiner.trial(game, wanted)
        if figures.tally.failures and not changed:
            raise TrialFailed(figures.tally)
        miss = sum(aim.miss(figures) for aim in self.aims)
        return None if figures.tally.failures else Trial(dict(settings), figures, miss)

    def trial(self, settings: Settings) -> Trial | None:
        self.left, self.made = self.left - 1, self.made + 1
        self.examiner.workers.notice(f"Trial {self.made}: {_told(settings)}")
        return self.attempt(settings)

    def level_cards(self, first: Trial, limit: float) -> Trial:
        """Move every card that is out of line at once, each along its own measured slope."""
        best = last = first
        prices, own = first.figures.sources.market.traits, defaultdict(list)
        for parameter in first.settings:
            own[parameter.card].append(parameter)
        everything = every_parameter(self.examiner.game)
        levellers = {
            name: Leveller(
                name, [beside_others(k, everything) for k in levers_of(ones, prices)], limit
            )
            for name, ones in own.items()
        }
        moved: dict[str, Finding | None] = {}
        while self.left > 0:
            settings = dict(last.settings)
            for name, push in _pushes(last.figures, limit, moved).items():
                if name in levellers and abs(push) > SETTLED * limit:
                    levellers[name].step(push, last.figures)
                    settings |= levellers[name].settings
            if settings == last.settings or not (trial := self.trial(settings)):
                break
            if trial.settings == best.settings:
                break
            best, last = min(trial, best, key=lambda one: one.miss), trial
        return best

    def steer(self, best: Trial, aim: Aim) -> Trial:
        """For a range: take the numbers of one name to an end, and then halve the way there."""
        groups = defaultdict(list)
        for parameter in best.settings:
            groups[parameter.key].append(parameter)
        for group in groups.values():
            for ends in ({one: one.low for one in group}, {one: one.high for one in group}):
                if self.left <= 0 or abs(side := aim.position(best.figures)) <= 1:
                    return best
                far = best.settings | ends != best.settings and self.trial(best.settings | ends)
                if far and (position := aim.position(far.figures)) * side < 0:
                    return self._halved(best, far, aim)
                if far and abs(position) < abs(side) * (1 - LEAST_GAIN):
                    best = far
                    break
        return best

    def _halved(self, near: Trial, far: Trial, aim: Aim) -> Trial:
        def off(trial: Trial) -> float:
            return abs(aim.position(trial.figures))

        start, end, shares = near.settings, far.settings, [0.0, 1.0]
        while self.left > 0 and min(off(near), off(far)) > NEAR_THE_MIDDLE:
            share = sum(shares) / 2
            settings = {one: round(was + share * (end[one] - was)) for one, was in start.items()}
            if settings in (near.settings, far.settings) or not (trial := self.trial(settings)):
                break
            if aim.position(trial.figures) * aim.position(near.figures) > 0:
                near, shares[0] = trial, share
            else:
                far, shares[1] = trial, share
        return min(near, far, key=off)

    def descend(self, best: Trial) -> Trial:
        """For aims about the whole game: try each number both ways, and keep what helps."""
        others = [aim for aim in self.aims if aim.name != "cards"]
        for share in (2, 4, 8, 1 << 62):
            for parameter in list(best.settings):
                for way in (-1, 1):
                    if self.left <= 0 or not any(aim.miss(best.figures) for aim in others):
                        return best
                    value = _within(
                        parameter, best.settings[parameter] + way * _stride(parameter, share)
                    )
                    if value == best.settings[parameter]:
                        continue
                    trial = self.trial(best.settings | {parameter: value})
                    if trial and trial.miss < best.miss * (1 - LEAST_GAIN):
                        best = trial
                        break
        return best


def _stride(parameter: Parameter, share: int) -> int:
    return max((parameter.high - parameter.low) // share, 1)


def _within(parameter: Parameter, value: int) -> int:
    return min(max(value, parameter.low), parameter.high)


def _pushes(figures: Figures, limit: float, moved: dict[str, Finding | None]) -> dict[str, float]:
    """For the cards that are out of line now, or once were. Those are added to `moved`."""
    findings = [one for one in find(figures, limit) if one.cards and one.push]
    fed = {name for finding in findings for name in (*finding.cards[1:], *finding.partners)}
    moved |= {one.cards[0]: one for one in findings if not moved.get(one.cards[0])}
    for name, excess in figures.excesses.items():
        if abs(excess.value) > limit and excess.outside(0) < 0.01 and name not in fed:
            moved.setdefault(name, None)
    pushes = {
        name: push_in(why, figures, limit)
        if why
        else push_of(Subject("card", name), figures, limit)
        for name, why in moved.items()
    }
    return {name: push for name, push in pushes.items() if push is not None}


def _told(settings: Settings) -> str:
    changes = [f"{k.card} {k.key} {value}" for k, value in settings.items() if value != k.start]
    return ", ".join(changes) or "the set as it is"


def tune(
    game: Game,
    parameters: Sequence[Parameter],
    aims: Sequence[Aim],
    request: Request,
    workers: Workers,
    trials: int = TRIALS,
) -> tuple[Json, dict[Parameter, int]]:
    """The report, and the numbers that it proposes: none unless fresh games bear them out."""
    examiner = examiner_for(game, Pilots.of([game], request), request, workers)
    search, start = Search(examiner, aims, trials), {k: k.start for k in parameters}
    best = first = search.trial(start)
    assert best and first
    if any(aim.name == "wins" for aim in aims) and not first.figures.against_the_game:
        examiner.done()
        raise UsageError('the aim "wins" is for a solo or co-operative game that can be lost')
    for aim in (aim for aim in aims if aim.name == "cards"):
        best = search.level_cards(best, aim.high)
    for aim in (aim for aim in aims if aim.name in RANGES):
        best = search.steer(best, aim)
    best = search.descend(best)
    changes = {
        parameter: value for parameter, value in best.settings.items() if value != parameter.start
    }
    before: Trial | None = first
    after: Trial | None = first
    if changes:
        workers.notice("Confirming on fresh seeds, before and after.")
        fresh = derive(request.seed, "confirm")
        before, after = search.attempt(start, fresh), search.attempt(changes, fresh)
    assert before
    examiner.done()
    confirmed = bool(changes and after and after.miss < before.miss)
    after = after if after and confirmed else before
    judged = [aim.judge(before.figures, after.figures) for aim in aims]
    return {
        "version": FORMAT,
        "verdict": _verdict(bool(changes), confirmed, judged),
        "confirmed": confirmed,
        "met": all(aim["met"] for aim in judged),
        "aims": judged,
        "changes": list(_changes(changes if confirmed else {}, before, after)),
        "trials": search.made,
        "games": first.figures.played,
        "players": first.figures.players,
        "bots": [examiner.bots],
        "seed": request.seed,
    }, changes if confirmed else {}


def _verdict(changed: bool, confirmed: bool, aims: list[Json]) -> str:
    met = all(aim["met"] for aim in aims)
    if confirmed:
        how = "meet every aim" if met else "help, but do not meet every aim,"
        return f"These changes {how} on fresh seeds."
    if met:
        return "Nothing to change: the aims are met."
    if changed:
        return "No change is proposed: what the search found did not hold on fresh seeds."
    return "No change is proposed. Free more numbers, or give more --games or --trials."


def _changes(settings: Settings, before: Trial, after: Trial) -> Iterator[Json]:
    for parameter, value in settings.items():
        effects = [trial.figures.effects.get(parameter.card) for trial in (before, after)]
        yield {
            "card": parameter.card,
            "number": parameter.key,
            "from": parameter.start,
            "to": value,
            "effect_before": effects[0] and effects[0].to_json(),
            "effect_after": effects[1] and effects[1].to_json(),
        }
