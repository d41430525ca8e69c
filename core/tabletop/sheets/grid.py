"""A grid of texts, whichever kind of file it came from, and the limits on its size."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from tabletop.errors import LoadError, Span, mistake
from tabletop.source.nodes import Node

SUFFIXES = (".csv", ".tsv", ".xlsx")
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
    """`name` is what spans call it. In a `delimited` one, a stray comma can shift a row."""

    name: str
    delimited: bool = False
    rows: list[list[str]] = field(default_factory=list)

    def fill(self, rows: Iterable[Sequence[str]]) -> Grid:
        """Take in the rows, trimmed, stopping as soon as there are too many."""
        cells = 0
        for row in rows:
            cells += len(row)
            if len(self.rows) == MAX_ROWS or cells > MAX_CELLS:
                raise too_large(self.span(len(self.rows), 0))
            self.rows.append([cell.strip() for cell in row])
        return self

    def span(self, row: int, column: int) -> Span:
        """Locate a cell that is counted from 0."""
        return CellSpan(self.name, row + 1, column + 1)


class BadCells(LoadError):
    """Some cells cannot be read. `rest` is the set without them, to be checked but never used."""

    rest: Node


def too_large(span: Span) -> LoadError:
    """The error for a file beyond the limits."""
    limit = f"this spreadsheet is beyond the limit of {MAX_ROWS:,} rows and {MAX_CELLS:,} cells"
    return mistake("limit", span, limit, "copy just the cards into a new file, or split them up")
