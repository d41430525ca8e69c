"""Functions about grids: squares, neighbours, lines and regions."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from tabletop.errors import Span, mistake
from tabletop.ir import CARD, COMPASS, NO_NUMBER, NUMBER, SQUARE, Const, Expr, Grid, Load
from tabletop.ir.folding import NIL, ONE, ZERO, exists, op
from tabletop.language.lower import groups, lists, names, squares, zones
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.registry import function
from tabletop.language.lower.squares import DIRECTION, Square
from tabletop.language.lower.values import expect
from tabletop.language.symbols.scopes import Many, One, Value, Visit
from tabletop.language.words.functions.basics import beside, listed


def _need_a_grid(b: Builder, span: Span) -> None:
    if not squares.grid_kinds(b):
        hint = "give a zone a size, as in `grid: 3x3`"
        raise mistake("misplaced", span, "this game has no grid", hint)


def _start(b: Builder, value: Value, span: Span) -> Callable[[], Square]:
    """A square, or that of a card. A card's is found where the list is gone through."""
    _need_a_grid(b, span)
    if not isinstance(value, One) or value.type not in (CARD, SQUARE):
        raise mistake("wrong-type", span, f"this needs a card or a square, not {value}")
    if value.type == SQUARE:
        square = squares.unpack(b, names.present(b, value))
        return lambda: square
    card = b.keep(CARD, names.placed(b, value))

    def under() -> Square:
        with b.when(op("not", squares.is_grid(b, op("where", card)))):
            hint = "test its `square` for none first"
            b.do("fail", site=b.site("none-in-play", "this card is not on a grid", hint, span))
        return squares.under(b, card)

    return under


def _ways(b: Builder, args: list[Value], span: Span) -> Many | None:
    if not args:
        return None
    if args[0].type != DIRECTION:
        hint = f"they are: {', '.join(COMPASS)}"
        raise mistake("wrong-type", span, f"this needs directions, not {args[0]}", hint)
    return lists.steady(b, lists.as_many(b, args[0]))


def _visit_card(b: Builder, square: Square, visit: Visit) -> None:
    card = b.local(CARD, square.card)
    with b.when(exists(card)):
        visit(replace(squares.card_sample(b), expr=card))


@function("squares", "squares(board)", yields=True)
def all_squares(b: Builder, args: list[Value], span: Span) -> Value:
    """Every square of a grid, row by row."""
    zone = squares.grid_of(b, args[0], span)
    return replace(squares.listed(b, lambda visit: squares.every(b, zone, visit)), steady=True)


@function("empty", "empty(board)", yields=True)
def empty(b: Builder, args: list[Value], span: Span) -> Value:
    """The squares where a card can go. On a grid that grows, they touch a card and keep it within
    its size.
    """
    zone = squares.grid_of(b, args[0], span)
    return replace(squares.listed(b, lambda visit: squares.free(b, zone, visit)), unique=True)


@function("adjacent", "adjacent(this)", 1, 2)
def adjacent(b: Builder, args: list[Value], span: Span) -> Value:
    """The cards directly next to a card in its zone. A row does not wrap.

    On a grid they are those that share an edge with a card or a square, or those in the directions
    given: `adjacent(square, direction)` counts corners too. Of a family's zone, they are the zones
    that it borders on.
    """
    if isinstance(args[0], Many) and args[0].zone and not args[1:]:
        return zones.bordering(b, args[0])
    if not args[1:] and args[0].type != SQUARE:
        in_a_row = beside(b, args[0], span, -1, 1)
        if not squares.grid_kinds(b):
            return in_a_row
        card = b.keep(CARD, names.present(b, expect(args[0], CARD, span)))

        def either(visit: Visit, ordered: bool) -> None:
            found = b.new_list(CARD, len(COMPASS))

            def note(item: One) -> None:
                b.append(found, item.expr)

            with b.capture() as on_a_grid:
                start = squares.under(b, card)
                squares.around(b, start, None, lambda square: _visit_card(b, square, note))
            with b.capture() as elsewhere:
                in_a_row.each(note, ordered)
            b.branch(squares.is_grid(b, op("where", card)), on_a_grid, elsewhere)
            lists.stored(b, found, in_a_row.sample).each(visit, ordered)

        return replace(in_a_row, each=either, most=len(COMPASS))
    start, ways = _start(b, args[0], span), _ways(b, args[1:], span)

    def each(visit: Visit, ordered: bool) -> None:
        squares.around(b, start(), ways, lambda square: _visit_card(b, square, visit))

    return Many(squares.card_sample(b), each, ways.most if ways else len(COMPASS))


@function("line", "line(square, east)", 2, yields=True)
def line(b: Builder, args: list[Value], span: Span) -> Value:
    """The cards in one direction from a card or a square, nearest first, as far as the first empty
    square or the edge.
    """
    start = _start(b, args[0], span)
    way = b.keep(DIRECTION, names.present(b, expect(args[1], DIRECTION, span)))
    grids = (zone.grid for zone in b.symbols.zones if zone.grid)
    longest = max(max(len(grid.rows), *(count for _, count in grid.rows)) for grid in grids)

    def each(visit: Visit, ordered: bool) -> None:
        square = start()
        at = b.local(NUMBER, square.slot)
        with b.block() as ended, b.counting(Const(longest)):
            b.set(at, square._replace(slot=at).step(way).slot)
            b.leave(ended, op("not", exists(at)))
            card = b.local(CARD, op("card_at", square.zone, at))
            b.leave(ended, op("not", exists(card)))
            visit(replace(squares.card_sample(b), expr=card))

    return Many(squares.card_sample(b), each, longest)


@function("opposite", "opposite(north)", yields=True)
def opposite(b: Builder, args: list[Value], span: Span) -> Value:
    """The other way."""
    way = names.present(b, expect(args[0], DIRECTION, span))
    return One(DIRECTION, op("mod", op("add", way, len(COMPASS) // 2), len(COMPASS)))


@function("direction_to", "direction_to(attacker, victim)", 2, yields=True)
def direction_to(b: Builder, args: list[Value], span: Span) -> Value:
    """The direction from one card or square to another, however far, and whatever lies between.
    It is none unless they are two squares on one straight line of one grid.
    """
    one, other = (_start(b, arg, span)() for arg in args)
    across, down = (
        b.local(NUMBER, op("sub", z, a)) for a, z in ((one.x, other.x), (one.y, other.y))
    )
    found = b.local(DIRECTION, NIL)
    with b.when(op("eq", one.zone, other.zone)), b.counting(Const(len(COMPASS))) as way:
        x, y = squares.stride(b, one.zone, way)
        in_line = op("eq", op("mul", across, y), op("mul", down, x))
        ahead = op("lt", 0, op("add", op("mul", across, x), op("mul", down, y)))
        with b.when(op("and", in_line, ahead)):
            b.set(found, way)
    return One(DIRECTION, found, maybe=True)


@function("distance", "distance(unit, square)", 2, 3, yields=True)
def distance(b: Builder, args: list[Value], span: Span) -> Value:
    """How many steps across edges lie between two cards or squares of one grid.

    With some squares, as in `distance(unit, square, empty(board))`, the way can pass only through
    those, and if there is no such way it is none. With a number for each square, as in
    `toll(s) for s in empty(board)`, a step onto it costs that much. The way can always end on the
    second square, as an attack does: if that is not listed, the last step costs 1. So for a move,
    also choose `from` those squares.
    """
    one, other = (_start(b, arg, span)() for arg in args[:2])
    if args[2:]:
        return _shortest_way(b, one, other, listed(args[2], span), span)
    across, down = (
        b.local(NUMBER, op("max", op("sub", a, z), op("sub", z, a)))
        for a, z in ((one.x, other.x), (one.y, other.y))
    )
    slants = squares.measure(b, one.zone, "hex", lambda grid: grid.shape == "hex")
    left = op("max", op("sub", across, op("mul", slants, down)), 0)
    return One(NUMBER, op("add", down, op("floordiv", left, 2)))


def _shortest_way(b: Builder, start: Square, goal: Square, allowed: Many, span: Span) -> One:
    """Spread from the start, and go over a square again whenever it is reached more cheaply."""
    has_tolls = allowed.type == NUMBER and allowed.sample.source is not None
    if (allowed.sample.source if has_tolls and allowed.sample.source else allowed).type != SQUARE:
        hint = "as in empty(board), or toll(s) for s in empty(board)"
        raise mistake("wrong-type", span, f"this needs squares to go through, not {allowed}", hint)
    size = max(len(zone.grid.cells) for zone in b.symbols.zones if zone.grid)
    tolls, best = b.new_list(NUMBER, size), b.new_list(NUMBER, size)
    with b.counting(Const(size)):
        b.append(tolls, NIL)
        b.append(best, Const(NO_NUMBER))
    b.do("set_item", tolls, goal.slot, ONE)

    def allow(item: One) -> None:
        square = item.source if has_tolls and item.source else item
        toll = b.keep(NUMBER, op("max", item.expr, 0) if has_tolls else ONE)
        with b.when(lists.is_there(square)):
            at = squares.unpack(b, square.expr)
            with b.when(op("eq", at.zone, start.zone)):
                b.do("set_item", tolls, at.slot, toll)

    allowed.each(allow, False)
    queue, done, site = b.new_list(NUMBER, len(COMPASS) * size), b.local(NUMBER, ZERO), b.overflow()
    b.append(queue, start.slot)
    b.do("set_item", best, start.slot, ZERO)
    with b.block() as ended, b.counting(Const(size)), b.counting(Const(len(COMPASS))):
        b.leave(ended, op("le", op("length", queue), done))
        here = start._replace(slot=b.local(NUMBER, op("item", queue, done)))
        b.set(done, op("add", done, 1))

        def reach(beside: Square) -> None:
            toll, before = (op("item", items, beside.slot) for items in (tolls, best))
            with b.when(exists(toll)):
                cost = b.local(NUMBER, op("add", op("item", best, here.slot), toll, site=site))
                with b.when(op("or", op("eq", before, NO_NUMBER), op("lt", cost, before))):
                    b.do("set_item", best, beside.slot, cost)
                    b.append(queue, beside.slot)

        squares.around(b, here, None, reach)
    lacking = b.site("none-in-play", "there is no way between these squares", "test for none first")
    return One(NUMBER, b.local(NUMBER, op("item", best, goal.slot)), lacking=lacking)


def _lines(
    b: Builder, grid: Value, span: Span, name: str, slots: Callable[[Grid], list[list[int]]]
) -> Many:
    """The cards of each of these lists of slots. A grid that grows has no empty lines."""
    zone = squares.grid_of(b, grid, span)
    shapes = {z.grid: slots(z.grid) for z in b.symbols.zones if z.grid}
    flat = {shape: [n for one in all_ for n in (*one, -1)] for shape, all_ in shapes.items()}
    table = b.table(f"grid {name}", lambda: [n for numbers in flat.values() for n in numbers])
    starts = {shape: sum(map(len, list(flat.values())[:at])) for at, shape in enumerate(flat)}
    longest = max(len(one) for all_ in shapes.values() for one in all_)

    def each(take: groups.Take) -> None:
        first = squares.measure(b, zone, f"first of {name}", starts.__getitem__)
        count = squares.measure(b, zone, f"count of {name}", lambda shape: len(flat[shape]))
        grows = squares.measure(b, zone, "grows", lambda shape: bool(shape.grows))
        cards = b.new_list(CARD, longest)
        with b.counting(op("add", first, count), first) as at:
            slot = b.local(NUMBER, Load(table, at))
            with b.when(exists(slot)):
                _visit_card(b, Square(b, zone, slot), lambda card: b.append(cards, card.expr))
            wanted = op("or", op("not", grows), op("length", cards))
            with b.when(op("and", op("not", exists(slot)), wanted)):
                take(lists.stored(b, cards, squares.card_sample(b)))
                b.set(cards, ZERO)

    return groups.of(b, each, max(map(len, shapes.values())))


def _by(grid: Grid, key: Callable[[int, int], int]) -> list[list[int]]:
    found: dict[int, list[int]] = {}
    for slot, cell in enumerate(grid.cells):
        found.setdefault(key(*cell), []).append(slot)
    return [found[at] for at in sorted(found)]


@function("rows", "any(count(r) == 3 for r in rows(board))", yields=True)
def rows(b: Builder, args: list[Value], span: Span) -> Value:
    """A group of cards for each row of a grid, from the top."""
    return _lines(b, args[0], span, "rows", lambda grid: _by(grid, lambda x, y: y))


@function("columns", "max(sum(c.value) for c in columns(board))", yields=True)
def columns(b: Builder, args: list[Value], span: Span) -> Value:
    """A group of cards for each column of a grid, from the left."""
    return _lines(b, args[0], span, "columns", lambda grid: _by(grid, lambda x, y: x // 2))


@function("regions", "max(count(r) for r in regions(land.terrain))", 1, 2, yields=True)
def regions(b: Builder, args: list[Value], span: Span) -> Value:
    """The groups of cards that are joined by edges and alike in a value. Given only cards, it joins
    any of them. With a direction, the groups are unbroken lines that run that way.
    """
    _need_a_grid(b, span)
    many, ways = listed(args[0], span), _ways(b, args[1:], span)
    like = many.sample if many.type == CARD else many.sample.source
    if like is None or like.type != CARD:
        hint = "as in regions(land.terrain)"
        raise mistake("wrong-type", span, f"this needs cards or their values, not {many}", hint)
    like, most = replace(like, maybe=False), min(many.most, b.symbols.card_count)

    def each(take: groups.Take) -> None:
        flood = _Flood(b, groups.Stored(b, like, most, most), ways)
        many.each(flood.enter, False)
        flood.spread()
        groups.visit_all(flood.found.many(most), take)

    return groups.of(b, each, most)


class _Flood:
    """Finds regions. `waiting` has, for each card that is in none yet, its index in `cards`."""

    def __init__(self, b: Builder, found: groups.Stored, ways: Many | None) -> None:
        self.b, self.found, self.ways = b, found, ways
        count = b.symbols.card_count
        self.cards, self.keys = b.new_list(CARD, count), b.new_list(NUMBER, count)
        self.waiting = b.new_list(NUMBER, count)
        with b.counting(Const(count)):
            b.append(self.waiting, NIL)

    def enter(self, item: One) -> None:
        b, source = self.b, item if item.type == CARD else item.source
        assert source
        card = b.keep(CARD, source.expr)
        key = b.keep(NUMBER, ZERO if item.type == CARD else item.expr)
        with b.when(op("and", exists(card), exists(key) if item.maybe else ONE)):
            is_new = op("not", exists(op("item", self.waiting, card)))
            with b.when(op("and", is_new, squares.is_grid(b, op("where", card)))):
                b.do("set_item", self.waiting, card, op("length", self.cards))
                b.append(self.cards, card)
                b.append(self.keys, key)

    def spread(self) -> None:
        b, items = self.b, self.found.items
        with b.counting(op("length", self.cards)) as at:
            key, done = b.local(NUMBER, op("item", self.keys, at)), op("length", items)
            reached = b.local(NUMBER, done)
            self._join(b.local(CARD, op("item", self.cards, at)), key)
            with b.when(op("lt", reached, done)):
                with b.block() as whole, b.counting(op("length", self.cards)):
                    b.leave(whole, op("le", done, reached))
                    self._join_around(b.local(CARD, op("item", items, reached)), key)
                    b.set(reached, op("add", reached, 1))
                self.found.close()

    def _join_around(self, card: Expr, key: Expr) -> None:
        b, start = self.b, squares.under(self.b, card)

        def join(square: Square) -> None:
            _visit_card(b, square, lambda other: self._join(other.expr, key))

        squares.around(b, start, self.ways, join)
        if ways := self.ways:

            def back(visit: Visit, ordered: bool) -> None:
                ways.each(
                    lambda way: visit(expect(opposite(b, [way], b.span), DIRECTION, b.span)), True
                )

            squares.around(b, start, replace(ways, each=back), join)

    def _join(self, card: Expr, key: Expr) -> None:
        b = self.b
        at = b.local(NUMBER, op("item", self.waiting, card))
        with b.when(op("and", exists(at), op("eq", op("item", self.keys, at), key))):
            b.do("set_item", self.waiting, card, NIL)
            b.append(self.found.items, card)
