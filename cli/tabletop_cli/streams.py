"""Making standard input and output behave alike on every system, and when they fail."""

from __future__ import annotations

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO

from tabletop.system_errors import reason

_OBEY_ESCAPES = 0x0004  # ENABLE_VIRTUAL_TERMINAL_PROCESSING


class _Guard:
    """Stands for a stream, and keeps its first `failure`. After that, all it is given is dropped.

    The failure is raised only if the stream is `vital`: lost messages are no reason to stop work.
    """

    def __init__(self, stream: TextIO, *, vital: bool) -> None:
        self.stream, self._vital = stream, vital
        self.failure: OSError | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)

    def write(self, text: str) -> int:
        with self._noting_failure():
            self.stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._noting_failure():
            self.stream.flush()

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.failure = self.failure or error
            _discard(self.stream)
            if self._vital:
                raise


@contextmanager
def guarded() -> Iterator[None]:
    """Prepare the streams for a command, and exit with 1 if its output could not be written."""
    _stand_in_for_closed()
    prepare()
    out, err = _Guard(sys.stdout, vital=True), _Guard(sys.stderr, vital=False)
    sys.stdout, sys.stderr = out, err
    try:
        yield
    except OSError:
        if out.failure is None:
            raise
    except SystemExit:
        with suppress(OSError):
            out.flush()  # Python's own, on the way out, is too late to be reported well
        if out.failure is None:
            raise
    finally:
        sys.stdout, sys.stderr = out.stream, err.stream
    if out.failure:
        if not reader_has_gone(out.failure):
            closed = out.failure.errno == errno.EBADF
            why = "it is closed; send it to a file" if closed else reason(out.failure)
            print(f"cannot write to standard output: {why}", file=err, flush=True)
        sys.exit(1)


@contextmanager
def output_on_its_own_descriptor() -> Iterator[None]:
    """Within `guarded`: let descriptor 1 be standard error, also in the processes that we start."""
    out = sys.stdout
    assert isinstance(out, _Guard)
    usual = out.stream
    if not isinstance(usual, io.TextIOWrapper) or _descriptor_of(usual) != 1:
        yield
        return
    out.flush()
    by_line = usual.line_buffering or usual.write_through
    with open(os.dup(1), "w", 1 if by_line else -1, usual.encoding, usual.errors) as own:
        out.stream = own
        os.dup2(2, 1)
        try:
            yield
        finally:
            for stream in out, usual:
                with suppress(OSError):  # `guarded` reports it
                    stream.flush()
            os.dup2(own.fileno(), 1)
            out.stream = usual


def end_output() -> None:
    """The results are complete. Whatever is printed on the way out goes to standard error."""
    with suppress(OSError, ValueError):
        sys.stdout.flush()
        os.dup2(2, 1)


def _descriptor_of(stream: TextIO) -> int | None:
    with suppress(OSError):
        return stream.fileno()
    return None


def output_failed(error: Exception) -> bool:
    """Whether this is the error of standard output, which `guarded` will report."""
    return isinstance(sys.stdout, _Guard) and sys.stdout.failure is error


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


def _discard(stream: TextIO) -> None:
    """So that Python does not fail again when it flushes on the way out."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def _stand_in_for_closed() -> None:
    """Python makes a closed stream None, and the next file that is opened takes its number.

    Input is then empty, and messages go nowhere. Output fails, as it should, when there is some.
    """
    for name, access in (("stdin", os.O_RDONLY), ("stdout", os.O_RDONLY), ("stderr", os.O_WRONLY)):
        if getattr(sys, name) is None:
            number = os.open(os.devnull, access)  # the lowest that is free: the stream's own
            os.set_inheritable(number, True)
            mode = "r" if name == "stdin" else "w"
            setattr(sys, name, os.fdopen(number, mode, encoding="utf-8", closefd=False))


def _obey_escapes() -> None:
    """A classic console would print the codes that wipe it, and leave a hand on the screen."""
    if sys.platform == "win32" and sys.stdout is not None and sys.stdout.isatty():
        import ctypes
        import msvcrt
        from ctypes import wintypes

        console, mode = wintypes.HANDLE(msvcrt.get_osfhandle(1)), wintypes.DWORD()
        if ctypes.windll.kernel32.GetConsoleMode(console, ctypes.byref(mode)):
            ctypes.windll.kernel32.SetConsoleMode(console, mode.value | _OBEY_ESCAPES)
