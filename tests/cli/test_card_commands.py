"""`tabletop score`, `test`, `list` and `plugins`, as typed."""

import json

import pytest

from tabletop_cli.main import main

CARDS = """tabletop: 1
about: Mine.
for: draft
cards:
  - {name: Lamp, color: yellow, value: 3, ability: {gain: 2, per: white, among: neighbors}}
  - {name: Trap, color: black, value: 7, ability: {gain: -9, gained: concealed}}
  - {name: Dye, color: white, value: 1, ability: {recolor: yours}}
  - {name: "Stop: look, [red]listen (2)", color: red, value: 2}
  - {name: Rock, color: red, value: 4, copies: 4}
"""
SCENARIOS = """tabletop: 1
game: draft
cards: mine.yaml
scenarios:
  - name: Lit
    position: {phase: scoring, zones: {play_area: {0: [Lamp, Dye]}}}
    expect: {scores: [6, 0]}
"""
SCORE = ("score", "draft", "--cards", "mine.yaml")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    (tmp_path / "mine.yaml").write_text(CARDS)

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main(arguments)
        return (stopped.value.code, *capsys.readouterr())

    return run


def test_score_explains_every_card(run):
    rows = "Ann: dye, Lamp, Rock (color=white); hand: 2", "Bo: Trap (concealed); hand: Rock"
    code, out, _ = run(*SCORE, *rows)
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert code == 0
    assert {"Ann: 14 points, wins", "Bo: -1 point", "Cards in hand 2"} <= set(lines)
    assert {"Lamp (yellow, value 3) 3 4 7", "+2 for each adjacent white card."} <= set(lines)
    assert "Trap (black, value 7, concealed) 7 -9 -2" in lines


def test_score_takes_any_name_and_prints_it_as_text(run):
    name = "Stop: look, [red]listen (2)"
    assert name in run(*SCORE, f"{name}, Rock", "")[1]
    found = json.loads(run(*SCORE, "--json", f"{name}, Rock", "Lamp, Dye")[1])
    assert (found["scores"], found["winners"]) == ([6, 6], [0, 1])


def test_score_knows_no_game(run):
    found = json.loads(run("score", "inside-out", "--json", "Ann: 12", "Bo: won: 9")[1])
    assert found["scores"] == [12, 9]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Lmap", 'did you mean "Lamp"'),
        ("Lamp, Lamp", "no more copies"),
        ("Lamp (concealed", "brackets"),
        ("Lamp (color=green)", 'no color is called "green"'),
        ("Ann: Lamp, hand: 2", "semicolon"),
        ("Ann: Lamp; hnd: 2", 'did you mean "hand"'),
        ("Ann: 2", "name them"),
        ("Ann: hand: 99", "this game has 8"),
        ("Ann: deck: Lamp", "--table"),
        ("Ann: chips=3", 'no variable is called "chips"'),
    ],
)
def test_score_refuses_what_it_cannot_read(run, row, message):
    code, out, err = run(*SCORE, row, "Bo:")
    assert (code, out) == (2, "")
    assert message in err


def test_test_finds_scenarios_and_fails_with_them(run, tmp_path):
    assert run("test")[0] == 1
    (tmp_path / "a.yaml").write_text(SCENARIOS)
    assert run("test")[:2] == (0, "a.yaml\n  ok      Lit\n\n1 passed, 0 failed\n")
    (tmp_path / "b.yaml").write_text(SCENARIOS.replace("[6, 0]", "[5, 0]"))
    (tmp_path / "c.yaml").write_text(SCENARIOS.replace("scenarios:", "senarios:"))
    code, out, _ = run("test")
    assert code == 1
    assert all(words in out for words in ("b.yaml:7:22", "Abilities 2", "c.yaml:4:1", "2 failed"))
    found = json.loads(run("test", "--json", "a.yaml::Lit", "b.yaml", "gone.yaml")[1])
    assert [result["passed"] for result in found["results"]] == [True, False, False]


def test_list_shows_bundled_files_and_those_in_this_folder(run, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "tabletop.language.compiler.compile_game", None
    )  # compiling each would be slow
    (tmp_path / "other.yaml").write_text("not: ours\n")
    (tmp_path / "broken.yaml").write_text("tabletop: 1\ncards: [\n")
    code, out, err = run("list", "--json")
    found = {kind: {row["name"]: row for row in rows} for kind, rows in json.loads(out).items()}
    assert (code, found["games"]["draft"]["players"]) == (0, "2-6")
    assert found["card_sets"]["base"]["for"] == found["card_sets"]["mine.yaml"]["for"] == ["draft"]
    assert found["card_sets"]["expansion"]["for"] == ["draft"]  # a spreadsheet
    assert "abilities" in found["libraries"]
    assert "other.yaml" not in out + err
    assert "broken.yaml" in err
    assert "Mine. (in this folder)" in run("list")[1]


def test_plugins_lists_what_each_adds_and_what_is_broken(run, tmp_path):
    (tmp_path / "bad.py").write_text("1 // 0")
    (tmp_path / "good.py").write_text(
        "from tabletop import *\nTABLETOP_API = 1\n"
        "@hookimpl\ndef tabletop_functions(): return [Function('one', (), lambda table: 1)]\n"
        "@hookimpl\ndef tabletop_scored(sheet): pass\n"
    )
    code, out, _ = run("plugins", "--plugin", "good.py", "--plugin", "bad.py")
    assert code == 0
    assert "good\n  functions: one\n  observes: scored\n" in out
    assert "bad (not loaded)\n  ZeroDivisionError" in out
    assert run("plugins", "--plugin", "gone.py")[0] == 2
