"""Choosing between the two back ends."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable
from weakref import WeakKeyDictionary, WeakSet

from tabletop.backends.c.codegen.reachability import Unavailable
from tabletop.backends.c.compiled_game import Compilable, CompiledGame
from tabletop.errors import unknown

BACKENDS = ("auto", "python", "native")
IN_PYTHON = "running in Python, which is slower"

_units: WeakKeyDictionary[Compilable, dict[int, CompiledGame | str]] = WeakKeyDictionary()
_locks: WeakKeyDictionary[Compilable, threading.Lock] = WeakKeyDictionary()
_lacking: WeakSet[CompiledGame] = WeakSet()
_noticed: set[str] = set()
_silent = threading.Event()


def choose(game: Compilable, players: int, backend: str = "auto") -> CompiledGame | None:
    """The compiled game, or None to use Python.

    If it cannot be compiled, `native` raises `Unavailable`, and `auto` says why once, on stderr.
    The environment variable TABLETOP_BACKEND takes the place of `auto`.
    """
    if (backend := settled(backend)) == "python":
        return None
    found = _unit_or_reason(game, players)
    if isinstance(found, CompiledGame):
        return found
    give_up(found, backend)
    return None


def settled(backend: str) -> str:
    """The back end that is asked for, once TABLETOP_BACKEND has had its say."""
    if backend == "auto":
        backend = os.environ.get("TABLETOP_BACKEND") or "auto"
    if backend not in BACKENDS:
        raise unknown("back end", backend, BACKENDS)
    return backend


def give_up(reason: str, backend: str, notice: str = IN_PYTHON) -> None:
    """Raise `Unavailable` if `native` was asked for, and otherwise give each reason once."""
    if backend == "native":
        raise Unavailable(f"the native back end cannot run: {reason}")
    if reason not in _noticed:
        _noticed.add(reason)
        notice_fallback(reason, notice)


def choose_with(
    extend: Callable[[CompiledGame], object], game: Compilable, players: int, backend: str
) -> CompiledGame | None:
    """Like `choose`. A game can be in the cache though there is no compiler any more."""
    unit = choose(game, players, backend)
    forced = backend == "native" or os.environ.get("TABLETOP_BACKEND") == "native"
    if unit is None or (unit in _lacking and not forced):
        return None
    try:
        extend(unit)
    except Unavailable as error:
        if forced:
            raise
        _lacking.add(unit)
        notice_fallback(error)
        return None
    return unit


def notice_fallback(reason: object, notice: str = IN_PYTHON) -> None:
    if not _silent.is_set():
        print(f"note: {notice}, as {reason}", file=sys.stderr)


def silence_notices() -> None:
    """From now on, this process falls back to Python without saying so."""
    _silent.set()


def _unit_or_reason(game: Compilable, players: int) -> CompiledGame | str:
    with _locks.setdefault(game, threading.Lock()):
        units = _units.setdefault(game, {})
        if players not in units:
            try:
                units[players] = CompiledGame(game, players)
            except Unavailable as error:
                units[players] = str(error)
        return units[players]
