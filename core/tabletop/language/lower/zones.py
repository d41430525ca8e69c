"""Zones as values, and families of zones.

An expression sees a zone as its cards. It is a single value only in a list, a name or a variable.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from tabletop import ir
from tabletop.errors import mistake
from tabletop.ir import NUMBER, ZONE, Const, Expr
from tabletop.ir.folding import ZERO, bit, op
from tabletop.language.lower import lists
from tabletop.language.lower.builder import Builder
from tabletop.language.symbols.scopes import Many, One, Value, Visit
from tabletop.language.symbols.symbols import Family


def opened(b: Builder, value: Value) -> Value:
    """A zone's value as the zone itself. If it is none, that is an error once the zone is used."""
    if isinstance(value, Many) or value.type.kind != "zone":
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


def bordering(b: Builder, zone: Many) -> Many:
    """The zones of its family that border on one."""
    assert zone.zone
    names = {b.symbols.zones[kind].family for kind in zone.kinds} - {""}
    if not names:
        hint = "give a card, or a zone of a family"
        raise mistake("wrong-type", b.span, "only a family's zones have neighbours", hint)
    kinds = frozenset(kind for name in names for kind in b.symbols.families[name].kinds)
    every = b.symbols.zones
    masks = b.table("borders", lambda: [one.borders for one in every])
    firsts = b.table(
        "firsts", lambda: [b.symbols.kinds_named(z.family or z.name)[0] for z in every]
    )
    start, type = b.keep(NUMBER, zone.zone), replace(ZONE, kinds=kinds)
    longest = max(len(b.symbols.families[name].kinds) for name in names)

    def each(visit: Visit, ordered: bool) -> None:
        kind, owner = b.local(NUMBER, op("kind", start)), op("max", op("owner", start), 0)
        with b.counting(Const(longest)) as at, b.when(op("band", ir.Load(masks, kind), bit(at))):
            visit(One(type, b.local(type, op("zone", op("add", ir.Load(firsts, kind), at), owner))))

    return Many(One(type, ZERO), each, longest, steady=True)
