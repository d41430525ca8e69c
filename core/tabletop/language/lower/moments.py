"""Moments: the times at which abilities run."""

from __future__ import annotations

from tabletop import ir
from tabletop.ir import NUMBER, PLAYER, TRUTH
from tabletop.language.lower.builder import Builder
from tabletop.language.symbols.symbols import Moment
from tabletop.source.nodes import Node


def moment(b: Builder, name: str) -> Moment:
    """The abilities that run at a moment. Their procedures are written last."""
    symbols = b.symbols
    if name not in symbols.moments:
        has = [any(part.body.word("when") == name for part in parts) for parts in symbols.abilities]
        table = ir.ProcTable([ir.Proc() if yes else None for yes in has])
        symbols.moments[name] = Moment(
            table,
            ir.Array(name, "table", TRUTH, tuple(map(int, has))),
            ir.Array(name, "table", NUMBER, (symbols.card_count,)),
        )
    return symbols.moments[name]


def mention(b: Builder, name: Node) -> None:
    """Note a moment's name, which some step must `resolve`."""
    if name not in b.moments_named:
        b.moments_named.append(name)


def waiting_for(b: Builder, when: Moment) -> ir.Array:
    """For each card, the player for whom its ability for this moment waits, or none."""
    return b.unshown(f"waiting at {when.has.name}", "card", PLAYER)
