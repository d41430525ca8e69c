"""Families of zones, and zones as values."""

import pytest

from support.tiny_games import fails, labels, laid, names_in, pick, refused, sayings, tiny, told

FAMILIES = """
zones:
  lane:  {count: 3, seen_by: everyone}
  route: {per: player, one_for_each: color, seen_by: everyone}
"""
LANES = {"lane[1]": ["red 1"], "lane[3]": ["red 2", "blue 4"]}


def test_a_card_goes_to_the_zone_for_its_own_colour(tmp_path):
    game = tiny(tmp_path, FAMILIES + 'play: [{choose: 2, from: hand, to: "route[card.color]"}]')
    state = laid(game, hand={0: ["red 1", "blue 2"]})
    pick(state, "blue 2", "red 1")
    assert names_in(state, "route[red]", 0) == ["red 1"]
    assert names_in(state, "route[blue]", 0) == ["blue 2"]
    assert state.log(1)[-1]["text"] == "Player 1 played red 1 to their red route"


def test_a_zone_is_chosen_named_and_passed(tmp_path):
    game = tiny(
        tmp_path,
        FAMILIES
        + """
procedures:
  clear(pile): [{move: pile, to: won}]
play:
  - {choose: 1, from: lane, where: zone, as: taken}
  - {clear: taken}
  - say: "{count(taken)} left"
""",
    )
    state = laid(game, **LANES)
    assert [(m.kind, m.key, m.target) for m in state.moves(0)] == [
        ("zone", ":lane[1]", ("lane[1]", None, -1)),
        ("zone", ":lane[3]", ("lane[3]", None, -1)),
    ]
    assert labels(state) == ["Lane 1", "Lane 3"]
    pick(state, "lane[3]")
    assert names_in(state, "won", 0) == ["red 2", "blue 4"]
    assert sayings(state) == ["0 left"]


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("count(lane)", "3"),
        ("sum(lane.value)", "7"),
        ("count(lane[3])", "2"),
        ("count(z for z in lane if z)", "2"),
        ("top(lane[1 + 2])", "Blue 4"),
        ("first(z for z in lane if not z)", "Lane 2"),
        ("highest(sum(z.value) for z in lane)", "Lane 3"),
        ("first(z for z in lane if count(z) > 5) == none", "Yes"),
        ("zone_of(top(lane[3])) == lane[3]", "Yes"),
        ("zone_of(top(lane[3])) in lane", "Yes"),
        ("top(lane[1]) in lane", "Yes"),
        ("count(next_player.route[red])", "0"),
        ("count(players.route)", "0"),
    ],
)
def test_what_a_family_means_in_an_expression(tmp_path, expression, value):
    assert told(tmp_path, FAMILIES + f'play: [{{say: "{{{expression}}}"}}]', **LANES) == [value]


def test_a_let_or_a_variable_keeps_a_zone_to_move_to(tmp_path):
    game = tiny(
        tmp_path,
        FAMILIES
        + """
variables: {lead: {holds: lane}}
play:
  - let: {shortest: lowest(count(z) for z in lane)}
  - {move: "top(lane[3])", to: shortest}
  - set: {lead: shortest}
  - {move: "lane[1]", to: lead}
  - {move: "lane[3]", to: "nth([won, row], 2)"}
""",
    )
    state = laid(game, **LANES)
    assert names_in(state, "lane[2]") == ["blue 4", "red 1"]
    assert names_in(state, "row") == ["red 2"]
    assert state.view(0)["variables"]["lead"] == "lane[2]"


def test_nth_of_written_zones_still_gives_a_card_where_no_zone_is_needed(tmp_path):
    play = 'play: [{say: "{nth([row, won], 2)}"}]'
    assert told(tmp_path, play, row=["red 1", "red 2"]) == ["Red 2"]


def test_a_family_starts_with_its_own_cards_and_sets_off_triggers(tmp_path):
    game = tiny(
        tmp_path,
        """
zones: {bank: {one_for_each: color, seen_by: everyone, starts_with: card.color == color}}
triggers: [{leaves: bank, do: {add: {n: card.value}}}]
play: [{for_each: bank, do: {draw: 1, from: zone, to: row}}]
""",
    )
    state = game.start(2)
    assert names_in(state, "row") == ["red 4", "blue 4"]
    assert state.view(0)["variables"]["n"] == 8


def test_a_card_goes_to_the_zone_of_one_that_lies_among_hidden_ones(tmp_path):
    game = tiny(
        tmp_path,
        """
zones: {column: {seen_by: nobody, layout: row}}
play:
  - {draw: 1, from: deck, to: column, face: up}
  - {move: top(deck), to: zone_of(last(column)), face: up}
""",
    )
    assert names_in(game.start(2), "column", viewer=0) == ["blue 4", "blue 3"]


def test_a_question_cannot_read_the_order_of_a_shuffled_zone_through_zone_of(tmp_path):
    rules = """
play:
  - {shuffle: deck}
  - let: {seen: top(deck)}
  - {choose: 1, from: 1-2, where: bottom(zone_of(seen)) != none}
"""
    assert "order of this zone is not known" in fails(tmp_path, rules)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ('{move: row, to: "lane[4]"}', '"lane" has no such number | they are numbered 1 to 3'),
        ('{move: row, to: "route[green]"}', 'no color is called "green"'),
        ("{move: row, to: lane}", "say which of them, as in lane[1]"),
        ('{move: row, to: "row[1]"}', "has no parts in square brackets"),
    ],
)
def test_a_zone_that_is_not_there_is_refused(tmp_path, step, message):
    assert message in refused(tmp_path, FAMILIES + f"play: [{step}]")[0]


def test_a_number_past_the_family_fails_in_play(tmp_path):
    assert "no such number" in fails(tmp_path, FAMILIES + 'play: [{move: row, to: "lane[n]"}]')


def test_taking_the_zones_of_a_family_for_cards_is_explained(tmp_path):
    play = "play: [{move: c for c in lane if c.value > 2, to: row}]"
    assert "for z in lane for c in z" in refused(tmp_path, FAMILIES + play)[0]


PROVINCES = """
traits: {color: [red, blue, green], value: number}
zones:
  land: {one_for_each: color, seen_by: everyone, borders: {red: [green], blue: green}}
  lane: {count: 3, seen_by: everyone}
  army: {per: player, one_for_each: color, seen_by: everyone}
variables:
  closed: {one_for_each: land, start: false}
  spent: {per: player, one_for_each: color}
"""


@pytest.mark.parametrize(
    ("among", "offered"),
    [
        ("adjacent(land[red])", ["land[green]"]),
        ("adjacent(land[green])", ["land[red]", "land[blue]"]),
        ("adjacent(lane[2])", ["lane[1]", "lane[3]"]),
        ("[land[red], lane[1]]", ["land[red]", "lane[1]"]),
        ("z for z in land if not closed[z]", ["land[red]", "land[green]"]),
        ("army[z] for z in adjacent(land[red])", ["army[green]"]),
    ],
)
def test_zones_border_on_each_other_and_have_variables(tmp_path, among, offered):
    play = f'play: [{{set: {{"closed[blue]": true}}}}, {{choose: 1, from: "{among}"}}]'
    state = tiny(tmp_path, PROVINCES + play).start(2)
    assert [move.value for move in state.moves(0)] == offered


def test_a_family_of_variables_is_changed_one_at_a_time_or_all_at_once(tmp_path):
    play = """
play:
  - add: {spent: 1}
  - {for_each: row, do: {add: {"spent[card.color]": card.value, "others.spent[red]": 2}}}
  - say: "{spent[red]} {spent[blue]} {sum(spent)} {highest(spent)} {sum(players.spent)}"
"""
    assert told(tmp_path, PROVINCES + play, row=["red 1", "blue 4"]) == ["2 5 8 blue 12"]


def test_a_trigger_knows_where_a_card_came_from_and_where_it_went(tmp_path):
    rules = """
triggers: [{leaves: lane, if: new not in lane, do: {say: "{card} left {old} for {new}"}}]
play: [{move: "lane[1]", to: "lane[2]"}, {move: "lane[2]", to: row}]
"""
    assert told(tmp_path, FAMILIES + rules, **LANES) == ["Red 1 left lane 2 for the row"]
