"""Which back end does the looking ahead. Both give the same result."""

from __future__ import annotations

from contextvars import ContextVar

from tabletop.bots.explorer import Explorer, Plan, PythonExplorer
from tabletop.bots.seat import Outlook
from tabletop.engine.game import Game

wanted: ContextVar[str] = ContextVar("backend", default="auto")


def explorer(game: Game, outlook: Outlook, plan: Plan, seed: int) -> Explorer:
    """An explorer in C if there is a compiler. Nothing native is imported until a bot thinks."""
    from tabletop.native import extensions, search

    players = outlook.world.layout.players
    if unit := extensions.choose_with(search.library, game, players, wanted.get()):
        return search.NativeExplorer(unit, outlook, plan, seed)
    return PythonExplorer(outlook, plan, seed)
