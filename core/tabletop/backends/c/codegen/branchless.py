"""Turning a small `If` into straight code, as random play defeats the processor's guesses.

This brings in forms that only the native back end has:

    blend (test, a, b)                  select, with both sides worked out; the test is 0 or 1
    append, offer with a further value  happen if it is 1, and not if it is 0
"""

from __future__ import annotations

from dataclasses import replace

from tabletop import ir
from tabletop.backends.c.codegen.dataflow import Facts
from tabletop.backends.c.codegen.ranges import TRUTH, inside
from tabletop.backends.c.codegen.reachability import walk
from tabletop.ir import Expr, Op, Stmt
from tabletop.ir.folding import ONE, ZERO, op

_MOST_FLATTENED = 40  # pieces of expressions: about what one wrong guess costs


def as_truth(facts: Facts, test: Expr) -> Expr:
    return test if inside(facts.span(test), TRUTH) else op("ne", test, 0)


def branch(facts: Facts, test: Expr, then: list[Stmt], otherwise: list[Stmt]) -> list[Stmt]:
    """Statements that do what this `If` would."""
    low, high = facts.span(test)
    if low == high and facts.safe(test):
        kept, dropped = (then, otherwise) if low else (otherwise, then)
        if not any(isinstance(stmt, ir.Ask | ir.Call) for stmt in walk(dropped)):
            return kept
    both = then + otherwise
    size = sum(1 for stmt in both for _ in ir.parts(ir.operands(stmt)))
    if size > _MOST_FLATTENED or not all(_can_flatten(facts, stmt) for stmt in both):
        return [ir.If(test, then, otherwise)]
    holds = facts.new_local(TRUTH, passing=True)
    return [
        ir.Set(holds, as_truth(facts, test)),
        *(_only_if(facts, holds, stmt) for stmt in then),
        *(_only_if(facts, op("not", holds), stmt) for stmt in otherwise),
    ]


def _can_flatten(facts: Facts, stmt: Stmt) -> bool:
    match stmt:
        case ir.Set(local, Op("add" | "sub", (first, amount))) if first is local:
            return facts.safe(amount)
        case ir.Set():
            return not stmt.local.capacity and facts.safe(stmt.value)
        case ir.Do("append" | "offer") | ir.Do("spend", (_,)):
            return facts.safe(*stmt.args)
    return False


def _only_if(facts: Facts, holds: Expr, stmt: Stmt) -> Stmt:
    """A statement that is always run, but has its effect only if this is 1."""
    match stmt:
        case ir.Set(local, Op("add" | "sub" | "bor", (first, amount)) as total) if first is local:
            return ir.Set(local, replace(total, args=(local, _blend(holds, amount, ZERO))))
        case ir.Set(local, value):
            return stmt if local in facts.passing else ir.Set(local, _blend(holds, value, local))
        case ir.Do("spend", (amount,)):
            return replace(stmt, args=(_blend(holds, amount, ZERO),))
    assert isinstance(stmt, ir.Do)
    inner = stmt.args[2:]
    return replace(stmt, args=(*stmt.args[:2], op("band", holds, *inner) if inner else holds))


def _blend(test: Expr, yes: Expr, no: Expr) -> Expr:
    return test if (yes, no) == (ONE, ZERO) else Op("blend", (test, yes, no))
