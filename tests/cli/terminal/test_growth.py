"""The work of a game grows in step with its moves. It is counted, and never timed."""

import gc
from collections import Counter

import pytest

import tabletop
from support.terminal_driver import Player, run
from tabletop.engine import logs, records
from tabletop.engine.knowledge.tracking import Knowledge
from tabletop.match import timeline
from tabletop.match.saves import read_save
from tabletop_cli.terminal import autosave, plain_mode
from tabletop_cli.terminal.replay_viewer import Replay, states_of
from tabletop_cli.terminal.session import Session

GAME = """\
tabletop: 1
name: Long
players: 2
cards: standard
zones:
  deck: {{seen_by: nobody, starts_with: cards, refill_from: bin}}
  hand: {{per: player, seen_by: {seen_by}}}
  bin: {{seen_by: everyone, layout: pile}}
setup: [{{shuffle: deck}}, {{deal: 5, from: deck, to: hand}}]
play:
  - take_turns: clockwise
    rounds: {rounds}
    do: [{{draw: 1, from: deck, to: hand}}, {{choose: 1, from: hand, to: bin}}]
  - {end}
"""
FEW, MANY = 100, 400
# Work that grows in step is 4 times as much, and work that grows with the square 16 times.
IN_STEP = 6


@pytest.fixture
def long_game(tmp_path):
    def write(moves, seen_by="owner", end="{say: Done}"):
        path = tmp_path / "long.yaml"
        path.write_text(GAME.format(rounds=moves // 2, seen_by=seen_by, end=end))
        return path

    return write


@pytest.fixture
def growth(monkeypatch):
    """By how much more often events are read in a longer game: for logs, records or knowledge."""
    count = Counter()

    def counting(owner, name, amount):
        real = getattr(owner, name)

        def counted(*args):
            count["events"] += amount(*args)
            return real(*args)

        monkeypatch.setattr(owner, name, counted)

    counting(logs.Log, "_add", lambda *_: 1)
    counting(records, "outcomes", lambda _, events: len(events))
    counting(Knowledge, "catch_up", lambda _, events, __: len(events))

    def ratio(work):
        totals = []
        for moves in (FEW, MANY):
            count.clear()
            work(moves)
            totals.append(count["events"])
        return totals[1] / totals[0]

    return ratio


def play(path, seats, moves=0):
    save = path.with_suffix(".json")
    flags = "--seed", 1, "--seats", seats, "--output", save, "--force"
    return *run("play", path, *flags, typed="1\n" * 2 * moves), save


@pytest.mark.parametrize(
    ("seats", "seen_by"),
    [
        ("random,random", "owner"),
        ("human,random", "owner"),
        ("human,human", "owner"),
        ("human,human", "everyone"),
    ],
)
def test_playing_resuming_and_replaying_grow_in_step(growth, long_game, seats, seen_by):
    def work(moves):
        *_, save = play(long_game(moves, seen_by), seats, moves)
        assert len(read_save(save).record["moves"]) == moves
        assert run("play", "--resume", save)[0] == 0
        assert f"Move {moves} of {moves}" in run("replay", save)[1]

    assert growth(work) < IN_STEP


def test_the_full_screen_grows_in_step_when_it_changes_hands(growth, long_game):
    def work(moves):
        player = Player(tabletop.load(long_game(moves)).start(2, 1), ["human", "human"])
        while not player.state.over:
            player.lift_curtain()
            assert "drew" in player.screen
            player.session.match.submit(seat := player.session.viewer, player.state.moves(seat)[0])

    assert growth(work) < IN_STEP


def test_hints_grow_in_step(growth, long_game, monkeypatch):
    monkeypatch.setattr("tabletop_cli.terminal.session.hint", lambda seat: seat.imagine(1))

    def work(moves):
        session = Session(tabletop.load(long_game(moves)).start(2, 1), ["human", "random"])
        while not session.state.over:
            session.hint(session.state)()
            session.match.submit(0, session.state.moves(0)[0])
            session.match.run_bots()

    assert growth(work) < IN_STEP


def test_stepping_through_a_replay_and_back_grows_in_step(growth, long_game, monkeypatch):
    monkeypatch.setattr(timeline, "MOST_COPIES", 16)

    def work(moves):
        record = read_save(play(long_game(moves), "random,random")[-1]).record
        replay = Replay(states_of(record, [])[0], 0)
        for key in ["right"] * moves + ["left"] * 10:
            replay.key(key, 0)
            assert replay.scene().log[-1]["event"] in ("moved", "said")

    assert growth(work) < IN_STEP


def test_a_replay_does_not_keep_a_copy_for_each_move(long_game):
    def states():
        gc.collect()
        return sum(type(thing) is tabletop.State for thing in gc.get_objects())

    record, before = read_save(play(long_game(MANY), "random,random")[-1]).record, states()
    steps, _ = states_of(record, [])
    assert states() - before < len(steps) / 2


def test_bots_alone_are_saved_in_runs_and_before_they_are_shown(long_game, monkeypatch):
    saved, shown, write = [], [], autosave.Autosave.write
    monkeypatch.setattr(plain_mode, "_RUN_SECONDS", 1000)
    monkeypatch.setattr(
        autosave.Autosave,
        "write",
        lambda self, state, seats: saved.append(len(state.log(None))) or write(self, state, seats),
    )

    def show(self, entries):
        shown.extend(entries)
        assert len(shown) <= saved[-1]

    monkeypatch.setattr(plain_mode.Printer, "log", show)
    assert play(long_game(MANY), "random,random")[0] == 0
    assert len(shown) == saved[-1] and len(saved) < MANY / 4


def test_a_run_of_bots_that_ends_in_a_mistake_is_saved_and_shown(long_game):
    path = long_game(MANY, end="{draw: 1 // count(box), from: deck, to: bin}")
    code, out, _, save = play(path, "random,random")
    assert code == 1
    assert len(read_save(save).record["moves"]) == out.count(" played ") == MANY - 1
