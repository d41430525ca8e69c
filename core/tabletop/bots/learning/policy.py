"""What a bot has learned of one game, in the memory that its C reads."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from tabletop.backends import c as native

LANES, VALUE_LANES, SLOTS, MOST_ROWS = 32, 16, 1 << 18, 65535  # as in c/lens.h
WIDTHS = {"slots": 1, "policy": LANES, "value": VALUE_LANES, "spreads": 2}  # of 4 bytes each
ROW_BYTES = 4 * sum(WIDTHS.values())
_LINE = 64  # bytes; a row that starts a cache line is read sooner


class Survey(NamedTuple):
    """The groups of answers that are `idle`, `chancy` and `leading_on`; the `readings` taken."""

    idle: tuple[int, ...] = ()
    chancy: tuple[int, ...] = ()
    leading_on: tuple[int, ...] = ()
    readings: tuple[int, ...] = ()


class Point(NamedTuple):
    """After so many `games` of training: its mean `score` and `wins` against random play.

    `worth` is its side's lead in usual margins, and a prize for a win that is not by score.
    """

    games: int
    score: float
    wins: float
    worth: float


class Network:
    """`c` is the `Network *`, with room for so many rows."""

    def __init__(self, room: int = MOST_ROWS) -> None:
        self.c = c = native.ffi().new("Network *")
        self._kept: list[Any] = []
        c.rows, c.unit = self._new("uint16_t", SLOTS), 1
        for name, width in WIDTHS.items():
            setattr(c, name, self._new("uint32_t" if width == 1 else "float", (room + 1) * width))

    def _new(self, type: str, count: int) -> Any:
        ffi = native.ffi()
        self._kept.append(memory := ffi.new("char[]", ffi.sizeof(type) * count + _LINE))
        return ffi.cast(f"{type} *", memory + -int(ffi.cast("uintptr_t", memory)) % _LINE)

    def _tables(self) -> list[Any]:
        c, buffer = self.c, native.ffi().buffer
        return [buffer(getattr(c, name) + n, 4 * n * c.count) for name, n in WIDTHS.items()]

    def to_bytes(self) -> bytes:
        """Each table's rows in turn, but for the blank one."""
        return b"".join(table[:] for table in self._tables())

    @classmethod
    def of(cls, content: bytes, unit: float) -> Network:
        """The network that gave these bytes. Raises `ValueError` if none could have."""
        count, spare = divmod(len(content), ROW_BYTES)
        slots = memoryview(content)[: 4 * count].cast("I")
        if spare or count > MOST_ROWS or max(slots, default=0) >= SLOTS:
            raise ValueError("its tables do not fit")
        network, at = cls(), 0
        network.c.count, network.c.unit, rows = count, unit, network.c.rows
        for table in network._tables():
            table[:] = content[at : (at := at + len(table))]
        for row, slot in enumerate(slots, 1):
            rows[slot] = row
        return network


@dataclass
class Course:
    """How far a stretch of training has got: `done` of its `work`, and the games in its next batch.

    `warmth` is 1 for a blank policy, and less for one that has something to lose.
    """

    work: int
    warmth: float = 1.0
    done: int = 0
    batch: int = 4

    @property
    def is_finished(self) -> bool:
        return self.done >= self.work


@dataclass
class Policy:
    """A `network`, and how sharply to play by it. `spread` is how wrong its critic usually is,
    and `stretch` how many decisions a seat has from one shuffle to the next."""

    network: Network
    survey: Survey
    course: Course
    seed: int = 0
    sharpness: float = 1.0
    games: int = 0
    spread: float = 1.0
    stretch: float = 10.0
    curve: list[Point] = field(default_factory=list)

    def without_history(self) -> Policy:
        """As a start for other rules."""
        return replace(self, games=0, curve=[])

    @property
    def is_finished(self) -> bool:
        return self.course.is_finished
