"""A ruleset's `look`: what it may say, and reading it."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from tabletop.did_you_mean import Suggestion, suggest
from tabletop.errors import LoadError, Problem
from tabletop.faces.colors import NAMED, Paint, nearest_letter
from tabletop.faces.patterns import PATTERNS
from tabletop.faces.shapes import SHAPES
from tabletop.faces.style_reader import StyleReader, is_styled
from tabletop.faces.style_schema import STYLING
from tabletop.faces.styles import Styling
from tabletop.source.nodes import Node

Traits = Mapping[str, tuple[str, ...] | None]

_HEX = re.compile("#([0-9a-f]{3}){1,2}")
_COLOR = f'A colour: "#rrggbb" in quotes, or one of {", ".join(NAMED)}.'


def _text(description: str) -> dict[str, Any]:
    return {"type": "string", "description": description}


LOOK_SCHEMA: dict[str, Any] = {
    "type": "object",
    "description": "How the cards look in the terminal, in print and in the browser.",
    "additionalProperties": False,
    "properties": {
        "color": _text("The trait that gives the card its colour, through the palette."),
        "corner": _text("The trait that is written large in the corner."),
        "symbol": {
            "type": ["object", "array"],
            "description": "The symbol in the middle, or a list of two: outside, then inside.",
            "minItems": 1,
            "maxItems": 2,
        },
        "footer": {
            "type": ["string", "array"],
            "items": {"type": "string"},
            "description": "Traits written out at the foot. Without a symbol: all the others.",
        },
        "palette": {
            "type": "object",
            "description": "The colour of each value of the traits that give a colour.",
            "additionalProperties": {
                "type": ["string", "object"],
                "description": _COLOR,
                "required": ["color"],
                "additionalProperties": False,
                "properties": {
                    "color": _text(_COLOR),
                    "letter": {
                        "type": ["string", "integer"],
                        "description": "One character that stands for the colour.",
                    },
                    "pattern": {"enum": list(PATTERNS), "description": "Drawn over the colour."},
                },
            },
        },
        "shapes": {
            "type": "object",
            "description": "The shape of each value of the traits that give a shape.",
            "additionalProperties": {"enum": list(SHAPES), "description": "A built-in shape."},
        },
        "die": _text("A variable of cards, set by `roll`. A card that has it is drawn as a die."),
        **STYLING,
    },
}
_SYMBOL: dict[str, Any] = {
    "required": ["shape"],
    "additionalProperties": False,
    "properties": {
        "shape": _text("The trait that gives the symbol its shape, through `shapes`."),
        "color": _text("The trait that gives the symbol its colour. By default, the card's."),
    },
}
LOOK_SCHEMA["properties"]["symbol"] |= {**_SYMBOL, "items": {"type": "object", **_SYMBOL}}


@dataclass(frozen=True, slots=True)
class Symbol:
    """The traits that give one symbol its shape and its colour."""

    shape: str
    color: str = ""


@dataclass(frozen=True, slots=True)
class Look:
    """Which trait goes where. A place with no trait is "". `symbols` runs from the outside in."""

    outline: str = "card"
    color: str = ""
    corner: str = ""
    corner_width: int = 2  # characters in its longest value, where the values are listed
    symbols: tuple[Symbol, ...] = ()
    footer: tuple[str, ...] = ()
    palette: Mapping[str, Paint] = field(default_factory=dict, hash=False)
    shapes: Mapping[str, str] = field(default_factory=dict, hash=False)
    back: str = "#27406b"
    listed: frozenset[str] = frozenset()  # traits whose values are words that speak for themselves
    die: str = ""  # a variable of cards, and not a trait
    labelled: frozenset[str] = frozenset()  # listed traits that are amounts, as in 2, 3 and X
    styling: Styling | None = None


def read_look(node: Node | None, traits: Traits, marks: Collection[str] | None = None) -> Look:
    """Read a `look` that has passed `LOOK_SCHEMA`, or make a plain one for a game with none.

    `traits` gives each trait's values, or None for a number, truth or text. Nothing is guessed
    from what a trait or a value is called. `marks`, if given, are the shown variables of cards.
    Raises `LoadError` with every problem found.
    """
    listed = frozenset(name for name, values in traits.items() if values is not None)
    labelled = frozenset(n for n in listed if any(v.strip("+-").isdigit() for v in traits[n] or ()))
    if node is None:
        return Look(footer=tuple(traits), listed=listed, labelled=labelled)
    reader = _Reader(node, traits)
    look = replace(reader.look(listed), labelled=labelled)
    if look.die and marks is not None and look.die not in marks:
        declare = f"declare it, as in variables: {{{look.die}: {{per: card}}}}"
        message = f'cards have no shown variable called "{look.die}"'
        hint = suggest(look.die, marks) if marks else declare
        reader.problems.append(Problem("unknown-name", node["die"].span, message, hint))
    if reader.problems:
        raise LoadError(reader.problems)
    return look


class _Reader:
    def __init__(self, node: Node, traits: Traits) -> None:
        self.node = node
        self.traits = traits
        self.problems: list[Problem] = []

    def look(self, listed: frozenset[str]) -> Look:
        node = self.node
        color, corner = self.trait(node.get("color")), self.trait(node.get("corner"))
        layers = node["symbol"].items if "symbol" in node else []
        symbols = tuple(
            Symbol(self.trait(layer["shape"]), self.trait(layer.get("color")) or color)
            for layer in layers
        )
        others = [] if symbols else [name for name in self.traits if name not in (color, corner)]
        footer = map(self.trait, node["footer"].items) if "footer" in node else others
        self.cover("palette", "color", [part for part in (node, *layers) if "color" in part])
        self.cover("shapes", "shape", layers)
        reader = StyleReader(self.traits, self.fill, self.problems)
        styling = reader.styling(node) if is_styled(node) else None
        plain_back = self.fill(node["back"]) if "back" in node and not styling else ""
        return Look(
            outline=node.word("outline", "card"),
            color=color,
            corner=corner,
            corner_width=max(map(len, self.traits.get(corner) or ()), default=2),
            symbols=symbols,
            footer=tuple(footer),
            palette=self.palette(),
            shapes={value: shape.text for value, shape in self.table("shapes").items()},
            back=(styling.usual.back.color if styling else plain_back) or Look().back,
            listed=listed,
            die=node.word("die"),
            styling=styling,
        )

    def table(self, key: str) -> dict[str, Node]:
        return self.node[key].entries if key in self.node else {}

    def trait(self, node: Node | None) -> str:
        if node is not None and node.text not in self.traits:
            hint = suggest(node.text, self.traits)
            self.problems.append(
                Problem("unknown-name", node.span, f'no trait is called "{node.text}"', hint)
            )
        return "" if node is None else node.text

    def cover(self, key: str, role: str, parts: list[Node]) -> None:
        """Check that the table under `key` has exactly the values of the traits that use it."""
        table = self.table(key)
        users = {part.word(role): part[role] for part in parts}
        if key in self.node and not users:
            use = "add color: and a trait" if role == "color" else "add symbol: {shape: a trait}"
            self.problems.append(
                Problem("misplaced", self.node[key].named_at, f'nothing uses "{key}"', use)
            )
            return
        values = {value: name for name in users for value in self.traits.get(name) or ()}
        missing = [value for value in values if value not in table]
        closed = all(self.traits.get(name) is not None for name in users)
        strays = [value for value in table if closed and value not in values]
        for value in strays:
            message = f'no {" or ".join(users)} is called "{value}"'
            hint = suggest(value, missing or values)
            self.problems.append(Problem("unknown-name", table[value].named_at, message, hint))
        # A misspelt value is one mistake, not a stray and a missing one.
        if len(missing) > len(strays):
            span = self.node[key].named_at if key in self.node else users[values[missing[0]]].span
            example = next(iter(NAMED if role == "color" else SHAPES))
            words = f"add each to {key}, as in {key}: {{{missing[0]}: {example}}}"
            hint = Suggestion("", choices=tuple(missing), words=words)
            self.problems.append(
                Problem(
                    "incomplete-look", span, f"no {role} is given for {', '.join(missing)}", hint
                )
            )

    def fill(self, node: Node) -> str:
        word = node.text.lower()
        if _HEX.fullmatch(word):
            return word if len(word) == 7 else "#" + "".join(digit * 2 for digit in word[1:])
        if word not in NAMED:
            hint = 'write it as "#rrggbb"' if word.startswith("#") else suggest(word, NAMED)
            self.problems.append(
                Problem("bad-value", node.span, f'"{node.text}" is not a colour', hint)
            )
        return NAMED.get(word, NAMED["black"])[0]

    def palette(self) -> dict[str, Paint]:
        """Give each different colour a letter and a pattern of its own, where none is written."""
        table = self.table("palette")
        letters = {entry.word("letter") for entry in table.values()}
        written = {entry.word("pattern") for entry in table.values()}
        patterns = [name for name in PATTERNS if name not in written] or list(PATTERNS)
        usual: dict[str, Paint] = {}
        palette = {}
        for value, entry in table.items():
            fill = self.fill(entry.get("color") or entry)
            if fill not in usual:
                spare = (c for c in nearest_letter(fill) + "ACDEFHJLMQUVXZ" if c not in letters)
                letter = entry.word("letter") or next(spare, "?")
                usual[fill] = Paint(fill, letter, patterns[len(usual) % len(patterns)])
                letters.add(letter)
            letter = entry.word("letter", usual[fill].letter)
            if "letter" in entry and len(letter) != 1:
                self.problems.append(
                    Problem("bad-value", entry["letter"].span, "a letter is one character")
                )
            palette[value] = Paint(fill, letter, entry.word("pattern", usual[fill].pattern))
        return palette
