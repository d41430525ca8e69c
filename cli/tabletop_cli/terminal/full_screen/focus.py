"""Joining moves to the cards that they point at, and finding the way between them."""

from __future__ import annotations

from collections.abc import Sequence

from rich.cells import cell_len

from tabletop import Move
from tabletop.engine.moves import Target
from tabletop.present.actions import Action, keys_for_numbers
from tabletop.present.view_model import Item
from tabletop_cli.terminal.boxes import Box, Whole
from tabletop_cli.terminal.full_screen.scene import Cursor, Focusable

CONFIRM = Move("\0confirm", "Confirm", None, "option", None)
BACK = Move("\0back", "Back", None, "option", None)
_OWN_KEYS = {CONFIRM: "↵", BACK: "⌫"}


class Keyring:
    """Gives each choice its key: numbers from 1, unless some moves are numbers themselves."""

    def __init__(self, moves: Sequence[Move]) -> None:
        self._given = keys_for_numbers([move for move in moves if move not in _OWN_KEYS])
        self._count = 0

    def key_for(self, move: Move) -> str:
        if key := _OWN_KEYS.get(move) or self._given.get(move):
            return key
        self._count += 1
        return str(self._count)


def on_table(box: Box, actions: Sequence[Action], keyring: Keyring) -> list[Focusable]:
    """The cards and squares that are drawn, and the zones that are counted or can be chosen.

    Keys go as one reads. A square has a name instead, and a pile to draw from has a button's.
    """
    at: dict[Target | None, list[Move]] = {}
    piles: dict[object, tuple[Move, ...]] = {}
    for action in actions:
        at.setdefault(action.move.target, []).append(action.move)
        if action.pile:
            piles[action.pile[:2]] = (*piles.get(action.pile[:2], ()), action.move)
    focusables = []
    for piece in box.pieces:
        item, zone, area = piece.what, piece.zone_model, piece[:4]
        draws = piles.get(zone.place, ()) if zone else ()
        if isinstance(item, Item) and (item.card is not None or item.square):
            own = next((tuple(at[place]) for place in item.places if place in at), ())
            key = keyring.key_for(own[0]) if own and not item.square else ""
            focusables.append(Focusable(item.places[0], *area, own or draws, key, item, zone))
        elif isinstance(item, Whole) and zone:
            own = tuple(at.get(zone.target, ()))
            key = keyring.key_for(own[0]) if own else ""
            focusables.append(Focusable(zone.target, *area, own, key, None, zone))
        elif isinstance(item, str) and zone:
            focusables.append(Focusable(zone.place, *area, draws, zone_model=zone))
    return focusables


def left_over(focusables: Sequence[Focusable], actions: Sequence[Action]) -> list[Action]:
    """The moves that no card on the table stands for."""
    drawn = {place for focusable in focusables if focusable.item for place in focusable.item.places}
    drawn |= {move.target for each in focusables for move in each.moves if move.target}
    return [action for action in actions if action.move.target not in drawn]


def chooser(focusables: Sequence[Focusable], pointed: Focusable) -> Focusable:
    """What is chosen by pointing at this: a card with no move stands for its zone, if that has."""
    zone = None if pointed.moves else pointed.zone_model
    return next((f for f in focusables if zone and f.moves and f.name == zone.target), pointed)


def buttons(
    actions: Sequence[Action], keyring: Keyring, indent: int, width: int
) -> list[Focusable]:
    """After the prompt if they all fit there, else below it."""
    keys = [keyring.key_for(action.move) for action in actions]
    labels = [
        f" {key} " if key == action.words else f" {key}) {action.words}{action.note} "
        for key, action in zip(keys, actions, strict=True)
    ]
    widths = [min(width, cell_len(label)) for label in labels]
    x, y = (indent, 0) if indent + sum(widths) + len(widths) <= width else (0, 1)
    focusables = []
    for (move, *_), key, label, wide in zip(actions, keys, labels, widths, strict=True):
        if x + wide > width:
            x, y = 0, y + 1
        focusables.append(Focusable(move.key, x, y, wide, 1, (move,), key, words=label))
        x += wide + 1
    return focusables


def settle(cursor: Cursor, focusables: Sequence[Focusable]) -> Focusable | None:
    """The focusable that the cursor is on. If that is gone, it goes to the first choice."""
    at = next((focusable for focusable in focusables if focusable.name == cursor.name), None)
    choices = (each for each in focusables if each.key or any(m.target for m in each.moves))
    at = at or next(choices, None)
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
