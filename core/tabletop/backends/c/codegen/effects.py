"""Writing lines of C, and the IR's effects in the words of effects.h."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tabletop import ir
from tabletop.backends.c.codegen.expressions import C, Expressions, length_of, name_of
from tabletop.backends.c.codegen.parts import Part
from tabletop.ir import Expr, Local, Stmt


class Effects:
    """The lines of one function. `offer_site` is none where offers are sure to be few enough."""

    def __init__(self, expressions: Expressions) -> None:
        self.c = expressions
        self.lines: list[str] = []
        self.indent = 1
        self.names = 0
        self.offer_site = ir.NONE

    def line(self, text: str) -> None:
        self.lines.append(" " * self.indent + text)

    @contextmanager
    def under(self, head: str) -> Iterator[None]:
        self.line(f"{head} {{")
        self.indent += 1
        yield
        self.indent -= 1
        self.line("}")

    def fresh(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def held(self, *values: C) -> list[str]:
        """Work values out in order. Call it inside braces."""
        names = [self.fresh("t") for _ in values]
        for name, value in zip(names, values, strict=True):
            self.line(f"number {name} = {value};")
        return names

    def do(self, stmt: ir.Do) -> None:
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
            case "sort":
                with self.under(""):
                    (zone,), keys = self.held(c.zone(args[0])), c.value(args[1])
                    self.line(f"sort(g, {zone}, {keys}, sizeof *{keys}, {c.truth(args[2])});")
            case "offer":
                self._offer(stmt)
            case "score":
                self.line(f"r->scores[{c.seat(args[0])}] = {c.value(args[1])};")
            case "fail":
                self.line(f"FAIL({stmt.site});")
            case "finish":
                self.line(f"g->unfinished = {c.truth(args[0])};")
                self.line("COUNT_WORK();")
                self.line("return OVER;")
            case _:
                self._effect(stmt.name, args)

    def _append(self, stmt: ir.Do) -> None:
        items, value, *holds = stmt.args
        assert isinstance(items, Local)
        length, item = length_of(items), self.c.value(value)
        self._grow(
            length,
            [f"{name_of(items)}[{length}] = {item}"],
            items.capacity,
            stmt.site,
            holds,
            item.safe,
        )

    def _offer(self, stmt: ir.Do) -> None:
        group, value = map(self.c.value, stmt.args[:2])
        writes = [f"r->groups[offered] = {group}", f"r->values[offered] = {value}"]
        self._grow("offered", writes, ir.MAX_OFFERS, self.offer_site, stmt.args[2:], value.safe)

    def _grow(
        self,
        length: str,
        writes: list[str],
        most: int,
        site: int,
        holds: Sequence[Expr],
        safe: bool,
    ) -> None:
        """With one spare slot, a safe item can be written before it is known to be wanted."""
        if site != ir.NONE and not safe:
            self.line(f"if (RARELY({length} == {most})) FAIL({site});")
        self.line(f"{', '.join(writes)}, {length} += {self.c.value(holds[0]) if holds else 1};")
        if site != ir.NONE and safe:
            self.line(f"if (RARELY({length} > {most})) FAIL({site});")

    def most_offers(self, block: list[Stmt]) -> int:
        total = 0
        for stmt in block:
            inner = sum(map(self.most_offers, ir.blocks(stmt)))
            match stmt:
                case ir.Do("offer"):
                    total += 1
                case Part():
                    total += self.most_offers(stmt.body)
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
            # The news, which only a game's watched form has.
            **dict.fromkeys(("show", "mix"), (c.card, c.value)),
            **dict.fromkeys(("fit", "learn"), (c.card,)),
            "unfit": (),
            "lacks": (c.zone,),
        }[name]
        with self.under(""):  # `by`, which comes last, is only for the log
            held = self.held(*(read(arg) for read, arg in zip(readers, args, strict=False)))
            self.line(f"{name}({', '.join(['g', *held])});")
