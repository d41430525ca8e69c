"""Lists of cards, players and numbers, as loops."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from tabletop import ir
from tabletop.errors import mistake
from tabletop.ir import CARD, NUMBER, PLAYER, TRUTH, Const, Expr, Local
from tabletop.ir.folding import ONE, PLAYERS, ZERO, bit, exists, op
from tabletop.language.lower.builder import Builder
from tabletop.language.symbols.scopes import Many, One, Value, Visit

MOST_NUMBERS = 1000


def has_gaps(b: Builder, kinds: frozenset[int]) -> bool:
    return any(b.symbols.zones[kind].gaps for kind in kinds)


def all_kinds(b: Builder) -> frozenset[int]:
    return frozenset(range(len(b.symbols.zones)))


def may_be_unordered(b: Builder, kinds: frozenset[int]) -> bool:
    return any(b.symbols.zones[kind].seen_by == "nobody" for kind in kinds)


def card_at(b: Builder, zone: Expr, kinds: frozenset[int], slot: Expr) -> Expr:
    """The card in a slot, drawn by chance if the zone was shuffled and nobody has looked yet."""
    if may_be_unordered(b, kinds):
        if not b.pure:
            card = b.local(CARD)
            b.emit(ir.Chance((zone, b.keep(NUMBER, slot)), card))
            return card
        b.needs_order.append((kinds, b.span))
    return op("card_at", zone, slot)


def settle(b: Builder, zone: Expr) -> None:
    """Draw every unordered card of a zone into its place, from the top down."""
    size = b.keep(NUMBER, op("size", zone))
    with b.counting(size) as done:
        b.emit(ir.Chance((zone, op("sub", op("sub", size, 1), done)), b.local(CARD)))


def zone_of(b: Builder, zone: Expr, kinds: frozenset[int]) -> Many:
    """A whole zone."""
    public = all(b.symbols.zones[kind].seen_by == "everyone" for kind in kinds)
    sample = One(CARD, ZERO, public=public)

    def each(visit: Visit, ordered: bool) -> None:
        if ordered and may_be_unordered(b, kinds):
            if b.pure:
                b.needs_order.append((kinds, b.span))
            else:
                settle(b, zone)
        with b.visiting(zone, CARD) as card, b.when(exists(card) if has_gaps(b, kinds) else ONE):
            visit(replace(sample, expr=card, found="zone"))

    return Many(sample, each, b.symbols.card_count, zone, kinds)


def zone_named(b: Builder, kind: int, owner: Expr) -> Many:
    shared = b.symbols.zones[kind].per == "game"
    return zone_of(b, op("zone", kind, ZERO if shared else owner), frozenset([kind]))


def stored(b: Builder, items: Local, sample: One) -> Many:
    """A list that a local holds."""
    sample = replace(sample.kept(), source=None)

    def each(visit: Visit, ordered: bool) -> None:
        with b.visiting(items, items.type) as item:
            visit(replace(sample, expr=item))

    return Many(sample, each, items.capacity, local=items, steady=True)


def store(b: Builder, many: Many, *, ordered: bool = True) -> Many:
    """Work a list out now, so that later steps cannot change it."""
    if many.local:
        return many
    items = b.new_list(many.type, many.most)
    many.each(lambda item: b.append(items, item.expr), ordered)
    return stored(b, items, many.sample)


def as_many(b: Builder, value: Value) -> Many:
    """A single value as a list of one, or of none."""
    if isinstance(value, Many):
        return value

    item = b.keep(value.type, value.expr)

    def each(visit: Visit, ordered: bool) -> None:
        with b.when(exists(item) if value.maybe else ONE):
            visit(replace(value, expr=item, maybe=False))

    return Many(replace(value, maybe=False), each, 1, steady=True)


def run_each(b: Builder, value: Value, visit: Visit) -> None:
    """Run steps for each item that the list has now."""
    steady(b, as_many(b, value)).each(visit, True)


def steady(b: Builder, many: Many) -> Many:
    """The list in a form that steps can run inside of, without the items that are none."""
    if many.sample.maybe:
        source, sample = many, replace(many.sample, maybe=False)

        def each(visit: Visit, ordered: bool) -> None:
            source.each(lambda item: as_many(b, item).each(visit, ordered), ordered)

        many = Many(sample, each, many.most)
    return many if many.steady else store(b, many)


def derived(b: Builder, each: Callable[[Visit, bool], None], most: int) -> Many:
    """A list given by its loop, which is written once and thrown away to learn what it holds."""
    samples: list[One] = []
    with b.capture():
        each(samples.append, False)
    return Many(samples[0], each, most)


def joined(b: Builder, values: Sequence[Value]) -> Many:
    """Several lists or single values, one after another."""
    lists = [as_many(b, value) for value in values]
    if len({many.type for many in lists}) != 1:
        raise mistake(
            "wrong-type", b.span, "a list needs at least one item, and all of the same kind"
        )
    sample = One(
        lists[0].type,
        ZERO,
        maybe=any(many.sample.maybe for many in lists),
        public=all(many.sample.public for many in lists),
    )

    def each(visit: Visit, ordered: bool) -> None:
        for many in lists:
            many.each(lambda item: visit(replace(sample, expr=item.expr)), ordered)

    return Many(sample, each, sum(many.most for many in lists))


def listing(b: Builder, values: Sequence[Value]) -> Many:
    """What square brackets make. A `for` over a list of zones visits each zone, not each card."""
    zones = [value for value in values if isinstance(value, Many) and value.zone]
    if not zones or len(zones) < len(values):
        return joined(b, values)

    def groups(visit: Callable[[Many], None]) -> None:
        for zone in zones:
            visit(zone)

    return replace(joined(b, values), groups=groups)


def numbers(b: Builder, low: Expr, high: Expr, type: ir.Type = NUMBER) -> Many:
    """The numbers from `low` to `high`, both included."""
    stop = op("add", high, 1, site=b.site("limit", "this range is too large"))
    known = isinstance(low, Const) and isinstance(stop, Const)
    most = stop.value - low.value if known else MOST_NUMBERS  # type: ignore[union-attr]

    def each(visit: Visit, ordered: bool) -> None:
        with b.counting(stop, low) as number:
            visit(One(type, number))

    return Many(One(type, ZERO), each, max(most, 1), steady=True)


def seats(b: Builder, first: Expr, wanted: Callable[[Expr], Expr], skip: int = 0) -> Many:
    """The wanted players, clockwise from `first`, leaving out the first `skip`."""

    def each(visit: Visit, ordered: bool) -> None:
        start = b.keep(PLAYER, first)
        with b.counting(PLAYERS, Const(skip)) as offset:
            seat = b.local(PLAYER, op("mod", op("add", start, offset), PLAYERS))
            with b.when(wanted(seat)):
                visit(One(PLAYER, seat))

    return Many(One(PLAYER, ZERO), each, ir.MAX_PLAYERS, steady=True)


def still_in(b: Builder, seat: Expr) -> Expr:
    return op("not", b.internal("out", seat))


def neighbour(b: Builder, seat: Expr, step: int) -> Expr:
    """The player still in who is next (1) or previous (-1) in turn order; else the same one."""
    found = b.local(PLAYER, seat)
    stride = op("add", PLAYERS, op("mul", b.internal("direction"), step))
    with b.block() as done, b.counting(PLAYERS):
        b.set(found, op("mod", op("add", found, stride), PLAYERS))
        b.leave(done, still_in(b, found))
    return found


def size(b: Builder, many: Many) -> Expr:
    if many.zone and not has_gaps(b, many.kinds):
        return op("size", many.zone)
    if many.local:
        return op("length", many.local)
    total = b.local(NUMBER, ZERO)
    many.each(lambda item: b.set(total, op("add", total, 1)), False)
    return total


def some_item(b: Builder, many: Many, test: Callable[[One], Expr]) -> Expr:
    """Whether the test holds for any item."""
    found = b.local(TRUTH, ZERO)
    with b.block() as done:

        def visit(item: One) -> None:
            with b.when(test(item)):
                b.set(found, ONE)
                b.leave(done)

        many.each(visit, False)
    return found


def contains(b: Builder, many: Many, value: One) -> Expr:
    wanted = b.keep(value.type, value.expr)
    if many.zone:
        inside = op("eq", op("where", wanted), many.zone)
        return op("and", exists(wanted), inside) if value.maybe else inside
    return some_item(b, many, lambda item: op("eq", item.expr, wanted))


def everyone(b: Builder) -> Many:
    """The players still in, clockwise from the first player."""
    return seats(b, b.internal("first_player"), lambda seat: still_in(b, seat))


def mask(b: Builder, players: Many) -> Local:
    """Players as a bit mask."""
    bits = b.local(NUMBER, ZERO)

    def add(player: One) -> None:
        with b.when(exists(player.expr) if player.maybe else ONE):
            b.set(bits, op("bor", bits, bit(player.expr)))

    players.each(add, False)
    return bits


def distinct(b: Builder, many: Many) -> Many:
    """The list without its repeats."""
    most = min(many.most, len(many.type.words) + 1) if many.type.words else many.most

    def each(visit: Visit, ordered: bool) -> None:
        items = b.new_list(many.type, most)
        seen = stored(b, items, many.sample)

        def take(item: One) -> None:
            item = replace(item, expr=b.keep(item.type, item.expr))
            with b.when(op("not", contains(b, seen, item))):
                b.append(items, item.expr)
                visit(item)

        many.each(take, ordered)

    return Many(many.sample, each, most)
