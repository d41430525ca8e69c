"""What a designed card has to show, part by part. A part that is empty takes no room."""

from __future__ import annotations

import re
from typing import NamedTuple

from tabletop.faces.card_content import Card, caption, lines_of, parts_of, style_of, written
from tabletop.faces.colors import Paint
from tabletop.faces.look import Look
from tabletop.faces.rich_text import Run, runs_of
from tabletop.faces.styles import Styling

_AMOUNT = re.compile(r"(\d{0,4}) ?[x×]? ?([^\W\d][\w ]{0,30})")
_FREE = ("", "nothing", "none", "free", "-", "–", "—")


class Content(NamedTuple):
    name: list[Run]
    cost: list[Run]
    subtitle: list[Run]
    text: list[Run]
    flavor: list[Run]
    stats: list[list[Run]]
    emblem: str
    paint: Paint
    art: bool


def content_of(look: Look, styling: Styling, card: Card, flavor: str, art: bool) -> Content:
    style = style_of(look, card)
    placed = {*style.cost, *style.subtitle, *style.stats}
    corner = [look.corner] if look.corner and look.corner not in placed else []
    rest = [trait for trait in look.footer if trait not in placed]
    costs = [runs for trait in style.cost or corner if (runs := _cost(styling, trait, card))]
    stats = (_stat(styling, t, card) for t in (*style.stats, *corner * bool(style.cost)))
    words = filter(None, (caption(look, card, trait) for trait in style.subtitle))
    subtitle = " · ".join(word.replace("_", " ") for word in words)
    notes = (_note(styling, trait, card) for trait in rest)
    return Content(
        [Run(name)] if (name := written(card.get("name"))) else [],
        joined(costs, " "),
        runs_of(subtitle[:1].upper() + subtitle[1:], styling),
        joined([runs_of(lines_of(card.get("text")), styling), *notes], "\n"),
        runs_of(lines_of(flavor), styling, Run("", italic=True)),
        [runs for runs in stats if runs],
        styling.icon(written(card.get(style.emblem, style.emblem))),
        parts_of(look, card).paint,
        art,
    )


def joined(parts: list[list[Run]], between: str) -> list[Run]:
    return [run for part in filter(None, parts) for run in (Run(between), *part)][1:]


def _cost(styling: Styling, trait: str, card: Card) -> list[Run]:
    """A number of the trait's own icon, amounts such as "2 wood + clay", or a text with marks."""
    value, icon = written(card.get(trait)), styling.icon(trait)
    if value.lower() in _FREE or (icon and value == "0"):
        return []
    if icon and len(value) < 4:
        return [Run(value), Run(trait, icon=icon)]
    amounts = [_AMOUNT.fullmatch(part.strip()) for part in re.split("[,+;]", value)]
    if not all(amount and styling.icon(amount[2]) for amount in amounts):
        return runs_of(value, styling)
    each = ([Run(one[1] or "1"), Run(one[2], icon=styling.icon(one[2]))] for one in amounts if one)
    return joined(list(each), " ")


def _note(styling: Styling, trait: str, card: Card) -> list[Run]:
    """A trait that has no place of its own gets a line under the text."""
    value, label = card.get(trait), written(trait.replace("_", " ")).capitalize()
    if value is None or value is False or value == "":
        return []
    if value is True:
        return [Run(label, bold=True)]
    return [Run(f"{label}: ", bold=True), *runs_of(lines_of(str(value)), styling)]


def _stat(styling: Styling, trait: str, card: Card) -> list[Run]:
    value, label = card.get(trait), written(trait.replace("_", " "))
    if value is None or value is False or value == "":
        return []
    amount = [] if value is True else runs_of(written(value), styling, Run("", bold=True))
    icon = styling.icon(trait)
    return joined([[Run(label, icon=icon)], amount], " ")
