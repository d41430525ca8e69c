"""In which zones a card can lie when the rules read its formula."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection

from tabletop import ir
from tabletop.ir import Const, Expr, Local, Op, Stmt

Kinds = frozenset[int] | None  # None is any


def zones_read_from(
    program: ir.Program, formulas: Collection[ir.ProcTable]
) -> dict[ir.ProcTable, Kinds]:
    """The kinds of zone, for each formula that is read at all."""
    calls = [
        (proc, stmt)
        for proc in program.procs
        for stmt in ir.walk(proc.body)
        if type(stmt) is ir.Call and stmt.table in formulas
    ]
    found: dict[ir.ProcTable, Kinds] = {call.table: frozenset() for _, call in calls}
    tables = {proc: table for table in formulas for proc in table.procs if proc}
    origins = {proc: _Origins(proc) for proc in {proc for proc, _ in calls}}
    before = None
    while before != found:  # one formula can read another, or itself, of the card beside it
        before = dict(found)
        for proc, call in calls:
            own = found.get(tables[proc], frozenset()) if proc in tables else None
            kinds = origins[proc].of_card(call.args[0], own)
            found[call.table] = _union([found[call.table], kinds])
    return found


def _union(several: list[Kinds]) -> Kinds:
    known = [kinds for kinds in several if kinds is not None]
    return frozenset[int]().union(*known) if len(known) == len(several) else None


class _Origins:
    """Traces a card back to where it was found. `own` is where the formula's own card can lie."""

    def __init__(self, proc: ir.Proc) -> None:
        self._this = proc.params[0] if proc.params else None
        self._pure = proc.result is not None  # else a card may have moved since it was named
        self._writers: dict[Local, list[Stmt]] = defaultdict(list)
        self._tracing: set[Local] = set(proc.unset)
        for stmt in ir.walk(proc.body):
            for local in ir.assigned_by(stmt):
                self._writers[local].append(stmt)

    def of_card(self, card: Expr, own: Kinds) -> Kinds:
        match card:
            case Const(ir.NONE):
                return frozenset()
            case Op("some", (inner,)):
                return self.of_card(inner, own)
            case Op("card_at", (zone, _)):
                return self._of_zone(zone, own)
            case Local() if card is self._this:
                return own
            case Local() if card in self._writers and card not in self._tracing:
                self._tracing.add(card)
                found = _union([self._given_by(stmt, own) for stmt in self._writers[card]])
                self._tracing.remove(card)
                return found
        return None

    def _given_by(self, stmt: Stmt, own: Kinds) -> Kinds:
        if isinstance(stmt, ir.Each):
            return self._of_zone(stmt.source, own)
        return self.of_card(stmt.value, own) if self._pure and isinstance(stmt, ir.Set) else None

    def _of_zone(self, zone: Expr, own: Kinds) -> Kinds:
        match zone:
            case Op("zone", (Const(kind), _)):
                return frozenset([kind])
            case Op("where", (card,)):
                return self.of_card(card, own)
            case Local(capacity=0) if self._pure and len(self._writers.get(zone, ())) == 1:
                (stmt,) = self._writers[zone]
                return self._of_zone(stmt.value, own) if isinstance(stmt, ir.Set) else None
        return None
