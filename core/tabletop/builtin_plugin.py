"""The built-in plugin: the language's own words, bots and files come in through the same hooks."""

from __future__ import annotations

import importlib
import pkgutil
from pathlib import Path

from tabletop.bots.registry import KINDS
from tabletop.bundled_data import folder
from tabletop.language.lower.registry import WORDS, Builtin, Verb
from tabletop.language.words import functions, verbs
from tabletop.plugins.api import API_VERSION, BotKind, hookimpl

TABLETOP_API = API_VERSION

for _family in (verbs, functions):
    for _module in pkgutil.iter_modules(_family.__path__):
        importlib.import_module(f"{_family.__name__}.{_module.name}")


@hookimpl
def tabletop_steps() -> list[Verb]:
    return [word for word in WORDS if isinstance(word, Verb)]


@hookimpl
def tabletop_functions() -> list[Builtin]:
    return [word for word in WORDS if isinstance(word, Builtin)]


@hookimpl
def tabletop_bots() -> list[BotKind]:
    return KINDS


@hookimpl
def tabletop_rulesets() -> list[Path]:
    return [
        path
        for pattern in ("*.yaml", "classics/*.yaml")
        for path in sorted(folder("rulesets").glob(pattern))
    ]


@hookimpl
def tabletop_card_sets() -> list[Path]:
    return [
        *sorted(folder("cards").glob("*.yaml")),
        *sorted(folder("rulesets").glob("libraries/*.yaml")),
    ]
