"""The poker library puts hands in the published order."""

import pytest

import tabletop

SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
RULESET = """\
tabletop: 1
name: Showdown
players: 1
include: poker
cards: standard
zones: {hand: {per: player, seen_by: owner}}
play: [{phase: Showdown}]
score: poker_hand(hand)
"""

WORST_TO_BEST = [
    *("7c 5d 4h 3s 2c", "Kc Qd Jh 10s 8c", "Ac Kd 4h 3s 2c", "Ac Kd Qh Js 9c"),  # high card
    *("2c 2d 5h 4s 3c", "2c 2d Ah Ks Qc", "3c 3d 5h 4s 2c", "Ac Ad Kh Qs 10c", "Ac Ad Kh Qs Jc"),
    *("3c 3d 2h 2s 4c", "Kc Kd Qh Qs Ac", "Ac Ad 2h 2s Kc", "Ac Ad 3h 3s 2c"),  # two pairs
    *("2c 2d 2h As Kc", "3c 3d 3h 4s 2c", "Ac Ad Ah Ks Qc"),
    *("Ac 2d 3h 4s 5c", "2c 3d 4h 5s 6c", "10c Jd Qh Ks Ac"),  # straights
    *("7c 5c 4c 3c 2c", "Ac Kc Qc Jc 9c"),
    *("2c 2d 2h As Ac", "3c 3d 3h 2s 2c", "3c 3d 3h 4s 4c"),  # full houses
    *("2c 2d 2h 2s Ac", "3c 3d 3h 3s 2c", "Ac Ad Ah As Kc"),
    *("Ac 2c 3c 4c 5c", "2c 3c 4c 5c 6c", "10c Jc Qc Kc Ac"),
]


@pytest.fixture(scope="module")
def strength(tmp_path_factory):
    path = tmp_path_factory.mktemp("poker") / "showdown.yaml"
    path.write_text(RULESET, encoding="utf-8")
    game = tabletop.load(path)

    def strength(hand):
        names = [f"{card[:-1]} of {SUITS[card[-1]]}" for card in hand.split()]
        return game.start(position={"zones": {"hand": {0: names}}}).scores[0]

    return strength


def test_each_hand_beats_the_one_before(strength):
    strengths = [strength(hand) for hand in WORST_TO_BEST]
    assert strengths == sorted(set(strengths))


def test_only_the_best_five_of_seven_count(strength):
    assert strength("Ac Ad Kh Ks Qc Qd 2h") == strength("Ah As Kc Kd Qs")
    assert strength("2c 3c 4c 5c 6d 9c 9d") == strength("2h 3h 4h 5h 9h")


def test_a_short_hand_has_a_strength_too(strength):
    assert strength("Ac Kd") < strength("2c 2d") < strength("3c 3d")
