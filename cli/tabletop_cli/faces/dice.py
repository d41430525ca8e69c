"""Dice: pips where there is room for them, and else the value written out."""

from __future__ import annotations

from rich.cells import cell_len
from rich.text import Text

from tabletop.faces.card_content import PIPS, Parts
from tabletop.faces.colors import INK, NEUTRAL, on_paper
from tabletop_cli.faces.cards import framed
from tabletop_cli.faces.text_fitting import SHEET, banner, fitted


def face(parts: Parts, width: int, height: int, frame: str) -> list[Text]:
    """A die in the middle of a card's field, above its name if there is room."""
    pips = PIPS.get(parts.die) if height >= 5 and width >= 9 else None
    if pips:
        rows = [" ".join("●" if (x, y) in pips else " " for x in range(3)) for y in range(3)]
    else:
        rows = [parts.die]
    inner = min(width - 2, cell_len(rows[0]) + 2)
    body = [fitted(Text(row, "bold"), inner, center=True) for row in rows]
    lines = framed(body, frame, on_paper(parts.paint.fill), _ground(parts), parts.paint.letter)
    if len(lines) < height:
        lines.append(Text(parts.name))
    above = (height - len(lines)) // 2
    lines = [Text()] * above + lines + [Text()] * (height - len(lines) - above)
    return [fitted(Text.assemble(line), width, center=True) for line in lines]


def chip(parts: Parts, width: int) -> Text:
    """A die on one line."""
    return fitted(Text.assemble((f"{parts.paint.letter}[{parts.die}]", _ground(parts))), width)


def _ground(parts: Parts) -> str:
    return f"bold {INK} on {SHEET}" if parts.paint == NEUTRAL else banner(parts.paint)
