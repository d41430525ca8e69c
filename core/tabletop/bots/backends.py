"""Which back end does the looking ahead. Both give the same result."""

from __future__ import annotations

from contextvars import ContextVar

from tabletop.bots.explorer import Explorer, Plan, PythonExplorer
from tabletop.bots.seat import Outlook
from tabletop.engine.game import Game

wanted: ContextVar[str] = ContextVar("backend", default="auto")


def explorer(game: Game, outlook: Outlook, plan: Plan, seed: int) -> Explorer:
    """An explorer in C if there is a compiler. Nothing native is imported until a bot thinks."""
    from tabletop import native
    from tabletop.native.search import NativeExplorer

    if unit := native.choose(game, outlook.world.layout.players, wanted.get()):
        return NativeExplorer(unit, outlook, plan, seed)
    return PythonExplorer(outlook, plan, seed)
