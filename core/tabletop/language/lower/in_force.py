"""Reading the ability that a card has in force, once `copies_ability` and `blanks` have applied."""

from __future__ import annotations

from tabletop import ir
from tabletop.ir import TRUTH, Const, Expr
from tabletop.ir.folding import ZERO, op
from tabletop.language.lower.builder import Builder
from tabletop.language.symbols.scopes import Scope
from tabletop.language.symbols.symbols import Sight

# In `Scope.formulas`, above every formula's bits: one of those two keys is being worked out. Cards
# have their own abilities there, or the keys could depend on each other for ever.
SETTLING = 1 << 60


def own_ability(b: Builder, card: Expr) -> Expr:
    """What is printed on a card, or was `set`."""
    return ir.Load(b.symbols.traits["ability"], card)


def ability_in_force(b: Builder, card: Expr, scope: Scope, *, counts_hidden: bool = False) -> Expr:
    """A card's ability now. Only what everyone sees can change it, unless it `counts_hidden`."""
    if (overrides := b.symbols.overrides) is None:
        return own_ability(b, card)
    found = b.local(b.symbols.traits["ability"].type, own_ability(b, card))

    def witnesses() -> Expr:
        hidden = b.local(TRUTH)
        b.emit(ir.Call(overrides.in_force[Sight.PROBE], ZERO, (card, scope.you), hidden))
        return op("select", hidden, ZERO, Const(-1))

    with b.when(op("not", op("band", scope.formulas, SETTLING))):
        if counts_hidden:
            b.read_in_play(witnesses)
        table = overrides.in_force[Sight.ALL if counts_hidden else Sight.PUBLIC]
        b.emit(ir.Call(table, ZERO, (card, scope.you), found))
    return found
