"""The score sheet: every line's points, and every card's."""

from __future__ import annotations

from typing import Any

from tabletop.backends.python.machine import Machine
from tabletop.engine.views import card_face, card_marks
from tabletop.engine.wording import Wording


def score_sheet(machine: Machine, wording: Wording) -> list[dict[str, Any]]:
    """One entry a seat. `cards` has each card that a `sum` went over, with its points by line."""
    labels = machine.code.ruleset.score_lines
    scores, winners = machine.judge()
    if machine.over:
        scores, winners = machine.scores, machine.winners
    lines: list[dict[str, int]] = [{} for _ in scores]
    cards: list[dict[int, dict[str, Any]]] = [{} for _ in scores]
    for seat, *row in machine.sheet:
        if len(row) == 2:
            lines[seat][labels[row[0]]] = int(row[1])
        elif len(row) == 3:
            line, card, points = labels[row[0]], row[1], int(row[2])
            face = card_face(machine, card) | card_marks(machine, wording, card)
            entry = cards[seat].setdefault(card, {"card": face, "lines": {}, "points": 0})
            entry["lines"][line] = entry["lines"].get(line, 0) + points
            entry["points"] += points
    return [
        {
            "seat": seat,
            "name": wording.names[seat],
            "total": total,
            "winner": bool(winners >> seat & 1),
            "lines": lines[seat],
            "cards": list(cards[seat].values()),
        }
        for seat, total in enumerate(scores)
    ]
