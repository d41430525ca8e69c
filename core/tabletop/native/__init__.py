"""The native back end: a game's IR as C, compiled once and kept. See docs/native.md."""

from tabletop.native.backends import BACKENDS, choose
from tabletop.native.plain import Unavailable
from tabletop.native.run import Run, Stopped, ffi
from tabletop.native.unit import Unit

__all__ = ["BACKENDS", "Run", "Stopped", "Unavailable", "Unit", "choose", "ffi"]
