"""The built-in plugin: the language's own words, bots and files come in through the same hooks.

Private: any release can change it.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from tabletop.bots.registry import KINDS
from tabletop.bundled_data import folder
from tabletop.plugins.api import API_VERSION, BotKind, hookimpl

TABLETOP_API = API_VERSION


@hookimpl
def tabletop_steps() -> Sequence[object]:
    from tabletop.language.words import VERBS

    return VERBS


@hookimpl
def tabletop_functions() -> Sequence[object]:
    from tabletop.language.words import FUNCTIONS

    return FUNCTIONS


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
        *sorted([*folder("cards").glob("*.yaml"), *folder("cards").glob("*.csv")]),
        *sorted(folder("rulesets").glob("libraries/*.yaml")),
    ]
