"""Writing an IR procedure as a C function.

A procedure resumes by loading its frame and jumping to the pause. In a playout it then runs straight
through: a decision lists its answers and picks one on the spot, and no frame is ever saved.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from tabletop.language import ir
from tabletop.language.ir import Const, Expr, Local, Stmt
from tabletop.native.expressions import C, Expressions, length_of, name_of
from tabletop.native.plain import Reach, is_list, walk
from tabletop.native.shapes import bytes_for, literal, type_for, words_of
from tabletop.native.tuning import Tuner


def signature(name: str, params: Iterable[str]) -> str:
    """`from` is the frame to resume, or null. A result is left in `r->value`."""
    fixed = ["Run *restrict r", "Game *restrict g", "const number *from"]
    return f"static int {name}({', '.join([*fixed, *(f'number {param}' for param in params)])})"


def _locals(proc: ir.Proc, statements: list[Stmt]) -> list[Local]:
    found: list[Expr | None] = [*proc.unset, proc.result]
    for stmt in statements:
        found += ir.parts(ir.operands(stmt))
        found += (getattr(stmt, key, None) for key in ("local", "result"))
        if isinstance(stmt, ir.Ask):
            found += stmt.seat, stmt.group, stmt.value
        if isinstance(stmt, ir.Pause):
            found += stmt.live
    named = {local: None for local in found if isinstance(local, Local)}
    return [local for local in named if local not in proc.params]


class Writer:
    """Writes one function. `stack_bytes` is then about as much as it needs of the C stack."""

    def __init__(self, reach: Reach, expressions: Expressions, proc: ir.Proc) -> None:
        self.reach, self.c, self.proc = reach, expressions, proc
        self.lines: list[str] = []
        self.indent = 1
        self.exits: dict[int, str] = {}
        self.names = 0
        self.offer_site = ir.NONE
        self.stack_bytes = 256

    def function(self, name: str) -> str:
        proc, body = self.proc, Tuner(self.reach, self.c, self.proc).block(self.proc.body)
        statements = list(walk(body))
        self.line("number fuel = r->fuel, offered = 0, *to;")
        self.line("int status;")
        for local in _locals(proc, statements):
            self._declare(local)
        if rests := [s for s in statements if isinstance(s, ir.Pause) and s.id in self.reach.rests]:
            with self.under("if (from) switch (*from++)"):
                for pause in rests:
                    self._resume(pause)
        self.block(body)
        if proc.result:
            self.line(f"r->value = {name_of(proc.result)};")
        self.line("r->fuel = fuel;")
        self.line("return DONE;")
        return "\n".join([signature(name, map(name_of, proc.params)) + " {", *self.lines, "}"])

    def line(self, text: str) -> None:
        self.lines.append(" " * self.indent + text)

    @contextmanager
    def under(self, head: str) -> Iterator[None]:
        self.line(f"{head} {{")
        self.indent += 1
        yield
        self.indent -= 1
        self.line("}")

    def _fresh(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def _held(self, *values: C) -> list[str]:
        """Work values out in order. Call it inside braces."""
        names = [self._fresh("t") for _ in values]
        for name, value in zip(names, values, strict=True):
            self.line(f"number {name} = {value};")
        return names

    def _declare(self, local: Local) -> None:
        if not local.capacity:
            self.stack_bytes += 8
            first = literal(
                local.type.empty if local in self.proc.unset else self.c.ranges.of(local)[0]
            )
            return self.line(f"number {name_of(local)} = {first};")
        span, room = self.c.ranges.of(local), local.capacity + 1
        self.stack_bytes += 32 + bytes_for(span) * room
        return self.line(
            f"{type_for(span)} {name_of(local)}[{room}]; number {length_of(local)} = 0;"
        )

    def _resume(self, pause: ir.Pause) -> None:
        with self.under(f"case {pause.id}:"):
            for local in pause.live:
                if local.capacity:
                    self.line(f"{length_of(local)} = *from;")
                    self.line(f"from = load_{self._type(local)}(from, {name_of(local)});")
                else:
                    self.line(f"{name_of(local)} = *from++;")
            if isinstance(pause, ir.Ask):
                self.line(f"{name_of(pause.seat)} = r->seat;")
                self.line(f"if (r->mode != ANSWER) goto options{pause.id};")
                self.line(f"{name_of(pause.group)} = r->group, {name_of(pause.value)} = r->value;")
            else:
                self.line("status = resume(r, g, pop_frame(g));")
            self.line(f"goto resumed{pause.id};")

    def _write_words(self, values: Iterable[Expr]) -> None:
        for value in values:
            text = self.c.value(value)
            if is_list(value):
                self.line(f"to = save_{self._type(value)}(to, {text}, {length_of(value)});")
            else:
                self.line(f"*to++ = {text};")

    def _type(self, items: Expr) -> str:
        return type_for(self.c.ranges.of(items))

    def _pause(self, pause: ir.Pause) -> None:
        self.line("if (g->depth == FRAMES) return BROKEN;")
        self.line("to = push_frame(g);")
        self._write_words([Const(pause.id), *pause.live])
        self.line("g->used = (int32_t)(to - g->stack);")
        self.line("return PAUSED;")

    def block(self, block: list[Stmt]) -> None:
        for stmt in block:
            self.statement(stmt)

    def statement(self, stmt: Stmt) -> None:
        match stmt:
            case ir.Set() if stmt.local.capacity:
                self.line(f"{length_of(stmt.local)} = 0;")
            case ir.Set():
                self.line(f"{name_of(stmt.local)} = {self.c.value(stmt.value)};")
            case ir.Store():
                with self.under(""):
                    (value,) = self._held(self.c.value(stmt.value))
                    self.line(f"{self.c.place(stmt.array, stmt.index)} = {value};")
            case ir.Do():
                self._do(stmt)
            case ir.If():
                self._if(stmt)
            case ir.Loop() | ir.For() | ir.Each():
                self._loop(stmt)
            case ir.Break():
                self.line(f"goto {self.exits[stmt.label]};")
            case ir.Ask():
                self._ask(stmt)
            case ir.Chance():
                self._chance(stmt)
            case ir.Call():
                self._call(stmt)
            case ir.Callback():
                self._callback(stmt)

    def _do(self, stmt: ir.Do) -> None:
        c, args = self.c, stmt.args
        match stmt.name:
            case "spend" if len(args) == 1:
                self.line(f"fuel -= {c.value(args[0])};")
            case "spend":
                self.line(f"SPEND({c.value(args[0])}, {c.value(args[1])}, {stmt.site});")
            case "append":
                self._append(stmt)
            case "set_item":
                self.line(f"{c.item(args[0], args[1])} = {c.value(args[2])};")
            case "offer":
                self._offer(stmt)
            case "score":
                self.line(f"r->scores[{c.seat(args[0])}] = {c.value(args[1])};")
            case "fail":
                self.line(f"FAIL({stmt.site});")
            case "finish":
                self.line(f"g->unfinished = {c.truth(args[0])};")
                self.line("return OVER;")
            case _:
                self._effect(stmt.name, args)

    def _append(self, stmt: ir.Do) -> None:
        """A list has one spare slot, so that a safe item can be written before any test."""
        items, value, *holds = stmt.args
        assert isinstance(items, Local)
        length, item = length_of(items), self.c.value(value)
        if not item.safe:
            self.line(f"if (RARELY({length} == {items.capacity})) FAIL({stmt.site});")
        self.line(f"{name_of(items)}[{length}] = {item};")
        step = self.c.value(holds[0]) if holds else 1
        self.line(f"if (RARELY(({length} += {step}) > {items.capacity})) FAIL({stmt.site});")

    def _offer(self, stmt: ir.Do) -> None:
        group, value, *holds = map(self.c.value, stmt.args)
        fail = f"if (RARELY(offered {{}} {ir.MAX_OFFERS})) FAIL({self.offer_site});"
        if self.offer_site != ir.NONE and not value.safe:
            self.line(fail.format("=="))
        self.line(f"r->groups[offered] = {group}, r->values[offered] = {value};")
        self.line(f"offered += {holds[0] if holds else 1};")
        if self.offer_site != ir.NONE:
            self.line(fail.format(">"))

    def _most_offers(self, block: list[Stmt]) -> int:
        total = 0
        for stmt in block:
            inner = sum(map(self._most_offers, ir.blocks(stmt)))
            match stmt:
                case ir.Do("offer"):
                    total += 1
                case ir.For():
                    span = self.c.ranges.of
                    total += inner * max(0, span(stmt.stop)[1] - span(stmt.start)[0])
                case ir.Each(source=Local(capacity=capacity)) if capacity:
                    total += inner * capacity
                case ir.Each():
                    total += inner * self.c.layout.program.card_count
                case ir.If() | ir.Loop(body=[*_, ir.Break()]):
                    total += inner
                case _:
                    total += inner * (ir.MAX_OFFERS + 1)
        return total

    def _effect(self, name: str, args: tuple[Expr, ...]) -> None:
        c = self.c
        readers = {
            **dict.fromkeys(("put", "draw", "arrive"), (c.card, c.zone, c.value, c.value)),
            "empty": (c.zone,),
            "swap": (c.card, c.card),
            "turn": (c.card, c.truth),
            "look": (c.card, c.seat),
            "shuffle": (c.zone,),
            "rotate": (c.zone, c.value),
        }[name]
        with self.under(""):  # `by`, which comes last, is only for the log
            held = self._held(*(read(arg) for read, arg in zip(readers, args, strict=False)))
            self.line(f"{name}(g, {', '.join(held)});")

    def _if(self, stmt: ir.If) -> None:
        with self.under(f"if ({self.c.value(stmt.test)})"):
            self.block(stmt.then)
        if stmt.otherwise:
            with self.under("else"):
                self.block(stmt.otherwise)

    def _loop(self, stmt: ir.Loop | ir.For | ir.Each) -> None:
        c, at = self.c, self._fresh("i")
        self.exits[stmt.label] = after = self._fresh("after")
        with self.under(""):
            match stmt:
                case ir.Loop():
                    head, first = "for (;;)", ""
                case ir.For():
                    start, stop = self._held(c.value(stmt.start), c.value(stmt.stop))
                    head = f"for (number {at} = {start}; {at} < {stop}; {at}++)"
                    first = f"{name_of(stmt.local)} = {at};"
                case ir.Each():
                    items, length = self._items(stmt.source)
                    head = f"for (number {at} = 0; {at} < {length}; {at}++)"
                    first = f"{name_of(stmt.local)} = {items}[{at}];"
            with self.under(head):
                self.line(first)
                self.block(stmt.body)
        self.line(f"{after}:;")

    def _items(self, source: Expr) -> tuple[str, str]:
        if is_list(source):
            return self.c.value(source).text, length_of(source)
        (zone,) = self._held(self.c.zone(source))
        return f"g->zones[{zone}]", self._held(C(f"g->size[{zone}]"))[0]

    def _ask(self, ask: ir.Ask) -> None:
        c, seat = self.c, name_of(ask.seat)
        with self.under(""):
            waiting, seconds = self._held(c.value(ask.seats), c.value(ask.seconds))
            if c.timed:
                self.line(f"g->seconds = {seconds};")
            self.line(f"if (RARELY({waiting} <= 0 || {waiting} >> PLAYERS)) return BROKEN;")
            with self.under("if (RARELY(g->moves >= r->until || r->stop))"):
                self.line(f"g->waiting = (int32_t){waiting};")
                self._pause(ask)
            match ask.seats:
                case ir.Op("shl", (Const(1), only)):
                    self.line(f"{seat} = {c.value(only)};")
                case _:
                    self.line(
                        f"{seat} = next_seat(&g->generator, (uint32_t){waiting}, {int(ask.mode == 'race')});"
                    )
        self.line(f"options{ask.id}: fuel = FUEL, offered = 0;")
        self.offer_site = ask.site if self._most_offers(ask.options) > ir.MAX_OFFERS else ir.NONE
        self.block(ask.options)
        self.line("if (RARELY(r->mode == LIST)) return r->count = (int32_t)offered, DONE;")
        self.line("offered = WITHIN(below(&g->generator, offered), offered);")
        self.line(
            f"{name_of(ask.group)} = r->groups[offered], {name_of(ask.value)} = r->values[offered];"
        )
        self.line(f"resumed{ask.id}: fuel = FUEL, g->moves++;")

    def _chance(self, stmt: ir.Chance) -> None:
        c, result = self.c, name_of(stmt.result)
        with self.under(""):
            if len(stmt.args) == 1:
                (count,) = self._held(c.index(stmt.args[0], 2**32))
                self.line(f"{result} = below(&g->generator, {count});")
            else:
                zone, slot = self._held(c.zone(stmt.args[0]), c.value(stmt.args[1]))
                self.line(f"{result} = settle(g, {zone}, WITHIN({slot}, g->size[{zone}]));")

    def _call(self, call: ir.Call) -> None:
        with self.under(""):
            held = self._held(*map(self.c.value, (call.index, *call.args)))
            self.line("r->fuel = fuel;")
            self.line(f"status = table{self.reach.tables[call.table]}(r, g, 0, {', '.join(held)});")
        if call.id in self.reach.rests:
            with self.under(f"resumed{call.id}: if (RARELY(status == PAUSED))"):
                self._pause(call)
        self.line("TRY(status);")
        self.line("fuel = r->fuel;")
        if call.result:
            self.line(f"{name_of(call.result)} = r->value;")

    def _callback(self, stmt: ir.Callback) -> None:
        words = words_of((stmt.you, *stmt.args))
        self.stack_bytes += 8 * words
        with self.under(""):
            self.line(f"number words[{words}];")
            self.line("to = words;")
            self._write_words((stmt.you, *stmt.args))
            self.line(f"TRY(r->call_back(g, {self.reach.callbacks.index(stmt)}, words));")
            self.line(f"{name_of(stmt.result)} = words[0];")
