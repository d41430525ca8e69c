"""Outlines made of lines and cubic curves. The y axis points down."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

Point = tuple[float, float]
Box = tuple[float, float, float, float]
Path = tuple[tuple[str, tuple[Point, ...]], ...]

_ARC = 0.5523  # where a cubic's handles go so that it follows a quarter circle


def parse(data: str) -> Path:
    """Read SVG path data made of absolute M, L, C and Z, with spaces between all its parts."""
    steps: list[tuple[str, list[float]]] = []
    for word in data.split():
        if word.isalpha():
            steps.append((word, []))
        else:
            steps[-1][1].append(float(word))
    return tuple((verb, tuple(zip(n[::2], n[1::2], strict=True))) for verb, n in steps)


def spell(path: Path) -> str:
    """Write the path in the form that `parse` reads."""
    return " ".join(verb + "".join(f" {x:.4f} {y:.4f}" for x, y in points) for verb, points in path)


def placed(path: Path, x: float, y: float, scale: float) -> Path:
    """Scale the path and move its origin to (x, y). A negative scale turns it upside down."""
    return tuple(
        (verb, tuple((x + a * scale, y + b * scale) for a, b in points)) for verb, points in path
    )


def line(points: Sequence[Point]) -> Path:
    """An open line through the points."""
    return tuple(("L" if index else "M", (point,)) for index, point in enumerate(points))


def _toward(start: Point, end: Point, distance: float) -> Point:
    share = distance and distance / math.dist(start, end)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def polygon(corners: Sequence[Point], rounding: float) -> Path:
    """A closed outline whose corners start to curve `rounding` before their tips."""
    steps: list[tuple[str, tuple[Point, ...]]] = []
    handle = rounding * (1 - _ARC)
    for index, tip in enumerate(corners):
        before, after = corners[index - 1], corners[(index + 1) % len(corners)]
        steps.append(("L" if index else "M", (_toward(tip, before, rounding),)))
        handles = _toward(tip, before, handle), _toward(tip, after, handle)
        steps.append(("C", (*handles, _toward(tip, after, rounding))))
    return (*steps, ("Z", ()))


def rectangle(box: Box, rounding: float = 0) -> Path:
    """The outline of a box: left, top, width, height."""
    x, y, width, height = box
    return polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], rounding)


def circle(x: float, y: float, radius: float) -> Path:
    """A circle around (x, y)."""
    return rectangle((x - radius, y - radius, 2 * radius, 2 * radius), radius)


def flattened(path: Path) -> Iterator[Point]:
    """Points along a single outline, close enough together to stand for its curves."""
    here: Point = (0, 0)
    for verb, points in path:
        if verb == "C":
            for t in (step / 8 for step in range(1, 8)):
                weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
                pulls = list(zip(weights, (here, *points), strict=True))
                yield sum(w * p[0] for w, p in pulls), sum(w * p[1] for w, p in pulls)
        if points:
            here = points[-1]
            yield here
