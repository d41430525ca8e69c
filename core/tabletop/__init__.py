"""Tabletop: a card game is a YAML file.

docs/python.md lists every public module and name. Whatever it does not list is private.
"""

import importlib
from types import ModuleType

from tabletop.backends.python.plugin_table import Card, Table, Zone
from tabletop.bots.registry import make_bot
from tabletop.bots.seat import Bot, Seat
from tabletop.engine.game import Game, Outcome, State
from tabletop.engine.moves import Move
from tabletop.engine.view_types import LogEntry, View
from tabletop.errors import (
    IllegalMove,
    LoadError,
    PlayError,
    RecordError,
    TabletopError,
    UsageError,
)
from tabletop.loading import load
from tabletop.match import Match
from tabletop.match.replays import replay
from tabletop.plugins.api import Ability, BotKind, Function, Phrase, Step, hookimpl

__all__ = [
    "Ability",
    "Bot",
    "BotKind",
    "Card",
    "Function",
    "Game",
    "IllegalMove",
    "LoadError",
    "LogEntry",
    "Match",
    "Move",
    "Outcome",
    "Phrase",
    "PlayError",
    "RecordError",
    "Seat",
    "State",
    "Step",
    "Table",
    "TabletopError",
    "UsageError",
    "View",
    "Zone",
    "hookimpl",
    "load",
    "make_bot",
    "replay",
]


def __getattr__(name: str) -> ModuleType:
    if name in ("openspiel", "pettingzoo", "testing"):  # too heavy to import for everyone
        return importlib.import_module(f"tabletop.{name}")
    raise AttributeError(f"module 'tabletop' has no attribute {name!r}")
