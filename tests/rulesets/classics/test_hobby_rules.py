"""The rules of Liar's Dice, Klondike and Skyrockets that the lockstep does not reach."""

import pytest

from support.battery_checks import told
from support.stacked_decks import SUITS, Stacked, cards_in, spelt

DECK = [f"{rank}{suit}" for rank in ["A", *range(2, 11), "J", "Q", "K"] for suit in SUITS]


def rolled(*cups, **options):
    game = Stacked("liars-dice", len(cups), dice=len(cups[0]), **options)
    return game.deal(*(pips - 1 for cup in cups for pips in cup))


def test_a_bid_counts_every_cup_and_the_sixes_and_only_two_players_settle_it():
    game = rolled([2, 5], [6, 1], [2, 3]).play(1, 4, 3, 2, "Liar!")
    assert game.state.scores == [0, 1, -1]
    assert rolled([2, 5], [6, 1], [2, 3]).play(1, 4, 4, 2, "Liar!").state.scores == [0, -1, 1]


def test_in_a_knockout_the_loser_gives_up_a_die_and_opens_until_one_player_is_left():
    game = rolled([2, 2], [3, 3], [4, 4], knockout=True).play(1, 2, 3, 3, "Liar!")
    game.deal(0, 0, 0, 0, 0)
    assert (game.state.scores, game.state.waiting) == ([2, 1, 2], [1])
    assert list(game.moves()) == [1, 2, 3, 4, 5]
    game.play(1, 5, "Liar!").deal(0, 0, 0, 0)
    assert (game.state.scores, game.state.waiting) == ([2, 0, 2], [2])
    game.play(4, 1, "Liar!").deal(0, 0, 0).play(1, 2, "Liar!")
    assert (game.state.over, game.state.winners) == (True, [2])


def test_nothing_tells_a_player_another_cup_even_after_it_was_lifted_once():
    def second_round(*theirs):
        game = rolled([2, 2], [3, 3], knockout=True).play(4, 1, "Liar!")
        return game.deal(0, *theirs).play(1, 1).state

    one, other = second_round(0, 1), second_round(5, 3)
    assert told(one, 0) == told(other, 0) and told(one, 1) != told(other, 1)
    worlds = [cards_in(one.resample(0, seed), "cup", 1) for seed in range(40)]
    assert {cup[0]["marks"]["pips"] for cup in worlds} == {1, 2, 3, 4, 5, 6}


def waste_of(game):
    return [card["name"] for card in cards_in(game.state, "waste")]


@pytest.mark.parametrize("turn_up", [1, 3])
def test_the_stock_is_turned_in_the_same_order_each_time_through(turn_up):
    game = Stacked("klondike", turn_up=turn_up).deal(*DECK[:28])
    for at in range(28, 52, turn_up):
        assert not {"Give up", "Turn the waste over"} & game.moves().keys()
        game.play("Turn the stock").deal(*DECK[at : at + turn_up])
    assert waste_of(game) == list(map(spelt, DECK[28:]))
    game.play("Turn the waste over", "Turn the stock")
    assert waste_of(game) == list(map(spelt, DECK[28 : 28 + turn_up]))
    game.play(*["Turn the stock"] * (24 // turn_up - 1), "Give up")
    assert (game.state.over, game.state.unfinished, game.state.winners) == (True, False, [])


def test_only_the_top_of_the_waste_can_be_played():
    game = Stacked("klondike").deal(*DECK[24:]).play("Turn the stock").deal("Ac Ad Ah")
    for ace in "Ah", "Ad", "Ac":
        assert [name for name in game.moves() if name.startswith("A of")] == [spelt(ace)]
        game.play(ace)
    assert game.state.scores == [3]


def test_klondike_is_won_with_every_card_up():
    game = Stacked("klondike", turn_up=1).deal(*reversed(DECK[:28]))
    for at, card in enumerate(DECK):
        if at >= 28:
            game.play("Turn the stock").deal(card)
        moves = game.state.moves(0)
        game.state.play(0, next(m for m in moves if m.label.startswith(f"Put up {spelt(card)}")))
    assert (game.state.scores, game.state.winners) == ([52], [0])


@pytest.mark.parametrize(("goal", "winners"), [(1, [0, 1]), (2, [])])
def test_the_team_wins_skyrockets_by_reaching_its_goal(goal, winners):
    game = Stacked("skyrockets", goal=goal)
    state = game.state
    state.happen("red 1")

    def settle():
        while outcomes := state.outcomes():
            state.happen(outcomes[0])

    settle()
    state.play(0, state.moves(0)[0])
    while settle() or not state.over:
        state.play(seat := state.waiting[0], state.moves(seat)[-1])  # a hint, or else a discard
    assert (state.scores, state.winners) == ([1, 1], winners)
