"""What seats can tell in advance: where a move leads, and that a player has only one.

A table acts on these answers where everyone can see it do so. So each depends only on what the
seats in question know, whether it is yes or no.
"""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

from tabletop import ir
from tabletop.backends.python import events as ev
from tabletop.engine.referee import Referee

_NEWS = (ev.Draw, ev.Roll, ev.Show, ev.Sort)
_SPARE_ID = 1 << 40  # no ruleset has so many locals


def is_foreseen(before: Referee, after: Referee, seat: int) -> bool:
    """Whether the seat, which is asked again after its move, could have told all that it sees."""
    if any(isinstance(event, _NEWS) for event in after.history.since(before.history.count)):
        return False
    then, now = before.machine.seen_by, after.machine.seen_by
    if any((now(card) & ~then(card)) >> seat & 1 for card in range(len(after.machine.where))):
        return False
    unsure = before.history.trace().now.lost | after.history.trace().now.tracer.table.consulted
    return not (unsure | _unsure_of_moves(after, seat)) >> seat & 1


def is_forced(referee: Referee, seat: int) -> bool:
    """Whether the seat has one move, for a reason that every other seat knows."""
    machine, moves = referee.machine, referee.open_moves(seat)
    if len(moves) != 1 or (ask := machine.ask) is None or ask.mode not in ("turn", "sealed"):
        return False
    ((move, index, value),) = moves.values()
    group, others = ask.groups[index], (1 << machine.layout.players) - 1 & ~(1 << seat)
    is_plain = move.kind == "card" and len(ask.groups) == 2 and group.required and group.moves
    if is_plain and group.one_zone and len(machine.zones[machine.where[value]]) == 1:
        # Whatever the card is, the player had to play it or to pass, and all will see which.
        return not referee.history.trace().now.tracer.astray & others
    return not others or not _unsure_of_moves(referee, seat) & others


def _unsure_of_moves(referee: Referee, seat: int) -> int:
    """The seats that could not work out this one's question and moves."""
    ask = referee.machine.ask
    assert ask
    return referee.history.trace().now.tracer.unsure_of(_reading_only(ask), {ask.seat: seat})


@lru_cache(maxsize=512)
def _reading_only(ask: ir.Ask) -> ir.Proc:
    """A procedure that reads all that a question's options do, and offers nothing."""
    offered, read = ir.Local(_SPARE_ID, ir.NUMBER), ir.Local(_SPARE_ID + 1, ir.NUMBER)

    def expr(old: ir.Expr) -> ir.Expr:
        if isinstance(old, ir.Op):
            return (
                offered if old.name == "offered" else replace(old, args=tuple(map(expr, old.args)))
            )
        return old

    def block(stmts: list[ir.Stmt]) -> list[ir.Stmt]:
        return [new for stmt in stmts for new in statement(stmt)]

    def statement(stmt: ir.Stmt) -> list[ir.Stmt]:
        match stmt:
            case ir.Do(name="offer" | "describe"):
                more = ir.Op("add", (offered, ir.Const(stmt.name == "offer")))
                return [*(ir.Set(read, arg) for arg in stmt.args), ir.Set(offered, more)]
            case ir.Set():
                return [replace(stmt, value=expr(stmt.value))]
            case ir.If():
                return [ir.If(expr(stmt.test), block(stmt.then), block(stmt.otherwise))]
            case ir.Loop() | ir.For() | ir.Each() | ir.TrackedOnly():
                return [replace(stmt, body=block(stmt.body))]
        return [stmt]

    body = [ir.Set(offered, ir.Const(0)), *block(ask.options), ir.Do("finish", (ir.Const(0),))]
    return ir.Proc((ask.seat, *ask.live), body)
