"""Joining moves to the cards that they point at, and finding the way between them."""

from __future__ import annotations

from collections.abc import Sequence

from rich.cells import cell_len

from tabletop import Move
from tabletop.engine.moves import Target
from tabletop.faces.card_content import written
from tabletop.present.view_model import Item, Shelf
from tabletop_cli.terminal.full_screen.scene import Cursor, Stop
from tabletop_cli.terminal.layout import Box


def on_table(box: Box, moves: Sequence[Move]) -> list[Stop]:
    """The cards that are drawn, and the zones that are only counted. Numbers go as one reads."""
    at: dict[Target | None, list[Move]] = {}
    for move in moves:
        at.setdefault(move.target, []).append(move)
    stops, number = [], 0
    for piece in box.pieces:
        item, area = piece.what, (piece.x, piece.y, piece.width, piece.height)
        if isinstance(item, Item) and item.card is not None:
            own = next((tuple(at[place]) for place in item.places if place in at), ())
            number += bool(own)
            stops.append(Stop(item.places[0], *area, own, number * bool(own), item, piece.shelf))
        elif isinstance(item, str) and isinstance(piece.shelf, Shelf):
            stops.append(Stop(piece.shelf.place, *area, shelf=piece.shelf))
    return stops


def left_over(stops: Sequence[Stop], moves: Sequence[Move]) -> list[Move]:
    """The moves that no card on the table stands for."""
    drawn = {place for stop in stops if stop.item for place in stop.item.places}
    return [move for move in moves if move.target not in drawn]


def button_words(number: int, move: Move) -> str:
    return f" {number}) {written(move.label)} "


def buttons(moves: Sequence[Move], first: int, indent: int, width: int) -> list[Stop]:
    """Buttons numbered from `first`: after the prompt if they all fit there, else below it."""
    widths = [min(width, cell_len(button_words(n, move))) for n, move in enumerate(moves, first)]
    x, y = (indent, 0) if indent + sum(widths) + len(widths) <= width else (0, 1)
    stops = []
    for number, (move, wide) in enumerate(zip(moves, widths, strict=True), first):
        if x + wide > width:
            x, y = 0, y + 1
        stops.append(Stop(move.key, x, y, wide, 1, (move,), number))
        x += wide + 1
    return stops


def settle(cursor: Cursor, stops: Sequence[Stop]) -> Stop | None:
    """The stop that the cursor is on. If that is gone, it goes to the first choice."""
    at = next((stop for stop in stops if stop.name == cursor.name), None)
    at = at or next((stop for stop in stops if stop.moves), None)
    cursor.name = at and at.name
    return at


def toward(stops: Sequence[Stop], start: Stop, way: int) -> Stop:
    """The nearest stop above (-1) or below (1), going round at the edge."""

    def level(stop: Stop) -> int:
        return stop.y + (0 if stop.on_table else 10_000)  # buttons are under the table

    def distance(stop: Stop) -> tuple[bool, float]:
        down = (level(stop) - level(start)) * way
        across = abs(2 * (stop.x - start.x) + stop.width - start.width)
        return down <= 0, down * 1000 + across

    return min(
        (stop for stop in stops if stop.y != start.y or stop.on_table != start.on_table),
        key=distance,
        default=start,
    )


def verb_of(move: Move) -> str:
    """What a move does with its card, if its label says so: the words before the card's name."""
    return written(move.label).rpartition(written(move.value) or "Face-down")[0].strip()
