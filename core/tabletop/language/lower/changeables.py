"""What a key of `set`, or an `as`, names: a variable or a trait, and whose it is."""

from __future__ import annotations

import ast
from typing import NamedTuple

from tabletop.did_you_mean import suggest
from tabletop.errors import mistake
from tabletop.ir import CARD, PLAYER, Array, Expr, Type
from tabletop.ir.folding import ONE, op
from tabletop.language.lower import expressions, subscripts
from tabletop.language.lower.builder import Builder
from tabletop.language.symbols import expression_parser
from tabletop.language.symbols.scopes import One, Scope, TraitName, Value
from tabletop.source.nodes import Node

_OWNERS = {CARD: ("card",), PLAYER: ("player", "team")}


class Changeable(NamedTuple):
    """A variable or a trait that a key names if the `test` holds, and whose it is.

    If the key names a family as a `whole`, that is what tells its variables apart.
    """

    test: Expr
    array: Array
    holders: Value
    whole: Type | None = None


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
        return [Changeable(ONE, array, holders, family.told_by) for array in family.arrays]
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


def set_by_as(b: Builder, step: Node) -> Array | None:
    """The variable that a step's `as` sets. Of a family it is any one, as all are seen alike."""
    written = step.word("as")
    name, bracket, _ = written.partition("[")
    family = b.symbols.variable_families.get(name.strip()) if bracket else None
    return b.symbols.variables.get(written) or (family.arrays[0] if family else None)
