"""A plugin's function can give a card, a player, a zone or a list, and read where a card lies."""

import pytest

import tabletop
from support.both_backends import play_both
from support.tiny_games import laid, names_in, pick, sayings, tiny
from tabletop.backends import c as native

PLUGIN = """
from tabletop import Function, hookimpl
TABLETOP_API = 1
kept = []

def peaks(table, cards):
    values = [0, *(card.value for card in cards), 0]
    return [c for at, c in enumerate(cards) if values[at] < c.value > values[at + 2]]

def fullest(table):
    return max((table.zone("won", seat) for seat in range(table.players)), key=len)

def first_ever(table, cards):
    kept.append(cards[0])
    return kept[0]

@hookimpl
def tabletop_functions():
    return [
        Function("peaks", ("cards",), peaks, gives="cards"),
        Function("their_peaks", (), lambda t: peaks(t, t.zone("hand", 1)), gives="cards"),
        Function("ends", ("cards",), lambda t, cards: [cards[0], cards[-1]], "cards", public=True),
        Function("peak", ("cards",), lambda t, cards: [*peaks(t, cards), None][0], gives="card"),
        Function("holder", ("card",), lambda t, card: card.owner, gives="player"),
        Function("holders", ("cards",), lambda t, cs: sorted({c.owner for c in cs}), "players"),
        Function("fullest", (), fullest, gives="zone"),
        Function("home", ("card",), lambda t, card: card.zone, gives="zone"),
        Function("slot", ("card",), lambda t, card: card.position),
        Function("in_won", ("card",), lambda t, card: card.zone.name == "won", gives="truth"),
        Function("squares_to", ("number",), lambda t, n: (i * i for i in range(n)), "numbers"),
        Function("first_slot", ("number",), lambda t, n: t.zone(("won", "hand")[n])[0].position),
        Function("first_owner", (), lambda t: t.zone("hand")[0].owner),
        Function("kept_owner", (), lambda t: t.variable("kept").owner),
        Function("odd", (), lambda table: RESULT, gives="GIVES"),
    ]
"""
ROW = ["red 1", "red 3", "red 2", "blue 4"]
TWICE = "{shuffle: deck}, {draw: 2, from: deck, to: row}, {repeat: 2, do: {let: {x: odd()}}}"


@pytest.fixture
def game_of(tmp_path):
    def load(play, result="0", gives="number", more=""):
        plugin = tmp_path / "gives.py"
        plugin.write_text(PLUGIN.replace("RESULT", result).replace("GIVES", gives))
        return tiny(tmp_path, f"players: 2\nplay: [{play}]\n{more}", plugins=[plugin])

    return load


def test_a_plugin_picks_the_cards_to_choose_from(game_of):
    state = laid(game_of("{choose: 1, from: peaks(row), to: won}"), row=ROW)
    assert [move.value for move in state.moves(0)] == ["red 3", "blue 4"]
    pick(state, "blue 4")
    assert names_in(state, "won", 0) == ["blue 4"]


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("peak(row).value", "3"),
        ("1 if peak(won) == none else 0", "1"),
        ("sum(peaks(row).value)", "7"),
        ("count(c in peaks(row) for c in row)", "2"),
        ("holder(top(next_player.won)).seat", "2"),
        ("1 if holder(top(row)) == none else 0", "1"),
        ("sum(holders(players.won).seat)", "2"),
        ("count(fullest())", "2"),
        ("count(home(top(row)))", "4"),
        ("slot(highest(row.value))", "4"),
        ("count(in_won(c) for c in row + players.won)", "2"),
        ("sum(squares_to(4))", "14"),
        ("count(squares_to(0))", "0"),
    ],
)
def test_a_result_is_a_value_like_any_other(game_of, expression, value):
    game = game_of(f'{{say: "{{{expression}}}"}}')
    assert sayings(laid(game, row=ROW, won={1: ["blue 1", "blue 2"]})) == [value]


def test_a_zone_that_is_given_can_be_moved_to(game_of):
    state = laid(game_of("{move: top(row), to: fullest()}"), row=ROW, won={1: ["blue 1"]})
    assert names_in(state, "won", 1) == ["blue 1", "blue 4"]


def test_a_result_is_checked_when_the_game_is_loaded(game_of):
    with pytest.raises(tabletop.LoadError) as caught:
        game_of("{add: {n: peaks(row)}}")
    assert [problem.code for problem in caught.value.problems] == ["wrong-type"]


def test_a_trait_keeps_the_name_that_it_had(game_of):
    more = "traits: {position: number}\ncards: [{name: Nine, position: 9}]"
    assert sayings(laid(game_of('{say: "{slot(top(row))}"}', more=more), row=["Nine"])) == ["9"]


@pytest.mark.parametrize(
    ("gives", "result", "reason"),
    [
        ("card", "'red 1'", "type str, where a card is needed"),
        ("card", "table.zone('deck')[0]", "a card of a shuffled zone"),
        ("card", "first_ever(table, table.zone('row'))", "from another call"),
        ("player", "2", "seats go from 0 to 1"),
        ("player", "True", "a seat's number is needed"),
        ("zone", "table.zone('row')[:1]", "type tuple, where a zone is needed"),
        ("zone", "kept.append(table.zone('row')) or kept[0]", "not from this call"),
        ("cards", "None", "a list of cards, not None"),
        ("cards", "set(table.zone('row'))", "not a value of the type set"),
        ("cards", "[None]", "None, where a card is needed"),
        ("cards", "table.zone('row') * 2", "the same card twice"),
        ("players", "[0, -1]", "the seat -1"),
        ("numbers", "[1.5]", "type float, where a whole number"),
        ("numbers", "iter(int, 1)", "more than 1,000 numbers"),
    ],
)
def test_a_wrong_result_is_an_error_that_names_the_plugin(game_of, gives, result, reason):
    with pytest.raises(tabletop.PlayError, match='odd, from the plugin "gives"') as caught:
        game_of(TWICE, result, gives).start(2, seed=1)
    assert reason in str(caught.value)


@pytest.mark.parametrize("result", ["[None]", "table.zone('deck')"])
def test_both_back_ends_refuse_a_wrong_list_alike(game_of, result):
    game = game_of(TWICE, result, "cards")
    if native.choose(game, 2, "auto") is None:
        pytest.skip("no C compiler")
    assert play_both(game, 2, seed=1).problem.code == "plugin-failed"


def test_both_back_ends_agree_on_every_kind_of_result(game_of):
    play = """
      {shuffle: deck}, {draw: 5, from: deck, to: row}, {deal: 1, from: deck, to: won},
      {let: {high: peaks(row), squares: squares_to(600)}},
      {choose: 1, from: peaks(row), to: fullest(), by: holders(players.won)},
      {choose: 1, from: row, where: card not in peaks(row), to: home(first(won))},
      {for_each: high, do: {add: {points: slot(card)}, if: holder(card) == you}},
      {add: {n: sum(squares) + count(c == peak(row) for c in high)}}
    """
    game = game_of(play)
    if native.choose(game, 2, "auto") is None:
        pytest.skip("no C compiler")
    games = [play_both(game, 2, seed) for seed in range(10)]
    assert all(played.finished for played in games)
    assert {played.variables["n"] for played in games} <= {71_820_100, 71_820_101}  # 0² + … + 599²


@pytest.mark.parametrize("rule", ["peaks(next_player.hand)", "their_peaks()"])
def test_a_rule_does_not_sift_cards_that_the_chooser_cannot_see(game_of, rule):
    state = laid(game_of(f"{{choose: 1, from: '{rule}', to: won}}"), hand={1: ROW})
    assert [move.kind for move in state.moves(0)] == ["pass"]


def test_a_public_rule_offers_hidden_cards_by_their_place(game_of):
    state = laid(game_of("{choose: 1, from: ends(next_player.hand), to: won}"), hand={1: ROW})
    assert [(move.kind, move.value) for move in state.moves(0)] == [("card", None)] * 2


@pytest.mark.parametrize(
    ("in_yaml", "by_plugin", "asked"),
    [
        ("position(first(won))", "first_slot(0)", 1),
        ("position(first(won))", "slot(first(won))", 1),
        ("position(first(hand))", "first_slot(1)", 0),  # a hand's order is private
        ("first(hand).owner.seat", "first_owner()", 1),
        ("kept.owner.seat", "kept_owner()", 0),  # who can tell which hidden card that is?
        ("position(shown)", "slot(shown)", 0),  # or that this is the card that was named?
    ],
)
def test_a_place_is_as_secret_as_when_the_rules_read_it(game_of, in_yaml, by_plugin, asked):
    named = "{set: {kept: first(hand)}}, {let: {shown: last(hand)}}, {move: shown, to: row}"
    for read in in_yaml, by_plugin:
        offer = f"{{either: [{{option: Boast, if: {read} > 5}}]}}"
        play = f"{named}, {offer}, {{by: next_player, may: Go on, do: []}}"
        game = game_of(play, more="variables: {kept: {holds: card}}")
        assert laid(game, hand={0: ROW[:2]}, won={0: ROW[2:]}).waiting == [asked], read
