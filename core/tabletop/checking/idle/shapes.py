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
Place = tuple[Expr, ...]  # equal only for loops that go through the same cards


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
    place: Place | None = None


class Totals(NamedTuple):
    """The locals that a loop only adds to, and the lists that it empties."""

    added_to: tuple[Local, ...]
    emptied: frozenset[Local]


def added_by(stmt: Stmt) -> Expr | None:
    """The amount, if a statement adds to a local."""
    match stmt:
        case ir.Set(local, Op("add", (total, amount))) if total is local:
            return amount
    return None


def _working(block: list[Stmt]) -> list[Stmt]:
    return [stmt for stmt in block if not (type(stmt) is ir.Do and stmt.name == "spend")]


def _seat_and_step(loop: ir.For) -> tuple[ir.Set, Stmt] | None:
    """What works out the seat, and the one step that follows, if a loop goes round the table."""
    match loop.stop, _working(loop.body):
        case Op("players"), [
            ir.Set(seat, Op("mod", (Op("add", (_, offset)), Op("players")))) as first,
            step,
        ] if seat.type == ir.PLAYER and loop.local in ir.parts([offset]):
            return first, step
    return None


class Shapes:
    """What can be said of some statements of a procedure without running them.

    `firsts` has each `If` that passes only for an item that is new to a list, with the list and the
    item. `amounts` has what each addition adds, spelt out if it was worked out just before.
    """

    def __init__(self, proc: ir.Proc, body: list[Stmt], zones: list[ir.Zone]) -> None:
        self.body, self._zones, self._params = body, zones, proc.params
        self.stmts = list(ir.walk(body))
        writes = Counter([local for stmt in self.stmts for local in ir.assigned_by(stmt)])
        self._values = {
            stmt.local: stmt.value
            for stmt in self.stmts
            if type(stmt) is ir.Set and writes[stmt.local] == 1 and stmt.local not in proc.unset
        }
        self.firsts: dict[Stmt, tuple[Local, Expr]] = {}
        self.amounts: dict[Stmt, Expr] = {}
        self._totals: dict[Loop, Totals] = {}
        self._card_loops: dict[Loop, CardLoop | None] = {}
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
        if loop not in self._card_loops:
            self._card_loops[loop] = self._card_loop(loop)
        return self._card_loops[loop]

    def _card_loop(self, loop: Loop) -> CardLoop | None:
        if isinstance(loop, ir.For):
            return self._beside(loop) or self._at_each_seat(loop)
        if isinstance(loop.source, Local) and loop.source.capacity:
            return None
        return CardLoop(loop.local, loop.body, loop.source, place=self._place(loop.source))

    def is_revisited(self, search: ir.Loop) -> bool:
        """Whether a block searches a place that a later loop goes through again."""
        match search.body:
            case [*_, ir.For() | ir.Each() as loop, ir.Break(search.label)]:
                later = [s for s in self.stmts[self.stmts.index(loop) :] if isinstance(s, Loop)]
                places = [cards and cards.place for cards in map(self.card_loop, later)]
                return places[0] is not None and places[0] in places[1:]
        return False

    def for_opponents(self, loop: ir.For) -> list[Stmt] | None:
        """The body without its test, if a loop runs it for every player but one."""
        match loop.start, _seat_and_step(loop):
            case Const(0), (seat, ir.If(Op("ne", (tested, other)), then, [])) if (
                tested is seat.local and other in self._params
            ):
                return [seat, *then]
        return None

    def _place(self, *exprs: Expr) -> Place | None:
        """These expressions in terms of the parameters, if they depend on no other local."""
        found: list[Expr] = []
        for expr in map(self.spelt_out, exprs):
            if isinstance(expr, Op) and (args := self._place(*expr.args)) is not None:
                found.append(Op(expr.name, args))
            elif isinstance(expr, Const) or expr in self._params:
                found.append(expr)
            else:
                return None
        return tuple(found)

    def _beside(self, loop: ir.For) -> CardLoop | None:
        match loop.body:
            case [
                ir.Set(card, Op("card_at", (zone, loop.local))),
                ir.If(Op("and", (Op("ne", (loop.local, slot)), is_there)), then, []),
            ]:
                center = self.operand("slot", slot)
                if center and center is self.operand("where", zone):
                    found = CardLoop(card, [ir.If(is_there, then)], zone, (loop.local,))
                    place = self._place(center, loop.start, loop.stop)
                    return found._replace(center=center, most=self._reach(loop, slot), place=place)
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
        if (found := _seat_and_step(loop)) is None:
            return None
        seat, inner, partly = found[0].local, found[1], loop.start != Const(0)
        if isinstance(inner, ir.If) and not inner.otherwise and len(_working(inner.then)) == 1:
            inner, partly = inner.then[-1], True
        match inner:
            case ir.Each(_, card, Op("zone", (Const(kind), owner)) as zone, body) if (
                owner is seat and self._zones[kind].per == "player"
            ):
                cards = CardLoop(card, body, zone, (loop.local, seat), seats=True, partly=partly)
                return cards if partly else cards._replace(place=(loop.stop, Const(kind)))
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
            others += (*ir.operands(stmt), *ir.assigned_by(stmt))
    used = {part for part in ir.parts(others) if type(part) is Local} if added else set()
    return Totals(tuple(local for local in added if local not in used), emptied)
