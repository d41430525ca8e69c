"""Rewriting a procedure into one that gives the same results sooner.

Random play defeats the processor's guesses, so the rewrites mostly remove branches. They bring in a
few instructions that only this back end has:

    blend (test, a, b)                  select, with both sides worked out; the test is 0 or 1
    append, offer with a further value  happen if it is 1, and not if it is 0
    draw                                put, of a card that is probably on top of its zone
    empty (zone), arrive                the two halves of put, for moving a whole zone
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from itertools import count

from tabletop.language import ir
from tabletop.language.ir import NUMBER, Const, Expr, Local, Op, Stmt
from tabletop.language.ops import NIL, ONE, ZERO, op
from tabletop.native.expressions import Expressions
from tabletop.native.plain import Reach, is_list, walk
from tabletop.native.ranges import ANY, TRUTH, Range, inside

_MOST_FLATTENED = 40  # pieces of expressions: about what one wrong guess costs
_FIRST_ID = 10**9


class Tuner:
    """Tunes one procedure, and leaves the program as it is."""

    def __init__(self, reach: Reach, expressions: Expressions, proc: ir.Proc) -> None:
        self.c, self.ranges = expressions, expressions.ranges
        statements = reach.procs[proc]
        self.ids = count(_FIRST_ID)
        self.drawn: set[Expr] = set()
        writes = Counter(
            getattr(stmt, "local", None) or getattr(stmt, "result", None) for stmt in statements
        )
        saved = {
            v for s in statements if isinstance(s, ir.Pause) and s.id in reach.rests for v in s.live
        }
        answers = {
            v for s in statements if isinstance(s, ir.Ask) for v in (s.seat, s.group, s.value)
        }
        once = {local for local, times in writes.items() if times == 1}
        # Nothing reads one of these without having just set it, so setting it in vain is harmless.
        self.passing = once - {*proc.unset, *proc.params, *answers}
        self.members = self._member_masks(statements, {*saved, *proc.unset})

    def _local(self, span: Range) -> Local:
        local = Local(next(self.ids), NUMBER)
        self.ranges.known[local] = span
        self.passing.add(local)
        return local

    def _member_masks(self, statements: list[Stmt], saved: set[Local]) -> dict[Expr, Local]:
        """A list that is searched for few enough values keeps a bit for each."""
        edited = {s.args[0] for s in statements if isinstance(s, ir.Do) and s.name == "set_item"}
        searched = [s.source for s in statements if isinstance(s, ir.Each) and _sought(s)]
        masks = {
            items: self._local(ANY)
            for items in dict.fromkeys(searched)
            if items not in saved | edited and inside(self.ranges.of(items), (-1, 61))
        }
        self.passing -= set(masks.values())
        return masks

    def safe(self, *exprs: Expr) -> bool:
        return all(self.c.value(expr).safe for expr in exprs)

    def block(self, block: list[Stmt]) -> list[Stmt]:
        result: list[Stmt] = []
        for stmt in block:
            result += self._statement(stmt)
            self._move_whole_zone(result)
        return result

    def _statement(self, stmt: Stmt) -> list[Stmt]:
        match stmt:
            case ir.Told():
                return []
            case ir.If():
                return self._branch(stmt.test, self.block(stmt.then), self.block(stmt.otherwise))
            case ir.Loop():
                return self._unwrapped(replace(stmt, body=self.block(stmt.body)))
            case ir.Each() if stmt.source in self.members and (found := self._lookup(stmt)):
                return found
            case ir.For() | ir.Each():
                return self._counted(replace(stmt, body=self.block(stmt.body)))
            case ir.Ask():
                return [replace(stmt, options=self.block(stmt.options))]
            case ir.Chance():
                self.drawn.add(stmt.result)
            case ir.Set() if stmt.local in self.members:
                return [stmt, ir.Set(self.members[stmt.local], ZERO)]
            case ir.Set() if isinstance(stmt.value, Local) and stmt.value in self.drawn:
                self.drawn.add(stmt.local)
            case ir.Do("append", (items, value)) if items in self.members:
                mask = self.members[items]
                return [stmt, ir.Set(mask, op("bor", mask, _bit(value)))]
            case ir.Do("put", (card, *_)) if card in self.drawn:
                return [replace(stmt, name="draw")]
        return [stmt]

    def _lookup(self, search: ir.Each) -> list[Stmt]:
        if not (wanted := _sought(search)) or not inside(self.ranges.of(wanted), (-1, 61)):
            return []
        test = search.body[0]
        assert isinstance(test, ir.If)
        present = op("ne", op("band", self.members[search.source], _bit(wanted)), 0)
        return [ir.If(present, self.block(test.then))]

    def _counted(self, loop: ir.For | ir.Each) -> list[Stmt]:
        """A loop that is always left in its first lap is no loop."""
        if (
            isinstance(loop, ir.For)
            and loop.body
            and isinstance(loop.body[-1], ir.Break)
            and not _is_left(loop.body, loop.label)
            and self.safe(loop.start, loop.stop)
            and self.ranges.of(loop.start)[1] < self.ranges.of(loop.stop)[0]
        ):
            return [ir.Set(loop.local, loop.start), *loop.body]
        return [loop]

    def _unwrapped(self, loop: ir.Loop) -> list[Stmt]:
        """A block that is left only where it would end anyway needs no label."""
        match loop.body:
            case [*_, ir.Break(loop.label)]:
                body = self._trimmed(loop.body, loop)
                return [loop] if _is_left(body, loop.label) else body
        return [loop]

    def _trimmed(self, block: list[Stmt], loop: ir.Loop) -> list[Stmt]:
        match block:
            case [*rest, ir.Break(loop.label)]:
                return self._trimmed(rest, loop)
            case [*rest, ir.If(test, then, otherwise)]:
                ways = self._trimmed(then, loop), self._trimmed(otherwise, loop)
                return rest + self._branch(test, *ways)
        return block

    def _branch(self, test: Expr, then: list[Stmt], otherwise: list[Stmt]) -> list[Stmt]:
        low, high = self.ranges.of(test)
        if low == high and self.safe(test):
            kept, dropped = (then, otherwise) if low else (otherwise, then)
            if not any(isinstance(stmt, ir.Ask | ir.Call) for stmt in walk(dropped)):
                return kept
        if _size(then + otherwise) <= _MOST_FLATTENED and all(
            map(self._can_flatten, then + otherwise)
        ):
            holds = self._local(TRUTH)
            flat: list[Stmt] = [
                ir.Set(holds, test if inside((low, high), TRUTH) else op("ne", test, 0))
            ]
            flat += (self._only_if(holds, stmt) for stmt in then)
            return flat + [self._only_if(op("not", holds), stmt) for stmt in otherwise]
        return [ir.If(test, then, otherwise)]

    def _can_flatten(self, stmt: Stmt) -> bool:
        match stmt:
            case ir.Set(local, Op("add" | "sub", (first, amount))) if first is local:
                return self.safe(amount)
            case ir.Set():
                return not stmt.local.capacity and self.safe(stmt.value)
            case ir.Do("append" | "offer"):
                return self.safe(*stmt.args)
            case ir.Do("spend", (amount,)):
                return self.safe(amount)
        return False

    def _only_if(self, holds: Expr, stmt: Stmt) -> Stmt:
        """A statement that is always run, but has its effect only if this is 1."""
        match stmt:
            case ir.Set(local, Op("add" | "sub" | "bor", (first, amount)) as total) if (
                first is local
            ):
                return ir.Set(local, replace(total, args=(local, _blend(holds, amount, ZERO))))
            case ir.Set(local, value):
                return stmt if local in self.passing else ir.Set(local, _blend(holds, value, local))
            case ir.Do("spend", (amount,)):
                return replace(stmt, args=(_blend(holds, amount, ZERO),))
        assert isinstance(stmt, ir.Do)
        inner = stmt.args[2:]
        return replace(stmt, args=(*stmt.args[:2], op("band", holds, *inner) if inner else holds))

    def _move_whole_zone(self, block: list[Stmt]) -> None:
        """If the block ends by listing a zone and moving each card elsewhere, empty it at once."""
        match block[-5:]:
            case [
                ir.Set(items),
                ir.Do("spend"),
                ir.Each(_, listed, zone, [ir.Do("append", (filled, item))]),
                ir.Do("spend"),
                ir.Each(
                    _, moved, source, [*stores, ir.Do("put", (card, to, slot, *_)) as put]
                ) as loop,
            ] if (
                items is filled is source
                and (listed, moved, slot) == (item, card, NIL)
                and not is_list(zone)
                and all(isinstance(stmt, ir.Store) for stmt in stores)
                and self._steady(zone, *(e for stmt in loop.body for e in ir.operands(stmt)))
            ):
                (low, high), (to_low, to_high) = self.ranges.of(zone), self.ranges.of(to)
                if (high < to_low or to_high < low) and not any(self.c.layout.gaps[low : high + 1]):
                    arrivals = replace(loop, body=[*stores, replace(put, name="arrive")])
                    block[-1:] = [ir.Do("empty", (zone,)), arrivals]

    def _steady(self, *exprs: Expr) -> bool:
        """Whether they neither fail nor depend on what lies in a zone."""
        reads = {part.name for part in ir.parts(exprs) if isinstance(part, Op)}
        return self.safe(*exprs) and not reads & {"size", "card_at", "slot"}


def _bit(value: Expr) -> Expr:
    return op("shl", ONE, op("add", value, 1))


def _blend(test: Expr, yes: Expr, no: Expr) -> Expr:
    return test if (yes, no) == (ONE, ZERO) else Op("blend", (test, yes, no))


def _size(block: list[Stmt]) -> int:
    return sum(1 for stmt in block for _ in ir.parts(ir.operands(stmt)))


def _sought(loop: ir.Each) -> Expr | None:
    """If the loop only looks for one value in a list, notes that it is there and stops: the value."""
    match loop.body:
        case [
            ir.If(
                Op("eq", (item, Local() | Const() as wanted)),
                [ir.Set(_, Const()), ir.Break(label)],
                [],
            )
        ]:
            if item is loop.local is not wanted and is_list(loop.source) and label != loop.label:
                return wanted
    return None


def _is_left(block: list[Stmt], label: int) -> bool:
    return any(isinstance(stmt, ir.Break) and stmt.label == label for stmt in walk(block))
