"""`resolve` with `order: any`: how often a player is asked tells nobody what a hidden card is."""

from itertools import combinations_with_replacement

import pytest

from support.both_backends import play_both
from support.tiny_games import labels, laid, pick, said, tiny
from tabletop.backends import c as native

RULES = """
players: 2
traits: {value: number}
cards:
  - {name: Charm, value: 1, copies: MANY, ability: {text: Gain., when: dawn, do: {add: {luck: 1}}}}
  - {name: Blank, value: 1, copies: 4}
  - {name: Dud, value: 0, copies: 4}
  - {name: Lamp, value: 0, ability: {text: Gain., when: MOMENT, do: {add: {luck: 1}}}}
zones:
  down: {per: player, seen_by: nobody}
variables: {luck: {per: player, seen_by: owner, range: 0-9}}
setup: [{shuffle: deck}, {deal: 3, from: deck, to: hand}, {deal: 2, from: deck, to: won}]
play:
  - FIRST
  - {resolve: dawn, from: "SOURCE", order: any}
  - {by: next_player, may: Go on, do: {add: {n: 1}}}
  - {resolve: dusk, from: row}
score: luck
"""
HANDS = list(combinations_with_replacement(["Charm", "Blank", "Dud"], 3))
BY_VALUE = "[c for c in hand if c.value > 0]"


def game_of(folder, source="hand", charms=3, lamp="dusk", first="{set: {n: 0}}"):
    given = {"SOURCE": source, "MANY": str(charms), "MOMENT": lamp, "FIRST": first}
    rules = RULES.replace("  - {resolve: dusk, from: row}\n", "") if lamp == "dawn" else RULES
    for mark, words in given.items():
        rules = rules.replace(mark, words)
    return tiny(folder, rules)


def courses(state):
    """Each way to play on: all that the second seat sees meanwhile, and the first seat's luck."""
    now = repr((state.view(1), state.log(1)))
    if state.waiting != [0]:
        return {((now,), state.scores[0])}
    found = set()
    for move in state.moves(0):
        (later := state.copy()).play(0, move.key)
        found |= {((now, *seen), luck) for seen, luck in courses(later)}
    return found


def questions(state):
    return {len(seen) - 1 for seen, _ in courses(state)}


@pytest.mark.parametrize("source", ["hand", BY_VALUE])
def test_any_hand_looks_the_same_and_every_charm_works(tmp_path, source):
    game, seen = game_of(tmp_path, source), set()
    for hand in HANDS:
        found = courses(laid(game, hand={0: list(hand)}))
        assert {luck for _, luck in found} == {hand.count("Charm")}
        seen |= {course for course, _ in found}
    assert len(seen) == 1


def test_a_face_up_card_can_come_at_any_turn_whatever_the_hand(tmp_path):
    game, seen = game_of(tmp_path, "hand + won", lamp="dawn"), set()
    for hand in HANDS:
        found = courses(laid(game, hand={0: list(hand)}, won={0: ["Lamp"]}))
        assert {luck for _, luck in found} == {hand.count("Charm") + 1}
        seen.add(frozenset(course for course, _ in found))
    assert [len(ways) for ways in seen] == [3]  # after the first, second or last of three questions


@pytest.mark.parametrize(("charms", "asked"), [(1, 0), (2, 1), (3, 2), (9, 3)])
def test_there_are_no_more_turns_than_hidden_cards_or_charms(tmp_path, charms, asked):
    state = laid(game_of(tmp_path, charms=charms), hand={0: ["Blank"] * 4})
    assert questions(state) == {asked}  # the last turn leaves no choice


def test_a_charm_cannot_be_passed_over(tmp_path):
    state = laid(game_of(tmp_path), hand={0: ["Charm", "Blank", "Charm"]})
    assert labels(state) == ["Charm", "Charm", "Pass"]
    pick(state, "Pass")
    assert labels(state) == ["Charm", "Charm"]


def test_an_ability_that_spreads_is_not_counted_by_its_printed_copies(tmp_path):
    game = game_of(tmp_path, charms=1, first="{set: {hand.ability: top(row).ability}}")
    for shown, luck in [("Charm", 3), ("Dud", 0)]:
        state = laid(game, hand={0: ["Blank"] * 3}, row=[shown])
        assert questions(state) == {2}
        assert {found for _, found in courses(state)} == {luck}


def test_a_player_does_not_learn_which_of_their_unseen_cards_are_charms(tmp_path):
    game, offered = game_of(tmp_path, "down"), set()
    for cards in HANDS:
        state = laid(game, down={0: list(cards)})
        offered.add(tuple(labels(state, 0)))
        assert questions(state) == {2}
        assert {luck for _, luck in courses(state)} == {cards.count("Charm")}
    assert [len(moves) for moves in offered] == [3]


@pytest.mark.parametrize("source", ["won", "[c for c in won if c.value > 0]"])
def test_face_up_cards_are_asked_about_only_if_two_have_an_ability(tmp_path, source):
    game = game_of(tmp_path, source)
    state = laid(game, won={0: ["Charm", "Blank", "Blank"]})
    assert state.waiting == [1]
    assert said(state, 1).count("Player 1 resolved Charm") == 1
    state = laid(game, won={0: ["Charm", "Blank", "Charm"]})
    assert [move.value for move in state.moves(0)] == ["Charm", "Charm"]


@pytest.mark.parametrize("source", ["hand + won", BY_VALUE])
def test_both_back_ends_ask_alike(tmp_path, source):
    game = game_of(tmp_path, source, lamp="dawn")
    if native.choose(game, 2, "auto") is None:
        pytest.skip("no C compiler")
    played = [play_both(game, 2, seed) for seed in range(20)]
    assert all(one.finished and one.moves >= 3 for one in played)
