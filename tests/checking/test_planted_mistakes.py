"""Misspell one word in a bundled file: if that makes it invalid, `check` names the line."""

import pytest

from support.planted_mistakes import copy_bundled, is_located, plant
from support.tiny_games import refused


@pytest.mark.parametrize("first", range(0, 100, 25))
def test_a_planted_mistake_gets_its_line(tmp_path, first):
    files = copy_bundled(tmp_path)
    invalid = [p for seed in range(first, first + 25) if (p := plant(files, seed)).problems]
    assert len(invalid) >= 8  # the rest fall in prose, or in names that nothing refers to
    # A definition that is misspelt is not invalid itself. Then its uses are, and must name it.
    assert [
        p
        for p in invalid
        if not is_located(p) and not any(p.old in problem.message for problem in p.problems)
    ] == []


@pytest.mark.parametrize(
    ("step", "wrong", "meant"),
    [
        ("{ask: Well, eiither: [{option: Go}]}", "eiither", "either"),
        ("{from: deck, to: hand, drwa: 1}", "drwa", "draw"),
    ],
)
def test_a_misspelt_verb_is_named_wherever_it_stands(tmp_path, step, wrong, meant):
    (problem,) = refused(tmp_path, f"play: [{step}]")
    assert f'no step is called "{wrong}"' in problem and f'"{meant}"' in problem
