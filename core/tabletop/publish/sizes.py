"""Sizes of paper, and the size at which each card is printed, in points: 72 to the inch."""

from __future__ import annotations

from collections.abc import Mapping

from tabletop.card_design import Design
from tabletop.did_you_mean import suggest
from tabletop.errors import UsageError
from tabletop.faces import Look, card_of
from tabletop.faces.card_content import style_of
from tabletop.faces.card_sizes import INCH, Extent, extent_of

BLEED = INCH / 8
PAPERS: Mapping[str, Extent] = {
    "a4": (210 / 25.4 * INCH, 297 / 25.4 * INCH),
    "letter": (8.5 * INCH, 11 * INCH),
}


def paper_size(name: str) -> Extent:
    """The width and height of a named paper."""
    if name.lower() not in PAPERS:
        raise UsageError(f'no paper is called "{name}": {suggest(name, PAPERS)}')
    return PAPERS[name.lower()]


def cut_of(look: Look, design: Design | None, size: str | None) -> tuple[Extent, str]:
    """A card's width and height, and its outline. A disc is as wide as a card of its size.

    `size` takes the place of the look's usual one, but not of a type's own.
    """
    style, usual = style_of(look, card_of(design) if design else {}), style_of(look, {})
    try:
        asked = extent_of(size) if size else None
    except ValueError as error:
        raise UsageError(str(error)) from None
    own = style.size if style.size != usual.size else None
    width, height = own or asked or usual.size or extent_of("poker")
    outline = style.outline or look.outline
    return (width, width if outline == "disc" else height), outline
