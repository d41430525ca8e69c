"""What a designer wants of a game, and by how much it misses."""

from __future__ import annotations

import re
from dataclasses import dataclass
from statistics import fmean

from tabletop.errors import UsageError, unknown
from tabletop.lab.analysis.figures import Figures
from tabletop.lab.analysis.findings import find
from tabletop.lab.analysis.phrasing import percent, place_name, wins
from tabletop.lab.analysis.statistics import Estimate
from tabletop.lab.plain_data import Json
from tabletop.phrases import counted

# The aims given in hundredths, which are limits; the others are ranges.
LIMITS = {
    "cards": "Every card within {high:g} points of win rate of a typical one",
    "seats": "Every seat within {high:g} points of win rate of a fair share",
    "ties": "At most {high:g}% ties",
    "unfinished": "At most {high:g}% unfinished games",
}
RANGES = {
    "length": "Games of {low:g} to {high:g} moves",
    "score": "An average score of {low:g} to {high:g}",
    "margin": "A winning margin of {low:g} to {high:g}",
    "turns": "Games of {low:g} to {high:g} turns",
    "wins": "A win rate against the game of {low:g}% to {high:g}%",
}
_NUMBER = r"-?\d{1,9}(?:\.\d+)?"


@dataclass(frozen=True, slots=True)
class Aim:
    """Some figures should all lie between `low` and `high`."""

    name: str
    low: float
    high: float

    @classmethod
    def read(cls, text: str) -> Aim:
        name, _, amount = (part.strip() for part in text.partition("="))
        if name in LIMITS:
            if not re.fullmatch(f"{_NUMBER}%?", amount) or not 0 < float(amount.rstrip("%")) < 100:
                raise UsageError(f'the aim "{name}" takes a limit between 0 and 100: {name}=5')
            high = float(amount.rstrip("%")) / 100
            return cls(name, -high, high)
        if name not in RANGES:
            raise unknown("aim", name, [*LIMITS, *RANGES])
        ends = re.fullmatch(rf"({_NUMBER})%? *(?:\.\.|-|to) *({_NUMBER})%?", amount)
        if not ends or float(ends[1]) >= float(ends[2]):
            raise UsageError(f'the aim "{name}" takes a range: {name}=20..30')
        scale = 100 if name == "wins" else 1
        return cls(name, float(ends[1]) / scale, float(ends[2]) / scale)

    def position(self, figures: Figures) -> float:
        """For a range: where its figures lie on average, from -1 at one end to 1 at the other."""
        values = [figure.value for figure in self._figures(figures).values()] or [self.low]
        return (2 * fmean(values) - self.low - self.high) / (self.high - self.low)

    def miss(self, figures: Figures) -> float:
        """How far outside the figures lie, in widths of the aim. Noise alone is no miss."""
        steady = self._steady(figures)
        missed = (self._beyond(one.value) for one in steady.values() if self._is_sure(one))
        return sum(missed) / (self.high - self.low)

    def judge(self, before: Figures, after: Figures) -> Json:
        """An aim is met unless a figure lies outside it, and surely off its middle."""
        scale = 100 if self.name in (*LIMITS, "wins") else 1
        text = (LIMITS | RANGES)[self.name].format(low=self.low * scale, high=self.high * scale)
        figures, steady = self._figures(after), self._steady(after)
        missed = [n for n, one in steady.items() if self._surely_beyond(one)]
        if self.name == "cards":  # by their wins too, unless they are simply never chosen
            in_wins = after.win_excesses.items()
            figures = steady | {n: e for n, e in in_wins if steady.get(n) == after.excesses.get(n)}
        return {
            "aim": self.name,
            "text": text,
            "met": bool(figures) and not any(self._beyond(figures[n].value) for n in missed),
            "before": self._worst(before),
            "after": self._worst(after),
        }

    def _steady(self, figures: Figures) -> dict[str, Estimate]:
        if self.name != "cards":
            return self._figures(figures)
        idle = {
            finding.cards[0]: Estimate(finding.push, 0, figures.played)
            for finding in find(figures, self.high)
            if finding.kind in ("never_right", "never_chosen") and finding.cards and finding.push
        }
        return figures.excesses | idle

    def _figures(self, figures: Figures) -> dict[str, Estimate]:
        if self.name == "cards":
            return {name: e for name, e in figures.effects.items() if name in figures.excesses}
        if self.name == "wins":
            rates = {count: figures.get("won", count) for count in figures.against_the_game}
            return {counted(count, "player"): rate for count, rate in rates.items() if rate}
        if self.name == "seats":
            return {
                f"the {place_name(place)} of {players} players": edge
                for (players, place), edge in figures.advantages().items()
            }
        found = figures.get(self.name, 0)
        return {"": found} if found else {}

    def _beyond(self, value: float) -> float:
        return max(value - self.high, self.low - value, 0.0)

    def _is_sure(self, figure: Estimate) -> bool:
        return figure.minus((self.low + self.high) / 2).outside(0) < 0.01

    def _surely_beyond(self, figure: Estimate) -> bool:
        return self._beyond(figure.value) > 0 and self._is_sure(figure)

    def _worst(self, figures: Figures) -> str:
        found, middle = self._figures(figures), (self.low + self.high) / 2
        if not found:
            return "too few games to tell"
        steady = self._steady(figures)
        name = max(found, key=lambda name: abs(steady[name].value - middle))
        worst = found[name]
        if self.name == "wins":
            return f"{name}, {percent(worst)}"
        if name:
            return f"{name}, {wins(worst)}"
        low, high = worst.interval
        return percent(worst) if worst.share else f"{worst.value:.1f} ({low:.1f} to {high:.1f})"
