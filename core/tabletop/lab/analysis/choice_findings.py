"""Cards and actions that are never right or always are, and plans that beat free play."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tabletop.lab.analysis.figures import Figures
from tabletop.lab.analysis.finding import Finding, at_least, proven
from tabletop.lab.analysis.phrasing import wins
from tabletop.lab.analysis.statistics import Estimate
from tabletop.lab.experiments.subjects import STAGES, Subject, Trial, menu_items

SELDOM, RARELY = 0.03, 0.08  # of its chances
OFTEN_OPEN = 0.2  # of the games, for an action
LEAST_GAIN = 0.5  # of the limit
LEAST_LOSS = {SELDOM: 0.25, RARELY: 0.6}  # likewise, for what is chosen so often

Kind = Literal["never_right", "always_right"]


class Habit(NamedTuple):
    """The bots all but never choose something, or always do, and they are right: its `gain`."""

    kind: Kind
    gain: Estimate
    p: float


def habits(figures: Figures, limit: float) -> dict[Subject, Habit]:
    """For the cards that are measured by choice, and for every action."""
    choices, (outcome, slope) = figures.choices, figures.steady
    tests: dict[tuple[Subject, Kind], float] = {}
    gains: dict[Subject, Estimate] = {}
    for subject in choices.subjects:
        rate, gain = choices.rate(subject), choices.gain(subject, outcome)
        if not (rate and gain and _matters(figures, subject, rate)):
            continue
        gains[subject] = gain = gain.times(slope)
        stages = (choices.gain(subject, outcome, stage) for stage in range(STAGES))
        has_its_time = any(one and one.times(slope).interval[0] > 0 for one in stages)
        shares = LEAST_LOSS if subject.kind == "card" else [SELDOM]  # a menu can be long
        losses = [LEAST_LOSS[share] for share in shares if rate.interval[1] < share]
        never = losses and not has_its_time
        always = rate.interval[0] > 1 - SELDOM
        tests[subject, "never_right"] = gain.below(-losses[0] * limit) if never else 1
        tests[subject, "always_right"] = gain.above(LEAST_GAIN * limit) if always else 1
    return {subject: Habit(kind, gains[subject], p) for (subject, kind), p in proven(tests)}


def _matters(figures: Figures, subject: Subject, rate: Estimate) -> bool:
    if subject.kind == "card":
        return subject.name in figures.chosen
    return rate.games >= OFTEN_OPEN * figures.played and not _is_last_resort(figures, subject)


def _is_last_resort(figures: Figures, action: Subject) -> bool:
    """Whether it is often all that can be done, so that it is needed however poor it is."""
    return figures.tally.games("forced", *action) >= OFTEN_OPEN * figures.played


def choice_findings(figures: Figures, limit: float) -> Iterator[Finding]:
    """To be always right is no fault in a card, a yes-or-no, or a chance that seldom comes."""
    menu = menu_items(figures.game.ruleset)
    are_chances = any(_is_last_resort(figures, action) for action in menu)
    for subject, (kind, gain, p) in habits(figures, limit).items():
        is_card, never = subject.kind == "card", kind == "never_right"
        rate = figures.choices.rate(subject)
        if rate and (is_card or subject in menu) and (never or not (is_card or are_chances)):
            text = (
                f"{subject.title} is {kind.replace('_', ' ')}: the bots choose it at "
                f"{rate.value:.0%} of their chances, and it gives {wins(gain)} beside the best "
                "other move."
            )
            size = limit + at_least(gain) if is_card else at_least(gain) / 2
            cards, push = (subject.name,) * is_card, 1.5 * limit * (-1 if never else 1)
            yield Finding(kind, text, min(size, 2.5 * limit), p, cards, None, subject, push)
    yield from _winning_plans(figures, limit)


def _winning_plans(figures: Figures, limit: float) -> Iterator[Finding]:
    """What is strong only if a seat goes all out for it, so that single choices do not show it."""
    choices, (outcome, slope) = figures.choices, figures.steady
    gains = {
        subject: (gain, steady.times(slope))
        for subject in choices.subjects
        if (gain := choices.plan(subject, "win", Trial.ALWAYS))
        and (steady := choices.plan(subject, outcome, Trial.ALWAYS))
    }
    tests = {s: max(gain.above(0), steady.above(limit)) for s, (gain, steady) in gains.items()}
    for subject, p in proven(tests):
        gain, steady = gains[subject]
        is_card = subject.kind == "card"
        opening = f"{subject.name} is too strong as a plan" if is_card else "One plan dominates"
        text = (
            f"{opening}: a player who chooses {'it' if is_card else subject.title} at every chance "
            f"gains {wins(gain)} over one who is free to choose."
        )
        kind, cards = "strong" if is_card else "strategy", (subject.name,) * is_card
        yield Finding(kind, text, at_least(steady), p, cards, None, subject, steady.value)
