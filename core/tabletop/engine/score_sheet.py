"""The score sheet: every line's points, and every card's."""

from __future__ import annotations

from tabletop.backends.python.machine import Machine
from tabletop.engine.view_types import ScoredCard, SeatScore
from tabletop.engine.views import card_face, card_marks
from tabletop.engine.wording import Wording


def score_sheet(machine: Machine, wording: Wording) -> list[SeatScore]:
    """One entry a seat. `cards` has each card that a `sum` went over, with its points by line."""
    labels = machine.code.ruleset.score_lines
    scores, winners = machine.judge()
    if machine.over:
        scores, winners = machine.scores, machine.winners
    lines: list[dict[str, int]] = [{} for _ in scores]
    cards: list[dict[int, ScoredCard]] = [{} for _ in scores]
    for row in machine.line_points:
        lines[row.seat][labels[row.line]] = row.points
    for row in machine.card_points:
        face = card_face(machine, row.card) | card_marks(machine, wording, row.card)
        entry = cards[row.seat].setdefault(row.card, {"card": face, "lines": {}, "points": 0})
        entry["lines"][labels[row.line]] = entry["lines"].get(labels[row.line], 0) + row.points
        entry["points"] += row.points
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
