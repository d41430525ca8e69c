"""The lab's C notes what its Python does, and the same wherever it runs."""

import pickle
from dataclasses import replace

import pytest

import tabletop
from support.lab_games import write_stall
from tabletop.lab.experiments.observations import Focus, Watcher
from tabletop.lab.experiments.tally import Tally
from tabletop.lab.experiments.transcript import transcribe
from tabletop.lab.native.study import NativeStudy, Style, _Batch
from tabletop.lab.studies import running, sizing
from tabletop.lab.studies.examiners import examiner_for
from tabletop.lab.studies.planning import Pilots, Request
from tabletop.lab.studies.running import Workers


@pytest.fixture
def study(tmp_path, in_c):
    game, request = (
        tabletop.load(write_stall(tmp_path, "name: Crown, cost: 1, value: 9")),
        Request(2),
    )
    table = examiner_for(game, Pilots.of([game], request), request, Workers(1)).table(2)
    odds = sizing.size_for(table.scouted, 1e7, 40, (), False).odds
    setup = replace(table.setup, method="deal", odds=odds, usual=(0.5, 0))
    return NativeStudy(Style(table.players), setup, games=40, size=7, seed=3)


def test_c_and_python_note_the_same_of_the_same_games(study):
    in_c, in_python, batch = running.run(study, Workers(1)), Tally(), _Batch(study)
    watcher = Watcher(Focus("deal", pairs=False, abilities=False))
    in_python.count(watcher.notes(transcribe(batch._replay(n, Tally(), 1))) for n in range(40))
    shared = ("length", "score", "margin", "ties", "wins", "place", "used", "win per point", "deal")
    for name in shared:
        assert in_python.only(name).sums
        for key in in_python.only(name).sums:
            assert in_c.row(key)[1:] == pytest.approx(in_python.row(key)[1:], abs=1e-3), key


def test_trials_do_not_change_the_games_that_they_branch_from(study):
    tried = running.run(study, Workers(1))
    plain = running.run(replace(study, setup=replace(study.setup, odds={})), Workers(1))
    assert tried.only("gain").sums and tried.only("plan").sums and not plain.only("gain").sums
    assert all(tried.only(name) == plain.only(name) for name in ("score", "wins", "chances"))


def test_threads_and_a_study_that_has_travelled_give_the_same(study):
    alone = running.run(study, Workers(1))
    assert running.run(study, Workers(2)) == alone
    assert running.run(pickle.loads(pickle.dumps(study)), Workers(1)) == alone


def test_dask_gives_the_same(study):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        spread = running.run(study, Workers(scheduler=cluster.scheduler_address))
    assert spread == running.run(study, Workers(1))
