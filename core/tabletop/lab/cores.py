"""Playing batches in worker processes on this machine."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import islice

from tabletop.errors import TabletopError
from tabletop.lab.study import Batch, Study, play_batch
from tabletop.lab.tally import Tally

AHEAD = 4  # batches in flight for each worker
RESTARTS = 3


def on_cores(study: Study, batches: Iterator[Batch], jobs: int | None) -> Iterator[Tally]:
    """Yield each batch's tally, in order. If a worker dies, what was in flight is played again."""
    jobs, owed = jobs or _cores(), deque[Batch]()
    for _ in range(RESTARTS):
        pool, flying = ProcessPoolExecutor(jobs, initializer=_enlist), deque[Future[Tally]]()
        try:
            while True:
                owed += islice(batches, AHEAD * jobs - len(owed))
                if not owed:
                    return
                flying += [pool.submit(play_batch, study, b) for b in list(owed)[len(flying) :]]
                yield flying.popleft().result()
                owed.popleft()
        except BrokenProcessPool:
            continue
        finally:
            for process in list(pool._processes.values()):
                process.kill()
            pool.shutdown(cancel_futures=True)
    raise TabletopError("the workers keep dying; try --jobs 1, which goes on from here")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _enlist() -> None:
    """Ctrl-C is for the parent to deal with, and a worker does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow, daemon=True).start()
