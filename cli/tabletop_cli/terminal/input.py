"""Lines of input, each with the time at which it came."""

from __future__ import annotations

import os
import queue
import sys
import threading
import time
from contextlib import suppress

_LONGEST = 4096


class LineInput:
    """Reads a pipe only when asked, and a terminal all the time, so that a hit is timed truly."""

    def __init__(self) -> None:
        self.live = sys.stdin is not None and sys.stdin.isatty()
        self._lines: queue.SimpleQueue[tuple[str, float]] = queue.SimpleQueue()
        if self.live:
            threading.Thread(target=self._listen, daemon=True).start()

    def line(self, seconds: float | None = None) -> tuple[str, float] | None:
        """The next line, or None if none is typed in time. Raises `EOFError` at the end."""
        if self.live:
            try:
                text, at = self._lines.get(timeout=None if seconds is None else max(0, seconds))
            except queue.Empty:
                return None
        else:
            text, at = self._piped(), time.monotonic()
        if not text:
            raise EOFError
        return text.strip(), at

    def forget_unfinished(self) -> None:
        """Drop a half-typed line, which was meant for a question that is gone."""
        if self.live and sys.platform != "win32":
            import termios

            with suppress(termios.error):
                termios.tcflush(sys.stdin, termios.TCIFLUSH)

    def _piped(self) -> str:
        text = rest = sys.stdin.readline(_LONGEST) if sys.stdin else ""
        while len(rest) == _LONGEST and not rest.endswith("\n"):
            rest = sys.stdin.readline(_LONGEST)
        return text

    def _listen(self) -> None:
        # Not `sys.stdin`: a thread that holds its lock would stop Python from leaving cleanly.
        with suppress(OSError):
            while typed := os.read(sys.stdin.fileno(), _LONGEST):
                self._lines.put((typed.decode(errors="replace"), time.monotonic()))
        self._lines.put(("", time.monotonic()))
