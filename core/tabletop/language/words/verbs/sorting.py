"""The step that puts a zone in order."""

from __future__ import annotations

from tabletop.errors import mistake
from tabletop.ir import CARD, NUMBER
from tabletop.ir.folding import op
from tabletop.language.lower import expressions, lists
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.registry import verb
from tabletop.language.schema.keys import expression
from tabletop.language.symbols.scopes import One, Scope
from tabletop.language.words.verbs.cards import refuse_in
from tabletop.source.nodes import Node


@verb(
    "sort",
    "{sort: row, lowest_first: card.value}",
    {
        "sort": expression("A zone."),
        "lowest_first": expression("What to sort by. The card is `card`."),
        "highest_first": expression("The same, the other way round."),
    },
)
def sort(b: Builder, step: Node, scope: Scope) -> None:
    """Put a zone in order. Equal cards keep their order."""
    zone, kinds = expressions.zone(b, step["sort"], scope)
    node = step.get("lowest_first") or step.get("highest_first")
    if node is None:
        raise mistake("misplaced", step.span, "sort needs `lowest_first` or `highest_first`")
    refuse_in(b, zone, kinds, "sorted", lambda one: one.gaps)
    keys = b.new_list(NUMBER, b.symbols.card_count)

    def weigh(card: One) -> None:
        key = expressions.value(b, node, scope.child(card=card))
        if not isinstance(key, One) or key.type == CARD:
            raise mistake(
                "wrong-type", node.span, f"cards cannot be sorted by {key}", "try card.value"
            )
        b.append(keys, key.expr)

    lists.zone_of(b, zone, kinds).each(weigh, True)
    b.do("sort", zone, keys, int("lowest_first" not in step))
    with b.tracked_only(), b.when(op("size", zone)):
        b.do("mix", op("card_at", zone, 0), 2)
