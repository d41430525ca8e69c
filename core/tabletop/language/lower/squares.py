"""Squares of a grid: where they lie, what is on them, and where a card may be put."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tabletop import ir
from tabletop.errors import Span, mistake
from tabletop.ir import CARD, COMPASS, MAX_SLOTS, NUMBER, SQUARE, TRUTH, Const, Expr, Grid, Type
from tabletop.ir.folding import NIL, ONE, ZERO, exists, op
from tabletop.language.lower import lists
from tabletop.language.lower.builder import Builder
from tabletop.language.symbols.scopes import Many, One, Value, Visit

DIRECTION = Type("word", COMPASS, "direction", noun="a direction")


def grid_kinds(b: Builder) -> frozenset[int]:
    return frozenset(kind for kind, zone in enumerate(b.symbols.zones) if zone.grid)


def _shapes(b: Builder) -> list[Grid]:
    return list(dict.fromkeys(zone.grid for zone in b.symbols.zones if zone.grid))


def measure(b: Builder, zone: Expr, name: str, of: Callable[[Grid], int]) -> Expr:
    """Something about the shape of a zone, which is a grid."""
    if len(values := {of(grid) for grid in _shapes(b)}) == 1:
        return Const(values.pop())
    table = b.table(f"grid {name}", lambda: [of(z.grid) if z.grid else 0 for z in b.symbols.zones])
    return b.local(NUMBER, ir.Load(table, op("kind", zone)))


def base_of(b: Builder, zone: Expr) -> Expr:
    """Where a grid's squares begin in the tables. It is the same for grids of one shape."""
    shapes = _shapes(b)
    return measure(
        b, zone, "base", lambda grid: sum(len(g.cells) for g in shapes[: shapes.index(grid)])
    )


def stride(b: Builder, zone: Expr, direction: Expr) -> tuple[Expr, Expr]:
    """How far a step in a direction goes on a grid, in half squares across and in rows down."""
    shapes = _shapes(b)
    table = b.table("strides", lambda: [n for g in shapes for step in g.strides for n in step])
    first = measure(b, zone, "first stride", lambda grid: shapes.index(grid) * len(COMPASS))
    at = b.local(NUMBER, op("mul", op("add", first, direction), 2))
    return ir.Load(table, at), ir.Load(table, op("add", at, 1))


def is_grid(b: Builder, zone: Expr) -> Expr:
    table = b.table("is a grid", lambda: [int(bool(zone.grid)) for zone in b.symbols.zones])
    return ir.Load(table, op("kind", zone))


class Square(NamedTuple):
    """A slot of a grid."""

    b: Builder
    zone: Expr
    slot: Expr

    @property
    def value(self) -> Expr:
        return op("add", op("mul", self.zone, MAX_SLOTS), self.slot)

    @property
    def card(self) -> Expr:
        return op("card_at", self.zone, self.slot)

    @property
    def x(self) -> Expr:
        """In half squares from the left."""
        return self._look_up("x", lambda grid: (x for x, _ in grid.cells))

    @property
    def y(self) -> Expr:
        return self._look_up("y", lambda grid: (y for _, y in grid.cells))

    def step(self, direction: Expr) -> Square:
        """The next square that way. Its slot is none at the edge."""
        slot = self._look_up("steps", lambda grid: grid.steps, len(COMPASS), direction)
        return self._replace(slot=self.b.local(NUMBER, slot))

    def _look_up(
        self, name: str, of: Callable[[Grid], Iterable[int]], width: int = 1, column: Expr = ZERO
    ) -> Expr:
        b, shapes = self.b, _shapes(self.b)
        table = b.table(f"square {name}", lambda: [n for grid in shapes for n in of(grid)])

        base = base_of(b, self.zone)
        cell = self.slot if base == ZERO else op("add", base, self.slot)
        return ir.Load(table, cell if width == 1 else op("add", op("mul", cell, width), column))


def unpack(b: Builder, square: Expr) -> Square:
    """A square's value, which is not none, as its parts."""
    square, kinds = b.keep(SQUARE, square), grid_kinds(b)
    slot = b.local(NUMBER, op("mod", square, MAX_SLOTS))
    if len(kinds) == 1 and b.symbols.zones[min(kinds)].per == "game":
        return Square(b, op("zone", min(kinds), 0), slot)
    return Square(b, b.local(NUMBER, op("floordiv", square, MAX_SLOTS)), slot)


def under(b: Builder, card: Expr) -> Square:
    """The square of a card that lies on a grid."""
    return Square(b, b.local(NUMBER, op("where", card)), b.local(NUMBER, op("slot", card)))


def card_sample(b: Builder) -> One:
    """Like any card on a grid."""
    return One(CARD, ZERO, public=lists.all_face_up(b, grid_kinds(b)), found="zone")


def grid_of(b: Builder, value: Value, span: Span) -> Expr:
    """Check that a function was given a grid, and return the zone."""
    if not (isinstance(value, Many) and value.zone and value.kinds <= grid_kinds(b)):
        hint = "give the zone a size, as in `grid: 3x3`"
        raise mistake("wrong-type", span, f"this needs a grid, not {value}", hint)
    return value.zone


def around(b: Builder, square: Square, ways: Many | None, visit: Callable[[Square], None]) -> None:
    """Visit the squares next to one: in these directions, or else those that share an edge."""

    def go(way: Expr) -> None:
        beside = square.step(way)
        with b.when(exists(beside.slot)):
            visit(beside)

    if ways:
        return ways.each(lambda way: go(way.expr), True)
    sides = measure(b, square.zone, "sides", lambda grid: grid.sides)
    with b.counting(Const(len(COMPASS))) as way, b.when(op("band", sides, op("shl", 1, way))):
        return go(way)


def every(b: Builder, zone: Expr, visit: Callable[[Square], None]) -> None:
    with b.counting(measure(b, zone, "size", lambda grid: len(grid.cells))) as slot:
        visit(Square(b, zone, slot))


def free(b: Builder, zone: Expr, visit: Callable[[Square], None]) -> None:
    """Visit the squares where a card can be put."""
    width = measure(b, zone, "width", lambda grid: grid.grows[0] if grid.grows else 0)
    bounds = _Bounds(b, zone, width) if width != ZERO else None

    def sift(square: Square) -> None:
        with b.when(op("not", exists(square.card))):  # noqa: SIM117
            with b.when(bounds.allows(square) if bounds else ONE):
                visit(square)

    every(b, zone, sift)


class _Bounds:
    """How far the cards of a grid reach. It does not grow if its `width` is 0."""

    def __init__(self, b: Builder, zone: Expr, width: Expr) -> None:
        self.b, self.width = b, width
        self.height = measure(b, zone, "height", lambda grid: grid.grows[1] if grid.grows else 0)
        self.middle = measure(b, zone, "middle", lambda grid: grid.middle)
        self.left, self.top = b.local(NUMBER, Const(MAX_SLOTS)), b.local(NUMBER, Const(MAX_SLOTS))
        self.right, self.bottom = b.local(NUMBER, NIL), b.local(NUMBER, NIL)
        with b.when(width):
            every(b, zone, self._reach)

    def _reach(self, square: Square) -> None:
        with self.b.when(exists(square.card)):
            for low, high, at in self._axes(square):
                self.b.set(low, op("min", low, at))
                self.b.set(high, op("max", high, at))

    def _axes(self, square: Square) -> list[tuple[ir.Local, ir.Local, Expr]]:
        return [(self.left, self.right, square.x), (self.top, self.bottom, square.y)]

    def allows(self, square: Square) -> Expr:
        b = self.b
        is_first = op("and", op("lt", self.right, 0), op("eq", square.slot, self.middle))
        allowed = b.local(TRUTH, op("or", op("not", self.width), is_first))
        across, down = (
            op("sub", op("max", high, at), op("min", low, at))
            for low, high, at in self._axes(square)
        )
        narrow = op("le", across, op("mul", op("sub", self.width, 1), 2))

        def touch(beside: Square) -> None:
            b.set(allowed, op("or", allowed, exists(beside.card)))

        with b.when(op("and", narrow, op("lt", down, self.height))):
            around(b, square, None, touch)
        return allowed


def listed(b: Builder, each: Callable[[Callable[[Square], None]], None]) -> Many:
    """The squares that a loop visits, as a list."""

    def values(visit: Visit, ordered: bool) -> None:
        each(lambda square: visit(One(SQUARE, b.local(SQUARE, square.value))))

    return Many(One(SQUARE, ZERO), values, max(len(grid.cells) for grid in _shapes(b)))


def landing(b: Builder, card: Expr, zone: Expr, kinds: frozenset[int], slot: Expr) -> Expr:
    """The slot that a card is put at. On a grid it must be empty, and none is the first free."""
    grids = kinds & grid_kinds(b)
    if not grids:
        return slot
    found = b.local(NUMBER, slot)
    with b.when(ONE if grids == kinds else is_grid(b, zone)):
        with b.when(op("not", exists(found))), b.block() as done:

            def take(square: Square) -> None:
                b.set(found, square.slot)
                b.leave(done)

            free(b, zone, take)
            hint = "test that empty(…) has a square first"
            b.do("fail", site=b.site("out-of-range", "this grid has no square left", hint))
        with b.when(op("le", op("size", zone), found)):
            hint = "choose a square from empty(…)"
            b.do("fail", site=b.site("out-of-range", "this square is off the grid", hint))
        there = b.local(CARD, op("card_at", zone, found))
        with b.when(op("and", exists(there), op("ne", there, card))):
            hint = "move that card first, or use `swap`"
            b.do("fail", site=b.site("out-of-range", "a card already lies on this square", hint))
    return found
