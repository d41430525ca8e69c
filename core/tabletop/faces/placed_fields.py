"""A designer's own `layout`: fields in boxes."""

from __future__ import annotations

from tabletop.faces.card_content import Card, written
from tabletop.faces.card_sizes import POKER_WIDTH
from tabletop.faces.colors import INK, PAPER, ink_on
from tabletop.faces.picture import BEYOND, Sketch
from tabletop.faces.rich_text import Run, runs_of
from tabletop.faces.style_reader import BLANK
from tabletop.faces.styled_content import Content, joined
from tabletop.faces.styles import OWN_COLOR, Field, Style, Styling
from tabletop.faces.vector_paths import rectangle


def draw_fields(
    sketch: Sketch, content: Content, card: Card, styling: Styling, style: Style
) -> None:
    """The frame goes over the last of the art, or else under everything."""
    with_art = [at for at, field in enumerate(style.layout) if "art" in field.show]
    points = style.size[0] if style.size else POKER_WIDTH
    for at, field in enumerate(style.layout):
        if at == max(with_art, default=-1) + 1 and style.frame and not sketch.low_ink:
            sketch.image(style.frame, (0, 0, 1, sketch.height), "stretch")
        runs = _runs(field, content, card, styling)
        has_picture = {"art": content.art, "emblem": content.emblem}
        if runs or any(map(has_picture.get, field.show)) or not (field.show or field.words):
            _field(sketch, field, runs, content, styling, points)


def _runs(field: Field, content: Content, card: Card, styling: Styling) -> list[Run]:
    def shown(name: str) -> list[Run]:
        if name in ("art", "emblem"):
            return []
        if name in ("name", "text", "flavor", "subtitle") or (name == "cost" and content.cost):
            return list(getattr(content, name))
        if name == "stats":
            return joined(content.stats, "   ")
        return runs_of(written(card.get(name)), styling)

    is_whole = all(written(card.get(name)) for name in BLANK.findall(field.words))
    words = BLANK.sub(lambda blank: written(card.get(blank[1])), field.words) * is_whole
    return joined([runs_of(words, styling), *map(shown, field.show)], "\n")


def _field(
    sketch: Sketch, field: Field, runs: list[Run], content: Content, styling: Styling, points: float
) -> None:
    left, top, width, height = field.box
    box = (left, top * sketch.height, width, height * sketch.height)
    x, y = (edge - BEYOND * (share <= 0) for edge, share in zip(box[:2], (left, top), strict=True))
    right = left + width + BEYOND * (left + width > 0.999)
    bled = (x, y, right - x, box[1] + box[3] + BEYOND * (top + height > 0.999) - y)
    fill, color = (content.paint.fill if c == OWN_COLOR else c for c in (field.fill, field.color))
    if fill:
        outline = rectangle(bled, min(field.round / points, box[2] / 2, box[3] / 2))
        sketch.path(outline, *((PAPER, fill) if sketch.low_ink else (fill, None)))
    if "art" in field.show and content.art:
        sketch.art(bled if content.crop else box, crop=content.crop)
    elif field.image or (content.emblem and "emblem" in field.show):
        sketch.image(field.image or content.emblem, box)
    pad = min(0.02, box[2] / 10) * bool(fill)
    sketch.rich(
        runs,
        (box[0] + pad, box[1], box[2] - 2 * pad, box[3]),
        field.size / points,
        INK if sketch.low_ink else color or ink_on(fill or PAPER),
        font=styling.title_font if field.font == "title" else styling.text_font,
        **{key: getattr(field, key) for key in ("align", "top", "bold", "italic")},
    )
