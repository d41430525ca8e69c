"""The tables of operations say what programs really hold."""

import itertools
from typing import get_args

import pytest

import tabletop
from tabletop import ir
from tabletop.backends.python import codegen
from tabletop.loading import plugins_with


def test_the_tables_and_the_types_list_the_same_names():
    assert set(ir.OPERATIONS) == set(get_args(ir.OpName))
    assert set(ir.EFFECTS) == set(get_args(ir.EffectName))


@pytest.mark.parametrize("name", [n for n, one in ir.OPERATIONS.items() if one.evaluate])
def test_folding_an_operation_gives_what_running_it_would(name):
    operation, writer = ir.OPERATIONS[name], codegen.Writer(None, {})
    seconds = (1, 3) if name == "shl" else (-3, 1, 7)
    for values in itertools.product((-7, 0, 7), seconds):
        values = values[: len(operation.operands.split())]
        source = writer.expr(ir.Op(name, tuple(map(ir.Const, values))))
        assert eval(source) == operation.evaluate(*values)


def effects(block, tracked=False):
    for stmt in block:
        if isinstance(stmt, ir.Do):
            yield stmt, tracked
        for inner in ir.blocks(stmt):
            yield from effects(inner, tracked or isinstance(stmt, ir.TrackedOnly))


@pytest.mark.parametrize("game", sorted(plugins_with().words.rulesets))
def test_a_program_keeps_to_the_tables(game):
    for proc in tabletop.load(game).ruleset.program.procs:
        for expr in ir.evaluated(proc.body):
            if isinstance(expr, ir.Op):
                assert len(expr.args) == len(ir.OPERATIONS[expr.name].operands.split())
        for stmt, tracked in effects(proc.body):
            # Or a playout, which skips what is only tracked, would be another game.
            assert ir.EFFECTS[stmt.name].changes != ("game" if tracked else "tracked")
