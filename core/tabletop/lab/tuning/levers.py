"""Bringing one card into line, by turning its numbers and watching what that does."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import median

from tabletop.lab.analysis.figures import Figures
from tabletop.lab.tuning.parameters import Parameter

LANDING = 0.4  # of the limit: a card that must move is aimed here, not at the very edge
USUAL_SLOPE = 0.05  # what a point is taken to be worth, where scores do not tell
NO_EFFECT = 0.05  # of that: a number that does less is left as it was
STANDS_OUT = 2  # times the same number on any other card
MOST_DEARER = 2.5  # times, in one step


@dataclass(frozen=True, slots=True)
class Lever:
    """One number of a card, or all the amounts of its price, which move together.

    `first` is a value to try before any other, if the card is too strong.
    """

    parameters: tuple[Parameter, ...]
    is_price: bool = False
    in_small_steps: bool = False
    first: int | None = None

    @property
    def start(self) -> int:
        return sum(one.start for one in self.parameters)

    def within(self, total: int) -> int:
        low = sum(one.low for one in self.parameters)
        return min(max(total, low), sum(one.high for one in self.parameters))

    def at(self, total: int) -> dict[Parameter, int]:
        """The amounts keep their proportions as far as they can."""
        if total == self.start:
            return {one: one.start for one in self.parameters}
        parts = {p: p.start / self.start if self.start else 1 for p in self.parameters}
        shares = {p: total * part / sum(parts.values()) for p, part in parts.items()}
        values = {p: min(max(math.floor(share), p.low), p.high) for p, share in shares.items()}
        while left := self.within(total) - sum(values.values()):
            way = 1 if left > 0 else -1
            free = [p for p, value in values.items() if p.low <= value + way <= p.high]
            values[max(free, key=lambda p: way * (shares[p] - values[p]))] += way
        return values

    def told(self, total: int) -> str:
        """As in "cost 7 (now 4)"."""

        def amounts(values: dict[Parameter, int]) -> str:
            return " + ".join(f"{value} {one.key}" for one, value in values.items())

        one, *more = self.parameters
        if more or one.trait not in ("", one.key):
            return f"a cost of {amounts(self.at(total))} (now {amounts(self.at(self.start))})"
        return f"{one.key} {total} (now {one.start})"


def beside_others(lever: Lever, everything: Sequence[Parameter], times: int = STANDS_OUT) -> Lever:
    """If its number is so many `times` any other card's, the highest of those is tried first."""
    one, others = lever.parameters[0], peers_of(lever, everything)
    stands_out = not lever.is_price and len(others) > 1 and one.start >= times * max(others)
    return replace(lever, first=max(others)) if stands_out else lever


def peers_of(lever: Lever, everything: Sequence[Parameter]) -> list[int]:
    """The same number on the other cards that have it."""
    one = lever.parameters[0]
    return [p.start for p in everything if p.key == one.key and p.card != one.card and p.start > 0]


def levers_of(parameters: Sequence[Parameter], prices: Sequence[str]) -> list[Lever]:
    """For one card's parameters, in their order."""
    price = Lever(tuple(one for one in parameters if one.trait in prices), is_price=True)
    return list(
        dict.fromkeys(price if one.trait in prices else Lever((one,)) for one in parameters)
    )


@dataclass
class Leveller:
    """Turns the first of a card's `levers` that can still go the right way.

    Pushes are kept in points of score, since what a point is worth changes with the set.
    """

    card: str
    levers: list[Lever]
    limit: float
    settings: dict[Parameter, int] = field(default_factory=dict)
    _seen: dict[int, float] = field(default_factory=dict)

    @property
    def value(self) -> int:
        return sum(self.settings.get(one, one.start) for one in self.levers[0].parameters)

    def step(self, push: float, figures: Figures) -> bool:
        """Given how the card fared as it is now. Return whether any number has changed."""
        unit = abs(figures.win_per_point or USUAL_SLOPE)
        # Without a card that is far out, each point will count for more than it does.
        landing = 0 if abs(push) > 2 * self.limit else math.copysign(LANDING * self.limit, push)
        while self.levers:
            lever, now = self.levers[0], self.value
            self._seen = {v: p for v, p in self._seen.items() if v != now} | {now: push / unit}
            if self._does_nothing():
                self.settings |= lever.at(lever.start)
            elif (value := self._next(landing / unit, push, figures)) != now:
                self.settings |= lever.at(value)
                return True
            elif self._bracket(0):
                return False
            self.levers, self._seen = self.levers[1:], {}
        return False

    def give_up(self) -> None:
        """Put back the number that was last turned, as the rules cannot take it."""
        self.settings |= self.levers[0].at(self.levers[0].start)
        self.levers, self._seen = self.levers[1:], {}

    def _does_nothing(self) -> bool:
        lever, slope = self.levers[0], self._slope()
        return (
            not (lever.is_price or lever.in_small_steps)
            and slope is not None
            and abs(slope) < NO_EFFECT
        )

    def _slope(self) -> float | None:
        if len(self._seen) < 2:
            return None
        (one, first), (two, second) = list(self._seen.items())[-2:]
        return (second - first) / (two - one)

    def _bracket(self, target: float) -> tuple[int, int] | None:
        """The nearest two values that were tried, of which one was too good and one too bad."""
        now, is_above = self.value, self._seen[self.value] > target
        others = [value for value, push in self._seen.items() if (push > target) != is_above]
        return (now, min(others, key=lambda value: abs(value - now))) if others else None

    def _next(self, target: float, push: float, figures: Figures) -> int:
        lever, now, slope = self.levers[0], self.value, self._slope()
        wanted = target - self._seen[now]
        if ends := self._bracket(target):
            low, high = sorted(ends)
            if high - low == 1:
                return min(ends, key=lambda value: abs(self._seen[value]))
            between = now + wanted * (ends[1] - now) / (self._seen[ends[1]] - self._seen[now])
            return min(max(round(between), low + 1), high - 1)
        if slope is None and push > 0 and lever.first not in (None, now):
            return lever.within(lever.first or 0)
        if lever.in_small_steps:
            way = 1 if (push > 0) == lever.is_price else -1
            return lever.within(now + way * max(round(now / 3), 1))
        if lever.is_price:
            return lever.within(self._repriced(push, wanted, slope, figures))
        if slope is None:  # until it has been tried, one more is taken to be worth one point
            rivalry, stretch = (figures.stretch(self.card, up) for up in (False, push > 0))
            slope = math.copysign(rivalry / stretch, figures.win_per_point or 1)
        way = 1 if wanted / slope > 0 else -1
        value = lever.within(now + (round(wanted / slope) or way * (len(self._seen) == 1)))
        return lever.within(now - way) if value == now and len(self._seen) == 1 else value

    def _repriced(self, push: float, wanted: float, slope: float | None, figures: Figures) -> int:
        now = self.value
        others = sorted(p for name, p in figures.prices.items() if name != self.card) or [now]
        if push > 0:
            guess = max(now * (1 + push / self.limit / 3), median(others))
            guess = now + wanted / slope if slope and slope < 0 else guess
            return max(round(min(guess, MOST_DEARER * now + 2)), now + 1)
        return min(round(min(0.6 * now, others[len(others) * 2 // 3])), now - 1)
