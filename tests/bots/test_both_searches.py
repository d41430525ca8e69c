"""The search finds the same in C as in Python, and neither reads what its seat has not seen."""

import random

import pytest

import tabletop
from support import bot_games
from support.bot_games import choice
from tabletop.backends import c as native
from tabletop.backends.rng import Rng
from tabletop.bots import move_ranking
from tabletop.bots.c.binding import NativeExplorer
from tabletop.bots.playouts import PythonExplorer
from tabletop.bots.search_start import search_start
from tabletop.engine.game import referee_of

GAMES = ["draft", "hearts", "inside-out", "inside-out-memory", "secrets"]


@pytest.fixture(scope="module", params=GAMES)
def game(request, tmp_path_factory):
    if request.param == "secrets":
        return bot_games.load(tmp_path_factory.mktemp("rules"), bot_games.SECRETS)
    return tabletop.load(request.param)


def decisions(game, count=12):
    """Some real choices from the start of a random game."""
    state, chooser = game.start(seed=5), random.Random(5)
    stride = 1 if len(game.cards) < 10 else 5 if game.name == "Hearts" else 2
    for step in range(count * stride):
        if state.over:
            return
        seat = chooser.choice(state.waiting)
        if step % stride == 0 and len(state.moves(seat)) > 1:
            yield state, seat
        state.play(seat, chooser.choice(state.moves(seat)))


def findings(state, seat, kind, forgets=None):
    start = search_start(tabletop.Seat(state, seat), forgets, Rng(0))
    explorer = kind(start, move_ranking._plan(state.game, start, move_ranking.Budget()), 7)
    explorer.explore([0, len(start.answers[0]) - 1], 12)
    return explorer.findings()


def in_c(game):
    unit = native.choose(game, game.players[0])
    if unit is None:
        pytest.skip("there is no C compiler")
    return lambda *given: NativeExplorer(unit, *given)


def test_both_back_ends_find_the_same(game):
    for step, (state, seat) in enumerate(decisions(game)):
        forgets = (lambda name, *_: len(name) % 2) if step % 3 == 2 else None
        found = findings(state, seat, in_c(game), forgets)
        assert found == findings(state, seat, PythonExplorer, forgets)
        assert found[0][0] == 12


def test_a_search_finds_the_same_whatever_is_hidden(game):
    differed = False
    for state, seat in decisions(game):
        other = state.resample(seat, seed=3)
        differed |= referee_of(other).machine.zones != referee_of(state).machine.zones
        assert findings(other, seat, in_c(game)) == findings(state, seat, in_c(game))
    assert differed


@pytest.mark.parametrize("bot", ["greedy", "search:iterations=200", "easy", "normal", "hard"])
def test_a_move_does_not_change_when_unseen_cards_are_swapped(bot):
    game = tabletop.load("draft")
    in_c(game)
    names = [design.name for design in game.cards]
    for seed in range(4):
        moves = []
        for theirs in (names[8:16], names[-8:]):
            hands = {"hand": {0: names[:8], 1: theirs}}
            state = game.start(2, len(moves), position={"zones": hands, "active": 0})
            moves.append(choice(state, bot, seed))
        assert moves[0] == moves[1]


def test_a_player_who_did_not_follow_suit_is_dealt_none():
    state, chooser = (
        tabletop.load("hearts", options={"passing": "never"}).start(4, 2),
        random.Random(2),
    )

    def suits(state, zone, owner=None):
        found = (z for z in state.view("all")["zones"] if (z["name"], z["owner"]) == (zone, owner))
        return [card["suit"] for card in next(found)["cards"]]

    while True:
        seat, trick = state.waiting[0], suits(state, "trick")
        void = trick and trick[0] not in suits(state, "hand", seat)
        state.play(seat, chooser.choice(state.moves(seat)))
        if void:
            break
    me = next(
        n
        for n in range(4)
        if n != seat
        and any(trick[0] in suits(state, "hand", other) for other in set(range(4)) - {n, seat})
    )
    for seed in range(20):
        assert trick[0] not in suits(tabletop.Seat(state, me).imagine(seed), "hand", seat)
