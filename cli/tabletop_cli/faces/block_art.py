"""Shapes in block characters, four dots to a cell. They need no colour to be seen."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from rich.text import Text

from tabletop.faces.shapes import Shape
from tabletop.faces.vector_paths import flattened, placed

Dots = frozenset[tuple[int, int]]

_QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"


@lru_cache(maxsize=512)
def dots(shape: Shape, width: int, height: int, scale: float = 1, drop: float = 0) -> Dots:
    """The dots that the shape covers in a field of cells. At scale 1 it is as tall as the field."""
    points = list(flattened(placed(shape.path, 0, height * (1 + drop), height * scale)))
    edges = list(pairwise([*points, points[0]]))
    covered: set[tuple[int, int]] = set()
    for row in range(2 * height):
        y = row + 0.5
        # A cell is twice as tall as it is wide, so a shape is twice as many dots across.
        crossings = sorted(
            width + 2 * (a + (c - a) * (y - b) / (d - b))
            for (a, b), (c, d) in edges
            if (b <= y) != (d <= y)
        )
        for left, right in zip(crossings[::2], crossings[1::2], strict=True):
            covered.update((x, row) for x in range(math.ceil(left - 0.5), math.ceil(right - 0.5)))
    return frozenset(covered)


def nested(shapes: Sequence[Shape], width: int, height: int) -> list[Dots]:
    """The dots of each shape inside the last, with a clear rim that parts them."""
    layers: list[Dots] = []
    scale, drop = 1.0, 0.0
    for shape in shapes:
        inner = dots(shape, width, height, scale, drop)
        if layers:
            rim = 3 if height > 10 else 2
            reach = [(a, b) for b in (-1, 0, 1) for a in range(abs(b) - rim, rim - abs(b) + 1)]
            layers[-1] -= {(x + a, y + b) for x, y in inner for a, b in reach}
        layers.append(inner)
        scale, drop = scale * shape.room, drop + shape.middle * scale
    return layers


def painted(layers: Sequence[tuple[Dots, str]], width: int, height: int) -> list[Text]:
    """Lines that show each layer in its style. A later layer takes a cell that two touch."""
    lines = [Text() for _ in range(height)]
    for row, line in enumerate(lines):
        for column in range(width):
            corners = [(2 * column + bit % 2, 2 * row + bit // 2) for bit in range(4)]
            glyph, style = " ", ""
            for layer, color in layers:
                if bits := sum(1 << bit for bit, dot in enumerate(corners) if dot in layer):
                    glyph, style = _QUARTERS[bits], color
            line.append(glyph, style)
    return lines
