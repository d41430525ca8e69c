"""Setting off triggers: after a card moves, and in place of a move or a change."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import reduce

from tabletop import ir
from tabletop.ir import NUMBER, PLAYER, TRUTH, Array, Expr
from tabletop.ir.folding import NIL, ONE, ZERO, op
from tabletop.language.lower.builder import Builder
from tabletop.language.symbols.scopes import Scope
from tabletop.language.symbols.symbols import Replacement
from tabletop.source.nodes import Node

MOVES = ("leaves", "enters")


def call(b: Builder, table: ir.ProcTable, index: Expr, scope: Scope, *args: Expr) -> None:
    """Run an ability or a trigger, one level deeper."""
    b.emit(ir.Call(table, index, (op("add", scope.calls, 1), *args)))


def is_in(b: Builder, zone: Expr, names: Node) -> Expr:
    """Test that a zone is one of those named, or of their families."""
    kind = op("kind", zone)
    tests = [
        op("eq", kind, kinds[0])
        if len(kinds := b.symbols.kinds_named(name.text)) == 1
        else op("and", op("le", kinds[0], kind), op("le", kind, kinds[-1]))
        for name in names.items
    ]
    return reduce(lambda left, right: op("or", left, right), tests)


def watches_moves(b: Builder) -> bool:
    return any(key in trigger for trigger, _ in b.symbols.triggers for key in MOVES)


def replaces_moves(b: Builder) -> bool:
    return any(key in one.trigger for one in b.symbols.replacements for key in MOVES)


def _owner_or_you(b: Builder, zone: Expr, scope: Scope) -> Expr:
    owner = b.local(PLAYER, op("owner", zone))
    return op("select", op("lt", owner, 0), scope.you, owner)


def after_move(b: Builder, card: Expr, origin: Expr, scope: Scope) -> None:
    """Run `leaves` triggers and then `enters` ones, if the card changed zone."""
    arrival = b.local(NUMBER, op("where", card))
    for key, zone in zip(MOVES, (origin, arrival), strict=True):
        for trigger, table in b.symbols.triggers:
            if key in trigger:
                with b.when(op("and", op("ne", origin, arrival), is_in(b, zone, trigger[key]))):
                    call(
                        b, table, ZERO, scope, _owner_or_you(b, zone, scope), card, origin, arrival
                    )


def _about(array: Array, holder: Expr, scope: Scope) -> tuple[Expr, Expr]:
    """The `you` and the `card` of a trigger on a change."""
    you = holder if array.per in ("player", "team") else scope.you
    return you, holder if array.per == "card" else NIL


def after_change(
    b: Builder, array: Array, holder: Expr, old: Expr, new: Expr, scope: Scope
) -> None:
    for trigger, table in b.symbols.triggers:
        if trigger.word("changes") == array.name:
            with b.when(op("ne", old, new)):
                call(b, table, ZERO, scope, *_about(array, holder, scope), old, new)


@contextmanager
def unless_move_replaced(b: Builder, card: Expr, to: Expr, scope: Scope) -> Iterator[None]:
    """Run the first `instead` that applies to a move. Only if none does, run the block."""
    replaced: Expr = ZERO
    if replaces_moves(b):
        origin, replaced = b.local(NUMBER, op("where", card)), b.local(TRUTH, ZERO)
        assert isinstance(replaced, ir.Local)
        for one in b.symbols.replacements:
            for key, zone in zip(MOVES, (origin, to), strict=True):
                if key in one.trigger:
                    applies = op("and", op("ne", origin, to), is_in(b, zone, one.trigger[key]))
                    you = _owner_or_you(b, zone, scope)
                    _replace(b, one, applies, replaced, scope, (you, card, origin, to))
    with nullcontext() if replaced == ZERO else b.when(op("not", replaced)):
        yield


@contextmanager
def unless_change_replaced(
    b: Builder, array: Array, holder: Expr, old: Expr, new: Expr, scope: Scope
) -> Iterator[None]:
    """The same, for a change to a variable or a trait."""
    due = [one for one in b.symbols.replacements if one.trigger.word("changes") == array.name]
    replaced = b.local(TRUTH, ZERO) if due else None
    for one in due:
        assert replaced
        args = (*_about(array, holder, scope), old, new)
        _replace(b, one, op("ne", old, new), replaced, scope, args)
    with b.when(op("not", replaced)) if replaced else nullcontext():
        yield


def _replace(
    b: Builder,
    one: Replacement,
    applies: Expr,
    replaced: ir.Local,
    scope: Scope,
    args: tuple[Expr, ...],
) -> None:
    free = op("not", op("or", replaced, ir.Load(one.running, ZERO)))
    with b.when(op("and", free, applies)):
        b.emit(ir.Call(one.test, ZERO, args, replaced))
        with b.when(replaced):
            b.emit(ir.Store(one.running, ZERO, ONE))
            call(b, one.steps, ZERO, scope, *args)
            b.emit(ir.Store(one.running, ZERO, ZERO))


def check_depth(b: Builder, calls: Expr) -> None:
    """Begin an ability or a trigger."""
    with b.when(op("lt", ir.MAX_CALLS, calls)):
        message = (
            f"abilities and triggers set each other off more than {ir.MAX_CALLS} deep, "
            "this one last"
        )
        b.do("fail", site=b.site("endless-loop", message, "give one of them an `if`"))
    b.spend(ir.Const(ir.LAP))
