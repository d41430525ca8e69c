"""What an expression can give, and what follows from a test that holds or fails."""

from __future__ import annotations

from collections import defaultdict

from tabletop import ir
from tabletop.checking.idle.premises import Fact, Premises
from tabletop.checking.idle.shapes import Place, Shapes
from tabletop.checking.idle.value_sets import (
    ANY,
    EMPTY,
    FEW,
    HIGHEST,
    LOWEST,
    ONE,
    TRUTHS,
    ZERO,
    Values,
    among,
    calculated,
    exactly,
)
from tabletop.ir import Const, Expr, Load, Local, Op

# What locals can hold, and what tests have shown of arrays and places. For a list it is its items.
# What is missing can be anything. In place of the whole, None says that play never gets here.
Known = dict[Local | Load | Place, Values]

_PATIENCE = 20_000  # parts of expressions that are worked out for one verdict
_TESTS = frozenset(("eq", "ne", "lt", "le", "not"))
_ARITHMETIC = frozenset(("add", "sub", "mul", "floordiv", "mod", "min", "max"))


class MayApply(Exception):
    """The ability has an effect, or it would take too long to show that it has none."""


def joined(a: Known | None, b: Known | None) -> Known | None:
    if a is None or b is None:
        return b if a is None else a
    return {key: values.join(b[key]) for key, values in a.items() if key in b}


class Evaluator:
    """For one ability of one card. The table stands still, as its first effect ends the matter."""

    def __init__(self, premises: Premises, shapes: Shapes, this: Local, you: Local) -> None:
        self.premises, self.shapes, self._this, self._you = premises, shapes, this, you
        self._tables, self._facts = premises.tables, premises.facts
        self._tested: dict[Expr, set[Load]] = defaultdict(set)
        self._patience = _PATIENCE

    def assign(self, local: Local, values: Values, known: Known) -> None:
        known[local] = values
        for load in self._tested.get(local, ()):
            known.pop(load, None)

    def value(self, expr: Expr, known: Known) -> Values:
        self.spend()
        if type(expr) is Local:
            return known.get(expr, ANY)
        if type(expr) is Const:
            return exactly(expr.value)
        if type(expr) is Op:
            return self._operation(expr, known)
        assert isinstance(expr, Load)
        if self._is_printed(expr.array):
            return self._tables.read(expr.array, self.value(expr.index, known))
        changed = self.premises.changed.get(expr.array)
        return known.get(expr) or changed or self._tables.possible(expr.array)

    def spend(self) -> None:
        self._patience -= 1
        if self._patience < 0:
            raise MayApply

    def _is_printed(self, array: ir.Array) -> bool:
        if array.role != "trait":
            return array.fixed and array.per == "table"
        return Fact.PRINTED in self._facts and array not in self.premises.changed

    def _operation(self, expr: Op, known: Known) -> Values:
        name, args = expr.name, expr.args
        if name in _ARITHMETIC:
            return calculated(name, self.value(args[0], known), self.value(args[1], known))
        if name in _TESTS:
            yes, no = self.split(expr, known)
            return ZERO if yes is None else ONE if no is None else TRUTHS
        match name:
            case "select":
                return self._either(args[0], args[1], args[2], known)
            case "and":
                return self._either(args[0], args[1], Const(0), known)
            case "or":
                return self._either(args[0], Const(1), args[1], known)
            case "some":
                return self.value(args[0], known)
            case "players":
                return self._tables.players
            case "size":
                least = Fact.ITSELF in self._facts and self.holds_this(args[0])
                most = self._tables.program.most_slots if Fact.SUPPLY in self._facts else HIGHEST
                return Values(1 if least else 0, most)
            case "slot":
                return Values(0, HIGHEST)
            case "card_at":
                return Values(ir.NONE, self._tables.cards.high)
            case "length":
                return ZERO if self.value(args[0], known).is_empty else Values(0, HIGHEST)
            case "item":
                items = self.value(args[0], known)
                return ANY if items.is_empty else items
        return ANY

    def _either(self, test: Expr, then: Expr, otherwise: Expr, known: Known) -> Values:
        yes, no = self.split(test, known)
        found = EMPTY if yes is None else self.value(then, yes)
        found = found if no is None else found.join(self.value(otherwise, no))
        return ANY if found.is_empty else found

    def holds_this(self, zone: Expr) -> bool | None:
        """Whether the card lies in a zone, if that is known."""
        shapes, home = self.shapes, self.premises.home
        match shapes.spelt_out(zone):
            case Op("where", (card,)) if shapes.spelt_out(card) is self._this:
                return True
            case Op("zone", (Const(kind), _)) if home not in (None, kind):
                return False if Fact.HOME in self._facts else None
            case Op("zone", (Const(kind), owner)) if kind == home:
                per = self._tables.program.zones[kind].per
                if per == "game" or (per == "player" and self._owns_this(owner)):
                    return True
        return None

    def _owns_this(self, player: Expr) -> bool:
        """In a formula, `you` is the owner of the card's zone."""
        zone = self.shapes.operand("owner", player)
        if zone is None:
            return self.shapes.spelt_out(player) is self._you
        return self.shapes.operand("where", zone) is self._this

    def split(self, test: Expr, known: Known | None) -> tuple[Known | None, Known | None]:
        """What is known if a test holds, and if it fails. Either may be the map that was given."""
        if known is None:
            return None, None
        name, args = (test.name, test.args) if type(test) is Op else ("", ())
        match name:
            case "not":
                return self.split(args[0], known)[::-1]
            case "and":
                first, no = self.split(args[0], known)
                yes, later = self.split(args[1], first)
                return yes, joined(no, later)
            case "or":
                yes, first = self.split(args[0], known)
                later, no = self.split(args[1], first)
                return joined(yes, later), no
            case "eq":
                return self._equal(args[0], args[1], known)
            case "ne":
                return self._equal(args[0], args[1], known)[::-1]
            case "lt":
                return self._less(args[0], args[1], known)
            case "le":
                return self._less(args[1], args[0], known)[::-1]
        return self._equal(test, Const(0), known)[::-1]

    def _equal(self, a: Expr, b: Expr, known: Known) -> tuple[Known | None, Known | None]:
        if type(a) is Op and self.shapes.operand("where", a) is self._this:
            lies_there = self.holds_this(b)
            return None if lies_there is False else known, None if lies_there else known
        x, y = self.value(a, known), self.value(b, known)
        yes = self._narrow(b, y, x, self._narrow(a, x, y, known))
        if y.low == y.high:
            return yes, self._narrow(a, x, x.without(y.low), known)
        return yes, self._narrow(b, y, y.without(x.low), known) if x.low == x.high else known

    def _less(self, a: Expr, b: Expr, known: Known) -> tuple[Known | None, Known | None]:
        x, y = self.value(a, known), self.value(b, known)
        yes = self._narrow(a, x, Values(LOWEST, y.high - 1), known)
        no = self._narrow(a, x, Values(y.low, HIGHEST), known)
        return (
            self._narrow(b, y, Values(x.low + 1, HIGHEST), yes),
            self._narrow(b, y, Values(LOWEST, x.high), no),
        )

    def _narrow(self, expr: Expr, had: Values, wanted: Values, known: Known | None) -> Known | None:
        """What is known if an expression, which `had` these values, has one that is `wanted`."""
        if known is None or (left := had.meet(wanted)).is_empty:
            return None
        if left == had:
            return known
        match expr:
            case Local():
                left = left.meet(known.get(expr, ANY))  # the test's other side may have narrowed it
                return None if left.is_empty else known | {expr: left}
            case Load(array, index) if self._is_printed(array):
                indexes = self._tables.indexes_of(array, left)
                return self._narrow(index, self.value(index, known), indexes, known)
            case Load(_, Local() | Const() as index):
                self._tested[index].add(expr)
                return known | {expr: left}
            case Op(name, (inner, Const(other))) if name in _ARITHMETIC:
                tried = self.value(inner, known)
                if tried.size <= FEW:
                    gives = {
                        n: calculated(name, exactly(n), exactly(other)) for n in tried.listed()
                    }
                    fit = [n for n, result in gives.items() if not result.meet(left).is_empty]
                    return self._narrow(inner, tried, among(fit), known)
        return known
