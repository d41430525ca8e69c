"""Searching the free numbers toward a designer's aims, changing as few as will do.

Every trial plays the same seeds, so that two trials differ by the numbers and little else. The
result is then played on fresh seeds, since a search flatters whatever it picked.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tabletop.backends.rng import derive
from tabletop.engine.game import Game
from tabletop.errors import LoadError
from tabletop.lab.analysis.figures import Figures
from tabletop.lab.experiments.tally import Tally
from tabletop.lab.reports.balance import FORMAT, Json
from tabletop.lab.studies.batches import Study
from tabletop.lab.studies.planning import Request, plan
from tabletop.lab.studies.running import Workers, forget, run
from tabletop.lab.tuning.aims import Aim
from tabletop.lab.tuning.parameters import Parameter, Settings, turned

TRIALS = 12
LANDING = 0.4  # of the limit: a card that must move is aimed here, not at the very edge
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
    def __init__(
        self, game: Game, aims: Sequence[Aim], request: Request, workers: Workers, trials: int
    ) -> None:
        self.game, self.aims, self.workers, self.left = game, aims, workers, trials
        self.study = plan([game], request, whole=False, repeats=4)
        self.made = 0
        self.played: list[Study] = []

    def attempt(self, settings: Settings, seed: int | None = None) -> Trial | None:
        """Play with these numbers. None if the game does not load or work with them."""
        try:
            game = turned(self.game, settings)
        except LoadError:
            return None
        study = replace(self.study, rules=(game.stored,), at_hand=())
        self.played.append(study if seed is None else replace(study, seed=seed))
        tally = run(replace(self.played[-1], at_hand=(game,)), self.workers, keep=True)
        if tally.failures and all(
            value == parameter.start for parameter, value in settings.items()
        ):
            raise TrialFailed(tally)
        figures = Figures(game, tally, study.focus.method)
        miss = sum(aim.miss(figures) for aim in self.aims)
        return None if tally.failures else Trial(dict(settings), figures, miss)

    def trial(self, settings: Settings) -> Trial | None:
        self.left, self.made = self.left - 1, self.made + 1
        self.workers.notice(f"Trial {self.made}: {_told(settings)}")
        return self.attempt(settings)

    def level_cards(self, first: Trial, limit: float) -> Trial:
        """Move every card that is out of line at once, each along its own measured slope."""
        best = last = first
        slopes: dict[Parameter, float] = {}
        moved: set[str] = set()
        while self.left > 0:
            worths, settings = last.figures.worths, dict(last.settings)
            for name, worth in worths.items():
                edge = limit * (0.7 if name in moved else 1)
                if abs(worth.value) > edge and (name in moved or worth.outside(0) < 0.01):
                    # Without a card that is far out, each point will count for more than it does.
                    landing = 0 if abs(worth.value) > 2 * limit else LANDING * limit
                    wanted = math.copysign(landing, worth.value) - worth.value
                    settings |= _step(last, name, wanted, slopes)
                    moved.add(name)
            if settings == last.settings or not (trial := self.trial(settings)):
                break
            _learn(slopes, last, trial)
            if trial.settings == best.settings:
                break
            best, last = min(trial, best, key=lambda one: one.miss), trial
        return best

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


def _step(
    trial: Trial, card: str, wanted: float, slopes: dict[Parameter, float]
) -> dict[Parameter, int]:
    """Turn the first of a card's numbers that can still go the right way.

    Until a number has been tried, one more is taken to be worth one point.
    """
    guess = trial.figures.win_per_point or 0.05
    for parameter in (parameter for parameter in trial.settings if parameter.card == card):
        now, slope = trial.settings[parameter], slopes.get(parameter, guess)
        if abs(slope) < abs(guess) / 20:
            continue
        value = _within(parameter, now + round(wanted / slope))
        if parameter not in slopes and value == now and parameter.low < parameter.high:
            value = now + (1 if wanted / slope > 0 else -1)
            value = value if parameter.low <= value <= parameter.high else 2 * now - value
            if not parameter.low <= value <= parameter.high:
                continue
        if value != now:
            return {parameter: value}
    return {}


def _learn(slopes: dict[Parameter, float], before: Trial, after: Trial) -> None:
    """Slopes are kept in the unit of the latest trial, as a point's worth changes with the set."""
    old, new = before.figures, after.figures
    rescale = (
        new.win_per_point / old.win_per_point if old.win_per_point and new.win_per_point else 1
    )
    for parameter in slopes:
        slopes[parameter] *= rescale
    for parameter, value in after.settings.items():
        if value != before.settings[parameter] and parameter.card in new.worths:
            change = new.worths[parameter.card].value - old.worths[parameter.card].value * rescale
            slopes[parameter] = change / (value - before.settings[parameter])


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
    search, start = Search(game, aims, request, workers, trials), {k: k.start for k in parameters}
    best = first = search.trial(start)
    assert best and first
    for aim in (aim for aim in aims if aim.name == "cards"):
        best = search.level_cards(best, aim.high)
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
    for study in search.played:
        forget(study)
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
        "games": search.study.games,
        "players": list(search.study.players),
        "bots": [search.study.bots],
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
