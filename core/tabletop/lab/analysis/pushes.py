"""How far something is out of line in a trial, at a best guess.

A finding has to be sure, and a trial is too short for that. It only has to say which way to turn a
number, and whether that was far enough.
"""

from __future__ import annotations

from collections.abc import Collection
from statistics import fmean

from tabletop.lab.analysis.card_findings import SELDOM_BOUGHT, WORTHLESS, idle_gains, poor_buys
from tabletop.lab.analysis.choice_findings import RARELY
from tabletop.lab.analysis.figures import Figures
from tabletop.lab.analysis.finding import PAIR_LIMIT, Finding
from tabletop.lab.experiments.subjects import Subject, Trial

IN_LINE = 0.9  # of the limit
GONE = 0.6  # of the limit
SELDOM = 0.05  # of its chances
SELDOM_OPEN = 0.1  # of the games in which it is for sale


def push_of(
    subject: Subject, figures: Figures, limit: float, partners: Collection[str] = ()
) -> float | None:
    """On the scale of a card's limit: above 0 if it is too good. None if there is no telling."""
    (outcome, slope), choices = figures.steady, figures.choices
    rate, plan = choices.rate(subject), choices.plan(subject, outcome, Trial.ALWAYS)
    as_a_plan = plan.times(slope).interval[0] if plan else 0
    if subject.kind != "card":
        if rate is None or as_a_plan > limit:
            return as_a_plan if rate else None
        return 1.5 * limit * ((rate.value > 1 - SELDOM) - (rate.value < SELDOM))
    name = subject.name
    if name in figures.chosen and _is_out_of_reach(figures, name):
        return -3 * limit
    if (excess := figures.excesses.get(name)) is None:
        return None
    pairs = figures.pairs() if partners else ()
    extras = [e.value * slope for two, e in pairs if name in two and {*two} <= {name, *partners}]
    if (best := max(fmean(extras or [0]) / PAIR_LIMIT, as_a_plan)) > limit:
        return max(excess.value, best)
    if name in figures.chosen and (
        (rate and rate.value < RARELY) or _is_worthless(figures, name, limit)
    ):
        return min(excess.value, -1.2 * limit)
    return excess.value


def push_in(finding: Finding, figures: Figures, limit: float) -> float | None:
    """For the subject of a finding, with its partners."""
    assert finding.subject
    return push_of(finding.subject, figures, limit, (*finding.cards[1:], *finding.partners))


def is_gone(finding: Finding, figures: Figures, limit: float) -> bool:
    """Whether these figures plainly do not show it. If they cannot tell, it is not gone."""
    if finding.subject:
        push = push_in(finding, figures, limit) if finding.push else None
        if push is None or finding.kind != "never_right":
            return push is not None and abs(push) < GONE * limit
        rate = figures.choices.rate(finding.subject)
        return bool(rate and rate.interval[0] > 2 * SELDOM and abs(push) < IN_LINE * limit)
    if not finding.players or finding.beneath:
        return False
    if finding.place is not None:
        edge = figures.advantages().get((finding.players, finding.place))
        return bool(edge and max(map(abs, edge.interval)) < abs(finding.push) / 2)
    rate = figures.get("unfinished" if finding.kind == "unfinished" else "won", finding.players)
    if rate and finding.kind == "unfinished":
        return rate.value < 0.01 or rate.value < finding.push / 10
    return bool(rate and finding.push and SELDOM < rate.value < 1 - SELDOM)


def _is_out_of_reach(figures: Figures, name: str) -> bool:
    tally, (usual, poor) = figures.tally, poor_buys(figures)
    there, open = tally.games("in reach", name), tally.games("chances", "card", name)
    is_seldom_bought = name in poor and poor[name] < SELDOM_BOUGHT * usual * there
    return open < SELDOM_OPEN * there or (is_seldom_bought and 2 * open < there)


def _is_worthless(figures: Figures, name: str, limit: float) -> bool:
    usual, gains = idle_gains(figures, limit)
    return name in gains and gains[name].value < WORTHLESS * usual
