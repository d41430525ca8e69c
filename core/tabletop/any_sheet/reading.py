"""From the tabs of a sheet to cards, and an account of how each column was taken."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from tabletop.any_sheet.columns import TRAIT_ROLES, YES, Column, assign_roles
from tabletop.card_design import Design, TraitValue
from tabletop.errors import LoadError, Problem, Span, mistake
from tabletop.phrases import counted, listed, singular
from tabletop.sheets.cells import check_cell, unguard
from tabletop.sheets.grid import Grid, Tab, remark
from tabletop.sheets.headings import field_called, find_headings, fold
from tabletop.sheets.spare_rows import spare_rows
from tabletop.sheets.tabs import chosen_tabs, left_out, read_tabs

MOST_COLUMNS, MOST_CARDS = 200, 10_000
_WHOLE = re.compile(r"([-−]?\d{1,15})(?:[.,]00?)?")
_CALLED = {
    "name": "Name",
    "copies": "Copies",
    "type": "Type",
    "color": "Colour",
    "cost": "Cost",
    "label": "Subtitle",
    "number": "Numbers",
    "flag": "Badges",
    "text": "Text",
    "line": "Under the text",
    "flavor": "Flavor",
    "art": "Art",
    "out": "Left out",
}


class _Table(NamedTuple):
    """A tab, the row of its headings, and the rows of cards."""

    title: str
    grid: Grid
    top: int
    rows: list[int]


@dataclass(frozen=True, slots=True)
class Sheet:
    """`tabs` are the titles of those that were read."""

    designs: list[Design]
    columns: list[Column]
    tabs: list[str]
    warnings: list[Problem]

    def account(self) -> list[str]:
        """In a few lines, what each column was taken for."""
        copies = counted(sum(design.copies for design in self.designs), "card")
        tabs = f", from the tabs {listed(self.tabs)}" if self.tabs[1:] else ""
        lines = [f"No game is named, so the columns were worked out. {copies}{tabs}:"]
        for role, called in _CALLED.items():
            if headings := [_said(column) for column in self.columns if column.role == role]:
                lines.append(f"  {called}: {', '.join(headings)}")
        return lines


def _said(column: Column) -> str:
    why = column.why or "not shown where 0" * column.is_mostly_zero
    return " ".join(column.heading.split())[:40] + f" ({why})" * bool(why)


def read_any_sheet(path: Path, name: str) -> Sheet:
    warnings: list[Problem] = []
    tables = _tables(read_tabs(path, name, warnings), name, warnings)
    columns: dict[str, Column] = {}
    places = [_gather(table, columns, warnings) for table in tables]
    used = [column for column in columns.values() if column.cells]
    if len(used) > MOST_COLUMNS:
        raise mistake("limit", Span(name), f"this has more than {MOST_COLUMNS} columns")
    has_type = any(fold(column.heading) in ("type", "kind", "cardtype") for column in used)
    by_tab = Column(
        "the tab's name", [_type_of(table) for table in tables], "type", is_a_title=True
    )
    used += [by_tab] * (len(tables) > 1 and not has_type)
    assign_roles(used)
    _check_art(used, path)
    designs = [
        _design(table, row, own, len(tables) > 1, warnings)
        for table, own in zip(tables, places, strict=True)
        for row in table.rows
    ]
    if not any(column.role in ("name", "text", "line") for column in used):
        hint = 'head a column "Name", and list the cards below it'
        raise mistake("missing", Span(name), "no column holds the cards' names or texts", hint)
    return Sheet(designs, used, [table.title for table in tables], warnings)


def _top_of(rows: list[list[str]]) -> int | None:
    """With no "name", the headings are the first row that is about as full as any."""
    if (top := find_headings(rows)) is not None:
        return top
    counts = [sum(map(bool, row)) for row in rows[:50]]
    top = next((at for at, count in enumerate(counts) if count > max(counts) / 2), None)
    words = [] if top is None else list(filter(None, rows[top]))
    is_data = any(len(word) > 60 or _WHOLE.fullmatch(word) for word in words)
    return None if is_data else top


def _tables(tabs: list[Tab], name: str, warnings: list[Problem]) -> list[_Table]:
    def merit(tab: Tab) -> int:
        """Has it a name and something else that cards have, just a name, or just headings?"""
        rows = tab.head.rows
        if (top := _top_of(rows)) is None or not any(map(any, rows[top + 1 : top + 50])):
            return 0
        if find_headings(rows) is None:
            return 1
        below = [cell for row in rows[top + 1 : top + 50] for cell in row]
        is_known = len({*map(field_called, rows[top])} - {None, "notes"}) > 1
        return 2 + (is_known or any(map(_WHOLE.fullmatch, below)))

    if not (best := max(map(merit, [tab for tab in tabs if not tab.is_hidden] or tabs), default=0)):
        hint = "put a row of headings above the cards, such as: Name, Count, Type, Text"
        raise mistake("missing", Span(name, 1, 1), "there are no headings with cards below", hint)
    chosen, tables = chosen_tabs(tabs, lambda tab: merit(tab) >= best, name, warnings), []
    if others := [tab for tab in tabs if merit(tab) < best and any(map(any, tab.head.rows))]:
        hint = 'a tab of cards has a "Name" column, and a text or numbers'
        warnings.append(left_out(others, name, "no cards were found there", hint))
    for tab in chosen:
        try:
            tables.append(_table(tab, warnings))
        except LoadError as error:
            if error.problems[0].code != "limit" or len(chosen) == 1:
                raise
            warnings.append(left_out([tab], name, "too large to be cards", ""))
    if sum(len(table.rows) for table in tables) > MOST_CARDS or not tables:
        raise mistake("limit", Span(name), f"this has more than {MOST_CARDS:,} rows of cards")
    return tables


def _table(tab: Tab, warnings: list[Problem]) -> _Table:
    grid = tab.read()
    grid.unmerge(top := _top_of(grid.rows) or 0)
    headings = grid.rows[top]
    name = next((at for at, text in enumerate(headings) if field_called(text) == "name"), None)
    notes = {at for at, text in enumerate(headings) if Column(text).says("out")}
    spare = set() if name is None else spare_rows(grid, top, name, notes, warnings)
    rows = enumerate(grid.rows[top + 1 :], top + 1)
    used = [at for at, row in rows if any(row) and row != headings and at not in spare]
    if len(used) > MOST_CARDS:
        limit = f"this has more than {MOST_CARDS:,} rows of cards"
        raise mistake("limit", grid.span(used[MOST_CARDS], 0), limit)
    return _Table(tab.title, grid, top, used)


def _gather(table: _Table, columns: dict[str, Column], warnings: list[Problem]) -> list[Column]:
    """The column for each place in a row. A cell that cannot be used is emptied, with a warning."""
    grid, headings, seen = table.grid, table.grid.rows[table.top], set[str]()
    own: list[Column] = []
    for row in table.rows:
        if grid.delimited and any(grid.rows[row][len(headings) :]):
            hint = 'if a cell has a comma in it, put that cell in quotes: "…"'
            span = grid.span(row, len(headings))
            warnings.append(remark(span, "this row has more cells than there are headings", hint))
        for at, text in enumerate(grid.rows[row]):
            while text and len(own) <= at:
                heading = unguard("".join(headings[len(own) : len(own) + 1]))
                called = field_called(heading)  # so that "Qty" on one tab is "Count" on another
                key = called if called and called not in seen else fold(heading) or heading
                if not heading or key in seen:
                    key = heading = f"{heading or 'column'} {len(own) + 1}"
                seen.add(key)
                own.append(columns.setdefault(key, Column(heading)))
            if text := _checked(grid, row, at, warnings):
                own[at].cells.append(text)
    return own


def _checked(grid: Grid, row: int, at: int, warnings: list[Problem]) -> str:
    text = grid.rows[row][at]
    try:
        if text:
            check_cell(text, grid.span(row, at))
    except LoadError as error:
        fault, text = error.problems[0], ""
        warnings.append(remark(fault.span, f"{fault.message}, so it is left empty", fault.hint))
    whole = _WHOLE.fullmatch(text := unguard(text))
    grid.rows[row][at] = whole[1].replace("−", "-") if whole else text
    return grid.rows[row][at]


def _check_art(columns: list[Column], path: Path) -> None:
    def is_there(cell: str) -> bool:
        with suppress(OSError, ValueError):
            relative = Path(cell.replace("\\", "/"))
            return not relative.anchor and (path.parent / relative).is_file()
        return False

    for column in columns:
        if column.role == "art" and not any(map(is_there, column.cells)):
            column.role, column.why = "out", f"there is no {column.cells[0][:60]}, or any other"


def _type_of(table: _Table) -> str:
    return singular(table.title)


def _design(
    table: _Table, row: int, columns: list[Column], by_tab: bool, warnings: list[Problem]
) -> Design:
    traits: dict[str, TraitValue] = {"type": _type_of(table)} if by_tab else {}
    fields: dict[str, Any] = {"name": "", "span": table.grid.span(row, 0)}
    for at, (column, text) in enumerate(zip(columns, table.grid.rows[row], strict=False)):
        if not text or column.role == "out" or (text == "0" and column.is_mostly_zero):
            continue
        if column.role in TRAIT_ROLES:
            traits[column.trait] = text.lower() in YES if column.role == "flag" else text
        elif column.role == "copies" and text.isdecimal():
            fields["copies"] = int(text[:9])
        elif column.role == "copies":
            message = f'"{text[:20]}" is not a number of copies, so one is printed'
            warnings.append(remark(table.grid.span(row, at), message))
        elif column.role:
            fields[column.role] = f"{fields.get(column.role, '')}\n{text}".strip()
    return Design(traits=traits, **fields)
