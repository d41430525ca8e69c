"""Lines of the score that a game gains with the cards whose sentences need them."""

from __future__ import annotations

from dataclasses import replace

from tabletop.ir import NUMBER, Array
from tabletop.language.sections.scoring import score_lines
from tabletop.language.symbols.symbols import EARNED, TOLL, VICTIM, Formula, Symbols
from tabletop.source.nodes import Node


def with_extra_lines(symbols: Symbols, root: Node) -> Node:
    """The ruleset, with lines for points that are earned in play or come from others' cards."""
    bodies = [part.body for parts in symbols.abilities for part in parts if part.understood]
    lines: dict[str, Node] = {}
    earns = (body for body in bodies if "do" in body and EARNED in str(body["do"].plain()))
    if body := next(earns, None):
        symbols.variables.setdefault(EARNED, Array(EARNED, "player", NUMBER, (0,), "variable"))
        lines["Earned in play"] = Node(EARNED, body.span)
    if body := next((body for body in bodies if TOLL in body), None):
        symbols.formulas[TOLL] = Formula(len(symbols.formulas), (VICTIM,), about_player=True)
        total = (
            f"0 + sum({TOLL}(c, you) for c in {body['tolls_from'].text})"  # no card's own points
        )
        lines["From others' cards"] = Node(total, body.span)
    if not lines:
        return root
    score = Node(score_lines(root) | lines, (root.get("score") or root).span)
    return replace(root, value=root.entries | {"score": score})
