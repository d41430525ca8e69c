"""Square brackets after a value: `row[2]`, `board[b2]`, `card.cost[wood]` and `card[side]`."""

from __future__ import annotations

from collections.abc import Callable

from tabletop import ir
from tabletop.did_you_mean import suggest
from tabletop.errors import LoadError, mistake
from tabletop.ir import CARD, NUMBER, PLAYER, SQUARE, Const, Type
from tabletop.ir.folding import NIL, ZERO, exists, op
from tabletop.language.lower import lists, names, squares, zones
from tabletop.language.lower.builder import Builder
from tabletop.language.symbols.scopes import Many, One, Scope, Value

# Reads what is in the brackets, as a single value of this type, or of any.
Index = Callable[[Type | None], One]


def subscript(b: Builder, whole: Value, written: str, index: Index, scope: Scope) -> Value:
    """One part of a value. `written` is what stands in the brackets."""
    symbols = b.symbols
    if isinstance(whole, Many):
        if whole.family:
            family = symbols.families[whole.family[0]]
            return zones.member(b, family, whole.family[1], index(family.told_by).expr)
        if whole.zone and whole.kinds <= squares.grid_kinds(b):
            return _square_named(b, whole, written.strip("'\"").lower())
    elif whole.type == SQUARE:
        start = squares.unpack(b, names.present(b, whole))
        beside = start.step(names.present(b, index(squares.DIRECTION)))
        return One(SQUARE, op("select", exists(beside.slot), beside.value, NIL), maybe=True)
    elif symbols.is_cost(whole.type):
        resource = names.present(b, index(symbols.word_lists["resource"]))
        return One(NUMBER, amount_in(b, whole, resource))
    elif whole.type in (CARD, PLAYER):
        if written not in scope.names and any(
            written in t.words for t in symbols.word_lists.values()
        ):
            return names.attribute(b, whole, written, scope)
        return _part_named(b, whole, index, scope)
    hint = "use nth(list, 2) for the second item"
    raise mistake("expression-syntax", b.span, f"{whole} has no parts in square brackets", hint)


def amount_in(b: Builder, cost: One, resource: ir.Expr) -> ir.Expr:
    """How much of one resource a cost has. None has none of any."""
    count = len(b.symbols.word_lists["resource"].words)
    at = op("add", op("mul", op("add", cost.expr, 1), count), resource)
    return ir.Load(b.symbols.costs[cost.type], at)


def spelt_out(b: Builder, cost: One) -> Many:
    """A cost as a list of numbers, one for each resource."""
    type = b.symbols.word_lists["resource"]
    held = One(cost.type, b.keep(cost.type, cost.expr))
    resources = lists.numbers(b, ZERO, Const(len(type.words) - 1), type)

    def each(visit: Callable[[One], None], ordered: bool) -> None:
        resources.each(lambda r: visit(One(NUMBER, amount_in(b, held, r.expr), source=r)), ordered)

    return Many(One(NUMBER, ZERO, source=resources.sample), each, resources.most)


def _square_named(b: Builder, grid: Many, name: str) -> One:
    assert grid.zone
    known = [b.symbols.zones[kind].grid for kind in sorted(grid.kinds)]
    for shape in filter(None, known):
        if name not in shape.names:
            hint = suggest(name, shape.names).replacement or shape.names[0]
            ends = f"its squares go from {shape.names[0]} to {shape.names[-1]}, as in [{hint}]"
            raise mistake("out-of-range", b.span, f'"{name}" is off the grid', ends)

    def slot(shape: ir.Grid) -> int:
        return shape.names.index(name) if name in shape.names else 0

    return One(
        SQUARE, squares.Square(b, grid.zone, squares.measure(b, grid.zone, name, slot)).value
    )


def _part_named(b: Builder, holder: One, index: Index, scope: Scope) -> Value:
    """The trait or variable that is called the same as a word."""
    word = index(None)
    if not word.type.words:
        hint = "a word such as a resource goes there"
        raise mistake("wrong-type", b.span, f"{word} does not name a part of {holder}", hint)
    if isinstance(word.expr, Const):
        return names.attribute(b, holder, word.type.words[word.expr.value], scope.apart())
    holder = One(holder.type, b.keep(holder.type, names.present(b, holder)), public=holder.public)
    which, parts = b.keep(word.type, word.expr), list[tuple[int, list[ir.Stmt], One]]()
    for at, name in enumerate(word.type.words):
        try:
            with b.capture() as work:
                part = names.attribute(b, holder, name, scope.apart())
        except LoadError:
            continue
        if isinstance(part, One):
            parts.append((at, work, part))
    if len({part.type for _, _, part in parts}) != 1:
        message = f"{holder} needs a part called after each {word.type.name}, all of one kind"
        raise mistake("unknown-name", b.span, message, f"such as {word.type.words[0]}")
    like = lists.covering([part for _, _, part in parts])
    found = b.local(like.type)
    with b.block() as done:
        for at, work, part in parts:
            with b.when(op("eq", which, at)):
                b.emit(*work)
                b.set(found, part.expr)
                b.leave(done)
        message = f"{holder} has no part for this {word.type.name}"
        b.set(found, Const(like.type.empty))
        b.do("fail", site=b.site("none-in-play", message, "leave it out of the list"))
    return One(like.type, found, like.maybe)
