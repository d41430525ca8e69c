"""A seat knows the same in C as in Python, and no feature reads more than that."""

import random

import pytest

import tabletop
from support import bot_games
from support.learning import Follower, alert, needs_compiler, thoughts
from support.told_alike import Effort, judge
from tabletop.bots.learning import library
from tabletop.engine.game import referee_of
from tabletop.engine.knowledge.tracking import in_slot_order, renumber

pytestmark = needs_compiler

GAMES = {"draft": 2, "hearts": 4, "beacons": 2, "go-fish": 2}

GUESS = """
players: 2
variables: {points: {per: player}}
setup: [{shuffle: deck}, {draw: 1, from: deck, to: hand, by: everyone}]
play:
  - by: everyone
    do:
      - {choose: 1, from: 1-6, as: guess}
      - {reveal: next_player.hand, if: seat == 2}
      - {add: {points: 1}, if: seat == 2 and guess == top(next_player.hand).value}
score: points
"""


def by_design(game, players, belief):
    """Copies of a card are interchangeable."""
    return sorted(zip(game.code(players).card_names, belief, strict=True))


@pytest.mark.parametrize("name", GAMES)
def test_a_seat_knows_in_c_what_it_knows_in_python(name):
    game, players = tabletop.load(name), GAMES[name]
    trained = alert(game, players)
    for seed in range(3):
        state, table = game.start(players, seed), Follower(trained, seed)
        chance, referee = random.Random(seed), referee_of(state)
        for _ in range(70):
            if state.over:
                break
            machine, history, seat = referee.machine, referee.history, state.waiting[0]
            places = history.knowledge(seat, history.trace().now).belief(machine)
            wanted = renumber(places, in_slot_order(machine))
            found = table.belief(seat, len(wanted))
            assert by_design(game, players, found) == by_design(game, players, wanted)
            table.play(state, seat, chance.choice(state.moves(seat)).key)


@pytest.mark.parametrize("name", GAMES)
def test_features_and_search_are_the_same_in_a_world_that_the_seat_cannot_tell_apart(name):
    game, players = tabletop.load(name), GAMES[name]
    trained, state, chance = alert(game, players), game.start(players, 1), random.Random(1)
    compared = 0
    for number in range(30):
        if state.over:
            break
        seat = state.waiting[0]
        if number % 2 == 0 and len(state.moves(seat)) > 1:
            found = thoughts(trained, state, seat, 5)
            assert len(set(found["scores"])) > 1
            assert thoughts(trained, state.resample(seat, number), seat, 5) == found
            compared += 1
        state.play(seat, chance.choice(state.moves(seat)[-2:]))  # the first few end Beacons
    assert compared >= 3


def test_a_feature_that_reads_the_real_cards_is_caught(tmp_path, monkeypatch):
    path, effort = bot_games.write(tmp_path, GUESS), Effort(thinking=0, backends=("native",))
    verdict = judge(path, effort)
    assert verdict.compared["features at a whole table"] and not verdict.failures
    honest, line = library.source_of, "        g->where[card] = real->where[piece];\n"
    leak = "        g->moves += piece * (spot == u->spot_count - 1);\n"
    assert line in honest("worlds.c")
    monkeypatch.setattr(library, "source_of", lambda n: honest(n).replace(line, line + leak))
    assert "features at a whole table" in judge(path, effort).failures
