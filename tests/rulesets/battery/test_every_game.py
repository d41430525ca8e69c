"""One battery for every bundled ruleset: a new game is tested the moment it exists."""

import json
import os
import random
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

import tabletop
from support import battery_checks as checks
from support.battery_checks import GAMES, load, played
from tabletop.engine.game import referee_of

every_game = pytest.mark.parametrize("name", GAMES)

# Their rules act on hidden cards in public: a duel, a request for a rank.
RULES_TELL = {"whispers", "go-fish"}


@every_game
def test_whatever_is_played_the_game_stays_sound(name):
    game = load(name)

    class Table(RuleBasedStateMachine):
        @initialize(players=st.sampled_from(game.players), seed=st.integers(0, 2**64))
        def deal(self, players, seed):
            self.state = game.start(players, seed)

        @rule(picks=st.lists(st.integers(0, 999), min_size=4, max_size=12))
        def play(self, picks):
            for pick in picks:
                if not self.state.over:
                    seat = self.state.waiting[pick % len(self.state.waiting)]
                    moves = self.state.moves(seat)
                    self.state.play(seat, moves[pick // 7 % len(moves)])

        @rule()
        def refuse(self):
            checks.refusals_change_nothing(self.state)

        @rule()
        def copy(self):
            checks.copies_and_replays_agree(self.state)

        @rule(seat=st.integers(0, 11))
        def resample(self, seat):
            checks.resampling_is_faithful(self.state, seat % self.state.players)

        @invariant()
        def sound(self):
            checks.cards_are_conserved(self.state)
            checks.waiting_seats_can_move(self.state)

    quick = settings(
        max_examples=6,
        stateful_step_count=14,
        deadline=None,
        derandomize=True,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Table, settings=quick)


@every_game
def test_every_number_of_players_reaches_an_end(name):
    game = load(name)
    assert game.players == tuple(game.ruleset.players)
    for players in game.players:
        state = played(game, players, seed=players, moves=game.ruleset.program.max_moves)
        assert state.over and len(state.scores) == players
        assert [row["total"] for row in state.score_sheet()] == state.scores
        checks.cards_are_conserved(state)
        checks.waiting_seats_can_move(state)
    checks.copies_and_replays_agree(state)


@every_game
def test_secrets_stay_secret_all_through_a_game(name):
    game, swaps = load(name), 0
    for seed in range(8):
        players = game.players[-(seed % 2)]
        state, chance = game.start(players, seed), random.Random(seed)
        for move in range(130):
            if state.over:
                break
            if move % 23 == seed or (move < 4 and seed % 2):
                seat = chance.randrange(players)
                checks.views_follow_the_zones(state, seat)
                checks.views_follow_the_zones(state, None)
                checks.resampling_is_faithful(state, seat)
                swaps += checks.secrets_stay_secret(
                    state, seat, chance, rules_may_tell=name in RULES_TELL
                )
            checks.step(state, chance)
    assert swaps or name in checks.NOTHING_TO_SWAP


@every_game
def test_no_seat_is_told_the_seed(name):
    seed = 918273645546372819
    state = played(load(name), None, seed, moves=10)
    for seat in [None, *range(state.players)]:
        assert str(seed) not in checks.told(state, seat)
        assert str(referee_of(state).machine.state) not in checks.told(state, seat)


@every_game
def test_a_game_that_rests_at_chance_lists_its_odds_and_replays(name):
    state, chance = load(name).start(seed=1, chance=True), random.Random(1)
    for _ in range(150):
        if outcomes := state.outcomes():
            assert sum(outcome.odds for outcome in outcomes) == 1 and not state.waiting
            state.happen(chance.choice(outcomes))
        elif not state.over:
            checks.step(state, chance)
    assert checks.everything(tabletop.replay(state.record())) == checks.everything(state)


def endings(interleaved):
    states = [(load(name).start(seed=4), random.Random(4)) for name in GAMES]
    turns = (
        [pair for _ in range(40) for pair in states]
        if interleaved
        else [pair for pair in states for _ in range(40)]
    )
    for state, chance in turns:
        if not state.over:
            checks.step(state, chance)
    return [checks.everything(state) for state, _ in states]


def test_games_interleaved_equal_games_played_apart_under_another_hash_seed():
    script = "import json, test_every_game; print(json.dumps(test_every_game.endings(False)))"
    here = os.path.dirname(__file__)
    settings = {
        "PYTHONHASHSEED": "4321",
        "PYTHONPATH": os.pathsep.join([here, os.path.dirname(os.path.dirname(here))]),
    }
    apart = subprocess.run(
        [sys.executable, "-c", script], env=os.environ | settings, capture_output=True, check=True
    )
    assert json.loads(apart.stdout) == endings(True)
