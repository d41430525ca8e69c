"""Keeping what plugins print out of a command's results: it goes to standard error."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, TextIO

from tabletop_cli import streams

_OURS = ("tabletop_cli", "textual")
_FOR_ANYONE = {"click", "rich", "typer", *sys.stdlib_module_names}


class _ByWriter:
    """Stands for standard output, which it is only to the command's own code.

    It goes by who is writing, and not by when. A plugin's code runs in the middle of ours, on any
    thread, and can keep this stream from its import on, as a logging handler does.
    """

    def __init__(self, results: TextIO, rest: TextIO) -> None:
        self._results, self._rest = results, rest

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream_for(sys._getframe(1)), name)  # noqa: SLF001

    def flush(self) -> None:
        """Both, whoever asks: a worker that is forked must not inherit unwritten results."""
        self._rest.flush()
        self._results.flush()

    def _stream_for(self, frame: FrameType | None) -> TextIO:
        while frame and _package_of(frame) in _FOR_ANYONE:
            frame = frame.f_back
        return self._results if frame and _package_of(frame) in _OURS else self._rest


def _package_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


@contextmanager
def kept_apart() -> Iterator[None]:
    """Send to standard error all that plugins write to standard output, in whatever way."""
    usual = sys.stdout, sys.__stdout__
    with streams.output_on_its_own_descriptor():
        sys.stdout = sys.__stdout__ = _ByWriter(sys.stdout, sys.stderr)  # type: ignore[misc, assignment]
        try:
            yield
        finally:
            sys.stdout, sys.__stdout__ = usual  # type: ignore[misc]
