"""What `tabletop new` writes passes `check`, and plays."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

import tabletop
from support.commands import GAME
from tabletop.source.yaml_parser import parse_yaml


@pytest.mark.parametrize(
    ("what", "file"),
    [
        ("cards mine", "mine.yaml"),
        ("cards no", "no.yaml"),
        ("cards mine.csv", "mine.csv"),
        ("cards mine.xlsx", "mine.xlsx"),
        ("cards mine.csv --game inside-out", "mine.csv"),
        ("cards mine --game hearts", "mine.yaml"),
        ("cards sub/mine --game g.yaml", "sub/mine.yaml"),
        ("game sub/mine", "sub/mine.yaml"),
    ],
)
def test_a_start_passes_check_and_is_not_replaced_untold(run, what, file):
    assert run(f"new {what}", {"g.yaml": GAME}).status == 0
    result = run(f"check {file} --games 1")
    assert (result.status, result.err) == (0, "")
    assert "1 trial game" in result.out
    assert run(f"new {what}", {file: "mine"}).status == 2
    assert Path(file).read_text() == "mine"


@pytest.mark.parametrize("kind", ["cards", "game"])
def test_its_first_line_leads_an_editor_to_a_schema_that_it_fits(run, kind):
    run(f"new {kind} sub/mine")
    text = Path("sub/mine.yaml").read_text("utf-8")
    pointer = text.splitlines()[0].removeprefix("# yaml-language-server: $schema=")
    judge = Draft202012Validator(json.loads(Path("sub", pointer).read_text()))
    data = parse_yaml(text, "").plain()
    assert judge.is_valid(data)
    assert not judge.is_valid(data | {"crads": []})


def test_a_plugin_works_and_passes_its_own_test(run):
    assert run("new plugin odd-pairs").status == 0
    project = tomllib.loads(Path("odd-pairs/pyproject.toml").read_text())["project"]
    module = project["entry-points"]["tabletop"]["odd_pairs"].replace(".", "/")
    game = tabletop.load("draft", ["odd_pairs"], plugins=[f"odd-pairs/{module}.py"])
    assert game.cards[0].text == "+3 for each pair of your cards with equal values."
    subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd="odd-pairs", check=True)


@pytest.mark.parametrize("what", ["plugin 9lives", "plugin base", "game a.csv", "cards a.doc"])
def test_an_impossible_name_writes_nothing(run, what):
    assert run(f"new {what}").status == 2
    assert list(Path().iterdir()) == []
