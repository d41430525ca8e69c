"""Sparing small loops the test for running out of fuel.

They still spend it, and the next lap, call or large loop notices. Without the tests, a C compiler
can drop most of the bookkeeping, and takes half the time.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from tabletop import ir
from tabletop.ir import Const, Expr, Local, Stmt

UNTESTED = ir.FUEL // 4  # the most that a procedure can spend between two tests
_ANY = -(2**63), 2**63


def spare_tests(program: ir.Program, proc: ir.Proc) -> None:
    """Drop the floor from the `spend`s that cost least. Counted loops must not yet be opened."""
    left = UNTESTED
    for worst, spend in sorted(_Costs(program, proc).of(proc.body, 1), key=lambda pair: pair[0]):
        if (left := left - worst) < 0:
            break
        spend.args = spend.args[:1]


class _Costs:
    def __init__(self, program: ir.Program, proc: ir.Proc) -> None:
        self.cards = program.card_count
        sets = Counter(stmt.local for stmt in ir.walk(proc.body) if isinstance(stmt, ir.Set))
        answers = {stmt.result for stmt in ir.walk(proc.body) if isinstance(stmt, ir.Call)}
        self.once = {local for local, count in sets.items() if count == 1} - answers
        self.ends: dict[Expr, tuple[int, int]] = {}

    def of(self, block: list[Stmt], times: int) -> Iterator[tuple[int, ir.Do]]:
        """Each counted loop's `spend`, which comes just before it, and the most it adds up to."""
        spend = None
        for stmt in block:
            laps = 1
            if isinstance(stmt, ir.Set) and stmt.local in self.once:
                self.ends[stmt.local] = self._ends(stmt.value)
            elif isinstance(stmt, ir.For | ir.Each):
                laps = max(1, self._ends(spend.args[0])[1]) if spend else ir.FUEL
                if spend:
                    yield times * laps, spend
            for inner in ir.blocks(stmt):
                yield from self.of(inner, times * laps)
            spend = stmt if isinstance(stmt, ir.Do) and stmt.name == "spend" else None

    def _ends(self, expr: Expr) -> tuple[int, int]:
        match expr:
            case Const(value):
                return value, value
            case Local():
                return self.ends.get(expr, _ANY)
            case ir.Op("players"):
                return 1, ir.MAX_PLAYERS
            case ir.Op("size" | "slot"):
                return 0, self.cards
            case ir.Op("length", (Local() as items,)):
                return 0, items.capacity
            case ir.Op("add" | "sub" | "min" | "max" as name, (left, right)):
                (a, b), (c, d) = self._ends(left), self._ends(right)
                sums = {"add": (a + c, b + d), "sub": (a - d, b - c)}
                return sums.get(name) or (
                    (min(a, c), min(b, d)) if name == "min" else (max(a, c), max(b, d))
                )
        return _ANY
