"""Choosing the native back end for a job that needs more C than the game's own."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from weakref import WeakSet

from tabletop.backends import c as native
from tabletop.engine.game import Game

_lacking: WeakSet[native.CompiledGame] = WeakSet()


def choose_with(
    extend: Callable[[native.CompiledGame], object], game: Game, players: int, backend: str
) -> native.CompiledGame | None:
    """Like `native.choose`. A game can be in the cache though there is no compiler any more."""
    unit = native.choose(game, players, backend)
    forced = backend == "native" or os.environ.get("TABLETOP_BACKEND") == "native"
    if unit is None or (unit in _lacking and not forced):
        return None
    try:
        extend(unit)
    except native.Unavailable as error:
        if forced:
            raise
        _lacking.add(unit)
        print(f"note: running in Python, which is slower, as {error}", file=sys.stderr)
        return None
    return unit
