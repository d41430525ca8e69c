"""The lowest and highest value that each expression can have, so that checks can be left out.

A local's range covers everything that is ever assigned to it, whatever the conditions. So what is
proved safe is safe anywhere in its procedure, even ahead of the test that guards it.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce

from tabletop import ir
from tabletop.backends.c.codegen.reachability import Reachable, is_list, walk
from tabletop.backends.memory_layout import ALL, Layout
from tabletop.ir import NONE, Const, Expr, Local

Range = tuple[int, int]
LOW, HIGH = -(2**63), 2**63 - 1
ANY: Range = LOW, HIGH
TRUTH: Range = 0, 1
_COUNTS = 2**62  # no game lasts long enough to count this far in ones, even from half way
_EXACT_ROUNDS, _MOST_ROUNDS = 3, 12
_FEW_PROCS = 200


def inside(inner: Range, outer: Range) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def join(first: Range, second: Range) -> Range:
    return min(first[0], second[0]), max(first[1], second[1])


def exact(name: str, left: Range, right: Range) -> Range:
    """The range of a sum, difference or product, before any overflow."""
    if name == "add":
        return left[0] + right[0], left[1] + right[1]
    if name == "sub":
        return left[0] - right[1], left[1] - right[0]
    corners = [a * b for a in left for b in right]
    return min(corners), max(corners)


class Ranges:
    """Ranges for one program and number of players. A list's range is that of its items."""

    def __init__(self, layout: Layout, reachable: Reachable) -> None:
        self.layout, self.program = layout, layout.program
        self.cards: Range = 0, layout.program.card_count - 1
        self.seats: Range = 0, layout.players - 1
        self.known: dict[Local | ir.Array, Range] = {
            array: self._at_first(array) for array in self.program.arrays
        }
        for proc in reachable.procs:
            self.known |= {local: (local.type.empty,) * 2 for local in proc.unset}
        if gauge := self.program.gauge:
            spans = (0, 2**31), self.seats, self.cards, (0, len(layout.kinds) - 1)
            self.known |= zip(gauge.params, spans, strict=True)
        self._counters = set(filter(None, map(_counted_up, reachable.statements)))
        self._given: set[tuple[ir.ProcTable, tuple[Range, ...]]] = set()
        self._results: dict[ir.ProcTable, Range] = {}
        self._settle(reachable.statements)
        self.counted = self._counted(reachable.statements)

    def _counted(self, statements: list[ir.Stmt]) -> dict[Local, tuple[Expr, ...]]:
        """For each loop's counter, the lists in which it is sure to find an item."""
        asks = (stmt for stmt in statements if isinstance(stmt, ir.Ask))
        as_long: dict[Expr, tuple[Expr, ...]] = {xs: ask.picks for ask in asks for xs in ask.picks}
        counted = {}
        for steps in zip(statements, statements[1:], statements[2:], strict=False):
            match steps:
                case ir.Set(length, ir.Op("length", (items,))), ir.Do("spend"), ir.For() as loop:
                    if loop.stop is length and self.of(loop.start)[0] >= 0:
                        counted[loop.local] = as_long.get(items, (items,))
        return counted

    def _at_first(self, array: ir.Array) -> Range:
        """A position or an imagined world can give what is not fixed any value of its type."""
        start = min(array.start), max(array.start)
        if array.fixed or array.name in ("active", "first_player"):
            return start if array.fixed else join(start, self.seats)
        if array.role == "internal" and array.name not in ("stage", "host"):
            return start
        words = (0, len(array.type.words) - 1) if array.type.words else ANY
        kinds = {"truth": TRUTH, "card": self.cards, "player": self.seats}
        return join(join(start, (array.type.empty,) * 2), kinds.get(array.type.kind, words))

    def _settle(self, statements: list[ir.Stmt]) -> None:
        """Widen until nothing changes. What keeps growing is soon taken to have no end."""
        known, rounds, changed = self.known, 0, True
        while changed:
            rounds, changed = rounds + 1, False
            self._results.clear()
            for stmt in statements:
                for target, found in self._assigned(stmt):
                    old = known.get(target)
                    if old and inside(found, old):
                        continue
                    new, changed = join(old or found, found), True
                    if old and rounds > _EXACT_ROUNDS:
                        new = (
                            LOW if new[0] < old[0] else new[0],
                            HIGH if new[1] > old[1] else new[1],
                        )
                    known[target] = new
            if rounds == _MOST_ROUNDS:  # a long chain of assignments against program order
                known |= {target: ANY for stmt in statements for target, _ in self._assigned(stmt)}

    def _assigned(self, stmt: ir.Stmt) -> Iterator[tuple[Local | ir.Array, Range]]:
        match stmt:
            case ir.Set(local) if _counted_up(stmt) and self.of(local)[1] <= _COUNTS:
                yield local, (self.of(local)[0] + 1, _COUNTS)
            case ir.Set(local, value) if local in self._counters:
                low, high = self.of(value)
                yield local, (low, high if high <= _COUNTS // 2 else HIGH)
            case ir.Set() if not stmt.local.capacity:
                yield stmt.local, self.of(stmt.value)
            case ir.Store():
                yield stmt.array, self.of(stmt.value)
            case ir.Do(name="append" | "set_item", args=(Local() as items, *_, value)):
                yield items, self.of(value)
            case ir.For():
                low = self.of(stmt.start)[0]
                yield stmt.local, (low, max(low, self.of(stmt.stop)[1] - 1))
            case ir.Each(source=source):
                yield stmt.local, self.of(source) if is_list(source) else self._slots(source)
            case ir.Chance(args=(count,)):
                yield stmt.result, (0, max(0, self.of(count)[1] - 1))
            case ir.Chance():
                yield stmt.result, self._slots(stmt.args[0])
            case ir.Callback():
                yield stmt.result, self._from_plugin(stmt.result)
            case ir.Ask():
                yield from self._answered(stmt)
            case ir.Call():
                yield from self._called(stmt)
        if isinstance(stmt, ir.Ask | ir.Call):
            yield from self._imagined(stmt)

    def _from_plugin(self, result: Local) -> Range:
        """What `call_back` holds a result to. No item of a list is none."""
        counts = {
            "card": self.program.card_count,
            "player": self.layout.players,
            "zone": len(self.layout.kinds),
        }
        if result.type.kind in counts:
            return 0 if result.capacity else NONE, counts[result.type.kind] - 1
        return TRUTH if result.type == ir.TRUTH else ANY

    def _answered(self, ask: ir.Ask) -> Iterator[tuple[Local, Range]]:
        yield ask.seat, self.seats
        yield ask.group, (0, len(ask.groups) - 1)
        for stmt in walk(ask.options):
            if isinstance(stmt, ir.Do) and stmt.name == "offer":
                yield ask.value, self.of(stmt.args[1])
        if ask.picks and isinstance(ask.seats, Local):  # an imagined world lets seats choose again
            yield ask.seats, (0, (1 << self.layout.players) - 1)

    def _called(self, call: ir.Call) -> Iterator[tuple[Local, Range]]:
        """Thousands of abilities may each call a table of thousands, so repeats are skipped."""
        table, given = call.table, tuple(map(self.of, call.args))
        if (table, given) not in self._given:
            self._given.add((table, given))
            for proc in filter(None, table.procs):
                yield from zip(proc.params, given, strict=True)
        if call.result:
            if table not in self._results or len(table.procs) <= _FEW_PROCS:
                results = (self.of(proc.result) for proc in table.procs if proc and proc.result)
                self._results[table] = reduce(join, results, (0, 0))
            yield call.result, self._results[table]

    def _imagined(self, pause: ir.Pause) -> Iterator[tuple[Local, Range]]:
        """An imagined world exchanges a frame's cards."""
        for local in pause.live:
            if local.type == ir.CARD:
                yield local, self.cards

    def _slots(self, zone: Expr) -> Range:
        low, high = self.of(zone)
        return NONE if any(self.layout.gaps[max(low, 0) : high + 1]) else 0, self.cards[1]

    def of(self, expr: Expr) -> Range:
        """The values that an expression can give, if it does not fail."""
        if isinstance(expr, Const):
            return expr.value, expr.value
        if isinstance(expr, Local):
            return self.known.get(expr, (0, 0))
        if isinstance(expr, ir.Load):
            return self.known[expr.array]
        if (found := self._of_table(expr)) is None:
            found = _of_numbers(expr.name, [self.of(arg) for arg in expr.args])
        if inside(found, ANY):
            return found
        if expr.site == NONE or found[0] > HIGH or found[1] < LOW:
            return ANY
        return max(found[0], LOW), min(found[1], HIGH)

    def _of_table(self, expr: ir.Op) -> Range | None:
        layout = self.layout
        match expr.name, expr.args:
            case "face_up" | "public" | "watched", _:
                return TRUTH
            case "players", _:
                return layout.players, layout.players
            case "offered", _:
                return 0, ir.MAX_OFFERS
            case "zone", (Const(kind), _):
                base = layout.bases[kind]
                return base, base + layout.count(self.program.zones[kind].per) - 1
            case "zone" | "where", _:
                return 0, len(layout.kinds) - 1
            case "kind", _:
                return 0, len(layout.bases) - 1
            case "owner", _:
                return NONE, max(layout.owners)
            case "size", _:
                return 0, self.program.most_slots
            case "slot", _:
                return 0, self.program.most_slots - 1
            case "card_at", (zone, _):
                return self._slots(zone)
            case "seen_by", _:
                return 0, ALL
            case "length", (Local() as items,):
                return 0, items.capacity
            case "item", (items, _):
                return self.of(items)
        return None


def _counted_up(stmt: ir.Stmt) -> Local | None:
    """The local to which a statement adds one, unchecked."""
    match stmt:
        case ir.Set(local, ir.Op("add", (first, Const(1)), ir.NONE)) if first is local:
            return local
    return None


def _of_numbers(name: str, args: list[Range]) -> Range:
    left, right = args[0], args[-1]
    natural = left[0] >= 0 and right[0] >= 0
    match name:
        case "eq" | "ne" | "lt" | "le" | "not":
            return _compared(name, left, (0, 0) if name == "not" else right)
        case "select" if left[0] == left[1]:
            return args[1] if left[0] else right
        case "add" | "sub" | "mul":
            return exact(name, left, right)
        case "floordiv" if right[0] > 0:
            return min(left[0], 0), max(left[1], 0)
        case "mod" if right[0] >= 0:
            return 0, max(0, right[1] - 1)
        case "min":
            return min(left[0], right[0]), min(left[1], right[1])
        case "max":
            return max(left[0], right[0]), max(left[1], right[1])
        case "and" if right == (0, 0) or left == (0, 0):
            return 0, 0
        case "and":
            return join((0, 0), right)
        case "or" | "select" | "blend":
            return join(args[-2], right)
        case "band" if left[0] >= 0 or right[0] >= 0:
            return 0, min(high for low, high in args if low >= 0)
        case "bor" if natural:
            return 0, (1 << max(left[1], right[1]).bit_length()) - 1
        case "shl" if left == (1, 1):
            return 1, 1 << max(0, min(right[1], 62))
        case "some":
            return (0, max(0, left[1])) if left[0] == NONE else left
    return ANY


def _compared(name: str, left: Range, right: Range) -> Range:
    low, high = exact("sub", left, right)
    if name in ("lt", "le"):
        return int(high < (name == "le")), int(low < (name == "le"))
    always, ever = int(low == high == 0), int(low <= 0 <= high)
    return (1 - ever, 1 - always) if name == "ne" else (always, ever)
