"""Turns, rounds and phases: their triggers, and changes that last only until one ends."""

from __future__ import annotations

from dataclasses import replace

from tabletop import ir
from tabletop.errors import Span, mistake
from tabletop.ir import CARD, NUMBER, TRUTH, Array, Const, Expr
from tabletop.ir.folding import NIL, ONE, PLAYERS, ZERO, exists, op
from tabletop.language.lower import effects, lists, names, triggers
from tabletop.language.lower.builder import Builder
from tabletop.language.symbols.scopes import Scope
from tabletop.language.symbols.symbols import Loan
from tabletop.source.nodes import Node

TURN, ROUND = "turn", "round"


def watched(b: Builder, period: str) -> bool:
    """Whether anything may happen when such a period starts or ends."""
    named = (t.word(key) for t, _ in b.symbols.triggers for key in ("starts", "ends"))
    return "lasts" in b.symbols.uses or period in named


def _fire(b: Builder, key: str, period: str, scope: Scope) -> None:
    for trigger, table in b.symbols.triggers:
        if trigger.word(key) == period:
            triggers.call(b, table, ZERO, scope, scope.you, NIL, ZERO, ZERO)


def start(b: Builder, period: str, scope: Scope) -> None:
    b.periods.setdefault(period, False)
    if period == TURN and "lasts" in b.symbols.uses:
        for seat in range(b.symbols.most_players):
            with b.when(op("eq", scope.you, seat)):
                _expire(b, _next_turn(seat), scope)
    _fire(b, "starts", period, scope)


def _expire(b: Builder, period: str, scope: Scope) -> None:
    table = b.symbols.expiries.setdefault(period, ir.ProcTable([None]))
    triggers.call(b, table, ZERO, scope, scope.you)


def end(b: Builder, period: str, scope: Scope) -> None:
    """Run its triggers, and then undo what lasted until now."""
    b.periods[period] = True
    _fire(b, "ends", period, scope)
    if "lasts" in b.symbols.uses:
        _expire(b, period, scope)


def lend(b: Builder, lasts: Node, array: Array, holder: Expr, value: Expr, scope: Scope) -> None:
    """Change a value until a period ends. Of a number, only the difference is then taken back."""
    b.need("lasts")
    if array.role == "internal":
        raise mistake("misplaced", lasts.named_at, f'a change to "{array.name}" cannot wear off')
    index = b.keep(NUMBER, names.index_in(b, array, holder))
    periods: dict[str, Expr] = {lasts.text: ONE}
    if lasts.text.casefold().removeprefix("until ") == "your next turn":
        seats = range(b.symbols.most_players)
        periods = {_next_turn(seat): op("eq", scope.you, seat) for seat in seats}
        lasts = replace(lasts, value=TURN)
    b.periods_named.append((lasts, True))

    def note(old: Expr, new: Expr) -> None:
        for period, test in periods.items():
            with b.when(test):
                _borrow(b, _loan(b, period, array, lasts.span), index, old, new)

    effects.assign(b, array, holder, value, scope, note)


def _next_turn(seat: int) -> str:
    return f"wait for seat {seat}"


def _loan(b: Builder, period: str, array: Array, span: Span) -> Loan:
    owed = b.unshown(f"{array.name} owed after {period}", array.per, NUMBER)
    loan = Loan(span, owed)
    if array.type != NUMBER:
        was = b.unshown(f"what {array.name} was", array.per, array.type)
        loan = Loan(span, owed, was, b.unshown(f"loans of {array.name}", array.per, NUMBER))
    return b.symbols.loans.setdefault((period, array), loan)


def _borrow(b: Builder, loan: Loan, index: Expr, old: Expr, new: Expr) -> None:
    owed, site = ir.Load(loan.owed, index), b.overflow()
    if loan.was is None or loan.open is None:
        more = op("sub", new, old, site=site)
        return b.emit(ir.Store(loan.owed, index, op("add", owed, more, site=site)))
    count = ir.Load(loan.open, index)
    with b.when(op("not", count)):
        b.emit(ir.Store(loan.was, index, old))
    with b.when(op("not", owed)):
        more = op("add", count, 1, site=site)
        return b.emit(ir.Store(loan.open, index, more), ir.Store(loan.owed, index, ONE))


def lower_expiries(b: Builder) -> None:
    """Write, for each period, the procedure that undoes what lasted until its end."""
    for period, table in b.symbols.expiries.items():
        due = {array: loan for (name, array), loan in b.symbols.loans.items() if name == period}
        if not due:
            continue
        calls, you = b.local(NUMBER), b.local(ir.PLAYER)
        scope = Scope(you, calls=calls, moment="trigger")
        with b.capture() as body, b.nested(next(iter(due.values())).span):
            triggers.check_depth(b, calls)
            for array, loan in due.items():
                _undo_all(b, array, loan, scope)
        table.procs[0] = ir.Proc((calls, you), body)


def _undo_all(b: Builder, array: Array, loan: Loan, scope: Scope) -> None:
    if array.per == "game":
        return _undo(b, array, loan, scope.you, scope)
    if array.per != "card":
        with b.counting(PLAYERS) as seat:
            return _undo(b, array, loan, b.local(ir.PLAYER, seat), scope)
    cards = b.new_list(CARD, b.symbols.card_count)  # by place: their own order would tell of them
    with (
        b.counting(Const(len(b.symbols.zones))) as kind,
        b.counting(lists.owners_of(b, kind)) as owner,
        b.visiting(b.local(NUMBER, op("zone", kind, owner)), CARD) as card,
        b.when(op("and", exists(card), ir.Load(loan.owed, card))),
    ):
        b.append(cards, card)
    with b.visiting(cards, CARD) as card:
        return _undo(b, array, loan, card, scope)


def _undo(b: Builder, array: Array, loan: Loan, holder: Expr, scope: Scope) -> None:
    index = b.keep(NUMBER, names.index_in(b, array, holder))
    owed = b.local(NUMBER, ir.Load(loan.owed, index))
    with b.when(b.local(TRUTH, op("ne", owed, 0))), b.quietly():  # all know that it wears off
        b.emit(ir.Store(loan.owed, index, ZERO))
        if loan.was and loan.open:
            left = b.local(NUMBER, op("sub", ir.Load(loan.open, index), 1, site=b.overflow()))
            b.emit(ir.Store(loan.open, index, left))
            with b.when(op("not", left)):
                effects.store(b, array, holder, ir.Load(loan.was, index), scope)
            return
        value = op("sub", ir.Load(array, index), owed, site=b.overflow())
        if array.range:
            value = op("max", op("min", value, array.range[1]), array.range[0])
        effects.store(b, array, holder, value, scope)
