"""Steps that change who sees or knows a card."""

from __future__ import annotations

from tabletop.errors import mistake
from tabletop.ir import CARD, NUMBER, PLAYER, Const, Expr
from tabletop.ir.folding import op
from tabletop.language.lower import effects, expressions, lists, texts
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.decisions import Decision
from tabletop.language.lower.registry import verb
from tabletop.language.schema.keys import expression, text
from tabletop.language.symbols.scopes import One, Scope
from tabletop.source.nodes import Node

_CARDS = expression("A card, several, or a zone.")


@verb("reveal", "{reveal: hand, by: everyone}", {"reveal": _CARDS})
def reveal(b: Builder, step: Node, scope: Scope) -> None:
    """Turn cards face up, where everyone sees them."""
    effects.gather(b, step["reveal"], scope).each(
        lambda c: b.do("turn", c.expr, 1, scope.actor), True
    )


@verb("conceal", "{conceal: table}", {"conceal": _CARDS})
def conceal(b: Builder, step: Node, scope: Scope) -> None:
    """Turn cards face down. Those who saw them still know them."""
    with b.capture():
        lists.may_lie_face_down(b, expressions.many(b, step["conceal"], scope, CARD).kinds)
    effects.gather(b, step["conceal"], scope).each(
        lambda c: b.do("turn", c.expr, 0, scope.actor), True
    )


@verb("peek", "{peek: top(deck)}", {"peek": _CARDS})
def peek(b: Builder, step: Node, scope: Scope) -> None:
    """You see these cards until they move or are turned. Everyone learns that you looked."""
    effects.gather(b, step["peek"], scope).each(lambda c: b.do("look", c.expr, scope.you), True)


@verb(
    "show",
    "{show: table, seconds: 4}",
    {
        "show": _CARDS,
        "to": expression("The players who are shown them. The default is everyone."),
        "seconds": expression("Turn them face up for this long, while the game waits."),
        "ask": text("What is said during a timed showing."),
    },
)
def show(b: Builder, step: Node, scope: Scope) -> None:
    """Show cards for a moment.

    Without `seconds` they appear in the log. With it they lie face up until you go on, or the
    clock does so for you.
    """
    cards = effects.gather(b, step["show"], scope)
    if "seconds" not in step:
        seats: Expr = texts.EVERYONE
        if "to" in step:
            seats = lists.mask(b, expressions.many(b, step["to"], scope, PLAYER))
        with b.tracked_only():
            cards.each(lambda card: b.do("show", card.expr, seats, scope.actor), True)
        return
    if "to" in step:
        raise mistake(
            "misplaced", step["to"].named_at, "a timed showing is for everyone", "use `peek`"
        )
    turned = b.new_list(CARD, cards.most)

    def turn_up(card: One) -> None:
        with b.when(op("not", op("face_up", card.expr))):
            b.append(turned, card.expr)
            b.do("turn", card.expr, 1, scope.actor)

    cards.each(turn_up, True)
    with b.when(op("ne", lists.size(b, cards), 0)):
        decision = Decision(b, scope, step.get("ask") or "Take a good look", "show")
        decision.option("Go on")
        decision.ask(seconds=b.keep(NUMBER, expressions.number(b, step["seconds"], scope)))
    with b.visiting(turned, CARD) as card:
        b.do("turn", card, 0, scope.actor)


@verb(
    "tell",
    "{tell: target.hand, whether: card.rank == asked}",
    {"tell": _CARDS, "whether": expression("A question about `card`'s printed traits.")},
    "whether",
)
def tell(b: Builder, step: Node, scope: Scope) -> None:
    """Everyone learns, for each of these cards, whether something is true of it.

    Bots use this. For people, add a `say`, or mark the cards with a variable.
    """
    cards = effects.gather(b, step["tell"], scope)
    with b.tracked_only():
        b.do("unfit")
        with b.counting(Const(b.symbols.card_count)) as index:
            card = One(CARD, index, public=True)
            with b.when(expressions.test(b, step["whether"], scope.child(card=card))):
                b.do("fit", index)
        cards.each(lambda card: b.do("learn", card.expr), False)
