"""Going through a list by a step's `lowest_first` or `highest_first`."""

from __future__ import annotations

from tabletop.errors import mistake
from tabletop.ir import NUMBER
from tabletop.ir.folding import op
from tabletop.language.lower import expressions, lists
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.values import expect
from tabletop.language.schema.keys import expression
from tabletop.language.symbols.scopes import Many, One, Scope
from tabletop.source.nodes import Node

KEYS = {
    "lowest_first": expression("What to put them in order by. Equals keep their order."),
    "highest_first": expression("The same, the other way round."),
}


def in_order(b: Builder, step: Node, many: Many, name: str, scope: Scope) -> Many:
    """The list by the step's key, if it has one, in which each item is called `name`."""
    keys = [key for key in KEYS if key in step]
    if not keys:
        return many
    if len(keys) > 1 or many.groups:
        message = "give one order only" if keys[1:] else "zones and groups cannot be put in order"
        raise mistake("misplaced", step[keys[-1]].named_at, message)
    node, way = step[keys[0]], 1 if keys[0] == "lowest_first" else -1
    items, values = b.new_list(many.type, many.most), b.new_list(NUMBER, many.most)

    def insert(item: One) -> None:
        found = expressions.value(b, node, scope.child(**{name: item}))
        type = found.type if found.type.words else NUMBER
        value = b.local(NUMBER, expect(found, type, node.span).expr)
        at = b.local(NUMBER, op("length", items))
        b.append(items, item.expr)
        b.append(values, value)
        with b.block() as placed, b.counting(b.local(NUMBER, at)):
            before = b.local(NUMBER, op("sub", at, 1))
            b.leave(placed, op("not", op("lt", *(value, op("item", values, before))[::way])))
            for kept, new in ((items, item.expr), (values, value)):
                b.do("set_item", kept, at, op("item", kept, before))
                b.do("set_item", kept, before, new)
            b.set(at, before)

    many.each(insert, True)
    return lists.stored(b, items, many.sample)
