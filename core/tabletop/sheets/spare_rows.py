"""Rows that are no cards: totals, and those that have only a serial number or a tick box."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from tabletop.errors import Problem
from tabletop.phrases import listed
from tabletop.sheets.grid import Grid, remark
from tabletop.sheets.headings import fold

_NUMBER = re.compile(r"[-+]?\d{1,15}(?:[.,]\d+)?%?")
_TOTAL = re.compile(
    "(?:grand|sub)?(?:totals?|sums?|averages?|summe|gesamt|итого|合计|合計)(?:cards)?"
)


def spare_rows(
    grid: Grid, top: int, name: int, aside: Collection[int], remarks: list[Problem]
) -> set[int]:
    """`name` is the column that every card fills, and those `aside` are only notes."""
    found, sums = list[int](), dict[int, int]()
    for number, row in enumerate(grid.rows[top + 1 :], top + 1):
        cells = {at: text for at, text in enumerate(row) if text and at not in aside}
        if any(row) and _is_spare(cells, cells.get(name, ""), sums):
            found.append(number)
            continue
        for at, text in cells.items():
            if text.isdecimal() and len(text) < 16:
                sums[at] = sums.get(at, 0) + int(text)
    if found:
        rows = f"rows {_ranges(found)} are" if found[1:] else "this row is"
        message = f"{rows} skipped: a total, or numbers with no card"
        remarks.append(remark(grid.span(found[0], 0), message, "a card needs a name"))
    return set(found)


def _is_spare(cells: dict[int, str], name: str, sums: dict[int, int]) -> bool:
    if name and not _TOTAL.fullmatch(fold(name[:40])):
        return False
    words = (fold(text[:40]) for text in cells.values() if not _NUMBER.fullmatch(text))
    if not all(word in ("", "false") or _TOTAL.fullmatch(word) for word in words):
        return False
    return not name or any(text == str(sums.get(at)) for at, text in cells.items())


def _ranges(rows: Sequence[int]) -> str:
    runs: list[list[int]] = []
    for row in rows:
        if runs and runs[-1][1] == row:
            runs[-1][1] = row + 1
        else:
            runs.append([row + 1, row + 1])
    spelt = [f"{first} to {last}" if last > first else str(first) for first, last in runs]
    return listed(spelt[:5] + ["more"] * (len(spelt) > 5))
