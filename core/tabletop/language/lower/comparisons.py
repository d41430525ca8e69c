"""Comparing two values, and looking for one in a list."""

from __future__ import annotations

import ast
from dataclasses import replace
from typing import NamedTuple

from tabletop import ir
from tabletop.errors import Span, mistake
from tabletop.ir import CARD, NOTHING, NUMBER, TRUTH, ZONE, Const, Expr
from tabletop.ir.folding import ONE, op
from tabletop.language.lower import lists, names, zones
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.values import expect, is_zone_or_none
from tabletop.language.symbols.scopes import Many, One, Value, Visit

_ORDER: dict[type, tuple[ir.OpName, int]] = {
    ast.Lt: ("lt", 1),
    ast.LtE: ("le", 1),
    ast.Gt: ("lt", -1),
    ast.GtE: ("le", -1),
}


class Side(NamedTuple):
    value: Value
    span: Span


def compare(b: Builder, sign: ast.cmpop, left: Side, right: Side) -> Expr:
    if isinstance(sign, (ast.In, ast.NotIn)):
        found = _is_among(b, left, right)
        return found if isinstance(sign, ast.In) else op("not", found)
    both = left, right
    if _may_lack(left.value) or _may_lack(right.value):
        return _compare_lacking(sign, *both)
    wanted = right.value.type if left.value.type in (NOTHING, TRUTH) else left.value.type
    if is_zone_or_none(left.value) and is_zone_or_none(right.value):
        wanted = ZONE
    sides = [expect(value, wanted, span) for value, span in both]
    if type(sign) in _ORDER and wanted.kind not in ("number", "word"):
        message = f"{wanted} is not higher or lower than another"
        raise mistake("wrong-type", b.span, message, "compare a trait")
    for card in sides if left.value.type == right.value.type == CARD else ():
        names.read_place(b, card)
    return _test(sign, [side.expr for side in sides])


def _may_lack(value: Value) -> bool:
    return isinstance(value, One) and value.lacking is not None


def _test(sign: ast.cmpop, sides: list[Expr]) -> Expr:
    if type(sign) not in _ORDER:
        return op("eq" if isinstance(sign, ast.Eq | ast.Is) else "ne", *sides)
    name, step = _ORDER[type(sign)]
    return op(name, *sides[::step])


def _compare_lacking(sign: ast.cmpop, *both: Side) -> Expr:
    """A number that a card lacks equals only none, and is neither higher nor lower than any."""
    sides: list[Expr] = []
    had: Expr = ONE
    for value, span in both:
        if isinstance(value, One) and value.type == NOTHING and type(sign) not in _ORDER:
            sides.append(Const(ir.NO_NUMBER))
        elif isinstance(value, One) and value.lacking is not None:
            sides.append(value.expr)
            had = op("and", had, lists.is_there(value))
        else:
            sides.append(expect(value, NUMBER, span).expr)
    return op("and", had if type(sign) in _ORDER else ONE, _test(sign, sides))


def _is_among(b: Builder, left: Side, right: Side) -> Expr:
    item, many = left.value, right.value
    if not isinstance(many, Many):
        raise mistake("wrong-type", right.span, f"this is {many}, where a list is needed")
    if isinstance(item, One):
        item = replace(item, lacking=None)
        many = zones.cards_in(b, many) if (item.type, many.type) == (CARD, ZONE) else many
    elif many.zones and is_zone_or_none(item):
        many = many.zones
    wanted = expect(item, many.type, left.span)
    if wanted.type == CARD:
        names.read_place(b, wanted)
        many = many if many.zone else _told_apart(b, many)
    return lists.contains(b, many, wanted)


def _told_apart(b: Builder, cards: Many) -> Many:
    """The list, noting of each card that it matters which one it is."""

    def each(visit: Visit, ordered: bool) -> None:
        def read(card: One) -> None:
            names.read_place(b, card)
            visit(card)

        cards.each(read, ordered)

    return replace(cards, each=each)
