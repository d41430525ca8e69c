"""However and wherever a study is run, it gives the same tally."""

import multiprocessing
import socket
import subprocess
import sys
from contextlib import ExitStack, nullcontext
from unittest.mock import Mock

import platformdirs
import pytest

from support import user_folders
from support.lab_games import parade, run, write_parade
from tabletop import TabletopError
from tabletop.lab.studies import running
from tabletop.lab.studies.planning import Request, plan
from tabletop.lab.studies.running import Workers
from tabletop.simulation.process_pool import WorkerLost


@pytest.fixture
def study(tmp_path, monkeypatch):
    user_folders.move(monkeypatch, tmp_path, "cache")
    planned = plan([parade(tmp_path, "{name: Giant, value: 9}")], Request(None, 61, "random"))
    for file in tmp_path.glob("*.yaml"):
        file.unlink()  # the rules travel with the job
    return planned


def halfway(act):
    """Progress that does something once, when half the games are done."""
    acts = [act]
    return lambda total: nullcontext(lambda done: acts and 2 * done >= total and acts.pop()())


def interrupt():
    raise KeyboardInterrupt


def test_a_killed_process_loses_no_games_and_counts_none_twice(study):
    def kill():
        multiprocessing.active_children()[0].kill()

    alone = running.run(study, Workers(jobs=1))
    assert alone.games("length", 0) == 61
    assert running.run(study, Workers(jobs=2, progress=halfway(kill))) == alone


@pytest.mark.parametrize(("kind", "tries"), [(WorkerLost, running.TRIES), (TabletopError, 1)])
def test_only_a_lost_worker_is_tried_again(study, monkeypatch, kind, tries):
    pool = Mock(side_effect=kind("a worker was killed"))
    monkeypatch.setattr(running, "in_order", pool)
    with pytest.raises(kind):
        running.run(study, Workers(jobs=2))
    assert pool.call_count == tries


@pytest.mark.parametrize("damaged", [False, True])
def test_an_interrupted_run_goes_on(study, damaged):
    with pytest.raises(KeyboardInterrupt):
        running.run(study, Workers(jobs=1, progress=halfway(interrupt)))
    (kept,) = (platformdirs.user_cache_path("tabletop") / "lab").iterdir()
    if damaged:
        kept.write_text(kept.read_text().replace("4294967296", "4294967297"))
    seen = []
    resumed = running.run(study, Workers(1, progress=lambda total: nullcontext(seen.append)))
    assert (seen[0] == 0) == damaged and not kept.exists()
    assert resumed == running.run(study, Workers(jobs=1))


def test_two_dask_workers_of_which_one_is_killed_give_the_local_result(study):
    distributed = pytest.importorskip("distributed")
    with ExitStack() as stack:
        cluster = distributed.LocalCluster(0, host="127.0.0.1", dashboard_address=None)
        address = stack.enter_context(cluster).scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--nthreads", "1"]
        command += ["--host", "127.0.0.1", "--no-nanny", "--no-dashboard"]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
        for worker in workers:
            stack.callback(worker.wait)
            stack.callback(worker.kill)
        cluster.wait_for_workers(2, timeout=180)
        spread = running.run(study, Workers(scheduler=address, progress=halfway(workers[0].kill)))
        assert workers[0].wait(10) and workers[1].poll() is None
    assert spread == running.run(study, Workers(jobs=1))


def test_an_unreachable_scheduler_is_a_clear_error(tmp_path, capsys, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("tabletop.lab.studies.dask_cluster.CONNECT_SECONDS", 0.5)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))  # ours, and not listening
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        code, out, err = run(capsys, "balance", write_parade(tmp_path), "--scheduler", address)
    assert (code, out) == (1, "")
    assert f"cannot reach a Dask scheduler at {address}" in err
