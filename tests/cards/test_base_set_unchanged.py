"""The draft's other moments change nothing in a game whose cards do not use them."""

import random
from pathlib import Path

import pytest

import tabletop
from support.told_alike import told
from tabletop import ir
from tabletop.research.observations import Observations

RULES = Path(__file__).with_name("one-moment-draft.yaml"), "draft"


def facts(log):
    """A log without the words that the bundled draft has of its own."""
    unworded = {"text": None, "quiet": None}
    return [entry | unworded for entry in log if entry["event"] != "said"]


def course(game, players, seed):
    """All that anyone is given, at every decision of one random game."""
    state, rng, tensors = (
        game.start(players, seed),
        random.Random(seed),
        Observations(game, players),
    )
    while True:
        yield [told(state, seat) | {"log": facts(state.log(seat))} for seat in range(players)]
        yield [(state.view(viewer), facts(state.log(viewer))) for viewer in (None, "all")]
        yield [tensors.of(state, seat).tobytes() for seat in range(players)]
        yield state.score_sheet()
        if state.over:
            return
        seat = state.waiting[0]
        yield state.resample(seat, seed).view("all")
        state.play(seat, rng.choice(state.moves(seat)))


@pytest.mark.parametrize(("players", "adjacency"), [(2, "sequence"), (3, "row")])
def test_everyone_is_given_the_same_at_every_move(players, adjacency):
    games = [tabletop.load(rules, options={"adjacency": adjacency}) for rules in RULES]
    for seed in range(2):
        for before, now in zip(*(course(game, players, seed) for game in games), strict=True):
            assert now == before


@pytest.mark.parametrize("bot", ["random", "greedy", "easy", "search:iterations=30"])
def test_a_bot_plays_the_same_game_from_a_seed(bot):
    def log(rules):
        game = tabletop.load(rules)
        state, player = game.start(2, seed=3), tabletop.make_bot(game, bot, 5)
        while not state.over:
            state.play(seat := state.waiting[0], player.choose(tabletop.Seat(state, seat)))
        return facts(state.log("all")), state.scores

    assert log(RULES[1]) == log(RULES[0])


def test_the_unused_moments_leave_nothing_to_run_or_to_remember():
    program = tabletop.load("draft").ruleset.program
    stmts = [stmt for proc in program.procs for stmt in ir.walk(proc.body)]
    called = {stmt.table for stmt in stmts if isinstance(stmt, ir.Call)}
    assert len(called) == 4  # `bonus`, Before Scoring, and two triggers that only set variables
    assert not [array.name for array in program.arrays if "waiting" in array.name]
