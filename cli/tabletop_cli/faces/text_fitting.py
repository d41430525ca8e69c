"""Text cut to a number of cells. It is only ever put in a `Text`, so it is never markup."""

from __future__ import annotations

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
