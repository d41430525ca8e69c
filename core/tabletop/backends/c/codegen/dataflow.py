"""What the rewrites of one procedure need to know about its locals."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import count

from tabletop import ir
from tabletop.backends.c.codegen.expressions import Expressions
from tabletop.backends.c.codegen.ranges import Range
from tabletop.backends.c.codegen.reachability import Reachable
from tabletop.ir import NUMBER, Expr, Local, Stmt

_FIRST_ID = 10**9


def written_by(stmt: Stmt) -> tuple[Expr, ...]:
    """The locals that a statement itself sets or changes."""
    match stmt:
        case ir.Do("append" | "set_item"):
            return stmt.args[:1]
    return ir.assigned_by(stmt)


def reads(statements: Iterable[Stmt]) -> Counter[Local]:
    parts = (part for stmt in statements for part in ir.parts(ir.operands(stmt)))
    return Counter(part for part in parts if isinstance(part, Local))


class Facts:
    """`saved` locals go into some frame.

    A `passing` local is set in one place, and every read comes after that, so setting it in vain
    does no harm.
    """

    def __init__(self, reachable: Reachable, expressions: Expressions, proc: ir.Proc) -> None:
        self.c, self.span, self.statements = (
            expressions,
            expressions.ranges.of,
            reachable.procs[proc],
        )
        self.reads = reads(self.statements) + Counter([proc.result] if proc.result else [])
        pauses = [s for s in self.statements if isinstance(s, ir.Pause) and s.id in reachable.rests]
        self.saved: set[Expr] = {local for pause in pauses for local in pause.live}
        self.unset: set[Expr] = {*proc.unset, *proc.params}
        writes = Counter(local for stmt in self.statements for local in written_by(stmt))
        self.passing = {local for local, times in writes.items() if times == 1} - self.unset
        self._ids = count(_FIRST_ID)

    def new_local(self, span: Range, *, passing: bool = False) -> Local:
        local = Local(next(self._ids), NUMBER)
        self.c.ranges.known[local] = span
        if passing:
            self.passing.add(local)
        return local

    def safe(self, *exprs: Expr) -> bool:
        """Whether they cannot fail, wherever they are worked out."""
        return all(self.c.value(expr).safe for expr in exprs)
