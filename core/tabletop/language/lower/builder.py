"""The place where IR is written, with the limits that keep a stranger's ruleset small."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from tabletop import ir
from tabletop.errors import LoadError, Problem, Span, mistake
from tabletop.ir import NUMBER, Const, Expr, Local, Stmt, Type
from tabletop.ir.folding import ONE, PLAYERS, ZERO, op
from tabletop.language.symbols.symbols import Edition, Guard, Symbols
from tabletop.problem_codes import ProblemCode
from tabletop.source.nodes import Node

MAX_SIZE = 40_000
SIZE_PER_ABILITY = 400
MAX_DEPTH = 44  # these two keep generated Python within what its compiler takes
MAX_LOOPS = 19
MAX_NESTING = 60
MAX_LIST = 20_000
MAX_PROBLEMS = 200
_FLOOR, _MOST_LAPS = Const(-ir.FUEL), Const(4 * ir.FUEL)
_LOGGED = frozenset(("put", "swap", "turn", "look", "show", "shuffle", "rotate", "say"))


class CheckingStopped(LoadError):
    """Checking cannot usefully go on."""


@dataclass(frozen=True, slots=True)
class Probe:
    """While set, reading anything hidden sets `flag` and leaves the block `label`.

    If it is `fresh`, every card was found under this probe, so none was named by a secret.
    """

    label: int
    flag: Local | None = None
    subject: Expr | None = None
    fresh: bool = False


@dataclass(slots=True)
class Reading:
    """If some code may have read a secret, `known_to` holds the seats that saw all that it read."""

    known_to: Local | None = None


@dataclass(slots=True)
class Directions:
    """What the rules do with the order of play. `against` has each counterclockwise loop."""

    against: list[Span] = field(default_factory=list)
    reversals: list[Span] = field(default_factory=list)
    outside_turns: bool = False  # the step that is being read is in no turn
    neighbours_outside_turns: bool = False
    asks_several: bool = False


class Builder:
    """Collects statements, problems and the tables that statements refer to."""

    def __init__(self, symbols: Symbols) -> None:
        self.symbols = symbols
        self.problems: list[Problem] = []
        self.sites: dict[Problem, int] = {}
        self.texts: dict[ir.Text, int] = {}
        self.span = Span("")
        self.pure = False  # no chance can happen here
        self.setting_up = False
        self.quiet = False  # tables leave out the log's lines for what is emitted
        self.answering = 0  # how many answers the steps that are being read follow from
        self.probe: Probe | None = None
        self.traits_read: list[Expr] = []  # the cards whose traits were read, in order
        self.hidden_reads = 0
        self.witnesses: Local | None = None  # narrowed to the seats that see all that is read
        # The same for what plugins and formulas read, which then is not among `hidden_reads`.
        self.plugin_witnesses: Local | None = None
        self.needs_order: list[tuple[frozenset[int], Span]] = []
        self.shuffled: set[int] = set()
        self.resolved: set[str] = set()
        self.unfolding: list[str] = []
        self.needed: set[str] = set()
        self.directions = Directions()
        self.periods: dict[str, bool] = {}  # turns, rounds and phases, and whether each has an end
        self.periods_named: list[tuple[Node, bool]] = []  # and whether that needs it to have one
        self.moments_named: list[Node] = []
        self.most_slots = 0  # that an `at` can give a zone with gaps
        self.allowance = MAX_SIZE
        self.spent_on_formulas = 0
        self._block: list[Stmt] = []
        self._outer: list[list[Stmt]] = []  # the blocks around it
        self._ids = count()
        self._loops = self._nesting = 0

    def report(self, error: LoadError) -> None:
        """Keep an error's problems, so that checking can go on."""
        self.problems += (p for p in error.problems if p not in self.problems)
        if isinstance(error, CheckingStopped) or len(self.problems) >= MAX_PROBLEMS:
            raise CheckingStopped(self.problems[:MAX_PROBLEMS])

    @contextmanager
    def recovering(self) -> Iterator[None]:
        """Report an error in the block and carry on after it."""
        try:
            yield
        except LoadError as error:
            self.report(error)

    @contextmanager
    def nested(self, span: Span) -> Iterator[None]:
        """Count one more step or piece of an expression against the limits."""
        outer = self.nest(span)
        try:
            yield
        finally:
            self.unnest(outer)

    def nest(self, span: Span) -> Span:
        """Begin what `nested` does, where a `with` costs too much. Give the result to `unnest`."""
        self.allowance -= 1
        if self.allowance < 0:
            hint = "terms and procedures are written out wherever they are used; nest them less"
            raise CheckingStopped([Problem("limit", span, "the rules are too large", hint)])
        if self._nesting >= MAX_NESTING:
            raise mistake(
                "limit", span, f"this is nested more than {MAX_NESTING} deep", "split it up"
            )
        outer, self.span = self.span, span
        self._nesting += 1
        return outer

    def unnest(self, outer: Span) -> None:
        self._nesting -= 1
        self.span = outer

    def trap(self, span: Span, message: str, purpose: str) -> None:
        """Warn that format 1 does something here that its reader would not expect."""
        trap = Problem("format-1", span, message, f"write `tabletop: 2` {purpose}", "warning")
        if trap not in self.symbols.traps:
            self.symbols.traps.append(trap)

    def need(self, word: str) -> bool:
        """Ask that steps prepare for a word, and return whether they did.

        If not, the rules are read once more. So games without the word pay nothing for it.
        """
        self.needed.add(word)
        return word in self.symbols.uses

    def table(self, name: str, numbers: Callable[[], Iterable[int]]) -> ir.Array:
        """A fixed list of numbers, which is worked out the first time that it is needed."""
        key, internals = f"table of {name}", self.symbols.internals
        if key not in internals:
            internals[key] = ir.Array(key, "table", NUMBER, tuple(map(int, numbers())))
        return internals[key]

    def unshown(self, name: str, per: ir.Per, type: Type) -> ir.Array:
        """A variable of our own, which a seat knows only if it can work it out."""
        array = ir.Array(name, per, type, (type.empty,), "variable", shown=False)
        return self.symbols.internals.setdefault(name, array)

    def emit(self, *stmts: Stmt) -> None:
        for stmt in stmts:
            if isinstance(stmt, (ir.Do, ir.Chance)) and stmt.span is None:
                stmt.span = self.span
        self._block += stmts

    def do(self, name: ir.EffectName, *args: Expr | int, site: int = ir.NONE) -> None:
        given = tuple([Const(a) if isinstance(a, int) else a for a in args])
        self.emit(ir.Do(name, given, site, quiet=self.quiet and name in _LOGGED))

    def track(self, name: ir.EffectName, *args: Expr | int) -> None:
        """Emit an effect that only logs and knowledge need."""
        with self.tracked_only():
            self.do(name, *args)

    def site(
        self, code: ProblemCode, message: str, hint: str = "", span: Span | None = None
    ) -> int:
        """Register something that can go wrong in play."""
        return self.sites.setdefault(
            Problem(code, span or self.span, message, hint), len(self.sites)
        )

    def overflow(self, span: Span | None = None) -> int:
        """The site for a sum or a product that grows too large."""
        return self.site("arithmetic", "this grows too large", span=span)

    def text(self, text: ir.Text) -> int:
        return self.texts.setdefault(text, len(self.texts))

    def label(self) -> int:
        return next(self._ids)

    def local(self, type: Type, value: Expr | None = None) -> Local:
        """Make a local, and set it if a value is given."""
        local = Local(next(self._ids), type, span=self.span)
        if value is not None:
            self.set(local, value)
        return local

    def keep(self, type: Type, value: Expr) -> Expr:
        """Work a value out now, so that later steps cannot change it."""
        return (
            value
            if isinstance(value, (Const, Local)) or value == PLAYERS
            else self.local(type, value)
        )

    def set(self, local: Local, value: Expr) -> None:
        self._block.append(ir.Set(local, value))

    def new_list(self, type: Type, most: int) -> Local:
        local = Local(next(self._ids), type, max(1, min(most, MAX_LIST)), span=self.span)
        self.set(local, ZERO)
        return local

    def append(self, items: Local, value: Expr) -> None:
        site = self.site("limit", f"this list grew past {items.capacity:,} items")
        self.do("append", items, value, site=site)

    def internal(self, name: str, index: Expr = ZERO) -> Expr:
        return ir.Load(self.symbols.internals[name], index)

    def set_internal(
        self, name: str, value: Expr, index: Expr = ZERO, *, keep_fixed: bool = False
    ) -> None:
        """Store a built-in value. With `keep_fixed`, only if some other step changes it."""
        self.emit(ir.Store(self.symbols.internals[name], index, value, keep_fixed))

    def spend(self, amount: Expr) -> None:
        site = self.site(
            "limit", "this takes too much work between two decisions", "use fewer nested lists"
        )
        self.emit(ir.Do("spend", (amount, _FLOOR), site))

    def leave(self, label: int, test: Expr = ONE) -> None:
        """Leave a block or loop, if the test holds."""
        with self.when(test):
            self.emit(ir.Break(label))

    def read_hidden(self, seen_by: Expr) -> None:
        """Note that what comes next depends on something that only these seats may see."""
        self.hidden_reads += 1
        if self.witnesses:
            self.set(self.witnesses, op("band", self.witnesses, seen_by))
        if self.probe:
            with self.when(op("not", op("band", seen_by, ir.ONLOOKER))):
                if self.probe.flag:
                    self.set(self.probe.flag, ONE)
                self.emit(ir.Break(self.probe.label))

    def read_in_play(self, seen_by: Callable[[], Expr]) -> None:
        """Note a read that only running it shows. Where that matters, `seen_by` emits the run."""
        if not (self.probe or self.witnesses or self.plugin_witnesses):
            return self.read_hidden(ZERO)
        seats = seen_by()
        if self.plugin_witnesses:
            return self.set(self.plugin_witnesses, op("band", self.plugin_witnesses, seats))
        return self.read_hidden(seats)

    def guard(self, step: Node, key: str) -> Callable[[Type, Expr], Expr]:
        """Begin a key that decides what runs. Pass its value through the function that is given.

        If it may have read a secret, its locals are noted, so that `check` can trace a test to it.
        """
        first, reads, faces = self.label(), self.hidden_reads, len(self.traits_read)

        def end(type: Type, value: Expr) -> Expr:
            if self.hidden_reads == reads or isinstance(value, Const):
                return value
            guard, last = Guard(key, step[key].span, len(self.traits_read) > faces), self.label()
            held = value if isinstance(value, Local) and value.capacity else self.local(type, value)
            self.symbols.guards |= dict.fromkeys([*range(first, last), held.id], guard)
            return held

        return end

    @contextmanager
    def witnessing(self, since: Edition = Edition.FIRST) -> Iterator[Reading]:
        """Note who sees all that the block reads, from this edition on. It is known afterwards."""
        reading = Reading()
        if self.symbols.edition < since:
            yield reading
            return
        outer, reads = self.witnesses, self.hidden_reads
        self.witnesses = witnesses = self.local(NUMBER, Const(-1))
        try:
            yield reading
        finally:
            self.witnesses = outer
        if self.hidden_reads > reads:
            reading.known_to = witnesses

    def capture(self, *, loop: bool = False) -> AbstractContextManager[list[Stmt], None]:
        """Collect what is emitted into a block of its own."""
        return _Capture(self, loop)

    def open_block(self, loop: bool) -> list[Stmt]:
        if len(self._outer) >= MAX_DEPTH or self._loops + loop > MAX_LOOPS:
            raise mistake(
                "limit", self.span, "steps and lists are nested too deeply here", "split it up"
            )
        self._outer.append(self._block)
        self._block = []
        self._loops += loop
        return self._block

    def close_block(self, loop: bool) -> list[Stmt]:
        body, self._block = self._block, self._outer.pop()
        self._loops -= loop
        return body

    @contextmanager
    def purely(self, probe: Probe | None = None) -> Iterator[None]:
        """Emit code in which no chance can happen."""
        outer = self.pure, self.probe
        self.pure, self.probe = True, probe
        try:
            yield
        finally:
            self.pure, self.probe = outer

    def quietly(self, wanted: bool = True) -> AbstractContextManager[None]:
        """Emit effects whose lines tables leave out of the log, if that is wanted."""
        return self._with_quiet(self.quiet or wanted)

    def aloud(self) -> AbstractContextManager[None]:
        """Emit lines that are shown even inside a quiet step."""
        return self._with_quiet(False)

    @contextmanager
    def _with_quiet(self, quiet: bool) -> Iterator[None]:
        outer, self.quiet = self.quiet, quiet
        try:
            yield
        finally:
            self.quiet = outer

    @contextmanager
    def following_an_answer(self) -> Iterator[None]:
        self.answering += 1
        try:
            yield
        finally:
            self.answering -= 1

    def branch(self, test: Expr, then: list[Stmt], otherwise: list[Stmt]) -> None:
        if isinstance(test, Const):
            self.emit(*(then if test.value else otherwise))
        else:
            self.emit(ir.If(test, then, otherwise))

    def when(self, test: Expr) -> AbstractContextManager[Any, None]:
        return _Capture(self, False, test)

    @contextmanager
    def tracked_only(self, subject: Local | None = None) -> Iterator[None]:
        with self.capture() as body, self.purely():
            yield
        self.emit(ir.TrackedOnly(body, subject))

    @contextmanager
    def loop(self) -> Iterator[int]:
        """Emit a loop that runs until it is left."""
        label = self.label()
        hint = "give it an `until` that comes true, or a decision"
        site = self.site("endless-loop", "this goes round for ever without asking anyone", hint)
        with self.capture(loop=True) as body:
            self.do("spend", ir.LAP, 0, site=site)
            yield label
        self.emit(ir.Loop(label, body))

    @contextmanager
    def block(self) -> Iterator[int]:
        """Emit a block that can be left early."""
        label = self.label()
        with self.capture(loop=True) as body:
            yield label
        if any(isinstance(stmt, ir.Break) and stmt.label == label for stmt in ir.walk(body)):
            self.emit(ir.Loop(label, [*body, ir.Break(label)]))
        else:
            self.emit(*body)

    @contextmanager
    def counting(self, stop: Expr, start: Expr = ZERO) -> Iterator[Local]:
        """Emit a loop from `start` up to, not including, `stop`."""
        stop, start = self.keep(NUMBER, stop), self.keep(NUMBER, start)
        laps = stop
        if start != ZERO:
            laps = op("sub", stop, start, site=self.site("limit", "this range is too large"))
        sized = stop == PLAYERS and isinstance(start, Const)
        self.spend(PLAYERS if sized else op("max", op("min", laps, _MOST_LAPS), ZERO))
        local = self.local(NUMBER)
        with self.capture(loop=True) as body:
            yield local
        self.emit(ir.For(self.label(), local, start, stop, body))

    @contextmanager
    def visiting(self, source: Expr, type: Type) -> Iterator[Local]:
        """Emit a loop over a zone's slots or a list's items."""
        is_list = isinstance(source, Local) and source.capacity
        self.spend(op("length" if is_list else "size", source))
        local = self.local(type)
        with self.capture(loop=True) as body:
            yield local
        self.emit(ir.Each(self.label(), local, source, body))


class _Capture:
    """A block that is being written. With a `test`, it is then emitted under that test.

    It is a class since a generator's `with` takes three times as long, and these are everywhere.
    """

    __slots__ = ("b", "loop", "test")

    def __init__(self, b: Builder, loop: bool, test: Expr | None = None) -> None:
        self.b, self.loop, self.test = b, loop, test

    def __enter__(self) -> list[Stmt]:
        return self.b.open_block(self.loop)

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        body = self.b.close_block(self.loop)
        if self.test is not None and failure is None:
            self.b.branch(self.test, body, [])
