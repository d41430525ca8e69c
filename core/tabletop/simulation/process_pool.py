"""Sharing numbered games among processes, so that the result does not depend on how many."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from tabletop.errors import TabletopError, UsageError

Result = TypeVar("Result")

CHUNK_SECONDS = 0.1
MOST_JOBS = 256


def cores() -> int:
    """The cores that this process may use."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(count or 1, MOST_JOBS)


def in_order(
    work: Callable[[range], Result], count: int, jobs: int = 1
) -> Generator[Result, None, None]:
    """Yield `work` of consecutive ranges that cover `range(count)`, each about a tenth of a second.

    An error is raised in its turn, after all that comes before it. Closing the iterator, or
    Ctrl-C, ends the workers at once.
    """
    if not 1 <= jobs <= MOST_JOBS:
        raise UsageError(f"jobs is from 1 to {MOST_JOBS}, not {jobs}")
    chunks = _Chunks(count, jobs)
    if min(jobs, count) > 1:
        with _workers(work, min(jobs, count)) as pipes:
            yield from _share(chunks, pipes)
    while numbers := chunks.next():
        began = time.monotonic()
        result = work(numbers)
        chunks.took(numbers, time.monotonic() - began)
        yield result


class _Chunks:
    """Cuts ranges to the pace seen so far, and smaller near the end, so all finish together."""

    def __init__(self, count: int, jobs: int) -> None:
        self._count, self._jobs, self._start, self._size = count, jobs, 0, 1

    def next(self) -> range:
        start, left = self._start, self._count - self._start
        self._start += min(self._size, -(-left // self._jobs))
        return range(start, self._start)

    def took(self, numbers: range, seconds: float) -> None:
        self._size = max(int(len(numbers) * min(CHUNK_SECONDS / max(seconds, 1e-9), 8)), 1)


def _share(chunks: _Chunks, pipes: list[Connection]) -> Iterator[Any]:
    idle, busy, done, due = pipes[:], dict[Any, range](), dict[int, Any](), 0
    while True:
        try:
            while idle and (numbers := chunks.next()):
                busy[idle[-1]] = numbers
                idle.pop().send(numbers)
            while due in done:
                due, result, error = done.pop(due)
                if error:
                    raise error
                yield result
            if not busy:
                return
            for pipe in wait(list(busy)):
                assert isinstance(pipe, Connection)
                numbers, (result, error, seconds) = busy.pop(pipe), pipe.recv()
                done[numbers.start] = numbers.stop, result, error
                chunks.took(numbers, seconds)
                idle.append(pipe)
        except (EOFError, ConnectionError):
            raise TabletopError("a worker was killed, perhaps for want of memory") from None


@contextmanager
def _workers(work: Callable[[range], object], jobs: int) -> Iterator[list[Connection]]:
    # A fork starts at once with the game loaded, but is safe only while there is one thread.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    context: Any = multiprocessing.get_context("fork" if can_fork else "spawn")
    pipes, processes = list[Connection](), []
    try:
        for _ in range(jobs):
            ours, theirs = context.Pipe()
            pipes.append(ours)
            arguments = work, theirs, pipes if can_fork else []
            process = context.Process(target=_serve, args=arguments, daemon=True)
            process.start()
            processes.append(process)
            theirs.close()
        yield pipes
    finally:
        for process in processes:
            process.kill()
        for process in processes:
            process.join()
        for pipe in pipes:
            pipe.close()


def _serve(work: Callable[[range], object], pipe: Connection, inherited: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for other in inherited:  # or this worker would never notice that its parent had gone
        other.close()
    with suppress(EOFError, ConnectionError):
        while True:
            numbers, began = pipe.recv(), time.monotonic()
            try:
                answer: tuple[object, Exception | None] = work(numbers), None
            except Exception as error:
                answer = None, error
            pipe.send((*answer, time.monotonic() - began))
