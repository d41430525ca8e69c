"""The numbers in the step that an action stands for: what it gains, and what it costs."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from tabletop.engine.game import Game
from tabletop.lab.experiments.subjects import Subject
from tabletop.lab.tuning.levers import Lever
from tabletop.lab.tuning.parameters import WIDEST, Parameter, stored_root
from tabletop.source.nodes import Node

_COSTS = {"pay": True, "subtract": True, "gain": False, "add": False, "draw": False}
_AMOUNT = re.compile(r"\d+(?=$| +(?!if\b)[^\W\d])")


def action_levers(game: Game, action: Subject) -> list[Lever]:
    """Only if one step of the ruleset's own file has the action's words."""
    root = stored_root(game)
    steps = [
        node
        for node in _maps(root)
        if any(key in node and node[key].value == action.name for key in ("option", "may", "label"))
    ]
    levers, variables = [], root.get("variables")
    for_the_books = [  # what no player is shown is no gain and no cost
        name
        for name, node in (variables.entries.items() if variables else ())
        if "shown" in node and node["shown"].value is False
    ]
    for inner in _maps(steps[0]) if len(steps) == 1 else ():
        for verb, node in (pair for pair in inner.entries.items() if pair[0] in _COSTS):
            for key, amount in node.entries.items() or [("", node)]:
                is_one = isinstance(amount.value, int | str)
                found = _AMOUNT.match(amount.text) if is_one else None
                found = None if key in for_the_books else found
                if found and amount.span.source.startswith(found[0], amount.span.column - 1):
                    span, name = (
                        replace(amount.span, width=len(found[0])),
                        f"`{verb}` {key}".strip(),
                    )
                    one = Parameter(action.name, name, int(found[0]), 0, WIDEST, span)
                    levers.append(Lever((one,), _COSTS[verb], in_small_steps=True))
    return levers


def _maps(node: Node) -> Iterator[Node]:
    if node.entries:
        yield node
    for inner in node.value if isinstance(node.value, list) else node.entries.values():
        yield from _maps(inner)
