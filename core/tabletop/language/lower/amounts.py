"""Amounts of resources, from a cost, a resource or a list."""

from __future__ import annotations

from dataclasses import replace

from tabletop.errors import mistake
from tabletop.ir import NUMBER, Const, Expr, Type
from tabletop.ir.folding import ONE, ZERO, op
from tabletop.language.lower import subscripts
from tabletop.language.lower.builder import Builder
from tabletop.language.symbols.scopes import Many, One, Value
from tabletop.language.symbols.symbols import Resource

Amounts = list[tuple[Resource, Expr]]  # none is below 0


def resource_type(b: Builder) -> Type:
    if not b.symbols.resources:
        hint = "add `resources: [clay, wood]` at the top"
        raise mistake("misplaced", b.span, "this game has no resources", hint)
    return b.symbols.word_lists["resource"]


def is_amounts(b: Builder, many: Many) -> bool:
    """Whether a list is of resources, or has a number for each."""
    source = many.sample.source if many.type == NUMBER else None
    return (source or many).type == resource_type(b)


def amounts_in(b: Builder, value: Value) -> Amounts:
    """A cost, a resource, or a list that has a number for each resource."""
    type = resource_type(b)
    if isinstance(value, One) and value.type == NUMBER and len(type.words) == 1:
        return kept(b, [value.expr])
    if found := of_each(b, value):
        return kept(b, found)
    hint = f"write a card's cost, `2 {type.words[0]}`, or a number with `of`"
    raise mistake("wrong-type", b.span, f"this is {value}, where resources are needed", hint)


def of_each(b: Builder, value: Value) -> list[Expr] | None:
    """How much a value has of each resource, which can be below 0. None if it is not resources."""
    type = resource_type(b)
    if isinstance(value, Many):
        return _added_up(b, value, by_source=value.type == NUMBER) if is_amounts(b, value) else None
    if b.symbols.is_cost(value.type):
        cost = replace(value, expr=b.keep(value.type, value.expr))
        return [subscripts.amount_in(b, cost, Const(at)) for at in range(len(type.words))]
    return _only(b, value, ONE) if value.type == type else None


def _added_up(b: Builder, many: Many, *, by_source: bool) -> list[Expr]:
    totals, site = [b.local(NUMBER, ZERO) for _ in b.symbols.resources], b.overflow()

    def add(item: One) -> None:
        kind = item.source if by_source else item
        assert kind
        which, count = b.keep(kind.type, kind.expr), b.keep(NUMBER, item.expr if by_source else ONE)
        for at, total in enumerate(totals):
            with b.when(op("eq", which, at)):
                b.set(total, op("add", total, count, site=site))

    many.each(add, False)
    return list(totals)


def of_one_kind(b: Builder, resource: One, count: Expr) -> Amounts:
    return kept(b, _only(b, resource, count))


def _only(b: Builder, resource: One, count: Expr) -> list[Expr]:
    which, kinds = b.keep(resource.type, resource.expr), range(len(b.symbols.resources))
    return [op("select", op("eq", which, at), count, ZERO) for at in kinds]


def kept(b: Builder, found: list[Expr]) -> Amounts:
    pairs = zip(b.symbols.resources, found, strict=True)
    return [(kind, b.keep(NUMBER, op("max", count, 0))) for kind, count in pairs if count != ZERO]
