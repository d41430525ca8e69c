"""Ten cards as a designer first worded them. Each sum is worked out from the draft's rules."""

from pathlib import Path

import pytest

import tabletop
from support.sentences import PLAIN, ending
from tabletop.testing import position

CARDS = Path(__file__).with_name("as-worded.csv")


@pytest.fixture(scope="module")
def game():
    return tabletop.load("draft", [PLAIN, CARDS])


@pytest.mark.parametrize(
    ("card", "rows", "points"),
    [
        ("Lamplighter", [["yellow 1", "Lamplighter", "yellow 2", "yellow 3"]], 2 + 2 * 2),
        ("Lamplighter", [["Lamplighter", "red 1", "yellow 3"]], 2),
        ("Hermit", [["Hermit", "red 1"], ["black 1"]], 1 + 6),
        ("Hermit", [["Hermit", "red 1", "black 1"]], 1),
        ("Kite", [["Kite", "blue 1", "red 1", "red 2", "white 1"], ["black 1"]], 1 + 3),
        ("Masked Dancer", [[{"name": "Masked Dancer", "concealed": True}]], 2 + 4),
        ("Masked Dancer", [["Masked Dancer"]], 2),
        ("Underdog", [["Underdog"], ["red 1"], ["red 2", "red 3"]], 2 + 5),
        ("Underdog", [["Underdog", "red 4"], ["red 1"], ["red 2", "red 3"]], 2),
        ("Staircase", [["red 3", "Staircase", "red 6", "blue 2", "red 5", "white 2"]], 1 + 3),
        ("Parrot", [["Lamplighter", "Parrot", "yellow 1"]], 2 + 2 * 2),
        ("Parrot", [["Parrot", "Lamplighter"]], 2),
        ("Kite", [["Wet Blanket", "Kite", "red 1"]], 1),
        ("Kite", [["Wet Blanket", "red 1", "Kite"]], 1 + 2),
    ],
)
def test_a_card_scores(game, card, rows, points):
    assert ending(game, *rows).points(card) == points


def test_the_pickpocket_takes_a_card_from_the_next_player_s_hand(game):
    hands = {0: [], 1: ["red 1"], 2: ["red 2"]}
    table = ending(game, ["Pickpocket"], [], [], phase="Before Scoring", hand=hands)
    assert [table.cards("hand", seat) for seat in range(3)] == [["red 1"], [], ["red 2"]]
    assert table.state.scores == [3 + 1, 0, 1]


def test_the_toll_keeper_draws_for_whoever_gains_it(game):
    hands = {0: ["Toll Keeper", "red 1"], 1: ["blue 1", "blue 2"]}
    table = position(game, {"hand": hands, "deck": ["white 9"]}, active=0)
    table.play("Toll Keeper", "red 1", "No", "Toll Keeper")
    assert table.cards("hand", 1) == ["blue 1", "blue 2", "white 9"]


def test_each_prints_as_it_was_written(game):
    texts = {card.name: card.text for card in game.cards}
    assert texts["Lamplighter"] == "+2 for each neighbour that is yellow."
    assert texts["Pickpocket"].startswith("Before scoring, steal a random card from the hand of")
