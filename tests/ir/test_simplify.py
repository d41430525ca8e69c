"""What the simplifier makes of what words lower to."""

import json

import pytest

import tabletop
from support.large_games import TABLE
from tabletop import ir


@pytest.mark.parametrize("wanted", [[3], [2, 5], [1, 4, 9, 16, 20], list(range(2, 400, 2))])
def test_a_search_of_a_written_list_is_one_statement(wanted, tmp_path):
    def load(items):
        score = f"sum(c.value for c in deck if c.value in {items})"
        path = tmp_path / f"{len(items)}.yaml"
        path.write_text(json.dumps(TABLE | {"setup": [], "play": [{"say": "Hi"}], "score": score}))
        return tabletop.load(path)

    def statements(game):
        return list(ir.walk(game.ruleset.program.judge.body))

    game = load(wanted)
    assert len(statements(game)) == len(statements(load([7] * 7)))
    assert game.start(2, seed=1).scores[0] == sum(value for value in wanted if value <= 20)
