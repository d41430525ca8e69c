"""The games with boards, dice and families of zones against OpenSpiel.

LOCKSTEP_GAMES=10000 plays that many of each game, and a tenth as many of each variant. With `-s`,
each prints its counts.
"""

import os

import pytest

import tabletop
from tabletop.bundled_data import folder

pytest.importorskip("pyspiel")

from support import openspiel_numbering as a
from support.lockstep import Difference, compare

GAMES = int(os.environ.get("LOCKSTEP_GAMES", "0"))
AS_SOLITAIRE = {"open_stock": True, "move_limit": 119}  # their 150 counts the 31 cards first shown

# Our options, the adapter, their parameters, and how many games to play unless told.
MAIN = {
    "reversi": ({}, a.Othello(2), {}, 24),
    "liars-dice": ({}, a.LiarsDice(2), {"numdice": 5}, 60),
    "skyrockets": ({}, a.Hanabi(2), {}, 30),
    "klondike": (AS_SOLITAIRE, a.Solitaire(1), {}, 24),
}
VARIANTS = [
    ("liars-dice", {"dice": 1}, a.LiarsDice(2), {}),
    ("liars-dice", {"dice": 3}, a.LiarsDice(2), {"numdice": 3}),
    ("skyrockets", {}, a.Hanabi(3), {"players": 3}),
    ("skyrockets", {}, a.Hanabi(4), {"players": 4}),
    ("skyrockets", {}, a.Hanabi(5), {"players": 5}),
    ("klondike", AS_SOLITAIRE | {"move_limit": 269}, a.Solitaire(1), {"depth_limit": 300}),
]

# A game, a rule and its wrong form, and the difference that must be reported.
PLANTED = [
    ("reversi", "{end: for_each, if: card.color == side}, ", "", "the (moves|table)"),
    ("reversi", "passes == 2", "passes == 1", "who is to move"),
    ("liars-dice", "[face, 6]", "[face]", "the result"),
    ("skyrockets", "rocket.height == 5 and", "false and", "the (moves|table)"),
    ("skyrockets", "last_turns == player_count", "last_turns == 1", "who is to move"),
    ("klondike", "is_red(c) != is_red(under)", "c.suit != under.suit", "the moves"),
    ("klondike", " + (top(f) for f in foundation if f)", "", "the moves"),
]


def play(name, options, adapter, parameters, games):
    decisions = compare(adapter, tabletop.load(name, options=options), parameters, games)
    print(f"\n{name} {options} for {adapter.players}: {games} games, {decisions} decisions")
    return decisions


@pytest.mark.parametrize("name", MAIN)
def test_the_game_is_openspiels(name):
    *match, games = MAIN[name]
    assert play(name, *match, GAMES or games) > games


@pytest.mark.parametrize(("name", "options", "adapter", "parameters"), VARIANTS)
def test_a_variant_is_openspiels(name, options, adapter, parameters):
    assert play(name, options, adapter, parameters, GAMES // 10 or 3)


@pytest.mark.parametrize(("name", "right", "wrong", "difference"), PLANTED)
def test_a_planted_rule_error_is_caught(tmp_path, name, right, wrong, difference):
    text = (folder("rulesets") / f"classics/{name}.yaml").read_text(encoding="utf-8")
    assert text.count(right) == 1
    spoilt = tmp_path / f"{name}.yaml"
    spoilt.write_text(text.replace(right, wrong), encoding="utf-8")
    options, adapter, parameters, _ = MAIN[name]
    with pytest.raises(Difference, match=difference):
        compare(adapter, tabletop.load(spoilt, options=options), parameters, 200)
