"""What one card shows, before anybody decides where: shared by every way of drawing it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from tabletop.card_design import Design
from tabletop.errors import printable
from tabletop.faces.colors import NEUTRAL, Paint
from tabletop.faces.look import Look, Symbol
from tabletop.faces.rich_text import in_words, runs_of
from tabletop.faces.shapes import SHAPES, Shape
from tabletop.faces.styles import Style

Card = Mapping[str, Any]
_PLAIN = Style("classic")

# Where a die's pips lie, as column and row. Any other value is written out.
_CORNERS = ((0, 2), (2, 0), (0, 0), (2, 2), (0, 1), (2, 1))
PIPS = {str(n): (*_CORNERS[: n - n % 2], *[(1, 1)] * (n % 2)) for n in range(1, 7)}


class Parts(NamedTuple):
    """A card's texts, safe to show, with its paint and its symbols from the outside in."""

    name: str
    text: str
    corner: str
    footer: tuple[str, ...]
    paint: Paint
    symbols: tuple[tuple[Shape, Paint], ...]
    die: str = ""  # the value on top, if the card is a die


def card_of(design: Design) -> dict[str, Any]:
    """Return a printed card in the form that it has in a view."""
    return {**design.traits, "name": design.name, "text": design.text, "face_up": True}


def is_seen(card: Card) -> bool:
    """Whether the view gives this card's face. An owner may see a card that lies face down."""
    return "name" in card


def written(value: object) -> str:
    """A trait's value or a name, as one line of text."""
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else printable(" ".join(str(value).split()))


def lines_of(text: object) -> str:
    return "\n".join(map(written, str(text or "").strip().splitlines()))


def unmarked(look: Look, text: str) -> str:
    """A card's text for a terminal or a screen reader, with each icon as its word."""
    return in_words(runs_of(text, look.styling)) if look.styling else text


def style_of(look: Look, card: Card) -> Style:
    if look.styling is None:
        return _PLAIN
    return look.styling.styles.get(written(card.get(look.styling.split_by)), look.styling.usual)


def die_value(look: Look, card: Card) -> str:
    """What a die shows. Any other card, and a die whose roll is hidden, gives nothing."""
    return written(card.get("marks", {}).get(look.die))


def paint_of(look: Look, card: Card) -> Paint:
    return look.palette.get(written(card.get(look.color)), NEUTRAL)


def parts_of(look: Look, card: Card) -> Parts:
    """Look up everything that the card's face shows. A value the look lacks is left neutral."""
    shown = [symbol for symbol in look.symbols if written(card.get(symbol.shape)) in look.shapes]
    # A face that is all symbols has no other place for a colour that none of them has.
    spare = [look.color] if shown and all(look.color != s.color for s in shown) else []
    style = style_of(look, card)
    placed = (
        t
        for t in (*style.subtitle, *style.cost, *style.stats)
        if t not in (look.color, look.corner)
    )
    unpaid = {trait for trait in style.cost if card.get(trait) == 0 and len(style.cost) > 1}
    traits = dict.fromkeys((*spare, *placed, *look.footer))
    footer = (caption(look, card, trait) for trait in traits if trait not in unpaid)
    return Parts(
        name=written(card.get("name")),
        text=unmarked(look, lines_of(card.get("text"))),
        corner=unmarked(look, written(card.get(look.corner))),
        footer=tuple(unmarked(look, words) for words in footer if words),
        paint=paint_of(look, card),
        symbols=tuple(_symbol(look, card, symbol) for symbol in shown),
        die=die_value(look, card),
    )


def _symbol(look: Look, card: Card, symbol: Symbol) -> tuple[Shape, Paint]:
    paint = look.palette.get(written(card.get(symbol.color)), NEUTRAL)
    if symbol.color == symbol.shape:  # the shape already tells the colour, as a suit does
        paint = replace(paint, letter="", pattern="plain")
    return SHAPES[look.shapes[written(card.get(symbol.shape))]], paint


def caption(look: Look, card: Card, trait: str) -> str:
    value, label = card.get(trait), written(trait.replace("_", " "))
    if value is None or value is False or value == "":
        return ""
    if value is True:
        return label
    speaks = trait in look.listed - look.labelled and not written(value).isdigit()
    return written(value) if speaks else f"{label} {written(value)}"


def spoken(look: Look, card: Card | None, *, text: bool = True) -> str:
    """Say in one line what the face shows. With `text` off, the card's rules text is left out."""
    if card is None:
        return "empty place"
    if not is_seen(card):
        return f"{'hidden' if card.get('face_up') else 'face-down'} {look.outline}"
    parts = parts_of(look, card)
    if parts.die:
        words = [f"{parts.name} {parts.die}", caption(look, card, look.color)]
    elif parts.symbols:
        words = [parts.name if parts.text else "", _spoken_symbols(look, card, parts.corner)]
    else:
        words = [parts.name, *(caption(look, card, trait) for trait in (look.color, look.corner))]
    repeats = {caption(look, card, t) for t in card if _in_name(look, card, t)}
    said = [words[0], *(word for word in (*words[1:], *parts.footer) if word not in repeats)]
    summary = ", ".join(filter(None, said))
    return f"{summary}: {written(parts.text)}" if text and parts.text else summary


def _in_name(look: Look, card: Card, trait: str) -> bool:
    """Whether the name says this trait already. A free number may be in it only by chance."""
    name, value = (written(card[key]).casefold() for key in ("name", trait))
    telling = trait in look.listed or not value.isdigit()
    return value == name or (telling and f" {value} " in f" {name} ")


def _spoken_symbols(look: Look, card: Card, corner: str) -> str:
    phrases = []
    for symbol in reversed(look.symbols):
        values = (written(card.get(trait)) for trait in dict.fromkeys((symbol.color, symbol.shape)))
        phrases.append(" ".join(filter(None, values)))
    phrase = " inside ".join(filter(None, phrases))
    return f"{corner} of {phrase}" if corner else phrase
