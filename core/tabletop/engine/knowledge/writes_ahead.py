"""What the rules could write, from some step on, before they next ask anyone anything."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tabletop import ir
from tabletop.engine.knowledge.doubts import Value
from tabletop.engine.knowledge.flat_rules import FlatRules, Step, constant_stored

Writes = frozenset[tuple[ir.Array, Value]]
# A step, and a question's flag if the way there has set it: that question cannot be skipped.
_Place = tuple[int, ir.Local | None]


class _Ahead(NamedTuple):
    writes: Writes
    returns: bool  # the procedure can end with nobody asked


_found: WeakKeyDictionary[Step, _Ahead] = WeakKeyDictionary()


def writes_ahead(rules: FlatRules, places: Iterable[tuple[list[Step], int]]) -> Writes:
    """`places` has the step to go on from in each procedure under way, innermost first.

    It goes by the rules alone, taking every test both ways, so it depends on no secret.
    """
    writes: Writes = frozenset()
    for steps, at in places:
        if at < len(steps):
            ahead = _found.get(steps[at]) or _found.setdefault(steps[at], _from(rules, steps, at))
            writes |= ahead.writes
            if not ahead.returns:
                break
    return writes


def _from(rules: FlatRules, steps: list[Step], start: int) -> _Ahead:
    own = _reached(steps, start)
    stmts = [steps[at].stmt for at in own if at < len(steps)]
    called: set[ir.ProcTable] = set()
    for stmt in stmts:
        if isinstance(stmt, ir.Call) and stmt.table not in called:
            called.add(stmt.table)
            for inner in map(rules.steps, filter(None, stmt.table.procs)):
                stmts += (inner[at].stmt for at in _reached(inner, 0) if at < len(inner))
    stores = (stmt for stmt in stmts if isinstance(stmt, ir.Store))
    return _Ahead(frozenset((s.array, constant_stored(s)) for s in stores), len(steps) in own)


def _reached(steps: list[Step], start: int) -> set[int]:
    waiting: list[_Place] = [(start, None)]
    seen = set(waiting)
    for at, flag in waiting:
        for place in _following(steps[at], at, flag) if at < len(steps) else ():
            if place not in seen:
                seen.add(place)
                waiting.append(place)
    return {at for at, _ in seen}


def _following(step: Step, at: int, flag: ir.Local | None) -> Iterator[_Place]:
    if step.kind in ("jump", "next"):
        yield step.target, flag
        yield from [(at + 1, flag)] if step.kind == "next" else ()
        return
    match step.stmt:
        case ir.Ask() | ir.Do(name="finish"):
            pass
        case ir.Set(local=local, value=value) if local.any_order:
            yield at + 1, local if value == ir.Const(1) else None
        case ir.If(test=test) if test is flag:
            yield at + 1, None
        case ir.If(test=ir.Op("not", (test,))) if test is flag:
            yield step.target, None
        case ir.If():
            yield from ((at + 1, flag), (step.target, flag))
        case ir.For(start=ir.Const(first), stop=ir.Const(stop)) if first < stop:
            yield at + 2, flag  # past the test for being done
        case _:
            yield at + 1, flag
