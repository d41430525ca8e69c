"""Patterns that tell colours apart without colour. Each is a set of lines to be stroked."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from tabletop.faces.vector_paths import Box, Path, Point, line

# In the order in which a palette's colours get them: the first few are the least alike.
PATTERNS = ("plain", "dots", "stripes", "waves", "grid", "columns", "rows", "dashes")


def hatching(pattern: str, box: Box, pitch: float) -> tuple[Path, float]:
    """Return lines `pitch` apart that cover the box, and the width of their round-ended pen."""
    x, y, width, height = box
    strokes = _strokes(pattern, math.ceil(width / pitch), math.ceil(height / pitch))
    lines = (line([(x + a * pitch, y + b * pitch) for a, b in stroke]) for stroke in strokes)
    pen = {"dots": 0.42, "grid": 0.14}.get(pattern, 0.22)
    return tuple(step for path in lines for step in path), pen * pitch


def _strokes(pattern: str, across: int, down: int) -> Iterator[Sequence[Point]]:
    columns, rows = range(across + 1), range(down + 1)
    if pattern in ("dots", "dashes"):
        length = 0.01 if pattern == "dots" else 0.4
        starts = ((a + b % 2 / 2, b) for a in columns for b in rows)
        yield from ([(a, b), (a + length, b)] for a, b in starts)
    if pattern == "stripes":
        yield from ([(a, 0), (a - down, down)] for a in range(across + down + 1))
    if pattern == "waves":
        yield from ([(a / 2, b + a % 2 * 0.4) for a in range(2 * across + 1)] for b in rows)
    if pattern in ("grid", "columns"):
        yield from ([(a, 0), (a, down)] for a in columns)
    if pattern in ("grid", "rows"):
        yield from ([(0, b), (across, b)] for b in rows)
