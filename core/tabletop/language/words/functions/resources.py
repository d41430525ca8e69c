"""Functions about resources."""

from __future__ import annotations

from tabletop.errors import Span
from tabletop.ir import PLAYER, TRUTH
from tabletop.language.lower import names, payments
from tabletop.language.lower.amounts import amounts_in
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.registry import function
from tabletop.language.lower.values import expect
from tabletop.language.symbols.scopes import One, Value


@function("affords", "affords(you, card.cost)", 2, yields=True)
def affords(b: Builder, args: list[Value], span: Span) -> Value:
    """Whether a player has the resources to pay a cost."""
    player = b.keep(PLAYER, names.present(b, expect(args[0], PLAYER, span)))
    return One(TRUTH, payments.affords(b, amounts_in(b, args[1]), player))
