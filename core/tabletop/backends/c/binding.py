"""Calling a compiled game, and being called back by it."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Any

from tabletop.backends.c.compiled_game import CompiledGame
from tabletop.backends.c.ffi import CGame, ffi
from tabletop.backends.c.packing import read_values
from tabletop.backends.python.callbacks import call_back
from tabletop.backends.python.machine import Answer, Failure
from tabletop.backends.rng import MASK
from tabletop.errors import TabletopError
from tabletop.ir import NONE

DONE, FAILED, STOPPED, BROKEN = range(4)
CALL_BACK = 60_000  # the work of calling a plugin's function


class Stopped(Exception):
    """The run was told to stop."""


class Run:
    """Plays games as a `Machine` would, on one thread at a time. `c` is the `Run *`."""

    def __init__(self, unit: CompiledGame) -> None:
        self.unit = unit
        self.c: Any = ffi().new("Run *")
        self.c.laid_out = unit.laid_out
        unit.library.tabletop_prepare(self.c)
        self._error: BaseException | None = None
        self._is_watched = bool(unit.shape.layout.program.gauge)
        if unit.reachable.callbacks:
            kind = "int(const void *, int, int64_t *)"
            self.c.call_back = self._kept = ffi().callback(kind, self._call_back, BROKEN)

    def _call_back(self, game: CGame, index: int, words: Any) -> int:
        self.c.work -= CALL_BACK * self._is_watched  # a plain search must count as Python does
        try:
            call = self.unit.reachable.callbacks[index]
            given = (words[at] for at in range(2**31))
            you = next(given)
            result = call_back(call, self.unit.unpack(game), you, *read_values(given, call.args))
            answer = [len(result), *result] if isinstance(result, list) else [result]
            words[0 : len(answer)] = answer
        except BaseException as error:  # nothing can be raised through C
            self._error, self.c.site = self._escaped() or error, NONE
            return FAILED if isinstance(error, Failure) else STOPPED
        return STOPPED if self.c.stop else DONE

    def _escaped(self) -> BaseException | None:
        """What a plugin's function raised that is no failure of the rules, such as Ctrl-C."""
        return None if isinstance(self._error, Failure) else self._error

    def check(self, status: int) -> None:
        """Raise what a status stands for."""
        if (status := STOPPED if self._escaped() else status) == DONE:
            return
        error, self._error = self._error, None
        if status == FAILED:
            raise error if error and self.c.site == NONE else Failure(self.c.site)
        if status == STOPPED:
            raise error if error and not isinstance(error, Failure) else Stopped
        raise TabletopError("the compiled game went wrong; try `--backend python`, and report it")

    def stop(self) -> None:
        """Make the call that is under way give up at its next decision. Any thread may."""
        self.c.stop = 1

    def patiently(self, call: Callable[[], int]) -> None:
        """Make a call that may take long, so that Ctrl-C still works, and check its status."""
        if threading.current_thread() is not threading.main_thread():
            return self.check(call())
        outcome: list[int | BaseException] = []
        done = threading.Event()

        def work() -> None:
            try:
                outcome.append(call())
            except BaseException as error:
                outcome.append(error)
            done.set()

        thread = threading.Thread(target=work)
        try:
            thread.start()
            while not done.wait(0.1):  # on Windows, an endless wait is deaf to Ctrl-C
                pass
        except BaseException:
            self.stop()
            if thread.ident:
                thread.join()
            self.c.stop, self._error = 0, None
            raise
        if isinstance(outcome[0], BaseException):
            raise outcome[0]
        return self.check(outcome[0])

    def start(self, seed: int) -> CGame:
        game = self.unit.new_game()
        self.check(self.c.start(self.c, game, seed & MASK))
        return game

    def options(self, game: CGame, seat: int) -> list[Answer]:
        c = self.c
        self.check(c.options(c, game, seat))
        return list(zip(c.groups[0 : c.count], c.values[0 : c.count], strict=True))

    def play(self, game: CGame, seat: int, group: int, value: int) -> None:
        """Give an answer that `options` offered."""
        self.check(self.c.play(self.c, game, seat, group, value))

    def play_out(self, game: CGame) -> None:
        self.check(self.c.play_out(self.c, game))

    def play_outs(self, game: CGame, count: int) -> int:
        """Play so many copies out, each drawing where the last left off. Return their moves."""
        scratch, moves = self.unit.new_game(), ffi().new("int64_t *")
        play_outs = self.unit.library.tabletop_play_outs
        self.patiently(lambda: play_outs(self.c, game, scratch, count, moves))
        return int(moves[0])

    def gauge(self, game: CGame, index: int, seat: int = 0, card: int = 0, zone: int = 0) -> int:
        """Work out one of the gauges of a game's watched form."""
        self.check(self.c.gauge(self.c, game, index, seat, card, zone))
        return int(self.c.value)

    def judge(self, game: CGame) -> tuple[tuple[int, ...], int]:
        self.check(self.c.judge(self.c, game))
        return tuple(self.c.scores[0 : self.unit.code.layout.players]), self.c.winners
