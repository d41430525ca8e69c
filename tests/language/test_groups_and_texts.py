"""Keeping groups of cards, texts as values, leaving a `for_each`, and names that files keep."""

import pytest

from support.tiny_games import labels, laid, names_in, pick, refused, sayings, tiny, told

ROW = ["red 1", "red 4", "blue 2", "blue 3"]


@pytest.mark.parametrize(
    ("kept", "cards"),
    [
        ("first(some for some in combinations(row, 2))", ["red 1", "red 4"]),
        ("last(combinations(row, 1) if n else combinations(row, 2))", ["blue 2", "blue 3"]),
        ("last(combinations(row, 2))", ["blue 2", "blue 3"]),
        ("highest(sum(c.value) for c in combinations(row, 2))", ["red 4", "blue 3"]),
        ("lowest(count(c) for c in combinations(row) if sum(c.value) == 6)", ["red 4", "blue 2"]),
        ("first(c for c in combinations(row) if sum(c.value) > 10)", []),
    ],
)
def test_a_combination_can_be_kept(tmp_path, kept, cards):
    game = tiny(tmp_path, f'play: [{{let: {{best: "{kept}"}}}}, {{move: best, to: won}}]')
    assert names_in(laid(game, row=ROW), "won", 0) == cards


def test_several_groups_can_be_kept_and_counted(tmp_path):
    rules = """
tabletop: 2
play:
  - let: {fives: "c for c in combinations(row) if sum(c.value) == 5"}
  - {move: row, to: box}
  - say: "{count(fives)}"
  - {for_each: fives, do: {say: "{max(group.value)}"}}
"""
    assert told(tmp_path, rules, row=ROW) == ["2", "4", "3"]


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("'odd' if count(deck) % 2 else 'even'", "Even"),
        ("'red' if n else 'green' if n == 0 else 'blue'", "Green"),
        ("nth(['gold', 'silver'], 2)", "Silver"),
        ("order('blue' if n else 'red')", "1"),
    ],
)
def test_a_quoted_text_is_a_value(tmp_path, expression, value):
    assert told(tmp_path, f'play: [{{say: "{{{expression}}}"}}]') == [value]


def test_a_text_is_chosen_kept_and_compared(tmp_path):
    rules = """
variables: {call: {holds: text}}
play:
  - {choose: 1, from: "['Heads up', 'Tails up']", as: call}
  - {say: "You said {call}", if: "call == 'Tails up'"}
"""
    state = tiny(tmp_path, rules).start(2)
    assert labels(state) == ["Heads up", "Tails up"]
    pick(state, "Tails up")
    assert sayings(state) == ["You said Tails up"]
    assert state.view(1)["variables"]["call"] == "Tails up"


def test_a_for_each_can_be_left(tmp_path):
    rules = """
play:
  - for_each: 1-2
    do: {for_each: row, do: [{end: for_each, if: card.value > 2}, {say: "{card}"}]}
"""
    assert told(tmp_path, rules, row=ROW) == ["Red 1", "Red 1"]


def test_a_new_word_takes_no_name_from_a_file(tmp_path):
    rules = """
traits: {square: number, type: [a], host: truth, north: number}
cards: [{name: Tile, square: 7, type: a, north: 2}]
variables: {resource: 3, direction: 4, target: {per: card}}
terms: {empty(zone): not zone, rows: 5}
procedures:
  pay(amount): [{say: "paid {amount}"}]
  trade(give, gain): [{say: "{give} for {gain}"}]
play:
  - {pay: top(deck).square}
  - {gain: resource, trade: direction}
  - say: "{empty(row)} {rows} {top(deck).host}"
"""
    assert told(tmp_path, rules) == ["Paid 7", "4 for 3", "Yes 5 no"]


@pytest.mark.parametrize("misuse", ["distinct(combinations(row))", "[combinations(row)]"])
def test_groups_are_not_taken_for_single_values(tmp_path, misuse):
    assert "several groups" in refused(tmp_path, f'play: [{{let: {{x: "{misuse}"}}}}]')[0]


def test_a_for_each_can_go_in_order(tmp_path):
    rules = 'play: [{for_each: row, highest_first: card.value // 2, do: {say: "{card}"}}]'
    assert told(tmp_path, rules, row=ROW) == ["Red 4", "Blue 2", "Blue 3", "Red 1"]
