"""Playing a study's batches here or on a cluster, and picking up where an earlier run stopped."""

from __future__ import annotations

import json
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import islice, tee
from pathlib import Path

import platformdirs

from tabletop.engine.game import fingerprint
from tabletop.errors import TabletopError
from tabletop.files import write_atomically
from tabletop.lab.study import Batch, Study, play_batch
from tabletop.lab.tally import Tally

FORMAT = 1
SAVE_SECONDS = 3.0


@dataclass(frozen=True, slots=True)
class Workers:
    """Where games are played: on `jobs` cores here, or by a Dask `scheduler`.

    `progress` is told the games done and the games in all, and `notice` anything else.
    """

    jobs: int | None = None
    scheduler: str | None = None
    progress: Callable[[int, int], None] = lambda done, total: None
    notice: Callable[[str], None] = lambda text: None


def run(study: Study, workers: Workers) -> Tally:
    """Play every batch once. They are added in order, so one number says which are done."""
    path = platformdirs.user_cache_path("tabletop") / "lab" / f"{study.fingerprint[:32]}.json"
    done, tally = _recall(path)
    total, saved = study.games + study.skill_games, time.monotonic()
    played = sum(len(batch.numbers) for batch in islice(study.batches(), done))
    if done:
        workers.notice(f"Going on from an earlier run, which played {played:,} of {total:,} games.")
    batches, to_play = tee(islice(study.batches(), done, None))
    workers.progress(played, total)
    whole = True
    try:
        with closing(_tallies(study, to_play, workers)) as tallies:
            for batch, result in zip(batches, tallies, strict=True):
                whole = False  # an interruption in the middle of adding must not be kept
                tally.merge(result)
                done, played, whole = done + 1, played + len(batch.numbers), True
                workers.progress(played, total)
                if time.monotonic() > saved + SAVE_SECONDS:
                    _keep(path, done, tally)
                    saved = time.monotonic()
    except BaseException:
        if done and whole:
            _keep(path, done, tally)
        raise
    with suppress(OSError):
        path.unlink()
    return tally


def _tallies(study: Study, batches: Iterator[Batch], workers: Workers) -> Generator[Tally]:
    if workers.scheduler is not None:
        from tabletop.lab.cluster import on_cluster

        yield from on_cluster(study, batches, workers.scheduler, workers.notice)
    elif workers.jobs == 1:
        yield from (play_batch(study, batch) for batch in batches)
    else:
        from tabletop.lab.cores import on_cores

        yield from on_cores(study, batches, workers.jobs)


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
