"""Grids: squares as moves, neighbours, lines and regions."""

import pytest

import tabletop
from support.tiny_games import fails, labels, names_in, pick, refused, sayings, tiny, told
from tabletop.testing import load_scenario

BOARD = "zones: {board: {grid: 3x3, seen_by: everyone}}\n"


def laying(**squares):
    """Steps that put cards on squares: `a1="r1"` is the red 1."""
    colors = {"r": "red", "b": "blue"}
    return "".join(
        f"  - move: c for c in deck if c.color == {colors[card[0]]} and c.value == {card[1]}\n"
        f'    to: "board[{square}]"\n'
        for square, card in squares.items()
    )


# r1 r2 b1
# .  r3 b2
# b3 .  r4
LAID = laying(a1="r1", b1="r2", c1="b1", b2="r3", c2="b2", a3="b3", c3="r4")


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("count(squares(board))", "9"),
        ("last(empty(board))", "B3"),
        ("board[b2].card", "Red 3"),
        ("board[b2].card.square.row * 10 + board[c1].column", "23"),
        ("board[b2][northeast].card", "Blue 1"),
        ("board[a1][west] == none", "Yes"),
        ("sum(adjacent(board[b2].card).value)", "4"),
        ("sum(adjacent(board[a2]).value)", "7"),
        ("count(adjacent(board[b2], direction))", "6"),
        ("count(adjacent(board[b2], [north, west]))", "1"),
        ("sum(line(board[a1], southeast).value)", "7"),
        ("count(line(board[a1], south))", "0"),
        ("last(line(board[c3], north))", "Blue 1"),
        ("opposite(northeast)", "Southwest"),
        ("direction_to(board[a1].card, board[c3].card)", "Southeast"),
        ("direction_to(board[a3], board[a1])", "North"),
        ("direction_to(board[c2].card, board[a2])", "West"),
        ("direction_to(board[a1], board[c2]) == none", "Yes"),
        ("direction_to(board[b2], board[b2].card) == none", "Yes"),
        ("distance(board[a1], board[c2].card)", "3"),
        ("sum(sum(r.value) * count(r) for r in rows(board))", "36"),
        ("sum(nth(columns(board), 3).value)", "7"),
        ("count(regions(board.color))", "4"),
        ("sum(highest(count(r) for r in regions(board.color)).value)", "6"),
        ("count(regions(board))", "2"),
        ("max(count(r) for r in regions(board.color, southeast))", "3"),
        ("count(regions(board.color, direction))", "3"),
        ("first(deck).square == none", "Yes"),
    ],
)
def test_what_a_square_grid_says(tmp_path, expression, value):
    assert told(tmp_path, f'{BOARD}play:\n{LAID}  - say: "{{{expression}}}"') == [value]


#   a1 b1
# a2 b2 c2
#   a3 b3
@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("count(adjacent(board[b2]))", "6"),
        ("count(adjacent(board[a2]))", "3"),
        ("board[b2][northwest]", "A1"),
        ("board[b2][north] == none", "Yes"),
        ("last(line(board[a1], southeast)).square", "B3"),
        ("direction_to(board[a1], board[b3])", "Southeast"),
        ("direction_to(board[b2].card, board[b1].card)", "Northeast"),
        ("direction_to(board[c2], board[a2])", "West"),
        ("direction_to(board[a1], board[a3]) == none", "Yes"),
        ("direction_to(board[a1], board[c2]) == none", "Yes"),
        ("distance(board[a1], board[b3])", "2"),
        ("distance(board[a2], board[c2])", "2"),
        ("distance(board[a1], board[a3])", "2"),
    ],
)
def test_what_a_hex_grid_says(tmp_path, expression, value):
    rules = f"""
zones: {{board: {{grid: [2, 3, 2], shape: hex, seen_by: everyone}}}}
play: [{{draw: 7, from: deck, to: board}}, {{say: "{{{expression}}}"}}]
"""
    assert told(tmp_path, rules) == [value]


PLACE = """
play:
  - repeat: 5
    do: {choose: 1, from: empty(land), do: {draw: 1, from: deck, to: square}}
"""


def test_empty_squares_are_moves_that_point_at_the_grid(tmp_path):
    game = tiny(tmp_path, "zones: {land: {per: player, grid: 3x2, seen_by: everyone}}" + PLACE)
    state = game.start(2)
    pick(state, "b2")
    assert [move.value for move in state.moves(0)] == ["a1", "b1", "c1", "a2", "c2"]
    last = state.moves(0)[-1]
    assert (last.kind, last.target, last.label) == ("square", ("land", 0, 5), "c2 (your land)")
    assert names_in(state, "land", 0) == [None, None, None, None, "blue 4", None]
    assert state.log(1)[-1]["text"] == "Blue 4 was dealt from the deck to b2 on Player 1's land"
    zone = next(zone for zone in state.view(1)["zones"] if zone["name"] == "land")
    assert zone["grid"]["rows"][1] == {"indent": 0, "squares": ["a2", "b2", "c2"]}


def test_a_growing_grid_spreads_from_its_first_card_and_keeps_within_its_size(tmp_path):
    game = tiny(tmp_path, "zones: {land: {grid: 3x2, grows: true, seen_by: everyone}}" + PLACE)
    state = game.start(2)

    def offered():
        return " ".join(move.value for move in state.moves(0))

    assert offered() == "c2"
    pick(state, "c2")
    assert offered() == "c1 b2 d2 c3"
    pick(state, "c1")
    assert offered() == "b1 d1 b2 d2"
    pick(state, "b2", "a2")
    assert offered() == "a1 b1"


def test_a_card_reads_the_side_that_faces_a_direction(tmp_path):
    rules = """
traits: {north: number, south: number}
cards: [{name: High, north: 1, south: 9}, {name: Low, north: 4, south: 2}]
zones: {deck: {grid: 1x2, seen_by: everyone, starts_with: cards}}
play:
  - for_each: deck
    do:
      for_each: [north, south]
      do: {for_each: "adjacent(card, direction)", as: foe,
           do: {say: "{card[direction]} against {foe[opposite(direction)]}"}}
"""
    assert told(tmp_path, rules) == ["9 against 4", "4 against 9"]


def test_adjacent_still_follows_a_row_in_a_game_with_a_grid(tmp_path):
    rules = BOARD + 'play: [{say: "{sum(adjacent(nth(row, 2)).value)}"}]'
    assert told(tmp_path, rules, row=["red 1", "red 2", "red 4"]) == ["5"]


def test_steps_can_ask_questions_for_each_region(tmp_path):
    play = "  - {for_each: regions(board.color), as: patch, do: {choose: 1, from: patch, to: won}}"
    state = tiny(tmp_path, f"{BOARD}play:\n{LAID}{play}").start(2)
    assert labels(state) == ["red 1 (board, a1)", "red 2 (board, b1)", "red 3 (board, b2)"]
    pick(state, "red 2", "blue 1", "blue 3", "red 4")
    assert state.over
    assert sayings(state) == []


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        (BOARD + 'play: [{move: row, to: "board[d1]"}]', '"d1" is off the grid'),
        (BOARD + "play: [{move: row, to: board, at: 10}]", "this square is off the grid"),
        (BOARD + "play: [{shuffle: board}]", "a grid cannot be shuffled"),
        (BOARD + "play: [{sort: board, lowest_first: card.value}]", "a grid cannot be sorted"),
        (BOARD + "play: [{choose: 1, from: empty(row)}]", "this needs a grid"),
        ("zones: {board: {grid: 3x99, seen_by: everyone}}", "from 1 to 26 columns and rows"),
        ("zones: {board: {grid: big, seen_by: everyone}}", '"big" is not a size'),
        ("zones: {board: {grid: [2, 3], seen_by: everyone}}", "cannot be centred"),
        ("zones: {board: {grows: true, seen_by: everyone}}", "`grows` needs a `grid`"),
    ],
)
def test_a_mistake_about_a_grid_is_refused(tmp_path, sections, message):
    assert message in refused(tmp_path, sections)[0]


@pytest.mark.parametrize(
    ("play", "message"),
    [
        ('{draw: 2, from: deck, to: "board[a1]"}', "a card already lies on this square"),
        ("{draw: 1, from: deck, to: board, at: n}", "this square is off the grid"),
        ("{draw: 1, from: deck, to: board, at: n + 5}", "this square is off the grid"),
        ("{draw: 5, from: deck, to: board}", "this grid has no square left"),
        ('{draw: 1, from: deck, to: "board[a1][north]"}', "there is no square here"),
        ('{let: {x: "count(line(top(deck), east))"}}', "this card is not on a grid"),
    ],
)
def test_a_square_that_cannot_be_had_fails_in_play(tmp_path, play, message):
    rules = f"zones: {{board: {{grid: 2x2, seen_by: everyone}}}}\nplay: [{play}]"
    assert fails(tmp_path, rules) == message


def test_a_scenario_lays_out_a_grid_a_family_and_attachments(tmp_path):
    tiny(
        tmp_path,
        """
zones:
  board: {grid: 2x2, seen_by: everyone, attachments: true}
  lane: {count: 2, seen_by: everyone}
variables: {post: {holds: square}, lead: {holds: lane}}
play:
  - {choose: 1, from: empty(board), do: {move: post.card, to: square}}
  - {attach: lead, to: first(board)}
""",
    )
    (tmp_path / "story.yaml").write_text("""
tabletop: 1
game: tiny.yaml
scenarios:
  - name: A host takes its attachment along
    position:
      zones:
        board: [null, null, red 1]
        attached: [{name: blue 1, host: red 1}]
        lane[2]: [blue 2]
      variables: {post: a2, lead: "lane[2]"}
    moves: [b1]
    expect:
      zones:
        board: [null, red 1]
        attached: [{name: blue 1, host: red 1}, {name: blue 2, host: red 1}]
""")
    assert load_scenario(tmp_path / "story.yaml").run().state.over


def test_a_position_cannot_overfill_a_grid(tmp_path):
    game = tiny(tmp_path, "zones: {board: {grid: 1x1, seen_by: everyone}}")
    with pytest.raises(tabletop.UsageError, match="no room for place 2"):
        game.start(2, position={"zones": {"board": ["red 1", "red 2"]}})


def test_a_position_begins_a_growing_grid_at_its_middle_or_at_a_named_square(tmp_path):
    game = tiny(tmp_path, "zones: {land: {grid: 2x2, grows: true, seen_by: everyone}}")
    state = game.start(
        2, position={"zones": {"land": ["red 1", {"name": "red 2", "square": "B1"}]}}
    )
    assert names_in(state, "land") == [None, "red 2", None, None, "red 1", *[None] * 4]


def test_the_log_names_the_square_of_a_card_that_changes(tmp_path):
    rules = BOARD + "play:\n" + laying(b2="r1") + "  - {set: {board.color: blue}}"
    assert tiny(tmp_path, rules).start(2).log(0)[-1]["text"] == "Red 1 on b2 now has color blue"


# .  r2 .
# .  r3 .
# .  .  .
@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("distance(board[a1], board[c1], empty(board))", "6"),
        ("distance(board[a1], board[b1].card, empty(board))", "1"),
        ("distance(board[a1], board[c1], (s for s in empty(board) if s.row < 3))", "None"),
        ("distance(board[a1], board[c1], (s for s in empty(board) if s.row < 3)) <= 9", "No"),
        ("distance(board[a1], board[c1], (9 if s.card else 1 for s in squares(board)))", "6"),
        ("distance(board[a1], board[c1], (3 if s.card else 1 for s in squares(board)))", "4"),
        ("distance(board[a1], board[b1], (5 for s in empty(board)))", "1"),
        ("distance(board[a1], board[a2], (5 for s in empty(board)))", "5"),
        ("ground[first(board).square].card", "Blue 3"),
        ("direction_to(board[a1], ground[c1]) == none", "Yes"),
    ],
)
def test_ways_round_obstacles_and_the_ground_under_a_piece(tmp_path, expression, value):
    zones = BOARD.replace("}}", "}, ground: {grid: 3x3, seen_by: everyone}}")
    steps = laying(b1="r2", b2="r3") + "  - {draw: 2, from: deck, to: ground}\n"
    assert told(tmp_path, f'{zones}play:\n{steps}  - say: "{{{expression}}}"') == [value]


def test_a_piece_that_a_variable_shows_forces_no_empty_question(tmp_path):
    rules = """
variables: {boat: {holds: card}}
play: [{choose: 1, from: direction, where: "adjacent(boat, direction)"}]
"""
    position = {"zones": {"board": ["red 1"]}, "variables": {"boat": "red 1"}}
    assert tiny(tmp_path, BOARD + rules).start(2, position=position).over


def test_each_grid_has_the_lines_of_its_own_shape(tmp_path):
    zones = BOARD.replace("}}", "}, comb: {grid: [2, 3, 2], shape: hex, seen_by: everyone}}")
    ways = "; ".join(f"{{direction_to({grid}[a1], {grid}[a3])}}" for grid in ("board", "comb"))
    assert told(tmp_path, f'{zones}play: [{{say: "{ways}"}}]') == ["South; none"]


def test_a_term_keeps_the_name_direction_to(tmp_path):
    rules = 'terms: {direction_to(a): a + 1}\nplay: [{say: "{direction_to(2)}"}]'
    assert told(tmp_path, rules) == ["3"]
