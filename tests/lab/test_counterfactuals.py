"""Counterfactuals, on both back ends."""

import random

import pytest

import tabletop
from tabletop.backends import c as native
from tabletop.lab.experiments.ability_firing import follows_from_its_seed
from tabletop.lab.experiments.counterfactuals import Counterfactual, play_counterfactuals
from tabletop.lab.experiments.transcript import transcribe
from tabletop.lab.studies.batches import Seeded


def test_both_back_ends_play_the_same_counterfactuals():
    game, rng, adrift = tabletop.load("skirmish"), random.Random(1), 0
    try:
        run = native.Run(native.choose(game, 2, "native"))
    except native.Unavailable as error:
        pytest.skip(str(error))
    for number in range(4):
        played = transcribe(Seeded(game, ["random"] * 2).play(number))
        cards = [rng.sample(range(len(played.start.where)), 4) for _ in range(8)]
        exchanges = [[(a, b), (c, d)][: 1 + a % 2] for a, b, c, d in cards]
        counterfactuals = play_counterfactuals(played, exchanges)
        assert play_counterfactuals(played, exchanges, run) == counterfactuals
        adrift += sum(counterfactual.adrift for counterfactual in counterfactuals)
    assert adrift


def test_exchanging_two_copies_of_a_design_changes_nothing():
    state = Seeded(tabletop.load("draft"), ["random"] * 3).play(0)
    played, keys = transcribe(state), state.game.ruleset.card_keys
    copies = [[(card - 1, card)] for card in range(1, 60) if keys[card][1]]
    same = Counterfactual(tuple(state.scores), sum(1 << seat for seat in state.winners), 0)
    assert play_counterfactuals(played, copies) == [same] * len(copies) != []


def test_a_game_with_forced_draws_is_read_but_has_no_counterfactuals():
    state = tabletop.load("draft").start(2, seed=1, chance=True)
    while not state.over:
        if outcomes := state.outcomes():
            state.happen(outcomes[0])
        else:
            state.play(state.waiting[0], state.moves(state.waiting[0])[0])
    played = transcribe(state)
    assert list(played.end.scores) == state.scores
    assert not follows_from_its_seed(played)
