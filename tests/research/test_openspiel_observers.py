"""Each kind of observation shows what it is asked for, and no more."""

import itertools
import json
import random

import pytest

pytest.importorskip("pyspiel", reason="OpenSpiel is not installed")

import pyspiel
from open_spiel.python.observation import make_observation

from support import bot_games
from support.tiny_games import tiny
from tabletop.openspiel import register
from tabletop.research.private_parts import private_log

KINDS = list(
    itertools.product([True, False], ["NONE", "SINGLE_PLAYER", "ALL_PLAYERS"], [True, False])
)
SECRET_BIDS = """
players: 2
variables: {bid: {per: player, seen_by: owner}}
play:
  - {choose: 1, from: 1-4, as: bid, by: everyone}
  - {may: Stop, do: {say: Stopped}}
score: bid
"""


def kind_of(public, private, recall):
    whose = getattr(pyspiel.PrivateInfoType, private)
    return pyspiel.IIGObservationType(public_info=public, perfect_recall=recall, private_info=whose)


def seen(state, kind, player=0):
    """The string, and the array if there is one."""
    observer = make_observation(state.get_game(), kind_of(*kind))
    observer.set_from(state, player)
    array = None if observer.tensor is None else observer.tensor.tolist()
    return observer.string_from(state, player), array


def after(game, *actions):
    """Each action is given by its place among those that are legal."""
    state = pyspiel.load_game(register(game)).new_initial_state()
    for action in actions:
        state.apply_action(state.legal_actions()[action])
    return state


def assert_tells(kind, one, other, told):
    (text, array), (other_text, other_array) = seen(one, kind), seen(other, kind)
    assert (text != other_text) == told
    assert (array is None) if kind[2] else (array != other_array) == told


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_a_hand_shows_only_to_the_kinds_that_ask_for_it(kind):
    # Of three cards the first player gets the first, and the second player the last.
    deal, private = after("kuhn-poker", 0, 1), kind[1]
    assert_tells(kind, deal, after("kuhn-poker", 1, 1), private != "NONE")
    assert_tells(kind, deal, after("kuhn-poker", 0, 0), private == "ALL_PLAYERS")


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_a_secret_variable_shows_only_to_the_kinds_that_ask_for_it(tmp_path, kind):
    game, private = bot_games.load(tmp_path, SECRET_BIDS), kind[1]
    assert_tells(kind, after(game, 0, 0), after(game, 1, 0), private != "NONE")
    assert_tells(kind, after(game, 0, 0), after(game, 0, 1), private == "ALL_PLAYERS")


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_a_public_card_shows_only_to_the_kinds_that_ask_for_it(tmp_path, kind):
    rules = """
players: 2
setup: [{shuffle: deck}, {draw: 1, from: deck, to: table}]
play: [{may: Stop, do: {say: Stopped}}]
"""
    game = bot_games.load(tmp_path, rules)
    assert_tells(kind, after(game, 0), after(game, 1), kind[0])


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_a_card_that_nobody_has_seen_shows_to_no_kind(tmp_path, kind):
    rules = """  aside: {seen_by: nobody}
players: 2
setup: [{shuffle: deck}, {draw: 1, from: deck, to: aside}]
play: [{may: Stop, do: {say: Stopped}}]
"""
    game = bot_games.load(tmp_path, rules)
    assert str(after(game, 0)) != str(after(game, 1))
    assert_tells(kind, after(game, 0), after(game, 1), False)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind[1] != "SINGLE_PLAYER"], ids=str)
def test_only_a_single_players_observation_depends_on_who_asks(kind):
    state = after("kuhn-poker", 0, 1, 1)
    assert seen(state, kind, 0) == seen(state, kind, 1)


def test_with_nothing_private_the_string_is_empty():
    assert seen(after("kuhn-poker"), (False, "SINGLE_PLAYER", True))[0] == ""
    assert seen(after("kuhn-poker", 0, 1), (False, "NONE", False)) == ("", [])


def test_private_recall_has_the_card_drawn_and_none_of_the_betting():
    private = json.loads(seen(after("kuhn-poker", 0, 1, 1), (False, "SINGLE_PLAYER", True))[0])
    assert [entry["event"] for entry in private["log"]] == ["moved"]
    assert len(private["cards"]) == len(private["moves"]) == 1


def test_public_news_is_not_private_for_the_verb_that_agrees_with_you(tmp_path):
    verbs = "has it", "is out", "tries", "passes", "takes it", "goes", "doesn't play", "wins"
    game = tiny(tmp_path, json.dumps({"play": [{"say": f"{{you}} {verb}"} for verb in verbs]}))
    state = game.start(2, 1)
    assert state.log(0)[2]["text"] == "You try" and private_log(state, 0) == []


@pytest.mark.parametrize("name", ["goofspiel", "go-fish", "draft"])
def test_the_public_observation_is_the_same_in_any_world_that_a_seat_imagines(name):
    state, dice = after(name), random.Random(1)
    while sum(map(len, state.own_moves)) < 7 or state.is_chance_node():
        state.apply_action(dice.choice(state.legal_actions()))
    world = state.resample_from_infostate(0, dice.random)
    for recall in (True, False):
        assert seen(world, (True, "NONE", recall), 1) == seen(state, (True, "NONE", recall), 1)


def test_the_usual_observations_are_a_single_players():
    state = after("kuhn-poker", 0, 1)
    usual = state.observation_string(1), state.observation_tensor(1)
    assert usual == seen(state, (True, "SINGLE_PLAYER", False), 1)
    assert state.information_state_string(1) == seen(state, (True, "SINGLE_PLAYER", True), 1)[0]


@pytest.mark.parametrize("kind", [None, *KINDS], ids=str)
def test_openspiels_cpp_gets_the_same_observation(kind):
    state = after("kuhn-poker", 0, 1)
    game = state.get_game()
    observer = game.make_observer(kind_of(*kind), {}) if kind else game.make_observer({})
    text, array = seen(state, kind or (True, "SINGLE_PLAYER", False))
    observation = pyspiel._Observation(game, observer)
    assert observation.string_from(state, 0) == text
    if array:
        observation.set_from(state, 0)
        assert memoryview(observation).tolist() == array
