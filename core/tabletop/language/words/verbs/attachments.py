"""Attaching a card to another."""

from __future__ import annotations

from tabletop import ir
from tabletop.errors import mistake
from tabletop.ir import CARD
from tabletop.ir.folding import ZERO, exists, op
from tabletop.language.lower import effects, expressions, texts
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.registry import verb
from tabletop.language.schema.keys import expression
from tabletop.language.symbols.scopes import One, Scope
from tabletop.source.nodes import Node


@verb(
    "attach",
    "{attach: this, to: target}",
    {
        "attach": expression("A card, several, or a zone."),
        "to": expression("Their host: a card in a zone that has `attachments: true`."),
        "face": effects.PLACING["face"],
    },
    "to",
    yields=True,
)
def attach(b: Builder, step: Node, scope: Scope) -> None:
    """Attach cards to a host. They lie in the zone `attached`, and are drawn with the host.

    When the host goes to a zone without `attachments`, they go there too, and come loose.
    """
    kind = b.symbols.attached
    if kind is None:
        hint = "add `attachments: true` to the zone where the hosts lie"
        raise mistake("misplaced", step.span, "no zone allows attachments", hint)
    cards = effects.gather(b, step["attach"], scope)
    host = b.keep(CARD, expressions.one(b, step["to"], scope, CARD).expr)
    kinds = frozenset([kind])
    to = effects.Destination(op("zone", kind, ZERO), kinds, face=effects.face_of(b, step, kinds))
    hint = "test first that it is in a zone with `attachments: true`"
    site = b.site("none-in-play", "nothing can be attached to this card", hint, step["to"].span)

    def note(card: ir.Expr) -> None:
        b.set_internal("host", host, card)
        texts.say(b, "said", [One(CARD, card), " is attached to ", One(CARD, host)])

    def place(card: One) -> None:
        able = op("and", op("ne", host, card.expr), effects.hosts_in(b, op("where", host)))
        with b.when(op("not", op("and", exists(host), able))):
            b.do("fail", site=site)
        effects.put(b, card.expr, to, scope, note)

    cards.each(place, True)
