"""Rulesets made at random really play, use the whole language, and agree on both back ends."""

import json
import os

import pytest

from support import random_rules
from support.generated_games import MOST_TRIES, PLAYED_EACH, try_ruleset, try_rulesets_about
from support.random_rules import FUNCTIONS, VERBS, expressions, markers, steps

CASES = [random_rules.topic(n) for n in range(max(len(VERBS), len(FUNCTIONS), 50))]
OPTIMISED = CASES[::16]  # the rest are compiled quickly
FAILURES = {
    "overflow": "too large",
    "zero": "divides by zero",
    "missing": "no card",
    "long": "grew past",
    "endless": "for ever",
}


@pytest.mark.parametrize("about", CASES, ids="-".join)
def test_rulesets_about_a_verb_and_a_function_play_alike(about, tmp_path, monkeypatch):
    if about in OPTIMISED and "-fsanitize" not in os.environ.get("CC", ""):
        monkeypatch.delenv("CFLAGS")
    trials = try_rulesets_about(about, tmp_path)
    assert sum(trial.really_played for trial in trials) >= PLAYED_EACH
    for name in about:
        assert random_rules.words_of(name) <= set().union(*(trial.words for trial in trials))
    assert all(trial.values for trial in trials)


def test_those_cases_make_fifty_different_rulesets_and_leave_no_word_out():
    texts = [json.dumps(random_rules.ruleset(n, c)) for c in CASES for n in range(MOST_TRIES)]
    assert len(set(texts)) == len(texts)
    assert len(CASES) * PLAYED_EACH >= 50
    assert {name for about in CASES for name in about} == {*VERBS, *FUNCTIONS}


def test_the_generator_knows_every_built_in_word():
    assert sorted(steps.WRITERS) == VERBS
    assert sorted(expressions.FUNCTIONS) == FUNCTIONS


def test_a_seed_gives_one_ruleset():
    assert random_rules.ruleset(7) == random_rules.ruleset(7) != random_rules.ruleset(8)


@pytest.mark.parametrize("hazard", steps.HAZARDS)
def test_a_ruleset_that_goes_wrong_in_play_does_so_alike(hazard, tmp_path):
    games = try_ruleset(random_rules.ruleset(0, [hazard]), tmp_path / "game.yaml").games
    assert any(g.moves and g.problem and FAILURES[hazard] in g.problem.message for g in games)


def test_rulesets_that_take_no_care_fail_alike(tmp_path):
    messages = set()
    for seed in range(20):  # each new word changes which of them fail
        games = try_ruleset(random_rules.ruleset(seed, risky=True), tmp_path / "game.yaml").games
        messages |= {game.problem.message for game in games if game.problem}
        if seed >= 5 and len(messages) >= 2:
            break
    assert len(messages) >= 2


def _words_run(play, tmp_path):
    return try_ruleset(random_rules.ruleset(0) | {"play": play}, tmp_path / "game.yaml").words


def test_a_word_that_is_written_but_does_nothing_is_not_counted(tmp_path):
    impossible = {"choose": 2, "from": "hand", "such_that": "sum(chosen.value) > 99"}
    play = [
        {"do": [{"reverse": None}], "if": "count(hand) > 3", "else": [{"cut": "pile"}]},
        {"move": "box", "to": "row"},
        {"draw": 1, "from": "deck", "to": "hand", "where": "card.value > 99"},
        impossible,
        steps.digested("(abs(pot) if count(box) else 0)"),
    ]
    assert _words_run(play, tmp_path) == {"else", "cut", "set", "count()"}


def test_a_word_that_does_its_work_is_counted(tmp_path):
    play = [
        {"draw": 1, "from": "deck", "to": "hand", "pick": "bottom"},
        {"choose": 2, "from": "hand", "such_that": "sum(chosen.value) < 99"},
    ]
    assert _words_run(play, tmp_path) == {
        *("draw", "draw.from", "draw.to", "draw.pick", "draw.pick=bottom"),
        *("choose", "choose.from", "choose.such_that", "choose.do"),
    }


@pytest.mark.parametrize(
    ("expression", "sure"),
    [
        ("abs(count(hand)) * -top(row).value", {"abs", "count", "top"}),
        ("sum(abs(c.value) for c in after(this) if position(c))", {"sum", "after"}),
        ("any(row) and all(row)", set()),
        ("first(before(this) + after(this))", {"first", "before"}),
    ],
)
def test_a_call_that_can_be_skipped_is_not_counted(expression, sure):
    assert markers.sure_calls(expression) == {f"{name}()" for name in sure}
