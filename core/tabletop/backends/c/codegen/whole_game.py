"""A whole game as one C file."""

from __future__ import annotations

from tabletop import ir
from tabletop.backends.c.codegen.expressions import Expressions, name_of
from tabletop.backends.c.codegen.header import Shape, shipped, table
from tabletop.backends.c.codegen.procedures import Writer, signature
from tabletop.backends.c.codegen.ranges import Ranges
from tabletop.backends.c.codegen.reachability import Reachable, Unavailable
from tabletop.ir import MAX_CALLS
from tabletop.ir.fuel import LITTLE_FUEL

MAX_STATEMENTS = 20_000
MAX_IN_ONE = 4_000  # a compiler's time grows faster than a function's length
MAX_STACK_BYTES = 1_000_000


def write_source(reachable: Reachable, shape: Shape) -> str:
    """Raises `Unavailable` if compiling would take too long, or running too much of the stack."""
    if (
        len(reachable.statements) > MAX_STATEMENTS
        or max(map(len, reachable.procs.values())) > MAX_IN_ONE
    ):
        raise Unavailable("this game has too many rules and abilities to compile")
    program = shape.layout.program
    expressions = Expressions(shape.layout, Ranges(shape.layout, reachable))
    names = {proc: f"p{at}" for at, proc in enumerate(reachable.procs)}
    writers = {proc: Writer(reachable, expressions, proc) for proc in names}
    functions = [writer.function(names[proc]) for proc, writer in writers.items()]
    if _stack_bytes(reachable, writers) > MAX_STACK_BYTES:
        raise Unavailable("this game's lists are too long to compile")
    return "\n".join(
        [
            shape.header(),
            *_constants(expressions),
            shipped("effects.h"),
            *(signature(name, map(name_of, proc.params)) + ";" for proc, name in names.items()),
            *(_dispatch(f"table{at}", called, names) for called, at in reachable.tables.items()),
            *functions,
            _resume(program, reachable, names),
            f"#define begin(r, g) {names[program.main]}(r, g, 0)",
            f"#define judge(r, g) {names[program.judge]}(r, g, 0)",
            shipped("entry_points.c"),
        ]
    )


def _stack_bytes(reachable: Reachable, writers: dict[ir.Proc, Writer]) -> int:
    """Abilities nest to MAX_CALLS, and each formula is read through itself at most twice."""
    main, judge, *called = writers
    deepest = max((writers[proc].stack_bytes for proc in called if not proc.result), default=0)
    formulas = sum(
        max((writers[proc].stack_bytes for proc in table.procs if proc and proc.result), default=0)
        for table in reachable.tables
    )
    outer = writers[main].stack_bytes + writers[judge].stack_bytes
    return outer + (MAX_CALLS + 1) * deepest + 2 * formulas


def _constants(expressions: Expressions) -> list[str]:
    layout = expressions.layout
    lines = [
        f"#define FUEL {ir.FUEL}",
        f"#define LITTLE_FUEL {LITTLE_FUEL}",
        f"#define GAPS {int(any(layout.gaps))}",
        table("KIND_BASE", layout.bases),
        table("KIND_COUNT", (layout.count(zone.per) for zone in layout.program.zones)),
    ]
    resets = []
    for array, name in expressions.arrays.items():
        if array.fixed or array.per == "card":
            lines.append(table(name, array.start))
        if not array.fixed and array.per == "card":
            first = f"{name}[{'card' if len(array.start) > 1 else 0}]"
            resets.append(f"g->memory[{layout.offsets[array]} + card] = {first};")
    return [*lines, f"#define RESET_CARD(card) {' '.join(resets)}"]


def _dispatch(name: str, called: ir.ProcTable, names: dict[ir.Proc, str]) -> str:
    procs = {index: proc for index, proc in enumerate(called.procs) if proc}
    params = [f"x{at}" for at in range(len(next(iter(procs.values())).params))]
    args = ", ".join(["r", "g", "0", *params])
    cases = (f" case {index}: return {names[proc]}({args});" for index, proc in procs.items())
    head = signature(name, ["index", *params])
    return "\n".join([head + " { switch (index) {", *cases, " } r->value = 0; return DONE; }"])


def _resume(program: ir.Program, reachable: Reachable, names: dict[ir.Proc, str]) -> str:
    lines = ["static int resume(Run *r, Game *g, const number *from) { switch (*from) {"]
    for pause in sorted(reachable.rests):
        proc = program.holders[pause]
        lines.append(f" case {pause}: return {names[proc]}(r, g, from{', 0' * len(proc.params)});")
    return "\n".join([*lines, " } return BROKEN; }"])
