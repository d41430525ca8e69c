"""Each classic against OpenSpiel: the same player to move, the same moves and the same result.

LOCKSTEP_GAMES=10000 plays that many of each default game, and a tenth as many of each variant.

The defaults follow OpenSpiel even where it departs from the published rules. Each departure has an
option that restores them, and test_published_rules.py plays those:

- Hearts, Oh Hell, Euchre: a game is one deal, with the pass or the hand size picked at random.
- Euchre: the losers of a deal lose points, and the dealer cannot discard the upcard.
- Crazy Eights: a number card left in hand costs its index in the deck plus 2, and an ace 10.
- Go Fish: a book in the deal is replaced, unless the very last card dealt completes it.
- Blackjack: a natural is an ordinary 21, and there is no doubling.
- Cribbage: a whole show is counted before anyone wins, and four cards make a flush in the crib.
"""

import os
import shutil

import pytest

import tabletop
from tabletop.bundled_data import folder

pytest.importorskip("pyspiel")

from support import openspiel_numbering as a
from support.lockstep import Difference, compare

GAMES = int(os.environ.get("LOCKSTEP_GAMES", "0"))

# The adapter for OpenSpiel's default number of players, and how many games to play unless told.
DEFAULTS = {
    "kuhn-poker": (a.Kuhn(2), 60),
    "leduc-poker": (a.Leduc(2), 60),
    "goofspiel": (a.Goofspiel(2), 20),
    "hearts": (a.Hearts(4), 30),
    "oh-hell": (a.OhHell(3), 30),
    "euchre": (a.Euchre(4), 40),
    "crazy-eights": (a.CrazyEights(5), 20),
    "go-fish": (a.GoFish(2), 20),
    "blackjack": (a.Blackjack(1), 100),
    "cribbage": (a.Cribbage(2), 8),
}
POINTS = {"returns_type": "total_points"}
WHOLE_HALVES = {"ante": 2, "small_bet": 4}  # they split an odd pot into half chips

# Our game and options, then their parameters.
VARIANTS = [
    ("kuhn-poker", {}, a.Kuhn(3), {"players": 3}),
    ("kuhn-poker", {}, a.Kuhn(10), {"players": 10}),
    ("leduc-poker", WHOLE_HALVES, a.Leduc(3), {"players": 3}),
    ("leduc-poker", WHOLE_HALVES, a.Leduc(10), {"players": 10}),
    ("goofspiel", {}, a.GoofspielPoints(4), {"players": 4, **POINTS}),
    (
        "goofspiel",
        {"suit_length": 5, "prize_order": "descending"},
        a.GoofspielPoints(2),
        {"num_cards": 5, "points_order": "descending", **POINTS},
    ),
    (
        "goofspiel",
        {"prize_order": "ascending"},
        a.GoofspielPoints(10),
        {"players": 10, "points_order": "ascending", **POINTS},
    ),
    (
        "hearts",
        {"jack_bonus": True, "queen_breaks_hearts": False},
        a.Hearts(4),
        {"jd_bonus": True, "qs_breaks_hearts": False},
    ),
    (
        "hearts",
        {"safe_first_trick": False, "must_break_hearts": False},
        a.Hearts(4),
        {"no_pts_on_first_trick": False, "must_break_hearts": False},
    ),
    ("oh-hell", {}, a.OhHell(7), {"players": 7}),
    ("oh-hell", {"missed_bid": "penalty"}, a.OhHell(4), {"players": 4, "off_bid_penalty": True}),
    (
        "euchre",
        {"stick_the_dealer": False, "lone_defender": True},
        a.Euchre(4),
        {"stick_the_dealer": False, "allow_lone_defender": True},
    ),
    ("crazy-eights", {}, a.CrazyEights(2), {"players": 2}),
    ("crazy-eights", {}, a.CrazyEights(12), {"players": 12}),
    (
        "crazy-eights",
        {"draw_limit": 1, "max_plays": 30},
        a.CrazyEights(6),
        {"players": 6, "max_draw_cards": 1, "max_turns": 30},
    ),
    ("crazy-eights", {"reshuffle": True}, a.CrazyEights(3), {"players": 3, "reshuffle": True}),
    ("go-fish", {}, a.GoFish(6), {"players": 6}),
    ("go-fish", {"sudden_end": True}, a.GoFish(3), {"players": 3, "end_on_first_out": True}),
    ("cribbage", {}, a.Cribbage(3), {"players": 3}),
    ("cribbage", {}, a.Cribbage(4), {"players": 4}),
]

# A game, the file to spoil, a rule and its wrong form, and the difference that must be reported.
PLANTED = [
    ("kuhn-poker", "classics/kuhn-poker", "raises: 1", "raises: 2", "the moves"),
    ("leduc-poker", "classics/leduc-poker", "100 * (", "0 * (", "the result"),
    ("goofspiel", "classics/goofspiel", "count(best) == 1", "count(best) >= 1", "the result"),
    ("hearts", "classics/hearts", '"Q of spades"', '"K of spades"', "the (moves|result)"),
    ("oh-hell", "libraries/tricks", "2000 if is_trump", "0 if is_trump", "who is to move"),
    ("euchre", "classics/euchre", "suit_of(card): trump", "suit_of(card): card.suit", "moves?"),
    ("crazy-eights", "classics/crazy-eights", "round <= draw", "round < draw", "the moves"),
    ("go-fish", "classics/go-fish", "catch.rank == wanted", "false", "who is to move"),
    ("blackjack", "classics/blackjack", "total(dealer) < 17", "total(dealer) < 16", "chance"),
    ("cribbage", "classics/cribbage", "alike * (alike - 1)", "2 * (alike - 1)", "the result"),
]


@pytest.mark.parametrize("name", DEFAULTS)
def test_the_default_game_is_openspiels(name):
    adapter, games = DEFAULTS[name]
    compare(adapter, tabletop.load(name), {}, GAMES or games)


@pytest.mark.parametrize(("name", "options", "adapter", "parameters"), VARIANTS)
def test_a_variant_is_openspiels(name, options, adapter, parameters):
    compare(adapter, tabletop.load(name, options=options), parameters, GAMES // 10 or 5)


@pytest.mark.parametrize(("name", "file", "right", "wrong", "difference"), PLANTED)
def test_a_planted_rule_error_is_caught(tmp_path, name, file, right, wrong, difference):
    shutil.copy(folder("rulesets") / f"classics/{name}.yaml", tmp_path)
    text = (folder("rulesets") / f"{file}.yaml").read_text(encoding="utf-8")
    assert text.count(right) == 1
    spoilt = tmp_path / f"{file.split('/')[1]}.yaml"  # a library beside a game is found first
    spoilt.write_text(text.replace(right, wrong), encoding="utf-8")
    with pytest.raises(Difference, match=difference):
        compare(DEFAULTS[name][0], tabletop.load(tmp_path / f"{name}.yaml"), {}, 200)
