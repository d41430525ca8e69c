"""Steps that remember and change values."""

from __future__ import annotations

import ast
from contextlib import nullcontext
from typing import NamedTuple

from tabletop import ir
from tabletop.did_you_mean import suggest
from tabletop.errors import mistake
from tabletop.ir import CARD, NUMBER, PLAYER, Array, Expr
from tabletop.ir.folding import ONE, op
from tabletop.language.lower import effects, expressions, lists, names, periods, subscripts
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.registry import verb
from tabletop.language.lower.steps import check_name, fixed
from tabletop.language.lower.values import expect
from tabletop.language.schema.keys import expression, mapping, text
from tabletop.language.symbols import expression_parser
from tabletop.language.symbols.scopes import One, Scope, TraitName, Value
from tabletop.source.nodes import Node

_OWNERS = {CARD: ("card",), PLAYER: ("player", "team")}
_CHANGES = mapping(
    "Each key is a variable (`pot`), someone's (`target.life`, `everyone.bet`), or a trait or "
    "variable of cards (`this.value`).",
    expression("The value."),
)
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


class Changeable(NamedTuple):
    """A variable or a trait that a key names if the `test` holds, and whose it is."""

    test: Expr
    array: Array
    holders: Value


def changeable(b: Builder, key: Node, scope: Scope) -> list[Changeable]:
    """What a key of `set` names. That is several only for a family of variables."""
    if found := _of_family(b, key, scope):
        return found
    array, holders = _named(b, key, scope)
    if any(supply and array in (held, supply) for held, supply, _ in b.symbols.resources):
        message = f'"{array.name}" has a limited supply, which this would not keep to'
        raise mistake("misplaced", key.span, message, "use `gain` or `pay`")
    return [Changeable(ONE, array, holders)]


def _of_family(b: Builder, key: Node, scope: Scope) -> list[Changeable]:
    """One variable of a family, as in `given[wood]`, or all of them."""
    tree = expression_parser.parse(key)
    whole = tree.value if isinstance(tree, ast.Subscript) else tree
    name = whole.attr if isinstance(whole, ast.Attribute) else getattr(whole, "id", "")
    if (family := b.symbols.variable_families.get(name)) is None:
        return []
    holders: Value = One(PLAYER, scope.you)
    per = family.arrays[0].per
    if isinstance(whole, ast.Attribute):
        holders = expressions.part(b, key, whole.value, scope)
        if per not in _OWNERS.get(holders.type, ()):
            raise mistake("unknown-name", key.span, f'{holders} has no "{name}" to change')
    elif per == "card":
        raise mistake("unknown-name", key.span, f'"{name}" belongs to a card', f"write card.{name}")
    if not isinstance(tree, ast.Subscript):
        return [Changeable(ONE, array, holders) for array in family.arrays]
    index = expressions.part(b, key, tree.slice, scope, family.told_by)
    at = subscripts.place_in(b, name, family.told_by, len(family.arrays), index)
    return [Changeable(op("eq", at, n), array, holders) for n, array in enumerate(family.arrays)]


def _named(b: Builder, key: Node, scope: Scope) -> tuple[Array, Value]:
    tree, symbols = expression_parser.parse(key), b.symbols
    span = expression_parser.span_of(key, tree)
    if isinstance(tree, ast.Name):
        array = symbols.variables.get(tree.id)
        if tree.id == "first_player":
            array = symbols.internals[tree.id]
        if array and array.per != "card":
            return array, One(PLAYER, scope.you)
        hint = f"say whose it is: card.{tree.id}" if array else suggest(tree.id, symbols.variables)
        raise mistake(
            "unknown-name",
            span,
            f'no variable is called "{tree.id}"',
            hint or "declare it under `variables`",
        )
    if not isinstance(tree, ast.Attribute):
        raise mistake("misplaced", key.span, "only a variable or a card's trait can be changed")
    holder = expressions.value(b, Node(key.text.rpartition(".")[0], key.span), scope)
    name = (
        meaning.name if isinstance(meaning := scope.names.get(tree.attr), TraitName) else tree.attr
    )
    owners = _OWNERS.get(holder.type, ())
    known = {
        k: a
        for k, a in (symbols.traits | symbols.variables).items()
        if a.per in owners and k != "name"
    }
    if name not in known:
        raise mistake(
            "unknown-name", span, f'{holder} has no "{name}" to change', suggest(name, known)
        )
    return known[name], holder


def _change(b: Builder, step: Node, verb: str, scope: Scope, how: ir.OpName | None = None) -> None:
    for key, node in step[verb].entries.items():
        with b.recovering(), b.nested(node.span):
            targets = changeable(b, Node(key, node.named_at), scope)
            array = targets[0].array
            if how and array.type != NUMBER:
                raise mistake(
                    "wrong-type", node.named_at, f'"{array.name}" holds {array.type}', "use `set`"
                )
            found = expressions.one(b, node, scope, array.type)
            value = names.present(b, found) if array.name == "first_player" else found.expr
            value = b.keep(array.type, value)
            for target in targets:
                with b.when(target.test) if len(targets) > 1 else nullcontext():
                    _change_each(b, target, value, scope, how, step.get("lasts"))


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
