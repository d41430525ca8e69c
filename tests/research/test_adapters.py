import random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import tabletop
from support.battery_checks import GAMES, load, played, with_unseen_cards_swapped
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
