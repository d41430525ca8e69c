"""Our own icons, and the words that call for them."""

from __future__ import annotations

import re
from pathlib import Path

FOLDER = Path(__file__).with_name("icon_files")
BUILT_IN = "icon:"  # before a name, in the place of a path

_OTHER_WORDS = {
    "arrow": "move movement speed range",
    "card": "draw",
    "clay": "brick",
    "coin": "gold money cash credit price treasure",
    "crown": "king leader rank",
    "die": "dice roll",
    "energy": "bolt lightning action",
    "eye": "peek",
    "fire": "flame",
    "flag": "quest goal",
    "heart": "health hp life hitpoints",
    "house": "building location site",
    "iron": "ore metal steel ingot",
    "key": "",
    "leaf": "nature forest plant herb",
    "mana": "gem crystal magic mp spell",
    "moon": "night dark omen",
    "person": "worker hero character unit people ally",
    "potion": "item",
    "shield": "defense defence def armor armour block toughness",
    "skull": "death poison monster enemy foe curse",
    "star": "point vp victory victorypoint score",
    "stone": "rock earth",
    "sun": "light day",
    "sword": "attack atk damage dmg strength power weapon",
    "time": "hourglass turn event",
    "water": "drop",
    "wheat": "grain food",
    "wood": "lumber timber log",
}
NAMES = tuple(_OTHER_WORDS)
GOODS = ("clay", "coin", "energy", "iron", "leaf", "mana", "stone", "water", "wheat", "wood")
_BY_WORD = {word: name for name, words in _OTHER_WORDS.items() for word in (name, *words.split())}


def folded(word: str) -> str:
    return re.sub(r"[\W_]+", "", word.casefold())


def built_in(word: str) -> str:
    """The source of our icon for a word, in the singular or the plural, or "" if there is none."""
    name = _BY_WORD.get(word := folded(word)) or _BY_WORD.get(word.removesuffix("s"))
    return f"{BUILT_IN}{name}" if name else ""
