"""Pupils who play a game in C, each on a thread of its own."""

from __future__ import annotations

import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, NamedTuple

from tabletop.backends import c as native
from tabletop.bots.learning.lens import Lens

PARTS = 1024  # of a unit, in the sums that are not counts

Task = Callable[[int], int | None]


class Totals(NamedTuple):
    """The `Sums` of c/lens.h, over all pupils."""

    games: int
    failed: int
    decisions: int
    deals: int
    work: int
    surprise: int
    returns: int
    worth: int
    wins: int
    score: int


class Classroom:
    """Its threads are not a pool's, so that a program need not wait for them to end."""

    def __init__(self, lens: Lens, jobs: int) -> None:
        self.lens, self.library, ffi = lens, lens.compiled.library, native.ffi()
        self.runs = [native.Run(lens.compiled.unit) for _ in range(jobs)]
        made = (self.library.pupil_new(run.c, lens.c) for run in self.runs)
        self._own = [ffi.gc(pupil, self.library.learner_free) for pupil in made]
        if not all(self._own):
            raise MemoryError
        self.pupils = ffi.new("void *[]", self._own)
        self._tasks = [SimpleQueue[Task | None]() for _ in range(1, jobs)]
        self._statuses = [SimpleQueue[int | None]() for _ in self._tasks]
        for at in range(1, jobs):
            threading.Thread(target=self._serve, args=(at,), daemon=True).start()

    def __enter__(self) -> Classroom:
        return self

    def __exit__(self, *_: object) -> None:
        for run in self.runs:
            run.stop()
        for tasks in self._tasks:
            tasks.put(None)

    def each(self, task: Task) -> None:
        """Run a task for each pupil at once, given its number. It returns a status, if any."""
        for tasks in self._tasks:
            tasks.put(task)
        statuses = [task(0), *(statuses.get() for statuses in self._statuses)]
        for run, status in zip(self.runs, statuses, strict=True):
            run.check(status or 0)

    def play(self, call: Callable[..., int], *args: Any, games: range) -> Totals:
        """Share out the games with these numbers."""
        following = native.ffi().new("int64_t *", games.start)
        self.each(lambda at: call(self.pupils[at], *args, following, games.stop))
        return self.totals()

    def totals(self) -> Totals:
        """The sums since they were last taken."""
        sums, rows = native.ffi().new("Sums *"), []
        for pupil in self._own:
            self.library.pupil_sums(pupil, sums)
            rows.append([getattr(sums, name) for name in Totals._fields])
        return Totals(*map(sum, zip(*rows, strict=True)))

    def _serve(self, at: int) -> None:
        while task := self._tasks[at - 1].get():
            self._statuses[at - 1].put(task(at))
