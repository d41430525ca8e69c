"""Pointing at the place in a scenario that an unlocated error is about."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

from tabletop.engine.game import Game
from tabletop.engine.positions import arrange
from tabletop.errors import Problem, Span, TabletopError, UsageError
from tabletop.source.nodes import Node

Trail = tuple[tuple[str | int, Node], ...]


def located(span: Span, error: TabletopError) -> Problem:
    """An error of the form "cause; likely fix" as a problem at a span."""
    message, _, hint = str(error).partition("; ")
    return Problem(span, message, hint)


def _leaves(node: Node, trail: Trail = ()) -> Iterator[Trail]:
    """The way to every plain value. A card's name comes before what is said about it."""
    children: list[tuple[str | int, Node]] = (
        [*enumerate(node.value)]
        if isinstance(node.value, list)
        else sorted(node.entries.items(), key=lambda entry: entry[0] != "name")
    )
    if not children:
        yield trail
    for key, child in children:
        yield from _leaves(child, (*trail, (key, child)))


def _rebuilt(leaves: list[Trail]) -> dict[str, Any]:
    """The position that has these values and no others."""
    root: dict[str, Any] = {}
    for trail in leaves:
        holder: Any = root
        for key, node in trail:
            fresh = type(node.value)() if isinstance(node.value, list | dict) else node.value
            if isinstance(holder, dict):
                holder.setdefault(key, fresh)
            elif key == len(holder):
                holder.append(fresh)
            holder = holder[key]
    return root


def fault_in(game: Game, players: int, position: Node) -> Problem | None:
    """What is wrong with a position, at the first value with which it cannot be laid out."""
    leaves = list(_leaves(position))

    def refusal(last: int) -> UsageError | None:
        try:
            arrange(game.code(players).laid_out.copy(), _rebuilt(leaves[: last + 1]))
        except UsageError as error:
            return error
        return None

    first = bisect_left(range(len(leaves)), True, key=lambda last: refusal(last) is not None)
    if (error := refusal(first)) is None:
        return None
    cause, trail = str(error).partition("; ")[0], leaves[first]
    named = [node.named_at for key, node in trail if f'"{key}"' in cause or f"'{key}'" in cause]
    return located(named[-1] if named else trail[-1][1].span, error)
