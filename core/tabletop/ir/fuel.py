"""Making small loops cheap: the shortest spend no fuel, and others are not tested for running out.

Those still spend it, and the next lap, call or large loop notices. Without the tests, a C compiler
can drop most of the bookkeeping, and takes half the time.
"""

from __future__ import annotations

from collections import Counter

from tabletop import ir
from tabletop.ir import Const, Expr, Local, Stmt
from tabletop.ir.folding import PLAYERS, ZERO

SHORT_LOOP = 128
UNTESTED = ir.FUEL // 4  # the most that a procedure can spend between two tests
LITTLE_FUEL = 256  # bots count no less than this at a time, which spares C most of the counting
_ANY = -(2**63), 2**63


def counted(left: int) -> int:
    """What a bot counts for a stretch of the rules that left so much fuel."""
    return ir.FUEL - left if left < ir.FUEL - LITTLE_FUEL else 0


def cheapen(program: ir.Program, proc: ir.Proc) -> None:
    """Drop the `spend`s, or their floors, that cost least. Counted loops must not yet be opened."""
    costs, left = _Costs(program, proc), UNTESTED
    costs.add(proc.body, 1, program.most_slots <= SHORT_LOOP)
    for worst, spend in sorted(costs.spends, key=lambda pair: pair[0]):
        if (left := left - worst) < 0:
            break
        spend.args = spend.args[:1]


def waive(before: list[Stmt]) -> bool:
    """Take away the `spend` of the counted loop that comes after these statements, if it can go."""
    spend = _spend_of(before)
    if spend is None or spend.args[1] == ZERO or ir.can_fail(spend.args[0]):
        return False
    before.pop()
    return True


def _spend_of(before: list[Stmt]) -> ir.Do | None:
    """A counted loop's `spend` comes just before it."""
    last = before[-1] if before else None
    return last if isinstance(last, ir.Do) and last.name == "spend" else None


def _is_short(loop: Stmt, few_cards: bool) -> bool:
    """Whether a loop is too short to be worth its fuel. Loops around it and in it still pay."""
    match loop:
        case ir.For(start=Const(value=0 | 1), stop=stop):
            short = stop == PLAYERS or (
                few_cards and isinstance(stop, Const) and stop.value <= SHORT_LOOP
            )
        case ir.Each(source=source):
            short = few_cards and not (isinstance(source, Local) and source.capacity > SHORT_LOOP)
        case _:
            return False
    return short and not any(
        isinstance(stmt, ir.For | ir.Each | ir.Call) for stmt in ir.walk(loop.body)
    )


class _Costs:
    """`spends` has each counted loop's `spend`, with the most that it adds up to."""

    def __init__(self, program: ir.Program, proc: ir.Proc) -> None:
        self.slots = program.most_slots
        stmts = list(ir.walk(proc.body))
        sets = Counter([stmt.local for stmt in stmts if type(stmt) is ir.Set])
        answers = {stmt.result for stmt in stmts if type(stmt) is ir.Call}
        self.once = {local for local, count in sets.items() if count == 1} - answers
        self.ends: dict[Expr, tuple[int, int]] = {}
        self.spends: list[tuple[int, ir.Do]] = []

    def add(self, block: list[Stmt], times: int, few_cards: bool) -> None:
        kept: list[Stmt] = []
        for stmt in block:
            laps, counted = 1, isinstance(stmt, (ir.For, ir.Each))
            if isinstance(stmt, ir.Set) and stmt.local in self.once:
                self.ends[stmt.local] = self._ends(stmt.value)
            elif counted and not (_is_short(stmt, few_cards) and waive(kept)):
                spend = _spend_of(kept)
                laps = max(1, self._ends(spend.args[0])[1]) if spend else ir.FUEL
                self.spends += [(times * laps, spend)] if spend else []
            for inner in ir.blocks(stmt):
                self.add(inner, times * laps, few_cards and not counted)
            kept.append(stmt)
        block[:] = kept

    def _ends(self, expr: Expr) -> tuple[int, int]:
        if type(expr) is Const:
            return expr.value, expr.value
        if type(expr) is not ir.Op:
            return self.ends.get(expr, _ANY)
        match expr.name, expr.args:
            case "players", _:
                return 1, ir.MAX_PLAYERS
            case "size" | "slot", _:
                return 0, self.slots
            case "length", (Local() as items,):
                return 0, items.capacity
            case "add" | "sub" | "min" | "max" as name, (left, right):
                (a, b), (c, d) = self._ends(left), self._ends(right)
                sums = {"add": (a + c, b + d), "sub": (a - d, b - c)}
                return sums.get(name) or (
                    (min(a, c), min(b, d)) if name == "min" else (max(a, c), max(b, d))
                )
        return _ANY
