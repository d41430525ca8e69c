"""A grid of styled cells. Text put on it is only ever text: never markup or a control code."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from tabletop.errors import printable

Cell = tuple[str, Style | None]  # the right half of a wide character is an empty string
Row = Sequence[Cell]
BLANK: Cell = (" ", None)


@cache
def console() -> Console:
    """A console for turning rich's objects into segments. It never prints."""
    return Console(width=1000, color_system="truecolor", force_terminal=True, no_color=False)


def row_of(segments: Sequence[Segment]) -> Row:
    row: list[Cell] = []
    for text, style, _ in segments:
        for character in printable(text).replace("\t", " ").replace("\n", " "):
            if width := cell_len(character):
                row += [(character, style), ("", style)][:width]
            elif row:
                at = -1 if row[-1][0] else -2
                row[at] = (row[at][0] + character, row[at][1])
    return tuple(row)


def rows_of(text: Text) -> list[Row]:
    """The cells of each line of a rich text."""
    return [row_of(list(line.render(console()))) for line in text.split("\n")]


@lru_cache(maxsize=4096)
def inked(words: str, style: str = "") -> Row:
    """One line of words in one style."""
    return row_of([Segment(words, Style.parse(style) if style else None)])


def segments_of(row: Row) -> list[Segment]:
    runs = groupby(row, key=lambda cell: cell[1])
    return [Segment("".join(cell[0] for cell in run), style) for style, run in runs]


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.rows = [[BLANK] * width for _ in range(height)]

    def put(self, x: int, y: int, cells: Row) -> int:
        """Lay cells from a column on, as far as they fit. Returns the column after them."""
        if not (0 <= y < self.height and 0 <= x < self.width):
            return x + len(cells)
        row, end = self.rows[y], min(self.width, x + len(cells))
        if x and not row[x][0]:
            row[x - 1] = BLANK
        if end < self.width and not row[end][0]:
            row[end] = BLANK
        row[x:end] = cells[: end - x]
        if end - x < len(cells) and not cells[end - x][0]:
            row[end - 1] = BLANK
        return x + len(cells)

    def write(self, x: int, y: int, words: str, style: str = "", room: int | None = None) -> int:
        """Write a line, with an ellipsis if it is longer than `room` or runs off the edge."""
        cells, room = inked(words, style), self.width - x if room is None else room
        if len(cells) > room:
            kept = max(0, room - 1)
            kept -= bool(kept and not cells[kept][0])
            cells = (*cells[:kept], *inked("…" * (room > 0), style))
        return self.put(x, y, cells)

    def paste(self, x: int, y: int, rows: Sequence[Row]) -> None:
        for down, row in enumerate(rows):
            self.put(x, y + down, row)

    def __str__(self) -> str:
        return "\n".join("".join(cell[0] for cell in row).rstrip() for row in self.rows)
