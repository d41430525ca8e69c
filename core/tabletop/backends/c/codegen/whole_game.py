"""A whole game as one C text, with marks at which a long one is cut into files."""

from __future__ import annotations

from itertools import groupby
from typing import NamedTuple

from tabletop import ir
from tabletop.backends.c.codegen.alike import merged
from tabletop.backends.c.codegen.dataflow import Facts
from tabletop.backends.c.codegen.expressions import Expressions, name_of
from tabletop.backends.c.codegen.header import NEXT_FILE, Shape, shipped, table
from tabletop.backends.c.codegen.long_procedures import in_parts
from tabletop.backends.c.codegen.optimize import Optimizer
from tabletop.backends.c.codegen.parts import cut, parts_in
from tabletop.backends.c.codegen.procedures import Writer, signature
from tabletop.backends.c.codegen.ranges import Ranges
from tabletop.backends.c.codegen.reachability import Reachable
from tabletop.ir import MAX_CALLS
from tabletop.ir.fuel import LITTLE_FUEL

MAX_STACK_BYTES = 1_000_000
FEW_TO_MERGE = 500_000  # characters; up to here each ability keeps its numbers in its code
MOST_CASES = 256  # in one switch
FILE = 1_500_000  # characters of functions; a compiler needs some 200 bytes of memory for each


class _Entry(NamedTuple):
    """How a procedure is called."""

    declaration: str
    function: str
    row: tuple[str, ...] = ()

    def call(self, frame: str, args: list[str]) -> str:
        return f"{self.function}({', '.join(['r', 'g', frame, *self.row, *args])})"


def write_source(reachable: Reachable, shape: Shape) -> str:
    """What comes before the first NEXT_FILE, if there is one, belongs at the top of every file."""
    program = shape.layout.program
    expressions = Expressions(shape.layout, Ranges(shape.layout, reachable))
    procedures, entries = _procedures(reachable, expressions)
    tables = {called: f"table{at}" for called, at in reachable.tables.items()}
    top = [
        shape.header(),
        *_constants(expressions),
        shipped("effects.h"),
        *([table("MIXES_AT", shape.layout.mixes_at), shipped("watching.h")] * bool(program.gauge)),
        *(signature(name, _table_params(called)) + ";" for called, name in tables.items()),
    ]
    main, judge = entries[program.main], entries[program.judge]
    entry_points = [
        *(main.declaration, judge.declaration),
        f"#define begin(r, g) {main.call('0', [])}",
        f"#define judge(r, g) {judge.call('0', [])}",
        *(_gauge_entry(entries[program.gauge]) if program.gauge else ()),
        shipped("entry_points.c"),
    ]
    functions = [  # what runs most comes first, where it is optimised most
        "\n".join(entry_points),
        *_resume(program, reachable, entries),
        *(text for called, name in tables.items() for text in _dispatch(name, called, entries)),
        *procedures,
    ]
    files = _files(functions, max(FILE, sum(map(len, top))))
    if len(files) == 1:
        return "\n".join(["#define LINKED static", *top, *files])
    return NEXT_FILE.join(["\n".join(["#define LINKED", *top]), *files])


def _gauge_entry(gauge: _Entry) -> list[str]:
    return [gauge.declaration, f"#define gauge_of(r, g, ...) {gauge.call('0', ['__VA_ARGS__'])}"]


def _files(functions: list[str], size: int) -> list[str]:
    files: list[list[str]] = []
    room = 0
    for function in functions:
        if room <= 0:
            files.append([])
            room = size
        files[-1].append(function)
        room -= len(function)
    return ["\n".join(file) + "\n" for file in files]


def _procedures(
    reachable: Reachable, expressions: Expressions
) -> tuple[list[str], dict[ir.Proc, _Entry]]:
    """The functions, and the way into each procedure."""
    bodies = {
        proc: cut(Optimizer(Facts(reachable, expressions, proc)).block(proc.body))
        for proc in reachable.procs
    }
    whole = _whole(reachable, expressions, bodies)
    shared = list(merged(whole)) if sum(map(len, whole.values())) > FEW_TO_MERGE else []
    entries = {
        proc: _Entry(alike.declaration, alike.name, (str(row),))
        for alike in shared
        for row, proc in enumerate(alike.rows)
    }
    functions: list[str] = []
    for at, (proc, body) in enumerate(bodies.items()):
        if proc not in entries:
            head = signature(name := f"p{at}", map(name_of, proc.params))
            entries[proc] = _Entry(f"{head};", name)
            if proc in whole:
                functions.append(f"{head} {whole[proc]}")
            else:
                functions += in_parts(Writer(reachable, expressions, proc), name, body)
        if proc is expressions.layout.program.judge:
            functions += (alike.text for alike in shared)
    return functions, entries


def _whole(
    reachable: Reachable, expressions: Expressions, bodies: dict[ir.Proc, list[ir.Stmt]]
) -> dict[ir.Proc, str]:
    """The procedures that can be one function: not too long, nor too much for the stack."""
    writers = {proc: Writer(reachable, expressions, proc) for proc in bodies}
    whole = {
        proc: writers[proc].function(body)
        for proc, body in bodies.items()
        if not any(parts_in(body))
    }
    if _stack_bytes(reachable, writers) <= MAX_STACK_BYTES:
        return whole
    share = MAX_STACK_BYTES // (MAX_CALLS + 3 + 2 * len(reachable.tables))
    return {proc: text for proc, text in whole.items() if writers[proc].stack_bytes <= share}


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
        f"#define LITTLE_FUEL {0 if layout.program.gauge else LITTLE_FUEL}",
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


def _table_params(called: ir.ProcTable) -> list[str]:
    return ["index", *(f"x{at}" for at in range(len(next(filter(None, called.procs)).params)))]


def _dispatch(name: str, called: ir.ProcTable, entries: dict[ir.Proc, _Entry]) -> list[str]:
    params = _table_params(called)
    cases = [
        _Case(index, index, entries[proc].declaration, entries[proc].call("0", params[1:]))
        for index, proc in enumerate(called.procs)
        if proc
    ]
    return _switch(name, params, "index", cases, "r->value = 0; return DONE;")


def _resume(program: ir.Program, reachable: Reachable, entries: dict[ir.Proc, _Entry]) -> list[str]:
    cases = []
    for proc, pauses in groupby(sorted(reachable.rests), program.holders.__getitem__):
        ids, call = list(pauses), entries[proc].call("from", ["0"] * len(proc.params))
        cases.append(_Case(ids[0], ids[-1], entries[proc].declaration, call))
    return _switch("resume", [], "*from", cases, "return BROKEN;")


class _Case(NamedTuple):
    low: int
    high: int
    declaration: str
    call: str


def _switch(
    name: str, params: list[str], key: str, cases: list[_Case], otherwise: str
) -> list[str]:
    """A function that makes one of these calls, through further functions if they are many."""
    further: list[str] = []
    while len(cases) > MOST_CASES:
        groups = [cases[at : at + MOST_CASES] for at in range(0, len(cases), MOST_CASES)]
        cases = []
        for group in groups:
            inner = f"{name}_{len(further)}"
            further += _switch(inner, params, key, group, otherwise)
            call = f"{inner}({', '.join(['r', 'g', 'from', *params])})"
            cases.append(_Case(group[0].low, group[-1].high, signature(inner, params) + ";", call))
    lines = [
        *dict.fromkeys(case.declaration for case in cases),
        f"{signature(name, params)} {{ switch ({key}) {{",
        *(f" case {case.low} ... {case.high}: return {case.call};" for case in cases),
        f" }} {otherwise} }}",
    ]
    return ["\n".join(lines), *further]
