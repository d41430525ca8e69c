"""`trained`, `expert` and the levels at a table, and whole tables of them in C."""

import threading
from contextvars import copy_context

import pytest

import tabletop
from support import bot_games
from support.learning import needs_compiler, taught, thinker
from tabletop.backends.c import compiled_game, fallback, toolchain
from tabletop.bots import trained_bots
from tabletop.bots.learning import supply, thinking, training_watch
from tabletop.bots.learning.school import School
from tabletop.bots.learning.thinking import Effort
from tabletop.engine.imagining import Imagination
from tabletop.simulation import GameFailed, Simulation
from tabletop.simulation.tally import Tally

pytestmark = needs_compiler

# It pays the first player to name their own card, and so the second can guess it.
TELLING = """
players: 2
variables: {named: 0, guessed: 0}
setup: [{shuffle: deck}, {draw: 1, from: deck, to: hand}]
play:
  - {choose: 1, from: 1-6, as: named}
  - {choose: 1, from: 1-6, as: guessed, by: next_player}
score: 9 * (named == sum(hand.value)) + (guessed == sum(next_player.hand.value))
"""

# The rules hold the value of a hidden card while its guesser is asked.
HELD = """
players: 2
variables: {points: {per: player}}
setup: [{shuffle: deck}]
play:
  - let: {answer: top(deck).value}
  - {choose: 1, from: 1-6, as: guess}
  - {add: {points: 1}, if: guess == answer}
score: points
"""


@pytest.fixture(autouse=True)
def no_policies_in_memory(monkeypatch):
    monkeypatch.setattr(supply, "_supplies", {})


@pytest.mark.parametrize("bot", ["trained", "expert:iterations=20", "expert:seconds=0.01", "hard"])
def test_it_takes_the_best_card(bot, tmp_path):
    state = bot_games.load(tmp_path, bot_games.PICK_ONE).start(2, 1)
    assert bot_games.choice(state, bot).value == "Card 6"


def test_the_search_weighs_worlds_by_the_others_moves(tmp_path, monkeypatch):
    game = bot_games.load(tmp_path, TELLING)
    trained = taught(game, effort=3)
    monkeypatch.setattr(thinking.Thinker, "scores", lambda self: [0.0] * 6)  # only worlds count

    def right_guesses():
        count = 0
        for seed in range(18):
            state = game.start(2, seed)
            state.play(0, state.moves(0)[seed % 6])
            count += (
                thinker(trained, state, 1, seed, True).search(Effort(iterations=600)) == seed % 6
            )
        return count

    assert right_guesses() >= 16
    monkeypatch.setattr(Imagination, "glimpses", lambda *_: [])
    assert right_guesses() <= 9


@pytest.mark.parametrize("seats", [["trained", "trained"], ["random", "trained"]])
def test_a_whole_table_counts_the_games_that_the_referee_plays(seats):
    simulation = Simulation(tabletop.load("draft"), seats, seed=3)
    assert (simulation.prepare(), simulation._is_trained_table) == ("native", True)
    counted = Tally.empty(2)
    for state in map(simulation.play, range(12)):
        winners = sum(1 << seat for seat in state.winners)
        counted.add(state.scores, winners, len(state.record()["moves"]), state.unfinished)
    assert simulation.run(12) == simulation.run(12, jobs=2) == counted


def test_a_game_that_holds_a_secret_is_left_to_the_referee(tmp_path):
    simulation = Simulation(bot_games.load(tmp_path, HELD), ["trained"] * 2, seed=1)
    assert simulation.run(60).scores[0].total <= 22
    assert not simulation._is_trained_table


def test_so_is_one_that_holds_it_in_one_game_of_a_thousand(tmp_path):
    rare = HELD.replace("{points:", "{luck: 0, points:").replace(
        "  - let: {answer: top(deck).value}",
        "  - {roll: 1-1000, as: luck}\n  - let: {answer: top(deck).value if luck == 7 else 0}",
    )
    never = rare.replace("luck == 7", "luck == 0")
    games = (bot_games.load(tmp_path, rules) for rules in (rare, never))
    assert [Simulation(g, ["trained"] * 2)._is_trained_table for g in games] == [False, True]


def test_a_whole_table_reports_the_game_in_which_the_rules_fail(tmp_path):
    rules = bot_games.FAULTY.replace("sum(table.value)", "top(next_player.hand).value")
    with pytest.raises(GameFailed, match="zero"):
        Simulation(bot_games.load(tmp_path, rules), ["trained"] * 2, seed=1).run(100)


@pytest.mark.parametrize("patience", ["goes on", "goes on as it began"])
def test_where_people_wait_a_bot_moves_before_it_is_trained(patience, tmp_path, monkeypatch):
    state = bot_games.load(tmp_path, f"{bot_games.NIM}about: It {patience}.").start(2, 1)
    moved, train = threading.Event(), School.train
    monkeypatch.setattr(School, "train", lambda *given: moved.wait(60) and train(*given))
    impatient = copy_context()
    impatient.run(training_watch.patience.set, patience)
    assert impatient.run(bot_games.choice, state, "hard").value == 2
    assert impatient.run(trained_bots.hint, tabletop.Seat(state, 0)).value == 2
    assert impatient.run(supply.trained_for, state.game, 2) is None
    moved.set()
    [one] = supply._supplies.values()
    one.thread.join(60)
    assert bool(impatient.run(supply.trained_for, state.game, 2)) == (patience == "goes on")
    supply._supplies.clear()  # as in the next run
    monkeypatch.setattr(supply, "PATIENCE", 60)
    assert impatient.run(supply.trained_for, state.game, 2).policy.is_finished


def test_with_no_compiler_they_all_play_after_one_line_of_notice(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(toolchain, "compilers", list)
    monkeypatch.setattr(compiled_game, "tools", lambda: "none that the cache knows")
    monkeypatch.setattr(fallback, "_noticed", set())
    game = bot_games.load(tmp_path, bot_games.PICK_ONE + "about: No compiler.")
    for seats in (["trained", "trained"], ["expert:iterations=30", "hard"]):
        assert Simulation(game, seats, seed=1).run(3).wins == [3, 0]
    [line] = capsys.readouterr().err.splitlines()
    assert "no C compiler" in line


def test_a_machine_from_a_record_is_never_given_to_c(monkeypatch):
    state = tabletop.load("draft").start(2, 1)
    restored = tabletop.replay(state.resample(state.waiting[0], 1).record())
    monkeypatch.setattr(supply, "trained_for", None)
    assert bot_games.choice(restored, "expert:iterations=8") in restored.moves(state.waiting[0])


@pytest.mark.parametrize("bot", ["expert:seconds=0", "expert:iterations=-1", "trained:seconds=1"])
def test_bad_settings_are_refused(bot):
    with pytest.raises(tabletop.UsageError):
        tabletop.make_bot(tabletop.load("draft"), bot, 1)


def test_a_plain_search_can_overrule_the_policy_in_a_short_contest():
    game = tabletop.load("draft")
    trained, state = taught(game), game.start(2, 1)
    for favourite in range(3):
        one = thinker(trained, state, state.waiting[0], 1, searches=True)
        assert one.wants_opinions
        opinions = [float(at == favourite) for at in range(len(state.moves(state.waiting[0])))]
        assert one.search(Effort(iterations=20), opinions) == favourite
