"""Melds: sets, runs, and the best way to split cards into groups.

Cards are taken in the order of their numbers, never of their places, so no result tells how a
hidden hand is arranged.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from tabletop import ir
from tabletop.errors import Span, mistake
from tabletop.ir import CARD, NUMBER, Expr, Local
from tabletop.ir.folding import NIL, ONE, ZERO, bit, exists, op
from tabletop.language.lower import groups, lists, names
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.registry import function
from tabletop.language.lower.values import expect
from tabletop.language.symbols.scopes import One, Value
from tabletop.language.words.functions.basics import listed
from tabletop.language.words.functions.combinations import MASK_BITS, each_of_size

MOST_GROUPS = MOST_WAYS = 4096  # of a split


def _item(items: Local, at: Expr) -> Expr:
    return op("item", items, at)


def _before(at: Expr) -> Expr:
    return op("sub", at, 1)


@contextmanager
def _repeating(b: Builder) -> Iterator[int]:
    """Emit a loop that is sure to be left, so that a lap costs no more than a counted one."""
    label = b.label()
    with b.capture(loop=True) as body:
        b.spend(ONE)
        yield label
    b.emit(ir.Loop(label, body))


def _insert(b: Builder, columns: list[Local], row: list[Expr]) -> Local:
    """Add a row to lists that are sorted by the first, then the next. Return its index."""
    at = b.local(NUMBER, op("length", columns[0]))
    for column, value in zip(columns, row, strict=True):
        b.append(column, value)
    earlier = [_item(column, _before(at)) for column in columns]
    is_lower = op("lt", row[-1], earlier[-1])
    for new, old in reversed([*zip(row[:-1], earlier, strict=False)]):
        is_lower = op("or", op("lt", new, old), op("and", op("eq", new, old), is_lower))
    with _repeating(b) as placed:
        b.leave(placed, op("not", op("and", op("lt", 0, at), is_lower)))
        for column, old in zip(columns, earlier, strict=True):
            b.do("set_item", column, at, old)
        b.set(at, _before(at))
    for column, value in zip(columns, row, strict=True):
        b.do("set_item", column, at, value)
    return at


class _Values:
    """A list such as `hand.rank`: each value comes with its card."""

    def __init__(self, b: Builder, value: Value, span: Span) -> None:
        self.b, self.many = b, listed(value, span)
        source = self.many.sample.source
        is_value = self.many.type.kind in ("number", "word", "truth", "player")
        if not (is_value and source and source.type == CARD):
            message = f"this needs a value for each card, not {self.many}"
            raise mistake("wrong-type", span, message, "say which trait, as in hand.rank")
        self.like = replace(source, maybe=False)
        self.most = min(self.many.most, b.symbols.card_count)

    def gather(self) -> tuple[Local, Local]:
        """The cards that have a value, each once, and their values."""
        b = self.b
        cards, values = b.new_list(CARD, self.most), b.new_list(self.many.type, self.most)

        def keep(item: One) -> None:
            assert item.source
            value = replace(item, expr=b.keep(item.type, item.expr))
            card = replace(item.source, expr=b.keep(CARD, item.source.expr))
            with b.when(op("and", lists.is_there(value), lists.is_there(card))):
                names.read_card(b, card)
                with b.when(op("not", lists.contains(b, lists.stored(b, cards, card), card))):
                    b.append(cards, card.expr)
                    b.append(values, value.expr)

        self.many.each(keep, False)
        return cards, values

    def in_order(self, alike_in: _Values | None = None) -> list[Local]:
        """Sorted lists: of what the cards must be alike in, if anything, their values, and them."""
        b, (cards, values) = self.b, self.gather()
        kinds = alike_in.gather() if alike_in else ()
        columns = [b.new_list(column.type, self.most) for column in (*kinds[1:], values, cards)]
        with b.counting(op("length", cards)) as at:
            row: list[Expr] = [b.local(each.type, _item(each, at)) for each in (values, cards)]
            if not kinds:
                _insert(b, columns, row)
                return columns
            found = b.local(NUMBER, at)  # where it is if both are lists of the same cards
            listed_at = op("lt", at, op("length", kinds[0]))
            with b.when(op("not", op("and", listed_at, op("eq", _item(kinds[0], at), row[1])))):
                b.set(found, _index_of(b, kinds[0], row[1]))
            with b.when(exists(found)):
                _insert(b, columns, [b.local(kinds[1].type, _item(kinds[1], found)), *row])
        return columns


def _index_of(b: Builder, items: Local, wanted: Expr) -> Local:
    found = b.local(NUMBER, NIL)
    with b.counting(op("length", items)) as at, b.when(op("eq", _item(items, at), wanted)):
        b.set(found, at)
    return found


def _fewest(b: Builder, value: Value, span: Span) -> Expr:
    return b.keep(NUMBER, op("max", expect(value, NUMBER, span).expr, 1))


def _repeats(columns: list[Local], at: Expr) -> Expr:
    """Whether a row of these lists is the same as the one before it."""
    same = op("lt", 0, at)
    for column in columns:
        same = op("and", same, op("eq", _item(column, at), _item(column, _before(at))))
    return same


@function("sets", "sets(hand.rank, 3)", 2, yields=True)
def sets(b: Builder, args: list[Value], span: Span) -> Value:
    """Every group of at least so many cards that are alike in a value. Four of a kind give five
    groups of at least three.
    """
    given, fewest = _Values(b, args[0], span), _fewest(b, args[1], span)

    def each(take: groups.Take) -> None:
        values, cards = given.in_order()
        alike, count = b.new_list(CARD, given.most), op("length", cards)
        with b.counting(count) as at:
            b.append(alike, _item(cards, at))
            after = b.local(NUMBER, op("add", at, 1))
            with b.when(op("or", op("eq", after, count), op("not", _repeats([values], after)))):
                with (
                    b.when(op("le", fewest, op("length", alike))),
                    b.counting(op("add", op("length", alike), 1), fewest) as size,
                ):
                    each_of_size(b, alike, given.like, size, take)
                b.set(alike, ZERO)

    return groups.of(b, each)


@function("runs", "runs(hand.rank, 3, hand.suit)", 2, 3, yields=True)
def runs(b: Builder, args: list[Value], span: Span) -> Value:
    """Every group of at least so many cards whose values follow one another, lowest first. With a
    third list, they must also be alike in that. A run does not wrap round.
    """
    given, fewest = _Values(b, args[0], span), _fewest(b, args[1], span)
    alike_in = _Values(b, args[2], span) if args[2:] else None
    if given.many.type.kind not in ("number", "word"):
        message = f"this needs numbers or a trait's values, not {given.many}"
        raise mistake("wrong-type", span, message, "say which trait, as in hand.rank")
    return groups.of(
        b, lambda take: _Runs(b, given.in_order(alike_in), given.like).each(fewest, take)
    )


class _Runs:
    """Finds runs from their highest cards down.

    For each card, `below` has the last of those that can come before it, and `reach` the length of
    the longest run that it ends.
    """

    def __init__(self, b: Builder, columns: list[Local], like: One) -> None:
        self.b, self.like, self.keys, self.cards = b, like, columns[:-1], columns[-1]
        self.below, self.reach = (b.new_list(NUMBER, self.cards.capacity) for _ in range(2))

    def each(self, fewest: Expr, take: groups.Take) -> None:
        b, (*kinds, values) = self.b, self.keys
        below, reach = b.local(NUMBER, NIL), b.local(NUMBER, ZERO)
        with b.counting(op("length", self.cards)) as at:
            with b.when(op("not", _repeats(self.keys, at))):
                next_up = op("eq", _before(_item(values, at)), _item(values, _before(at)))
                follows = op("and", _repeats(kinds, at), next_up)
                b.set(below, op("select", follows, _before(at), NIL))
                b.set(reach, op("select", exists(below), op("add", reach, 1), ONE))
            b.append(self.below, below)
            b.append(self.reach, reach)
        count = op("length", self.cards)
        with b.counting(count) as top, b.when(op("le", fewest, _item(self.reach, top))):
            self._ending_in(top, fewest, take)

    def _ending_in(self, top: Expr, fewest: Expr, take: groups.Take) -> None:
        """Go depth first. `path` has the run's first `size` cards, from the top, as indexes."""
        b, path = self.b, self.b.new_list(NUMBER, self.cards.capacity)
        with b.counting(_item(self.reach, top)):
            b.append(path, top)
        size = b.local(NUMBER, ONE)
        lowest = _item(path, _before(size))
        with _repeating(b) as done:
            with b.when(op("le", fewest, size)):
                run = b.new_list(CARD, self.cards.capacity)
                with b.counting(size) as back:
                    b.append(run, _item(self.cards, _item(path, op("sub", _before(size), back))))
                take(lists.stored(b, run, self.like))
            following = b.local(NUMBER, _item(self.below, lowest))
            with _repeating(b) as found:
                b.leave(found, exists(following))
                b.leave(done, op("eq", size, 1))
                b.set(following, op("select", _repeats(self.keys, lowest), _before(lowest), NIL))
                b.set(size, _before(size))
            b.do("set_item", path, size, following)
            b.set(size, op("add", size, 1))


@function("best_split", "best_split(sum(m.value) for m in sets(hand.rank, 3))", yields=True)
def best_split(b: Builder, args: list[Value], span: Span) -> Value:
    """Given a number for each group of cards, the groups that share no card and have the highest
    total. A group worth 0 or less is left out. Up to 60 cards can be in the groups.
    """
    many = listed(args[0], span)
    group = many.sample.group
    if not group or group.type != CARD or many.type.kind not in ("number", "truth"):
        message = f"this needs a number for each group of cards, not {many}"
        raise mistake("wrong-type", span, message, "as in count(m) for m in sets(hand.rank, 3)")
    split = _Split(b, min(many.most, MOST_GROUPS))
    many.each(split.enter, False)
    most = split.cards.capacity
    best = groups.Stored(b, replace(lists.covering(split.samples), maybe=False), most, most)
    with b.when(op("length", split.masks)):
        split.write(split.solve(), best)
    return best.many(most)


class _Split:
    """Finds the best split. A group is a mask, with a bit for each of `cards`.

    The cards are settled one by one: each is left out, or goes with one of its groups. Of all the
    `ways` to settle the same cards only the best is kept, which spares trying every split.
    """

    def __init__(self, b: Builder, most_groups: int) -> None:
        self.b, self.samples = b, list[One]()
        self.cards = b.new_list(CARD, min(b.symbols.card_count, MASK_BITS))
        self.masks, self.worths = (b.new_list(NUMBER, most_groups) for _ in range(2))
        # For each way: its cards, its total, the way before it, and any group added to that.
        self.ways, self.totals, self.parents, self.added = (
            b.new_list(NUMBER, MOST_WAYS) for _ in range(4)
        )
        # A hash table of the ways: the first in each bucket, and the one after each.
        self.buckets, self.chained = (b.new_list(NUMBER, MOST_WAYS) for _ in range(2))

    def _need_room(self, items: Local, message: str) -> None:
        site = self.b.site("limit", message, "split fewer cards, or give fewer groups")
        with self.b.when(op("eq", op("length", items), items.capacity)):
            self.b.do("fail", site=site)

    def enter(self, item: One) -> None:
        b, group = self.b, item.group
        assert group
        self.samples.append(group.sample)
        worth = b.keep(NUMBER, expect(item, NUMBER, b.span).expr)
        with b.when(op("lt", 0, worth)):
            self._need_room(self.masks, "there are too many groups to split")
            last = b.local(NUMBER, op("length", self.masks))
            b.append(self.masks, ZERO)
            b.append(self.worths, worth)

            def mark(card: One) -> None:
                card = replace(card, expr=b.keep(CARD, card.expr))
                with b.when(lists.is_there(card)):
                    its_bit = bit(self._place(names.read_card(b, card)))
                    b.do("set_item", self.masks, last, op("bor", _item(self.masks, last), its_bit))

            group.each(mark, False)

    def _place(self, card: Expr) -> Expr:
        """A card's index. A new one is sorted in, and the bits of those after it move up."""
        b, at = self.b, _index_of(self.b, self.cards, card)
        with b.when(op("not", exists(at))):
            self._need_room(self.cards, f"more than {MASK_BITS} cards are to be split")
            b.set(at, _insert(b, [self.cards], [card]))
            moving = b.local(NUMBER, op("sub", 0, bit(at)))
            with b.counting(op("length", self.masks)) as index:
                mask = b.local(NUMBER, _item(self.masks, index))
                b.do("set_item", self.masks, index, op("add", mask, op("band", mask, moving)))
        return at

    def solve(self) -> Expr:
        """The way that settles every card."""
        b = self.b
        with b.counting(op("min", op("add", op("mul", op("length", self.masks), 4), 1), 1021)):
            b.append(self.buckets, NIL)
        self._reach(ZERO, ZERO, NIL, NIL)
        settled, touched = b.local(NUMBER, ZERO), b.local(NUMBER, ZERO)
        with b.counting(op("length", self.cards)):
            card, usable = self._next(settled, touched), b.new_list(NUMBER, self.masks.capacity)
            both = b.local(NUMBER, op("bor", settled, card))
            with b.counting(op("length", self.masks)) as group:
                mask = b.local(NUMBER, _item(self.masks, group))
                with b.when(op("eq", op("band", mask, both), card)):
                    b.append(usable, group)
                    b.set(touched, op("bor", touched, mask))
            with (
                b.counting(op("length", self.ways)) as way,
                b.when(op("eq", op("band", _item(self.ways, way), both), settled)),
            ):
                self._extend(way, card, usable)
            b.set(settled, both)
        return self._find(settled)

    def _next(self, settled: Expr, touched: Expr) -> Expr:
        """The bit of the card to settle. Staying among groups already begun keeps the ways few."""
        b, unsettled = self.b, op("sub", -1, settled)
        near, card = b.local(NUMBER, op("band", touched, unsettled)), b.local(NUMBER, ZERO)
        b.set(near, op("select", near, near, unsettled))
        with b.counting(op("length", self.cards)) as at, b.when(op("band", near, bit(at))):
            b.set(card, bit(at))
        return card

    def _extend(self, way: Expr, card: Expr, usable: Local) -> None:
        b = self.b
        used, total = (b.local(NUMBER, _item(items, way)) for items in (self.ways, self.totals))
        self._reach(b.local(NUMBER, op("bor", used, card)), total, way, NIL)
        with b.visiting(usable, NUMBER) as group:
            mask = _item(self.masks, group)
            with b.when(op("not", op("band", used, mask))):
                more = op("add", total, _item(self.worths, group), site=b.overflow())
                self._reach(
                    b.local(NUMBER, op("bor", used, mask)), b.local(NUMBER, more), way, group
                )

    def _bucket(self, used: Expr) -> Expr:
        return op("mod", used, op("length", self.buckets))

    def _find(self, used: Expr) -> Local:
        b = self.b
        way = b.local(NUMBER, _item(self.buckets, self._bucket(used)))
        with _repeating(b) as found:
            b.leave(found, op("or", op("not", exists(way)), op("eq", _item(self.ways, way), used)))
            b.set(way, _item(self.chained, way))
        return way

    def _reach(self, used: Expr, total: Expr, parent: Expr, group: Expr) -> None:
        """Keep a way if it is the best yet. Of equals, the one from the lowest mask is best."""
        b, way = self.b, self._find(used)
        details = (self.totals, total), (self.parents, parent), (self.added, group)
        with b.capture() as known:
            best, rival = _item(self.totals, way), _item(self.parents, way)
            is_lower = op("lt", _item(self.ways, parent), _item(self.ways, rival))
            with b.when(
                op("or", op("lt", best, total), op("and", op("eq", best, total), is_lower))
            ):
                for items, value in details:
                    b.do("set_item", items, way, value)
        with b.capture() as new:
            self._need_room(self.ways, "there are too many ways to split these cards")
            bucket = b.local(NUMBER, self._bucket(used))
            b.append(self.chained, _item(self.buckets, bucket))
            b.do("set_item", self.buckets, bucket, op("length", self.ways))
            for items, value in (self.ways, used), *details:
                b.append(items, value)
        b.branch(ZERO if parent == NIL else exists(way), known, new)

    def write(self, last: Expr, best: groups.Stored) -> None:
        """Follow a way back to the start, and store its groups."""
        b, way = self.b, self.b.local(NUMBER, last)
        with _repeating(b) as done:
            b.leave(done, op("not", way))
            with b.when(exists(group := _item(self.added, way))):
                mask = b.local(NUMBER, _item(self.masks, group))
                with b.counting(op("length", self.cards)) as at, b.when(op("band", mask, bit(at))):
                    b.append(best.items, _item(self.cards, at))
                best.close()
            b.set(way, _item(self.parents, way))
