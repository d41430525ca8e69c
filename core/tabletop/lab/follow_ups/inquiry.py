"""All that a report has to go on: the figures, and what was tried because of them."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from tabletop.lab.analysis.figures import Figures
from tabletop.lab.analysis.finding import Finding
from tabletop.lab.analysis.findings import find, why_unjudged
from tabletop.lab.analysis.remarks import needed
from tabletop.lab.follow_ups import difficulty, skill_levels
from tabletop.lab.follow_ups.remedies import with_remedies
from tabletop.lab.follow_ups.self_test import Planted, self_test
from tabletop.lab.studies.by_policy import ByPolicy
from tabletop.lab.studies.examiner import Examiner

_UNTRIED = {
    "unfinished": "Give the loop an `until` that play must reach, or make stalling cost something.",
    "never_fires": "Without the ability, each of those games went the same. Check its condition "
    "and its `when`, at {place}.",
    "never_chosen": "Make it better or take it out, and `compare` the two.",
}


@dataclass(frozen=True, slots=True)
class Inquiry:
    """`planted` is None if the report did not try to test itself.

    `quirks` would be findings, but neither weaker nor stronger players show them.
    """

    figures: Figures
    findings: list[Finding]
    planted: list[Planted] | None = None
    levels: list[skill_levels.Level] = field(default_factory=list)
    settings: list[difficulty.Setting] = field(default_factory=list)
    quirks: list[Finding] = field(default_factory=list)


def as_found(figures: Figures, limit: float) -> Inquiry:
    """With nothing tried."""
    return Inquiry(figures, [_advised(finding, figures) for finding in find(figures, limit)])


def follow_up(examiner: Examiner, figures: Figures, limit: float) -> Inquiry:
    """The referee is too slow to try remedies, so it only tests a report that found nothing."""
    inquiry, unjudged = as_found(figures, limit), why_unjudged(figures)
    if figures.tally.failures or not figures.played or unjudged.startswith("the game"):
        return inquiry
    findings, is_enough = inquiry.findings, figures.played >= needed(figures, limit)["cards"]
    if examiner.is_quick:
        is_due = is_enough or examiner.request.games is None
    else:
        is_due = is_enough and not any(one.cards for one in findings)
    if figures.judged and is_due and not unjudged:
        inquiry = replace(inquiry, planted=self_test(examiner, figures, findings, limit))
    if not isinstance(examiner, ByPolicy):
        return inquiry
    findings = with_remedies(findings, examiner, figures, limit)
    findings = skill_levels.at_other_levels(findings, examiner, limit)
    alone = figures.against_the_game
    settings = difficulty.by_options(examiner, alone[0]) if alone else []
    findings = [
        difficulty.with_remedy(
            one, examiner, figures, settings if one.players == alone[0] else None
        )
        if one.kind in ("unwinnable", "unlosable")
        else one
        for one in findings
    ]
    with_stronger = bool(alone) or any(finding.holds for finding in findings)
    levels = skill_levels.ladder(examiner, figures, with_stronger)
    quirks = [finding for finding in findings if _is_a_quirk(finding)]
    findings = [finding for finding in findings if finding not in quirks]
    return replace(inquiry, findings=findings, levels=levels, settings=settings, quirks=quirks)


def _is_a_quirk(finding: Finding) -> bool:
    """Not if it speaks for others, which were not looked for again."""
    return list(finding.holds.values()) == [False, False] and not finding.beneath


def _advised(finding: Finding, figures: Figures) -> Finding:
    designs = (one for one in figures.game.cards if one.name in finding.cards)
    place = next((f"{one.span.file}:{one.span.line}" for one in designs), "")
    step = finding.next_step or _UNTRIED.get(finding.kind, "").format(place=place)
    return replace(finding, next_step=step)
