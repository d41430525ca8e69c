import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import cfr, expected_game_score, exploitability, ismcts, mcts
from pettingzoo.test import api_test, seed_test

import tabletop
from support.battery_checks import GAMES, load, played, with_unseen_cards_swapped
from tabletop.openspiel import register
from tabletop.pettingzoo import env
from tabletop.research.observations import Observations


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", GAMES)
def test_every_game_passes_pettingzoos_api_test(name):
    api_test(env(load(name)), num_cycles=20)


def test_a_seed_repeats_an_environment():
    seed_test(lambda: env(load("draft"), 3), num_cycles=20)


def test_the_mask_has_one_action_for_each_move_and_the_end_pays_the_scores():
    table, chance = env("market-day"), random.Random(1)
    table.reset(seed=1)
    with pytest.raises(tabletop.IllegalMove):
        table.step(int(np.argmin(table.last()[0]["action_mask"])))
    while not table.table.over:
        actions = np.flatnonzero(table.last()[0]["action_mask"])
        assert len(actions) == len(table.table.moves(table.table.waiting[0]))
        table.step(chance.choice(actions))
    assert list(table.rewards.values()) == table.table.scores


@pytest.mark.parametrize("name", ["draft", "hearts", "crazy-eights", "beacons"])
def test_an_observation_does_not_change_when_unseen_cards_are_swapped(name):
    state = played(load(name), None, seed=3, moves=14)
    arrays = Observations(state.game, state.players)
    others = [with_unseen_cards_swapped(state, 0, random.Random(seed)) for seed in range(4)]
    assert any(others)
    for other in filter(None, others):
        assert (arrays.of(other, 0) == arrays.of(state, 0)).all()
    assert (arrays.of(state, 1) != arrays.of(state, 0)).any()


def tree(name):
    """The number of information sets and of terminal histories."""
    sets, ends, pending = set(), 0, [pyspiel.load_game(register(name)).new_initial_state()]
    while pending:
        state = pending.pop()
        ends += state.is_terminal()
        if state.is_player_node():
            sets.add(state.information_state_string())
        pending += map(state.child, state.legal_actions())
    return len(sets), ends


def test_kuhn_has_12_information_sets_and_30_endings():
    assert tree("kuhn-poker") == (12, 30)


def test_leduc_has_936_information_sets():
    assert tree("leduc-poker")[0] == 936


def test_openspiels_cfr_solves_our_kuhn():
    game = pyspiel.load_game(register("kuhn-poker", zero_sum=True))
    solver = cfr.CFRPlusSolver(game)
    for _ in range(50):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    value = expected_game_score.policy_value(game.new_initial_state(), [policy] * 2)[0]
    assert value == pytest.approx(-1 / 18, abs=0.002)
    assert exploitability.exploitability(game, policy) < 0.01


@pytest.mark.parametrize("name", ["kuhn-poker", "goofspiel", "draft"])
def test_openspiels_own_checks_pass(name):
    pyspiel.random_sim_test(
        pyspiel.load_game(register(name)), num_sims=1, serialize=False, verbose=False
    )


def test_openspiels_search_bot_plays_our_game():
    game = pyspiel.load_game(register("leduc-poker"))
    state, chance = game.new_initial_state(), np.random.RandomState(1)
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, chance), 2, 20, random_state=chance)
    assert bot.step(state) in state.legal_actions()
