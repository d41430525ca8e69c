"""Sizes of cards, in points: 72 to the inch."""

from __future__ import annotations

import re
from collections.abc import Mapping

from tabletop.did_you_mean import suggest

Extent = tuple[float, float]

INCH = 72
CARD_SIZES: Mapping[str, Extent] = {
    "poker": (2.5 * INCH, 3.5 * INCH),
    "bridge": (2.25 * INCH, 3.5 * INCH),
    "mini": (1.75 * INCH, 2.5 * INCH),
    "tarot": (2.75 * INCH, 4.75 * INCH),
    "square": (2.5 * INCH, 2.5 * INCH),
    "tile": (2 * INCH, 2 * INCH),
    "token": (INCH, INCH),
}
POKER_WIDTH = CARD_SIZES["poker"][0]
_UNITS = {"mm": INCH / 25.4, "cm": INCH / 2.54, "in": INCH}
_NUMBER = r"(\d{1,3}(?:[.,]\d{1,3})?)"
_MEASURED = re.compile(rf"{_NUMBER} ?[x×] ?{_NUMBER} ?(mm|cm|in)")
_SHORTEST, _LONGEST, _MOST_OBLONG = 10, 280, 3  # millimetres, and times


def extent_of(size: str) -> Extent:
    """Read a size such as "tarot", "mini landscape" or "63x88mm", or raise `ValueError`."""
    words = " ".join(size.lower().split())
    name = words.replace("landscape", "").strip() or "poker"
    if found := _MEASURED.fullmatch(name):
        width, height = (float(n.replace(",", ".")) * _UNITS[found[3]] for n in found.group(1, 2))
    elif name in CARD_SIZES:
        width, height = CARD_SIZES[name]
    else:
        raise ValueError(f'no card size is called "{size}": {suggest(name, CARD_SIZES)}')
    short, long = sorted((width / _UNITS["mm"], height / _UNITS["mm"]))
    if short < _SHORTEST or long > min(_LONGEST, _MOST_OBLONG * short):
        sides = f"{_SHORTEST} to {_LONGEST} mm, and one at most {_MOST_OBLONG} times the other"
        raise ValueError(f"a card's sides are from {sides}")
    return (max(width, height), min(width, height)) if "landscape" in words else (width, height)
