"""What a layout is made of: pieces, in boxes that nest."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from tabletop.present.view_model import Item, SeatModel, ZoneModel


class Heading(NamedTuple):
    """Quiet words: a column's letter, a row's number, or the name of a zone in a family."""

    words: str


class Whole(NamedTuple):
    """All of a zone that can be chosen. Its first line is its title, after room for a number."""

    title: str


NUMBER_ROOM = 2


class Piece(NamedTuple):
    """A card (`Item`), a seat's name (`SeatModel`), a zone's title (`ZoneModel`), or words.

    A card that is `tiled` is abbreviated to fit its place.
    """

    x: int
    y: int
    width: int
    height: int
    what: Item | SeatModel | ZoneModel | Heading | Whole | str
    zone_model: ZoneModel | None = None
    captioned: bool = False
    tiled: bool = False


@dataclass(slots=True)
class Box:
    width: int = 0
    height: int = 0
    pieces: list[Piece] = field(default_factory=list)
    mats: list[Piece] = field(default_factory=list)  # shaded, to show which cards are whose

    def add(self, piece: Piece) -> None:
        self.pieces.append(piece)
        self.width = max(self.width, piece.x + piece.width)
        self.height = max(self.height, piece.y + piece.height + piece.captioned)

    def inlay(self, x: int, y: int, box: Box) -> None:
        self.pieces += [Piece(p.x + x, p.y + y, *p[2:]) for p in box.pieces]
        self.mats += [Piece(mat.x + x, mat.y + y, *mat[2:]) for mat in box.mats]
        self.width, self.height = max(self.width, x + box.width), max(self.height, y + box.height)
