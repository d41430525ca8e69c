"""The adapters' games can be pickled and copied, and a registered name keeps its meaning."""

import copy
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest

pytest.importorskip("pyspiel", reason="OpenSpiel is not installed")

import pyspiel

import tabletop
from support import bot_games
from tabletop.openspiel import register
from tabletop.pettingzoo import env

COPIERS = [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]

# It has another game by the same name, and plays on by the lowest action.
ELSEWHERE = """
import pickle, sys
from tabletop.openspiel import register
register("kuhn-poker", 3, name=sys.argv[1])
game, state, table = pickle.load(sys.stdin.buffer)
while not state.is_terminal():
    state.apply_action(state.legal_actions()[0])
found = game.num_players(), state.history(), state.returns(), table.last()[0]["observation"]
pickle.dump(found, sys.stdout.buffer)
"""


def played(game, moves, seed=1):
    state, dice = game.new_initial_state(), random.Random(seed)
    while state.move_number() < moves and not state.is_terminal():
        state.apply_action(dice.choice(state.legal_actions()))
    return state


def finish(state):
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[0])
    return state.history(), state.returns()


@pytest.mark.parametrize("copier", [copy.copy, *COPIERS])
@pytest.mark.parametrize("moves", [0, 1, 3, 99])
def test_a_copy_of_a_game_or_a_state_plays_on_alike(copier, moves):
    game = pyspiel.load_game(register("leduc-poker"))
    assert copier(game) == game
    twin = copier(state := played(copier(game), moves))
    assert twin.information_state_string(0) == state.information_state_string(0)
    assert twin.observation_tensor(1) == state.observation_tensor(1)
    before = str(state)
    ending = finish(twin)
    assert str(state) == before
    assert ending == finish(state)


@pytest.mark.parametrize("copier", COPIERS)
def test_a_resampled_state_is_copied_as_it_was_imagined(copier):
    state = played(pyspiel.load_game(register("leduc-poker")), 3)
    world = state.resample_from_infostate(0, lambda: 0.25)
    assert copier(world).table.view("all") == world.table.view("all")


def test_games_states_and_environments_unpickle_in_a_fresh_process():
    name = register("kuhn-poker", 2, reward="win", zero_sum=True)
    state = played(game := pyspiel.load_game(name), 2)
    (table := env("hearts")).reset(seed=1)
    sent = pickle.dumps((game, state, table))
    done = subprocess.run(
        [sys.executable, "-c", ELSEWHERE, name], input=sent, capture_output=True, check=True
    )
    *found, observation = pickle.loads(done.stdout)
    assert found == [2, *finish(state)]
    assert (observation == table.last()[0]["observation"]).all()


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_of_an_environment_plays_on_alike(copier):
    (table := env("crazy-eights")).reset(seed=1)
    twin, start = copier(table), table.render()

    def play(one):
        for _ in one.agent_iter(40):  # far enough to draw from the shuffled deck
            one.step(int(np.argmax(one.last()[0]["action_mask"])))
        return one.render()

    ending = play(twin)
    assert table.render() == start
    assert play(table) == ending


def test_a_second_setting_gets_a_name_of_its_own():
    two, three = register("kuhn-poker", 2), register("kuhn-poker", 3)
    assert [pyspiel.load_game(name).num_players() for name in (two, three)] == [2, 3]
    assert register(tabletop.load("kuhn-poker"), 2) == two
    others = register("kuhn-poker", 2, reward="win"), register("kuhn-poker", 2, zero_sum=True)
    assert len({two, three, *others}) == 4


def test_a_name_that_is_given_is_never_taken_over():
    assert register("kuhn-poker", 2, name="mine") == register("kuhn-poker", 2, name="mine")
    for name in ("mine", "kuhn_poker"):
        with pytest.raises(tabletop.UsageError, match="give another name"):
            register("kuhn-poker", 3, name=name)
        assert pyspiel.load_game(name).num_players() == 2


@pytest.mark.parametrize(("reward", "returns"), [("win", [0.5, -0.5]), ("score", [2.5, -2.5])])
def test_zero_sum_rewards_are_measured_from_the_mean(tmp_path, reward, returns):
    rules = bot_games.load(tmp_path, bot_games.PICK_ONE)
    game = pyspiel.load_game(register(rules, reward=reward, zero_sum=True))
    state = game.new_initial_state()
    for pick in (-1, 0):  # the 6, then the 1
        state.apply_action(state.legal_actions()[pick])
    assert state.returns() == returns
    pyspiel.random_sim_test(game, num_sims=3, serialize=True, verbose=False)
