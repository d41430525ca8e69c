"""Rolling: a number or a value at random, several dice added up, or dice that lie on the table."""

from __future__ import annotations

import re

from tabletop import ir
from tabletop.errors import mistake
from tabletop.ir import NUMBER, Const
from tabletop.ir.folding import op
from tabletop.language.lower import effects, expressions, lists, texts
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.changeables import changeable
from tabletop.language.lower.registry import verb
from tabletop.language.lower.values import expect
from tabletop.language.schema.keys import expression, text
from tabletop.language.symbols.scopes import Many, One, Scope
from tabletop.source.nodes import Node

MAX_DICE, MAX_SIDES = 100, 1000
_DICE = re.compile(r"([0-9]{1,9})[dD]([0-9]{1,9})")


@verb(
    "roll",
    "{roll: 1-6, as: die}",
    {
        "roll": expression("A range, any list, or dice to add up, as in `2d6`."),
        "as": text(
            "A name for the result, or a variable to set, such as `die` or `want[good]`. With "
            "several holders, as in `tray.pips`, each gets a roll of its own."
        ),
    },
    "as",
)
def roll(b: Builder, step: Node, scope: Scope) -> None:
    """Pick one number, player or value at random. Everyone sees it, unless it sets a secret
    variable.
    """
    count, options = _dice(b, step["roll"], scope)
    if "." in step.word("as") or "[" in step.word("as"):
        return _roll_each(b, step["as"], count, options, scope)
    value = _throw(b, count, options)
    if (array := b.symbols.variables.get(step.word("as"))) is None:
        texts.say(b, "rolled", ["Chance picked ", value])
    elif array.per != "card":
        rolled = expect(value, array.type, step["as"].span).expr
        return effects.assign_openly(b, array, scope.you, rolled, scope)
    return effects.name_result(b, step, value, scope)


def _dice(b: Builder, node: Node, scope: Scope) -> tuple[int, Many]:
    """How many dice there are, and the faces of each."""
    found = _DICE.fullmatch(node.value.strip()) if isinstance(node.value, str) else None
    if found is None:
        return 1, lists.store(b, expressions.among(b, node, scope))
    count, sides = int(found[1]), int(found[2])
    if not (1 <= count <= MAX_DICE and 1 <= sides <= MAX_SIDES):
        message = f"one can roll 1 to {MAX_DICE} dice of 1 to {MAX_SIDES:,} sides"
        raise mistake("limit", node.span, message)
    return count, lists.store(b, lists.numbers(b, Const(1), Const(sides)))


def _throw(b: Builder, count: int, options: Many) -> One:
    assert options.local
    faces, result = options.local, b.local(options.type, Const(options.type.empty))

    def face() -> ir.Expr:
        b.emit(ir.Chance((op("length", faces),), index := b.local(NUMBER)))
        return op("item", faces, index)

    if count == 1:
        with b.when(op("length", faces)):
            b.set(result, face())
    else:
        with b.counting(Const(count)):
            b.set(result, op("add", result, face()))
    return One(options.type, result, options.type.empty != 0)


def _roll_each(b: Builder, key: Node, count: int, options: Many, scope: Scope) -> None:
    """Roll for each holder, as for dice that lie on the table."""
    for test, array, holders, _ in changeable(b, key, scope):
        expect(options.sample, array.type, key.span)

        def throw(holder: One, array: ir.Array = array) -> None:
            effects.assign_openly(b, array, holder.expr, _throw(b, count, options).expr, scope)

        # Which of a family it is may be worked out from a secret.
        is_hidden = array.seen_by != "everyone" and not isinstance(test, Const)
        name = array.name.partition("[")[0] if is_hidden else array.name
        with b.when(test):
            texts.say(b, "rolled", [f"Chance picked new {name.replace('_', ' ')}"], about=name)
            lists.run_each(b, holders, throw)
