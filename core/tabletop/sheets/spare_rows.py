"""Rows that are no cards: totals, and those that have only a serial number or a tick box."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from tabletop.errors import Problem
from tabletop.phrases import listed
from tabletop.sheets.grid import NO_RESULT, Grid, remark
from tabletop.sheets.headings import fold

_NUMBER = re.compile(r"[-+]?\d{1,15}(?:[.,]\d+)?%?")
_TOTAL = re.compile(
    "(?:grand|sub)?(?:totals?|sums?|averages?|summe|gesamt|итого|合计|合計)(?:cards)?"
)


def spare_rows(
    grid: Grid,
    rows: Iterable[int],
    name: int,
    aside: Collection[int],
    remarks: list[Problem],
    *,
    any_total: bool = False,
) -> set[int]:
    """`name` is the column that every card fills, and those `aside` are only notes.

    A game's card may be called Total, so such a row must add up, unless `any_total` is spare.
    Then one such as "Elves total" is too, if it adds up the rows before it.
    """
    found, sums = list[int](), dict[int, _Sums]()
    for number in rows:
        row = grid.rows[number]
        cells = {at: text for at, text in enumerate(row) if text and at not in aside}
        if any(row) and _is_spare(cells, cells.get(name, ""), sums, any_total):
            found.append(number)
            continue
        if any_total and _has_total_in(cells.get(name, "")) and max(map(len, cells.values())) < 30:
            message = f'"{cells[name]}" is printed as a card, but may be a total'
            remarks.append(
                remark(grid.span(number, name), message, "if so, move it to another tab")
            )
        for at, text in cells.items():
            if _is_whole(text):
                sums.setdefault(at, _Sums()).add(int(text))
    if found:
        which = f"rows {_ranges(found)} are" if found[1:] else "this row is"
        message = f"{which} skipped: a total, or numbers with no card"
        remarks.append(remark(grid.span(found[0], 0), message, "a card needs a name"))
    return set(found)


@dataclass(slots=True)
class _Sums:
    """Of the whole numbers in one column so far."""

    total: int = 0
    largest: int = 0
    earlier: set[int] = field(default_factory=set)

    def add(self, number: int) -> None:
        self.earlier.add(self.total)
        self.total, self.largest = self.total + number, max(self.largest, number)

    def ends_a_run_with(self, number: int) -> bool:
        return number > 2 * self.largest and self.total - number in self.earlier


def _is_spare(cells: dict[int, str], name: str, sums: dict[int, _Sums], any_total: bool) -> bool:
    words = [fold(text[:40]) for text in cells.values() if not _NUMBER.fullmatch(text)]
    is_wordless = all(word in ("", "false") or _TOTAL.fullmatch(word) for word in words)
    if not name:
        return is_wordless
    numbers = (
        (sums[at], int(text)) for at, text in cells.items() if _is_whole(text) and at in sums
    )
    if _TOTAL.fullmatch(fold(name[:40])):
        adds_up = NO_RESULT in cells.values() or any(one.total == n for one, n in numbers)
        return is_wordless and (adds_up or (any_total and len(cells) > 1))
    return any_total and _has_total_in(name) and any(one.ends_a_run_with(n) for one, n in numbers)


def _has_total_in(name: str) -> bool:
    return any(_TOTAL.fullmatch(fold(word)) for word in name[:80].split())


def _is_whole(text: str) -> bool:
    return text.isdecimal() and len(text) < 16


def _ranges(rows: Sequence[int]) -> str:
    runs: list[list[int]] = []
    for row in rows:
        if runs and runs[-1][1] == row:
            runs[-1][1] = row + 1
        else:
            runs.append([row + 1, row + 1])
    spelt = [f"{first} to {last}" if last > first else str(first) for first, last in runs]
    return listed(spelt[:5] + ["more"] * (len(spelt) > 5))
