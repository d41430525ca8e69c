"""Making standard input and output behave alike on every system."""

from __future__ import annotations

import errno
import io
import os
import sys

_OBEY_ESCAPES = 0x0004  # ENABLE_VIRTUAL_TERMINAL_PROCESSING


def prepare() -> None:
    """Let any text be read and printed, and a console be wiped."""
    # Windows gives pipes and files a code page, in which "→" is "?". Its consoles take Unicode.
    recode = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    # PowerShell may begin what it pipes in with a byte order mark.
    for stream, utf8 in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=utf8 if recode else None, errors="replace")
    if os.name == "nt":
        _obey_escapes()


def reader_has_gone(error: OSError) -> bool:
    """Whether the output was piped to something that stopped reading, as `head` does."""
    if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
        return not sys.stdout.isatty()
    return isinstance(error, BrokenPipeError)


def discard_output() -> None:
    """So that Python does not fail again when it flushes on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _obey_escapes() -> None:
    """A classic console would print the codes that wipe it, and leave a hand on the screen."""
    if sys.platform == "win32" and sys.stdout is not None and sys.stdout.isatty():
        import ctypes
        import msvcrt
        from ctypes import wintypes

        console, mode = wintypes.HANDLE(msvcrt.get_osfhandle(1)), wintypes.DWORD()
        if ctypes.windll.kernel32.GetConsoleMode(console, ctypes.byref(mode)):
            ctypes.windll.kernel32.SetConsoleMode(console, mode.value | _OBEY_ESCAPES)
