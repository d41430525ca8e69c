"""The one cffi instance, which knows the runtime's types."""

from __future__ import annotations

import functools
import threading
from typing import Any

from tabletop.backends.c.codegen.header import shipped

CGame = Any  # cffi data that holds a `Game`


_ENTRIES = """
void tabletop_prepare(Run *);
int tabletop_play_outs(Run *, const void *root, void *scratch, int64_t count, int64_t *moves);
"""


_declaring = threading.RLock()


@functools.cache
def _ffi() -> Any:
    import cffi

    made = cffi.FFI()
    made.cdef(shipped("run.h") + _ENTRIES)
    return made


def ffi() -> Any:
    """The one FFI, which knows `Run`."""
    with _declaring:
        return _ffi()


@functools.cache
def _declare(declarations: str) -> None:
    ffi().cdef(declarations)


def declare(declarations: str) -> None:
    with _declaring:
        _declare(declarations)
