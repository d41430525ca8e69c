"""Prices and gains in steps: reading them, affording them, and handing them over."""

from __future__ import annotations

from tabletop import ir
from tabletop.ir import NUMBER, TRUTH, Const, Expr
from tabletop.ir.folding import ONE, ZERO, op
from tabletop.language.lower import effects, expressions, names
from tabletop.language.lower.amounts import Amounts, amounts_in, kept, of_one_kind, resource_type
from tabletop.language.lower.builder import Builder
from tabletop.language.symbols import costs
from tabletop.language.symbols.scopes import Scope
from tabletop.language.symbols.symbols import Resource
from tabletop.source.nodes import Node

AMOUNTS = {"type": ["string", "integer", "object"]}


def amounts(b: Builder, node: Node, scope: Scope, of: Node | None = None) -> Amounts:
    """Read `2 wood`, a map, or an expression. With `of`, it is a number of that resource."""
    with b.nested(node.span):
        type = resource_type(b)
        found: list[Expr]
        if of:
            count = b.keep(NUMBER, expressions.number(b, node, scope))
            return of_one_kind(b, expressions.one(b, of, scope, type), count)
        if isinstance(node.value, dict):
            found = [ZERO] * len(type.words)
            for name, amount in node.entries.items():
                at = costs.resource_named(type, name, amount.named_at)
                found[at] = expressions.number(b, amount, scope)
        elif costs.is_written_out(node, type):
            found = list(map(Const, costs.read(node, type)))
        else:
            return amounts_in(b, expressions.value(b, node, scope))
        return kept(b, found)


def held(b: Builder, resource: Resource, player: Expr | None) -> Expr | None:
    """How much a player has, or else the supply. None if that has no end."""
    if player:
        return names.variable(b, resource.held, player).expr
    return ir.Load(resource.supply, ZERO) if resource.supply else None


def _with_wilds(b: Builder, wanted: Amounts, player: Expr) -> Amounts:
    """A price, with the wild resource in place of what the player lacks of the others."""
    wild = next((resource for resource in b.symbols.resources if resource.wild), None)
    if wild is None:
        return wanted
    found, short = Amounts(), b.local(NUMBER, ZERO)
    for resource, count in wanted:
        had = ZERO if resource.wild else op("max", held(b, resource, player) or ZERO, 0)
        given = b.keep(NUMBER, op("min", count, had))
        found += [] if resource.wild else [(resource, given)]
        b.set(short, op("add", short, op("sub", count, given), site=b.overflow()))
    return [*found, (wild, short)]


def affords(b: Builder, wanted: Amounts, player: Expr) -> Expr:
    wanted = _with_wilds(b, wanted, player)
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
    hand_over(b, _with_wilds(b, wanted, scope.you), scope.you, taker, scope)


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
