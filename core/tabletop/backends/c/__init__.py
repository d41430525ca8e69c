"""The native back end: a game's IR as C, compiled once and kept. See docs/native.md."""

from tabletop.backends.c.binding import Run, Stopped
from tabletop.backends.c.codegen.reachability import Unavailable
from tabletop.backends.c.compiled_game import CompiledGame
from tabletop.backends.c.fallback import BACKENDS, choose, choose_with
from tabletop.backends.c.ffi import ffi

__all__ = [
    "BACKENDS",
    "CompiledGame",
    "Run",
    "Stopped",
    "Unavailable",
    "choose",
    "choose_with",
    "ffi",
]
