"""Choosing between the two back ends."""

from __future__ import annotations

import os
import sys
import threading
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from tabletop.backends.c.codegen.reachability import Unavailable
from tabletop.backends.c.compiled_game import CompiledGame
from tabletop.errors import UsageError, suggest

if TYPE_CHECKING:
    from tabletop.engine.game import Game

BACKENDS = ("auto", "python", "native")

_units: WeakKeyDictionary[Game, dict[int, CompiledGame | str]] = WeakKeyDictionary()
_locks: WeakKeyDictionary[Game, threading.Lock] = WeakKeyDictionary()
_noticed: set[str] = set()


def choose(game: Game, players: int, backend: str = "auto") -> CompiledGame | None:
    """The compiled game, or None to use Python.

    If it cannot be compiled, `native` raises `Unavailable`, and `auto` says why once, on stderr.
    The environment variable TABLETOP_BACKEND takes the place of `auto`.
    """
    if backend == "auto":
        backend = os.environ.get("TABLETOP_BACKEND") or "auto"
    if backend not in BACKENDS:
        raise UsageError(f'no back end is called "{backend}"; {suggest(backend, BACKENDS)}')
    if backend == "python":
        return None
    found = _unit_or_reason(game, players)
    if isinstance(found, CompiledGame):
        return found
    if backend == "native":
        raise Unavailable(f"the native back end cannot run: {found}")
    if found not in _noticed:
        _noticed.add(found)
        print(f"note: running in Python, which is slower, as {found}", file=sys.stderr)
    return None


def _unit_or_reason(game: Game, players: int) -> CompiledGame | str:
    with _locks.setdefault(game, threading.Lock()):
        units = _units.setdefault(game, {})
        if players not in units:
            try:
                units[players] = CompiledGame(game, players)
            except Unavailable as error:
                units[players] = str(error)
        return units[players]
