"""How good a report's players were, and whether weaker and stronger ones find the same."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tabletop.lab.analysis.figures import Figures
from tabletop.lab.analysis.finding import SEAT_LIMIT, Finding
from tabletop.lab.analysis.findings import HOPELESS
from tabletop.lab.analysis.pushes import push_in
from tabletop.lab.analysis.statistics import Estimate, ratio
from tabletop.lab.studies.by_policy import ByPolicy
from tabletop.lab.studies.examiner import Wanted

LEVELS = ("random", "weaker", "trained", "stronger")
HOLDS = 0.7  # of the limit, at a best guess


class Level(NamedTuple):
    """How players of one level do: against the game, or else against `trained` ones."""

    name: str
    players: int
    win_rate: Estimate
    score: Estimate | None


def ladder(examiner: ByPolicy, figures: Figures, with_stronger: bool) -> list[Level]:
    count = (figures.against_the_game or [examiner.pilots.usual])[0]
    left_out = ["trained"] * (figures.sides(count) > 1) + ["stronger"] * (not with_stronger)
    found = []
    for name in (name for name in LEVELS if name not in left_out):
        tally = examiner.contest(name, "trained", count)
        if rate := ratio(tally, ("contest",), share=True):
            found.append(Level(name, count, rate, ratio(tally, ("contest score",))))
    return found


def at_other_levels(findings: Sequence[Finding], examiner: ByPolicy, limit: float) -> list[Finding]:
    """Only what was found at the usual table is looked for again."""
    usual = examiner.pilots.usual
    asked = [f for f in findings if f.push and f.players in (None, usual)]
    if not asked:
        return list(findings)
    examiner.workers.notice("Checking the findings with weaker and stronger players.")
    subjects = [finding.subject for finding in asked if finding.subject]
    wanted = Wanted(subjects, no_cards=not subjects)
    levels = {level: examiner.at_level(level, wanted) for level in ("weaker", "stronger")}

    def checked(finding: Finding) -> Finding:
        holds = {level: _holds(finding, one, limit) for level, one in levels.items()}
        return replace(finding, holds={k: held for k, held in holds.items() if held is not None})

    return [checked(finding) if finding in asked else finding for finding in findings]


def _holds(finding: Finding, figures: Figures, limit: float) -> bool | None:
    (count,), sign = figures.players or [0], 1 if finding.push > 0 else -1
    if finding.kind == "seat":
        edge = figures.advantages().get((count, -1 if finding.place is None else finding.place))
        return sign * edge.value > HOLDS * SEAT_LIMIT if edge else None
    if finding.kind == "unfinished":
        rate = figures.get("unfinished", count)
        return rate.value > 0.01 if rate else None
    if finding.subject is None:
        won = figures.get("won", count)
        return abs(won.value - (sign > 0)) < HOPELESS if won else None
    if finding.kind in ("never_right", "always_right"):  # a weak player does slip into it
        gain = figures.choices.gain(finding.subject, figures.steady[0])
        return sign * gain.value * figures.steady[1] > 0 if gain else None
    push = push_in(finding, figures, limit)
    return None if push is None else sign * push > HOLDS * limit
