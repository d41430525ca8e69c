"""The sums of many games' results. They are whole numbers, so the order of adding is no matter."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

Z95 = 1.959964


@dataclass(slots=True)
class Spread:
    """Enough of some numbers for their mean, deviation and range."""

    count: int = 0
    total: int = 0
    squares: int = 0
    least: int = 0
    most: int = 0

    def add(self, number: int) -> None:
        self.merge(Spread(1, number, number * number, number, number))

    def merge(self, other: Spread) -> None:
        if other.count:
            self.least = min(self.least, other.least) if self.count else other.least
            self.most = max(self.most, other.most) if self.count else other.most
            self.count += other.count
            self.total += other.total
            self.squares += other.squares

    @property
    def mean(self) -> float:
        return self.total / max(self.count, 1)

    @property
    def deviation(self) -> float:
        pairs = max(self.count * (self.count - 1), 1)
        return math.sqrt((self.squares * self.count - self.total**2) / pairs)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of the mean, by the normal approximation."""
        reach = Z95 * self.deviation / math.sqrt(max(self.count, 1))
        return self.mean - reach, self.mean + reach

    def to_json(self) -> dict[str, float]:
        return {"mean": self.mean, "sd": self.deviation, "min": self.least, "max": self.most}


@dataclass(slots=True)
class Tally:
    """Results by seat. `winners` counts the games by their winning seats, as a bit mask."""

    scores: list[Spread]
    moves: Spread = field(default_factory=Spread)
    winners: dict[int, int] = field(default_factory=dict)
    unfinished: int = 0

    @classmethod
    def empty(cls, players: int) -> Tally:
        return cls([Spread() for _ in range(players)])

    def add(self, scores: Sequence[int], winners: int, moves: int, unfinished: bool) -> None:
        for spread, score in zip(self.scores, scores, strict=True):
            spread.add(score)
        self.moves.add(moves)
        self.winners[winners] = self.winners.get(winners, 0) + 1
        self.unfinished += unfinished

    def merge(self, other: Tally) -> None:
        for ours, theirs in zip(self.scores, other.scores, strict=True):
            ours.merge(theirs)
        self.moves.merge(other.moves)
        for winners, count in other.winners.items():
            self.winners[winners] = self.winners.get(winners, 0) + count
        self.unfinished += other.unfinished

    @property
    def games(self) -> int:
        return self.moves.count

    @property
    def wins(self) -> list[int]:
        """For each seat, the games that it won, alone or with others."""
        return [
            sum(count for winners, count in self.winners.items() if winners >> seat & 1)
            for seat in range(len(self.scores))
        ]

    @property
    def shared(self) -> int:
        """The games with more than one winner."""
        return sum(count for winners, count in self.winners.items() if winners & (winners - 1))

    @property
    def intervals(self) -> list[tuple[float, float]]:
        """The 95% interval of each seat's rate of wins."""
        return [wilson(wins, self.games) for wins in self.wins]

    def to_json(self) -> dict[str, object]:
        return {
            "wins": self.wins,
            "intervals": [list(interval) for interval in self.intervals],
            "shared": self.shared,
            "unfinished": self.unfinished,
            "scores": [spread.to_json() for spread in self.scores],
            "moves": self.moves.to_json(),
        }


def wilson(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a rate."""
    if not games:
        return 0.0, 1.0
    rate, pull = wins / games, Z95**2 / games
    reach = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4)
    low, high = ((rate + pull / 2 + sign * reach) / (1 + pull) for sign in (-1, 1))
    return max(low, 0.0), min(high, 1.0)
