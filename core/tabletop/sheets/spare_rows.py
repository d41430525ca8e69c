"""Rows that are no cards: totals, and those that have only a serial number or a tick box."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence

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
    """
    found, sums = list[int](), dict[int, int]()
    for number in rows:
        row = grid.rows[number]
        cells = {at: text for at, text in enumerate(row) if text and at not in aside}
        if any(row) and _is_spare(cells, cells.get(name, ""), None if any_total else sums):
            found.append(number)
            continue
        for at, text in cells.items():
            if text.isdecimal() and len(text) < 16:
                sums[at] = sums.get(at, 0) + int(text)
    if found:
        which = f"rows {_ranges(found)} are" if found[1:] else "this row is"
        message = f"{which} skipped: a total, or numbers with no card"
        remarks.append(remark(grid.span(found[0], 0), message, "a card needs a name"))
    return set(found)


def _is_spare(cells: dict[int, str], name: str, sums: dict[int, int] | None) -> bool:
    if name and not _TOTAL.fullmatch(fold(name[:40])):
        return False
    words = (fold(text[:40]) for text in cells.values() if not _NUMBER.fullmatch(text))
    if not all(word in ("", "false") or _TOTAL.fullmatch(word) for word in words):
        return False
    if not name or sums is None:
        return not name or len(cells) > 1
    return any(text in (str(sums.get(at)), NO_RESULT) for at, text in cells.items())


def _ranges(rows: Sequence[int]) -> str:
    runs: list[list[int]] = []
    for row in rows:
        if runs and runs[-1][1] == row:
            runs[-1][1] = row + 1
        else:
            runs.append([row + 1, row + 1])
    spelt = [f"{first} to {last}" if last > first else str(first) for first, last in runs]
    return listed(spelt[:5] + ["more"] * (len(spelt) > 5))
