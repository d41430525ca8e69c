"""The direction and order of play, teams, and what format 1 does otherwise."""

import pytest

import tabletop
from support.tiny_games import fails, labels, names_in, pick, refused, tiny, told
from tabletop.checking.lints import lint

SEATS = '{by: %s, say: "{seat}"}'
AFTER_TURNS = """
play:
  - {take_turns: counterclockwise, rounds: 1, do: []}
  - say: "{first_player.next_player.seat}"
"""
TRICK = """
cards: standard
traits: {}
include: tricks
play: [{deal: 1, from: deck, to: hand}, reverse, play_trick]
"""
SHORT_RANKS = "cards: standard\ntraits: {rank: [2, 3, 4, 5, 6, Q, J, K, 7, A]}\n"
GAPS = """
zones: {board: {seen_by: everyone, gaps: true}}
play: [{draw: 1, from: deck, to: board, at: 12}, {say: "{position(first(board))}"}]
"""


def traps(game):
    return [problem.message for problem in lint(game.ruleset) if problem.code == "format-1"]


def order_of(tmp_path, sections, players=4):
    return "".join(told(tmp_path, sections, players))


def test_a_direction_ends_with_its_turns(tmp_path):
    assert order_of(tmp_path, "tabletop: 2" + AFTER_TURNS) == "2"
    assert order_of(tmp_path, AFTER_TURNS) == "4"


@pytest.mark.parametrize(("format", "seats"), [(1, [0, 1, 2, 3]), (2, [0, 3, 2, 1])])
def test_a_trick_follows_the_direction_of_play(tmp_path, format, seats):
    state, asked = tiny(tmp_path, f"tabletop: {format}{TRICK}").start(4), []
    while not state.over:
        asked += state.waiting
        state.play(asked[-1], state.moves(asked[-1])[0])
    assert asked == seats


@pytest.mark.parametrize(("format", "cards", "highest"), [(1, 52, "10"), (2, 40, "A")])
def test_a_short_list_of_ranks_leaves_the_others_out(tmp_path, format, cards, highest):
    rules = (
        f'tabletop: {format}\n{SHORT_RANKS}play: [{{say: "{{count(deck)}} {{max(deck.rank)}}"}}]'
    )
    assert told(tmp_path, rules) == [f"{cards} {highest}"]


def test_a_card_lands_at_the_place_that_is_named(tmp_path):
    assert told(tmp_path, "tabletop: 2" + GAPS) == ["12"]
    assert told(tmp_path, GAPS) == ["1"]
    twice = "tabletop: 2" + GAPS.replace("draw: 1", "draw: 2")
    assert fails(tmp_path, twice) == "a card already lies at this place"


@pytest.mark.parametrize(
    ("sections", "warning"),
    [
        (AFTER_TURNS, "stay turned round"),
        (TRICK, "stay clockwise"),
        ("\n" + SHORT_RANKS, "leaves out 8, 9, 10, so they are added after A"),
        (GAPS, "lands in its first gap"),
    ],
)
def test_check_warns_of_each_trap_in_format_1_only(tmp_path, sections, warning):
    (found,) = traps(tiny(tmp_path, sections))
    assert warning in found
    assert traps(tiny(tmp_path, "tabletop: 2" + sections)) == []


def test_a_game_can_go_counterclockwise_throughout(tmp_path):
    rules = f"""
direction: counterclockwise
play:
  - {SEATS % "everyone"}
  - {{take_turns: in_order, rounds: 1, do: {SEATS % "you"}}}
  - {{take_turns: clockwise, rounds: 1, do: {SEATS % "you"}}}
  - {SEATS % "others"}
"""
    assert order_of(tmp_path, rules) == "1432" + "1432" + "1234" + "432"


def test_everything_follows_a_new_turn_order(tmp_path):
    rules = f"""
tabletop: 2
play:
  - {{by: everyone, set: {{points: "nth([5, 1, 5, 3], seat)"}}}}
  - {{turn_order: players, lowest_first: player.points}}
  - {{take_turns: in_order, rounds: 1, do: {SEATS % "you"}}}
  - {SEATS % "others"}
  - {SEATS % "previous_player"}
  - reverse
  - {SEATS % "everyone"}
  - {{turn_order: "p for p in players if p.seat == 3"}}
  - {SEATS % "everyone"}
"""
    assert "".join(t for t in told(tmp_path, rules, 4) if len(t) == 1) == (
        "2413" + "413" + "3" + "2314" + "3214"
    )


@pytest.mark.parametrize(("players", "team"), [(3, "1"), (4, "13"), (6, "14")])
def test_teams_can_depend_on_the_number_of_players(tmp_path, players, team):
    rules = f"""
players: 3-6
teams: {{4: 2, 6: 3}}
zones: {{pool: {{per: team, seen_by: team}}}}
play: [{SEATS % "team"}, {{draw: 1, from: deck, to: pool}}]
"""
    assert order_of(tmp_path, rules, players) == team
    state = tiny(tmp_path, rules).start(players)
    seeing = [seat for seat in range(players) if names_in(state, "pool", 0, seat) != ["?"]]
    assert "".join(str(seat + 1) for seat in seeing) == team


def test_teams_must_be_equal(tmp_path):
    assert "3 players cannot make 2 equal teams" in refused(tmp_path, "teams: {3: 2}")[0]


def test_a_set_up_that_draws_more_cards_than_the_game_has_is_an_error_in_format_2(tmp_path):
    rules = "setup: [{draw: 9, from: deck, to: row}]"
    assert len(names_in(tiny(tmp_path, rules).start(2), "row")) == 8
    with pytest.raises(tabletop.LoadError, match="8 cards are too few"):
        tiny(tmp_path, "tabletop: 2\n" + rules).start(2)


@pytest.mark.parametrize(("format", "seat"), [(1, "1"), (2, "4")])
def test_a_turn_that_is_given_outlasts_the_end_of_the_turns(tmp_path, format, seat):
    turns = "{take_turns: clockwise, do: [{give_turn: previous_player}, {end: turns}]}"
    assert order_of(tmp_path, f'tabletop: {format}\nplay: [{turns}, {{say: "{{seat}}"}}]') == seat


def test_a_card_that_could_be_either_of_two_picks_is_refused_in_format_2(tmp_path):
    inner = "{choose: 1, from: row, as: other, do: {swap: card, with: other}}"
    rules = f"play: [{{choose: 1, from: row, do: {inner}}}]"
    assert tiny(tmp_path, rules)
    assert '"card" could be "other"' in refused(tmp_path, "tabletop: 2\n" + rules)[0]


def test_a_range_can_end_in_a_name(tmp_path):
    rules = """
variables: {n: 2}
play: [{choose: 1, from: 0-n}, {choose: 1-n, from: 1-5}]
"""
    state = tiny(tmp_path, "tabletop: 2" + rules).start(2)
    assert labels(state) == ["0", "1", "2"]
    pick(state, 0, 4)
    assert labels(state) == ["1", "2", "3", "5", "Done"]
    assert labels((old := tiny(tmp_path, rules)).start(2)) == ["-2"]
    assert traps(old) == ["this is a subtraction, not a range"] * 2
    either = refused(tmp_path, "tabletop: 2" + rules.replace("1-n", "5-n"))
    assert "a range or a subtraction" in either[0]
