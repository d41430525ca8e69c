"""A second form of a game, for bots that play whole games in C.

It tells a watcher all that changes what a seat knows, and can work out further values on request.
Its games are laid out as the plain form's are, and go the same way.
"""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from itertools import count

from tabletop import ir
from tabletop.ir import CARD, NUMBER, PLAYER, ZONE, Const, Local, Op, Stmt

_NEWS = {"show", "mix", "unfit", "fit", "learn", "lacks"}
_FIRST_LABEL = 10**8


def watched(
    program: ir.Program, gauges: Sequence[ir.Proc], tables: Sequence[ir.Array]
) -> ir.Program:
    """The program with its news, and a `gauge` that runs one of these, which may read `tables`."""
    rewriter = _Rewriter()
    main, judge = rewriter.proc(program.main), rewriter.proc(program.judge)
    index, result = Local(0, NUMBER), Local(1, NUMBER)
    given = Local(2, PLAYER), Local(3, CARD), Local(4, ZONE)
    table = ir.ProcTable([rewriter.proc(gauge) for gauge in gauges])
    run: Stmt = ir.Call(table, index, given, result) if gauges else ir.Set(result, Const(0))
    return replace(
        program,
        arrays=[*program.arrays, *tables],
        main=main,
        judge=judge,
        tables=[*rewriter.tables.values(), table],
        holders={id: rewriter.proc(proc) for id, proc in program.holders.items()},
        gauge=ir.Proc((index, *given), [run], result),
    )


class _Rewriter:
    """Copies procedures, and leaves the originals as they are."""

    def __init__(self) -> None:
        self.tables: dict[ir.ProcTable, ir.ProcTable] = {}
        self._procs: dict[ir.Proc, ir.Proc] = {}
        self._unwritten: list[ir.Proc] = []
        self._labels = count(_FIRST_LABEL)

    def proc(self, proc: ir.Proc) -> ir.Proc:
        new = self._copy(proc)
        while self._unwritten:  # not by recursion, as thousands of abilities can call each other
            one = self._unwritten.pop()
            one.body = self._block(one.body, False, None)
        return new

    def _copy(self, proc: ir.Proc) -> ir.Proc:
        if proc not in self._procs:
            self._procs[proc] = copy(proc)
            self._unwritten.append(self._procs[proc])
        return self._procs[proc]

    def _block(self, block: list[Stmt], tracked: bool, way_out: int | None) -> list[Stmt]:
        return [new for stmt in block for new in self._statement(stmt, tracked, way_out)]

    def _statement(self, stmt: Stmt, tracked: bool, way_out: int | None) -> list[Stmt]:
        match stmt:
            case ir.TrackedOnly():
                return self._news(stmt, way_out)
            case ir.Do("fail") if way_out is not None:
                return [ir.Break(way_out)]
            case ir.Do(name) if tracked and name not in _NEWS:
                return [stmt] if name != "spend" and ir.EFFECTS[name].changes == "work" else []
            case ir.If():
                ways = (self._block(way, tracked, way_out) for way in (stmt.then, stmt.otherwise))
                return [ir.If(stmt.test, *ways)]
            case ir.Loop() | ir.For() | ir.Each():
                return [replace(stmt, body=self._block(stmt.body, tracked, way_out))]
            case ir.Ask():
                return [replace(stmt, options=self._block(stmt.options, tracked, way_out))]
            case ir.Call():
                if stmt.table not in self.tables:
                    procs = [proc and self._copy(proc) for proc in stmt.table.procs]
                    self.tables[stmt.table] = ir.ProcTable(procs)
                return [replace(stmt, table=self.tables[stmt.table])]
        return [stmt]

    def _news(self, stmt: ir.TrackedOnly, way_out: int | None) -> list[Stmt]:
        """Inference tries a condition on cards that the rules never would. It must not fail."""
        if not any(isinstance(one, ir.Do) and one.name in _NEWS for one in ir.walk(stmt.body)):
            return []
        if stmt.subject is None:
            return [ir.If(Op("watched"), self._block(stmt.body, True, way_out))]
        if any(map(_may_divide_by_zero, ir.evaluated(stmt.body))):
            return []
        label = next(self._labels)
        body = [*self._block(stmt.body, True, label), ir.Break(label)]
        return [ir.If(Op("watched"), [ir.Loop(label, body)])]


def _may_divide_by_zero(expr: ir.Expr) -> bool:
    divides = isinstance(expr, Op) and expr.name in ("floordiv", "mod") and expr.site != ir.NONE
    return divides and not isinstance(expr.args[1], Const)  # type: ignore[union-attr]
