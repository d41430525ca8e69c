"""Colours, and the letter and pattern that stand in for each when colour cannot be seen."""

from __future__ import annotations

from dataclasses import dataclass

INK = "#22252e"
PAPER = "#ffffff"

# Name: (colour, letter). As among printers, black is K, which leaves B to blue.
NAMED = {
    "red": ("#d62f3a", "R"),
    "orange": ("#f08122", "O"),
    "yellow": ("#f5c518", "Y"),
    "green": ("#14996b", "G"),
    "teal": ("#1aa7b8", "T"),
    "blue": ("#2671d9", "B"),
    "purple": ("#8e3fa8", "P"),
    "pink": ("#ee7fb4", "I"),
    "brown": ("#8a5a34", "N"),
    "silver": ("#9aa0a8", "S"),
    "black": (INK, "K"),
    "white": ("#f1ede2", "W"),
}


@dataclass(frozen=True, slots=True)
class Paint:
    """A colour as `#rrggbb`, with its letter and its pattern."""

    fill: str
    letter: str = ""
    pattern: str = "plain"


NEUTRAL = Paint("#4a5568")


def _channels(color: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(color[1:]))


def mix(color: str, other: str, share: float) -> str:
    """Return the colour moved that share of the way to the other."""
    pairs = zip(_channels(color), _channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def lightness(color: str) -> float:
    """How light the colour seems, from 0 to 1."""
    red, green, blue = _channels(color)
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def ink_on(color: str) -> str:
    """The colour for writing on this one."""
    return INK if lightness(color) > 0.56 else PAPER


def on_paper(color: str) -> str:
    """The colour, darkened if it is too pale to write with."""
    return mix(color, INK, 0.45) if lightness(color) > 0.65 else color


def nearest_letter(color: str) -> str:
    """The letter of the named colour that is most like this one."""

    def distance(named: tuple[str, str]) -> int:
        return sum((a - b) ** 2 for a, b in zip(_channels(color), _channels(named[0]), strict=True))

    return min(NAMED.values(), key=distance)[1]
