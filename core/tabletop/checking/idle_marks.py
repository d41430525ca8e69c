"""Warnings of what looks like a mark in a card's text, but is printed as it stands."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from tabletop.card_design import Design
from tabletop.did_you_mean import suggest
from tabletop.errors import Problem
from tabletop.faces import Look, icons
from tabletop.faces.rich_text import foreign_mark, unknown_icons
from tabletop.faces.styles import Styling
from tabletop.phrases import counted

_MOST_UNKNOWN_ICONS = 30

Texts = list[tuple[Design, str]]


def idle_marks(look: Look, designs: Sequence[Design]) -> list[Problem]:
    if not look.styling:
        return []
    texts = [(d, t) for d in designs for t in (d.text, *d.traits.values()) if isinstance(t, str)]
    return [*_unknown_icons(texts, look.styling), *_foreign_marks(texts, look.styling)]


def _unknown_icons(texts: Texts, styling: Styling) -> Iterator[Problem]:
    """One for each word that asks for an icon in vain, at the first card that has it."""
    first: dict[str, Design] = {}
    for design, text in texts:
        for word in unknown_icons(text, styling):
            first.setdefault(word, design)
    for number, (word, design) in enumerate(islice(first.items(), _MOST_UNKNOWN_ICONS)):
        close = suggest(word, [*styling.icons, *icons.NAMES])
        hint = "add it to `icons` in the look, or put a \\ before it to keep it as it is"
        hint += f". Ours are {' '.join(icons.NAMES)}" * (number == 0)
        message = f'no icon is called "{word}", so it is printed as it is written'
        advice = f"{close} Or {hint}" if close.replacement else hint
        yield Problem("printing", design.span, message, advice, "warning")


def _foreign_marks(texts: Texts, styling: Styling) -> Iterator[Problem]:
    found = [(design, mark) for design, text in texts if (mark := foreign_mark(text, styling))]
    for design, mark in found[:1]:
        message = f'"{mark}" is another program\'s mark, and is printed as it is'
        message += f", as are marks in {counted(len(found) - 1, 'more text')}" * bool(found[1:])
        hint = "ours are **bold**, *italic* and [icon]"
        yield Problem("printing", design.span, message, hint, "warning")
