"""The fonts that we embed, and fitting text into a box with them."""

from __future__ import annotations

import io
import unicodedata
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Any

from tabletop.extras import require

REGULAR, BOLD, ITALIC = "figo", "figbo", "figit"  # FiraGO, by the font package's names for it
LEADING = 1.2
_FALLBACKS = (REGULAR, "cascadia", "notos")
_STAND_IN = "□"


@cache
def _font(name: str) -> Any:
    data = require("pymupdf_fonts", "print").myfont(name)
    font = require("reportlab.pdfbase.ttfonts", "print").TTFont(name, io.BytesIO(data))
    require("reportlab.pdfbase.pdfmetrics", "print").registerFont(font)
    return font


def registered(name: str) -> str:
    """Load the font if need be, and return the name by which a canvas knows it."""
    return str(_font(name).fontName)


@cache
def _glyph(character: str, font: str) -> tuple[str, str, float]:
    """The font that draws the character, what it draws, and how wide that is at size 1."""
    for name in (font, *_FALLBACKS):
        face = _font(name).face
        if face.charToGlyph.get(ord(character)):
            return name, character, face.charWidths[ord(character)] / 1000
    return _glyph(_STAND_IN, font)


def cleaned(text: str) -> str:
    """The text with accents joined to their letters, and without marks that take no ink."""
    joined = unicodedata.normalize("NFC", text)
    return "".join(c for c in joined if unicodedata.category(c) != "Cf" and c not in "\ufe0e\ufe0f")


def missing(text: str, font: str) -> str:
    """The characters that no font of ours has, once each. They are printed as a box."""
    return "".join(c for c in dict.fromkeys(text) if c != "\n" and _glyph(c, font)[1] != c)


def needs_shaping(text: str) -> bool:
    """Whether the text runs right to left or joins its letters, which we do not lay out."""
    return any(
        unicodedata.bidirectional(c) in ("R", "AL") or "\u0900" <= c < "\u0e00" for c in text
    )


def width(text: str, font: str) -> float:
    """How wide the text is at size 1."""
    return sum(_glyph(character, font)[2] for character in text)


def runs(text: str, font: str) -> list[tuple[str, str]]:
    """The text in stretches, each with the font that draws it."""
    glyphs = groupby((_glyph(character, font) for character in text), key=lambda glyph: glyph[0])
    return [(name, "".join(glyph[1] for glyph in run)) for name, run in glyphs]


@dataclass(frozen=True, slots=True)
class Fitted:
    """Lines that fit their box at `size`. With `cut`, some of the text is not among them."""

    lines: list[str]
    size: float
    cut: bool = False


def fit(text: str, font: str, box: tuple[float, float], size: float, least: float) -> Fitted:
    """Wrap the text at the largest size that fits. At the least size, break words, then cut."""
    across, down = box
    while size > least:
        lines = _wrap(text, font, across / size, split=False)
        if len(lines) * size * LEADING <= down and all(
            width(line, font) * size <= across for line in lines
        ):
            return Fitted(lines, size)
        size *= 0.95
    lines = _wrap(text, font, across / least, split=True)
    room = max(1, int(down / (least * LEADING) + 1e-6))
    if len(lines) <= room:
        return Fitted(lines, least)
    return Fitted([*lines[: room - 1], lines[room - 1][:-2] + "…"], least, cut=True)


def _wrap(text: str, font: str, across: float, *, split: bool) -> list[str]:
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line, used = "", 0.0
        for word in paragraph.split():
            if line and used + width(f" {word}", font) > across:
                lines.append(line)
                line, used = "", 0.0
            for character in f" {word}" if line else word:
                step = width(character, font)
                if split and line and used + step > across + 1e-6:
                    lines.append(line)
                    line, used = "", 0.0
                line, used = line + character, used + step
        lines.append(line)
    return lines
