"""What of a program runs in C: all that `main` and `judge` reach, outside `TrackedOnly`."""

from __future__ import annotations

from collections.abc import Iterator

from tabletop import ir
from tabletop.errors import TabletopError


class Unavailable(TabletopError):
    """The native back end cannot run this game here."""


def walk(block: list[ir.Stmt]) -> Iterator[ir.Stmt]:
    """Yield every statement that a playout can run, in program order."""
    pending = block[::-1]
    while pending:
        stmt = pending.pop()
        if not isinstance(stmt, ir.TrackedOnly):
            yield stmt
            for inner in reversed(ir.blocks(stmt)):
                pending += reversed(inner)


def is_list(expr: ir.Expr) -> bool:
    return isinstance(expr, ir.Local) and expr.capacity > 0


class Reachable:
    """The procedures that a playout can run, each with its statements, and the tables they call.

    `rests` holds the ids of the pauses at which a game can rest when chance is not manual.
    """

    def __init__(self, program: ir.Program) -> None:
        self.procs: dict[ir.Proc, list[ir.Stmt]] = {}
        self.tables: dict[ir.ProcTable, int] = {}
        pending = [program.main, program.judge, *filter(None, [program.gauge])]
        for proc in pending:
            self.procs[proc] = list(walk(proc.body))
            for stmt in self.procs[proc]:
                if isinstance(stmt, ir.Call) and stmt.table not in self.tables:
                    self.tables[stmt.table] = len(self.tables)
                    pending += filter(None, stmt.table.procs)
        self.statements = [stmt for stmts in self.procs.values() for stmt in stmts]
        self.callbacks = [stmt for stmt in self.statements if isinstance(stmt, ir.Callback)]
        self.callback_ids = {stmt: at for at, stmt in enumerate(self.callbacks)}
        self.rests = self._rests(program)

    def _rests(self, program: ir.Program) -> set[int]:
        rests = {stmt.id for stmt in self.statements if isinstance(stmt, ir.Ask)}
        calls = [stmt for stmt in self.statements if isinstance(stmt, ir.Call) and stmt.id]
        while True:
            asking = {program.holders[pause] for pause in rests}
            tables = {table for table in self.tables if not asking.isdisjoint(table.procs)}
            if not (more := {call.id for call in calls if call.table in tables} - rests):
                return rests
            rests |= more
