"""Grids, families of zones, attachments and holders, at both tables."""

import random
import re

import pytest

from support.battery_checks import load, played
from support.terminal_driver import Player, in_words, run
from support.tiny_games import laid, names_in, tiny

PLACE = """
variables: {held_by: {per: card, holds: player}}
play:
  - repeat: 3
    do:
      choose: 1
      from: empty(board)
      do: [{draw: 1, from: deck, to: square, as: laid}, {set: {laid.held_by: next_player}}]
  - {may: Stop, do: []}
score: {Held: sum(c.value for c in board)}
"""


def board(tmp_path, grid):
    return tiny(tmp_path, f"zones: {{board: {{{grid}, seen_by: everyone}}}}{PLACE}").start(2, 1)


def under_the_cursor(player):
    return player.table.focusable.item.square.name


def taken(state):
    (zone,) = (zone for zone in state.view(0)["zones"] if "grid" in zone)
    names = [name for row in zone["grid"]["rows"] for name in row["squares"]]
    return [name for name, card in zip(names, zone["cards"], strict=True) if card]


def test_all_of_reversi_fits_80_by_24_with_its_legal_squares_named():
    player = Player(load("reversi").start(2, 1))
    lines = player.screen.splitlines()
    top = next(y for y, line in enumerate(lines) if "a  b  c  d  e  f  g  h" in line)
    left = lines[top].index("a  b  c")
    rows = [
        [line[left + 3 * x :][:2].strip("▌ ") for x in range(8)] for line in lines[top + 1 :][:8]
    ]
    assert ["".join(row[2:6]) for row in rows[2:6]] == ["·d3··", "c4WK·", "·KWf5", "··e6·"]
    assert [line[left - 3] for line in lines[top + 1 :][:8]] == list("12345678")


@pytest.mark.parametrize(
    ("grid", "keys", "square"),
    [
        ("grid: 3x3", ["right", "down", "down", "left"], "a3"),
        ("grid: 3x3", ["down", "right", "right", "up"], "c1"),
        ("grid: [2, 3, 2], shape: hex", ["right", "down", "down"], "b3"),
        ("grid: 9x12", ["h", "1", "2"], "h12"),
        ("grid: 18x2", ["q", "2"], "q2"),
    ],
)
def test_a_square_is_reached_by_arrows_or_by_its_name(tmp_path, grid, keys, square):
    player = Player(board(tmp_path, grid))
    player.press(*keys)
    assert under_the_cursor(player) == square
    player.press("enter")
    assert taken(player.state) == [square] and not player.table.done


def test_a_letter_that_names_a_column_has_its_command_in_capitals(tmp_path):
    player = Player(board(tmp_path, "grid: 8x2"))
    assert "H hint" in player.screen and "u undo" in player.screen
    player.press("H")
    assert "Hint: " in player.screen
    player.press("b", "7")
    assert "There is no square b7" in player.screen


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
def test_a_square_is_clicked_and_then_shows_who_holds_its_card(tmp_path, size):
    player = Player(board(tmp_path, "grid: 3x3"), size=size)
    player.click_on("c2")
    assert taken(player.state) == []
    player.confirm()
    assert taken(player.state) == ["c2"]
    area = next(each for each in player.table.draw().clicks if each.name == ("board", None, 5))
    lines = player.screen.splitlines()[area.y :][: area.height]
    assert "P2" in "".join(line[area.x :][: area.width] for line in lines)
    player.table.click(area.x, area.y, player.now)
    assert "cannot be chosen" in player.screen and taken(player.state) == ["c2"]


@pytest.mark.parametrize(
    ("shape", "shown"), [("square", "c2 b3 c3 d3 c4"), ("hex", "b2 c2 b3 c3 d3 b4 c4")]
)
def test_a_growing_grid_shows_its_cards_and_the_squares_round_them(tmp_path, shape, shown):
    player = Player(board(tmp_path, f"grid: 3x3, grows: true, shape: {shape}"))
    player.press("enter", "enter")
    items = [each.item for each in player.table.draw().focusables if each.item]
    assert " ".join(item.square.name for item in items if item.square) == shown


def test_the_plain_table_maps_a_grid_and_takes_the_name_of_a_square(tmp_path):
    board(tmp_path, "grid: 2x2")
    typed = "B2\nb2\nz9\na1\nb1\n1\n"
    _, out, _ = run("play", tmp_path / "tiny.yaml", "--seats", "human,random", typed=typed)
    assert '"b2" is not a choice' in out and '"z9" is not a choice' in out
    lines = [line.split() for line in out.splitlines()]
    assert lines[lines.index(["2", "*", "blue_4:P2"]) - 2 :][:2] == [["a", "b"], ["1", "*", "*"]]
    assert "- b2: blue 4, value 4 [held by Player 2]" in out
    assert "held by Player 2)" in out.rpartition("Player 1: 9 points")[2]
    assert "held by 1" not in out


def test_a_square_with_two_moves_asks_which_at_the_plain_table(tmp_path):
    rules = """
zones: {board: {grid: 2x1, seen_by: everyone}}
play:
  - either:
      - {choose: 1, label: Dig, from: empty(board)}
      - {choose: 1, label: Sow, from: empty(board)}
"""
    tiny(tmp_path, rules)
    _, out, _ = run("play", tmp_path / "tiny.yaml", "--seats", "human,random", typed="b1\n")
    assert "Which? Type a number: 2. Dig b1 (board); 4. Sow b1 (board)" in out


LANES = """
zones: {lane: {count: 3, seen_by: everyone}}
play: [{choose: 1, from: lane, do: {move: row, to: zone}}, {may: Stop, do: []}]
"""


@pytest.mark.parametrize("size", [(80, 24), (80, 9)])
@pytest.mark.parametrize(("lane", "how"), [(1, "card"), (2, "title"), (2, "number"), (3, "arrows")])
def test_a_zone_of_a_family_is_chosen_by_pointing_even_when_empty(tmp_path, size, lane, how):
    state = laid(tiny(tmp_path, LANES), **{"lane[1]": ["red 1", "red 2"], "row": ["blue 4"]})
    player = Player(state, size=size)
    assert all(each.on_table for each in player.table.frame.focusables)
    if how in ("card", "title"):
        name = f"lane[{lane}]", None, 0 if how == "card" else -1
        area = next(each for each in player.table.frame.clicks if each.name == name)
        player.click(area.x + 1, area.y)
        player.confirm()
    else:
        player.press(*(["2"] if how == "number" else ["right", "right"]), "enter")
    assert names_in(player.state, f"lane[{lane}]")[-1] == "blue 4"


def test_a_large_family_leaves_out_the_empty_zones_that_are_no_choice(tmp_path):
    rules = """
zones: {lane: {count: 20, seen_by: everyone}}
play: [{choose: 1, from: lane, where: "zone == lane[12]"}]
"""
    player = Player(laid(tiny(tmp_path, rules), **{"lane[3]": ["red 1"]}))
    assert set(re.findall(r"lane (\d+)", player.screen)) == {"3", "12"}


def test_the_columns_of_klondike_lie_side_by_side():
    player = Player(load("klondike").start(1, 1))
    items = [each for each in player.table.frame.focusables if each.item]
    tops = [each for each in items if each.zone_model.family == "column" and each.name[2] == 0]
    assert len({each.x for each in tops}) == 7 and len({each.y for each in tops}) == 1
    assert "×6" in player.screen


@pytest.mark.parametrize(("name", "players"), [("klondike", 1), ("far-trails", 2), ("grove", 4)])
def test_a_whole_game_fits_80_by_24(name, players):
    state, chance = played(load(name), players, 1, 0), random.Random(1)
    for move in range(120):
        if state.over:
            break
        if move % 8 == 0:
            assert "PgDn" not in Player(state.copy()).screen
        state.play(state.waiting[0], chance.choice(state.moves(state.waiting[0])))


@pytest.mark.parametrize("field", ["", "grid: 2x1,", "count: 1,"])
def test_an_attachment_is_drawn_with_its_host_and_can_be_picked(tmp_path, field):
    name = "field[1]" if "count" in field else "field"
    rules = f"""
zones: {{field: {{{field} seen_by: everyone, attachments: true}}}}
play:
  - {{attach: row, to: "last({name})"}}
  - {{choose: 1, from: attached, to: won}}
  - {{may: Stop, do: []}}
"""
    state = laid(tiny(tmp_path, rules), **{name: ["red 1", "red 2"], "row": ["blue 1"]})
    said = [line.strip() for line in in_words(state)]
    assert "red 2" in said[said.index("- attached: blue 1, value 1") - 1]
    player = Player(state)
    assert "attachments" not in player.screen + "".join(said)
    areas = {each.name: each for each in player.table.frame.clicks}
    host, attached = areas[name, None, 1], areas["attached", None, 0]
    assert attached.y == host.y + host.height
    assert "b1+" in player.screen if "grid" in field else abs(attached.x - host.x) < 2
    player.click(attached.x, attached.y)
    player.confirm()
    assert names_in(player.state, "won", 0) == ["blue 1"]


@pytest.mark.parametrize(
    "command", [("play", "--seats", "random,random"), ("simulate", "--games", 2)]
)
def test_a_trap_of_format_1_is_told_at_the_start(tmp_path, command):
    (path := tmp_path / "ranks.yaml").write_text(
        "tabletop: 1\nname: Ranks\nplayers: 2\ncards: standard\ntraits: {rank: [9, 10, A]}\n"
        "zones: {deck: {seen_by: nobody, starts_with: cards}}\nplay: []\n"
    )
    code, out, errors = run(command[0], path, *command[1:])
    assert code == 0 and "ranks.yaml:5" in errors and "warning:" in errors
    assert "warning:" not in out
