"""What a designed card has to show, part by part. A part that is empty takes no room."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tabletop.faces.card_content import Card, caption, lines_of, paint_of, style_of, written
from tabletop.faces.colors import Paint
from tabletop.faces.icons import BUILT_IN, folded
from tabletop.faces.look import Look
from tabletop.faces.rich_text import Run, runs_of
from tabletop.faces.styles import Styling
from tabletop.phrases import capital

_AMOUNT = re.compile(r"(\d{0,4}) ?[x×]? ?([^\W\d][\w ]{0,30})")
_INITIALS = re.compile("[a-z]{2}|[b-df-hj-np-tv-xz]{3,4}")
NOTHING = ("", "-", "–", "—", "~", "n/a")
_FREE = (*NOTHING, "nothing", "none", "free")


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
    crop: bool


def content_of(look: Look, styling: Styling, card: Card, flavor: str, art: bool) -> Content:
    style = style_of(look, card)
    placed = {*style.cost, *style.subtitle, *style.stats}
    corner = [look.corner] if look.corner and look.corner not in placed else []
    rest = [trait for trait in look.footer if trait not in placed]
    costs, badges = style.cost or corner, (*style.stats, *corner * bool(style.cost))
    icons = _icons_of(styling, badges)
    stats = (_stat(styling, trait, card, icons.get(trait, "")) for trait in badges)
    captions = filter(None, (caption(look, card, trait) for trait in style.subtitle))
    words = {word.casefold(): word for word in captions}.values()
    subtitle = " · ".join(word.replace("_", " ") for word in words)
    notes = (_note(styling, trait, card) for trait in rest)
    return Content(
        [Run(name)] if (name := written(card.get("name"))) else [],
        _costs(styling, costs, card, _icons_of(styling, costs)),
        runs_of(capital(subtitle), styling),
        joined([runs_of(lines_of(card.get("text")), styling), *notes], "\n"),
        runs_of(lines_of(flavor), styling, Run("", italic=True)),
        [runs for runs in stats if runs],
        styling.icon(written(card.get(style.emblem, style.emblem))),
        paint_of(look, card),
        art,
        style.crop,
    )


def joined(parts: list[list[Run]], between: str) -> list[Run]:
    return [run for part in filter(None, parts) for run in (Run(between), *part)][1:]


def _icons_of(styling: Styling, traits: Sequence[str]) -> dict[str, str]:
    """Each trait's icon. Of several that would share one of ours, only its namesake has it."""
    found = {trait: styling.icon(trait) or styling.icon(_goods(trait)) for trait in traits}
    users = Counter(found.values())
    return {
        trait: icon
        for trait, icon in found.items()
        if users[icon] == 1 or icon == BUILT_IN + _goods(trait) or folded(trait) in styling.icons
    }


def _goods(trait: str) -> str:
    """What a trait such as `wood_cost` counts."""
    return " ".join(word for word in trait.split("_") if word.lower() != "cost")


def _label(trait: str) -> str:
    """Initials such as "ap" are written in capitals."""
    words = written(trait.replace("_", " "))
    return words.upper() if _INITIALS.fullmatch(words) else words


def _costs(styling: Styling, traits: Sequence[str], card: Card, icons: dict[str, str]) -> list[Run]:
    """Numbers of each trait's own icon or word, amounts such as "2 wood + clay", or any text."""
    parts = []
    for trait in traits:
        value, icon, word = written(card.get(trait)), icons.get(trait), _goods(trait)
        is_named = bool(icon or (word and traits[1:]))
        if value.lower() in _FREE or (is_named and value == "0"):
            continue
        if is_named and len(value) < 4:
            parts.append([Run(value), Run(word, icon=icon) if icon else Run(f"\xa0{_label(word)}")])
        else:
            parts += _amounts(styling, value)
    return joined(parts, " " if all(part[-1].icon for part in parts if part) else ", ")


def _amounts(styling: Styling, text: str) -> list[list[Run]]:
    found = [_AMOUNT.fullmatch(part.strip()) for part in re.split("[,+;]", text)]
    amounts = [(one[1], one[2], styling.icon(one[2])) for one in found if one]
    if len(amounts) < len(found) or not any(icon for _, _, icon in amounts):
        return [runs_of(text, styling)]
    return [
        [Run(count or "1"), Run(word, icon=icon)] if icon else [Run(f"{count} {word}".strip())]
        for count, word, icon in amounts
    ]


def _note(styling: Styling, trait: str, card: Card) -> list[Run]:
    """A trait that has no place of its own gets a line under the text."""
    value, label = card.get(trait), capital(_label(trait))
    if value is False or written(value).lower() in NOTHING:
        return []
    if value is True:
        return [Run(label, bold=True)]
    runs = runs_of(lines_of(str(value)), styling)
    is_a_list = any(run.text.startswith("•") for run in runs[:1])
    return [Run(f"{label}:" + ("\n" if is_a_list else " "), bold=True), *runs]


def _stat(styling: Styling, trait: str, card: Card, icon: str) -> list[Run]:
    value, label = card.get(trait), _label(trait)
    if value is False or written(value).lower() in NOTHING:
        return []
    amount = [] if value is True else runs_of(written(value), styling, Run("", bold=True))
    return joined([[Run(label, icon=icon)], amount], " ")
