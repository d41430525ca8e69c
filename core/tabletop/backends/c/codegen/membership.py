"""Answering "is this value among those?" with one bit of a mask, instead of a loop.

A list that is searched keeps its mask up to date as it grows. Anything else that an outer loop
searches again and again, and does not change, gets its mask once, before that loop.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from tabletop import ir
from tabletop.backends.c.codegen.branchless import as_truth
from tabletop.backends.c.codegen.dataflow import Facts, reads, written_by
from tabletop.backends.c.codegen.ranges import ANY, inside
from tabletop.backends.c.codegen.reachability import is_list, walk
from tabletop.ir import Const, Expr, Local, Op, Stmt
from tabletop.ir.folding import ONE, ZERO, op

Counted = ir.For | ir.Each
_FITS = -1, 61


@dataclass(frozen=True, slots=True)
class Membership:
    """A loop that does `found` at the first item that `counts` and whose `key` is `wanted`."""

    counts: Expr
    key: Expr
    wanted: Expr
    found: list[Stmt]


def _bit(holds: Expr, value: Expr) -> Expr:
    return op("shl", holds, op("add", value, 1))


def _spelled_out(expr: Expr, meanings: dict[Expr, Expr]) -> Expr:
    if isinstance(expr, Op):
        return replace(expr, args=tuple(_spelled_out(arg, meanings) for arg in expr.args))
    if isinstance(expr, ir.Load):
        return replace(expr, index=_spelled_out(expr.index, meanings))
    return meanings.get(expr, expr)


def _mentions(exprs: tuple[Expr, ...], locals: set[Expr]) -> bool:
    return any(
        part in locals
        if isinstance(part, Local)
        else isinstance(part, Op) and part.name == "offered"
        for part in ir.parts(exprs)
    )


def _leaves_the_table_alone(stmt: Stmt) -> bool:
    if isinstance(stmt, ir.Do):
        return ir.EFFECTS[stmt.name].changes == "work"
    return isinstance(stmt, ir.Set | ir.If | ir.Loop | ir.For | ir.Each | ir.Break)


class Memberships:
    """The searches of one procedure."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        loops = (stmt for stmt in facts.statements if isinstance(stmt, Counted))
        self.memberships = {loop: search for loop in loops if (search := self._read(loop))}
        self.masks: dict[Counted, Local] = {}
        self.kept: dict[Expr, Local] = {}
        edited = (
            s.args[0] for s in facts.statements if isinstance(s, ir.Do) and s.name == "set_item"
        )
        given = (s.result for s in facts.statements if isinstance(s, ir.Callback))
        unfit = {*facts.saved, *facts.unset, *edited, *given}
        for loop, search in self.memberships.items():
            plain = (search.counts, search.key) == (ONE, loop.local)
            if (
                plain
                and isinstance(loop, ir.Each)
                and is_list(loop.source)
                and loop.source not in unfit
            ):
                self.masks[loop] = self.kept.setdefault(loop.source, facts.new_local(ANY))

    def _read(self, loop: Counted) -> Membership | None:
        facts, block = self.facts, loop.body
        meanings: dict[Expr, Expr] = {}
        tests: list[Expr] = []
        while True:
            block = [stmt for stmt in block if not isinstance(stmt, ir.TrackedOnly)]
            match block:
                case [ir.Set(_, Const()), ir.Break(label)] if label != loop.label:
                    break
                case [ir.Set(local, value), *block] if len(meanings) < 5 and facts.safe(value):
                    meanings[local] = _spelled_out(value, meanings)
                case [ir.If(test, block, [])] if facts.safe(test):
                    tests.append(_spelled_out(test, meanings))
                case _:
                    return None
        match tests:
            case [*earlier, Op("eq", (key, wanted))] if self._keeps_to_itself(loop, {*meanings}):
                key, wanted = (wanted, key) if _mentions((wanted,), {loop.local}) else (key, wanted)
                fit = inside(facts.span(key), _FITS) and inside(facts.span(wanted), _FITS)
                if fit and not _mentions((wanted,), {loop.local}):
                    counts: Expr = ONE
                    for test in earlier:
                        counts = op("and", counts, as_truth(facts, test))
                    return Membership(counts, key, wanted, block)
        return None

    def _keeps_to_itself(self, loop: Counted, named: set[Expr]) -> bool:
        """Whether nothing outside the loop would miss what is set inside it."""
        facts, inner, own = self.facts, reads(walk(loop.body)), {*named, loop.local}
        return facts.safe(*ir.operands(loop)) and all(
            isinstance(local, Local)
            and local in facts.passing
            and local not in facts.saved
            and not is_list(local)
            and facts.reads[local] == inner[local]
            for local in own
        )

    def before(self, outer: Counted) -> list[Stmt]:
        """Statements that make masks for the searches inside a loop."""
        inside_it = list(walk(outer.body))
        waiting = [s for s in inside_it if s in self.memberships and s not in self.masks]
        if not waiting or not all(map(_leaves_the_table_alone, inside_it)):
            return []
        changing = {local for stmt in (outer, *inside_it) for local in written_by(stmt)}
        steady: dict[Expr, Expr] = {
            stmt.local: stmt.value
            for stmt in inside_it
            if isinstance(stmt, ir.Set)
            and stmt.local in self.facts.passing
            and not is_list(stmt.local)
            and not _mentions((stmt.value,), changing)
        }
        made: list[Stmt] = []
        for loop in waiting:
            assert isinstance(loop, Counted)
            search = self.memberships[loop]
            *ends, item = (
                _spelled_out(e, steady)
                for e in (*ir.operands(loop), _bit(search.counts, search.key))
            )
            if self.facts.safe(*ends, item) and not _mentions(
                (*ends, item), changing - {loop.local}
            ):
                self.masks[loop] = mask = self.facts.new_local(ANY)
                body: list[Stmt] = [ir.Set(mask, op("bor", mask, item))]
                made += ir.Set(mask, ZERO), type(loop)(loop.label, loop.local, *ends, body)  # type: ignore[call-arg, arg-type]
        return made

    def lookup(self, loop: Counted) -> ir.If:
        """What takes the place of a loop that has a mask."""
        search = self.memberships[loop]
        return ir.If(
            op("ne", op("band", self.masks[loop], _bit(ONE, search.wanted)), 0), search.found
        )

    def upkeep(self, stmt: Stmt) -> list[Stmt]:
        """What must follow a statement that changes a list."""
        match stmt:
            case ir.Set(items) if items in self.kept:
                return [ir.Set(self.kept[items], ZERO)]
            case ir.Do("append", (items, value)) if items in self.kept:
                return [ir.Set(self.kept[items], op("bor", self.kept[items], _bit(ONE, value)))]
        return []
