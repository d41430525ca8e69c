"""Square brackets after a value: `row[2]`, `board[b2]`, `card.cost[wood]` and `card[side]`."""

from __future__ import annotations

import re
from collections.abc import Callable

from tabletop import ir
from tabletop.did_you_mean import suggest
from tabletop.errors import LoadError, mistake
from tabletop.ir import CARD, NUMBER, PLAYER, SQUARE, Const, Expr, Type
from tabletop.ir.folding import NIL, ZERO, exists, op
from tabletop.language.lower import lists, names, squares
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.values import expect
from tabletop.language.symbols.scopes import Many, One, Scope, Value

# Reads what is in the brackets, given the type that a bare word there should have.
Index = Callable[[Type | None], Value]


def subscript(b: Builder, whole: Value, written: str, index: Index, scope: Scope) -> Value:
    """One part of a value. `written` is what stands in the brackets."""
    symbols = b.symbols

    def word(type: Type) -> Expr:
        return names.present(b, expect(index(type), type, b.span))

    if isinstance(whole, Many):
        if whole.family:
            return _of_family(b, *whole.family, index)
        if whole.variables:
            return _of_variables(b, *whole.variables, index)
        if whole.zone and whole.kinds <= squares.grid_kinds(b):
            if re.fullmatch(r"'.*'|[a-zA-Z]{1,2}[0-9]+", written) and written not in scope.names:
                return _square_named(b, whole, written.strip("'").lower())
            return _same_square(b, whole.zone, index(None))
        if whole.type == NUMBER and (source := whole.sample.source) and source.type.words:
            return _number_for(b, whole, b.keep(source.type, word(source.type)))
    elif whole.type == SQUARE:
        beside = squares.unpack(b, names.present(b, whole)).step(word(squares.DIRECTION))
        return One(SQUARE, op("select", exists(beside.slot), beside.value, NIL), maybe=True)
    elif symbols.is_cost(whole.type):
        return One(NUMBER, amount_in(b, whole, word(symbols.word_lists["resource"])))
    elif whole.type in (CARD, PLAYER):
        is_word = any(written in type.words for type in symbols.word_lists.values())
        if is_word and written not in scope.names:
            return names.attribute(b, whole, written, scope)
        return _part_named(b, whole, index(None), scope)
    hint = "use nth(list, 2) for the second item"
    raise mistake("expression-syntax", b.span, f"{whole} has no parts in square brackets", hint)


def place_in(b: Builder, name: str, told_by: Type, count: int, index: Value) -> Expr:
    """Which of a family is meant, from 0: by a word, a number from 1, or a like family's zone."""
    message = f'"{name}" has no such {told_by.name or "number"}'
    hint = f"they are numbered 1 to {count}" if told_by == NUMBER else "test for none first"
    if isinstance(index, Many) and index.zone:
        alike = (family for family in b.symbols.families.values() if family.told_by == told_by)
        places = {kind: at for family in alike for at, kind in enumerate(family.kinds)}
        kinds = range(len(b.symbols.zones))
        table = b.table(f"places for {name}", lambda: [places.get(kind, -1) for kind in kinds])
        at: Expr = ir.Load(table, op("kind", index.zone))
    else:
        given = expect(index, told_by, b.span).expr
        at = op("sub", op("max", given, 0), 1) if told_by == NUMBER else given
    if isinstance(at, Const):
        if not 0 <= at.value < count:
            raise mistake("out-of-range", b.span, message, hint)
        return at
    at = b.local(NUMBER, at)
    with b.when(op("or", op("lt", at, 0), op("le", count, at))):
        b.do("fail", site=b.site("out-of-range", message, hint))
    return at


def _of_family(b: Builder, name: str, owner: Expr, index: Index) -> Many:
    _, kinds, told_by = b.symbols.families[name]
    at = place_in(b, name, told_by, len(kinds), index(told_by))
    if isinstance(at, Const):
        return lists.zone_named(b, kinds[at.value], owner)
    zone = b.local(NUMBER, op("zone", op("add", at, kinds[0]), owner))
    return lists.zone_of(b, zone, frozenset(kinds))


def _of_variables(b: Builder, name: str, holder: Expr, index: Index) -> One:
    told_by, arrays = b.symbols.variable_families[name]
    return names.one_of_variables(
        b, arrays, holder, place_in(b, name, told_by, len(arrays), index(told_by))
    )


def _number_for(b: Builder, numbers: Many, word: Expr) -> One:
    """What a list that has a number for each word has for one. As in a payment, repeats add up."""
    total, site = b.local(NUMBER, ZERO), b.overflow()

    def add(item: One) -> None:
        assert item.source
        with b.when(op("eq", item.source.expr, word)):
            b.set(total, op("add", total, item.expr, site=site))

    numbers.each(add, False)
    return One(NUMBER, total)


def _same_square(b: Builder, grid: Expr, other: Value) -> One:
    """The square of a grid that lies as a square of another does, such as the ground under it."""
    if isinstance(other, Many) or other.type != SQUARE:
        hint = "write a square's name, as in [b2], or a square of another grid"
        raise mistake("wrong-type", b.span, f"{other} is not a square", hint)
    start = squares.unpack(b, names.present(b, other))
    with b.when(op("ne", *(squares.base_of(b, zone) for zone in (grid, start.zone)))):
        b.do("fail", site=b.site("out-of-range", "these two grids have not the same shape"))
    return One(SQUARE, start._replace(zone=grid).value)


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


def _part_named(b: Builder, holder: One, word: Value, scope: Scope) -> Value:
    """The trait or variable that is called the same as a word."""
    if isinstance(word, Many) or not word.type.words:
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
