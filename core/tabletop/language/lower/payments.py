"""Amounts of resources in steps: reading them, affording them, and handing them over."""

from __future__ import annotations

from dataclasses import replace

from tabletop import ir
from tabletop.errors import mistake
from tabletop.ir import NUMBER, TRUTH, Const, Expr, Type
from tabletop.ir.folding import ONE, ZERO, op
from tabletop.language.lower import effects, expressions, names, subscripts
from tabletop.language.lower.builder import Builder
from tabletop.language.symbols import costs
from tabletop.language.symbols.scopes import Many, One, Scope, Value
from tabletop.language.symbols.symbols import Resource
from tabletop.source.nodes import Node

Amounts = list[tuple[Resource, Expr]]  # none is below 0
AMOUNTS = {"type": ["string", "integer", "object"]}


def resource_type(b: Builder) -> Type:
    if not b.symbols.resources:
        hint = "add `resources: [clay, wood]` at the top"
        raise mistake("misplaced", b.span, "this game has no resources", hint)
    return b.symbols.word_lists["resource"]


def amounts(b: Builder, node: Node, scope: Scope, of: Node | None = None) -> Amounts:
    """Read `2 wood`, a map, or an expression. With `of`, it is a number of that resource."""
    with b.nested(node.span):
        type = resource_type(b)
        found: list[Expr]
        if of:
            count = b.keep(NUMBER, expressions.number(b, node, scope))
            return _of_one_kind(b, expressions.one(b, of, scope, type), count)
        if isinstance(node.value, dict):
            found = [ZERO] * len(type.words)
            for name, amount in node.entries.items():
                at = costs.resource_named(type, name, amount.named_at)
                found[at] = expressions.number(b, amount, scope)
        elif costs.is_written_out(node, type):
            found = list(map(Const, costs.read(node, type)))
        else:
            return amounts_in(b, expressions.value(b, node, scope))
        return _kept(b, found)


def amounts_in(b: Builder, value: Value) -> Amounts:
    """A cost, a resource, or a list that has a number for each resource."""
    type = resource_type(b)
    kinds = range(len(type.words))
    if isinstance(value, One):
        if b.symbols.is_cost(value.type):
            cost = replace(value, expr=b.keep(value.type, value.expr))
            return _kept(b, [subscripts.amount_in(b, cost, Const(at)) for at in kinds])
        if value.type == type:
            return _of_one_kind(b, value, ONE)
        if value.type == NUMBER and len(kinds) == 1:
            return _kept(b, [value.expr])
    elif (source := value.sample.source) and source.type == type and value.type == NUMBER:
        return _added_up(b, value, by_source=True)
    elif value.type == type:
        return _added_up(b, value, by_source=False)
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
    return _kept(b, list(totals))


def _of_one_kind(b: Builder, resource: One, count: Expr) -> Amounts:
    which, kinds = b.keep(resource.type, resource.expr), range(len(b.symbols.resources))
    return _kept(b, [op("select", op("eq", which, at), count, ZERO) for at in kinds])


def _kept(b: Builder, found: list[Expr]) -> Amounts:
    pairs = zip(b.symbols.resources, found, strict=True)
    return [(kind, b.keep(NUMBER, op("max", count, 0))) for kind, count in pairs if count != ZERO]


def held(b: Builder, resource: Resource, player: Expr | None) -> Expr | None:
    """How much a player has, or else the supply. None if that has no end."""
    if player:
        return names.variable(b, resource.held, player).expr
    return ir.Load(resource.supply, ZERO) if resource.supply else None


def affords(b: Builder, wanted: Amounts, player: Expr) -> Expr:
    enough = b.local(TRUTH, ONE)
    for resource, count in wanted:
        with b.when(op("and", enough, count)):
            b.set(enough, op("le", count, held(b, resource, player) or ZERO))
    return enough


def hand_over(
    b: Builder, wanted: Amounts, giver: Expr | None, taker: Expr | None, scope: Scope
) -> None:
    """Move as much of each amount as the giver has. None stands for the supply."""
    for resource, count in wanted:
        there = held(b, resource, giver)
        moved = b.keep(NUMBER, op("min", count, there) if there else count)
        changes: list[tuple[Expr | None, ir.OpName]] = [(giver, "sub"), (taker, "add")]
        with b.when(op("lt", 0, moved)):
            for player, how in changes:
                if array := resource.held if player else resource.supply:
                    holder = player or scope.you
                    old = ir.Load(array, names.index_in(b, array, holder))
                    effects.assign(b, array, holder, op(how, old, moved, site=b.overflow()), scope)


def pay(b: Builder, wanted: Amounts, taker: Expr | None, scope: Scope) -> None:
    """You pay all of it, or the rules are at fault."""
    with b.when(op("not", affords(b, wanted, scope.you))):
        hint = "put `pay` on the `choose` or `option` itself, or test affords(…) first"
        b.do("fail", site=b.site("out-of-range", "the player cannot pay this", hint))
    hand_over(b, wanted, scope.you, taker, scope)


def can_pay(b: Builder, step: Node, scope: Scope, allowed: Expr) -> Expr:
    """Narrow a test to when you afford a step's `pay`, if it has one."""
    if "pay" not in step:
        return allowed
    found = b.local(TRUTH, allowed)
    with b.when(found):
        b.set(found, affords(b, amounts(b, step["pay"], scope), scope.you))
    return found


def pay_for(b: Builder, step: Node, scope: Scope) -> None:
    """Pay a step's `pay`, if it has one."""
    if "pay" in step:
        pay(b, amounts(b, step["pay"], scope), None, scope)
