"""A program as Python functions, each compiled when it is first needed."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from itertools import accumulate
from types import TracebackType
from typing import Any, TypeVar

from tabletop import ir
from tabletop.backends.memory_layout import Layout
from tabletop.backends.python.callbacks import call_back
from tabletop.backends.python.codegen import Writer
from tabletop.backends.python.event_weights import Weights
from tabletop.backends.python.machine import Failure, Function, Machine
from tabletop.errors import PlayError, Span
from tabletop.language.ruleset import Ruleset

Key = TypeVar("Key")


class _Lazy(dict[Key, Function]):
    def __init__(self, make: Callable[[Key], Function]) -> None:
        self._make = make

    def __missing__(self, key: Key) -> Function:
        self[key] = found = self._make(key)
        return found


def _checked(value: int, site: int) -> int:
    if -0x8000000000000000 <= value <= 0x7FFFFFFFFFFFFFFF:
        return value
    raise Failure(site)


def _some(value: int, site: int) -> int:
    if value == ir.NONE:
        raise Failure(site)
    return value


def _floordiv(left: int, right: int, site: int) -> int:
    if not right:
        raise Failure(site)
    return _checked(left // right, site)


def _mod(left: int, right: int, site: int) -> int:
    if not right:
        raise Failure(site)
    return left % right


class Code:
    """The Python back end, for one ruleset and number of players."""

    def __init__(self, ruleset: Ruleset, players: int) -> None:
        self.ruleset, program = ruleset, ruleset.program
        self.layout = layout = Layout(program, players)
        self.card_names = [name for name, _ in ruleset.card_keys]
        self.card_groups = {
            number: [group.type == ir.CARD for group in ask.groups]
            for number, ask in program.pauses.items()
            if isinstance(ask, ir.Ask)
        }
        self.card_blanks = [_card_blanks(text) for text in program.texts]
        self.picking_texts = frozenset(
            at for at, text in enumerate(program.texts) if _names_a_pick(text)
        )
        ends = accumulate(design.copies for design in ruleset.designs)
        self.copies = [
            range(end - design.copies, end)
            for design, end in zip(ruleset.designs, ends, strict=True)
            for _ in range(design.copies)
        ]
        self.weights = Weights(layout, self.card_names)
        self._functions: _Lazy[ir.Proc] = _Lazy(self._procedure)
        self._steps: dict[int, dict[int, Span | None]] = {}  # by the id of a function's code
        self.resume: _Lazy[int] = _Lazy(lambda pause: self._functions[program.holders[pause]])
        self.options: _Lazy[int] = _Lazy(self._options)
        self._names: dict[object, str] = {}
        self._globals: dict[str, Any] = {
            "__builtins__": {f.__name__: f for f in (len, min, max, range, list, tuple)},
            "Failure": Failure,
            "RESUME": self.resume,
            "KINDS": layout.kinds,
            "OWNERS": layout.owners,
            "zone_id": layout.zone_id,
            **{f.__name__[1:]: f for f in (_checked, _some, _floordiv, _mod)},
        }
        for array in program.arrays:
            self._share(array, array.start)
        for table in program.tables:
            self._share(table, _Lazy(partial(self._entry, table)))

    @cached_property
    def main(self) -> Function:
        return self._functions[self.layout.program.main]

    @cached_property
    def judge(self) -> Function:
        return self._functions[self.layout.program.judge]

    @cached_property
    def laid_out(self) -> Machine:
        """The table before the game starts. Copy it."""
        machine = Machine(self)
        try:
            self._functions[self.layout.program.lay_out](machine, None)
        except Failure as failure:
            raise PlayError(self.layout.program.sites[failure.site], None) from failure.__cause__
        return machine

    def pure(self, proc: ir.Proc, tables: Iterable[ir.Array]) -> Function:
        """A pure procedure that was lowered after the program, and may read further tables."""
        for table in tables:
            self._share(table, table.start)
        return self._functions[proc]

    def step_at(self, traceback: TracebackType | None) -> Span | None:
        """The step that was running. It is found afterwards, so that running pays nothing."""
        step = None
        while traceback:
            lines = self._steps.get(id(traceback.tb_frame.f_code), {})
            step, traceback = lines.get(traceback.tb_lineno, step), traceback.tb_next
        return step

    def _procedure(self, proc: ir.Proc) -> Function:
        writer = self._writer(proc.body)
        run = self._compile(writer.procedure(proc))
        self._steps[id(run.__code__)] = writer.steps
        return run

    def _share(self, thing: object, value: object) -> None:
        name = self._names.setdefault(thing, f"g{id(thing)}")
        self._globals[name] = value

    def _entry(self, table: ir.ProcTable, index: int) -> Function:
        proc = table.procs[index] if index >= 0 else None
        return self._functions[proc] if proc else lambda *_: 0

    def _options(self, pause: int) -> Function:
        ask = self.layout.program.pauses[pause]
        assert isinstance(ask, ir.Ask)
        return self._compile(self._writer(ask.options).options(ask))

    def _writer(self, block: list[ir.Stmt]) -> Writer:
        for stmt in ir.walk(block):
            if isinstance(stmt, ir.Callback):
                self._share(stmt, partial(call_back, stmt))
        return Writer(self.layout, self._names)

    def _compile(self, source: str) -> Function:
        made: dict[str, Function] = {}
        exec(compile(source, "<rules>", "exec"), self._globals, made)
        return made["run"]


def _names_a_pick(text: ir.Text) -> bool:
    if text.role in ("pick", "order"):
        return [part for part in text.parts if isinstance(part, ir.Blank)][-1].picked
    return text.event in ("resolved", "copied") and text.parts[-1] == ir.Blank(ir.CARD)


def _card_blanks(text: ir.Text) -> frozenset[int]:
    blanks = [part for part in text.parts if isinstance(part, ir.Blank)]
    return frozenset(at for at, blank in enumerate(blanks) if blank.type == ir.CARD)
