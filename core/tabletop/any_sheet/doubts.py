"""Warnings about a sheet that could be read, but perhaps not as its designer means it."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from tabletop.any_sheet.columns import Column
from tabletop.any_sheet.tables import Table
from tabletop.errors import Problem, Span
from tabletop.sheets.grid import remark


def note_headless(columns: list[Column], name: str, warnings: list[Problem]) -> None:
    if (count := sum(column.is_headless for column in columns)) > 2:
        message = f"{count} columns have no heading, so this may not be one list of cards"
        hint = "give each card a row and each column a heading, and move all else to another tab"
        return warnings.append(remark(Span(name), message, hint))
    told = {warning.span for warning in warnings}
    for column in columns:
        is_dropped = column.is_headless and column.role == "out"
        if is_dropped and column.start and column.start not in told:
            message = f'"{column.cells[0][:30]}" is left out, as its column has no heading'
            warnings.append(remark(column.start, message))
    return None


def note_versions(
    tables: list[Table], places: list[list[Column]], name: str, warnings: list[Problem]
) -> None:
    """A workbook often keeps the earlier versions of a deck."""
    first: dict[str, str] = {}
    for table, own in zip(tables, places, strict=True):
        rows = (zip(own, table.grid.rows[row], strict=False) for row in table.rows)
        names = {text for row in rows for column, text in row if text and column.role == "name"}
        earlier = Counter(
            first[one] for one in names if first.setdefault(one, table.tab) != table.tab
        )
        if 3 * earlier.total() > max(len(names), 6):
            message = f'the tab "{table.tab}" repeats cards of "{earlier.most_common(1)[0][0]}"'
            warnings.append(remark(Span(name), message, "hide a tab to leave it out"))


def with_repeats_counted(warnings: list[Problem]) -> list[Problem]:
    """A fault that runs down a column is told once."""
    alike: dict[object, list[Problem]] = {}
    for one in warnings:
        alike.setdefault((one.span.file, one.span.column, one.message), []).append(one)
    return [
        replace(first, message=f"{first.message} (and {len(more)} more below)") if more else first
        for first, *more in alike.values()
    ]
