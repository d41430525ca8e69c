"""Holding a value to the type that is needed, and reading it as a condition."""

from __future__ import annotations

from dataclasses import replace

from tabletop import ir
from tabletop.did_you_mean import Advice, suggest
from tabletop.errors import Span, mistake
from tabletop.ir import NOTHING, NUMBER, TEXT, TRUTH, ZONE, Const, Expr, Type
from tabletop.ir.folding import NIL, ZERO, op
from tabletop.language.lower import lists, zones
from tabletop.language.lower.builder import Builder
from tabletop.language.symbols import costs
from tabletop.language.symbols.scopes import Many, One, Value


def whole_zone(b: Builder, found: Value, span: Span) -> tuple[Expr, frozenset[int]]:
    """Check that a value is one zone."""
    if isinstance(found, Many) and found.kept_from:
        found = zones.opened(b, found.kept_from)
    if not isinstance(found, Many) or not found.zone:
        hint: Advice = suggest("", dict.fromkeys(z.family or z.name for z in b.symbols.zones))
        if isinstance(found, Many) and found.family:
            first = b.symbols.zones[b.symbols.families[found.family[0]].kinds[0]]
            hint = f"say which of them, as in {first.name}"
        raise mistake("wrong-type", span, f"this is {found}, where a zone is needed", hint)
    return pinned(b, found.zone), found.kinds


def pinned(b: Builder, zone: Expr) -> Expr:
    """A zone that stays the same one, whatever later steps change."""
    reads = (part for part in ir.parts((zone,)) if isinstance(part, ir.Load | ir.Op))
    steady = all(isinstance(part, ir.Op) and part.name == "zone" for part in reads)
    return zone if steady else b.keep(NUMBER, zone)


def expect(found: Value, type: Type, span: Span) -> One:
    """Check a value's type. True counts as 1, and none fits where nothing can be."""
    if isinstance(found, One) and found.type is type and found.lacking is None:
        return found
    if type == ZONE and isinstance(found, Many) and (found.zone or found.kept_from):
        found = found.kept_from or lists.zone_value(found)
        if type.kinds and not type.kinds & found.type.kinds:
            raise mistake("wrong-type", span, f"this is another zone, where {type} is needed")
        return found
    if isinstance(found, One):
        if found.lacking is not None and type == NUMBER:
            had = op("some", op("select", lists.is_there(found), ZERO, NIL), site=found.lacking)
            return replace(found, expr=op("add", found.expr, had), lacking=None)
        if found.type == type or (type, found.type) == (NUMBER, TRUTH):
            return found if type == ZONE else replace(found, type=type)
        if found.type == NOTHING and type.empty == ir.NONE:
            return replace(found, type=type)
        if found.type == NOTHING and type.kind == "ability":
            return One(type, Const(type.empty))
    hint = ""
    if isinstance(found, Many):
        hint = "use count(…), sum(…) or max(…)" if type == NUMBER else "use top(…) or first(…)"
    elif found.type == TRUTH:
        hint = "`and` and `or` give true or false; to pick one value write: a if a else b"
    elif type.name == "resource" and found.type == NUMBER:
        hint = f"a resource's name alone is how much you have; quote it, as in '{type.words[0]}'"
    elif type == NUMBER and found.type.words[:1] == (costs.NOTHING,):
        hint = "reckon with one resource at a time, as in card.cost[r] + 1 for r in resource"
    elif type == NUMBER and found.type.words:
        hint = "order(…) gives its place in the list"
    raise mistake("wrong-type", span, f"this is {found}, where {type} is needed", hint)


def truthy(b: Builder, found: Value, span: Span) -> Expr:
    """A value as a condition: not zero, not none, not empty."""
    if isinstance(found, Many):
        if found.type == TRUTH:
            raise mistake(
                "wrong-type", span, "this is a list of conditions", "use any(…) or all(…)"
            )
        if found.zone and (zone := lists.zone_value(found)).maybe:
            held = b.local(TRUTH, lists.is_there(zone))
            with b.when(held):
                b.set(held, op("ne", lists.size(b, found), 0))
            return held
        return op("ne", lists.size(b, found), 0)
    if found.lacking is not None:
        return op("and", lists.is_there(found), op("ne", found.expr, 0))
    if (found.type.words or found.type == TEXT) and isinstance(found.expr, Const):
        raise mistake("wrong-type", span, f"this is {found}, not a condition", "compare it with ==")
    return found.expr if found.type == TRUTH else op("ne", found.expr, found.type.empty)


def bind(b: Builder, found: Value) -> Value:
    """Work a single value out once, to give it a name."""
    if isinstance(found, Many) or (kept := b.keep(found.type, found.expr)) is found.expr:
        return found
    return replace(found, expr=kept)


def is_zone_or_none(found: Value) -> bool:
    return bool(found.zone or found.kept_from) if isinstance(found, Many) else found.type == NOTHING
