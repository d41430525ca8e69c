"""A whole game's history is bounded, however it is filled, and the error names the step."""

import tracemalloc

import pytest

import tabletop
from tabletop.backends.python import event_weights
from tabletop.checking.trial_games import try_out
from tabletop.engine.game import referee_of
from tabletop.simulation.runner import GameFailed, Simulation

LIMIT = 2_000_000  # stands in for the real one, so that these are quick
LONG = "word " * 400
GAME = """\
tabletop: 1
name: Endless
players: 2-12
traits: {{value: number}}
cards: [{{name: A, value: 1, copies: 1000}}, {{name: B, value: 2, copies: 1000}}]
zones:
  deck: {{seen_by: nobody, starts_with: cards}}
  row: {{seen_by: everyone, called: {called}}}
variables: {{n: {{shown: false}}, count: 0}}
setup: [{{draw: 1, from: deck, to: row}}, {{draw: 1, from: deck, to: row, pick: bottom}}]
play:
  - repeat:
    - {{may: Go, do: {{set: {{n: 0}}}}}}
    - repeat: {times}
      do:
        - {step}
"""
STEP_LINE = 16
FILLERS = {
    "say": "{say: x}",
    "long say": f"{{say: '{LONG} {{count}}'}}",
    "variable": "{add: {count: 1}}",
    "tell": "{tell: top(row), whether: card.value == 2}",
    "move": "{move: bottom(row), to: row}",
    "swap": "{swap: row}",
    "cut": "{cut: deck}",
    "shuffle": "{shuffle: deck}",
    "mix": "{draw: 1, from: deck, to: deck, where: card.value == 1}",
    "roll": "{roll: 1-6, as: n}",
    "peek": "{peek: top(deck)}",
    "show": "{show: row}",
    "sort": "{sort: deck, lowest_first: -card.value if top(deck).value == 2 else card.value}",
}


@pytest.fixture(autouse=True)
def small_limit(monkeypatch):
    monkeypatch.setattr(event_weights, "MAX_HISTORY", LIMIT)


def endless(folder, step, times=5, called="row", label="Go"):
    text = GAME.format(step=step, times=times, called=called).replace("Go", label)
    (path := folder / "game.yaml").write_text(text)
    return tabletop.load(path)


def play_until_refused(state):
    with pytest.raises(tabletop.PlayError, match="too much has happened") as caught:
        while not state.over:
            state.play(0, state.moves(0)[0])
    return caught.value


def peak_of(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("kind", FILLERS)
def test_the_error_names_the_step_that_fills_the_history(tmp_path, kind):
    game = endless(tmp_path, FILLERS[kind], times=200)
    problem = play_until_refused(game.start(2, seed=1)).problem
    assert (problem.code, problem.line) == ("limit", STEP_LINE)


@pytest.mark.parametrize(
    ("step", "words"),
    [
        *((FILLERS[kind], {}) for kind in ("say", "long say", "tell", "move", "swap", "cut")),
        *((FILLERS[kind], {}) for kind in ("shuffle", "roll", "peek")),
        (FILLERS["move"], {"called": LONG}),
        ("{set: {n: 1}}", {"label": LONG}),
    ],
    ids=lambda given: str(given)[:16],
)
def test_a_full_history_with_every_log_read_takes_no_more_than_the_limit(tmp_path, step, words):
    game = endless(tmp_path, step, **words)
    state = game.start(12, seed=1)

    def fill_and_read():
        play_until_refused(state)
        for viewer in (*range(12), None, "all"):
            state.log(viewer)

    # The record in the error is on top, with the ruleset in it.
    assert peak_of(fill_and_read) < 1.5 * LIMIT


def test_the_refused_move_changes_nothing_and_its_record_repeats_it(tmp_path):
    state = endless(tmp_path, "{shuffle: row}").start(2, seed=1)
    error = play_until_refused(state)
    record = state.record()
    assert error.record["moves"][:-1] == record["moves"]
    twin = tabletop.replay(record)
    assert (state.view("all"), state.log(0)) == (twin.view("all"), twin.log(0))
    assert referee_of(state).machine.noted == referee_of(twin).machine.noted
    with pytest.raises(tabletop.PlayError) as again:
        tabletop.replay(error.record)
    assert again.value.problem.line == error.problem.line


def test_a_copy_has_no_more_room_than_its_original(tmp_path):
    state = endless(tmp_path, FILLERS["say"]).start(2, seed=1)
    play_until_refused(state)
    play_until_refused(twin := state.copy())
    assert twin.record() == state.record()


def test_a_playout_has_no_such_limit(tmp_path):
    machine = referee_of(endless(tmp_path, FILLERS["swap"]).start(2, seed=1)).machine.copy()
    machine.play_out()
    assert machine.moves == 10_000


def test_a_simulation_of_random_games_meets_the_limit_in_its_first(tmp_path):
    with pytest.raises(GameFailed, match="too much has happened") as caught:
        Simulation(endless(tmp_path, FILLERS["say"]), ["random"] * 2, backend="python").run(1)
    assert caught.value.number == 0


def test_checking_fills_a_history_only_once(tmp_path):
    trial = try_out(endless(tmp_path, FILLERS["say"]), [2], seed=0)
    assert (trial.games, len(trial.failures)) == (1, 1)


@pytest.mark.parametrize("name", ["crazy-eights", "hearts", "draft"])
def test_an_ordinary_game_has_room_for_30000_moves(name, monkeypatch):
    monkeypatch.undo()
    state = tabletop.load(name).start(seed=1)
    machine = referee_of(state).machine
    while not state.over:
        state.play(seat := state.waiting[0], state.moves(seat)[0])
    assert machine.noted / machine.moves * 30_000 < event_weights.MAX_HISTORY
