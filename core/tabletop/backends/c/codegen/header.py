"""The sizes and tables that make game.h one game's own."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from tabletop import ir
from tabletop.backends.c.codegen.ranges import LOW, Range
from tabletop.backends.c.codegen.reachability import Reachable, Unavailable
from tabletop.backends.memory_layout import Layout
from tabletop.ir import MAX_CALLS

MAX_GAME_BYTES = 2**31 - 2**20  # C counts its way through a game in 32 bits
NEXT_FILE = "\n/* The next file. */\n"
_PADDING = 17  # see `chunk` in effects.h
PREFACE = """\
#include <stddef.h>
#include <stdint.h>
#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif
"""


@cache
def shipped(name: str) -> str:
    """The text of a C file that comes with this package."""
    return (Path(__file__).parents[1] / "runtime" / name).read_text(encoding="utf-8")


def bytes_for(span: Range) -> int:
    """The size of the smallest signed integer that holds a range."""
    return next(
        n for n in (1, 2, 4, 8) if -(1 << 8 * n - 1) <= span[0] and span[1] < 1 << 8 * n - 1
    )


def type_for(span: Range) -> str:
    return f"int{8 * bytes_for(span)}_t"


def literal(value: int) -> str:
    return "INT64_MIN" if value == LOW else f"({value:d}LL)" if value < 0 else f"{value:d}LL"


def table(name: str, values: Iterable[int]) -> str:
    """A constant C array of the narrowest type."""
    items = [int(value) for value in values]
    declaration = f"static const {type_for((min(items), max(items)))} {name}[{len(items)}]"
    return f"{declaration} __attribute__((unused)) = {{{','.join(map(literal, items))}}};"


def words_of(locals: Iterable[ir.Expr]) -> int:
    """The most words that these values take in a frame."""
    return sum(1 + (local.capacity if isinstance(local, ir.Local) else 0) for local in locals)


class Shape:
    """How large each part of the C `Game` is."""

    def __init__(self, layout: Layout, reachable: Reachable) -> None:
        self.layout, program = layout, layout.program
        self.cards, self.zones = program.card_count, len(layout.zones)
        self.card_bytes, self.zone_bytes = bytes_for((0, self.cards)), bytes_for((0, self.zones))
        self.row = program.most_slots + _PADDING
        self.memory = max(1, len(layout.memory))
        outer, inner = [0], [0]
        for pause in reachable.rests:
            frames = outer if program.holders[pause] is program.main else inner
            frames.append(1 + words_of(program.pauses[pause].live))
        self.frames = 1 + (MAX_CALLS if max(inner) else 0)
        self.stack = max(1, max(outer) + MAX_CALLS * max(inner))
        if (
            8 * (self.stack + self.memory) + self.zones * self.row * self.card_bytes
            > MAX_GAME_BYTES
        ):
            raise Unavailable("this game's table is too large to compile")

    def header(self) -> str:
        """The start of every unit for this game."""
        layout, program = self.layout, self.layout.program
        sizes = {
            "PLAYERS": layout.players,
            "CARDS": self.cards,
            "ZONES": self.zones,
            "MEMORY": self.memory,
            "MAX_MOVES": min(program.max_moves, 2**31 - 1),
            "ROW": self.row,
            "FRAMES": self.frames,
            "STACK": self.stack,
        }
        races = (isinstance(p, ir.Ask) and p.mode == "race" for p in program.pauses.values())
        return "\n".join(
            [
                PREFACE,
                *(f"#define {name} {size:d}" for name, size in sizes.items()),
                f"typedef int{8 * self.card_bytes}_t card_t;",
                f"typedef int{8 * self.zone_bytes}_t zone_t;",
                table("ZONE_KIND", layout.kinds),
                table("ZONE_OWNER", layout.owners),
                table("ZONE_SIGHT", layout.sight),
                table("ZONE_USUAL", layout.usual),
                table("ZONE_GAPS", layout.gaps),
                table("RACES", [False, *races]),
                shipped("run.h"),
                shipped("game.h"),
            ]
        )
