"""Rewriting a procedure into one that gives the same results sooner.

Beside those of flattening.py, this brings in forms that only the native back end has:

    draw                     put, of a card that is probably on top of its zone
    empty (zone), arrive     the two halves of put, for moving a whole zone
    append with no site      cannot outgrow its list
"""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile

from tabletop import ir
from tabletop.backends.c.codegen.branchless import branch
from tabletop.backends.c.codegen.dataflow import Facts, written_by
from tabletop.backends.c.codegen.membership import Counted, Memberships
from tabletop.backends.c.codegen.reachability import is_list, walk
from tabletop.ir import NONE, Expr, Local, Op, Stmt
from tabletop.ir.folding import NIL


class Optimizer:
    """Tunes one procedure, and leaves the program as it is."""

    def __init__(self, facts: Facts) -> None:
        self.facts, self.memberships = facts, Memberships(facts)
        self.drawn: set[Expr] = set()

    def block(self, block: list[Stmt]) -> list[Stmt]:
        result: list[Stmt] = []
        for stmt in block:
            result += self._statement(stmt)
            result += self.memberships.upkeep(stmt)
            self._fill_unchecked(result)
            self._move_whole_zone(result)
        return result

    def _statement(self, stmt: Stmt) -> list[Stmt]:
        match stmt:
            case ir.TrackedOnly():
                return []
            case ir.If():
                return branch(
                    self.facts, stmt.test, self.block(stmt.then), self.block(stmt.otherwise)
                )
            case ir.Loop():
                return self._unwrapped(replace(stmt, body=self.block(stmt.body)))
            case ir.For() | ir.Each() if stmt in self.memberships.masks:
                return [self.memberships.lookup(stmt)]
            case ir.For() | ir.Each():
                masks = self.memberships.before(stmt)
                return masks + self._counted(replace(stmt, body=self.block(stmt.body)))
            case ir.Ask():
                return [replace(stmt, options=self.block(stmt.options))]
            case ir.Chance():
                self.drawn.add(stmt.result)
            case ir.Set(local, Local() as value) if value in self.drawn:
                self.drawn.add(local)
            case ir.Do("put", (Local() as card, *_)) if card in self.drawn:
                return [replace(stmt, name="draw")]
        return [stmt]

    def _counted(self, loop: Counted) -> list[Stmt]:
        """A loop that is always left in its first lap is no loop."""
        match loop:
            case ir.For(label, local, start, stop, [*_, ir.Break()]) if (
                not _is_left(loop.body, label)
                and self.facts.safe(start, stop)
                and self.facts.span(start)[1] < self.facts.span(stop)[0]
            ):
                return [ir.Set(local, start), *loop.body]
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
                return rest + branch(self.facts, test, *ways)
        return block

    def _fill_unchecked(self, block: list[Stmt]) -> None:
        """If the block ends by listing some of a zone's cards, there may be room for them all."""
        if not block or not isinstance(loop := block[-1], ir.Each) or is_list(loop.source):
            return
        lead_in = takewhile(lambda stmt: isinstance(stmt, ir.Set) or _spends(stmt), block[-2:-6:-1])
        for items in (stmt.local for stmt in lead_in if isinstance(stmt, ir.Set)):
            match [stmt for stmt in walk(loop.body) if items in written_by(stmt)]:
                case [ir.Do("append") as only] if (
                    items.capacity >= self.facts.c.layout.program.card_count
                ):
                    body = [replace(only, site=NONE) if s is only else s for s in loop.body]
                    block[-1] = loop = replace(loop, body=body)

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
                (low, high), (to_low, to_high) = self.facts.span(zone), self.facts.span(to)
                gaps = self.facts.c.layout.gaps[low : high + 1]
                if (high < to_low or to_high < low) and not any(gaps):
                    arrivals = replace(loop, body=[*stores, replace(put, name="arrive")])
                    block[-1:] = [ir.Do("empty", (zone,)), arrivals]

    def _steady(self, *exprs: Expr) -> bool:
        """Whether they neither fail nor depend on what lies in a zone."""
        names = {part.name for part in ir.parts(exprs) if isinstance(part, Op)}
        return self.facts.safe(*exprs) and not names & {"size", "card_at", "slot"}


def _is_left(block: list[Stmt], label: int) -> bool:
    return any(isinstance(stmt, ir.Break) and stmt.label == label for stmt in walk(block))


def _spends(stmt: Stmt) -> bool:
    return isinstance(stmt, ir.Do) and stmt.name == "spend"
