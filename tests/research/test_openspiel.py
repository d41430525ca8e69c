"""Our games under OpenSpiel's own algorithms and checks."""

import numpy as np
import pytest

pytest.importorskip("pyspiel", reason="OpenSpiel is not installed")

import pyspiel
from open_spiel.python.algorithms import cfr, expected_game_score, exploitability, ismcts, mcts

from tabletop.openspiel import register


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
        pyspiel.load_game(register(name)), num_sims=1, serialize=True, verbose=False
    )


def test_openspiels_search_bot_plays_our_game():
    game = pyspiel.load_game(register("leduc-poker"))
    state, chance = game.new_initial_state(), np.random.RandomState(1)
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, chance), 2, 20, random_state=chance)
    assert bot.step(state) in state.legal_actions()
