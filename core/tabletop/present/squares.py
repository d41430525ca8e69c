"""Which squares of a grid are shown, where each lies, and a map of them in plain characters."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from tabletop.engine.view_types import ZoneView

_ROUND = {
    "square": ((-2, 0), (2, 0), (0, -1), (0, 1)),
    "hex": ((-2, 0), (2, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)),
}


class Square(NamedTuple):
    """`x` counts half squares from the left, and `y` rows from the top."""

    name: str
    x: int
    y: int

    @property
    def column(self) -> str:
        return self.name.rstrip("0123456789")


def shown_squares(
    zone: ZoneView, wanted: Collection[int], limit: tuple[int, int] | None
) -> dict[int, Square]:
    """The squares to draw, by slot.

    Of a grid that grows within a `limit` of columns and rows, these are only the cards, the squares
    round them that are within it, and the `wanted` slots.
    """
    grid = zone["grid"]
    squares = [
        Square(name, row["indent"] + 2 * at, y)
        for y, row in enumerate(grid["rows"])
        for at, name in enumerate(row["squares"])
    ]
    if limit is None:
        return dict(enumerate(squares))
    taken = [square for square, card in zip(squares, zone["cards"], strict=False) if card]
    if not taken:
        return {slot: squares[slot] for slot in sorted({len(squares) // 2, *wanted})}
    near = {(s.x + x, s.y + y) for s in taken for x, y in ((0, 0), *_ROUND[grid["shape"]])}
    columns, rows = (
        _reach([s.x // 2 for s in taken], limit[0]),
        _reach([s.y for s in taken], limit[1]),
    )
    return {
        slot: s
        for slot, s in enumerate(squares)
        if slot in wanted
        or zone["cards"][slot]
        or ((s.x, s.y) in near and s.x // 2 in columns and s.y in rows)
    }


def _reach(taken: list[int], most: int) -> range:
    return range(max(taken) - most + 1, min(taken) + most)


def columns_of(squares: Collection[Square]) -> dict[str, float]:
    """Each column's letters, and its place in half squares: a column of hexagons zigzags."""
    places: dict[str, set[int]] = {}
    for square in squares:
        places.setdefault(square.column, set()).add(square.x)
    return {letters: sum(xs) / len(xs) for letters, xs in places.items()}


def map_of(signs: Mapping[Square, str]) -> Iterator[str]:
    """Lines that have each square's sign under its column's letter, after its row's number."""
    half = max(2, max(map(len, signs.values())) // 2 + 1)
    left = min(square.x for square in signs)

    def line(start: str, cells: list[tuple[float, str]]) -> str:
        for x, sign in sorted(cells):
            start = start.ljust(3 + int((x - left) * half)) + sign
        return start

    yield line("", [(x, letters) for letters, x in columns_of(signs).items()])
    for y in sorted({square.y for square in signs}):
        yield line(f"{y + 1:>2}", [(s.x, sign) for s, sign in signs.items() if s.y == y])
