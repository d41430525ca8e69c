"""Sharing numbered games among processes, so that the result does not depend on how many.

Each worker has a pipe of its own, which is why this is not a `ProcessPoolExecutor`. There, and in
loky, all workers answer through one pipe, and the parent waits for ever if one is killed while it
answers: by the system for want of memory, or by us at Ctrl-C.
"""

from __future__ import annotations

import io
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from multiprocessing.connection import wait
from typing import Any, TypeVar

from tabletop.backends.c.fallback import silence_notices
from tabletop.errors import TabletopError, UsageError
from tabletop.processors import processors

Result = TypeVar("Result")
Work = Callable[[range], Any]
Pipe = Any  # a `Connection`, or on Windows a `PipeConnection`

CHUNK_SECONDS = 0.1
MOST_JOBS = 256
MOST_WINDOWS_JOBS = 61  # as in the standard library: Windows waits on only so many pipes at once


class WorkerLost(TabletopError):
    """A worker process ended before it had answered. Its games can be played again."""


def cores() -> int:
    """The cores that this process may use."""
    return min(processors(), MOST_JOBS)


def usable_jobs(jobs: int, count: int) -> int:
    """How many processes share `count` games, when `jobs` are asked for."""
    if not 1 <= jobs <= MOST_JOBS:
        raise UsageError(f"jobs is from 1 to {MOST_JOBS}, not {jobs}")
    return min(jobs, max(count, 1), MOST_WINDOWS_JOBS if sys.platform == "win32" else MOST_JOBS)


def in_order(
    work: Callable[[range], Result], count: int, jobs: int = 1
) -> Generator[Result, None, None]:
    """Yield `work` of consecutive ranges that cover `range(count)`, each about a tenth of a second.

    An error is raised in its turn, after all that comes before it; `WorkerLost` is raised at once.
    Closing the iterator, or Ctrl-C, ends the workers at once. Each is given `work` only once.
    """
    jobs = usable_jobs(jobs, count)
    chunks = _Chunks(count, jobs)
    if jobs > 1:
        with _workers(work, jobs) as pipes:
            yield from _share(chunks, pipes)
    while numbers := chunks.next():
        began = time.perf_counter()  # on Windows, `monotonic` moves in steps of 16 ms
        result = work(numbers)
        chunks.took(numbers, time.perf_counter() - began)
        yield result


def follow_parent() -> None:
    """In a worker: leave Ctrl-C to the parent, and end when it does, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if isinstance(sys.stdout, io.TextIOWrapper):  # or what a plugin printed ends with the worker
        sys.stdout.reconfigure(line_buffering=True)

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=follow, daemon=True).start()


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


@dataclass(frozen=True, slots=True)
class _Answer:
    numbers: range
    seconds: float
    result: Any
    error: Exception | None


def _share(chunks: _Chunks, pipes: list[Pipe]) -> Iterator[Any]:
    idle, busy, done, due = pipes[:], list[Pipe](), dict[int, _Answer](), 0
    while True:
        with _noticing_loss():
            while idle and (numbers := chunks.next()):
                busy.append(idle.pop())
                busy[-1].send(numbers)
        while answer := done.pop(due, None):
            if answer.error is not None:
                raise answer.error
            due = answer.numbers.stop
            yield answer.result
        if not busy:
            return
        with _noticing_loss():
            ready: list[Pipe] = wait(busy)
            for pipe in ready:
                received: _Answer = pipe.recv()
                done[received.numbers.start] = received
                chunks.took(received.numbers, received.seconds)
                busy.remove(pipe)
                idle.append(pipe)


@contextmanager
def _noticing_loss() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):  # a plain OSError is a message that stops half way
        raise WorkerLost("a worker was killed, perhaps for want of memory") from None


def _can_fork() -> bool:
    """A fork starts at once with the game loaded, but is safe only on Linux, with one thread."""
    return sys.platform == "linux" and threading.active_count() == 1


@contextmanager
def _workers(work: Work, jobs: int) -> Iterator[list[Pipe]]:
    # A spawned worker is sent its work once all are starting. As an argument, a whole game would
    # fill the pipe, and each `start` would wait until that worker's Python was up.
    pickled = None if _can_fork() else pickle.dumps(work)
    context: Any = multiprocessing.get_context("spawn" if pickled else "fork")
    pipes, processes = list[Pipe](), []
    try:
        for _ in range(jobs):
            ours, theirs = context.Pipe()
            pipes.append(ours)
            arguments = theirs, None if pickled else work
            process = context.Process(target=_serve, args=arguments, daemon=True)
            with _holding_ctrl_c(spawning=bool(pickled)):
                process.start()
                processes.append(process)
            theirs.close()
        with _noticing_loss():
            for pipe in pipes if pickled else ():
                pipe.send_bytes(pickled)
        yield pipes
    finally:
        for process in processes:
            process.kill()
        for process in processes:
            process.join()
        for pipe in pipes:
            pipe.close()


@contextmanager
def _holding_ctrl_c(*, spawning: bool) -> Iterator[None]:
    """A worker inherits this, so that Ctrl-C cannot reach it before it is ready to ignore it."""
    if sys.platform == "win32":
        yield
        return
    if spawning:
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # or the first worker starts it, which ends the hold
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Pipe, inherited: Work | None) -> None:
    follow_parent()
    silence_notices()  # the parent has prepared the game, and has said what there is to say
    with suppress(EOFError, OSError):
        work = inherited or _unpickled_on_use(pipe.recv_bytes())
        while True:
            numbers, result, error = pipe.recv(), None, None
            began = time.perf_counter()
            try:
                result = work(numbers)
            except Exception as raised:
                error = raised
            pipe.send(_Answer(numbers, time.perf_counter() - began, result, error))


def _unpickled_on_use(pickled: bytes) -> Work:
    """So that a game which a worker cannot load is an error like any other."""
    load = cache(pickle.loads)
    return lambda numbers: load(pickled)(numbers)
