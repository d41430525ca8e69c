"""Steps that gain and pay resources."""

from __future__ import annotations

from tabletop.ir import NUMBER, PLAYER, Const, Expr
from tabletop.ir.folding import ONE, ZERO, op
from tabletop.language.lower import expressions, names, payments
from tabletop.language.lower.amounts import amounts_in, resource_type
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.registry import verb
from tabletop.language.schema.keys import expression, text
from tabletop.language.symbols.scopes import Many, One, Scope, Visit
from tabletop.language.words.verbs.choices import choose
from tabletop.source.nodes import Node

_AMOUNTS = payments.AMOUNTS | {
    "description": "A card's cost; `2 wood + 1 clay`; `{wood: count(town)}`; a number for each "
    "resource, as in `card.cost[r] - 1 for r in resource`; or, with `of`, a number."
}
_OF = {
    "of": expression("The resource. With `any`, the player picks one for each."),
    "ask": text("The question, with `of: any`."),
}


def _other(b: Builder, node: Node | None, scope: Scope) -> Expr | None:
    if node is None:
        return None
    return b.keep(PLAYER, names.present(b, expressions.one(b, node, scope, PLAYER)))


def _any_kinds(
    b: Builder, step: Node, key: str, giver: Expr | None, taker: Expr | None, scope: Scope
) -> None:
    """Have the player pick a resource that the giver has, or for all they know may have."""
    type = resource_type(b)

    def each(visit: Visit, ordered: bool) -> None:
        for at, resource in enumerate(b.symbols.resources):
            unseen = key == "gain" and giver and resource.held.seen_by != "everyone"
            there = None if unseen else payments.held(b, resource, giver)
            with b.when(op("lt", 0, there) if there else ONE):
                visit(One(type, Const(at)))

    ask = step.get("ask") or f"{key.title()} a resource"
    question = {"choose": 1, "from": "_kinds", "as": "_kind", "ask": ask}
    if all(resource.held.seen_by == "everyone" for resource in b.symbols.resources):
        question["log"] = False  # the line for the gain or the payment tells the pick
    count = b.keep(NUMBER, expressions.number(b, step[key], scope))
    with b.counting(count):
        inner = scope.child(_kinds=Many(One(type, ZERO), each, len(type.words)))
        choose(b, Node.of(question, step.span), inner)
        picked = inner.names["_kind"]
        assert isinstance(picked, One)
        payments.hand_over(b, amounts_in(b, picked), giver, taker, scope)


@verb(
    "gain",
    "{gain: 2 wood}",
    {"gain": _AMOUNTS, **_OF, "from": expression("A player. The default is the supply.")},
    yields=True,
)
def gain(b: Builder, step: Node, scope: Scope) -> None:
    """You take resources. If the supply or the other player has fewer, you take what there is."""
    giver = _other(b, step.get("from"), scope)
    if step.word("of") == "any":
        return _any_kinds(b, step, "gain", giver, scope.you, scope)
    wanted = payments.amounts(b, step["gain"], scope, step.get("of"))
    return payments.hand_over(b, wanted, giver, scope.you, scope)


@verb(
    "pay",
    "{pay: card.cost}",
    {"pay": _AMOUNTS, **_OF, "to": expression("A player. The default is the supply.")},
    yields=True,
)
def pay(b: Builder, step: Node, scope: Scope) -> None:
    """You give resources up. It is an error if you have too few, except with `of: any`, where you
    pay what you have.
    """
    taker = _other(b, step.get("to"), scope)
    if step.word("of") == "any":
        return _any_kinds(b, step, "pay", scope.you, taker, scope)
    return payments.pay(b, payments.amounts(b, step["pay"], scope, step.get("of")), taker, scope)
