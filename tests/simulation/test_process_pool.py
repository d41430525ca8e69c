"""The pool keeps its promises whether workers are forked, as on Linux, or spawned, as elsewhere."""

import multiprocessing
import subprocess
import sys
import time
from types import SimpleNamespace

import psutil
import pytest

import tabletop
from support import bot_games, pool_work
from tabletop.simulation import Arena, Simulation, process_pool
from tabletop.simulation.process_pool import WorkerLost, in_order, usable_jobs

pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")

INTERRUPTED_AT_START = """
import os, signal, sys
from tabletop.simulation import process_pool

signal.signal(signal.SIGINT, signal.default_int_handler)
if __name__ == "__main__":
    os.register_at_fork(after_in_child=lambda: signal.raise_signal(signal.SIGINT))
    process_pool._can_fork = lambda: sys.argv[1] == "fork"
    print(list(process_pool.in_order(list, 2, jobs=2)))
else:
    signal.raise_signal(signal.SIGINT)
"""


@pytest.fixture(params=["fork", "spawn"])
def start_method(request, monkeypatch):
    if request.param == "fork" and sys.platform != "linux":
        pytest.skip("workers are forked only on Linux")
    monkeypatch.setattr(process_pool, "_can_fork", lambda: request.param == "fork")
    return request.param


@pytest.fixture
def spawned(monkeypatch):
    monkeypatch.setattr(process_pool, "_can_fork", lambda: False)


@pytest.fixture(autouse=True)
def no_worker_is_left():
    before = set(multiprocessing.active_children())
    yield
    assert set(multiprocessing.active_children()) <= before


def test_workers_cover_every_number_once_and_in_order(start_method):
    assert [n for part in in_order(list, 500, jobs=3) for n in part] == list(range(500))


def test_an_error_comes_in_its_turn_and_as_itself(start_method):
    seen = []
    with pytest.raises(ConnectionError, match=r"^7$"):
        for part in in_order(pool_work.fail_from_seven, 100, jobs=2):
            seen += part
    assert seen and seen == list(range(len(seen)))


def test_closing_does_not_wait_for_busy_workers(start_method):
    parts = in_order(pool_work.sleep_after_the_first, 10, jobs=2)
    next(parts)
    began = time.monotonic()
    parts.close()
    assert time.monotonic() - began < 30


def test_a_worker_that_ends_is_lost(start_method):
    with pytest.raises(WorkerLost):
        list(in_order(pool_work.exit_at_once, 10, jobs=2))


def test_a_worker_killed_while_it_answers_is_lost(start_method):
    others = set(multiprocessing.active_children())
    parts = in_order(pool_work.answer_at_length, 10**6, jobs=2)
    next(parts)
    time.sleep(0.5)
    for worker in set(multiprocessing.active_children()) - others:
        worker.kill()
    with pytest.raises(WorkerLost):
        for _ in parts:
            pass


def test_busy_workers_end_with_a_killed_parent(start_method):
    command = [sys.executable, pool_work.__file__, start_method]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as parent:
        workers = [psutil.Process(int(parent.stdout.readline())) for _ in range(2)]
        parent.kill()
        try:
            assert parent.communicate(timeout=60)[0] == b""  # they hold the pipe while they live
        except subprocess.TimeoutExpired:
            for worker in workers:
                worker.kill()
            raise


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot hold a signal back")
def test_ctrl_c_does_not_reach_a_worker_that_is_still_starting(start_method, tmp_path):
    (script := tmp_path / "interrupted.py").write_text(INTERRUPTED_AT_START)
    done = subprocess.run([sys.executable, script, start_method], capture_output=True, check=False)
    assert (done.stdout, done.stderr) == (b"[[0], [1]]\n", b"")


def test_a_spawned_worker_loads_its_work_once(spawned):
    answers = list(in_order(pool_work.CountsLoads(), 10**6, jobs=2))
    assert len(answers) > len({pid for pid, _ in answers}) == 2
    assert {loads for _, loads in answers} == {1}


def test_work_that_a_spawned_worker_cannot_load_says_why(spawned):
    with pytest.raises(ValueError, match="no number"):
        list(in_order(pool_work.CannotBeLoaded(), 10, jobs=2))


def test_spawned_workers_play_the_same_games(spawned):
    draft = tabletop.load("draft")
    simulation = Simulation(draft, ["random"] * 2, 5, "python")
    assert simulation.run(40, jobs=2) == simulation.run(40)
    arena = Arena(draft, ["easy", "random"], backend="python")
    each = [arena.standings(range(number, number + 1)) for number in (0, 1)]
    assert list(in_order(arena.standings, 2, jobs=2)) == each


def test_spawned_workers_do_not_repeat_a_notice(spawned, tmp_path, monkeypatch, capfd):
    monkeypatch.delenv("TABLETOP_BACKEND", raising=False)
    monkeypatch.setenv("CC", '"unclosed')
    monkeypatch.setattr("tabletop.backends.c.fallback._noticed", set())
    Simulation(bot_games.load(tmp_path, bot_games.NIM), ["random"] * 2).run(10, jobs=2)
    assert capfd.readouterr().err.count("running in Python") == 1


@pytest.mark.parametrize(("platform", "most"), [("win32", 61), ("darwin", 200)])
def test_jobs_are_capped_by_the_games_and_on_windows(monkeypatch, platform, most):
    monkeypatch.setattr(process_pool, "sys", SimpleNamespace(platform=platform))
    assert [usable_jobs(200, games) for games in (0, 3, 1000)] == [1, 3, most]
