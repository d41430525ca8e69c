"""Reads from which no secret could spread, such as that of a score to see if the game is over.

Such a read reaches only sums of numbers, and tests that decide on nothing but more of those or the
end of the game. To suppose it a secret changes no fork, so it needs no trial: see `doubts`.
"""

from __future__ import annotations

from weakref import WeakKeyDictionary

from tabletop import ir
from tabletop.engine.knowledge.flat_rules import FlatRules, Step
from tabletop.engine.knowledge.open_runs import is_number

_found: WeakKeyDictionary[FlatRules, dict[ir.Load, bool]] = WeakKeyDictionary()


def is_dead_end(rules: FlatRules, load: ir.Load) -> bool:
    """It goes by the rules alone, and holds of every place where they have this expression."""
    found = _found.setdefault(rules, {})
    if load not in found:
        procs = rules.procs_that_load[load]
        found[load] = all(_goes_nowhere(load, rules.steps(proc), proc.result) for proc in procs)
    return found[load]


def _goes_nowhere(load: ir.Load, steps: list[Step], result: ir.Local | None) -> bool:
    readers: dict[ir.Expr, list[Step]] = {}
    for step in steps:
        for part in ir.parts(ir.operands(step.stmt)):
            if isinstance(part, ir.Local) or part == load:
                readers.setdefault(part, []).append(step)
    reached = list(readers.get(load, ()))
    seen = set(reached)
    for step in reached:
        assigned = ir.assigned_by(step.stmt)
        if not _only_counts(step) or result in assigned:
            return False
        further = [reader for local in assigned for reader in readers.get(local, ())]
        if step.stretch:
            further += steps[step.stretch.start : step.stretch.end]
        reached += set(further) - seen
        seen.update(further)
    return True


def _only_counts(step: Step) -> bool:
    match step.stmt:
        case None | ir.Break() | ir.Do(name="finish"):
            return True
        case ir.Set() | ir.For():
            allowed = is_number(step.stmt.local)
        case _:
            allowed = isinstance(step.stmt, ir.If)
    return allowed and all(map(is_number, ir.parts(ir.operands(step.stmt))))
