"""Where the cards are in a stranger's sheet: its tabs, the tables on each, and their headings."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tabletop.any_sheet.columns import NO, NUMBER, YES
from tabletop.any_sheet.heading_words import counts_copies, says
from tabletop.errors import LoadError, Problem, Span, mistake
from tabletop.language.schema.definitions import MAX_CARDS
from tabletop.sheets.cells import unguard
from tabletop.sheets.grid import Grid, Tab, remark
from tabletop.sheets.headings import field_called, find_headings, fold
from tabletop.sheets.spare_rows import spare_rows
from tabletop.sheets.tabs import chosen_tabs, left_out

WHOLE = re.compile(r"([-−]?\d{1,15})(?:[.,]00?)?")
MOST_COLUMNS = 200
_TOO_MANY = f"this has more than {MAX_CARDS:,} rows of cards"
_UNNAMED_TAB = re.compile(
    r"(?i)(?:sheet|feuil(?:le)?|tabelle|hoja|foglio|planilha|arkusz|munkalap|blad|лист) ?\d+"
)
_MOST_GAPS, _SAMPLE = 10, 50


@dataclass(slots=True)
class Table:
    """Rows of cards under one row of headings. `groups` are upper headings, by column.

    Its `title` is its tab's, unless the tab has several parts.
    """

    tab: str
    title: str
    grid: Grid
    headings: list[str]
    groups: dict[int, str] = field(default_factory=dict)
    rows: list[int] = field(default_factory=list)


def tables_in(tabs: list[Tab], name: str, warnings: list[Problem]) -> list[Table]:
    shown = [tab for tab in tabs if not tab.is_hidden] or tabs
    if not (best := max(map(_merit, shown), default=0)):
        hint = "put a row of headings above the cards, such as: Name, Count, Type, Text"
        raise mistake("missing", Span(name, 1, 1), "there are no headings with cards below", hint)
    chosen, tables = chosen_tabs(tabs, lambda tab: _merit(tab) >= best, name, warnings), []
    if others := [tab for tab in tabs if _merit(tab) < best and any(map(any, tab.head.rows))]:
        hint = 'a tab of cards has a "Name" column, and a text or numbers'
        warnings.append(left_out(others, name, "no headings of cards were found there", hint))
    for tab in chosen:
        try:
            tables += _tables_on(tab, warnings)
        except LoadError as error:
            if error.problems[0].code != "limit" or len(chosen) == 1:
                raise
            warnings.append(left_out([tab], name, "too large to be cards", ""))
    if sum(len(table.rows) for table in tables) > MAX_CARDS or not tables:
        raise mistake("limit", Span(name), _TOO_MANY)
    return tables


def _top_of(rows: list[list[str]]) -> int | None:
    """With no "name", the headings are the first row that is about as full as any."""
    counts = [sum(map(bool, row)) for row in rows[:_SAMPLE]]
    if (top := find_headings(rows)) is not None:
        is_a_row_of_many = sum(count >= counts[top] for count in counts[:top]) > 2
        if not (is_a_row_of_many and any(map(WHOLE.fullmatch, rows[top]))):
            return top
    top = next((at for at, count in enumerate(counts) if count > max(counts) / 2), None)
    words = [] if top is None else list(filter(None, rows[top]))
    is_data = any(len(word) > 60 or WHOLE.fullmatch(word) for word in words)
    return None if is_data else top


def _merit(tab: Tab) -> int:
    """Has it a name and something else that cards have, just a name, or just headings?"""
    rows = tab.head.rows
    if (top := _top_of(rows)) is None or not any(map(any, rows[top + 1 : top + _SAMPLE])):
        return 0
    if not any(says(text, "name") for text in rows[top][:MOST_COLUMNS]):
        return 1
    below = [cell for row in rows[top + 1 : top + _SAMPLE] for cell in row]
    is_known = any(says(text, "text") or counts_copies(text) for text in rows[top][:MOST_COLUMNS])
    return 2 + (is_known or any(map(WHOLE.fullmatch, below)))


def _tables_on(tab: Tab, warnings: list[Problem]) -> list[Table]:
    grid = tab.read()
    grid.unmerge(top := _top_of(grid.rows) or 0)
    title = "" if _UNNAMED_TAB.fullmatch(tab.title) else tab.title
    first = Table(tab.title, title, grid, [*map(unguard, grid.rows[top])])
    below = _take_second_headings(first, top)
    used = [at for at in range(below, len(grid.rows)) if any(grid.rows[at])]
    first.rows = [at for at in used if grid.rows[at] != grid.rows[top]]
    _cut_off_side_tables(first, warnings, top)
    parts = list(_parts(first, top)) or [first]
    for part in parts:
        if (name := _name_column(part.headings)) is not None:
            notes = {at for at, text in enumerate(part.headings) if says(text, "out")}
            spare = spare_rows(grid, part.rows, name, notes, warnings, any_total=True)
            part.rows = [row for row in part.rows if row not in spare]
    if len(rows := [row for part in parts for row in part.rows]) > MAX_CARDS:
        raise mistake("limit", grid.span(rows[MAX_CARDS], 0), _TOO_MANY)
    return parts


def _cut_off_side_tables(table: Table, warnings: list[Problem], top: int) -> None:
    """Empty what stands beyond an empty column, if it is beside only a few of the cards."""
    rows = [table.grid.rows[at] for at in table.rows]
    used = {at for row in (table.headings, *rows) for at, cell in enumerate(row) if cell}
    for gap in sorted({at + 1 for at in used if at} - used)[:-1][:_MOST_GAPS]:
        cards, beyond = (
            sum(any(row[part]) for row in rows) for part in (slice(gap), slice(gap, None))
        )
        labelled = len(list(filter(None, table.headings[gap:])))
        is_loose = 2 * labelled <= sum(at > gap for at in used)
        if (
            beyond
            and (is_loose or 4 * beyond < cards)
            and not any(map(field_called, table.headings[gap:]))
        ):
            message = "from this empty column on is another table, which is left out"
            warnings.append(remark(table.grid.span(top, gap), message, "if not, delete the column"))
            for row in rows:
                del row[gap:]
            table.rows = [at for at in table.rows if any(table.grid.rows[at])]
            return


def _name_column(headings: Sequence[str]) -> int | None:
    plain = (at for at, text in enumerate(headings) if field_called(text) == "name")
    return next(plain, None)


def _parts(whole: Table, top: int) -> Iterator[Table]:
    """A tab is cut where other headings begin, and at a title that stands alone after a gap."""
    rows, known = whole.grid.rows, {fold(text) for text in whole.headings if text}
    sizes = {at: sum(map(bool, rows[at])) for at in whole.rows}
    is_full = sum(size > 2 for size in sizes.values()) > 0.7 * len(sizes)
    above = next((row for row in reversed(rows[:top]) if any(row)), [])
    part = Table(whole.tab, _alone_in(above), whole.grid, whole.headings, whole.groups)
    parts = [part]
    for at, after in zip(whole.rows, [*whole.rows[1:], None], strict=False):
        follows_a_gap = at - 1 == top or not any(rows[at - 1])
        if _are_headings(rows[at], known):
            title = "" if part.rows else part.title
            parts.append(part := Table(whole.tab, title, whole.grid, [*map(unguard, rows[at])]))
        elif after and sizes[after] > 1 and is_full and follows_a_gap and _alone_in(rows[at]):
            title = _alone_in(rows[at])
            parts.append(part := Table(whole.tab, title, whole.grid, part.headings, part.groups))
        else:
            part.rows.append(at)
    if len(parts) > 1:
        yield from (part for part in parts if part.rows)


def _alone_in(row: Sequence[str]) -> str:
    """A row's only cell, if that could be a title."""
    cells = list(filter(None, row))
    is_a_title = len(cells) == 1 and len(cells[0]) < 60 and not NUMBER.fullmatch(cells[0])
    return cells[0].strip(" -–—=#*:/") if is_a_title else ""


def _are_headings(row: Sequence[str], known: set[str]) -> bool:
    cells = list(filter(None, row))
    if len(cells) > MOST_COLUMNS or any(len(cell) > 40 or cell.isdecimal() for cell in cells):
        return False
    familiar = {fold(cell) for cell in cells if fold(cell) in known or field_called(cell)}
    return len(familiar) > 1 and any(says(cell, "name") for cell in cells)


def _take_second_headings(table: Table, top: int) -> int:
    """Read headings that come in two rows, and return the row where the cards begin."""
    rows, own = table.grid.rows, table.headings
    lower = dict(_filled(rows[top + 1] if rows[top + 1 :] else []))
    kinds = _kinds(rows[top + 2 : top + _SAMPLE])
    if (
        any(not "".join(own[at : at + 1]) for at in lower)
        and len(lower.keys() & kinds.keys()) > 1
        and _name_column(own) not in lower
        and all(kinds.get(at) != "words" == _kind([cell]) for at, cell in lower.items())
    ):
        own += [""] * (max(lower) + 1 - len(own))
        for at, cell in lower.items():
            table.groups[at], own[at] = own[at] or table.groups.get(at - 1, ""), cell
        return top + 2
    upper = dict(_filled(rows[top - 1] if top else []))
    kinds = _kinds(rows[top + 1 : top + _SAMPLE])
    for start, label in upper.items():
        end, kind = start, ""
        while end < len(own) and own[end] and (end == start or end not in upper):
            kind = kind or kinds.get(end, "")
            if kinds.get(end, kind) != kind or field_called(own[end]) or counts_copies(own[end]):
                break
            end += 1
        if start and end - start > 1 and kind != "words" == _kind([label]) and len(label) < 30:
            table.groups |= dict.fromkeys(range(start, end), label)
    return top + 1


def _filled(row: Sequence[str]) -> Iterator[tuple[int, str]]:
    return ((at, cell) for at, cell in enumerate(row[:MOST_COLUMNS]) if cell)


def _kinds(rows: Sequence[Sequence[str]]) -> dict[int, str]:
    columns: dict[int, list[str]] = {}
    for at, cell in (pair for row in rows for pair in _filled(row)):
        columns.setdefault(at, []).append(cell[:300])
    return {at: _kind(cells) for at, cells in columns.items()}


def _kind(cells: Sequence[str]) -> str:
    if all(cell.lower() in (*YES, *NO) for cell in cells):
        return "ticks"
    return "numbers" if sum(map(bool, map(NUMBER.fullmatch, cells))) > 0.6 * len(cells) else "words"
