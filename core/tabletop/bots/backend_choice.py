"""Which back end does the looking ahead. Both give the same result."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tabletop.bots.playouts import Explorer, Plan, PythonExplorer
from tabletop.bots.search_start import SearchStart
from tabletop.engine.game import Game
from tabletop.engine.restored_code import RestoredCode

wanted: ContextVar[str] = ContextVar("backend", default="auto")
compiling: ContextVar[bool] = ContextVar("compiling", default=False)  # and nobody is to wait for it


@contextmanager
def wanting(backend: str) -> Iterator[None]:
    token = wanted.set(backend)
    try:
        yield
    finally:
        wanted.reset(token)


def explorer(game: Game, start: SearchStart, plan: Plan, seed: int) -> Explorer:
    """An explorer in C if there is a compiler. Nothing native is imported until a bot thinks."""
    if compiling.get() or isinstance(start.world.code, RestoredCode):
        return PythonExplorer(start, plan, seed)
    import tabletop.bots.c.binding as binding

    found = binding.explorer(game, start, plan, seed, wanted.get())
    return found or PythonExplorer(start, plan, seed)
