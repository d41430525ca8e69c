"""Making a program smaller without changing what it does.

Words lower carelessly: they keep values that are constant, and draw from zones that nobody
shuffles. All of that goes here, once, for every back end.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields
from operator import is_
from typing import get_args

from tabletop import ir
from tabletop.ir import Const, Expr, Local, Op, Program, Stmt, fuel
from tabletop.ir.folding import PLAYERS, ZERO, op

Known = dict[Local, Expr]

_EXPRESSIONS = ("value", "index", "test", "start", "stop", "source", "seconds", "you", "args")
_FIELDS = {
    kind: [field.name for field in fields(kind) if field.name in _EXPRESSIONS]
    for kind in get_args(Stmt)
} | {ir.Ask: ["seats", "seconds"]}


def _everything(program: Program) -> Iterator[Stmt]:
    return (stmt for proc in program.procs for stmt in ir.walk(proc.body))


def _kind(zone: Expr) -> int | None:
    match zone:
        case Op(name="zone", args=(Const(value=kind), _)):
            return kind
    return None


def simplify(program: Program) -> None:
    """Find the arrays that never change, and simplify every procedure."""
    played_by = next(array for array in program.arrays if array.name == "played_by")
    shuffled: set[int | None] = set()
    for stmt in _everything(program):
        if isinstance(stmt, ir.Store) and not stmt.undoes:
            stmt.array.fixed = False
        elif isinstance(stmt, ir.Do) and stmt.name == "shuffle":
            shuffled.add(_kind(stmt.args[0]))
    played_by.fixed = played_by.fixed or not any(
        type(part) is ir.Load and part.array is played_by
        for proc in program.procs
        for part in ir.evaluated(proc.body)
    )
    ordered = (
        set() if None in shuffled else {k for k in range(len(program.zones)) if k not in shuffled}
    )
    for proc in program.procs:
        simplify_proc(proc, ordered)


def simplify_proc(proc: ir.Proc, ordered: set[int]) -> None:
    """Simplify one procedure, given the kinds of zone that are never shuffled."""
    proc.body = _Folder(ordered).block(proc.body, {})
    pruned: list[Stmt] = []
    for _ in range(2):
        if (stmts := list(ir.walk(proc.body))) != pruned:  # else the first round dropped nothing
            parts = ir.parts([expr for stmt in stmts for expr in ir.operands(stmt)])
            read = {part for part in parts if type(part) is Local}
            proc.body, pruned = _prune(proc.body, read | {proc.result}), stmts


def _written(block: list[Stmt]) -> Iterator[Local | None]:
    for stmt in ir.walk(block):
        yield getattr(stmt, "local", None) or getattr(stmt, "result", None)
        if isinstance(stmt, ir.Ask):
            yield from (stmt.seat, stmt.group, stmt.value)


def _fold(expr: Expr, known: Known) -> Expr:
    """Most expressions have nothing to fold, and are not built again."""
    if type(expr) is Local:
        return known.get(expr, expr)
    if type(expr) is Op and expr.args:
        args = [_fold(arg, known) for arg in expr.args]
        if type(args[0]) is Const or not all(map(is_, args, expr.args)):
            return op(expr.name, *args, site=expr.site)
    elif type(expr) is ir.Load:
        if expr.array.fixed and len(expr.array.start) == 1:
            return Const(expr.array.start[0])
        if (index := _fold(expr.index, known)) is not expr.index:
            return ir.Load(expr.array, index)
    return expr


class _Folder:
    """Carries constants forward, and drops what they rule out."""

    def __init__(self, ordered: set[int]) -> None:
        self.ordered = ordered
        self.tracked_only = False

    def block(self, block: list[Stmt], known: Known) -> list[Stmt]:
        result: list[Stmt] = []
        for stmt in block:
            for name in _FIELDS[type(stmt)]:
                old = getattr(stmt, name)
                new = (
                    tuple([_fold(x, known) for x in old])
                    if isinstance(old, tuple)
                    else _fold(old, known)
                )
                setattr(stmt, name, new)
            result += self.statement(stmt, known)
            if result and isinstance(result[-1], ir.Break):
                break
        return result

    def statement(self, stmt: Stmt, known: Known) -> list[Stmt]:
        match stmt:
            case ir.Set():
                return self.assignment(stmt, known)
            case ir.Do() | ir.Break():
                return [stmt]
            case ir.If(test=Const(value=holds)):
                return self.block(stmt.then if holds else stmt.otherwise, known)
            case ir.TrackedOnly(subject=None) if self.tracked_only:
                return self.block(stmt.body, known)
            case ir.Store() if stmt.array.fixed:
                return []
            case ir.Chance(args=(zone, _)) if _kind(zone) in self.ordered:
                return self.assignment(ir.Set(stmt.result, Op("card_at", stmt.args)), known)
            case ir.Call() if not any(stmt.table.procs):
                return self.block([ir.Set(stmt.result, ZERO)] if stmt.result else [], known)
        before = dict(known) if isinstance(stmt, ir.If) else known
        for local in _written([stmt]) if known else ():
            known.pop(local, None)  # type: ignore[arg-type]
        outer, self.tracked_only = (
            self.tracked_only,
            self.tracked_only or isinstance(stmt, ir.TrackedOnly),
        )
        for inner in ir.blocks(stmt):
            inner[:] = self.block(inner, dict(before))
        self.tracked_only = outer
        dropped = isinstance(stmt, ir.TrackedOnly) and stmt.subject and not _reads_only_print(stmt)
        return [] if dropped else [stmt]

    def assignment(self, stmt: ir.Set, known: Known) -> list[Stmt]:
        local, value = stmt.local, stmt.value
        if (type(value) is Const or value == PLAYERS) and not (local.capacity or local.known_to):
            known[local] = value
        else:
            known.pop(local, None)
        return [stmt]


def _reads_only_print(tracked_only: ir.TrackedOnly) -> bool:
    """Whether the subject is only ever the index of a trait that never changes."""
    uses = 0
    for stmt in ir.walk(tracked_only.body):
        uses -= isinstance(stmt, ir.Do) and stmt.name == "fit"
        for part in ir.parts(ir.operands(stmt)):
            uses += part is tracked_only.subject
            uses -= (
                isinstance(part, ir.Load)
                and part.index is tracked_only.subject
                and part.array.fixed
            )
    return not uses


def _prune(block: list[Stmt], read: set[Local | None]) -> list[Stmt]:
    """Drop what nothing reads, and loops that do nothing or go round once."""
    result: list[Stmt] = []
    for stmt in block:
        for inner in ir.blocks(stmt):
            inner[:] = _prune(inner, read)
        match stmt:
            case ir.Set():
                if stmt.local in read or ir.can_fail(stmt.value):
                    result.append(stmt)
            case ir.Do():
                result.append(stmt)
            case ir.If(then=[], otherwise=[]) if not ir.can_fail(stmt.test):
                pass
            case ir.TrackedOnly(body=[]):
                pass
            case ir.For(body=[]) | ir.Each(body=[]):
                fuel.waive(result)
            case ir.For(start=Const(value=0), body=[*_, ir.Break()]) if (
                stmt.stop == PLAYERS and stmt.local not in read
            ):
                fuel.waive(result)
                result += _once(ir.Loop(stmt.label, stmt.body))
            case ir.Loop(body=[ir.If(), *_]) if result and (test := _any_equal(result[-1], stmt)):
                result[-1] = test
            case ir.Loop(body=[*_, ir.Break()]):
                result += _once(stmt)
            case _:
                result.append(stmt)
        if result and isinstance(result[-1], ir.Break):
            break
    return result


def _any_equal(before: Stmt, loop: ir.Loop) -> ir.Set | None:
    """One statement for `x in [a, b, c]`, which is lowered as a search with a test for each."""
    match before, loop.body:
        case ir.Set(found, Const(0)), [*steps, ir.Break(loop.label)]:
            tests: list[Expr] = []
        case _:
            return None
    for step in steps:
        match step:
            case ir.If(Op("eq") as test, [ir.Set(local, Const(1)), ir.Break(loop.label)], []) if (
                local is found and found not in ir.parts([test])
            ):
                tests.append(test)
            case _:
                return None
    return ir.Set(found, _either(tests))


def _either(tests: list[Expr]) -> Expr:
    """By halves, so that a long list does not nest deeply."""
    half = len(tests) // 2
    return op("or", _either(tests[:half]), _either(tests[half:])) if half else tests[0]


def _once(loop: ir.Loop) -> list[Stmt]:
    """A loop whose body ends by leaving is just its body, unless it is also left earlier."""
    *body, last = loop.body
    if any(isinstance(stmt, ir.Break) and stmt.label == loop.label for stmt in ir.walk(body)):
        return [loop]
    return body if isinstance(last, ir.Break) and last.label == loop.label else loop.body
