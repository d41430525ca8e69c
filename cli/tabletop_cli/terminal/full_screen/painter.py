"""Painting a laid-out table."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from rich.style import Style

from tabletop import Game
from tabletop.engine.moves import Target
from tabletop.faces import Card
from tabletop.faces.colors import mix
from tabletop.present.signs import signs_of
from tabletop.present.view_model import Item, SeatModel, ZoneModel
from tabletop_cli.faces import draw
from tabletop_cli.faces.sizes import is_round
from tabletop_cli.terminal.boxes import NUMBER_ROOM, Box, Heading, Piece, Whole
from tabletop_cli.terminal.canvas import Canvas, Row, inked, rows_of
from tabletop_cli.terminal.full_screen.palette import GROUND, NOTE, NUMBER, TITLE, seat_color
from tabletop_cli.terminal.full_screen.tiles import Tile, draw_tile
from tabletop_cli.terminal.layout import caption_of, on_back


def badge(seat: int, sign: str = "") -> Row:
    """A seat's hand on a card: its number from 1, in its colour."""
    return inked(f"{sign}{seat + 1}", f"bold {GROUND} on {seat_color(seat)}")


@dataclass(frozen=True, slots=True)
class Highlights:
    """What is drawn over the cards: numbers to type, the cursor, and the players' hands."""

    waiting: Collection[int] = ()
    numbers: Mapping[object, str] = field(default_factory=dict)
    selected: object = None
    hands: Mapping[Target, Sequence[Row]] = field(default_factory=dict)
    open: Collection[Target] | None = None  # in a zone with such cards, the others fade
    squares: Collection[Target] = ()  # those that can be chosen, if `open` is not given


class Painter:
    """Paints tables with one look, and keeps each drawing: a key press repaints them all."""

    def __init__(self, game: Game) -> None:
        self.game, self.look, self._signs = game, game.look, signs_of(game)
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

    def _tile(self, tile: Tile, faded: bool) -> list[Row]:
        item = tile.item
        key = json.dumps(item.card), item.square, len(item.places), len(item.attached), *tile[1:]
        if (key, faded) not in self._kept:
            if len(self._kept) > 3000:
                self._kept.clear()
            rows = draw_tile(self._signs, tile)
            self._kept[key, faded] = _faded(rows) if faded else rows
        return self._kept[key, faded]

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
                canvas.write(*at, title, TITLE, piece.width)
            elif isinstance(what, Heading):
                canvas.write(*at, what.words, TITLE, piece.width)
            elif isinstance(what, Whole):
                self._whole(canvas, piece, what.title, highlights)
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

    def _whole(self, canvas: Canvas, piece: Piece, title: str, highlights: Highlights) -> None:
        target = piece.zone_model.target if piece.zone_model else None
        selected = target == highlights.selected
        number = highlights.numbers.get(target, "") if target else ""
        x, room = piece.x + NUMBER_ROOM, piece.width - NUMBER_ROOM
        canvas.write(x, piece.y, title, NUMBER if selected else "bold #5fe0e6", room)
        canvas.write(piece.x, piece.y, "▸ " if selected else number, NUMBER)

    def _item(self, canvas: Canvas, piece: Piece, item: Item, highlights: Highlights) -> None:
        x, y, width, height = piece.x, piece.y, piece.width, piece.height
        place = item.places[0] if item.places else None
        selected = place is not None and place == highlights.selected
        closed = highlights.open is not None and not any(p in highlights.open for p in item.places)
        faded = (
            closed
            and bool(piece.zone_model and piece.zone_model.wanted and not piece.zone_model.family)
            and "host" not in (item.card or {})
            and place not in highlights.hands
        )
        card = item.card
        if card and piece.zone_model and piece.zone_model.layout == "hand":
            card = {**card, "face_up": True}  # a hand is always held so; no need to say it
        shape = piece.zone_model.grid if piece.zone_model and item.square else ""
        if piece.tiled or (card and self._signs.sides(card) and not piece.captioned):
            is_open = place in (highlights.squares if highlights.open is None else highlights.open)
            tile = Tile(item._replace(card=card), width, height, shape, is_open, selected)
            canvas.paste(x, y, self._tile(tile, faded and not shape))
        else:
            canvas.paste(x, y, self.card(card, (width, height), selected, faded))
            self._caption(canvas, piece, item)
        if place is None:
            return
        tag = [cell for hand in highlights.hands.get(place, ()) for cell in hand]
        if not (tag or shape) and place in highlights.numbers and not (selected and height == 1):
            tag = list(inked(highlights.numbers[place], NUMBER))
        if height == 1:
            canvas.put(max(0, x + 1 - len(tag[-2:])), y, tag[-2:])
        else:
            canvas.put(x if is_round(self.look) else x + width - 1 - len(tag), y, tag[:width])

    def _caption(self, canvas: Canvas, piece: Piece, item: Item) -> None:
        x, y, width, height = piece.x, piece.y, piece.width, piece.height
        caption = caption_of(self.look, item, width - (height == 1 if piece.captioned else 2))
        if piece.captioned:
            canvas.write(x + (height == 1), y + height, caption, "italic", width)
        elif caption and (height > 1 or on_back(item, caption, width)):
            canvas.write(x + 1, y + height - 1, caption, NOTE, width - 2)
        elif caption:
            canvas.write(x + width - 1, y, "*", NOTE)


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
