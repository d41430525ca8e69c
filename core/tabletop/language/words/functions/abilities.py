"""Functions about cards' abilities."""

from __future__ import annotations

from tabletop import ir
from tabletop.errors import Span
from tabletop.ir import TRUTH
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.moments import moment
from tabletop.language.lower.registry import function
from tabletop.language.symbols.scopes import One, Value


@function("acts_at", "acts_at(card, before_scoring)", 2, yields=True, about_moment=True)
def acts_at(b: Builder, args: list[Value], span: Span) -> Value:
    """Whether a card has an ability for a moment, counting what it copies and what blanks it."""
    ability, name = args
    assert isinstance(ability, One)
    return One(TRUTH, ir.Load(moment(b, name.type.words[0]).has, ability.expr))
