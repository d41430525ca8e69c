"""Playing a study's batches here or on a cluster, and picking up where an earlier run stopped."""

from __future__ import annotations

import json
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from tabletop.atomic_write import write_atomically
from tabletop.checksums import fingerprint
from tabletop.disk_cache import cache_folder
from tabletop.errors import TabletopError
from tabletop.lab.experiments.tally import Tally
from tabletop.lab.studies.batched import Batched
from tabletop.simulation.process_pool import MOST_JOBS, WorkerLost, cores, in_order, usable_jobs

FORMAT = 1
SAVE_SECONDS = 3.0
TRIES = 3

Show = Callable[[int], None]


def _ignore(_: object) -> None:
    pass


@dataclass(frozen=True, slots=True)
class Workers:
    """Where games are played: on `jobs` cores here, or by a Dask `scheduler`.

    `progress(total)` gives a function that is told the games done; `notice` is told the rest.
    """

    jobs: int | None = None
    scheduler: str | None = None
    progress: Callable[[int], AbstractContextManager[Show]] = lambda total: nullcontext(_ignore)
    notice: Callable[[str], None] = _ignore

    @property
    def threads(self) -> int:
        """For work on this machine."""
        return usable_jobs(self.jobs or cores(), MOST_JOBS)


def run(study: Batched, workers: Workers, *, keep: bool = False) -> Tally:
    """Play every batch once. They are added in order, so one number says which are done.

    With `keep`, the result stays on disk until `forget`: for one run of several.
    """
    done, tally = _recall(path := _path(study.fingerprint))
    if done == study.batches and keep:
        return tally
    total, saved = study.games_in(range(study.batches)), time.monotonic()
    played = study.games_in(range(done))
    if done:
        workers.notice(f"Going on from an earlier run, which played {played:,} of {total:,} games.")
    whole = True
    try:
        with workers.progress(total) as show, closing(_tallies(study, done, workers)) as tallies:
            show(played)
            for count, result in tallies:
                played += study.games_in(range(done, done + count))
                whole = False  # an interruption in the middle of adding must not be kept
                tally.merge(result)
                done, whole = done + count, True
                show(played)
                if time.monotonic() > saved + SAVE_SECONDS:
                    _keep(path, done, tally)
                    saved = time.monotonic()
    except BaseException:
        if done and whole:
            _keep(path, done, tally)
        raise
    if keep:
        _keep(path, done, tally)
    else:
        forget(study.fingerprint)
    return tally


def forget(study: str) -> None:
    """Given its fingerprint."""
    with suppress(OSError):
        _path(study).unlink()


def _path(study: str) -> Path:
    return cache_folder("lab") / f"{study[:32]}.json"


def _tallies(
    study: Batched, done: int, workers: Workers
) -> Generator[tuple[int, Tally], None, None]:
    if workers.scheduler is not None:
        from tabletop.lab.studies.dask_cluster import on_cluster

        yield from on_cluster(study, done, workers.scheduler, workers.notice)
        return
    study.prepare(jobs := workers.threads)
    if study.shares_threads:
        yield from _on_threads(study, done, jobs)
        return
    for tries_left in reversed(range(TRIES)):
        work = partial(_play_from, study, done)
        try:
            with closing(in_order(work, study.batches - done, jobs)) as results:
                for count, tally in results:
                    done += count
                    yield count, tally
            return
        except WorkerLost:
            if not tries_left:
                raise
            workers.notice("A worker was lost; its games are played again.")


def _on_threads(study: Batched, done: int, jobs: int) -> Iterator[tuple[int, Tally]]:
    pool, flying = ThreadPoolExecutor(jobs), deque[Future[Tally]]()
    waiting = (range(index, index + 1) for index in range(done, study.batches))
    try:
        while True:
            flying += (pool.submit(study.play, b) for b in islice(waiting, 2 * jobs - len(flying)))
            if not flying:
                return
            yield 1, flying.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _play_from(study: Batched, first: int, indices: range) -> tuple[int, Tally]:
    return len(indices), study.play(range(first + indices.start, first + indices.stop))


def _keep(path: Path, done: int, tally: Tally) -> None:
    content = json.dumps({"batches": done, "tally": tally.to_json()})
    heading = json.dumps({"tabletop_study": FORMAT, "checksum": fingerprint(content)})
    with suppress(TabletopError, OSError):  # with no cache folder a run still works
        write_atomically(path, f"{heading}\n{content}")


def _recall(path: Path) -> tuple[int, Tally]:
    """What an earlier run kept. Anything damaged is simply played again."""
    with suppress(OSError, ValueError):
        heading, content = path.read_text(encoding="utf-8").split("\n")
        if json.loads(heading) == {"tabletop_study": FORMAT, "checksum": fingerprint(content)}:
            kept = json.loads(content)
            return kept["batches"], Tally.from_json(kept["tally"])
    return 0, Tally()
