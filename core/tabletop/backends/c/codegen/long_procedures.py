"""Writing a procedure as several C functions: one for each of its parts, and one that starts them.

A part gives ONWARD at its end, and ONWARD + 1 + a label to leave a loop that is outside it. Any
other status is the whole procedure's. To resume, the frame is handed down to the pause's part.
"""

from __future__ import annotations

from tabletop import ir
from tabletop.backends.c.codegen.expressions import Expressions, length_of, name_of
from tabletop.backends.c.codegen.header import table
from tabletop.backends.c.codegen.parts import (
    Part,
    everything_in,
    locals_in,
    parts_in,
    shared_locals,
)
from tabletop.backends.c.codegen.procedures import FEW_WORDS, Writer, signature
from tabletop.backends.c.codegen.reachability import Reachable, walk
from tabletop.ir import NONE, Local, Stmt

_SHORT = 16  # items in a list that a part may keep on the stack


def in_parts(whole: Writer, name: str, body: list[Stmt]) -> list[str]:
    """The functions for a procedure. Each can be compiled apart from the others.

    The shared locals, and with them every long list, are on the heap if they are large.
    """
    proc = whole.proc
    parts = [root := Part(NONE, body), *parts_in(root.body)]
    names = {part: f"{name}_{at}" for at, part in enumerate(parts)}
    lists = (local for part in parts for local in locals_in(part.body) if local.capacity > _SHORT)
    ends = [*proc.params, *filter(None, [proc.result])]
    shared = _Shared(whole, [*ends, *shared_locals(parts), *lists])
    return [
        _starter(whole, name, names[root], shared),
        *(_PartWriter(whole.reachable, whole.c, proc, names).part(p, shared) for p in parts),
    ]


class _Shared:
    """The shared locals as words: `offered`, each number or length, and then the lists' items."""

    def __init__(self, writer: Writer, locals: list[Local]) -> None:
        self.at = {local: at for at, local in enumerate(dict.fromkeys(locals), 1)}
        self.first = [0, *(0 if local.capacity else writer.first(local) for local in self.at)]
        self.words = len(self.first)
        self.items: dict[Local, str] = {}
        for local in self.at:
            if local.capacity:
                self.items[local] = f"(({writer.type_of(local)} *)(shared + {self.words}))"
                self.words += -(-writer.bytes_of(local) // 8)

    def macros(self, local: Local) -> dict[str, str]:
        """What each of a local's names in C stands for."""
        word = f"shared[{self.at[local]}]"
        if local.capacity:
            return {name_of(local): self.items[local], length_of(local): word}
        return {name_of(local): word}


def _head(name: str) -> str:
    fixed = "Run *restrict r, Game *restrict g, const number *from, number *restrict shared"
    return f"LINKED __attribute__((noinline)) int {name}({fixed})"


def _starter(whole: Writer, name: str, root: str, shared: _Shared) -> str:
    proc = whole.proc
    # Memory from the allocator can hold items of any type, which an array of numbers cannot.
    on_heap = shared.items or shared.words > FEW_WORDS
    room = [
        f"number *shared = __builtin_malloc({8 * shared.words}ULL);",
        "if (!shared) return BROKEN;",
    ]
    lines = [
        table("first", shared.first),
        *(room if on_heap else [f"number shared[{shared.words}];"]),
        f"for (int at = 0; at < {len(shared.first)}; at++) shared[at] = first[at];",
        *(f"shared[{shared.at[param]}] = {name_of(param)};" for param in proc.params),
        f"int status = {root}(r, g, from, shared);",
    ]
    if proc.result:
        lines.append(f"if (status == ONWARD) r->value = shared[{shared.at[proc.result]}];")
    if on_heap:
        lines.append("__builtin_free(shared);")
    lines.append("return status == ONWARD ? DONE : status;")
    start = signature(name, map(name_of, proc.params))
    return "\n".join([f"{_head(root)};", f"{start} {{", *(f" {line}" for line in lines), "}"])


class _PartWriter(Writer):
    def __init__(
        self, reachable: Reachable, expressions: Expressions, proc: ir.Proc, names: dict[Part, str]
    ) -> None:
        super().__init__(reachable, expressions, proc)
        self.part_names = names

    def part(self, part: Part, shared: _Shared) -> str:
        statements = list(walk(part.body))
        inner = [stmt for stmt in statements if isinstance(stmt, Part)]
        macros: dict[str, str] = {}
        self.line("number fuel = r->fuel, offered = shared[0], *to;")
        self.line("int status;")
        for local in locals_in(part.body):
            if local in shared.at:
                macros |= shared.macros(local)
            else:
                self.declare(local)
        with self.under("if (from) switch (*from++)"):
            for pause in self.rests(statements):
                self.resume(pause)
            for other in inner:
                if ids := [pause.id for pause in self.rests(everything_in(other))]:
                    cases = f"case {min(ids)} ... {max(ids)}"
                    self.line(f"{cases}: from--; goto in_{self.part_names[other]};")
        self.block(part.body)
        self.line("LEAVE(ONWARD);")
        return "\n".join(
            [
                *(f"{_head(self.part_names[other])};" for other in inner),
                *(f"#define {name} {meaning}" for name, meaning in macros.items()),
                f"{_head(self.part_names[part])} {{",
                *self.lines,
                "}",
                *(f"#undef {name}" for name in macros),
            ]
        )

    def statement(self, stmt: Stmt) -> None:
        match stmt:
            case Part():
                self._enter(stmt)
            case ir.Break(label) if label not in self.exits:
                self.line(f"LEAVE(ONWARD + 1 + {label});")
            case _:
                super().statement(stmt)

    def _enter(self, part: Part) -> None:
        name = self.part_names[part]
        self.line("from = 0;")
        self.line(f"in_{name}: ENTER({name});")
        left = {stmt.label for stmt in everything_in(part) if isinstance(stmt, ir.Break)}
        for label in sorted(left & self.exits.keys()):
            self.line(f"if (status == ONWARD + 1 + {label}) goto {self.exits[label]};")
        self.line("if (status != ONWARD) return status;")
