"""Steps that are traced often, written as Python so that they are not looked up one by one.

A hot run does just what `Tracer._run_frame` and the readers of `traced_expressions` would, and
calls the same methods. It saves choosing among kinds of step, and making a `Traced` for each part
of a sum. Only numbers and names of our own making enter its source.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tabletop import ir
from tabletop.backends.memory_layout import Layout
from tabletop.backends.python.codegen import Writer
from tabletop.engine.knowledge.flat_rules import HotRun, Step
from tabletop.engine.knowledge.traced_effects import method_for
from tabletop.engine.knowledge.traced_expressions import READINGS, reader
from tabletop.engine.knowledge.traced_values import Traced

CALLED = -1  # in place of the step to go on from: another procedure has begun
MOST_STEPS = 24  # runs may overlap, so this bounds how often a step is written
DEEPEST = 12  # Python limits nesting, so what lies deeper in an expression is left to its reader
_BLANKS = ir.Local(0, ir.NUMBER), ir.Local(1, ir.NUMBER)


class _Term(NamedTuple):
    """Source for a value, for the masks whose union is its secret, and for its `Traced` if made."""

    value: str
    secrets: tuple[str, ...] = ()
    whole: str | None = None
    may_be_card: bool = False

    @property
    def secret(self) -> str:
        return " | ".join(dict.fromkeys(self.secrets)) or "0"


class HotWriter(Writer):
    """Writes the steps from `first` up to a jump or a loop. It goes round a loop that it begins.

    `enter` and the `statements` are the tracer's methods.
    """

    def __init__(
        self,
        layout: Layout,
        steps: list[Step],
        first: int,
        enter: Callable[..., None],
        statements: Mapping[type, Callable[..., None]],
    ) -> None:
        super().__init__(layout, {})
        self._steps, self._first, self._enter, self._statements = steps, first, enter, statements
        self._ends = {step.stretch.end for step in steps if step.stretch}

    def compiled(self) -> HotRun:
        with self.under("while True"):
            at = self._first
            while self._step(self._steps[at], at + 1):
                at += 1
                too_far = at in (len(self._steps), self._first + MOST_STEPS)
                if too_far or self._steps[at].kind == "next":
                    self.line(f"return {at}")
                    break
                self._stop_if_watched(at)
        source = "\n".join(["def run(tracer, frame, table, held, obscured):", *self.lines])
        scope: dict[str, Any] = {name: thing for thing, name in self.names.items()}
        scope["__builtins__"] = {f.__name__: f for f in (min, max, len, next, Traced)}
        exec(compile(source, "<hot rules>", "exec"), scope)
        run: HotRun = scope["run"]
        return run

    def _named(self, thing: object) -> str:
        return self.names.setdefault(thing, f"g{len(self.names)}")

    # Steps.

    def _step(self, step: Step, after: int) -> bool:
        """Return whether the step `after` it can come next."""
        match step.kind:
            case "jump":
                self._go_to(step.target)
                return False
            case "open" if step.lengthy:
                with self.under("if not (tracer.unaware or obscured)"):
                    run = f"{self._named(step)}.run(table, held)"
                    self.line(f"if (at := {run}) != {after}: return at")
            case "branch":
                self._branch(step, after)
            case "set":
                self.line(f"held[{self._named(step.stmt.local)}] = {self._set(step.stmt.value)}")
            case "next":
                with self.under(f"if not (x := next(frame.loops[{step.stmt.label}], None))"):
                    self._go_to(step.target)
                self.line(f"held[{self._named(step.stmt.local)}] = x")
            case "plain":
                return self._plain(step, after)
        return True

    def _stop_if_watched(self, at: int) -> None:
        if at in self._ends:
            self.line(f"if frame.watch <= {at}: return {at}")

    def _go_to(self, at: int) -> None:
        step = self._steps[at] if at < len(self._steps) else None
        if step and step.kind == "jump" and step.target == self._first:
            self.line(f"if frame.watch <= {at}: return {at}")
            at = step.target
        self.line("continue" if at == self._first else f"return {at}")

    def _set(self, value: ir.Expr) -> str:
        term = self._term(value)
        if term.whole:
            return f"{term.whole}.hidden_from(tracer.unaware) if tracer.unaware else {term.whole}"
        return self._whole(term._replace(secrets=(*term.secrets, "tracer.unaware")))

    def _branch(self, step: Step, after: int) -> None:
        test, name = self._term(step.stmt.test), self._named(step)
        self.line(f"test, secret = {test.value}, {test.secret}")
        doubted = f"obscured and {name}.stretch.changes.bear_on_doubts"
        with self.under(f"if secret and secret & ~tracer.unaware or {doubted}"):
            self.line(f"frame.at = {after}")
            other = f"{step.target} if test else {after}"
            self.line(f"{self._named(self._enter)}(tracer, frame, {name}, secret, {other})")
        with self.under("if not test"):
            self._go_to(step.target)

    def _plain(self, step: Step, after: int) -> bool:
        stmt = step.stmt
        args = ", ".join(self._whole(self._term(expr)) for expr in ir.operands(stmt))
        if isinstance(stmt, ir.Do) and stmt.name != "finish":
            effect = self._named(method_for(stmt.name))
            self.line(f"{effect}(tracer.effects, tracer.unaware, {args})")
            return True
        self.line(f"frame.at = {after}")
        method = self._named(self._statements[type(stmt)])
        self.line(f"{method}(tracer, frame, {self._named(step)}, {args})")
        if isinstance(stmt, ir.Call):
            self.line(f"if frame.at != {after}: return {CALLED}")
        return not isinstance(stmt, ir.Ask | ir.Do)  # the game rests, or is over

    # Expressions. Whatever can note a read is written as a line at once, so reads keep their order.

    def expr(self, expr: ir.Expr) -> str:
        return f"{{{expr.id}}}" if isinstance(expr, ir.Local) else super().expr(expr)

    def _term(self, expr: ir.Expr, depth: int = 0) -> _Term:
        match expr:
            case ir.Const(value):
                return self._constant(value)
            case ir.Local():
                return self._kept(f"held[{self._named(expr)}]")
            case _ if depth > DEEPEST:
                return self._read(expr)
            case ir.Load(array, index):
                at = self._whole(self._term(index, depth + 1))
                return self._kept(f"table.load({self._named(array)}, {at}, {self._named(expr)})")
            case ir.Op("band", (_, ir.Const(ir.ONLOOKER))):
                return self._read(expr)
            case ir.Op("players"):
                return self._constant(self.layout.players)
            case ir.Op("zone", (ir.Const(kind), ir.Const(owner))):
                return self._constant(self.layout.zone_id(kind, owner))
            case ir.Op("and" | "or" | "select"):
                return self._short_circuit(expr, depth + 1)
        return self._applied(expr, [self._term(arg, depth + 1) for arg in expr.args])

    def _applied(self, op: ir.Op, args: list[_Term]) -> _Term:
        secrets = tuple(secret for arg in args for secret in arg.secrets)
        match op:
            case ir.Op("some"):
                return args[0]
            case ir.Op("size"):
                return _Term(f"len(table.machine.zones[{args[0].value}])", secrets)
            case ir.Op("zone", (ir.Const(kind), _)):
                count = self.layout.count(self.layout.program.zones[kind].per)
                return _Term(f"({self.layout.bases[kind]} + {args[1].value} % {count})", secrets)
        if not ir.OPERATIONS[op.name].evaluate:
            reading = self._named(READINGS[op.name])
            return self._kept(f"{reading}(table, {', '.join(map(self._whole, args))})")
        if len(args) == 2 and all(arg.may_be_card for arg in args):
            a, b = (arg.whole for arg in args)
            secrets += (f"({a}.blurred | {b}.blurred if {a}.is_card and {b}.is_card else 0)",)
        # The back end writes the sum, with a blank in place of each operand.
        form = self.expr(ir.Op(op.name, _BLANKS[: len(args)]))
        return _Term(form.format(*(arg.value for arg in args)), secrets)

    def _short_circuit(self, op: ir.Op, depth: int) -> _Term:
        found = self._kept(self._whole(self._term(op.args[0], depth)))
        heads = f"if {'not ' if op.name == 'or' else ''}{found.value}", "else"
        for head, expr in zip(heads, op.args[1:], strict=False):
            with self.under(head):
                rest = self._whole(self._term(expr, depth))
                self.line(f"{found.whole} = {rest}.hidden_from({found.secret})")
        return found

    def _constant(self, value: int) -> _Term:
        return _Term(f"({value:d})", (), self._named(Traced(value)))

    def _read(self, expr: ir.Expr) -> _Term:
        return self._kept(f"{self._named(reader(expr))}(table, held)")

    def _kept(self, source: str) -> _Term:
        self.line(f"{(name := f't{len(self.lines)}')} = {source}")
        return _Term(f"{name}.value", (f"{name}.secret",), name, may_be_card=True)

    def _whole(self, term: _Term) -> str:
        return term.whole or f"Traced(+{term.value}, {term.secret})"
