"""Recognising what lowering wrote: loops over cards, running totals, and lists without repeats.

Code that is not recognised is only judged less sharply.
"""

from __future__ import annotations

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from tabletop import ir
from tabletop.ir import Const, Expr, Local, Op, Stmt

Loop = ir.For | ir.Each


class CardLoop(NamedTuple):
    """A loop that meets no card twice. Its `body` sees the `card`, and its `counters`.

    It goes through a `zone`; with `seats`, through that zone of each player, or if `partly` of only
    some. With a `center` it goes through the other cards of that card's zone: `most`, if known.
    """

    card: Local
    body: list[Stmt]
    zone: Expr
    counters: tuple[Local, ...] = ()
    seats: bool = False
    partly: bool = False
    center: Expr | None = None
    most: int | None = None


class Totals(NamedTuple):
    """The locals that a loop only adds to, and the lists that it empties."""

    added_to: tuple[Local, ...]
    emptied: frozenset[Local]


def written_by(stmt: Stmt) -> tuple[Local, ...]:
    match stmt:
        case ir.Set() | ir.For() | ir.Each():
            return (stmt.local,)
        case ir.Ask():
            return stmt.seat, stmt.group, stmt.value
        case ir.Chance() | ir.Call() | ir.Callback() if stmt.result:
            return (stmt.result,)
    return ()


def added_by(stmt: Stmt) -> Expr | None:
    """The amount, if a statement adds to a local."""
    match stmt:
        case ir.Set(local, Op("add", (total, amount))) if total is local:
            return amount
    return None


def _working(block: list[Stmt]) -> list[Stmt]:
    return [stmt for stmt in block if not (type(stmt) is ir.Do and stmt.name == "spend")]


class Shapes:
    """What can be said of some statements of a procedure without running them.

    `firsts` has each `If` that passes only for an item that is new to a list, with the list and the
    item. `amounts` has what each addition adds, spelt out if it was worked out just before.
    """

    def __init__(self, proc: ir.Proc, body: list[Stmt], zones: list[ir.Zone]) -> None:
        self.body, self._zones = body, zones
        self.stmts = list(ir.walk(body))
        writes = Counter([local for stmt in self.stmts for local in written_by(stmt)])
        self._values = {
            stmt.local: stmt.value
            for stmt in self.stmts
            if type(stmt) is ir.Set and writes[stmt.local] == 1 and stmt.local not in proc.unset
        }
        self.firsts: dict[Stmt, tuple[Local, Expr]] = {}
        self.amounts: dict[Stmt, Expr] = {}
        self._totals: dict[Loop, Totals] = {}
        for block in (block for stmt in self.stmts for block in ir.blocks(stmt)):
            for before, stmt in pairwise(block):
                if type(before) is ir.Loop:
                    self._note_first(before, stmt)
                elif type(before) is ir.Set and added_by(stmt) is before.local:
                    own = before.local in self._values
                    self.amounts[stmt] = before.value if own else before.local

    def spelt_out(self, expr: Expr) -> Expr:
        """What a local stands for, if only one statement sets it."""
        while True:
            if type(expr) is Local and expr in self._values:
                expr = self._values[expr]
            elif type(expr) is Op and expr.name == "some":
                expr = expr.args[0]
            else:
                return expr

    def operand(self, name: ir.OpName, expr: Expr) -> Expr | None:
        """What an operation is applied to, if the expression is that operation."""
        found = self.spelt_out(expr)
        return self.spelt_out(found.args[0]) if type(found) is Op and found.name == name else None

    def totals(self, loop: Loop) -> Totals:
        if loop not in self._totals:
            self._totals[loop] = _totals(loop.body)
        return self._totals[loop]

    def card_loop(self, loop: Loop) -> CardLoop | None:
        if isinstance(loop, ir.For):
            return self._beside(loop) or self._at_each_seat(loop)
        is_list = isinstance(loop.source, Local) and loop.source.capacity
        return None if is_list else CardLoop(loop.local, loop.body, loop.source)

    def _beside(self, loop: ir.For) -> CardLoop | None:
        match loop.body:
            case [
                ir.Set(card, Op("card_at", (zone, loop.local))),
                ir.If(Op("and", (Op("ne", (loop.local, slot)), _)), _, []) as rest,
            ]:
                center = self.operand("slot", slot)
                if center and center is self.operand("where", zone):
                    most = self._reach(loop, slot)
                    return CardLoop(card, [rest], zone, (loop.local,), center=center, most=most)
        return None

    def _reach(self, loop: ir.For, slot: Expr) -> int | None:
        match self.spelt_out(loop.start), self.spelt_out(loop.stop):
            case (
                Op("max", (Op("add", (left, Const(low))), _)),
                Op("min", (Op("add", (right, Const(stop))), _)),
            ) if left is slot and right is slot and low <= 0 < stop:
                return stop - low - 1
        return None

    def _at_each_seat(self, loop: ir.For) -> CardLoop | None:
        match loop.stop, _working(loop.body):
            case Op("players"), [
                ir.Set(seat, Op("mod", (Op("add", (_, step)), Op("players")))),
                inner,
            ] if seat.type == ir.PLAYER and loop.local in ir.parts([step]):
                partly = loop.start != Const(0)
            case _:
                return None
        if isinstance(inner, ir.If) and not inner.otherwise and len(_working(inner.then)) == 1:
            inner, partly = inner.then[-1], True
        match inner:
            case ir.Each(_, card, Op("zone", (Const(kind), owner)) as zone, body) if (
                owner is seat and self._zones[kind].per == "player"
            ):
                return CardLoop(card, body, zone, (loop.local, seat), seats=True, partly=partly)
        return None

    def _note_first(self, search: ir.Loop, stmt: Stmt) -> None:
        match _working(search.body), stmt:
            case [
                ir.Each(_, old, Local() as items, [ir.If(test, [ir.Set(found, Const(1)), _], [])]),
                ir.Break(),
            ], ir.If(Op("not", (seen,)), [ir.Do("append", (kept, item)), *_]):
                if seen is found and kept is items and test == Op("eq", (old, item)):
                    self.firsts[stmt] = items, item


def _totals(body: list[Stmt]) -> Totals:
    stmts = list(ir.walk(body))
    emptied = frozenset(s.local for s in stmts if type(s) is ir.Set and s.local.capacity)
    inner = {stmt.label for stmt in stmts if type(stmt) is ir.Loop}
    if any(type(stmt) is ir.Break and stmt.label not in inner for stmt in stmts):
        return Totals((), emptied)  # it may be left with only some of a total
    added: dict[Local, None] = {}
    others: list[Expr] = []
    for stmt in stmts:
        if isinstance(stmt, ir.Set) and (amount := added_by(stmt)):
            added[stmt.local] = None
            others.append(amount)
        else:
            others += (*ir.operands(stmt), *written_by(stmt))
    used = {part for part in ir.parts(others) if type(part) is Local} if added else set()
    return Totals(tuple(local for local in added if local not in used), emptied)
