"""Whether a ruleset has a text that could go wrong in play, where a playout would not notice."""

from __future__ import annotations

from tabletop import ir

_TEXTS = ("say", "describe", "fit")  # a line of the log; a prompt or a label; a `tell`'s answer


def has_fallible_text(program: ir.Program) -> bool:
    """False only if no text has anything checked in it: a card's trait, a sum, a long loop."""
    for proc in program.procs:
        for stmt in ir.walk(proc.body):
            # One with a subject is inference, whose failures are not errors.
            if isinstance(stmt, ir.TrackedOnly) and stmt.subject is None:
                inside = list(ir.walk(stmt.body))
                if any(map(_is_text, inside)) and any(map(_can_fail, inside)):
                    return True
    return False


def _is_text(stmt: ir.Stmt) -> bool:
    return isinstance(stmt, ir.Do) and stmt.name in _TEXTS


def _can_fail(stmt: ir.Stmt) -> bool:
    if isinstance(stmt, ir.Call | ir.Callback):
        return True
    checked = isinstance(stmt, ir.Do) and stmt.site != ir.NONE
    return checked or any(map(ir.can_fail, ir.operands(stmt)))
