"""Lines of input, each with the time at which it came."""

from __future__ import annotations

import math
import os
import queue
import sys
import threading
import time
from contextlib import suppress

_LONGEST = 4096
_SLICE = 0.1  # seconds; on Windows, a wait is deaf to Ctrl-C until it ends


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
            if (typed := self._typed(math.inf if seconds is None else seconds)) is None:
                return None
            text, at = typed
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

    def _typed(self, seconds: float) -> tuple[str, float] | None:
        end = time.monotonic() + seconds
        while True:
            left = max(0, end - time.monotonic())
            with suppress(queue.Empty):
                return self._lines.get(timeout=min(left, _SLICE))
            if left <= _SLICE:
                return None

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
        if sys.platform == "win32":
            time.sleep(2 * _SLICE)  # Ctrl-C ends the read too: let it arrive first, and alone
        self._lines.put(("", time.monotonic()))
