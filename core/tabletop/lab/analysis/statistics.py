"""Figures with their intervals, and tests that allow for how many were made."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import median
from typing import Any, TypeVar

from scipy import special

from tabletop.lab.experiments.tally import Key, Tally

Name = TypeVar("Name")

Z95 = float(special.ndtri(0.975))
POWER = 0.8
FEWEST = 10  # games that must bear on a figure before anything is concluded from it


@dataclass(frozen=True, slots=True)
class Estimate:
    """A value, its standard error, and the number of games that bear on it.

    A `share` lies between 0 and 1, and gets Wilson's interval; anything else gets Student's.
    """

    value: float
    error: float
    games: int
    share: bool = False

    @property
    def interval(self) -> tuple[float, float]:
        """Where the true value lies, 95 times in 100."""
        if not self.share:
            half = self.error * float(special.stdtrit(max(self.games - 1, 1), 0.975))
            return self.value - half, self.value + half
        rate = min(max(self.value, 0.0), 1.0)
        variance = rate * (1 - rate)
        size = variance / self.error**2 if variance and self.error > 1e-9 else self.games
        weight = Z95**2 / size
        half = math.sqrt(weight * variance + weight**2 / 4)
        return (rate + weight / 2 - half) / (1 + weight), (rate + weight / 2 + half) / (1 + weight)

    def above(self, limit: float) -> float:
        """The p-value against the claim that the true value is at most the limit."""
        if self.games < FEWEST:
            return 1.0
        if self.error < 1e-9:
            return float(self.value <= limit + 1e-9)
        return float(special.stdtr(self.games - 1, (limit - self.value) / self.error))

    def outside(self, limit: float) -> float:
        """The p-value against the claim that the true value is within the limit of zero."""
        return min(1.0, 2 * replace(self, value=abs(self.value)).above(limit))

    def below(self, limit: float) -> float:
        """The p-value against the claim that the true value is at least the limit."""
        return self.times(-1).above(-limit)

    def times(self, factor: float) -> Estimate:
        return Estimate(self.value * factor, self.error * abs(factor), self.games)

    def minus(self, value: float, error: float = 0.0) -> Estimate:
        return Estimate(self.value - value, math.hypot(self.error, error), self.games)

    def to_json(self) -> dict[str, Any]:
        low, high = self.interval
        ends = {"value": self.value, "low": low, "high": high}
        return {key: round(end, 5) + 0.0 for key, end in ends.items()} | {"games": self.games}


def plain(estimate: Estimate | None) -> dict[str, Any] | None:
    return estimate.to_json() if estimate else None


def ratio(tally: Tally, key: Key, *, share: bool = False, doubt: float = 0.0) -> Estimate | None:
    """A figure, if at least two games bear on it.

    `doubt` counts one more game that far off, so that a few which agree by luck prove nothing.
    """
    sums = tally.figure(key)
    if sums is None or (games := sums.games) < 2 or sums.counts <= 0:
        return None
    spread = max(sums.spread, 0.0) + doubt**2 * sums.squared_counts / games
    error = math.sqrt(spread * games / (games - 1)) / sums.counts
    return Estimate(sums.value, error, round(games), share)


def typical(estimates: Sequence[Estimate]) -> tuple[float, float]:
    """The median and its rough error. Unlike a mean, one broken card does not drag it along."""
    sound = [one for one in estimates if one.games >= FEWEST] or estimates
    error = median(one.error for one in sound) * math.sqrt(math.pi / 2 / len(sound))
    return median(one.value for one in sound), error


def at_most(times: int, games: int, rate: float) -> float:
    """The odds that something with this rate happens in so few of so many games, or fewer."""
    return float(special.bdtr(times, games, rate)) if times < games else 1.0


def trend(points: Sequence[tuple[float, float]]) -> float:
    """The slope of a line through points. It is Theil and Sen's, which one outlier cannot tilt."""
    slopes = [(y - b) / (x - a) for (a, b), (x, y) in combinations(points, 2) if x != a]
    return median(slopes) if slopes else 0.0


def holm(p_values: Mapping[Name, float]) -> dict[Name, float]:
    """Holm's correction: below a level, the chance of even one false alarm is at most that."""
    corrected, highest = {}, 0.0
    for rank, (name, p) in enumerate(sorted(p_values.items(), key=lambda pair: pair[1])):
        corrected[name] = highest = max(highest, min(1.0, p * (len(p_values) - rank)))
    return corrected


def games_needed(played: int, error: float, gap: float, level: float) -> int:
    """How many games would show a gap of this size at this level, four times in five."""
    reach = float(special.ndtri(1 - level / 2) + special.ndtri(POWER))
    return round_up(played * (reach * error / gap) ** 2)


def advised(needed: int, played: int) -> int:
    """What to ask for. The need is itself an estimate, so if it is not met, add half again."""
    return round_up(1.5 * needed) if needed > played else needed


def round_up(games: float) -> int:
    """To two digits, as more would claim too much."""
    step: int = 10 ** max(len(str(math.ceil(games))) - 2, 1)
    return math.ceil(games / step) * step
