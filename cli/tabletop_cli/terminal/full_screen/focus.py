"""Joining moves to the cards that they point at, and finding the way between them."""

from __future__ import annotations

from collections.abc import Sequence

from rich.cells import cell_len

from tabletop import Move
from tabletop.engine.moves import Target
from tabletop.faces.card_content import written
from tabletop.present.view_model import Item, ZoneModel
from tabletop_cli.terminal.boxes import Box, Whole
from tabletop_cli.terminal.full_screen.scene import Cursor, Focusable


def on_table(box: Box, moves: Sequence[Move]) -> list[Focusable]:
    """The cards and squares that are drawn, and the zones that are counted or can be chosen.

    Numbers go as one reads. A square has a name instead.
    """
    at: dict[Target | None, list[Move]] = {}
    for move in moves:
        at.setdefault(move.target, []).append(move)
    focusables, number = [], 0
    for piece in box.pieces:
        item, area = piece.what, (piece.x, piece.y, piece.width, piece.height)
        if isinstance(item, Item) and (item.card is not None or item.square):
            own = next((tuple(at[place]) for place in item.places if place in at), ())
            numbered = bool(own) and not item.square
            number += numbered
            focusables.append(
                Focusable(item.places[0], *area, own, number * numbered, item, piece.zone_model)
            )
        elif isinstance(item, Whole) and (zone := piece.zone_model):
            own = tuple(at.get(zone.target, ()))
            number += bool(own)
            focusables.append(Focusable(zone.target, *area, own, number * bool(own), None, zone))
        elif isinstance(item, str) and isinstance(piece.zone_model, ZoneModel):
            focusables.append(Focusable(piece.zone_model.place, *area, zone_model=piece.zone_model))
    return focusables


def left_over(focusables: Sequence[Focusable], moves: Sequence[Move]) -> list[Move]:
    """The moves that no card on the table stands for."""
    drawn = {place for focusable in focusables if focusable.item for place in focusable.item.places}
    drawn |= {move.target for each in focusables for move in each.moves if move.target}
    return [move for move in moves if move.target not in drawn]


def chooser(focusables: Sequence[Focusable], pointed: Focusable) -> Focusable:
    """What is chosen by pointing at this: a card with no move stands for its zone, if that has."""
    zone = None if pointed.moves else pointed.zone_model
    return next((f for f in focusables if zone and f.moves and f.name == zone.target), pointed)


def button_words(number: int, move: Move) -> str:
    return f" {number}) {written(move.label)} "


def buttons(moves: Sequence[Move], first: int, indent: int, width: int) -> list[Focusable]:
    """Buttons numbered from `first`: after the prompt if they all fit there, else below it."""
    widths = [min(width, cell_len(button_words(n, move))) for n, move in enumerate(moves, first)]
    x, y = (indent, 0) if indent + sum(widths) + len(widths) <= width else (0, 1)
    focusables = []
    for number, (move, wide) in enumerate(zip(moves, widths, strict=True), first):
        if x + wide > width:
            x, y = 0, y + 1
        focusables.append(Focusable(move.key, x, y, wide, 1, (move,), number))
        x += wide + 1
    return focusables


def settle(cursor: Cursor, focusables: Sequence[Focusable]) -> Focusable | None:
    """The focusable that the cursor is on. If that is gone, it goes to the first choice."""
    at = next((focusable for focusable in focusables if focusable.name == cursor.name), None)
    at = at or next((focusable for focusable in focusables if focusable.moves), None)
    cursor.name = at and at.name
    return at


def toward(focusables: Sequence[Focusable], start: Focusable, way: int) -> Focusable:
    """The nearest focusable above (-1) or below (1), going round at the edge."""

    def level(focusable: Focusable) -> int:
        return focusable.y + (0 if focusable.on_table else 10_000)  # buttons are under the table

    def distance(focusable: Focusable) -> tuple[bool, float]:
        down = (level(focusable) - level(start)) * way
        across = abs(2 * (focusable.x - start.x) + focusable.width - start.width)
        return down <= 0, down * 1000 + across

    return min(
        (
            focusable
            for focusable in focusables
            if focusable.y != start.y or focusable.on_table != start.on_table
        ),
        key=distance,
        default=start,
    )


def verb_of(move: Move) -> str:
    """What a move does with its card, if its label says so: the words before the card's name."""
    return written(move.label).rpartition(written(move.value) or "Face-down")[0].strip()
