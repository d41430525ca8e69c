"""Stories of the dealer's peek, splitting and insurance. The dealer's hole card is dealt first."""

import random

import pytest

import tabletop
from support.battery_checks import step, told
from support.both_backends import play_both
from support.stacked_decks import Stacked, cards_in
from tabletop.engine.game import referee_of

CASINO = dict.fromkeys(["naturals", "doubling", "dealer_peeks", "splitting", "insurance"], True)


def casino(cards, players=1, **options):
    return Stacked("blackjack", players, stake=10, **CASINO | options).deal(cards)


def result(table):
    assert table.state.over
    return table.state.scores


def test_a_dealer_who_peeks_at_21_ends_the_deal_and_a_natural_ties():
    assert result(casino("5s 6s  Ah Qh  Ac Kc", players=2)) == [-10, 0]


def test_without_the_peek_a_doubled_bet_is_lost_to_the_dealers_natural():
    assert result(casino("5s 6s  Ac Kc", dealer_peeks=False).play("Double").deal("Kd")) == [-20]


def test_after_a_peek_no_world_gives_the_dealer_21():
    state = casino("5s 6s  7c Ac").play("No").state
    holes = {cards_in(state.resample(0, seed), "dealer")[0]["rank"] for seed in range(60)}
    assert len(holes) > 5 and not holes & {"10", "J", "Q", "K"}


@pytest.mark.parametrize(("peeks", "holes"), [(False, "Kc 7c"), (True, "2c 7c")])
def test_no_question_tells_the_hole_card(peeks, holes):
    one, other = (casino(f"8s 8d  {hole} Ac", dealer_peeks=peeks) for hole in holes.split())
    assert told(one.state, 0) == told(other.state, 0)
    one.play("Take insurance"), other.play("Take insurance")
    assert told(one.state, 0) == told(other.state, 0)
    assert set(one.moves()) == {"Hit", "Stand", "Double", "Split"}


@pytest.mark.parametrize(("answer", "chips"), [("Take insurance", 0), ("No", -10)])
def test_insurance_pays_two_to_one(answer, chips):
    assert result(casino("9s 9d  Kc Ac").play(answer)) == [chips]


def test_insurance_is_lost_if_the_dealer_makes_21_with_more_cards():
    table = casino("9s 9d  5c Ac").play("Take insurance", "Stand").deal("5d")
    assert result(table) == [-10 - 5]


def test_insurance_is_offered_only_against_an_ace():
    assert set(casino("9s 8d  5c Kc").moves()) == {"Hit", "Stand", "Double"}


def test_split_hands_are_played_in_turn_each_with_its_own_bet():
    table = casino("8s 8d  Kc 7c").play("Split").deal("8h 3d")
    assert "Split" not in table.moves()  # only once
    table.play("Hit").deal("Kd").play("Double").deal("9h")
    assert result(table) == [-10 + 20]  # 26 is bust, and 20 beats 17


def test_the_dealer_draws_for_a_second_hand_alone():
    table = casino("Ks Qd  Kc 6c").play("Split").deal("5h 9d").play("Hit").deal("Kd").play("Stand")
    assert result(table.deal("2h")) == [-10 + 10]  # 25 is bust, and 19 beats 18


def test_split_aces_get_one_card_each_and_make_no_natural():
    assert result(casino("As Ad  Kc 7c").play("Split").deal("Kh Qh")) == [10 + 10]


def test_a_full_table_with_every_option_plays_the_same_on_both_back_ends_and_is_followed():
    game = tabletop.load("blackjack", options=CASINO | {"deals": 8})
    assert all(play_both(game, 7, seed, steps=400).finished for seed in range(3))
    state, chance = game.start(7, 1), random.Random(1)
    while not state.over:
        assert not referee_of(state).history.trace().now.unsure
        step(state, chance)
