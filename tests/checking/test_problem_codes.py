"""A program can tell what is wrong, and what to write instead, without reading a message."""

import json
import pickle
import re
from pathlib import Path
from typing import get_args

import pytest

import tabletop
from support.commands import GAME, card_set
from tabletop.problem_codes import ProblemCode
from tabletop.testing import load_scenario

ROOT = Path(__file__).resolve().parents[2]


def problems(run, text):
    return json.loads(run("check f.yaml --json", {"f.yaml": text}).out)["problems"]


@pytest.mark.parametrize(
    ("right", "wrong", "code"),
    [
        ("name: Tiny", 'name: "Tiny', "yaml-syntax"),
        ("tabletop: 1", "tabletop: 99", "newer-format"),
        ("name: Tiny", "name: Tiny\nname: Small", "duplicate"),
        ("name: Tiny", "name: Tiny\ninclude: nowhere.yaml", "missing-file"),
        ("name: Tiny", "name: Tiny\nplugins: absent", "missing-plugin"),
        ("name: Tiny\n", "", "missing"),
        ("players: 2", "players: 20", "bad-value"),
        ("players: 2", "players: 3\nteams: 2", "bad-value"),
        ("1-4}}]", "1-4}, copies: -1}]", "bad-value"),
        ("1-4}}]", "1-4}, copies: 2501}]", "limit"),
        ("sum(hand.size)", "sum(hand.size", "expression-syntax"),
        ("sum(hand.size)", "hand", "wrong-type"),
        ("sum(hand.size)", "1 // count(box)", "arithmetic"),
        ("sum(hand.size)", "top(box).size", "none-in-play"),
        ("play:\n", "play:\n  - {repeat: 99999999, do: {shuffle: box}}\n", "endless-loop"),
        ("sum(hand.size)", "1 + " * 2000 + "1", "limit"),
        ("play:\n", "setup: {deal: 3, from: deck, to: hand}\nplay:\n", "too-few-cards"),
        ("zones:\n", "zones:\n  attic: {seen_by: nobody}\n", "unused-zone"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_has_the_code_of_its_kind(run, right, wrong, code):
    assert {problem["code"] for problem in problems(run, GAME.replace(right, wrong))} == {code}


@pytest.mark.parametrize(
    ("right", "wrong", "code"),
    [
        ("owner", "onwer", "bad-value"),
        ("score", "scoer", "unknown-key"),
        ("draw", "darw", "unknown-name"),
    ],
)
def test_a_suggestion_is_enough_to_mend_a_slip(run, right, wrong, code):
    text = GAME.replace(right, wrong)
    problem = problems(run, text)[0]
    suggestion, lines = problem["suggestion"], text.split("\n")
    line, at = lines[problem["line"] - 1], problem["column"] - 1
    lines[problem["line"] - 1] = (
        line[:at] + suggestion["replacement"] + line[at + len(suggestion["written"]) :]
    )
    assert (problem["code"], "\n".join(lines)) == (code, GAME)


def test_with_nothing_close_a_suggestion_has_the_choices(run):
    problem = problems(run, GAME.replace("per: player", "per: xxx"))[0]
    assert problem["suggestion"] == {
        "written": "xxx",
        "replacement": None,
        "choices": ["game", "player", "team"],
    }
    assert problems(run, GAME.replace("players: 2", "players: 20"))[0]["suggestion"] is None


def test_an_unread_sentence_suggests_sentences_that_can_be_read(run):
    (problem,) = problems(run, card_set('"+2 for every single white card."'))
    assert problem["code"] == "unread-sentence"
    for sentence in problem["suggestion"]["choices"] or [None]:
        assert run("check f.yaml", {"f.yaml": card_set(json.dumps(sentence))}).status == 0


def test_a_problem_in_python_says_the_same_and_can_be_pickled(tmp_path):
    (path := tmp_path / "f.yaml").write_text(GAME.replace("from: deck", "from: dekc"))
    with pytest.raises(tabletop.LoadError) as caught:
        tabletop.load(path)
    (problem,) = pickle.loads(pickle.dumps(caught.value)).problems
    assert (problem.code, problem.suggestion.replacement) == ("unknown-name", "deck")
    assert (problem.file, problem.line, problem.column) == (str(path), 10, 21)
    assert problem.spot.line == 10


@pytest.mark.parametrize(
    ("position", "blamed"),
    [
        ("zones: {hnad: {0: ['1']}}", "hnad"),
        ("zones: {hand: {0: ['1'], 7: ['2']}}", "7"),
        ("zones: {hand: ['1']}", "hand"),
        ("zones: {hand: {0: ['1', 'a; b']}}", "a; b"),
        ("zones: {hand: {0: [{name: hand}]}}", "hand}"),
        ("zones: {hand: {0: [{name: '1', siez: 1}]}}", "siez"),
        ("zones: {hand: {0: [{name: '1', size: size}]}}", "size}"),
        ("first_player: 5", "5"),
        ("phase: zones", "zones"),
    ],
)
def test_a_bad_position_is_blamed_at_the_very_word(tmp_path, position, blamed):
    (tmp_path / "game.yaml").write_text(GAME)
    line = f"scenarios: [{{name: One, players: 2, position: {{{position}}}}}]"
    (tmp_path / "s.yaml").write_text(f"tabletop: 1\ngame: game.yaml\n{line}\n")
    with pytest.raises(tabletop.LoadError) as caught:
        load_scenario(tmp_path / "s.yaml").start()
    (problem,) = caught.value.problems
    assert (problem.line, problem.column) == (3, line.rindex(blamed) + 1)


def test_every_code_is_documented_and_used():
    codes = set(get_args(ProblemCode))
    table = (
        (ROOT / "docs" / "checking.md").read_text("utf-8").split("## Codes")[1].split("\n## ")[0]
    )
    rows = [row.split("|")[1] for row in table.splitlines() if row.startswith("| `")]
    assert set(re.findall("`(.+?)`", "".join(rows))) == codes
    modules = (path for path in ROOT.glob("core/**/*.py") if path.name != "problem_codes.py")
    source = "".join(path.read_text("utf-8") for path in modules)
    assert [code for code in codes if f'"{code}"' not in source] == []
