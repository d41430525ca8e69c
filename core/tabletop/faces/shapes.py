"""The built-in symbols. Each is one closed outline in about a circle of radius 1."""

from __future__ import annotations

import math
from typing import NamedTuple

from tabletop.faces.vector_paths import Path, circle, parse, polygon, rectangle


class Shape(NamedTuple):
    """An outline and its character. Another symbol of radius `room` fits at (0, `middle`)."""

    path: Path
    glyph: str
    room: float
    middle: float = 0


def _regular(radii: list[float], rounding: float, drop: float = 0) -> Path:
    turn = 2 * math.pi / len(radii)
    corners = [(r * math.sin(i * turn), drop - r * math.cos(i * turn)) for i, r in enumerate(radii)]
    return polygon(corners, rounding)


_HEART = """M 0 .98 C -.3 .66 -.92 .26 -.92 -.27 C -.92 -.6 -.7 -.78 -.46 -.78
C -.26 -.78 -.08 -.68 0 -.5 C .08 -.68 .26 -.78 .46 -.78 C .7 -.78 .92 -.6 .92 -.27
C .92 .26 .3 .66 0 .98 Z"""
_SPADE = """M 0 -.98 C .28 -.6 .84 -.28 .84 .18 C .84 .66 .28 .76 .08 .4 C .1 .66 .18 .82 .32 .94
L -.32 .94 C -.18 .82 -.1 .66 -.08 .4 C -.28 .76 -.84 .66 -.84 .18 C -.84 -.28 -.28 -.6 0 -.98 Z"""
_CLUB = """M 0 -.94 C .42 -.94 .56 -.48 .27 -.19 C .6 -.36 .92 -.12 .92 .2 C .92 .68 .3 .8 .08 .36
C .1 .66 .18 .82 .32 .94 L -.32 .94 C -.18 .82 -.1 .66 -.08 .36 C -.3 .8 -.92 .68 -.92 .2
C -.92 -.12 -.6 -.36 -.27 -.19 C -.56 -.48 -.42 -.94 0 -.94 Z"""
_DIAMOND = """M 0 -1 C .22 -.62 .48 -.28 .78 0 C .48 .28 .22 .62 0 1 C -.22 .62 -.48 .28 -.78 0
C -.48 -.28 -.22 -.62 0 -1 Z"""
_CROSS = """M -.38 -.9 L .38 -.9 L .38 -.38 L .9 -.38 L .9 .38 L .38 .38 L .38 .9 L -.38 .9
L -.38 .38 L -.9 .38 L -.9 -.38 L -.38 -.38 Z"""

SHAPES = {
    "circle": Shape(circle(0, 0, 0.88), "●", 0.5),
    "square": Shape(rectangle((-0.76, -0.76, 1.52, 1.52), 0.12), "■", 0.48),
    "triangle": Shape(_regular([1.18] * 3, 0.22, 0.04), "▲", 0.41, 0.07),
    "star": Shape(_regular([1.08, 0.57] * 5, 0.08), "★", 0.41, 0.01),
    "heart": Shape(parse(_HEART), "♥", 0.41, 0.06),
    "diamond": Shape(parse(_DIAMOND), "♦", 0.36),
    "club": Shape(parse(_CLUB), "♣", 0.26, 0.02),
    "spade": Shape(parse(_SPADE), "♠", 0.34, -0.06),
    "hexagon": Shape(_regular([1] * 6, 0.08), "⬢", 0.5),
    "cross": Shape(parse(_CROSS), "✚", 0.36),
}
