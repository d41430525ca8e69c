"""`tabletop simulate` and `tabletop arena`, as a person runs them."""

import json
import re

import pytest

import tabletop
from support import bot_games
from tabletop.match.saves import read_save
from tabletop.simulation import Simulation
from tabletop_cli.main import main


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setenv("TABLETOP_BACKEND", "python")

    def run(*arguments):
        with pytest.raises(SystemExit) as exit:
            main([*map(str, arguments)])
        return exit.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def pick_one(tmp_path):
    return bot_games.write(tmp_path, bot_games.PICK_ONE)


def test_simulate_counts_wins_scores_and_lengths(run, pick_one):
    arguments = "simulate", pick_one, "--seats", "greedy,greedy", "--games", 10, "--jobs", 1
    code, out, _ = run(*arguments, "--json")
    found = json.loads(out)
    assert (code, found["games"], found["backend"], found["wins"]) == (0, 10, "python", [10, 0])
    assert [scores["mean"] for scores in found["scores"]] == [6, 5]
    assert found["moves"]["max"] == 2
    assert re.search(r"1 +greedy +10 +100.0% +72.2 to 100.0% +6.00", run(*arguments)[1])


def test_a_run_without_a_seed_tells_the_one_that_repeats_it(run, pick_one):
    arguments = "simulate", pick_one, "--games", 50, "--jobs", 1, "--json"
    first = json.loads(run(*arguments)[1])
    assert json.loads(run(*arguments, "--seed", first["seed"])[1])["scores"] == first["scores"]


def test_the_arena_gives_rates_with_intervals(run, pick_one):
    arguments = (
        "arena",
        pick_one,
        "--seats",
        "greedy,search:iterations=30",
        "--games",
        10,
        "--jobs",
        1,
    )
    assert re.search(r"greedy +10 +50.0% +23.7 to 76.3% +50.0% +5.50", run(*arguments)[1])
    assert [bot["win_rate"] for bot in json.loads(run(*arguments, "--json")[1])["bots"]] == [
        0.5
    ] * 2


def test_ctrl_c_prints_the_games_so_far(run, pick_one, monkeypatch):
    tally = Simulation.tally

    def interrupted(self, numbers):
        if numbers.start:
            raise KeyboardInterrupt
        return tally(self, numbers)

    monkeypatch.setattr(Simulation, "tally", interrupted)
    code, out, err = run("simulate", pick_one, "--jobs", 1, "--json")
    assert (code, json.loads(out)["games"], json.loads(out)["interrupted"]) == (130, 1, True)
    assert "interrupted after 1 game" in err


def test_a_failing_game_leaves_its_record(run, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    code, out, err = run(
        "simulate", bot_games.write(tmp_path, bot_games.FAULTY), "--seed", 1, "--jobs", 1
    )
    assert (code, out) == (1, "")
    assert re.search(r"tiny.yaml:\d+:\d+: .*zero", err)
    with pytest.raises(tabletop.PlayError, match="zero"):
        read_save(err.split("tabletop replay ")[1].strip("\n'\"")).state()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("simulate --seats human,random", "only bots"),
        ("simulate --seats greedy,gredy", 'did you mean "greedy"'),
        ("simulate --seats greedy", "for 2 players"),
        ("simulate --games 0", "--games"),
        ("simulate --jobs 0", "--jobs"),
        ("simulate --backend nativ", 'did you mean "native"'),
        ("arena --seats greedy", "2 to 12 bots"),
        ("arena --players 5", "for 2 players"),
    ],
)
def test_a_bad_command_line_is_refused(run, pick_one, arguments, message):
    code, out, err = run(*arguments.split(), pick_one)
    assert (code, out) == (2, "")
    assert message in err
