"""Turning a `Machine` into the bytes of a C `Game`, and back."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator
from itertools import islice

from tabletop import ir
from tabletop.backends.c.codegen.header import Shape
from tabletop.backends.c.codegen.reachability import is_list
from tabletop.backends.python.code import Code
from tabletop.backends.python.machine import Frame, Machine

_FORMATS = {1: "b", 2: "h", 4: "i"}


def read_values(words: Iterator[int], kinds: Iterable[ir.Expr]) -> list[int | tuple[int, ...]]:
    """Read numbers and lists, as a frame holds them."""
    return [tuple(islice(words, next(words))) if is_list(kind) else next(words) for kind in kinds]


def _words(frame: Frame) -> list[int]:
    words: list[int] = []
    for value in frame:
        words += (len(value), *value) if isinstance(value, tuple) else (value,)
    return words


class Packer:
    """Follows the struct in game.h, field by field."""

    def __init__(self, code: Code, shape: Shape) -> None:
        self.code, self.shape = code, shape
        self._head = struct.Struct(
            f"@Qq{code.layout.players}q{shape.memory}q7i{shape.zones}i{shape.frames}i"
            f"{shape.cards}H{shape.cards}{_FORMATS[shape.zone_bytes]}0{_FORMATS[shape.card_bytes]}"
        )
        self._rows = slice(
            self._head.size, self._head.size + shape.zones * shape.row * shape.card_bytes
        )
        self._stack = self._rows.stop + -self._rows.stop % 8
        self.size = self._stack + 8 * shape.stack

    def pack(self, machine: Machine, game: memoryview) -> None:
        """Write a machine that does not rest at chance."""
        shape, frames = self.shape, [_words(frame) for frame in machine.stack]
        words: list[int] = []
        starts = [0] * shape.frames
        for depth, frame in enumerate(frames):
            starts[depth] = len(words)
            words += frame
        self._head.pack_into(
            *(game, 0, machine.state, machine.seconds),
            *(machine.scores or [0] * machine.layout.players),
            *(machine.memory or [0]),
            *(machine.waiting, machine.moves, machine.over, machine.unfinished, machine.winners),
            *(len(frames), len(words), *map(len, machine.zones), *starts),
            *machine.flags,
            *machine.where,
        )
        for zone, cards in enumerate(machine.zones):
            if cards:
                struct.pack_into(self._row(len(cards)), game, self._row_at(zone), *cards)
        struct.pack_into(f"{len(words)}q", game, self._stack, *words)

    def unpack(self, game: memoryview) -> Machine:
        shape, layout = self.shape, self.code.layout
        machine, fields = Machine.__new__(Machine), iter(self._head.unpack_from(game))
        machine.code, machine.layout = self.code, layout
        machine.state, machine.seconds = islice(fields, 2)
        scores = tuple(islice(fields, layout.players))
        machine.memory = list(islice(fields, shape.memory))[: len(layout.memory)]
        machine.waiting, machine.moves, over, unfinished, machine.winners = islice(fields, 5)
        machine.over, machine.unfinished = bool(over), bool(unfinished)
        machine.scores = scores if over else ()
        depth, used = islice(fields, 2)
        machine.zones = [
            list(struct.unpack_from(self._row(size), game, self._row_at(zone))) if size else []
            for zone, size in enumerate(islice(fields, shape.zones))
        ]
        machine.flags = list(islice(fields, shape.frames, shape.frames + shape.cards))
        machine.where = list(fields)
        words = iter(struct.unpack_from(f"{used}q", game, self._stack))
        machine.stack = [self._frame(words) for _ in range(depth)]
        machine.manual, machine.chance, machine.mixed, machine.noted = False, (), 0, 0
        machine.script = machine.events = machine.finder = None
        return machine

    def _frame(self, words: Iterator[int]) -> Frame:
        pause = self.code.layout.program.pauses[next(words)]
        return (pause.id, *read_values(words, pause.live))

    def _row(self, size: int) -> str:
        return f"{size}{_FORMATS[self.shape.card_bytes]}"

    def _row_at(self, zone: int) -> int:
        return self._head.size + zone * self.shape.row * self.shape.card_bytes
