"""A procedure as a flat list of steps with jumps, and what each of its branches could change."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import groupby
from typing import Any, Literal

from tabletop import ir
from tabletop.engine.knowledge.doubts import ANY, Value
from tabletop.engine.knowledge.open_runs import OpenRun, RunWriter, is_open
from tabletop.engine.knowledge.traced_expressions import Reader, reader
from tabletop.engine.knowledge.traced_table import TracedTable
from tabletop.engine.knowledge.traced_values import Locals
from tabletop.errors import Span

Kind = Literal["plain", "set", "branch", "jump", "next", "open"]
HotRun = Callable[..., int]  # it gives the step to go on from
IDLE = ("spend", "fail", "describe", "unfit", "fit")  # these change nothing that a seat knows
FEWEST_PARTS = 3  # of the expressions in an open run that is worth compiling


@dataclass(eq=False)
class Step:
    """A `branch` goes to `target` if its test fails, and a `next` when its loop is done.

    An `open` step has a `run`, which may do the work of the steps after it: see `open_runs`.
    It is `lengthy` if they loop or store; otherwise a hot run is quicker without it.
    An inference `reads` these locals. A loop in `any_order` gives the same whatever it meets first.
    After enough `visits`, a step is traced by a `hot` run, as are some after it: see `hot_runs`.
    """

    kind: Kind
    stmt: Any
    target: int = 0
    stretch: Stretch | None = None
    reads: tuple[ir.Local, ...] = ()
    any_order: bool = False
    lengthy: bool = False
    run: OpenRun = field(init=False, repr=False)
    visits: int = 0
    hot: HotRun | None = field(default=None, repr=False)

    @cached_property
    def operands(self) -> list[Reader]:
        return [reader(expr) for expr in ir.operands(self.stmt)]


@dataclass(frozen=True, slots=True)
class Changes:
    """All that some steps could do, whether or not they run.

    `arrays` has the values that they could write to each. With no line in any log, they could let
    bots infer a fact (`infers`), or sort zones: `sorts` has the order of each, or "any".
    Only writes and questions `bear_on_doubts`.
    """

    locals: frozenset[ir.Local]
    arrays: dict[ir.Array, set[Value]]
    prompts: frozenset[str]
    sorts: frozenset[str]
    infers: bool
    span: Span | None
    bear_on_doubts: bool


@dataclass(eq=False)
class Stretch:
    """The steps that a test decides on: its branches, and the rest of any loop that they leave."""

    rules: FlatRules
    steps: list[Step]
    start: int
    end: int

    @cached_property
    def changes(self) -> Changes:
        own = [step.stmt for step in self.steps[self.start : self.end] if step.stmt]
        reached, tables = own[:], set()
        for stmt in reached:
            if isinstance(stmt, ir.Call) and stmt.table not in tables:
                tables.add(stmt.table)
                reached += (s for proc in stmt.table.procs if proc for s in ir.walk(proc.body))
        asks = [stmt for stmt in reached if isinstance(stmt, ir.Ask)]
        arrays: dict[ir.Array, set[Value]] = {}
        for stmt in reached:
            if isinstance(stmt, ir.Store):
                arrays.setdefault(stmt.array, set()).add(constant_stored(stmt))
        return Changes(
            frozenset(local for stmt in own for local in _written(stmt)),
            arrays,
            frozenset(ask.prompt for ask in asks),
            frozenset(filter(None, map(self.rules.order_sorted, reached))),
            any(isinstance(stmt, ir.TrackedOnly) and stmt.subject for stmt in reached),
            self.rules.program.sites[asks[0].site].span if asks else None,
            bool(arrays or asks),
        )


@dataclass(slots=True)
class _Loop:
    label: int
    start: int
    repeats: bool
    final: bool
    exits: list[int] = field(default_factory=list)  # the steps that leave it
    stretches: list[Stretch] = field(default_factory=list)  # those that end with it


class FlatRules:
    """Flattens each procedure when it is first needed. `places` has the step of each pause."""

    def __init__(self, program: ir.Program) -> None:
        self.program = program
        self.places: dict[int, int] = {}
        self._flat: dict[ir.Proc, list[Step]] = {}

    def steps(self, proc: ir.Proc) -> list[Step]:
        if proc not in self._flat:
            steps = _Flattening(self, proc).steps
            self._flat.setdefault(proc, steps)  # only when whole, as bots think on several threads
        return self._flat[proc]

    @cached_property
    def inserts(self) -> bool:
        """Whether any step puts a card elsewhere than on top."""
        return any(
            isinstance(stmt, ir.Do) and stmt.name == "put" and stmt.args[2] != ir.Const(ir.NONE)
            for proc in self.program.procs
            for stmt in ir.walk(proc.body)
        )

    @cached_property
    def arrays_read(self) -> set[ir.Array]:
        """Those that the rules read, and any that a plugin's function could."""
        procs = self.program.procs
        parts = (part for proc in procs for part in ir.evaluated(proc.body))
        read = {part.array for part in parts if isinstance(part, ir.Load)}
        if any(isinstance(stmt, ir.Callback) for proc in procs for stmt in ir.walk(proc.body)):
            read |= {array for array in self.program.arrays if array.role != "internal"}
        return read

    @cached_property
    def procs_that_load(self) -> dict[ir.Load, set[ir.Proc]]:
        found: dict[ir.Load, set[ir.Proc]] = {}
        for proc in self.program.procs:
            for part in ir.evaluated(proc.body):
                if isinstance(part, ir.Load) and not part.array.fixed:
                    found.setdefault(part, set()).add(proc)
        return found

    def order_sorted(self, stmt: ir.Stmt) -> str | None:
        match stmt:
            case ir.Do(name="sort", args=(ir.Op("zone", (ir.Const(kind), _)), *_)):
                return self.program.zones[kind].order
            case ir.Do(name="sort"):
                return "any"
        return None


class _Flattening:
    """Makes the `steps` of one procedure."""

    def __init__(self, rules: FlatRules, proc: ir.Proc) -> None:
        self.rules, self.proc = rules, proc
        self.steps: list[Step] = []
        self._block(proc.body, [], proc is not rules.program.main)

    def _block(self, block: list[ir.Stmt], loops: list[_Loop], asks_later: bool) -> None:
        """`asks_later`: a decision can come after the block."""
        steps, done = self.steps, 0
        last_ask = max((at for at, stmt in enumerate(block) if _may_ask(stmt)), default=-1)
        for all_open, group in groupby(block, is_open):
            run, first = list(group), len(steps) + 1
            if at_once := all_open and len(ir.evaluated(run)) >= FEWEST_PARTS:
                lengthy = any(
                    isinstance(s, ir.Loop | ir.For | ir.Each | ir.Store) for s in ir.walk(run)
                )
                steps.append(Step("open", None, lengthy=lengthy))
            for at, stmt in enumerate(run, done):
                self._statement(stmt, loops, asks_later or at < last_ask)
            if at_once:
                steps[first - 1].run = partial(self._first_run, run, first, len(steps))
            done += len(run)

    def _first_run(
        self, run: list[ir.Stmt], first: int, end: int, table: TracedTable, held: Locals
    ) -> int:
        """Compile an open run, which takes this one's place."""
        own, steps = _mentions(run), self.steps
        shared = {local for local, count in own.items() if count < self._all_mentions[local]}
        inner = {
            stmt.label for stmt in ir.walk(run) if isinstance(stmt, ir.Loop | ir.For | ir.Each)
        }
        exits: dict[ir.Stmt, int] = {
            stmt: at
            for at in range(first, end)
            if isinstance(stmt := steps[at].stmt, ir.Break) and stmt.label not in inner
        }
        compiled = RunWriter(table.layout, shared, exits).compiled(run, first, end)
        steps[first - 1].run = compiled
        return compiled(table, held)

    @cached_property
    def _all_mentions(self) -> Counter[ir.Local]:
        proc = self.proc
        from_outside = filter(None, (*proc.params, *proc.unset, proc.result))
        return _mentions(proc.body) + Counter(from_outside)

    def _statement(self, stmt: ir.Stmt, loops: list[_Loop], later: bool) -> None:
        steps = self.steps
        match stmt:
            case ir.If():
                self._if(stmt, loops, later)
            case ir.Loop() | ir.For() | ir.Each():
                self._loop(stmt, loops, later)
            case ir.Break():
                loop = next(loop for loop in loops if loop.label == stmt.label)
                loop.exits.append(len(steps))
                steps.append(Step("jump", stmt))
            case ir.TrackedOnly(subject=None):
                self._block(stmt.body, loops, later)
            case ir.TrackedOnly():
                steps.append(Step("plain", stmt, reads=_from_outside(stmt)))
            case ir.Set() if not stmt.local.capacity:
                steps.append(Step("set", stmt))
            case ir.Do() if stmt.name in IDLE or (stmt.name == "say" and not stmt.args[2:]):
                pass
            case _:
                if isinstance(stmt, ir.Pause):
                    self.rules.places[stmt.id] = len(steps)
                stretch = Stretch(self.rules, steps, len(steps), len(steps) + 1)
                steps.append(Step("plain", stmt, stretch=stretch))

    def _if(self, stmt: ir.If, loops: list[_Loop], later: bool) -> None:
        steps = self.steps
        stretch = Stretch(self.rules, steps, len(steps), 0)
        steps.append(branch := Step("branch", stmt, stretch=stretch))
        self._block(stmt.then, loops, later)
        if stmt.otherwise:
            steps.append(jump := Step("jump", None))
        branch.target = len(steps)
        if stmt.otherwise:
            self._block(stmt.otherwise, loops, later)
            jump.target = len(steps)
        _extend(stretch, loops)

    def _loop(self, stmt: ir.Loop | ir.For | ir.Each, loops: list[_Loop], later: bool) -> None:
        counted = not isinstance(stmt, ir.Loop)
        if counted and any(isinstance(s, ir.Do) and s.name == "fit" for s in ir.walk(stmt.body)):
            return  # a `tell` tries its question on every card there is
        steps = self.steps
        stretch = Stretch(self.rules, steps, len(steps), 0)
        if counted:
            sets = (s.local.any_order for s in ir.walk(stmt.body) if isinstance(s, ir.Set))
            steps.append(Step("plain", stmt, stretch=stretch, any_order=any(sets)))
        repeats = counted or not isinstance(stmt.body[-1], ir.Break)
        # To leave a loop after which nobody is asked is to end the game, which all see.
        final = not later and _may_ask(stmt)
        loop = _Loop(stmt.label, len(steps), repeats, final)
        if counted:
            loop.exits.append(len(steps))
            steps.append(Step("next", stmt))
        self._block(stmt.body, [*loops, loop], later or (repeats and _may_ask(stmt)))
        steps.append(Step("jump", None, loop.start))
        for at in loop.exits:
            steps[at].target = len(steps)
        for inner in (*loop.stretches, stretch):
            _extend(inner, loops)


def constant_stored(stmt: ir.Store) -> Value:
    """`ANY` for a card's value even so, as a log's line does not say which copy it is about."""
    return (
        stmt.value.value if isinstance(stmt.value, ir.Const) and stmt.array.per != "card" else ANY
    )


def _extend(stretch: Stretch, loops: list[_Loop]) -> None:
    """Let a stretch end here, or with the outermost of the loops that its steps can leave."""
    stretch.end = len(stretch.steps)
    for depth, loop in enumerate(loops):
        if loop.exits and loop.exits[-1] >= stretch.start and not loop.final:
            loop.stretches.append(stretch)
            stretch.start = min([stretch.start, *(x.start for x in loops[depth:] if x.repeats)])
            return


def _from_outside(inference: ir.TrackedOnly) -> tuple[ir.Local, ...]:
    """The locals that an inference reads, but for those whose secrecy it tests itself."""
    inside = {local for stmt in ir.walk(inference.body) for local in _written(stmt)}
    read = {part for part in ir.evaluated(inference.body) if isinstance(part, ir.Local)}
    return tuple(local for local in read - inside if not local.known_to)


def _mentions(block: list[ir.Stmt]) -> Counter[ir.Local]:
    """How often each local is read or written."""
    reads = Counter(part for part in ir.evaluated(block) if isinstance(part, ir.Local))
    return reads + Counter(local for stmt in ir.walk(block) for local in _written(stmt))


def _may_ask(stmt: ir.Stmt) -> bool:
    return any(isinstance(s, ir.Ask | ir.Call) and s.id for s in ir.walk([stmt]))


def _written(stmt: ir.Stmt) -> tuple[ir.Local, ...]:
    match stmt:
        case ir.Do(name="append" | "set_item", args=(ir.Local() as items, *_)):
            return (items,)
    return ir.assigned_by(stmt)
