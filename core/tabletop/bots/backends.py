"""Which back end does the looking ahead. Both give the same result."""

from __future__ import annotations

from contextvars import ContextVar

from tabletop.bots.explorer import Explorer, Plan, PythonExplorer
from tabletop.bots.seat import Outlook
from tabletop.engine.game import Game

forced: ContextVar[str | None] = ContextVar("backend", default=None)


def settle(game: Game, players: int, backend: str | None) -> str:
    return "python"


def explorer(game: Game, outlook: Outlook, plan: Plan, seed: int) -> Explorer:
    return PythonExplorer(outlook, plan, seed)
