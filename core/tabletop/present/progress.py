"""How far a game has come, as in "Turn 4 of 12", wherever that tells no secret."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from tabletop import ir
from tabletop.backends.python.machine import Machine
from tabletop.language.ruleset import Ruleset
from tabletop.language.symbols.symbols import Counter
from tabletop.present.marks import label


def progress_of(machine: Machine) -> str:
    counters = _open_counters(machine.code.ruleset)
    saved = machine.saved_in(machine.stack[-1]) if counters and machine.stack else {}
    parts = []
    for noun, number, times, in_all in counters:
        if number in saved:
            seated = saved.get(in_all, times * machine.layout.players) // times if in_all else 1
            parts.append(f"{label(noun)} {-(-saved[number] // max(1, seated))} of {times}")
    return ", ".join(parts).capitalize()


@lru_cache(maxsize=8)
def _open_counters(ruleset: Ruleset) -> tuple[Counter, ...]:
    """Those whose loops no secret leads to, and in which no secret lets a round go unnoticed."""
    counters = ruleset.symbols.counters
    return tuple(
        counters[loop.label]
        for loop in _open_loops(ruleset, ruleset.program.main.body)
        if loop.label in counters and counters[loop.label].times > 1 and _is_noticed(ruleset, loop)
    )


def _open_loops(ruleset: Ruleset, block: list[ir.Stmt]) -> Iterator[ir.Loop]:
    for stmt in block:
        if isinstance(stmt, ir.Loop):
            yield stmt
        if not _may_turn_on_a_secret(ruleset, stmt):
            for inner in ir.blocks(stmt):
                yield from _open_loops(ruleset, inner)


def _is_noticed(ruleset: Ruleset, loop: ir.Loop) -> bool:
    """Whether a round asks or moves something before any secret can cut it short."""
    for stmt in ir.walk(loop.body):
        if isinstance(stmt, ir.Ask) or (isinstance(stmt, ir.Do) and stmt.name == "put"):
            return True
        if _may_turn_on_a_secret(ruleset, stmt):
            return False
    return False


def _may_turn_on_a_secret(ruleset: Ruleset, stmt: ir.Stmt) -> bool:
    """Whether it decides by a secret what is asked, moved or left."""
    if not isinstance(stmt, ir.If):
        return False
    guards = ruleset.symbols.guards
    is_secret = any(
        (isinstance(part, ir.Local) and part.id in guards)
        or (isinstance(part, ir.Load) and not part.array.shown)
        for part in ir.parts([stmt.test])
    )
    return is_secret and any(
        isinstance(inner, ir.Ask | ir.Break) or (isinstance(inner, ir.Do) and inner.name == "put")
        for inner in ir.walk([stmt])
    )
