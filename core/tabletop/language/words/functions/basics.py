"""The functions of expressions."""

from __future__ import annotations

from dataclasses import replace

from tabletop.errors import Span, mistake
from tabletop.ir import CARD, NUMBER, TRUTH, Const, Expr, OpName
from tabletop.ir.folding import ONE, ZERO, exists, op
from tabletop.language.lower import groups, lists, names
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.registry import function
from tabletop.language.lower.values import expect, truthy
from tabletop.language.symbols.scopes import Many, One, Value, Visit
from tabletop.language.symbols.symbols import Edition


def listed(value: Value, span: Span) -> Many:
    """Check that a function was given a list."""
    if not isinstance(value, Many):
        raise mistake("wrong-type", span, f"this needs a list, not {value}")
    return value


def _word(value: Value, span: Span) -> One:
    if not isinstance(value, One) or not value.type.words:
        raise mistake("wrong-type", span, f"this needs a value from a trait's list, not {value}")
    return value


def add_up(b: Builder, many: Many, span: Span, seen: Visit | None = None) -> Expr:
    """Emit a checked sum, showing each item to `seen`."""
    total, site = b.local(NUMBER, ZERO), b.overflow(span)

    def visit(item: One) -> None:
        amount = b.keep(NUMBER, expect(item, NUMBER, span).expr)
        b.set(total, op("add", total, amount, site=site))
        if seen:
            seen(replace(item, expr=amount))

    many.each(visit, False)
    return total


@function("count", "count(c for c in hand if c.value > 2)")
def count(b: Builder, args: list[Value], span: Span) -> Value:
    """How many items a list has; of a list of conditions, how many are true."""
    many = listed(args[0], span)
    return One(NUMBER, add_up(b, many, span) if many.type == TRUTH else lists.size(b, many))


@function("sum", "sum(hand.value)")
def sum_(b: Builder, args: list[Value], span: Span) -> Value:
    """The total of a list of numbers."""
    return One(NUMBER, add_up(b, listed(args[0], span), span))


@function("any", "any(c.value == 1 for c in hand)")
def any_(b: Builder, args: list[Value], span: Span) -> Value:
    """Whether the condition holds at least once."""
    return One(TRUTH, lists.some_item(b, listed(args[0], span), lambda x: truthy(b, x, span)))


@function("all", "all(count(p.hand) == 0 for p in players)")
def all_(b: Builder, args: list[Value], span: Span) -> Value:
    """Whether the condition always holds. Of an empty list, it does."""
    fails = lists.some_item(b, listed(args[0], span), lambda x: op("not", truthy(b, x, span)))
    return One(TRUTH, op("not", fails))


def _extreme(
    b: Builder, args: list[Value], span: Span, name: OpName, *, item: bool = False
) -> Value:
    if len(args) == 2 and all(isinstance(arg, One) and arg.type == NUMBER for arg in args):
        return One(NUMBER, op(name, *(expect(arg, NUMBER, span).expr for arg in args)))
    many = listed(args[0], span) if len(args) == 1 else lists.joined(b, args)
    if item and many.sample.group and many.type.kind in ("number", "truth", "word"):
        return _best_group(b, many, name)
    source = many.sample.source if item else many.sample
    if many.type.kind not in ("number", "truth", "word") or source is None:
        raise mistake(
            "wrong-type", span, f"{many} has no highest or lowest", "say by what, as in hand.value"
        )
    best, seen = b.local(many.type, Const(many.type.empty)), b.local(TRUTH, ZERO)
    holder = b.local(source.type, Const(source.type.empty)) if item else best

    def visit(found: One) -> None:
        key = b.keep(found.type, found.expr)
        better = op("lt", best, key) if name == "max" else op("lt", key, best)
        with b.when(op("or", op("not", seen), better)):
            b.set(best, key)
            b.set(seen, ONE)
            if item and found.source:
                b.set(holder, found.source.expr)

    many.each(visit, item)
    return One(source.type, holder, source.type.empty != 0, source.public)


def _best_group(b: Builder, many: Many, name: OpName) -> Many:
    """The group that gave the highest or lowest value."""

    def each(take: groups.Take) -> None:
        many.each(lambda found: take(found.group) if found.group else None, True)

    holder = groups.Holder(b, groups.sample(b, groups.of(b, each)))
    best, seen = b.local(many.type, ZERO), b.local(TRUTH, ZERO)

    def visit(found: One) -> None:
        assert found.group
        key = b.keep(found.type, found.expr)
        with b.when(
            op("or", op("not", seen), op("lt", *(best, key)[:: 1 if name == "max" else -1]))
        ):
            b.set(best, key)
            b.set(seen, ONE)
            holder.keep(found.group)

    many.each(visit, True)
    return holder.kept


@function("max", "max(hand.value)", 1, 20)
def max_(b: Builder, args: list[Value], span: Span) -> Value:
    """The highest of a list or of several values. Of nothing it is 0, or none for a trait."""
    return _extreme(b, args, span, "max")


@function("min", "min(chips, 2)", 1, 20)
def min_(b: Builder, args: list[Value], span: Span) -> Value:
    """The lowest of a list or of several values. Of nothing it is 0, or none for a trait."""
    return _extreme(b, args, span, "min")


@function("highest", "highest(hand.value)")
def highest(b: Builder, args: list[Value], span: Span) -> Value:
    """The card, player, zone or group with the highest value: the first of equals, or none."""
    return _extreme(b, args, span, "max", item=True)


@function("lowest", "lowest(count(p.hand) for p in players)")
def lowest(b: Builder, args: list[Value], span: Span) -> Value:
    """The card, player, zone or group with the lowest value: the first of equals, or none."""
    return _extreme(b, args, span, "min", item=True)


@function("abs", "abs(this.value - 3)")
def abs_(b: Builder, args: list[Value], span: Span) -> Value:
    """A number without its minus sign."""
    value = b.keep(NUMBER, expect(args[0], NUMBER, span).expr)
    return One(NUMBER, op("max", value, op("sub", 0, value, site=b.overflow())))


@function("numbers", "numbers(0, count(hand))", 2)
def numbers(b: Builder, args: list[Value], span: Span) -> Value:
    """The numbers from the first to the second, both included."""
    low, high = (b.keep(NUMBER, expect(arg, NUMBER, span).expr) for arg in args)
    return lists.numbers(b, low, high)


def _item(b: Builder, many: Many, index: Expr | None) -> Value:
    """The item at an index from 0, or the last one; empty if there is none."""
    if many.type == groups.GROUP:
        return groups.pick(b, many, index)
    found = b.local(many.type, Const(many.type.empty))
    if many.zone and not lists.has_gaps(b, many.kinds):
        size = op("size", many.zone)
        slot = b.keep(NUMBER, index or op("sub", size, 1))
        with b.when(op("and", op("le", 0, slot), op("lt", slot, size))):
            b.set(found, lists.card_at(b, many.zone, many.kinds, slot))
    else:
        passed = b.local(NUMBER, ZERO)
        with b.block() as done:

            def visit(item: One) -> None:
                with b.when(op("eq", passed, index) if index else ONE):
                    b.set(found, item.expr)
                    b.leave(done, ONE if index else ZERO)
                b.set(passed, op("add", passed, 1))

            many.each(visit, True)
    item = One(many.type, found, many.type.empty != 0, many.sample.public)
    return replace(item, found="zone" if many.zone else many.sample.found)


@function("top", "top(pile)")
@function("last", "last(row)")
def last(b: Builder, args: list[Value], span: Span) -> Value:
    """The last item, which is the top of a pile. Of nothing it is none, or 0 for numbers."""
    return _item(b, listed(args[0], span), None)


@function("bottom", "bottom(pile)")
@function("first", "first(trick)")
def first(b: Builder, args: list[Value], span: Span) -> Value:
    """The first item, which is the bottom of a pile. Of nothing it is none, or 0 for numbers."""
    return _item(b, listed(args[0], span), ZERO)


@function("nth", "nth([1, 3, 6], count(hand))", 2)
def nth(b: Builder, args: list[Value], span: Span) -> Value:
    """The item at a place counted from 1. If there is no such place it is none, or 0."""
    place = op("max", expect(args[1], NUMBER, span).expr, 0)
    return _item(b, listed(args[0], span), b.keep(NUMBER, op("sub", place, 1)))


@function("distinct", "count(distinct(hand.value))")
def distinct(b: Builder, args: list[Value], span: Span) -> Value:
    """A list without its repeats."""
    return lists.distinct(b, listed(args[0], span))


@function("order", "order(card.rank)")
def order(b: Builder, args: list[Value], span: Span) -> Value:
    """A value's place in its trait's list, from 1. Of none it is 0."""
    return One(NUMBER, op("add", _word(args[0], span).expr, 1))


@function("shift", "shift(card.rank, 1)", 2)
def shift(b: Builder, args: list[Value], span: Span) -> Value:
    """The value so many places later in its trait's list, going round at the end."""
    word = _word(args[0], span)
    size = len(word.type.words)
    places = op("mod", expect(args[1], NUMBER, span).expr, size)
    return One(word.type, op("mod", op("add", names.present(b, word), places), size))


@function("position", "position(this)")
def position(b: Builder, args: list[Value], span: Span) -> Value:
    """A card's place in its zone, from 1."""
    card = names.placed(b, expect(args[0], CARD, span), in_zone=True)
    return One(NUMBER, op("add", op("slot", card), 1))


def beside(b: Builder, card: Value, span: Span, low: int | None, high: int | None) -> Many:
    """The other cards from `low` to `high` slots away; None runs to the end of the zone."""
    center = b.keep(CARD, names.placed(b, expect(card, CARD, span), in_zone=True))

    def each(visit: Visit, ordered: bool) -> None:
        zone, slot = b.keep(NUMBER, op("where", center)), b.keep(NUMBER, op("slot", center))
        start = ZERO if low is None else op("max", op("add", slot, low), 0)
        stop = op("size", zone)
        stop = stop if high is None else op("min", op("add", slot, high + 1), stop)
        with b.counting(stop, start) as at:
            found = b.local(CARD, op("card_at", zone, at))
            with b.when(op("and", op("ne", at, slot), exists(found))):
                visit(One(CARD, found, found="zone"))

    return Many(One(CARD, ZERO), each, b.symbols.card_count if None in (low, high) else 2)


@function("before", "before(this)")
def before(b: Builder, args: list[Value], span: Span) -> Value:
    """All the cards to the left of a card, or under it."""
    return beside(b, args[0], span, None, 0)


@function("after", "after(this)")
def after(b: Builder, args: list[Value], span: Span) -> Value:
    """All the cards to the right of a card, or on top of it."""
    return beside(b, args[0], span, 0, None)


@function("zone_of", "zone_of(target)")
def zone_of(b: Builder, args: list[Value], span: Span) -> Value:
    """The zone in which a card lies."""
    zone = b.keep(NUMBER, op("where", names.placed(b, expect(args[0], CARD, span))))
    kinds = lists.all_kinds(b)
    if b.symbols.edition < Edition.DISCREET:  # where it could not be a zone that nobody sees
        kinds = frozenset(kind for kind in kinds if b.symbols.zones[kind].seen_by != "nobody")
        for kind in sorted(lists.all_kinds(b) - kinds):
            with b.when(op("eq", op("kind", zone), kind)):
                message = "this card is in a zone that nobody sees"
                b.do("fail", site=b.site("hidden-zone", message, "name that zone"))
    return lists.zone_of(b, zone, kinds)
