"""Writing an IR procedure as Python source.

Only numbers and names of our own making enter the source, never a ruleset's text. A procedure
resumes by running its structured code again with `pc` set: until that pause is reached, every test
follows `pc` and every other statement is skipped.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tabletop import ir
from tabletop.backends.memory_layout import UNORDERED, UP, Layout
from tabletop.errors import Span
from tabletop.ir import Const, Expr, Local, Stmt

_SIGNS = {"add": "+", "sub": "-", "mul": "*", "floordiv": "//", "mod": "%", "eq": "==", "ne": "!="}
_SIGNS |= {"lt": "<", "le": "<=", "and": "and", "or": "or", "band": "&", "bor": "|", "shl": "<<"}
_FORMS = {name: f"({{0}} {sign} {{1}})" for name, sign in _SIGNS.items()} | {
    "not": "(not {0})",
    "select": "({1} if {0} else {2})",
    "min": "min({0}, {1})",
    "max": "max({0}, {1})",
    "offered": "len(out)",
    "kind": "KINDS[{0}]",
    "owner": "OWNERS[{0}]",
    "size": "len(Z[{0}])",
    "card_at": "Z[{0}][{1}]",
    "where": "W[{0}]",
    "slot": "s.slot({0})",
    "face_up": f"(F[{{0}}] & {UP})",
    "public": f"(F[{{0}}] & {UP})",
    "seen_by": "s.seen_by({0})",
    "length": "len({0})",
    "item": "{0}[{1}]",
}
_PARTS = {"Z": "zones", "W": "where", "F": "flags", "M": "memory"}


def _last_pause(block: list[Stmt]) -> int:
    """Ids go up in program order, so it is the first that is met from the end."""
    for stmt in reversed(block):
        if isinstance(stmt, ir.Pause) and stmt.id:
            return stmt.id
        for inner in reversed(ir.blocks(stmt)):
            if found := _last_pause(inner):
                return found
    return 0


def _name(local: Local) -> str:
    return f"v{local.id}"


class Writer:
    """Writes one function. `steps` has the ruleset's step for each line that can note an event."""

    def __init__(self, layout: Layout, names: dict[object, str]) -> None:
        self.layout, self.names = layout, names
        self.lines: list[str] = []
        self.steps: dict[int, Span | None] = {}
        self.indent = 1
        self.loops: list[tuple[set[int], set[int]]] = []  # its labels, and those it is left for
        self.offer_site = ir.NONE

    def procedure(self, proc: ir.Proc) -> str:
        """`run(s, f, *params)` starts, or resumes frame `f`. It returns its result, or true at a
        pause.
        """
        pauses = [stmt for stmt in ir.walk(proc.body) if isinstance(stmt, ir.Pause) and stmt.id]
        if pauses:
            with self.under("if f"):
                self.line("pc = f[0]")
                self._restore_any(pauses)
        with self.under("else") if pauses else self.under(""):
            self.line("pc = 0")
            for local in proc.unset:
                self.line(f"{_name(local)} = {'[]' if local.capacity else local.type.empty}")
        self.block(proc.body)
        self.line(f"return {_name(proc.result) if proc.result else 0}")
        return self._function(f"{_name(param)}=0" for param in proc.params)

    def options(self, ask: ir.Ask) -> str:
        """`run(s, f, seat)` returns the answers open to a seat."""
        cards = self.layout.program.card_count
        most = (
            ir.MAX_OFFERS
            if g.type in (ir.NUMBER, ir.SQUARE, ir.ZONE, ir.TEXT)
            else cards + len(g.type.words) + ir.MAX_PLAYERS
            for g in ask.groups
        )
        self.offer_site = ask.site if sum(most) >= ir.MAX_OFFERS else ir.NONE
        self.line(f"{', '.join(['_', *map(_name, ask.live)])}, = f")
        self.line("out = []")
        self.block(ask.options)
        self.line("return out")
        return self._function(iter([_name(ask.seat)]))

    def _function(self, params: Iterator[str]) -> str:
        body = "\n".join(self.lines)
        used = [
            f" {short} = s.{name}"
            for short, name in _PARTS.items()
            if re.search(rf"\b{short}\[", body)
        ]
        used += [" leaving = -1"] if "leaving" in body else []
        self.steps = {len(used) + 1 + line: step for line, step in self.steps.items()}
        return "\n".join([f"def run({', '.join(['s', 'f', *params])}):", *used, body])

    def _restore_any(self, pauses: Sequence[ir.Pause]) -> None:
        if len(pauses) > 1:
            half = len(pauses) // 2
            with self.under(f"if pc < {pauses[half].id}"):
                self._restore_any(pauses[:half])
            with self.under("else"):
                self._restore_any(pauses[half:])
            return
        self.line(f"{', '.join(['_', *map(_name, pauses[0].live)])}, = f")
        for local in pauses[0].live:
            if local.capacity:
                self.line(f"{_name(local)} = list({_name(local)})")

    def _pause(self, pause: ir.Pause) -> None:
        saved = (f"tuple({_name(v)})" if v.capacity else _name(v) for v in pause.live)
        self.line(f"s.stack.append(({', '.join([str(pause.id), *saved])},))")
        self.line("return True")

    def line(self, text: str) -> None:
        self.lines.append(" " * self.indent + text)

    @contextmanager
    def under(self, head: str) -> Iterator[None]:
        """Write lines under a heading; with none, just write them."""
        if head:
            self.line(head + ":")
        start = len(self.lines)
        self.indent += bool(head)
        yield
        if head and len(self.lines) == start:
            self.line("pass")
        self.indent -= bool(head)

    def expr(self, expr: Expr) -> str:
        if isinstance(expr, Const):
            return str(expr.value)
        if isinstance(expr, Local):
            return _name(expr)
        if isinstance(expr, ir.Load):
            if expr.array.fixed:
                return f"{self.names[expr.array]}[{self.expr(expr.index)}]"
            return f"M[{self._offset(self.layout.offsets[expr.array], expr.index)}]"
        if expr.name == "players":
            return str(self.layout.players)
        if expr.name == "zone":
            return self._zone(*expr.args)
        args = [self.expr(arg) for arg in expr.args]
        if expr.site == ir.NONE:
            return _FORMS[expr.name].format(*args)
        if expr.name in ("some", "floordiv", "mod"):
            return f"{expr.name}({', '.join(args)}, {expr.site})"
        return f"checked({args[0]} {_SIGNS[expr.name]} {args[1]}, {expr.site})"

    def _offset(self, base: int, index: Expr) -> str:
        return (
            str(base + index.value) if isinstance(index, Const) else f"{base} + {self.expr(index)}"
        )

    def _zone(self, kind: Expr, owner: Expr) -> str:
        if isinstance(kind, Const) and self.layout.program.zones[kind.value].per != "team":
            return f"({self._offset(self.layout.bases[kind.value], owner)})"
        return f"zone_id({self.expr(kind)}, {self.expr(owner)})"

    def block(self, block: list[Stmt]) -> None:
        lasts = [_last_pause([stmt]) for stmt in block]
        final, at = max(lasts, default=0), 0
        while final and lasts[at] != final:
            if lasts[at]:
                with self.under(f"if pc <= {lasts[at]}"):
                    self.statement(block[at])
                at += 1
                continue
            with self.under("if not pc"):
                while not lasts[at]:
                    self.statement(block[at])
                    at += 1
        for stmt in block[at:]:
            self.statement(stmt)

    def statement(self, stmt: Stmt) -> None:
        match stmt:
            case ir.Set():
                self.line(
                    f"{_name(stmt.local)} = "
                    f"{'[]' if stmt.local.capacity else self.expr(stmt.value)}"
                )
            case ir.Store():
                self.line(f"{self.expr(ir.Load(stmt.array, stmt.index))} = {self.expr(stmt.value)}")
            case ir.Do():
                self._do(stmt.name, [self.expr(arg) for arg in stmt.args], stmt)
            case ir.If():
                self._if(stmt)
            case ir.Loop() | ir.For() | ir.Each():
                self._loop(stmt, {stmt.label})
            case ir.Break():
                self._break(stmt.label)
            case ir.TrackedOnly():
                self._tracked_only(stmt)
            case ir.Ask():
                self._ask(stmt)
            case ir.Chance():
                self._chance(stmt)
            case ir.Call():
                self._call(stmt)
            case ir.Callback():
                args = ", ".join(self.expr(arg) for arg in (stmt.you, *stmt.args))
                self.line(f"{_name(stmt.result)} = {self.names[stmt]}(s, {args})")

    def _do(self, name: str, args: list[str], stmt: ir.Do) -> None:
        fail = f"raise Failure({stmt.site})"
        match name:
            case "spend":
                self.line(f"s.fuel -= {args[0]}")
                if len(args) > 1:
                    self.line(f"if s.fuel < {args[1]}: {fail}")
            case "append":
                items = stmt.args[0]
                assert isinstance(items, Local)
                self.line(f"if len({args[0]}) >= {items.capacity}: {fail}")
                self.line(f"{args[0]}.append({args[1]})")
            case "set_item":
                self.line(f"{args[0]}[{args[1]}] = {args[2]}")
            case "offer":
                if self.offer_site != ir.NONE:
                    self.line(f"if len(out) >= {ir.MAX_OFFERS}: raise Failure({self.offer_site})")
                self.line(f"out.append(({args[0]}, {args[1]}))")
            case "fail":
                self.line(fail)
            case _:
                call = f"s.quietly(s.{name}, " if stmt.quiet else f"s.{name}("
                self.line(f"{call}{', '.join(args)})")
                self.steps[len(self.lines)] = stmt.span

    def _if(self, stmt: ir.If) -> None:
        test = self.expr(stmt.test)
        if _last_pause(stmt.otherwise):
            test = f"pc <= {_last_pause(stmt.then)} if pc else {test}"
        elif _last_pause(stmt.then):
            test = f"pc or {test}"
        with self.under(f"if {test}"):
            self.block(stmt.then)
        if stmt.otherwise:
            with self.under("else"):
                self.block(stmt.otherwise)

    def _loop(self, stmt: ir.Loop | ir.For | ir.Each, labels: set[int]) -> None:
        match stmt:
            case ir.Loop(body=[*first, ir.For() | ir.Each() as only, ir.Break() as end]) if (
                end.label == stmt.label
                and not any(isinstance(s, ir.Break | ir.Pause) for s in ir.walk(first))
            ):
                self.block(
                    first
                )  # a block that is left only from its last loop needs no loop itself
                return self._loop(only, labels | {only.label})
            case ir.Loop():
                head = "while True"
            case ir.For():
                ends = f"{self.expr(stmt.start)}, {self.expr(stmt.stop)}"
                head = f"for {_name(stmt.local)} in range({ends})"
            case ir.Each():
                is_list = isinstance(stmt.source, Local) and stmt.source.capacity
                source = self.expr(stmt.source)
                head = f"for {_name(stmt.local)} in {source if is_list else f'Z[{source}]'}"
        self.loops.append((labels, set()))
        with self.under(head):
            self.block(stmt.body)
        if further := self.loops.pop()[1]:
            own, beyond = self.loops[-1]
            beyond |= further - own
            with self.under("if leaving >= 0"):
                self.line(f"if leaving in {tuple(own)}: leaving = -1")
                self.line("break")
        return None

    def _break(self, label: int) -> None:
        own, beyond = self.loops[-1]
        if label not in own:
            beyond.add(label)
            self.line(f"leaving = {label}")
        self.line("break")

    def _tracked_only(self, stmt: ir.TrackedOnly) -> None:
        spends = any(
            isinstance(s, ir.Call | ir.For | ir.Each | ir.Loop) for s in ir.walk(stmt.body)
        )
        with self.under("if s.events is not None"):
            if spends:
                self.line(f"fuel{self.indent} = s.fuel")
            # Inference tries a choice's condition on cards that the rules never would. If that
            # fails, nothing is learned.
            with self.under("try" if stmt.subject else ""):
                self.block(stmt.body)
            if stmt.subject:
                self.line("except Failure: pass")
            if spends:
                self.line(f"s.fuel = fuel{self.indent}")

    def _ask(self, stmt: ir.Ask) -> None:
        with self.under("if not pc"):
            self.line(f"s.waiting = {self.expr(stmt.seats)}; s.seconds = {self.expr(stmt.seconds)}")
            self._pause(stmt)
        self.line(
            f"pc = 0; {_name(stmt.seat)}, {_name(stmt.group)}, {_name(stmt.value)} = s.answer"
        )

    def _chance(self, stmt: ir.Chance) -> None:
        args, result = ", ".join(map(self.expr, stmt.args)), _name(stmt.result)
        is_card = len(stmt.args) == 2
        if is_card:
            self.line(f"card = {self.expr(ir.Op('card_at', stmt.args))}")
        with self.under(f"if card >= 0 and F[card] & {UNORDERED}" if is_card else ""):
            with self.under("if s.manual and not pc"):
                self.line(f"s.chance = {args},")
                self._pause(stmt)
            self.line(f"card = s.{'settle' if is_card else 'roll'}({args})")
            self.steps[len(self.lines)] = stmt.span
        self.line(f"pc = 0; {result} = card")

    def _call(self, stmt: ir.Call) -> None:
        args = ", ".join(["s", "None", *map(self.expr, stmt.args)])
        call = f"{self.names[stmt.table]}[{self.expr(stmt.index)}]({args})"
        if stmt.result:
            return self.line(f"{_name(stmt.result)} = {call}")
        with self.under(f"if RESUME[(f := s.stack.pop())[0]](s, f) if pc else {call}"):
            self._pause(stmt)
        return self.line("pc = 0")
