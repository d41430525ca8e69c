"""Painting a laid-out table."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from rich.style import Style

from tabletop.engine.moves import Target
from tabletop.faces import Card, Look
from tabletop.faces.colors import mix
from tabletop.present.view_model import Item, SeatModel, ZoneModel
from tabletop_cli.faces import draw
from tabletop_cli.faces.sizes import is_round
from tabletop_cli.terminal.canvas import Canvas, Row, inked, rows_of
from tabletop_cli.terminal.layout import Box, Piece, on_back

GROUND = "#15201d"
NUMBER = "bold #15201d on #5fe0e6"
_SEATS = ("#ffb454", "#7fd1ff", "#ff8fc7", "#a5e075", "#c9a6ff", "#ff8a7a", "#6fe3c8", "#e6d97a")


def seat_color(seat: int) -> str:
    return _SEATS[seat % len(_SEATS)]


def badge(seat: int, sign: str = "") -> Row:
    """A seat's hand on a card: its number from 1, in its colour."""
    return inked(f"{sign}{seat + 1}", f"bold {GROUND} on {seat_color(seat)}")


@dataclass(frozen=True, slots=True)
class Highlights:
    """What is drawn over the cards: numbers to type, the cursor, and the players' hands."""

    waiting: Collection[int] = ()
    numbers: Mapping[Target, int] = field(default_factory=dict)
    selected: object = None
    hands: Mapping[Target, Sequence[Row]] = field(default_factory=dict)
    open: Collection[Target] | None = None  # in a zone with such cards, the others fade


class Painter:
    """Paints tables with one look, and keeps each drawing: a key press repaints them all."""

    def __init__(self, look: Look) -> None:
        self.look = look
        self._kept: dict[object, list[Row]] = {}

    def card(
        self, card: Card | None, size: tuple[int, int], selected: bool = False, faded: bool = False
    ) -> list[Row]:
        key = (json.dumps(card), size, selected, faded)
        if key not in self._kept:
            if len(self._kept) > 3000:
                self._kept.clear()
            rows = rows_of(draw(self.look, card, size, selected=selected))
            self._kept[key] = _faded(rows) if faded else rows
        return self._kept[key]

    def table(self, box: Box, highlights: Highlights) -> Canvas:
        canvas = Canvas(box.width, box.height)
        for piece in box.pieces:
            what, at = piece.what, (piece.x, piece.y)
            if isinstance(what, Item):
                self._item(canvas, piece, what, highlights)
            elif isinstance(what, SeatModel):
                waited, color = what.seat in highlights.waiting, seat_color(what.seat)
                style = f"bold {GROUND} on {color}" if waited else f"bold {color}"
                canvas.write(*at, f"{'▶' if waited else '•'} {what.name}", style, piece.width)
            elif isinstance(what, ZoneModel):
                title = what.note if what.layout == "pile" else what.title
                canvas.write(*at, title, "italic #93a8a0", piece.width)
            else:
                pointed = (
                    piece.zone_model is not None and piece.zone_model.place == highlights.selected
                )
                canvas.write(*at, what, "reverse" if pointed else "", piece.width)
        return canvas

    def shade(self, canvas: Canvas, mats: Sequence[Piece]) -> None:
        """Only for a screen whose background is `GROUND`."""
        for mat in mats:
            for row in canvas.rows[mat.y : mat.y + mat.height]:
                cells = row[mat.x : mat.x + mat.width]
                row[mat.x : mat.x + mat.width] = [(sign, _on_mat(style)) for sign, style in cells]

    def _item(self, canvas: Canvas, piece: Piece, item: Item, highlights: Highlights) -> None:
        x, y, width, height = piece.x, piece.y, piece.width, piece.height
        place = item.places[0] if item.places else None
        selected = place is not None and place == highlights.selected
        closed = highlights.open is not None and not any(p in highlights.open for p in item.places)
        faded = (
            closed
            and bool(piece.zone_model and piece.zone_model.wanted)
            and place not in highlights.hands
        )
        card = item.card
        if card and piece.zone_model and piece.zone_model.layout == "hand":
            card = {**card, "face_up": True}  # a hand is always held so; no need to say it
        canvas.paste(x, y, self.card(card, (width, height), selected, faded))
        if piece.captioned:
            canvas.write(x + (height == 1), y + height, item.caption, "italic", width)
        elif item.caption and (height > 1 or on_back(item, width)):
            canvas.write(x + 1, y + height - 1, item.caption, "bold #ffe9a8 on #22252e", width - 2)
        elif item.caption:
            canvas.write(x + width - 1, y, "*", "bold #ffe9a8 on #22252e")
        if place is None:
            return
        tag = [cell for hand in highlights.hands.get(place, ()) for cell in hand]
        if not tag and place in highlights.numbers and not (selected and height == 1):
            tag = list(inked(str(highlights.numbers[place]), NUMBER))
        if height == 1:
            canvas.put(max(0, x + 1 - len(tag[-2:])), y, tag[-2:])
        else:
            canvas.put(x if is_round(self.look) else x + width - 1 - len(tag), y, tag[:width])


@lru_cache(maxsize=512)
def _on_mat(style: Style | None) -> Style:
    return Style(bgcolor="#1e2e29") + style


def _faded(rows: list[Row]) -> list[Row]:
    styles = {style: _fade(style) for style in {style for row in rows for _, style in row}}
    return [[(character, styles[style]) for character, style in row] for row in rows]


def _fade(style: Style | None) -> Style:
    if style is None or style.bgcolor is None:
        return Style.chain(style or Style(), Style(dim=True))
    paper = mix(style.bgcolor.get_truecolor().hex, GROUND, 0.45)
    return style + Style(bgcolor=paper, bold=False)
