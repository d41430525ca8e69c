"""A look for a sheet's cards, as the plain data that a designer could have written."""

from __future__ import annotations

import re
from itertools import cycle
from typing import Any

from tabletop.any_sheet.columns import TRAIT_ROLES
from tabletop.any_sheet.heading_words import bare
from tabletop.any_sheet.reading import Sheet
from tabletop.errors import Span
from tabletop.faces import Look, icons, read_look
from tabletop.faces.card_content import written
from tabletop.faces.colors import NAMED
from tabletop.source.nodes import Node

_COLORS = "#b5432f #2f6aa8 #3b7f4e #7a4a9c #c98a1c #21808a #a8436f #6b5a46 #4d5a70 #7d8a2e"
_EMBLEMS = ("flag", "crown", "key", "eye", "sun", "moon", "card", "potion", "time", "house")
_COLOR_WORDS = {
    "red": "crimson scarlet rot rouge rojo rosso vermelho",
    "orange": "amber naranja arancione laranja",
    "yellow": "gold gelb jaune amarillo giallo amarelo",
    "green": "lime grun vert verde",
    "teal": "cyan aqua turquoise turkis",
    "blue": "navy blau bleu azul blu",
    "purple": "violet indigo lila violett morado viola roxo",
    "pink": "magenta rose rosa",
    "brown": "bronze braun marron marrone",
    "silver": "gray grey colorless grau gris grigio cinza",
    "black": "schwarz noir negro nero preto",
    "white": "weiss blanc blanco bianco branco",
}
_OTHER_COLORS = {word: color for color, words in _COLOR_WORDS.items() for word in words.split()}
_HEX = re.compile("#[0-9a-fA-F]{6}")


def values_of(sheet: Sheet, trait: str) -> tuple[str, ...]:
    return tuple(filter(None, dict.fromkeys(written(d.traits.get(trait)) for d in sheet.designs)))


def look_data(sheet: Sheet, title: str) -> dict[str, Any]:
    def traits(*roles: str) -> list[str]:
        found = (column.trait for role in roles for column in sheet.columns if column.role == role)
        return list(dict.fromkeys(found))

    coloured = traits("color", "type")[:1]
    values = values_of(sheet, coloured[0]) if coloured else ()
    colors, emblems = cycle(_COLORS.split()), cycle(_EMBLEMS)
    kinds = values_of(sheet, "type") if traits("type") else ()
    named = {one: color for one in values if (color := _color_called(one))}
    look = {
        "template": "banner",
        "color": "".join(coloured),
        "palette": {value: named.get(value) or next(colors) for value in values},
        "subtitle": traits("type", *["color"] * (len(named) < len(values)), "label"),
        "cost": traits("cost"),
        "stats": traits("number", "flag"),
        "styles": {kind: {"emblem": _icon_in(kind) or next(emblems)} for kind in kinds},
        "back": {"color": "#27406b", "text": title[:40]},
    }
    has_art = any(design.art for design in sheet.designs)
    return {key: value for key, value in look.items() if value} | (
        {"crop": False} if has_art else {}
    )


def _color_called(word: str) -> str:
    is_ours = word.lower() in NAMED or _HEX.fullmatch(word)
    return word.lower() if is_ours else _OTHER_COLORS.get(bare(word), "")


def _icon_in(words: str) -> str:
    found = filter(None, map(icons.built_in, re.findall(r"[^\W_]+", words)))
    return next(found, "").removeprefix(icons.BUILT_IN)


def look_of(sheet: Sheet, title: str) -> Look:
    traits = {
        column.trait: values_of(sheet, column.trait)
        if column.role in ("type", "color", "label")
        else None
        for column in sheet.columns
        if column.role in TRAIT_ROLES
    }
    return read_look(Node.of(look_data(sheet, title), Span("")), traits)
