"""Sitting at the terminal tables in a test: with a fake clock, on a pipe, or on a real terminal."""

import contextlib
import io
import os
import re
import select
import signal
import subprocess
import sys
import time
from unittest import mock

from tabletop.present.standing import standing_of
from tabletop.present.table_text import table_in_words
from tabletop_cli.main import main
from tabletop_cli.terminal.full_screen.game_screen import LiveTable
from tabletop_cli.terminal.session import Session

COMMAND = [sys.executable, "-m", "tabletop_cli"]


class Player:
    """Someone at the full-screen table, whose clock moves only when they wait."""

    def __init__(self, state, seats=None, size=(80, 24)):
        self.now, self._entered = 100.0, 0.0
        seats = seats or ["human"] + ["random"] * (state.players - 1)
        self.session = Session(state, seats, pace=0.5, source=lambda: self.now)
        self.table = LiveTable(self.session)
        self.table.size = size

    @property
    def state(self):
        return self.session.state

    @property
    def screen(self):
        return str(self.table.draw().canvas)

    def wait(self, seconds):
        end = self.now + seconds
        self.table.tick()
        while (due := self.table.tick()) is not None and self.now + due < end:
            self.now += due + 1e-4
        self.now = end
        self.table.tick()

    def press(self, *keys, held=False):
        """Each Enter is a press of its own, unless the key is `held`."""
        for key in keys:
            if key == "enter":
                self.now = self._entered = max(self.now, self._entered + (0.03 if held else 0.2))
            self.table.key(key, self.now)
            self.table.tick()

    def read_recaps(self):
        """The screen with each recap that is waiting, as it is dismissed."""
        screens = []
        while self.table.scene().recap and not self.table.page:
            screens.append(self.screen)
            self.press("escape")
        return screens

    def lift_curtain(self):
        assert self.table.page.then
        self.wait(1)
        self.press("enter")

    def click_on(self, words, **how):
        y, line = next((y, s) for y, s in enumerate(self.screen.splitlines()) if words in s)
        self.click(line.index(words), y, **how)

    def click(self, x, y, **how):
        self.table.click(x, y, self.now, **how)
        self.table.tick()

    def confirm(self):
        self.now += 0.5
        self.click_on("Confirm")


def in_words(state, seat=0):
    """The lines of the plain table."""
    view = state.view(seat)
    return list(table_in_words(state.game, view, standing_of(state, view)))


def run(*arguments, typed=""):
    """The exit code, output and errors of a command whose input is a pipe."""
    out, errors, code = io.StringIO(), io.StringIO(), 0
    with (
        mock.patch("sys.stdin", io.StringIO(typed)),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(errors),
    ):
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as exit:
            code = exit.code
    return code, out.getvalue(), errors.getvalue()


class Terminal:
    """A command on a pseudo-terminal of 80 by 24. `seen` is all that it has written."""

    def __init__(self, *arguments):
        import pty
        import termios

        self.keyboard, screen = pty.openpty()
        termios.tcsetwinsize(screen, (24, 80))
        env = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS", "LINES")}
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), screen)
        self.process = subprocess.Popen(
            [*COMMAND, *arguments],
            env=env | {"TERM": "xterm-256color"},
            # A background job ignores Ctrl-C, and would hand that down.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            **streams,
        )
        os.close(screen)
        self._bytes, self._from = b"", 0

    @property
    def seen(self):
        return self._bytes.decode(errors="replace")

    def type(self, keys):
        self._from = len(self.seen)
        os.write(self.keyboard, keys.encode())

    def until(self, pattern):
        """Read until this is written after the last keys; with None, until the end."""
        deadline = time.monotonic() + 120
        while not (pattern and re.search(pattern, self.seen[self._from :])):
            assert time.monotonic() < deadline, self.seen[-2000:]
            if select.select([self.keyboard], [], [], 1)[0]:
                try:
                    chunk = os.read(self.keyboard, 65536)
                except OSError:
                    chunk = b""
                if not chunk:
                    assert pattern is None, self.seen[-2000:]
                    return
                self._bytes += chunk

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)
