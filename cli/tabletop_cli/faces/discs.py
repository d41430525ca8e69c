"""Discs: one symbol inside another, above a line that says the same in characters."""

from __future__ import annotations

from rich.text import Text

from tabletop.faces.card_content import Parts
from tabletop.faces.colors import Paint
from tabletop.faces.shapes import SHAPES
from tabletop_cli.faces.block_art import dots, nested, painted
from tabletop_cli.faces.text_fitting import fitted, on_screen, signs

_ROUND = SHAPES["circle"]


def face(parts: Parts, width: int, height: int) -> list[Text]:
    """The symbols of a disc, filling the field."""
    if not parts.symbols:
        return gap(width, height)
    colors = [on_screen(paint) for _, paint in parts.symbols]
    shapes = [shape for shape, _ in parts.symbols]
    if height > 5 or len(shapes) == 1:
        return painted(list(zip(nested(shapes, width, height), colors, strict=True)), width, height)
    # Too few dots for the inner shape: the font's own character is clearer.
    lines = painted([(dots(shapes[0], width, height), colors[0])], width, height)
    shape, paint = parts.symbols[-1]
    room, sign = 2, Text(paint.letter + shape.glyph, f"bold {colors[-1]}")
    row, left = lines[height // 2], (width - room) // 2
    lines[height // 2] = row[:left] + fitted(sign, room, center=True) + row[left + room :]
    return lines


def caption(parts: Parts) -> Text:
    """The disc in a few characters."""
    return signs(parts, paper=False) if parts.symbols else Text(parts.name)


def back(color: str, width: int, height: int) -> list[Text]:
    """The back of a disc."""
    disc = dots(_ROUND, width, height, 1.05) - dots(SHAPES["diamond"], width, height, 0.45)
    return painted([(disc, on_screen(Paint(color)))], width, height)


def gap(width: int, height: int) -> list[Text]:
    """The place where a disc lay."""
    lines = [fitted("", width) for _ in range(height)]
    lines[height // 2] = fitted(Text("·", style="dim"), width, center=True)
    return lines
