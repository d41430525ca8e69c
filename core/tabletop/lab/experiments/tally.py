"""Running sums, from which every figure and its interval can be worked out.

Each figure is a ratio: an amount over a count, both added up within one game. Games are
independent and the cards of one game are not, so the spread is always taken between games.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any, NamedTuple

Key = tuple[str | int, ...]
UNIT = 1 << 32  # sums are whole numbers of this fraction, so any order of adding gives the same
KEPT_FAILURES = 5
BOTH = "both"


class Notes(dict[Key, tuple[float, float]]):
    """What one game showed: an amount and a count for each figure."""

    def add(self, key: Key, amount: float, count: float = 1) -> None:
        before = self.get(key)
        self[key] = (before[0] + amount, before[1] + count) if before else (amount, count)


class Sums(NamedTuple):
    """A figure's sums over the `games` in which it had a count."""

    games: float
    amounts: float
    counts: float
    squared_amounts: float
    products: float
    squared_counts: float

    @property
    def value(self) -> float:
        return self.amounts / self.counts

    @property
    def spread(self) -> float:
        """The sum of the squares by which each game's amount misses what its count would give."""
        value = self.value
        return self.squared_amounts - 2 * value * self.products + value**2 * self.squared_counts


@dataclass(slots=True)
class Tally:
    """The sums of some games. Its size depends on the cards, not on how many games there were.

    `failures` has, for each of the first few messages, a count and the earliest game's record.
    """

    sums: dict[Key, list[int]] = field(default_factory=dict)
    failures: dict[str, dict[str, Any]] = field(default_factory=dict)

    def count(self, games: Iterable[Notes]) -> None:
        """Add games. A key's row has the fields of `Sums`, in their order."""
        rows: dict[Key, list[float]] = {}
        for notes in games:
            for key, (amount, count) in notes.items():
                row = rows.get(key) or rows.setdefault(key, [0.0] * 6)
                row[0] += count != 0
                row[1] += amount
                row[2] += count
                row[3] += amount * amount
                row[4] += amount * count
                row[5] += count * count
        for key, row in rows.items():
            self.put(key, row)

    def count_paired(self, sides: Sequence[str], ones: list[Notes], twos: list[Notes]) -> None:
        """Add games that were played twice, with the products that tell how alike they went."""
        for side, games in zip(sides, (ones, twos), strict=True):
            self.count(Notes({(side, *key): seen for key, seen in n.items()}) for n in games)
        rows: dict[Key, list[float]] = {}
        for one, two in zip(ones, twos, strict=True):
            for key in (key for key in one if key in two):
                row = rows.setdefault((BOTH, *key), [0.0] * 4)
                for at, (left, right) in enumerate(product(one[key], two[key])):
                    row[at] += left * right
        for key, row in rows.items():
            self.put(key, row)

    def put(self, key: Key, row: Iterable[float]) -> None:
        self._add(key, [round(value * UNIT) for value in row])

    def row(self, key: Key) -> list[float] | None:
        found = self.sums.get(key)
        return None if found is None else [value / UNIT for value in found]

    def figure(self, key: Key) -> Sums | None:
        return Sums(*row) if (row := self.row(key)) else None

    def total(self, *key: str | int) -> int:
        """The sum of a figure's amounts."""
        return round(sums.amounts) if (sums := self.figure(key)) else 0

    def games(self, *key: str | int) -> int:
        """How many games bear on a figure."""
        return int(sums.games) if (sums := self.figure(key)) else 0

    def fail(self, message: str, failure: dict[str, Any]) -> None:
        if known := self.failures.get(message):
            first = min(known, failure, key=lambda entry: entry["order"])
            failure = first | {"count": known["count"] + failure["count"]}
        self.failures[message] = failure
        if len(self.failures) > KEPT_FAILURES:
            del self.failures[max(self.failures)]

    def merge(self, other: Tally) -> None:
        for key, row in other.sums.items():
            self._add(key, row)
        for message, failure in other.failures.items():
            self.fail(message, failure)

    def only(self, *names: str) -> Tally:
        """The figures whose keys begin with one of these words."""
        return Tally({key: row for key, row in self.sums.items() if key[0] in names})

    def without(self, *names: str) -> Tally:
        """The other figures, and any failures."""
        return Tally({k: row for k, row in self.sums.items() if k[0] not in names}, self.failures)

    def within(self, side: str) -> Tally:
        """The figures whose keys begin with this word, without it."""
        return Tally({key[1:]: row for key, row in self.sums.items() if key[0] == side})

    def to_json(self) -> dict[str, Any]:
        return {"sums": list(self.sums.items()), "failures": self.failures}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Tally:
        return cls({tuple(key): row for key, row in data["sums"]}, dict(data["failures"]))

    def _add(self, key: Key, row: list[int]) -> None:
        known = self.sums.get(key)
        self.sums[key] = [a + b for a, b in zip(known, row, strict=True)] if known else row
