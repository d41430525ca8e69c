"""The shape of a grid: where its squares lie, what they are called, and which of them touch."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase

from tabletop.ir.kinds import GridShape

# Clockwise, so that the opposite of each is four places on.
COMPASS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
# A step in each direction, in half squares across and in rows down.
_STEPS: dict[GridShape, tuple[tuple[int, int] | None, ...]] = {
    "square": ((0, -1), (2, -1), (2, 0), (2, 1), (0, 1), (-2, 1), (-2, 0), (-2, -1)),
    "hex": (None, (1, -1), (2, 0), (1, 1), None, (-1, 1), (-2, 0), (-1, -1)),
}


@dataclass(frozen=True)
class Grid:
    """`rows` has each row's indent, in half squares, and its length. Slots go row by row.

    A grid that `grows` has room to spread every way from its middle, but its cards must fit within
    so many columns and rows.
    """

    shape: GridShape
    rows: tuple[tuple[int, int], ...]
    grows: tuple[int, int] | None = None

    @cached_property
    def cells(self) -> list[tuple[int, int]]:
        """Each slot's distance from the left, in half squares, and from the top."""
        return [(x + 2 * at, y) for y, (x, count) in enumerate(self.rows) for at in range(count)]

    @cached_property
    def names(self) -> list[str]:
        """Each slot's column as letters and its row as a number, as in a spreadsheet."""
        letters = [*ascii_lowercase, *(a + b for a in "ab" for b in ascii_lowercase)]
        return [f"{letters[x // 2]}{y + 1}" for x, y in self.cells]

    @cached_property
    def steps(self) -> list[int]:
        """For each slot and then each of `COMPASS`, the slot that lies that way, or -1."""
        slots = {cell: slot for slot, cell in enumerate(self.cells)}
        return [
            slots.get((x + step[0], y + step[1]), -1) if step else -1
            for x, y in self.cells
            for step in _STEPS[self.shape]
        ]

    @property
    def strides(self) -> list[tuple[int, int]]:
        """For each of `COMPASS`, how far a step goes across and down: nowhere, if there is none."""
        return [step or (0, 0) for step in _STEPS[self.shape]]

    @property
    def sides(self) -> int:
        """A bit for each of `COMPASS` in which squares share an edge."""
        return 0b01010101 if self.shape == "square" else 0b11101110

    @property
    def middle(self) -> int:
        return len(self.cells) // 2
