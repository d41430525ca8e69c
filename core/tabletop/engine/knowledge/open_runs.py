"""Statements that touch no card are run untraced, whenever all that they read is known to all.

Most of what rules do is such counting of seats and turns. It makes no secret and tells none, so the
back end's own code for it leaves the tracer just where its steps would have.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping
from typing import Any

from tabletop import ir
from tabletop.backends.memory_layout import Layout
from tabletop.backends.python.codegen import Writer
from tabletop.engine.knowledge.traced_table import TracedTable
from tabletop.engine.knowledge.traced_values import Locals, Traced

OpenRun = Callable[[TracedTable, Locals], int]  # it gives the step to go on from

_OPEN = ("and", "or", "select", "some", "players", "zone", "kind", "owner", "size")


def is_open(stmt: ir.Stmt) -> bool:
    """Whether a statement, with all those inside it, has to do only with numbers."""
    match stmt:
        case ir.Do(name="spend" | "fail"):
            return True
        case ir.Set():
            allowed = not stmt.local.capacity
        case ir.Store():
            allowed = is_number(ir.Load(stmt.array, stmt.index))
        case ir.Each():
            allowed = stmt.local.type == ir.CARD  # so its body can only count the slots
        case ir.Do(name="say") | ir.TrackedOnly(subject=None):
            allowed = True
        case _:
            allowed = isinstance(stmt, ir.If | ir.Loop | ir.For | ir.Break)
    return (
        allowed
        and all(map(is_number, ir.parts(ir.operands(stmt))))
        and all(is_open(inner) for block in ir.blocks(stmt) for inner in block)
    )


def is_number(expr: ir.Expr) -> bool:
    match expr:
        case ir.Local():
            return expr.type != ir.CARD and not expr.capacity
        case ir.Load(array):
            return array.type != ir.CARD and array.per != "card"
        case ir.Op(name):
            return name in _OPEN or bool(ir.OPERATIONS[name].evaluate)
    return True


class RunWriter(Writer):
    """Writes a run of open statements. Only its `shared` locals are kept in the traced frame.

    `exits` has the step for each `Break` that leaves the run.
    """

    def __init__(
        self, layout: Layout, shared: Container[ir.Local], exits: Mapping[ir.Stmt, int]
    ) -> None:
        super().__init__(layout, {})
        self._shared, self._exits = shared, exits
        self._reads: dict[str, None] = {}
        self._offsets: set[int] = set()

    def compiled(self, block: list[ir.Stmt], first: int, end: int) -> OpenRun:
        """It gives `end` when done. Where it could meet a secret, it just gives `first`."""
        if any(isinstance(s, ir.For | ir.Each) and s.local in self._shared for s in ir.walk(block)):
            return lambda table, held: first  # a loop's own local is always one of Python's
        self.block(block)
        secrets = [f"(x := {local}).secret or x.blurred or x.is_card" for local in self._reads]
        secrets += ["not table.memory.keys().isdisjoint(OFFSETS)"] if self._offsets else []
        source = [
            "def run(table, held):",
            f" if {' or '.join(secrets) or False}: return {first}",
            " Z, M, leaving = table.machine.zones, table.machine.memory, -1",
            *(line.replace("zone_id(", "table.layout.zone_id(") for line in self.lines),
            f" return {end}",
        ]
        scope: dict[str, Any] = {
            "__builtins__": {f.__name__: f for f in (min, max, len, range, Traced)},
            **{"KINDS": self.layout.kinds, "OWNERS": self.layout.owners, "OFFSETS": self._offsets},
            **{name: getattr(thing, "start", thing) for thing, name in self.names.items()},
        }
        exec(compile("\n".join(source), "<open rules>", "exec"), scope)
        run: OpenRun = scope["run"]
        return run

    def _named(self, thing: ir.Local | ir.Array) -> str:
        return self.names.setdefault(thing, f"g{len(self.names)}")

    def expr(self, expr: ir.Expr) -> str:
        match expr:
            case ir.Local() if expr in self._shared:
                self._reads[held := f"held[{self._named(expr)}]"] = None
                return f"{held}.value"
            case ir.Load(array) if array.fixed:
                self._named(array)
            case ir.Load(array):
                offset = self.layout.offsets[array]
                self._offsets.update(range(offset, offset + self.layout.count(array.per)))
            case ir.Op("some", (one,)):
                return self.expr(one)
            case ir.Op(name, args):
                expr = ir.Op(name, args)  # unchecked, as the past did not fail
        return super().expr(expr)

    def statement(self, stmt: ir.Stmt) -> None:
        match stmt:
            case ir.Set() if stmt.local in self._shared:
                self.line(f"held[{self._named(stmt.local)}] = Traced({self.expr(stmt.value)})")
            case ir.Break() if stmt in self._exits:
                self.line(f"return {self._exits[stmt]}")
            case ir.TrackedOnly():
                self.block(stmt.body)
            case ir.Do():
                for arg in stmt.args if stmt.name == "say" else ():
                    self.expr(arg)  # it is read, since to say a secret tells it
            case _:
                super().statement(stmt)
