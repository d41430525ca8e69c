"""Zones as values, and families of zones.

An expression sees a zone as its cards. It is a single value only in a list, a name or a variable.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from tabletop import ir
from tabletop.errors import mistake
from tabletop.ir import NUMBER, ZONE, Const, Expr
from tabletop.ir.folding import ZERO, op
from tabletop.language.lower import lists
from tabletop.language.lower.builder import Builder
from tabletop.language.symbols.scopes import Many, One, Value, Visit
from tabletop.language.symbols.symbols import Family


def opened(b: Builder, value: Value) -> Value:
    """A zone's value as the zone itself. If it is none, that is an error once the zone is used."""
    if isinstance(value, Many) or value.type != ZONE:
        return value
    zone = value.expr
    if value.maybe:
        site = b.site("none-in-play", "there is no zone here", "test for none first")
        zone = ir.Op("some", (zone,), site)
    return lists.zone_of(b, zone, value.type.kinds or lists.all_kinds(b))


def cards_in(b: Builder, zones: Many) -> Many:
    """The cards of several zones. After `for`, it gives the zones."""

    def groups(visit: Callable[[Many], None]) -> None:
        zones.each(lambda zone: lists.as_many(b, zone).each(take(visit), True), True)

    def take(visit: Callable[[Many], None]) -> Visit:
        return lambda zone: visit(lists.zone_of(b, zone.expr, zones.type.kinds))

    def each(visit: Visit, ordered: bool) -> None:
        groups(lambda zone: zone.each(visit, ordered))

    sample = lists.zone_of(b, ZERO, zones.type.kinds).sample
    return Many(sample, each, b.symbols.card_count, groups=groups, zones=zones)


def whole_family(b: Builder, family: Family, owner: Expr) -> Many:
    """Every zone of a family that belongs to this player, or to the game."""
    kinds, first = frozenset(family.kinds), family.kinds[0]
    owner = ZERO if b.symbols.zones[first].per == "game" else owner
    type = replace(ZONE, name=family.name.replace("_", " "), kinds=kinds)

    def each(visit: Visit, ordered: bool) -> None:
        with b.counting(Const(len(kinds))) as at:
            visit(One(type, b.local(type, op("zone", op("add", at, first), owner))))

    zones = Many(One(type, ZERO), each, len(kinds), steady=True)
    return replace(cards_in(b, zones), family=(family.name, owner))


def member(b: Builder, family: Family, owner: Expr, index: Expr) -> Many:
    """The zone of a family for a trait's value, or with a number from 1."""
    numbered, count = family.told_by == NUMBER, len(family.kinds)
    low, high = int(numbered), count - (not numbered)
    message = f'"{family.name}" has no such zone'
    hint = f"they are numbered 1 to {count}" if numbered else "test for none first"
    if isinstance(index, Const):
        if not low <= index.value <= high:
            raise mistake("out-of-range", b.span, message, hint)
        return lists.zone_named(b, family.kinds[index.value - low], owner)
    index = b.keep(family.told_by, index)
    with b.when(op("or", op("lt", index, low), op("lt", high, index))):
        b.do("fail", site=b.site("out-of-range", message, hint))
    kind = op("add", index, family.kinds[0] - low)
    return lists.zone_of(b, b.keep(NUMBER, op("zone", kind, owner)), frozenset(family.kinds))
