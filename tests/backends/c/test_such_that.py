"""In C, `such_that` offers just the picks that can lead to an allowed set."""

from itertools import combinations

import pytest

from tabletop.backends import c as native

PICK, STOP = 0, 1
VALUES = range(1, 9)  # of the cards, in order


def _is_run(values):
    return max(values) - min(values) == len(values) - 1


CASES = {
    "a sum": (3, [3], "sum(chosen.value) == 12", lambda s: sum(s) == 12),
    "a run": ("2-4", [2, 3, 4], "longest_run(chosen.value) == count(chosen)", _is_run),
    "any size": ("any", range(9), "sum(chosen.value) == 9", lambda s: sum(s) == 9),
    "nothing fits": (2, [2], "sum(chosen.value) > 15", lambda s: sum(s) > 15),
}


@pytest.mark.parametrize("name", CASES)
def test_every_way_through_offers_what_trying_every_set_gives(name, tiny):
    count, sizes, condition, holds = CASES[name]
    allowed = [set(s) for n in sizes for s in combinations(VALUES, n) if holds(s)]
    step = {"choose": count, "from": "hand", "such_that": condition, "to": "row"}
    game = tiny(setup=[{"move": "deck", "to": "hand"}], play=[step])
    unit = native.choose(game, 2, "native")
    run, endings = native.Run(unit), set()

    def explore(machine, picked):
        if machine.over:
            assert machine.scores == (sum(picked), 0)
            return endings.add(picked)
        further = {value for whole in allowed if picked < whole for value in whole - picked}
        expected = [(PICK, VALUES.index(value)) for value in sorted(further)]
        expected += [(STOP, 0)] if picked in allowed or not further else []
        assert run.options(unit.pack(machine), 0) == expected
        for group, card in expected:
            run.play(packed := unit.pack(machine), 0, group, card)
            explore(unit.unpack(packed), picked | {VALUES[card]} if group == PICK else picked)

    explore(unit.unpack(run.start(1)), frozenset())
    assert endings == set(map(frozenset, allowed or [()]))
