"""Misspell one word in a bundled file: if that makes it invalid, `check` names the line."""

import pytest

from support.planted_mistakes import copy_bundled, is_located, plant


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
