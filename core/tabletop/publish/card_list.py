"""The whole set on one page, to keep beside the table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tabletop.card_design import Design
from tabletop.faces import Look, card_of, spoken
from tabletop.faces.card_content import parts_of, written
from tabletop.faces.colors import INK, on_paper
from tabletop.publish import fonts
from tabletop.publish.output_files import Edition, slug
from tabletop.publish.pdf_drawing import PdfDrawer, in_print
from tabletop.publish.sizes import Extent, paper_size

_MARGIN, _TOP, _GUTTER = 36, 70, 14
# Columns and type size, from the easiest to read to the most that a page can hold.
_SETTINGS = ((2, 10), (2, 9), (2, 8), (3, 8), (3, 7), (3, 6), (4, 6), (4, 5))


@dataclass(frozen=True, slots=True)
class _Entry:
    design: Design
    heading: fonts.Fitted
    text: fonts.Fitted
    column: int = 0
    top: float = _TOP


def card_list(title: str, look: Look, designs: Sequence[Design], *, paper: str = "a4") -> Edition:
    """Make a PDF that lists every design with its copies, traits and text.

    The type shrinks until it is one page. A set too large for that runs on, with a warning.
    """
    designs, page = in_print(designs), paper_size(paper)
    for columns, size in _SETTINGS:
        pitch = (page[0] - 2 * _MARGIN + _GUTTER) / columns
        entries = _flow(look, designs, (pitch - _GUTTER - size, page[1] - _MARGIN - _TOP), size)
        if entries[-1].column < columns:
            break
    drawer, sheet = PdfDrawer(title, page), 0
    heading = f"{written(title)} · {sum(design.copies for design in designs)} cards"
    drawer.line(heading, fonts.BOLD, (_MARGIN, _MARGIN, page[0] - 2 * _MARGIN, 24), 16, INK, "left")
    for entry in entries:
        if entry.column // columns > sheet:
            if not sheet:
                drawer.warn(
                    entry.design, "the list is too long for one page, and runs on from here"
                )
            drawer.next_page()
            sheet += 1
        _write(drawer, look, entry, _MARGIN + entry.column % columns * pitch)
    content, warnings = drawer.finish()
    return Edition({f"{slug(title)}-list.pdf": content}, warnings)


def _depth(fitted: fonts.Fitted) -> float:
    return len(fitted.lines) * fitted.size * fonts.LEADING if any(fitted.lines) else 0


def _flow(look: Look, designs: list[Design], room: Extent, size: float) -> list[_Entry]:
    """Place the entries down one column after another."""
    entries, column, used = [], 0, 0.0
    half = (room[0], room[1] / 2)
    for design in designs:
        card = card_of(design)
        copies = f"{design.copies} × " if design.copies > 1 else ""
        heading = fonts.cleaned(copies + spoken(look, card, text=False))
        text = fonts.cleaned(parts_of(look, card).text)
        entry = _Entry(
            design,
            fonts.fit(heading, fonts.BOLD, half, size, size),
            fonts.fit(text, fonts.REGULAR, half, size, size),
        )
        depth = _depth(entry.heading) + _depth(entry.text)
        if used and used + depth > room[1]:
            column, used = column + 1, 0
        entries.append(replace(entry, column=column, top=_TOP + used))
        used += depth + size * 0.6
    return entries


def _write(drawer: PdfDrawer, look: Look, entry: _Entry, left: float) -> None:
    parts, size, top = parts_of(look, card_of(entry.design)), entry.heading.size, entry.top
    paint = parts.symbols[0][1] if parts.symbols else parts.paint
    drawer.canvas.setFillColor(paint.fill)
    drawer.canvas.setStrokeColor(on_paper(paint.fill))
    drawer.canvas.setLineWidth(0.3)
    drawer.canvas.circle(left + size * 0.33, top + size * 0.6, size * 0.33, fill=1)
    for fitted, font in ((entry.heading, fonts.BOLD), (entry.text, fonts.REGULAR)):
        drawer.check(entry.design, " ".join(fitted.lines), fitted)
        drawer.text(fitted, font, (left + size, top, 0, _depth(fitted)), INK, "left")
        top += _depth(fitted)
