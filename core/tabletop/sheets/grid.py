"""A grid of texts, whichever kind of file it came from, and the limits on its size."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from tabletop.errors import LoadError, Problem, Span, mistake
from tabletop.source.nodes import Node

SUFFIXES = (".csv", ".tsv", ".xlsx")  # those that can be written too
MAX_ROWS = 50_000
MAX_CELLS = 500_000
MAX_CELL_LENGTH = 32_767  # Excel's own limit
NO_RESULT = "\0="  # stands for a workbook's formula that was never worked out


class CellSpan(Span):
    """A cell, which is also named as a spreadsheet program names it."""

    __slots__ = ()

    def __str__(self) -> str:
        letters, number = "", self.column
        while number:
            number, letter = divmod(number - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{Span.__str__(self)}: row {self.line}, column {letters}"


@dataclass(frozen=True, slots=True)
class Grid:
    """`name` is what spans call it. In a `delimited` one, a stray comma can shift a row.

    `merged` has the first row, the last row and the column of each cell that spans several rows.
    """

    name: str
    delimited: bool = False
    rows: list[list[str]] = field(default_factory=list)
    merged: list[tuple[int, int, int]] = field(default_factory=list)

    def fill(self, rows: Iterable[Sequence[str]]) -> Grid:
        """Take in the rows, trimmed, stopping as soon as there are too many."""
        cells = 0
        for row in rows:
            cells += len(row)
            if len(self.rows) == MAX_ROWS or cells > MAX_CELLS:
                raise too_large(self.span(len(self.rows), 0))
            self.rows.append([cell.strip() for cell in row])
        return self

    def unmerge(self, below: int) -> None:
        """Let each merged cell under this row count for all the rows that it spans."""
        allowance = MAX_CELLS
        for first, last, column in self.merged:
            rows = self.rows[first : last + 1]
            if (allowance := allowance - len(rows)) < 0:
                raise too_large(self.span(first, column))
            if first > below and rows and column < len(rows[0]):
                for row in filter(any, rows[1:]):
                    row += [""] * (column + 1 - len(row))
                    row[column] = row[column] or rows[0][column]

    def span(self, row: int, column: int) -> Span:
        """Locate a cell that is counted from 0."""
        return CellSpan(self.name, row + 1, column + 1)


@dataclass(frozen=True, slots=True)
class Tab:
    """One sheet of a file, of which only the `head` is read until all of it is wanted."""

    title: str
    head: Grid
    read: Callable[[], Grid]
    is_hidden: bool = False


def remark(span: Span, message: str, hint: str = "") -> Problem:
    """A warning about something that was left out or assumed."""
    return Problem("spreadsheet", span, message, hint, "warning")


class BadCells(LoadError):
    """Some cells cannot be read. `rest` is the set without them, to be checked but never used."""

    rest: Node


def too_large(span: Span) -> LoadError:
    """The error for a file beyond the limits."""
    limit = f"this spreadsheet is beyond the limit of {MAX_ROWS:,} rows and {MAX_CELLS:,} cells"
    return mistake("limit", span, limit, "copy just the cards into a new file, or split them up")
