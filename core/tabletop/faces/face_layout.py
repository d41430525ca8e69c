"""Where things go on a face and on a back."""

from __future__ import annotations

from tabletop.faces.card_content import (
    PIPS,
    Card,
    Parts,
    is_seen,
    lines_of,
    parts_of,
    spoken,
    style_of,
    written,
)
from tabletop.faces.colors import INK, NEUTRAL, PAPER, ink_on, mix, on_paper
from tabletop.faces.look import Look
from tabletop.faces.picture import Picture, Sketch
from tabletop.faces.placed_fields import draw_fields
from tabletop.faces.rich_text import runs_of
from tabletop.faces.shapes import SHAPES
from tabletop.faces.styled_content import content_of
from tabletop.faces.styles import Style, Styling
from tabletop.faces.templates import draw_template
from tabletop.faces.vector_paths import circle, placed, rectangle

_QUIET = "#5b616e"


def face(
    look: Look,
    card: Card,
    *,
    height: float | None = None,
    low_ink: bool = False,
    flavor: str = "",
    art: bool = False,
) -> Picture:
    """Describe a view's card as plain JSON data; one that the view does not show gets the back.

    The picture is 1 wide and `height` tall, or as its look says; a disc is always 1 by 1. With
    `art`, it has a box for the card's own picture. docs/faces.md gives the format.
    """
    if not is_seen(card):
        return back(look, height=height, low_ink=low_ink)
    style, parts, styling = style_of(look, card), parts_of(look, card), look.styling
    sketch = _sketch(look, style, height, low_ink)
    if parts.die:
        _die(sketch, parts)
    elif styling and style.layout:
        draw_fields(sketch, content_of(look, styling, card, flavor, art), card, styling, style)
    elif styling and style.template != "classic":
        content = content_of(look, styling, card, flavor, art)
        draw_template(style.template, sketch, content, styling, style.frame)
    elif sketch.outline == "disc":
        (_symbol_disc if parts.symbols and not parts.text else _text_disc)(sketch, parts, art)
    elif parts.symbols and not parts.text:
        _pip_card(sketch, parts, art)
    else:
        _text_card(sketch, parts, art, written(flavor))
    if styling and style.template == "classic" and not style.layout:
        _add_marks(sketch, parts, card, styling)
    return sketch.picture(spoken(look, card))


def _sketch(look: Look, style: Style, height: float | None, low_ink: bool) -> Sketch:
    own = round(style.size[1] / style.size[0], 4) if style.size else 1.4
    return Sketch(style.outline or look.outline, height or own, low_ink)


def _add_marks(sketch: Sketch, parts: Parts, card: Card, styling: Styling) -> None:
    """Give a plain card the look's fonts, and its text the icons and the emphasis."""
    for item in (item for item in sketch.items if item["kind"] == "text"):
        item["font"] = styling.title_font if item["bold"] else styling.text_font
        if item["text"] == parts.text:
            item["runs"] = [run._asdict() for run in runs_of(lines_of(card.get("text")), styling)]


def back(
    look: Look, *, height: float | None = None, low_ink: bool = False, of: Card | None = None
) -> Picture:
    """Describe the back that all cards share, or the one `of` a seen card's own deck."""
    style = style_of(look, of or {})
    sketch, own, color = (
        _sketch(look, style, height, low_ink),
        style.back,
        style.back.color or look.back,
    )
    sketch.ground = ground = PAPER if low_ink else color
    label = spoken(look, {"face_up": False})
    if own.image and not low_ink:
        sketch.image(own.image, (-0.05, -0.05, 1.1, sketch.height + 0.1), "cover")
        return sketch.picture(label)
    trim = on_paper(color) if low_ink else mix(ground, ink_on(ground), 0.75)
    frame, middle = sketch.inset(0.08), sketch.height / 2
    if not low_ink:
        box = (0.02, middle - 0.96, 0.96, 1.92)  # whole squares each side of the middle
        sketch.pattern("grid", frame, box, 0.08, mix(ground, trim, 0.18))
    sketch.path(frame, stroke=trim, pen=0.01)
    sketch.path(circle(0.5, middle, 0.23), ground, trim, 0.01)
    if own.icon:
        sketch.image(own.icon, (0.34, middle - 0.16, 0.32, 0.32))
    else:
        diamond = placed(SHAPES["diamond"].path, 0.5, middle, 0.17)
        sketch.path(diamond, None if low_ink else trim, trim)
        sketch.path(circle(0.5, middle, 0.04), ground, trim)
    if own.text and look.styling:
        box = (0.16, min(middle + 0.28, sketch.height - 0.24), 0.68, 0.14)
        sketch.path(rectangle(box, 0.02), ground, trim)
        inner = (0.18, box[1], 0.64, box[3])
        sketch.text(written(own.text), inner, 0.085, trim, bold=True, font=look.styling.title_font)
    return sketch.picture(label)


def _die(sketch: Sketch, parts: Parts) -> None:
    side = 0.62 if sketch.outline == "disc" else min(0.84, sketch.height - 0.4)
    left, top = (1 - side) / 2, (sketch.height - side) / 2
    fill = PAPER if sketch.low_ink or parts.paint == NEUTRAL else parts.paint.fill
    sketch.path(rectangle((left, top, side, side), side / 6), fill, INK, 0.025)
    for column, row in PIPS.get(parts.die, ()):
        x, y = (edge + side * (0.24 + 0.26 * step) for edge, step in ((left, column), (top, row)))
        sketch.path(circle(x, y, side * 0.095), ink_on(fill))
    if parts.die not in PIPS:
        box = (left + 0.05, top, side - 0.1, side)
        sketch.text(parts.die, box, side * 0.6, ink_on(fill), bold=True)
    sketch.text(parts.name, (0.2, top + side + 0.02, 0.6, 0.14), 0.11, _QUIET, bold=True)


def _text_card(sketch: Sketch, parts: Parts, art: bool, flavor: str) -> None:
    paint, foot = parts.paint, sketch.height - 0.08
    sketch.ground = PAPER if sketch.low_ink else paint.fill
    rim = on_paper(paint.fill)
    sketch.path(rectangle((0.055, 0.27, 0.89, sketch.height - 0.325), 0.035), PAPER, rim)
    _heading(sketch, parts)
    # A long text takes its room from the emblem, before it has to shrink.
    depth = 0.42 if art else 0.2 if len(parts.text) + len(flavor) > 150 else 0.36
    if art:
        sketch.art((0.085, 0.3, 0.83, depth))
    if paint.letter or parts.symbols:
        _emblem(sketch, parts, depth, art)
    top = 0.33 + depth if art or paint.letter or parts.symbols else 0.31
    text = parts.text or "\n".join(parts.footer)
    if parts.text and parts.footer:
        foot -= 0.11
        sketch.text(
            " · ".join(parts.footer), (0.1, foot + 0.01, 0.8, 0.1), 0.052, _QUIET, bold=True
        )
    if flavor:
        foot -= 0.14
        sketch.text(flavor, (0.1, foot + 0.01, 0.8, 0.13), 0.044, _QUIET, italic=True)
    box = (0.1, top, 0.8, foot - top)
    if text:
        sketch.text(text, box, 0.066 if parts.text else 0.085)
    else:
        sketch.text(parts.corner, box, 0.45, rim, bold=True)


def _heading(sketch: Sketch, parts: Parts) -> None:
    ink = ink_on(sketch.ground)
    if not parts.corner:
        sketch.text(parts.name, (0.08, 0.06, 0.84, 0.18), 0.095, ink, bold=True)
        return
    sketch.path(circle(0.15, 0.15, 0.092), PAPER, on_paper(parts.paint.fill))
    sketch.text(parts.corner, (0.075, 0.07, 0.15, 0.16), 0.125, bold=True)
    sketch.text(parts.name, (0.275, 0.06, 0.66, 0.18), 0.092, ink, bold=True, align="left")


def _emblem(sketch: Sketch, parts: Parts, depth: float, art: bool) -> None:
    """The colour's pattern and letter, or the symbols: a badge when art has the room."""
    paint, box = parts.paint, (0.085, 0.3, 0.83, depth)
    x, y, radius = (0.16, 0.375, 0.06) if art else (0.5, 0.3 + depth / 2, depth * 0.36)
    rim = on_paper(paint.fill)
    if parts.symbols:
        sketch.symbols(parts.symbols, x, y, radius * 1.25)
        return
    if not art:
        band = rectangle(box, 0.02)
        sketch.path(band, None if sketch.low_ink else mix(paint.fill, PAPER, 0.82))
        sketch.pattern(paint.pattern, band, box, 0.06, mix(rim, PAPER, 0.62))
    fill = PAPER if sketch.low_ink else paint.fill
    sketch.path(circle(x, y, radius * 1.12), PAPER)
    sketch.path(circle(x, y, radius), fill, rim, 0.008)
    ink = rim if sketch.low_ink else ink_on(fill)
    sketch.text(
        paint.letter, (x - radius, y - radius, 2 * radius, 2 * radius), radius, ink, bold=True
    )


def _pip_card(sketch: Sketch, parts: Parts, art: bool) -> None:
    height, ink = sketch.height, on_paper(parts.symbols[0][1].fill)
    for turned, top in ((False, 0.055), (True, height - 0.255)):
        box = (0.725 if turned else 0.045, top, 0.23, 0.2)
        sketch.text(parts.corner, box, 0.165, ink, bold=True, turned=turned)
    drop = 0.33 if parts.corner else 0.16
    sketch.symbols(parts.symbols, 0.16, drop, 0.075)
    sketch.symbols(parts.symbols, 0.84, height - drop, -0.075)
    if art:
        sketch.art((0.28, 0.2, 0.44, height - 0.4))
    else:
        sketch.symbols(parts.symbols, 0.5, height / 2, 0.27 if len(parts.symbols) == 1 else 0.33)
    sketch.text(" · ".join(parts.footer), (0.08, height - 0.2, 0.62, 0.13), 0.055, _QUIET)


def _symbol_disc(sketch: Sketch, parts: Parts, art: bool) -> None:
    if art:
        sketch.art((0, 0, 1, 1))
    y, radius = sketch.symbols(parts.symbols, 0.5, 0.5, 0.42)
    words = "\n".join(filter(None, (parts.corner, *parts.footer)))
    if words:
        sketch.path(circle(0.5, y, radius), PAPER)
        side = radius * 1.6
        sketch.text(words, (0.5 - side / 2, y - side / 2, side, side), radius, bold=True)


def _text_disc(sketch: Sketch, parts: Parts, art: bool) -> None:
    paint = parts.paint
    sketch.ground = PAPER if sketch.low_ink else paint.fill
    sketch.path(sketch.inset(0.06), PAPER, on_paper(paint.fill))
    badge = " ".join(filter(None, (paint.letter, parts.corner)))
    if art:
        sketch.art((0.41, 0.09, 0.18, 0.18))
    elif parts.symbols:
        sketch.symbols(parts.symbols, 0.5, 0.185, 0.095)
    if art or parts.symbols:
        sketch.text(badge, (0.6, 0.18, 0.15, 0.1), 0.07, bold=True)
    else:
        sketch.text(badge, (0.32, 0.11, 0.36, 0.17), 0.13, on_paper(paint.fill), bold=True)
    sketch.text(parts.name, (0.15, 0.29, 0.7, 0.14), 0.095, INK, bold=True)
    sketch.text(parts.text, (0.16, 0.44, 0.68, 0.3), 0.058)
    footer = (0.29, 0.75, 0.42, 0.12) if parts.text else (0.18, 0.45, 0.64, 0.33)
    sketch.text(" · ".join(parts.footer), footer, 0.05 if parts.text else 0.07, _QUIET)
