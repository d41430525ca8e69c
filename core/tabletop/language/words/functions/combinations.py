"""Sets, runs and combinations: the stuff of melds and poker hands."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from tabletop.errors import Span, mistake
from tabletop.ir import NUMBER, Expr, Local
from tabletop.ir.folding import ONE, ZERO, bit, exists, op
from tabletop.language.lower import groups, lists
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.registry import function
from tabletop.language.lower.values import expect
from tabletop.language.symbols.scopes import Many, One, Value
from tabletop.language.words.functions.basics import listed

MASK_BITS = 60


def _gathered(b: Builder, many: Many) -> Local:
    """The items that are not none, in a list of their own. No shuffled card is drawn for it."""
    items = b.new_list(many.type, many.most)

    def keep(item: One) -> None:
        value = b.keep(item.type, item.expr)
        with b.when(exists(value) if item.maybe else ONE):
            b.append(items, value)

    many.each(keep, False)
    return items


def _values(b: Builder, value: Value, span: Span) -> Local:
    many = listed(value, span)
    if many.type.kind not in ("number", "word"):
        message = f"this needs numbers or a trait's values, not {many}"
        raise mistake("wrong-type", span, message, "say which trait, as in hand.rank")
    return _gathered(b, many)


@function("most_alike", "most_alike(hand.rank) >= 3")
def most_alike(b: Builder, args: list[Value], span: Span) -> Value:
    """How often the commonest value occurs: 2 for a pair, 3 for three of a kind."""
    values, best = _values(b, args[0], span), b.local(NUMBER, ZERO)
    with b.visiting(values, values.type) as value:
        alike = b.local(NUMBER, ZERO)
        with b.visiting(values, values.type) as other, b.when(op("eq", value, other)):
            b.set(alike, op("add", alike, 1))
        b.set(best, op("max", best, alike))
    return One(NUMBER, best)


@function("longest_run", "longest_run(hand.rank) >= 5")
def longest_run(b: Builder, args: list[Value], span: Span) -> Value:
    """The most values that follow one another, in any order. A run does not wrap round."""
    values = _values(b, args[0], span)
    few = 0 < len(values.type.words) <= MASK_BITS
    return One(NUMBER, _run_of_bits(b, values) if few else _run_of_numbers(b, values))


def _run_of_bits(b: Builder, values: Local) -> Expr:
    """With a bit for each value held, every lap wears one bit off each run."""
    held, laps = b.local(NUMBER, ZERO), b.local(NUMBER, ZERO)
    with b.visiting(values, values.type) as value:
        b.set(held, op("bor", held, bit(value)))
    with b.block() as gone, b.counting(op("length", values)):
        b.leave(gone, op("not", held))
        b.set(held, op("band", held, op("shl", held, 1)))
        b.set(laps, op("add", laps, 1))
    return laps


def _run_of_numbers(b: Builder, values: Local) -> Expr:
    best = b.local(NUMBER, ZERO)
    held, site = lists.stored(b, values, One(values.type, ZERO)), b.overflow()
    with b.visiting(values, values.type) as low:
        length = b.local(NUMBER, ONE)
        with b.block() as broken, b.counting(op("length", values)):
            wanted = One(values.type, op("add", low, length, site=site))
            b.leave(broken, op("not", lists.contains(b, held, wanted)))
            b.set(length, op("add", length, 1))
        b.set(best, op("max", best, length))
    return best


def _ways(b: Builder, count: Expr, size: Expr) -> Expr:
    """In how many ways `size` items can be taken from `count`."""
    ways = b.local(NUMBER, ONE)
    site = b.site("limit", "there are too many combinations", "take them from fewer cards")
    with b.counting(op("min", size, op("sub", count, size))) as taken:
        more = op("mul", ways, op("sub", count, taken), site=site)
        b.set(ways, op("floordiv", more, op("add", taken, 1)))
    return ways


def _advance(b: Builder, places: Local, group: Local, items: Local) -> None:
    """Step to the next combination: the last place that can move on does, and the rest follow."""
    size = b.keep(NUMBER, op("length", places))
    with b.block() as moved, b.counting(size) as back:
        at = b.local(NUMBER, op("sub", op("sub", size, 1), back))
        place = b.local(NUMBER, op("add", op("item", places, at), 1))
        with b.when(op("lt", op("add", place, back), op("length", items))):
            with b.counting(size, at) as later:
                b.do("set_item", places, later, place)
                b.do("set_item", group, later, op("item", items, place))
                b.set(place, op("add", place, 1))
            b.leave(moved)


def each_of_size(
    b: Builder, items: Local, sample: One, size: Expr, take: Callable[[Many], None]
) -> None:
    """Emit a loop over every way to take so many of a list's items."""
    places, group = b.new_list(NUMBER, items.capacity), b.new_list(items.type, items.capacity)
    with b.counting(size) as place:
        b.append(places, place)
        b.append(group, op("item", items, place))
    with b.counting(_ways(b, op("length", items), size)):
        take(lists.stored(b, group, sample))
        _advance(b, places, group, items)


@function("combinations", "count(sum(c.value) == 15 for c in combinations(hand, 2))", 1, 2)
def combinations(b: Builder, args: list[Value], span: Span) -> Value:
    """A group for every way to take so many items of a list, or else one or more."""
    many = listed(args[0], span)
    wanted = b.keep(NUMBER, expect(args[1], NUMBER, span).expr) if args[1:] else None
    sample = replace(many.sample, maybe=False)

    def each(take: Callable[[Many], None]) -> None:
        items = _gathered(b, many)
        count = op("length", items)
        if wanted is None:
            with b.counting(op("add", count, 1), ONE) as size:
                each_of_size(b, items, sample, size, take)
        else:
            with b.when(op("and", op("le", 0, wanted), op("le", wanted, count))):
                each_of_size(b, items, sample, wanted, take)

    return groups.of(b, each)
