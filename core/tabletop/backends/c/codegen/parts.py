"""Cutting a long procedure into parts, as a compiler's time grows faster than a function's length.

Each part becomes a C function. The locals that it cannot keep to itself lie in one struct, which
all the parts of a procedure share.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tabletop import ir
from tabletop.backends.c.codegen.dataflow import written_by
from tabletop.backends.c.codegen.reachability import walk
from tabletop.ir import NONE, Expr, Local, Stmt

# Both are weights: a statement counts one, and so does each piece of its expressions.
LONGEST_WHOLE = 12_000
PART = 2_000


@dataclass(slots=True, eq=False)
class Part(ir.Loop):
    """Statements that run once, in a function of their own. `walk` does not go into them."""


def _read_by(stmt: Stmt) -> list[Expr]:
    saved = stmt.live if isinstance(stmt, ir.Ask | ir.Call) else ()
    return [*ir.parts(ir.operands(stmt)), *saved]


def _weight(block: list[Stmt]) -> int:
    return sum(1 + len(_read_by(stmt)) for stmt in walk(block))


def cut(body: list[Stmt]) -> list[Stmt]:
    """The same statements, some of them in parts if they are too many for one function."""
    return body if _weight(body) <= LONGEST_WHOLE else _cut(body)


def _cut(block: list[Stmt]) -> list[Stmt]:
    block = [_cut_inside(stmt) for stmt in block]
    while _weight(block) > PART and len(runs := _runs(block)) < len(block):
        block = [Part(NONE, run) for run in runs]
    return block if _weight(block) <= PART else [Part(NONE, [stmt]) for stmt in block]


def _cut_inside(stmt: Stmt) -> Stmt:
    match stmt:
        case ir.If():
            return replace(stmt, then=_cut(stmt.then), otherwise=_cut(stmt.otherwise))
        case ir.Loop() | ir.For() | ir.Each():
            return replace(stmt, body=_cut(stmt.body))
        case ir.Ask():
            return replace(stmt, options=_cut(stmt.options))
    return stmt


def _runs(block: list[Stmt]) -> list[list[Stmt]]:
    runs: list[list[Stmt]] = []
    room = 0
    for stmt in block:
        if (weight := _weight([stmt])) > room:
            runs.append([])
            room = PART
        runs[-1].append(stmt)
        room -= weight
    return runs


def parts_in(block: list[Stmt]) -> Iterator[Part]:
    """Yield the parts in a block, and those in them."""
    for stmt in walk(block):
        if isinstance(stmt, Part):
            yield stmt
            yield from parts_in(stmt.body)


def everything_in(part: Part) -> Iterator[Stmt]:
    """Yield a part's statements, and those of the parts in it."""
    return (stmt for inner in (part, *parts_in(part.body)) for stmt in walk(inner.body))


def locals_in(block: list[Stmt]) -> list[Local]:
    """The locals that a function names, in a fixed order."""
    found = (expr for stmt in walk(block) for expr in (*_read_by(stmt), *written_by(stmt)))
    return list({expr: None for expr in found if isinstance(expr, Local)})


def shared_locals(parts: list[Part]) -> list[Local]:
    """Those that two parts name, or in which a part may find a value from its last run."""
    named = Counter(local for part in parts for local in locals_in(part.body))
    carried = {local for part in parts for local in _read_unset(part.body, set())}
    return [local for local, times in named.items() if times > 1 or local in carried]


def _read_unset(block: list[Stmt], outer: set[Expr]) -> Iterator[Local]:
    """Yield at least the locals that can be read before they are set."""
    assigned = set(outer)
    for stmt in block:
        yield from (e for e in _read_by(stmt) if isinstance(e, Local) and e not in assigned)
        inside = {stmt.seat} if isinstance(stmt, ir.Ask) else set(written_by(stmt))
        for inner in ir.blocks(stmt):
            yield from _read_unset(inner, assigned | inside)
        if not isinstance(stmt, ir.For | ir.Each):  # which may have no laps
            assigned.update(written_by(stmt))
