"""Text cut to a number of cells. It is only ever put in a `Text`, so it is never markup."""

from __future__ import annotations

import re
from collections.abc import Sequence

from rich.cells import cell_len, chop_cells
from rich.text import Text

from tabletop.faces.card_content import Parts
from tabletop.faces.colors import PAPER, Paint, ink_on, lightness, mix, on_paper

SHEET = "#fbf8f0"


def fitted(text: Text | str, width: int, *, center: bool = False) -> Text:
    """The text in exactly that many cells, with an ellipsis if it was cut."""
    line = Text(text) if isinstance(text, str) else text.copy()
    line.truncate(width, overflow="ellipsis")
    line.align("center" if center else "left", width)
    return line


def wrapped(text: str, width: int, height: int) -> list[str]:
    """At most `height` lines of the text. The last ends in an ellipsis if there was more."""
    lines: list[str] = []
    for paragraph in text.splitlines():
        lines.append("")
        for word in (part for whole in paragraph.split() for part in chop_cells(whole, width)):
            if not lines[-1] or cell_len(f"{lines[-1]} {word}") <= width:
                lines[-1] = f"{lines[-1]} {word}".lstrip()
            else:
                lines.append(word)
    if 0 < height < len(lines):
        lines[height - 1] += "…"
    return lines[: max(0, height)]


def abridged(captions: Sequence[str], width: int) -> str:
    """The captions that have numbers, cut until they fit: `2 clay + 1 ore` can become `2c 1o`."""
    for letters in (20, 4, 3, 1):
        found = []
        for caption in captions:
            if amounts := re.findall(r"(\d+) ([^\W\d]+)", caption):
                found += [
                    count + " " * (letters > 4) + word[: 1 if letters == 3 else letters]
                    for count, word in amounts
                ]
            elif named := re.fullmatch(r"(\D+) (-?\d+)", caption):
                found.append(named[1][:letters] + " " * (letters > 4) + named[2])
        if cell_len(words := " ".join(found)) <= width:
            return words
    return ""


def on_screen(paint: Paint) -> str:
    """The colour, moved just far enough from black or white to show on a dark or light screen."""
    light = lightness(paint.fill)
    if light < 0.3:
        return mix(paint.fill, PAPER, 0.35)
    return mix(paint.fill, "#000000", 0.2) if light > 0.85 else paint.fill


def banner(paint: Paint) -> str:
    """The style for words on a band of this colour."""
    return f"bold {ink_on(paint.fill)} on {paint.fill}"


def signs(parts: Parts, *, paper: bool) -> Text:
    """The corner and the symbols in a few characters, such as `10♥` or `B●(R★)`."""
    line = Text(style="bold")
    for depth, (shape, paint) in enumerate(parts.symbols):
        sign = ("" if depth else parts.corner) + paint.letter + shape.glyph
        color = on_paper(paint.fill) if paper else on_screen(paint)
        line.append(f"({sign})" if depth else sign, color)
    return line
