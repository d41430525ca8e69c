"""The options that OpenSpiel cannot referee, most of which restore a published rule."""

import random

import pytest

import tabletop
from support.stacked_decks import Stacked, cards_in, spelt


def random_game(name, seed, players=None, **options):
    """Yield the state before each move, and at the end."""
    state, chance = tabletop.load(name, options=options).start(players, seed), random.Random(seed)
    while not state.over:
        yield state
        state.play(state.waiting[0], chance.choice(state.moves(state.waiting[0])))
    yield state


def changes(values):
    return [value for at, value in enumerate(values) if not at or value != values[at - 1]]


def test_leduc_gives_an_odd_chip_to_the_first_of_two_equal_hands():
    table = Stacked("leduc-poker", 3).deal("Kh Ks 10h").play("Bet", "Call", "Fold")
    table.deal("Jh").play("Check", "Check")
    assert table.state.scores == [1, 0, -1]  # 7 chips go 4 and 3, to players who paid 3 each


@pytest.mark.parametrize(("carry_over", "points"), [(False, 2), (True, 3)])
def test_goofspiel_can_carry_a_tied_prize_over(carry_over, points):
    table = Stacked("goofspiel", prize_order="ascending", carry_over=carry_over)
    assert table.play("Moon 1", "Sun 1", "Moon 9", "Sun 2").state.scores == [points, 0]


def test_hearts_to_100_rotates_the_pass_and_stops_after_the_deal_that_gets_there():
    passes, totals = [], []
    for state in random_game("hearts", 1, play_to=100, passing="rotating"):
        if state.over or len(cards_in(state, "hand", state.waiting[0])) == 13:
            passes.append(state.view(None)["variables"]["pass_to"])
            totals.append(max(state.scores))
    assert changes(passes)[:5] == ["left", "right", "across", "nowhere", "left"]
    assert totals[-2] < 100 <= totals[-1]
    assert sum(state.scores) % 26 == 0


def test_hearts_without_passing_opens_with_the_two_of_clubs():
    state = tabletop.load("hearts", options={"passing": "never"}).start(seed=1)
    assert [move.value for move in state.moves(state.waiting[0])] == ["2 of clubs"]


def test_oh_hell_counts_down_and_the_deal_moves_on():
    openings = [
        (len(cards_in(state, "hand", 0)), state.waiting[0])
        for state in random_game("oh-hell", 1, hand_size=3, countdown=True)
        if state.view(None)["phase"] == "Bidding"
    ][::3]
    first = openings[0][1]
    assert openings == [(3, first), (2, (first + 1) % 3), (1, (first + 2) % 3)]


def test_oh_hell_without_the_hook_and_with_nothing_for_a_missed_bid():
    table = Stacked("oh-hell", hand_size=1, hook=False, missed_bid="nothing")
    table.deal(0, "Ac 2c 3c 4h").play(0, 0, 1)  # the dealer's 1 makes the bids add up
    assert table.play("Ac", "2c", "3c").state.scores == [0, 10, 0]


EUCHRE = "Jh Jd Ah Kh Qh  9c 10c Jc Qc Kc  9s 10s Js Qs Ks  9d 10d Qd Kd Ad  9h"


@pytest.mark.parametrize("keep_upcard", [True, False])
def test_the_euchre_dealer_may_be_allowed_to_discard_the_upcard(keep_upcard):
    table = Stacked("euchre", keep_upcard=keep_upcard).deal(0, EUCHRE).play("Order it up")
    assert (spelt("9h") in table.moves()) != keep_upcard


def test_a_lone_march_in_euchre_wins_four_and_need_not_cost_the_losers():
    table = Stacked("euchre", losers_pay=False, play_to=10).deal(0, EUCHRE)
    table.play("Order it up", "9d", "Go alone")
    while table.state.waiting:
        table.play(next(iter(table.moves())))
    assert table.state.scores == [4, 0, 4, 0]
    assert table.deal(EUCHRE).state.waiting == [1]
    assert table.state.view(None)["out"] == []


EIGHTS = "Qc Ac 2c 3d 4d 5d 6d  8s Kh As 10h 2h 3h 4h  9c"


def test_crazy_eights_can_count_cards_at_face_value():
    table = Stacked("crazy-eights", penalties="face_value").deal(0, EIGHTS)
    assert table.state.scores == [-(10 + 1 + 2 + 3 + 4 + 5 + 6), -(50 + 10 + 1 + 10 + 2 + 3 + 4)]


@pytest.mark.parametrize(("card", "next_seat"), [("3c", 1), ("Qc", 2), ("Ac", 2)])
def test_a_queen_skips_and_an_ace_reverses(card, next_seat):
    table = Stacked("crazy-eights", 3, action_cards=True)
    table.deal(0, "Qc Ac 2c 3c 4c  2d 3d 4d 5d 6d  2h 3h 4h 5h 6h  9c")
    assert table.play(card).state.waiting == [next_seat]


def test_a_two_gives_the_next_player_two_cards():
    table = Stacked("crazy-eights", action_cards=True).deal(0, EIGHTS).play("2c").deal("5s 6s")
    assert (table.state.waiting, len(cards_in(table.state, "hand", 1))) == ([1], 9)


@pytest.mark.parametrize(("top_up", "held"), [(True, 7), (False, 3)])
def test_a_book_in_the_go_fish_deal_need_not_be_replaced(top_up, held):
    table = Stacked("go-fish", top_up=top_up)
    table.deal("A A A A 2 3 4", "5 6 7 8" if top_up else "", "2 3 4 5 6 7 8")
    assert (table.state.waiting, table.state.scores) == ([0], [1, 0])
    assert len(cards_in(table.state, "hand", 0)) == held


def test_a_natural_beats_a_drawn_21_and_pays_three_to_two():
    table = Stacked("blackjack", naturals=True, stake=10).deal("As Ks  5c 6c  Kc")
    assert (table.state.scores, table.state.winners) == ([15], [0])


def test_doubling_takes_one_card_for_twice_the_stake():
    table = Stacked("blackjack", doubling=True).deal("5s 6s  Kc 7c").play("Double").deal("2d")
    assert (table.state.over, table.state.scores) == (True, [-2])


@pytest.mark.parametrize("hits", [False, True])
def test_the_dealer_may_hit_a_soft_17(hits):
    table = Stacked("blackjack", hit_soft_17=hits).deal("Ks 8s  Ac 6c").play("Stand")
    assert table.state.over != hits


def first_deal_of_cribbage(**options):
    """Seat 0 deals. Each hand shows two pairs, and the crib is all hearts."""
    table = Stacked("cribbage", **options).deal("Qc Qd 9c 9d 6h 8h  Kc Kd 10c 10d 2h 4h")
    table.play("2h", "4h", "6h", "8h").deal("7s")
    table.play("Qc", "Kc", "9c", "Go", "Go")  # 29: a go for seat 1
    table.play("10c", "Qd", "Kd", "Go", "Go")  # 30: a go for seat 0
    return table.play("9d", "10d")  # the last card for seat 0


# The crib, 2 4 6 8 with the 7: fifteens 7+8 and 2+6+7 score 4, and the run 6 7 8 scores 3.
@pytest.mark.parametrize(("short_crib_flush", "crib"), [(True, 11), (False, 7)])
def test_four_cards_need_not_make_a_flush_in_the_crib(short_crib_flush, crib):
    table = first_deal_of_cribbage(short_crib_flush=short_crib_flush)
    assert table.state.scores == [2 + 4 + crib, 1 + 4]


@pytest.mark.parametrize(
    ("count_out", "scores", "winner"), [(False, [17, 5], 0), (True, [2, 5], 1)]
)
def test_the_dealers_opponent_can_count_out_first(count_out, scores, winner):
    state = first_deal_of_cribbage(play_to=5, count_out=count_out).state
    assert (state.scores, state.winners) == (scores, [winner])
