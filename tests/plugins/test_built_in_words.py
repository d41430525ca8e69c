"""Three of our own words are written with the public names alone, and do what they say."""

import ast
import sys
from pathlib import Path

import pytest

import tabletop
from support.tiny_games import laid, names_in, pick, sayings, tiny, told
from tabletop.language.words import as_a_plugin
from tabletop.loading import plugins_with

SOURCE = Path(as_a_plugin.__file__).read_text("utf-8")


def private_uses(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.ImportFrom(module="tabletop", level=0):
                yield from (name.name for name in node.names if name.name not in tabletop.__all__)
            case ast.ImportFrom(module=module):
                if node.level or module.partition(".")[0] not in sys.stdlib_module_names:
                    yield module
            case ast.Import():
                yield from (n.name for n in node.names if n.name not in sys.stdlib_module_names)
            case ast.Attribute(attr=name) if name.startswith("_"):
                yield name


def test_they_use_nothing_private():
    assert not list(private_uses(SOURCE))
    planted = "from tabletop import ir\nfrom tabletop.ir import op\nimport tabletop\ntable._reads"
    assert len(list(private_uses(planted))) == 4


def test_they_are_the_words_that_games_get():
    words = plugins_with().words
    ours = [words.steps["draw_up_to"], words.steps["search"], words.functions["sorted"]]
    assert [entry.word for entry in ours] == [*as_a_plugin.STEPS, *as_a_plugin.FUNCTIONS]


@pytest.mark.parametrize(("held", "drawn"), [(0, 3), (2, 1), (4, 0)])
def test_draw_up_to_fills_a_zone(tmp_path, held, drawn):
    play = 'play: [{draw_up_to: 3, from: deck, to: hand, as: new}, {say: "{count(new)}"}]'
    state = laid(tiny(tmp_path, play), hand={0: [f"red {n + 1}" for n in range(held)]})
    assert (sayings(state), len(names_in(state, "hand", 0))) == ([str(drawn)], held + drawn)


def test_search_takes_a_card_in_secret_and_shuffles(tmp_path):
    search = "{search: deck, where: card.value == 4, to: hand, as: found}"
    game = tiny(tmp_path, f"play: [{search}, {{add: {{points: found.value}}}}]")
    state = game.start(2, seed=1)
    assert [move.value for move in state.moves(0)] == ["red 4", "blue 4", "Pass"]
    pick(state, "blue 4")
    assert (names_in(state, "hand", 0), state.scores) == (["blue 4"], [4, 0])
    assert names_in(state, "deck", viewer=0) == ["?"] * 7
    assert state.log(1)[-2]["event"] == "shuffled"
    assert "blue 4" not in str(state.log(1))
    assert state.record()["game"]["plugins"] == []


def test_sorted_gives_the_second_lowest(tmp_path):
    play = 'play: [{say: "{nth(sorted(row.value), 2)}"}]'
    assert told(tmp_path, play, row=["red 4", "red 1", "red 3"]) == ["3"]


def test_a_game_or_a_plugin_that_has_such_a_name_keeps_it(tmp_path):
    (tmp_path / "older.py").write_text(
        "from tabletop import *\nTABLETOP_API = 1\n@hookimpl\n"
        "def tabletop_steps(): return [Step('search', lambda step: [{'say': 'Theirs'}])]\n"
        "@hookimpl\ndef tabletop_functions(): return [Function('sorted', (), lambda table: 9)]"
    )
    rules = """
    procedures: {draw_up_to: [{say: Mine}]}
    play: [draw_up_to, search, {say: "{sorted()}"}]
    """
    game = tiny(tmp_path, rules, plugins=[tmp_path / "older.py"])
    assert (sayings(game.start(2)), game.plugins.warnings) == (["Mine", "Theirs", "9"], [])
