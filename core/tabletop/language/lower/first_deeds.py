"""What an answer's steps do first on the table: draw from a pile, or move the card just picked."""

from __future__ import annotations

from collections.abc import Collection

from tabletop import ir
from tabletop.language.lower.builder import Builder
from tabletop.language.symbols.scopes import Scope
from tabletop.source.nodes import Node

_BOOKKEEPING = frozenset(("add", "end", "let", "pay", "say", "set", "subtract"))
_DEEPEST = 3  # procedures within procedures


def pile_drawn_from(b: Builder, steps: Node | None, scope: Scope) -> int:
    """The kind of zone, if they begin by drawing from a pile. A player can point at it."""
    step, _ = _first_deed(b, steps, ())
    name = step["from"].value if step and "draw" in step and "from" in step else None
    kind = b.symbols.zone_kind(name) if isinstance(name, str) and name not in scope.names else None
    return kind if kind and b.symbols.zones[kind].layout == "pile" else ir.NONE


def moves_its_pick(b: Builder, choice: Node) -> bool:
    """Whether a `choose` has a `to`, or a `do` that begins by moving the card."""
    if "to" in choice:
        return True
    step, names = _first_deed(b, choice.get("do"), ("card", choice.word("as", "card")))
    return step is not None and any(
        step[k].value in names for k in ("move", "propose") if k in step
    )


def _first_deed(
    b: Builder, steps: Node | None, names: Collection[str], depth: int = _DEEPEST
) -> tuple[Node | None, tuple[str, ...]]:
    """The first step that is no bookkeeping, if it is sure to run, and what it calls `names`."""
    for step in steps.items if steps else ():
        keys = [step.value] if isinstance(step.value, str) else list(step.entries)
        called = next((key for key in keys if key in b.symbols.procedures), None)
        if not called and _BOOKKEEPING.intersection(keys):
            continue
        if {"by", "if"}.intersection(keys) or not depth:
            break
        if not called:
            return step, tuple(names)
        procedure = b.symbols.procedures[called]
        is_passed = called in step and step[called].value in tuple(names)
        return _first_deed(b, procedure.body, procedure.params[:is_passed], depth - 1)
    return None, ()
