"""Scenarios pass when they should, fail when they should, and say where."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import tabletop
from tabletop.testing import ScenarioFailed, load_scenario, load_scenarios, position

CARDS = """tabletop: 1
cards:
  - name: Lamp
    color: yellow
    value: 3
    copies: 2
    ability: {gain: 2, per: white, among: neighbors}
  - {name: Dye, color: white, value: 1, ability: {recolor: yours}}
  - {name: Rock, color: red, value: 4, copies: 20}
"""
GOOD = """tabletop: 1
game: draft
cards: set.yaml
options: {adjacency: sequence}
scenarios:
  - name: Dyed
    players: 2
    position:
      phase: Before Scoring
      active: 0
      zones:
        play_area:
          0: [Dye, Lamp, {name: Rock, concealed: true}]
        hand: {1: [Rock, Lamp]}
    moves:
      - expect: {waiting: [0], phase: Before Scoring, moves: [Dye, Lamp, Rock, Pass]}
      - refused: blue
      - {play: Rock, seat: 0}
      - white
    expect:
      over: true
      scores: [12, 2]
      winners: [0]
      lines: {Abilities: [4, 0]}
      points: {Dye: 1, Lamp: {Abilities: 4}}
      zones:
        play_area: {0: [Dye, Lamp, {name: Rock, color: white, concealed: true}]}
        hand: {1: [Lamp, Rock], 0: 0}
      seen_by: {0: {hand: {1: [null, null]}}}
"""


@pytest.fixture
def write(tmp_path):
    (tmp_path / "set.yaml").write_text(CARDS)

    def write(text=GOOD):
        (tmp_path / "test_it.yaml").write_text(text)
        return tmp_path / "test_it.yaml"

    return write


def test_a_true_scenario_passes(write):
    assert load_scenario(write()).run().state.scores == [1 + 3 + 4 + 2 * 2, 2]


# Each is what to replace, with what, and the words that the error must point at.
FALSE = [
    ("over: true", "over: false", "false"),
    ("[12, 2]", "[12, 3]", "[12, 3]"),
    ("winners: [0]", "winners: [0, 1]", "[0, 1]"),
    ("[4, 0]", "[2, 0]", "[2, 0]"),
    ("lines: {Abilities", "lines: {Abilitys", "Abilitys"),
    ("Dye: 1", "Dye: 7", "7"),
    ("Dye: 1", "Die: 1", "Die"),
    ("{Abilities: 4}", "{Abilities: 5}", "5"),
    ("Lamp: {Abil", "Lump: {Abil", "Lump"),
    ("{0: [Dye, Lamp,", "{0: [Lamp, Dye,", "[Lamp"),
    ("color: white", "color: blue", "blue"),
    ("color: white", "colr: white", "colr"),
    ("white, concealed: true", "white, concealed: false", "false"),
    ("[Lamp, Rock], 0", "[Lamp, Lamp], 0", "[Lamp"),
    ("0: 0}", "0: 9}", "9"),
    ("0: 0}", "5: 0}", "5"),
    ("[null, null]", "[Rock, Lamp]", "[Rock"),
    ("{0: {hand:", "{0: {hnd:", "hnd"),
    ("waiting: [0]", "waiting: [1]", "[1]"),
    ("[0], phase: Before Scoring", "[0], phase: Offers", "Offers"),
    ("Rock, Pass]", "Rock]", "[Dye"),
    ("refused: blue", "refused: Dye", "Dye"),
    ("seat: 0", "seat: 1", "Rock"),
    ("- white", "- green", "green"),
]
INVALID = [
    ("tabletop: 1", "tabletop: 3", "3"),
    ("game: draft", "game: daft", "daft"),
    ("set.yaml", "sets.yaml", "sets.yaml"),
    ("adjacency: sequence", "adjacency: ring", "adjacency"),
    ("players: 2", "players: 9", "9"),
    ("players: 2", "players: two", "two"),
    ("position:", "positon:", "positon"),
    ("      phase: Before Scoring", "      phase: Before", "Before"),
    ("active: 0", "active: 4", "4"),
    ("play_area:\n", "play_are:\n", "play_are"),
    ("          0: [Dye", "          3: [Dye", "3"),
    (" 0: [Dye, Lamp,", " 0: [Dye, Lmp,", "Lmp"),
    ("[Rock, Lamp]}", "[Rock, Dye]}", "Dye"),
    ("Rock, concealed: true", "Rock, hidden: true", "hidden"),
    ("Rock, concealed: true", "Rock, concealed: maybe", "maybe"),
    ("{play: Rock, seat: 0}", "{seat: 0}", "{seat"),
    ("scores:", "score:", "score"),
]


@pytest.mark.parametrize(
    ("error", "old", "new", "blamed"),
    [(ScenarioFailed, *row) for row in FALSE] + [(tabletop.LoadError, *row) for row in INVALID],
)
def test_a_planted_mistake_is_found_where_it_is(write, error, old, new, blamed):
    assert GOOD.count(old) == 1
    with pytest.raises(error) as caught:
        load_scenario(write(GOOD.replace(old, new))).run()
    (problem,) = caught.value.problems
    assert problem.span.line == GOOD[: GOOD.index(old)].count("\n") + 1
    assert problem.span.source[problem.span.column - 1 :].startswith(blamed)


@pytest.mark.parametrize(
    ("scenario", "hint"),
    [
        ("position: {zones: {play_area: {0: [Lamp]}}}", "`phase`: scoring"),
        ("position: {zones: {hand: {0: [Lamp, Dye]}}}, moves: [Lamp, Dye, Lamp]", "run out"),
    ],
)
def test_a_position_with_no_cards_left_to_play_is_blamed_before_the_rules(write, scenario, hint):
    rules = (Path(__file__).parents[1] / "cards" / "one-moment-draft.yaml").read_text("utf-8")
    endless = re.sub(r"\.\./\.\./cards/(\w+)\.yaml", r"\1", rules)  # it waits for full rows
    write("").with_name("endless.yaml").write_text(endless, "utf-8")
    text = f"tabletop: 1\ngame: endless.yaml\ncards: set.yaml\nscenarios: [{{name: A, {scenario}}}]"
    with pytest.raises((tabletop.LoadError, ScenarioFailed)) as caught:
        load_scenario(write(text)).run()
    assert caught.value.problems[0].span.line == 4
    assert hint in caught.value.problems[0].hint


def test_a_failure_shows_the_scores_working(write):
    with pytest.raises(ScenarioFailed) as caught:
        load_scenario(write(GOOD.replace("[12, 2]", "[10, 2]"))).run()
    assert "found [12, 2]" in str(caught.value)
    assert "7  Lamp (yellow, value 3): Card values 3, Abilities 4" in str(caught.value)
    assert "+2 for each adjacent white card." in str(caught.value)


@pytest.mark.parametrize("text", ["", "- a list", CARDS, GOOD + "  - name: dyed\n"])
def test_what_is_no_file_of_scenarios_is_refused(write, text):
    with pytest.raises(tabletop.LoadError, match=r"test_it\.yaml:\d+:\d+"):
        load_scenarios(write(text))


def test_one_of_several_is_picked_by_name_and_starts_before_its_moves(write):
    path = write(GOOD + "  - {name: Dealt, seed: 5}\n")
    assert load_scenario(f"{path}::dyed").start(["Ann", "Bo"]).view(0)["waiting"] == [0]
    assert len(load_scenario(f"{path}::Dealt").run().cards("hand", 1)) == 8
    for reference in (path, f"{path}::Died"):
        with pytest.raises(tabletop.UsageError, match="Dyed"):
            load_scenario(reference)


def test_scenarios_know_no_game(tmp_path):
    (tmp_path / "bets.yaml").write_text(
        "tabletop: 1\nname: Bets\nplayers: 2\ncards: [{name: Ace}]\n"
        "zones: {pile: {seen_by: everyone, starts_with: cards}}\n"
        "variables: {pot: 0, chips: {per: player, start: 9}}\n"
        "play: [{choose: 1, from: 1-5, as: bet}, {add: {pot: bet, chips: -bet}}]\nscore: chips\n"
    )
    text = (
        "tabletop: 1\ngame: bets.yaml\nscenarios:\n- name: Bet\n  moves: [3]\n"
        "  position: {active: 1, variables: {pot: 1, chips: {1: 4}}}\n"
        "  expect: {variables: {pot: 4, chips: {0: 9, 1: 1}}, zones: {pile: [Ace]}}\n"
    )
    (tmp_path / "test.yaml").write_text(text)
    assert load_scenario(tmp_path / "test.yaml").run().state.scores == [9, 1]
    (tmp_path / "test.yaml").write_text(text.replace("[3]", "[2]"))
    with pytest.raises(ScenarioFailed) as caught:
        load_scenario(tmp_path / "test.yaml").run()
    assert [problem.hint for problem in caught.value.problems] == ["found 3", "found 2"]


def test_a_name_that_fits_two_moves_must_be_a_label(write, tmp_path):
    game = tabletop.load("draft", [tmp_path / "set.yaml"])
    table = position(game, {"play_area": {0: ["Lamp", "Dye", "Lamp"]}}, phase="Before Scoring")
    with pytest.raises(tabletop.IllegalMove, match="several moves"):
        table.play("Lamp")
    table.play(table.moves()[2], "WHITE")
    assert [card["color"] for card in table.faces("play_area", 0)] == ["yellow", "white", "white"]
    assert table.points_of_copies("Lamp") == [5, 5]


def test_pytest_runs_scenarios_and_leaves_other_yaml_alone(write, tmp_path):
    write(GOOD + "  - {name: Wrong, expect: {over: true}}\n")
    (tmp_path / "test_other.yaml").write_text("scenarios: [of another tool]\n")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:hypothesispytest"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "1 failed, 1 passed" in done.stdout
    assert "The score's working" in done.stdout
    assert "Traceback" not in done.stdout
