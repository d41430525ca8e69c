"""Steps that remember and change values."""

from __future__ import annotations

from contextlib import nullcontext

from tabletop import ir
from tabletop.errors import mistake
from tabletop.ir import NUMBER, Const, Expr
from tabletop.ir.folding import op
from tabletop.language.lower import amounts, effects, expressions, lists, names, periods
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.changeables import Changeable, changeable
from tabletop.language.lower.registry import verb
from tabletop.language.lower.steps import check_name, fixed
from tabletop.language.lower.values import expect
from tabletop.language.schema.keys import expression, mapping, text
from tabletop.language.symbols import costs
from tabletop.language.symbols.scopes import One, Scope
from tabletop.source.nodes import Node

_CHANGES = mapping(
    "Each key is a variable (`pot`), someone's (`target.life`, `everyone.bet`), or a trait or "
    "variable of cards (`this.value`).",
    expression(
        "The value. A whole family with `one_for_each: resource` takes resources too: a card's "
        "cost, `2 wood + 1 clay`, or a number for each."
    ),
)
_ONLY_SET = "for goods that pile up, declare a variable with `per: card, one_for_each: resource`"
_LASTS = text(
    "The change is undone when the next `turn`, `round` or phase of this name ends; or, with "
    "`until your next turn`, when that starts. Of a number, only the difference is taken back. "
    "Another value is put back when all such changes to it have worn off."
)


@verb(
    "let",
    "{let: {led: first(trick).suit}}",
    {"let": mapping("Names and their values.", expression("The value."))},
)
def let(b: Builder, step: Node, scope: Scope) -> None:
    """Work values out now, and name them for the steps that follow in this list."""
    for name, node in step["let"].entries.items():
        if name in b.symbols.variables:
            raise mistake(
                "misplaced", node.named_at, f'"{name}" is a variable', "change it with `set`"
            )
        scope.names[check_name(name, node.named_at)] = fixed(b, node, scope)


def _change(b: Builder, step: Node, verb: str, scope: Scope, how: ir.OpName | None = None) -> None:
    for key, node in step[verb].entries.items():
        with b.recovering(), b.nested(node.span):
            targets = changeable(b, Node(key, node.named_at), scope)
            array = targets[0].array
            if how and array.type != NUMBER:
                hint = _ONLY_SET if b.symbols.is_cost(array.type) else "use `set`"
                message = f'"{array.name}" holds {array.type}'
                raise mistake("wrong-type", node.named_at, message, hint)
            for target, value in zip(targets, _values(b, node, targets, scope), strict=True):
                with b.when(target.test) if len(targets) > 1 else nullcontext():
                    _change_each(b, target, value, scope, how, step.get("lasts"))


def _values(b: Builder, node: Node, targets: list[Changeable], scope: Scope) -> list[Expr]:
    """A value for each target: the same one, unless resources are given to a family for them."""
    array, resources = targets[0].array, b.symbols.word_lists.get("resource")
    resources = resources if array.type == NUMBER and targets[0].whole == resources else None
    # A resource's name alone is a number here, as in any other expression.
    if resources and node.text[:1].isdecimal() and costs.is_written_out(node, resources):
        return list(map(Const, costs.read(node, resources)))
    found = expressions.value(b, node, scope, array.type)
    if resources and (each := amounts.of_each(b, found)):
        return [b.keep(NUMBER, amount) for amount in each]
    one = expect(found, array.type, node.span)
    value = names.present(b, one) if array.name == "first_player" else one.expr
    return [b.keep(array.type, value)] * len(targets)


def _change_each(
    b: Builder,
    target: Changeable,
    value: Expr,
    scope: Scope,
    how: ir.OpName | None,
    lasts: Node | None,
) -> None:
    array = target.array

    def change(holder: One) -> None:
        old = names.value_of(b, array, ir.Load(array, names.index_in(b, array, holder.expr)))
        new = op(how, expect(old, NUMBER, b.span).expr, value, site=b.overflow()) if how else value
        if old.lacking is not None and not how:
            b.local(NUMBER, expect(old, NUMBER, b.span).expr)
        if lasts:
            periods.lend(b, lasts, array, holder.expr, new, scope)
        else:
            effects.assign(b, array, holder.expr, new, scope)

    lists.run_each(b, target.holders, change)


@verb("set", "{set: {trump: hearts}}", {"set": _CHANGES, "lasts": _LASTS})
def set_(b: Builder, step: Node, scope: Scope) -> None:
    """Give variables or traits new values, in the order written."""
    _change(b, step, "set", scope)


@verb("add", "{add: {pot: 2, chips: -2}}", {"add": _CHANGES, "lasts": _LASTS})
def add(b: Builder, step: Node, scope: Scope) -> None:
    """Add to numbers, in the order written."""
    _change(b, step, "add", scope, "add")


@verb("subtract", "{subtract: {target.life: 3}}", {"subtract": _CHANGES, "lasts": _LASTS})
def subtract(b: Builder, step: Node, scope: Scope) -> None:
    """Take away from numbers, in the order written."""
    _change(b, step, "subtract", scope, "sub")
