"""Expressions as functions that work out a value, and who does not know it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from tabletop import ir
from tabletop.backends.memory_layout import UP
from tabletop.engine.knowledge.traced_table import TracedTable
from tabletop.engine.knowledge.traced_values import Locals, Traced, TracedList
from tabletop.ir import NONE

Reader = Callable[[TracedTable, Locals], Any]  # it gives a `Traced`, or a list for a list's local


def reader(expr: ir.Expr) -> Reader:
    match expr:
        case ir.Const(value):
            constant = Traced(value)
            return lambda table, held: constant
        case ir.Local():
            return lambda table, held: held[expr]
        case ir.Load(array, index):
            at = reader(index)
            return lambda table, held: table.load(array, at(table, held), expr)
        case ir.Op("zone", (ir.Const(kind), owner)):
            return _zone_of_kind(kind, reader(owner))
        case ir.Op("band", (ir.Op("seen_by", (one,)), ir.Const(ir.ONLOOKER))):
            return _applied(_seen_by_all, [reader(one)])
        case ir.Op("band", (ir.Local() as witnesses, ir.Const(ir.ONLOOKER))):
            # Whether anything hidden was read is no secret: all can follow up to there.
            return lambda table, held: Traced(held[witnesses].value & ir.ONLOOKER)
    args = [reader(arg) for arg in expr.args]
    if expr.name in ("and", "or", "select"):
        return _short_circuit(expr.name, *args)
    if evaluate := ir.OPERATIONS[expr.name].evaluate:
        if len(args) == 2 and isinstance(last := expr.args[1], ir.Const):
            return _with_constant(evaluate, args[0], last.value)
        return _arithmetic(evaluate, *args)
    return _applied(READINGS[expr.name], args)


def _applied(read: Callable[..., Any], args: list[Reader]) -> Reader:
    if len(args) == 1:
        (only,) = args
        return lambda table, held: read(table, only(table, held))
    if len(args) == 2:
        left, right = args
        return lambda table, held: read(table, left(table, held), right(table, held))
    return lambda table, held: read(table, *[arg(table, held) for arg in args])


def _zone_of_kind(kind: int, owner: Reader) -> Reader:
    zones: dict[int, Traced] = {}  # a reader serves only one number of players

    def read(table: TracedTable, held: Locals) -> Traced:
        whose = owner(table, held)
        if not (zone := zones.get(whose.value)):
            zone = zones[whose.value] = Traced(table.layout.zone_id(kind, whose.value))
        return zone.hidden_from(whose.secret) if whose.secret else zone

    return read


def _with_constant(evaluate: Callable[..., int], left: Reader, right: int) -> Reader:
    def read(table: TracedTable, held: Locals) -> Traced:
        a = left(table, held)
        return Traced(+evaluate(a.value, right), a.secret)

    return read


def _arithmetic(evaluate: Callable[..., int], left: Reader, right: Reader | None = None) -> Reader:
    def of_one(table: TracedTable, held: Locals) -> Traced:
        a = left(table, held)
        return Traced(+evaluate(a.value), a.secret)

    def of_two(table: TracedTable, held: Locals) -> Traced:
        assert right
        a, b = left(table, held), right(table, held)
        blurred = a.blurred | b.blurred if a.is_card and b.is_card else 0  # but it is not none
        return Traced(+evaluate(a.value, b.value), a.secret | b.secret | blurred)

    return of_two if right else of_one


def _short_circuit(name: str, test: Reader, then: Reader, other: Reader | None = None) -> Reader:
    if_true, if_false = (None, then) if name == "or" else (then, other)

    def read(table: TracedTable, held: Locals) -> Any:
        found = test(table, held)
        rest = if_true if found.value else if_false
        return rest(table, held).hidden_from(found.secret) if rest else found

    return read


def _seen_by_all(table: TracedTable, one: Traced) -> Traced:
    """Whoever may be peeking, an onlooker is not."""
    return Traced(table.machine.seen_by(one.value) & ir.ONLOOKER, one.unknown)


def _seen_by(table: TracedTable, one: Traced) -> Traced:
    watched = table.watched.get(table.machine.where[one.value], 0)
    return Traced(table.machine.seen_by(one.value), one.unknown | watched)


def _face_up(table: TracedTable, one: Traced) -> Traced:
    flags, zone = table.machine.flags, table.machine.zones[table.machine.where[one.value]]
    up = flags[one.value] & UP
    alike = one in table.located and all(x == NONE or flags[x] & UP == up for x in zone)
    return Traced(up, 0 if alike else one.unknown)


def _where(table: TracedTable, one: Traced) -> Traced:
    zone = table.machine.where[one.value]
    if one in table.located or not one.unknown:
        return Traced(zone)
    if not (one.zone and one.zone.value == zone and one.zone.secret == one.unknown):
        one.zone = Traced(zone, one.unknown)
    return one.zone


def _slot(table: TracedTable, one: Traced) -> Traced:
    unknown = one.unknown | table.order_unknown(table.machine.where[one.value])
    return Traced(table.machine.slot(one.value), unknown)


def _item(table: TracedTable, items: TracedList, index: Traced) -> Traced:
    return items.items[index.value].hidden_from(items.secret | index.secret)


def _zone(table: TracedTable, kind: Traced, owner: Traced) -> Traced:
    return Traced(table.layout.zone_id(kind.value, owner.value), kind.secret | owner.secret)


# Every operation that the rules can reach between two decisions, but for plain arithmetic.
READINGS: dict[ir.OpName, Callable[..., Traced]] = {
    "some": lambda table, one: one,
    "players": lambda table: Traced(table.layout.players),
    "zone": _zone,
    "kind": lambda table, zone: Traced(table.layout.kinds[zone.value], zone.secret),
    "owner": lambda table, zone: Traced(table.layout.owners[zone.value], zone.secret),
    "size": lambda table, zone: Traced(len(table.machine.zones[zone.value]), zone.secret),
    "card_at": TracedTable.card_at,
    "where": _where,
    "slot": _slot,
    "face_up": _face_up,
    "public": _face_up,
    "seen_by": _seen_by,
    "length": lambda table, items: Traced(len(items.items), items.secret),
    "item": _item,
}
