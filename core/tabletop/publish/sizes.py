"""Sizes of paper and cards, in points: 72 to the inch."""

from __future__ import annotations

from collections.abc import Mapping

from tabletop.did_you_mean import suggest
from tabletop.errors import UsageError
from tabletop.faces import Look

Extent = tuple[float, float]

INCH = 72
BLEED = INCH / 8
PAPERS: Mapping[str, Extent] = {
    "a4": (210 / 25.4 * INCH, 297 / 25.4 * INCH),
    "letter": (8.5 * INCH, 11 * INCH),
}
CARD_SIZES: Mapping[str, Extent] = {
    "poker": (2.5 * INCH, 3.5 * INCH),
    "bridge": (2.25 * INCH, 3.5 * INCH),
    "mini": (1.75 * INCH, 2.5 * INCH),
}


def _named(kind: str, name: str, sizes: Mapping[str, Extent]) -> Extent:
    if name.lower() not in sizes:
        raise UsageError(f'no {kind} is called "{name}": {suggest(name, sizes)}')
    return sizes[name.lower()]


def paper_size(name: str) -> Extent:
    """The width and height of a named paper."""
    return _named("paper", name, PAPERS)


def card_size(name: str, look: Look) -> Extent:
    """The width and height of a cut card. A disc is as wide as the card of that name."""
    width, height = _named("card size", name, CARD_SIZES)
    return width, width if look.outline == "disc" else height
