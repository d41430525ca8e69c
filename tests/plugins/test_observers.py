"""Observers are called by pluggy's rules, and one that fails stops no other."""

import sys

import pytest

import tabletop

PLUGIN = """
import sys
from tabletop import hookimpl
TABLETOP_API = 1
note = sys.modules["tabletop_local_a"].__dict__.setdefault("notes", []).append

@hookimpl({mark})
def tabletop_game_started(state):
    {body}
"""


@pytest.fixture
def watch(tmp_path):
    def watch(**plugins):
        for name, (mark, body) in plugins.items():
            (tmp_path / f"{name}.py").write_text(PLUGIN.format(mark=mark, body=body))
        game = tabletop.load("draft", plugins=[tmp_path / f"{name}.py" for name in plugins])
        tabletop.Match(game.start(2, 1), ["human"] * 2)
        return sys.modules["tabletop_local_a"].notes, game.plugins.warnings

    return watch


def test_they_run_in_their_plugins_order_unless_they_ask_for_another(watch):
    marks = ["trylast=True", "", "tryfirst=True", "", "trylast=True", "tryfirst=True"]
    plugins = {name: (mark, f"note({name!r})") for name, mark in zip("abcdef", marks, strict=True)}
    assert watch(**plugins) == ([*"cfbdae"], [])


@pytest.mark.parametrize(
    ("mark", "results"), [("wrapper=True", "(yield)"), ("hookwrapper=True", "(yield).get_result()")]
)
def test_a_wrapper_runs_around_the_others(watch, mark, results):
    notes, warnings = watch(
        a=("", "note('inside'); return 7"), b=(mark, f"note(state.players); note({results})")
    )
    assert (notes, warnings) == ([2, "inside", [7]], [])


@pytest.mark.parametrize(
    ("mark", "body"),
    [
        ("tryfirst=True", "1 // 0"),
        ("wrapper=True", "1 // 0; yield"),
        ("wrapper=True", "yield; 1 // 0"),
        ("wrapper=True", "return; yield"),
        ("wrapper=True", "yield; yield"),
        ("hookwrapper=True", "yield; 1 // 0"),
    ],
)
def test_one_that_fails_is_a_warning_and_the_others_run(watch, mark, body):
    notes, (warning,) = watch(
        a=("wrapper=True", "note('before'); yield; note('after')"),
        b=(mark, body),
        c=("", "note('inside')"),
    )
    assert notes == ["before", "inside", "after"]
    assert 'the plugin "b" failed in tabletop_game_started' in warning


def test_so_is_an_error_that_a_wrapper_forces(watch):
    notes, (warning,) = watch(
        a=("", "note('inside')"), b=("hookwrapper=True", "(yield).force_exception(KeyError())")
    )
    assert notes == ["inside"] and 'the plugin "b" failed' in warning
