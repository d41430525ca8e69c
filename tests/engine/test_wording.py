"""What logs, labels and the referee's view say of players, copies and shuffled cards."""

import pytest

import tabletop
from support.tiny_games import labels, laid, pick, tiny


def texts(state, viewer):
    return [entry["text"] for entry in state.log(viewer)]


@pytest.mark.parametrize(
    ("said", "to_you"),
    [
        ("{you} has {n} cards", "You have 0 cards"),
        ("{you} is out, and {next_player} is in", "You are out, and Player 2 is in"),
        ("{next_player} was slow but {you} wasn't", "Player 2 was slow but you weren't"),
        ("{you} passes and draws {n} coins and gems", "You pass and draw 0 coins and gems"),
        ("{you} now tries again", "You now try again"),
        ("{you} finally goes out", "You finally go out"),
        ("{you} ties. It hurts and stays so", "You tie. It hurts and stays so"),
        ("{you} catches {n} and wins", "You catch 0 and win"),
        ("{you} doesn't bid", "You don't bid"),
        ("{next_player} gives {you} cards", "Player 2 gives you cards"),
        ("The gift to {you} is lost", "The gift to you is lost"),
        ("{you} points: {n}", "You points: 0"),
        ("{you:'s} luck is out", "Your luck is out"),
    ],
)
def test_verbs_agree_with_you(tmp_path, said, to_you):
    state = tiny(tmp_path, f'play: [{{say: "{said}"}}]').start(2)
    assert texts(state, 0)[-1] == to_you
    names = {"{you}": "Player 1", "{you:'s}": "Player 1's", "{next_player}": "Player 2", "{n}": "0"}
    for blank, name in names.items():
        said = said.replace(blank, name)
    assert texts(state, None)[-1] == said


def test_a_labelled_pick_is_logged_as_an_option_is(tmp_path):
    game = tiny(tmp_path, "play: [{either: [{choose: 1, label: Cast, from: hand}]}]")
    state = laid(game, hand={0: ["red 1"]})
    pick(state, "red 1")
    assert texts(state, 1)[-1] == "Player 1 cast a card"


DICE = """
traits: {}
look: {die: pips}
cards: [{name: Die, copies: 2}]
zones: {deck: {seen_by: everyone, starts_with: cards}}
variables: {pips: {per: card, seen_by: owner}}
play:
  - {move: deck, to: hand}
  - set: {first(hand).pips: 4, last(hand).pips: 2}
  - {choose: 1, from: hand, to: row}
"""


def test_dice_are_named_by_their_values_to_those_who_see_them(tmp_path):
    state = tiny(tmp_path, DICE).start(2)
    assert [(move.label, move.key, move.value) for move in state.moves(0)] == [
        ("Die 4", ":hand.0.0", "Die"),
        ("Die 2", ":hand.0.1", "Die"),
    ]
    assert texts(state, 0)[-1] == "Now showing: Die 4 and Die 2"
    assert not any("4" in text for text in texts(state, 1))
    state.play(0, state.moves(0)[1])
    assert texts(state, 1)[-1] == "Player 1 played Die 2"


def test_copies_on_offer_are_told_apart_by_the_marks_that_the_seat_sees(tmp_path):
    rules = """
cards: [{name: Boar, copies: 2}, {name: Stoat, copies: 2}]
zones: {deck: {seen_by: everyone, starts_with: cards}}
variables:
  tired: {per: card, start: false}
  held_by: {per: card, holds: player}
  cursed: {per: card, seen_by: nobody}
play:
  - set: {first(deck).tired: true, first(deck).held_by: next_player, last(deck).cursed: 1}
  - {choose: 1, from: deck, to: row}
"""
    state = tiny(tmp_path, "traits: {}" + rules).start(2)
    assert labels(state) == [
        "Boar [tired, held by Player 2] (deck, 1)",
        "Boar (deck, 2)",
        "Stoat (deck, 3)",
        "Stoat (deck, 4)",
    ]
    state.play(0, state.moves(0)[0])
    assert texts(state, 1)[-2:] == [
        "Boar is now held by you",
        "Player 1 moved Boar [tired, held by you] from the deck to the row",
    ]


def test_an_attachment_is_named_with_its_host(tmp_path):
    rules = """
zones: {field: {seen_by: everyone, attachments: true}}
play: [{attach: row, to: last(field)}, {choose: 1, from: attached, to: won}]
"""
    state = laid(tiny(tmp_path, rules), field=["red 1", "red 2"], row=["blue 1"])
    assert labels(state) == ["blue 1 (on red 2, field, 2)"]


def test_the_referee_sees_a_shuffled_deck_in_the_order_of_the_card_list():
    game = tabletop.load("crazy-eights")
    state, untouched = game.start(2, 1), game.start(2, 1)
    view = state.view("all")
    seen = [card["name"] for zone in view["zones"] for card in zone["cards"]]
    listed = [design.name for design in game.cards]
    assert sorted(seen) == sorted(listed)
    (deck,) = (zone for zone in view["zones"] if "unordered" in zone)
    names = [deck["cards"][slot]["name"] for slot in deck["unordered"]]
    assert len(names) > 30 and names == sorted(names, key=listed.index)
    assert not any("unordered" in zone for zone in state.view(0)["zones"])
    for _ in range(30):
        for each in (state, untouched):
            each.play(each.waiting[0], each.moves(each.waiting[0])[-1]) if not each.over else None
        state.view("all")
    assert state.record() == untouched.record() and state.log("all") == untouched.log("all")
