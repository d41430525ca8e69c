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
    kinds = range(len(type.words))
    if isinstance(value, One):
        if b.symbols.is_cost(value.type):
            cost = replace(value, expr=b.keep(value.type, value.expr))
            return kept(b, [subscripts.amount_in(b, cost, Const(at)) for at in kinds])
        if value.type == type:
            return of_one_kind(b, value, ONE)
        if value.type == NUMBER and len(kinds) == 1:
            return kept(b, [value.expr])
    elif is_amounts(b, value):
        return _added_up(b, value, by_source=value.type == NUMBER)
    hint = f"write a card's cost, `2 {type.words[0]}`, or a number with `of`"
    raise mistake("wrong-type", b.span, f"this is {value}, where resources are needed", hint)


def _added_up(b: Builder, many: Many, *, by_source: bool) -> Amounts:
    totals, site = [b.local(NUMBER, ZERO) for _ in b.symbols.resources], b.overflow()

    def add(item: One) -> None:
        kind = item.source if by_source else item
        assert kind
        which, count = b.keep(kind.type, kind.expr), b.keep(NUMBER, item.expr if by_source else ONE)
        for at, total in enumerate(totals):
            with b.when(op("eq", which, at)):
                b.set(total, op("add", total, count, site=site))

    many.each(add, False)
    return kept(b, list(totals))


def of_one_kind(b: Builder, resource: One, count: Expr) -> Amounts:
    which, kinds = b.keep(resource.type, resource.expr), range(len(b.symbols.resources))
    return kept(b, [op("select", op("eq", which, at), count, ZERO) for at in kinds])


def kept(b: Builder, found: list[Expr]) -> Amounts:
    pairs = zip(b.symbols.resources, found, strict=True)
    return [(kind, b.keep(NUMBER, op("max", count, 0))) for kind, count in pairs if count != ZERO]
