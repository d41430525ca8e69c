"""Words for places on a grid, which take the place of those for a row."""

from __future__ import annotations

from tabletop.language.sentences.lexicon import Lexicon
from tabletop.language.sentences.meanings import CARD, IT, Place, Test, Things

_SIDES = {
    "left": ("west", "row", "column", "<", "to the left of"),
    "right": ("east", "row", "column", ">", "to the right of"),
    "above": ("north", "column", "row", "<", "above"),
    "below": ("south", "column", "row", ">", "below"),
}
_DIAGONALS = "[northeast, southeast, southwest, northwest]"


def _sharing(line: str, anchor: str) -> str:
    test = f"{anchor}.square and n.square.{line} == {anchor}.square.{line}"
    return f"n for n in zone_of({anchor}) if {test}"


def on_grid(side: str, anchor: str = "this", name: str = "this card") -> Place:
    """The cards that lie straight to one side of a card."""
    direction, line, along, sign, words = _SIDES[side]
    closest = Place(f"adjacent({anchor}, {direction})", f"directly {words} {name}", "near")
    beyond = f"n.square.{along} {sign} {anchor}.square.{along}"
    return Place(
        f"({_sharing(line, anchor)} and {beyond})", f"{words} {name}", "near", closest=closest
    )


def teach_grid(words: Lexicon) -> None:
    for side in ("left", "right"):
        words.teach("NEAR", f"{side} [hand]", on_grid(side).closest)
        words.teach("SIDE", f"(to|on) its {side}", on_grid(side, IT, IT))
        words.teach("SIDE", f"(to|on) [the|this card 's|this one 's] {side}", on_grid(side))
    words.teach("SIDE_OF", "above", "above")
    words.teach("SIDE_OF", "below | beneath | underneath", "below")
    for line in ("row", "column"):
        place = Place(f"({_sharing(line, 'this')})", f"in this card's {line}", "near")
        said = f"in (this|its|the same|this card 's) {line}"
        said += f" | in the same {line} as (it|this [card|one])"
        words.teach("PLACE", said, Things(place=place))
    corners = Place(f"adjacent(this, {_DIAGONALS})", "diagonally adjacent to this card", "near")
    words.teach("NEAR", "diagonal | diagonally adjacent", corners)
    words.teach(
        "PLACE", "(diagonal|diagonally adjacent) to (it|this [card|one])", Things(place=corners)
    )
    words.teach(
        "NEAR", "orthogonally adjacent", Place("adjacent(this)", "next to this card", "near")
    )
    edges = f"count({CARD}.square[d] == none for d in [north, east, south, west])"
    for test, text, pattern in (
        (">= 2", "in a corner", "(a|any|the) corner"),
        (">= 1", "on an edge", "(an|any|the) edge"),
        ("== 0", "in the middle", "the (middle|center|centre)"),
    ):
        code = f"({CARD}.square and {edges} {test})"
        words.teach("SPOT", pattern, Test(code, after=text, on_face=False))
