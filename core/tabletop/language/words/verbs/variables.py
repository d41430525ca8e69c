"""Steps that remember and change values."""

from __future__ import annotations

import ast

from tabletop import ir
from tabletop.did_you_mean import suggest
from tabletop.errors import mistake
from tabletop.ir import CARD, NUMBER, PLAYER, Array, Expr
from tabletop.ir.folding import op
from tabletop.language.lower import effects, expressions, lists, names, periods, texts
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.registry import verb
from tabletop.language.lower.steps import check_name, fixed
from tabletop.language.lower.values import expect
from tabletop.language.schema.keys import expression, mapping, text
from tabletop.language.symbols import expression_parser
from tabletop.language.symbols.scopes import Many, One, Scope, TraitName, Value
from tabletop.source.nodes import Node

_CHANGES = mapping(
    "Each key is a variable (`pot`), someone's (`target.life`, `everyone.bet`), or a trait or "
    "variable of cards (`this.value`).",
    expression("The value."),
)
_LASTS = text(
    "The change is undone when the next `turn`, `round` or phase of this name ends. "
    "Of a number, only the difference is taken back."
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


def _target(b: Builder, key: Node, scope: Scope) -> tuple[Array, Value]:
    """What a key of `set` names, and whose it is."""
    array, holders = _named(b, key, scope)
    if any(supply and array in (held, supply) for held, supply in b.symbols.resources):
        message = f'"{array.name}" has a limited supply, which this would not keep to'
        raise mistake("misplaced", key.span, message, "use `gain` or `pay`")
    return array, holders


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
    owners = {CARD: ("card",), PLAYER: ("player", "team")}.get(holder.type, ())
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
            array, holders = _target(b, Node(key, node.named_at), scope)
            if how and array.type != NUMBER:
                raise mistake(
                    "wrong-type", node.named_at, f'"{array.name}" holds {array.type}', "use `set`"
                )
            found = expressions.one(b, node, scope, array.type)
            value = names.present(b, found) if array.name == "first_player" else found.expr
            _change_each(
                b, array, holders, b.keep(array.type, value), scope, how, step.get("lasts")
            )


def _change_each(
    b: Builder,
    array: Array,
    holders: Value,
    value: Expr,
    scope: Scope,
    how: ir.OpName | None,
    lasts: Node | None,
) -> None:
    def change(holder: One) -> None:
        new, old = (
            value,
            names.value_of(b, array, ir.Load(array, names.index_in(b, array, holder.expr))),
        )
        if how:
            new = op(how, expect(old, NUMBER, b.span).expr, value, site=b.overflow())
        elif old.lacking is not None:
            b.local(NUMBER, expect(old, NUMBER, b.span).expr)
        if lasts:
            periods.lend(b, lasts, array, holder.expr, new, scope)
        else:
            effects.assign(b, array, holder.expr, new, scope)

    lists.run_each(b, holders, change)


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


@verb(
    "roll",
    "{roll: 1-6, as: die}",
    {
        "roll": expression("A range, or any list."),
        "as": text(
            "A name for the result, or a variable to set. With several holders, as in "
            "`tray.pips`, each gets a roll of its own."
        ),
    },
    "as",
)
def roll(b: Builder, step: Node, scope: Scope) -> None:
    """Pick one number, player or value at random. Everyone sees it, unless it sets a secret
    variable.
    """
    options = lists.store(b, expressions.among(b, step["roll"], scope))
    if "." in step.word("as"):
        return _roll_each(b, step["as"], options, scope)
    value = _one_of(b, options)
    if step.word("as") not in b.symbols.variables:
        texts.say(b, "rolled", ["Chance picked ", value])
    return effects.name_result(b, step, value, scope)


def _one_of(b: Builder, options: Many) -> One:
    assert options.local
    result = b.local(options.type, ir.Const(options.type.empty))
    with b.when(op("length", options.local)):
        b.emit(ir.Chance((op("length", options.local),), index := b.local(NUMBER)))
        b.set(result, op("item", options.local, index))
    return One(options.type, result, options.type.empty != 0)


def _roll_each(b: Builder, key: Node, options: Many, scope: Scope) -> None:
    """Roll for each holder, as for dice that lie on the table."""
    array, holders = _target(b, key, scope)
    expect(options.sample, array.type, key.span)

    def throw(holder: One) -> None:
        value = _one_of(b, options).expr
        old = ir.Load(array, names.index_in(b, array, holder.expr))
        with b.tracked_only(), b.when(op("eq", old, value) if is_shown else ir.Const(0)):
            effects.announce(b, array, holder.expr, One(array.type, value))  # or none would be
        effects.assign(b, array, holder.expr, value, scope)

    is_shown = array.shown and array.seen_by != "nobody"
    texts.say(b, "rolled", [f"Chance picked new {array.name.replace('_', ' ')}"])
    lists.run_each(b, holders, throw)
