"""Writing an IR expression as C. Only numbers and names of our own making enter the source."""

from __future__ import annotations

from dataclasses import dataclass

from tabletop import ir
from tabletop.backends.c.codegen.header import literal
from tabletop.backends.c.codegen.ranges import ANY, TRUTH, Range, Ranges, exact, inside
from tabletop.backends.c.codegen.reachability import Unavailable
from tabletop.backends.memory_layout import Layout
from tabletop.ir import NONE, Const, Expr, Local

_SIGNS = {"add": "+", "sub": "-", "mul": "*", "eq": "==", "ne": "!=", "lt": "<", "le": "<="}
_SIGNS |= {"band": "&", "bor": "|"}
_FORMS = {name: f"({{0}} {sign} {{1}})" for name, sign in _SIGNS.items()} | {
    "min": "least({0}, {1})",
    "max": "most({0}, {1})",
    "not": "!{0}",
    "blend": "blend({0}, {1}, {2})",
    "offered": "offered",
    "watched": "!!r->watcher",
}
_OF_CARD = {
    "where": "g->where[{0}]",
    "slot": "slot_of(g, {0})",
    "face_up": "(g->flags[{0}] & UP)",
    "public": "(g->flags[{0}] & UP)",
    "seen_by": "seen_by(g, {0})",
}
_OF_ZONE = {"kind": "ZONE_KIND[{0}]", "owner": "ZONE_OWNER[{0}]", "size": "g->size[{0}]"}


@dataclass(frozen=True, slots=True)
class C:
    """A C expression. If it is `safe` it cannot fail, so it can be worked out early or in vain."""

    text: str
    safe: bool = True

    def __str__(self) -> str:
        return self.text


def form(pattern: str, *args: C) -> C:
    return C(pattern.format(*args), all(arg.safe for arg in args))


def name_of(local: Local) -> str:
    return f"v{local.id:d}"


def length_of(local: Expr) -> str:
    assert isinstance(local, Local)
    return f"n{local.id:d}"


class Expressions:
    """Writes expressions for one program and number of players."""

    def __init__(self, layout: Layout, ranges: Ranges) -> None:
        self.layout, self.ranges = layout, ranges
        self.arrays = {array: f"a{at}" for at, array in enumerate(layout.program.arrays)}
        asks = (pause for pause in layout.program.pauses.values() if isinstance(pause, ir.Ask))
        self.timed = any(ask.seconds != Const(0) for ask in asks)

    def value(self, expr: Expr) -> C:
        if isinstance(expr, Const):
            if not inside((expr.value, expr.value), ANY):
                raise Unavailable("this game holds a number that is too large to compile")
            return C(literal(int(expr.value)))
        if isinstance(expr, Local):
            if expr.capacity:
                return C(name_of(expr))
            found = C(name_of(expr))
        elif isinstance(expr, ir.Load):
            found = form("(number){0}", self.place(expr.array, expr.index))
        else:
            found = self._op(expr)
        low, high = self.ranges.of(expr)
        return C(literal(low)) if low == high and found.safe else found

    def place(self, array: ir.Array, index: Expr) -> C:
        """An array's item."""
        if array.fixed:
            return form(f"{self.arrays[array]}[{{0}}]", self.index(index, len(array.start)))
        at = self.index(index, self.layout.count(array.per))
        return form(f"g->memory[{self.layout.offsets[array]} + {{0}}]", at)

    def index(self, expr: Expr, count: int) -> C:
        """A value that must be from 0 up to, not including, a count."""
        found = self.value(expr)
        if inside(self.ranges.of(expr), (0, count - 1)):
            return found
        return C(f"WITHIN({found}, {count})", False)

    def card(self, expr: Expr) -> C:
        return self.index(expr, self.layout.program.card_count)

    def zone(self, expr: Expr) -> C:
        return self.index(expr, len(self.layout.zones))

    def seat(self, expr: Expr) -> C:
        return self.index(expr, self.layout.players)

    def item(self, items: Expr, index: Expr) -> C:
        if isinstance(index, Local) and items in self.ranges.counted.get(index, ()):
            return C(f"{self.value(items)}[{self.value(index)}]")
        return C(f"{self.value(items)}[WITHIN({self.value(index)}, {length_of(items)})]", False)

    def truth(self, expr: Expr) -> C:
        """The value as 0 or 1."""
        found = self.value(expr)
        return found if inside(self.ranges.of(expr), TRUTH) else form("({0} != 0)", found)

    def _op(self, expr: ir.Op) -> C:
        name, args = expr.name, expr.args
        match name:
            case "players":
                return C("PLAYERS")
            case "zone":
                return self._zone(*args)
            case "card_at":
                return C(f"CARD_AT({self.zone(args[0])}, {self.value(args[1])})", False)
            case "length":
                return C(length_of(args[0]))
            case "item":
                return form("(number){0}", self.item(*args))
            case "shl":
                return _in_order(
                    "(number)((uint64_t){0} << {1})", self.value(args[0]), self.index(args[1], 63)
                )
            case "and" | "or" | "select":
                return self._lazy(name, args)
            case "some" if self.ranges.of(args[0])[0] > NONE:
                return self.value(args[0])
            case "some":
                return C(f"SOME({self.value(args[0])}, {expr.site:d})", False)
            case "add" | "sub" | "mul":
                return self._sum(expr)
            case "floordiv" | "mod":
                return self._division(expr)
        if name in _OF_CARD:
            return form("(number)" + _OF_CARD[name], self.card(args[0]))
        if name in _OF_ZONE:
            return form("(number)" + _OF_ZONE[name], self.zone(args[0]))
        return _in_order(_FORMS[name], *map(self.value, args))

    def _zone(self, kind: Expr, owner: Expr) -> C:
        layout = self.layout
        if not isinstance(kind, Const):
            return _in_order(
                "zone_id({0}, {1})", self.index(kind, len(layout.bases)), self.value(owner)
            )
        per, base = layout.program.zones[kind.value].per, layout.bases[kind.value]
        if per == "team":
            return form(f"({base} + floor_mod({{0}}, {layout.count(per)}))", self.value(owner))
        return form(f"({base} + {{0}})", self.index(owner, layout.count(per)))

    def _lazy(self, name: str, args: tuple[Expr, ...]) -> C:
        values = [self.value(arg) for arg in args]
        if name == "select":
            if values[1].safe and values[2].safe:
                return form(_FORMS["blend"], self.truth(args[0]), *values[1:])
            return form("({0} ? {1} : {2})", *values)
        truths = [inside(self.ranges.of(arg), TRUTH) for arg in args]
        if values[1].safe and truths[1] and (name == "and" or truths[0]):  # saves a branch
            return form(
                f"({{0}} {'&' if name == 'and' else '|'} {{1}})", self.truth(args[0]), values[1]
            )
        return form("({0} ? {1} : 0)" if name == "and" else "({0} ?: {1})", *values)

    def _sum(self, expr: ir.Op) -> C:
        left, right = map(self.value, expr.args)
        if inside(exact(expr.name, *self._spans(expr)), ANY):
            return _in_order(_FORMS[expr.name], left, right)
        if expr.site == NONE:
            return form(f"WRAPPING({expr.name}, {{0}}, {{1}})", left, right)
        return C(f"CHECKED({expr.name}, {left}, {right}, {expr.site:d})", False)

    def _division(self, expr: ir.Op) -> C:
        left, right = map(self.value, expr.args)
        (low, high), (least, _) = self._spans(expr)
        is_mod = expr.name == "mod"
        if least <= 0:
            otherwise = "return BROKEN" if expr.site == NONE else f"FAIL({expr.site:d})"
            return C(f"{expr.name.upper()}({left}, {right}, {otherwise})", False)
        if low < 0:
            return _in_order(f"floor_{'mod' if is_mod else 'div'}({{0}}, {{1}})", left, right)
        if is_mod and high < 2 * least and least & (least - 1):
            return _in_order("wrap_once({0}, {1})", left, right)
        sign = "%" if is_mod else "/"
        return _in_order(f"(number)((uint64_t){{0}} {sign} (uint64_t){{1}})", left, right)

    def _spans(self, expr: ir.Op) -> tuple[Range, Range]:
        return self.ranges.of(expr.args[0]), self.ranges.of(expr.args[1])


def _in_order(pattern: str, *args: C) -> C:
    """Fill a pattern so that, if both operands can fail, the left one does first."""
    if len(args) == 2 and not args[0].safe and not args[1].safe:
        return C(f"BOTH({args[0]}, {args[1]}, {pattern.format('a_', 'b_')})", False)
    return form(pattern, *args)
