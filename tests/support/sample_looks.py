"""The three looks of docs/faces.md, read from the page itself, and cards to go with them."""

from __future__ import annotations

import re
from itertools import product
from pathlib import Path

import yaml

from tabletop.card_design import Design
from tabletop.errors import Span
from tabletop.faces import Look, read_look
from tabletop.faces.look import Traits
from tabletop.source.nodes import Node

PAGE = Path(__file__).parents[2] / "docs" / "faces.md"
BLOCKS: list[str] = re.findall(r"```yaml\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)

HUES = ("black", "white", "yellow", "red", "blue")
COLORS = ("red", "yellow", "green", "blue", "purple")
SHAPES = ("circle", "square", "triangle", "star", "heart")
SUITS = ("clubs", "diamonds", "hearts", "spades")
RANKS = (*map(str, range(2, 11)), *"JQKA")

TEXT_TRAITS: Traits = {"color": HUES, "value": None}
DISC_TRAITS: Traits = {
    "inside_color": COLORS,
    "inside_shape": SHAPES,
    "outside_color": COLORS,
    "outside_shape": SHAPES,
}
PIP_TRAITS: Traits = {"suit": SUITS, "rank": RANKS}


def look_of(text: str, traits: Traits) -> Look:
    return read_look(Node.of(yaml.safe_load(text)["look"], Span("game.yaml")), traits)


TEXT_LOOK = look_of(BLOCKS[0], TEXT_TRAITS)
DISC_LOOK = look_of(BLOCKS[1], DISC_TRAITS)
PIP_LOOK = look_of(BLOCKS[2], PIP_TRAITS)

SUMMIT = Design("Summit", {"color": "red", "value": 5}, "+4 if no card of yours is higher.")
EVERY_DISC = [
    Design(" ".join(values), dict(zip(DISC_TRAITS, values, strict=True)))
    for values in product(COLORS, SHAPES, COLORS, SHAPES)
]
DECK = [Design(f"{r} of {s}", {"suit": s, "rank": r}) for s in SUITS for r in RANKS]
