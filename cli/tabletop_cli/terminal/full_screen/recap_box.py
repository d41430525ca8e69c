"""A recap, in a box over the table."""

from __future__ import annotations

from collections.abc import Iterator

from rich.cells import cell_len

from tabletop.faces import card_of
from tabletop.present.recaps import Part, Recap
from tabletop_cli.faces import ladder
from tabletop_cli.faces.text_fitting import wrapped
from tabletop_cli.terminal.canvas import Canvas, Row, inked
from tabletop_cli.terminal.full_screen.painter import Painter
from tabletop_cli.terminal.full_screen.scene import Cursor

_MEASURE, _EDGE, _TITLE = 74, "#ffd166", "bold #ffd166"
_RUNGS = (4, 3, 2)  # of the ladder of sizes, in the order in which they are tried


def draw_recap(canvas: Canvas, painter: Painter, recap: Recap, width: int, cursor: Cursor) -> None:
    """With the largest cards that fit. If none do it scrolls."""
    measure, room = max(10, min(_MEASURE, width - 4)), canvas.height - 4
    sizes = ladder(painter.look, painter.game.cards)
    for rung in _RUNGS:
        if len(lines := list(_lines(painter, recap, sizes[rung], measure))) <= room:
            break
    top = cursor.recap_top = max(0, min(cursor.recap_top, len(lines) - room))
    foot = " ↓ more · Enter goes on " if top + room < len(lines) else " Enter goes on "
    wide = max(cell_len(foot), *map(len, lines)) + 2
    lines = lines[top : top + room]
    x, y = max(0, width - wide - 2) // 2, 1 + (room - len(lines)) // 3
    canvas.write(x, y, f"╭{'─' * wide}╮", _EDGE)
    for down, line in enumerate(lines, y + 1):
        canvas.write(x, down, f"│{' ' * wide}│", _EDGE)
        canvas.put(x + 2, down, line)
    canvas.write(x, y + len(lines) + 1, f"╰{foot.center(wide, '─')}╯", _EDGE)


def _lines(painter: Painter, recap: Recap, size: tuple[int, int], width: int) -> Iterator[Row]:
    for part in recap.parts:
        yield from (inked(line, _TITLE) for line in wrapped(part.title, width, 3))
        yield from _cards(painter, part, size, width)
        yield from (inked(line) for text in part.lines for line in wrapped(text, width, 6))
    yield from (inked(line, "bold") for line in wrapped(recap.totals, width, 4) if line)


def _cards(painter: Painter, part: Part, size: tuple[int, int], width: int) -> Iterator[Row]:
    designs = {design.name: design for design in painter.game.cards}
    pitch = max([size[0], *(min(12, cell_len(card.by)) for card in part.cards)]) + 1
    across = max(1, (width + 1) // pitch)
    for start in range(0, len(part.cards), across):
        cards = part.cards[start : start + across]
        strip = Canvas(pitch * len(cards) - 1, size[1] + any(card.by for card in cards))
        for column, (name, by) in enumerate(cards):
            face = card_of(designs[name]) | {"face_up": True}
            strip.paste(column * pitch, 0, painter.card(face, size))
            strip.write(column * pitch, size[1], by, "italic", pitch - 1)
        yield from strip.rows
