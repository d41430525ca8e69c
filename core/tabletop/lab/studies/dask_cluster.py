"""Playing batches on a Dask cluster, which plays those of a lost worker again."""

from __future__ import annotations

import logging
import pickle
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from functools import lru_cache
from importlib.metadata import version
from itertools import islice
from typing import Any

from tabletop.errors import TabletopError, UsageError
from tabletop.extras import require
from tabletop.lab.experiments.tally import Tally
from tabletop.lab.studies.batched import Batched

CONNECT_SECONDS = 4
AHEAD = 4  # batches in flight for each thread of the cluster
_AGAIN = "the games so far are kept, so run the same command again"


def on_cluster(
    study: Batched, done: int, address: str, notice: Callable[[str], None]
) -> Iterator[tuple[int, Tally]]:
    """Yield the tally of each batch after those that are done, in order."""
    distributed = require("distributed", "cluster")
    with _connect(distributed, address) as client:
        try:
            if not client.nthreads():
                notice(f"Waiting for a worker: start one with `dask worker {address}`.")
            yield from _play(client, study, iter(range(done, study.batches)))
        except distributed.KilledWorker:
            raise TabletopError(f"the same games stopped several workers; {_AGAIN}") from None
        except (ImportError, RuntimeError) as error:
            raise TabletopError(
                f"the cluster cannot run the games ({error}): install this same Tabletop, "
                "with its `cluster` extra, on the scheduler and every worker"
            ) from None
        except (CancelledError, OSError):
            raise TabletopError(f"lost the scheduler at {address}; {_AGAIN}") from None


def _connect(distributed: Any, address: str) -> Any:
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        host, port = distributed.comm.get_address_host_port(address)
        if not host or not 0 < port < 65536:
            raise ValueError
    except (ValueError, NotImplementedError):
        raise UsageError(f'a scheduler is written like tcp://host:8786, not "{address}"') from None
    try:
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, RuntimeError, TypeError):
        raise TabletopError(
            f"cannot reach a Dask scheduler at {address}: start one with `dask scheduler`, "
            "or leave out --scheduler to use this machine's cores"
        ) from None


def _play(client: Any, study: Batched, batches: Iterator[int]) -> Iterator[tuple[int, Tally]]:
    """A study can hold a policy of some megabytes, so it is sent once. It is sent as a task, which
    the scheduler can run again if the worker that had the result is lost."""
    ours, flying = version("tabletop-engine"), deque[Any]()
    with warnings.catch_warnings(action="ignore"):  # of its size
        sent = client.submit(bytes, pickle.dumps(study), pure=False)
    while True:
        room = AHEAD * max(sum(client.nthreads().values()), 2) - len(flying)
        for batch in islice(batches, max(room, 0)):
            flying.append(client.submit(_there, ours, sent, batch, pure=False, priority=-batch))
        if not flying:
            return
        yield flying.popleft().result()


def _there(ours: str, study: bytes, batch: int) -> tuple[int, Tally]:
    if (theirs := version("tabletop-engine")) != ours:
        raise TabletopError(f"a worker has Tabletop {theirs}, and this is {ours}: install the same")
    return 1, _unpickled(study).play(range(batch, batch + 1))


@lru_cache(maxsize=1)
def _unpickled(study: bytes) -> Batched:
    found: Batched = pickle.loads(study)
    return found
