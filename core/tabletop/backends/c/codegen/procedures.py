"""Writing an IR procedure as a C function.

A procedure resumes by loading its frame and jumping to the pause. In a playout it then runs
straight through: a decision lists its answers and picks one on the spot, and saves no frame.
"""

from __future__ import annotations

from collections.abc import Iterable

from tabletop import ir
from tabletop.backends.c.codegen.effects import Effects
from tabletop.backends.c.codegen.expressions import C, Expressions, length_of, name_of
from tabletop.backends.c.codegen.header import bytes_for, literal, type_for, words_of
from tabletop.backends.c.codegen.parts import locals_in
from tabletop.backends.c.codegen.reachability import Reachable, is_list, walk
from tabletop.ir import Const, Expr, Local, Stmt

FEW_WORDS = 512  # a buffer of more is taken from the heap


def signature(name: str, params: Iterable[str]) -> str:
    """`from` is the frame to resume, or null. A result is left in `r->value`."""
    fixed = ["Run *restrict r", "Game *restrict g", "const number *from"]
    return f"LINKED int {name}({', '.join([*fixed, *(f'number {param}' for param in params)])})"


class Writer(Effects):
    """Writes one function. `stack_bytes` is then about as much as it needs of the C stack."""

    def __init__(self, reachable: Reachable, expressions: Expressions, proc: ir.Proc) -> None:
        super().__init__(expressions)
        self.reachable, self.proc = reachable, proc
        self.exits: dict[int, str] = {}
        self.stack_bytes = 256

    def function(self, body: list[Stmt]) -> str:
        """All that follows the function's signature."""
        proc = self.proc
        self.line("number fuel = r->fuel, offered = 0, *to;")
        self.line("int status;")
        for local in dict.fromkeys([*proc.unset, proc.result, *locals_in(body)]):
            if local and local not in proc.params:
                self.declare(local)
        if rests := self.rests(walk(body)):
            with self.under("if (from) switch (*from++)"):
                for pause in rests:
                    self.resume(pause)
        self.block(body)
        if proc.result:
            self.line(f"r->value = {name_of(proc.result)};")
        self.line("r->fuel = fuel;")
        self.line("return DONE;")
        return "\n".join(["{", *self.lines, "}"])

    def rests(self, statements: Iterable[Stmt]) -> list[ir.Pause]:
        return [s for s in statements if isinstance(s, ir.Pause) and s.id in self.reachable.rests]

    def first(self, local: Local) -> int:
        """What a number holds until it is set."""
        return local.type.empty if local in self.proc.unset else self.c.ranges.of(local)[0]

    def bytes_of(self, items: Local) -> int:
        return bytes_for(self.c.ranges.of(items)) * (items.capacity + 1)

    def declare(self, local: Local) -> None:
        if local.capacity:
            self.stack_bytes += 32 + self.bytes_of(local)
            items = f"{self.type_of(local)} {name_of(local)}[{local.capacity + 1}]"
            self.line(f"{items}; number {length_of(local)} = 0;")
        else:
            self.stack_bytes += 8
            self.line(f"number {name_of(local)} = {literal(self.first(local))};")

    def resume(self, pause: ir.Pause) -> None:
        with self.under(f"case {pause.id}:"):
            for local in pause.live:
                if local.capacity:
                    self.line(f"{length_of(local)} = *from;")
                    self.line(f"from = load_{self.type_of(local)}(from, {name_of(local)});")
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
                self.line(f"to = save_{self.type_of(value)}(to, {text}, {length_of(value)});")
            else:
                self.line(f"*to++ = {text};")

    def type_of(self, items: Expr) -> str:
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
                    (value,) = self.held(self.c.value(stmt.value))
                    self.line(f"{self.c.place(stmt.array, stmt.index)} = {value};")
            case ir.Do():
                self.do(stmt)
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

    def _if(self, stmt: ir.If) -> None:
        with self.under(f"if ({self.c.value(stmt.test)})"):
            self.block(stmt.then)
        if stmt.otherwise:
            with self.under("else"):
                self.block(stmt.otherwise)

    def _loop(self, stmt: ir.Loop | ir.For | ir.Each) -> None:
        c, at = self.c, self.fresh("i")
        self.exits[stmt.label] = after = self.fresh("after")
        with self.under(""):
            match stmt:
                case ir.Loop():
                    head, first = "for (;;)", ""
                case ir.For():
                    start, stop = self.held(c.value(stmt.start), c.value(stmt.stop))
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
        del self.exits[stmt.label]

    def _items(self, source: Expr) -> tuple[str, str]:
        if is_list(source):
            return self.c.value(source).text, length_of(source)
        (zone,) = self.held(self.c.zone(source))
        return f"g->zones[{zone}]", self.held(C(f"g->size[{zone}]"))[0]

    def _ask(self, ask: ir.Ask) -> None:
        with self.under(""):
            waiting, seconds = self.held(self.c.value(ask.seats), self.c.value(ask.seconds))
            if self.c.timed:
                self.line(f"g->seconds = {seconds};")
            self.line(f"if (RARELY({waiting} <= 0 || {waiting} >> PLAYERS)) return BROKEN;")
            self.line("COUNT_WORK();")
            with self.under("if (RARELY(g->moves >= r->until || r->stop))"):
                self.line(f"g->waiting = (int32_t){waiting};")
                self._pause(ask)
            self.line(f"{name_of(ask.seat)} = {self._next_seat(ask, waiting)};")
        self.line(f"options{ask.id}: fuel = FUEL, offered = 0;")
        self.offer_site = ask.site if self.most_offers(ask.options) > ir.MAX_OFFERS else ir.NONE
        self.block(ask.options)
        self.line("COUNT_WORK();")
        self.line("if (RARELY(r->mode == LIST)) return r->count = (int32_t)offered, DONE;")
        self.line("offered = WITHIN(below(&g->generator, offered), offered);")
        self.line(
            f"{name_of(ask.group)} = r->groups[offered], {name_of(ask.value)} = r->values[offered];"
        )
        self.line(f"resumed{ask.id}: fuel = FUEL, g->moves++;")

    def _next_seat(self, ask: ir.Ask, waiting: str) -> str:
        match ask.seats:
            case ir.Op("shl", (Const(1), only)):
                return self.c.value(only).text
        return f"next_seat(&g->generator, (uint32_t){waiting}, {ask.mode == 'race':d})"

    def _chance(self, stmt: ir.Chance) -> None:
        c, result = self.c, name_of(stmt.result)
        with self.under(""):
            if len(stmt.args) == 1:
                (count,) = self.held(c.index(stmt.args[0], 2**32))
                self.line(f"{result} = below(&g->generator, {count});")
            else:
                zone, slot = self.held(c.zone(stmt.args[0]), c.value(stmt.args[1]))
                self.line(f"{result} = settle(g, {zone}, WITHIN({slot}, g->size[{zone}]));")

    def _call(self, call: ir.Call) -> None:
        with self.under(""):
            held = self.held(*map(self.c.value, (call.index, *call.args)))
            self.line("r->fuel = fuel;")
            self.line(
                f"status = table{self.reachable.tables[call.table]}(r, g, 0, {', '.join(held)});"
            )
        if call.id in self.reachable.rests:
            with self.under(f"resumed{call.id}: if (RARELY(status == PAUSED))"):
                self._pause(call)
        self.line("TRY(status);")
        self.line("fuel = r->fuel;")
        if call.result:
            self.line(f"{name_of(call.result)} = r->value;")

    def _callback(self, stmt: ir.Callback) -> None:
        given = stmt.you, *stmt.args
        words = max(words_of(given), words_of([stmt.result]))  # the result takes their place
        on_heap = words > FEW_WORDS
        with self.under(""):
            # Whatever can fail comes before there is anything to free.
            numbers = iter(self.held(*(self.c.value(arg) for arg in given if not is_list(arg))))
            if on_heap:
                self.line(f"number *words = __builtin_malloc({8 * words}ULL);")
                self.line("if (!words) return BROKEN;")
            else:
                self.stack_bytes += 8 * words
                self.line(f"number words[{words}];")
            self.line("to = words;")
            for arg in given:
                if is_list(arg):
                    self._write_words([arg])
                else:
                    self.line(f"*to++ = {next(numbers)};")
            self.line(f"status = r->call_back(g, {self.reachable.callback_ids[stmt]}, words);")
            self._take_result(stmt.result)
            if on_heap:
                self.line("__builtin_free(words);")
            self.line("TRY(status);")

    def _take_result(self, result: Local) -> None:
        if not result.capacity:
            return self.line(f"{name_of(result)} = words[0];")
        with self.under("if (status == DONE)"):  # or the first word is no length
            self.line(f"{length_of(result)} = words[0];")
            return self.line(f"load_{self.type_of(result)}(words, {name_of(result)});")
