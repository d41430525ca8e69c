"""The parts of a report that answer what designers ask: of choices, plans, leads and losses."""

from __future__ import annotations

from collections.abc import Iterator

from tabletop.lab.analysis.choice_findings import habits
from tabletop.lab.analysis.figures import Figures
from tabletop.lab.analysis.phrasing import gains_or_loses
from tabletop.lab.analysis.statistics import FEWEST, Estimate, plain
from tabletop.lab.experiments.subjects import STAGES, Subject, Trial
from tabletop.lab.follow_ups.inquiry import Inquiry
from tabletop.lab.plain_data import Json

STAGE_NAMES = ("early", "middle", "late")
VAGUEST = 0.25  # the error of a gain, past which it is left blank
MOST_LOSSES = 6


def _in_wins(figures: Figures, gain: Estimate | None) -> Estimate | None:
    gain = gain and gain.times(figures.steady[1])
    if not (gain and figures.wins_vary and gain.games >= FEWEST and gain.error < VAGUEST):
        return None
    return Estimate(min(max(gain.value, -1), 1), gain.error, gain.games)


def about_choosing(figures: Figures, subject: Subject) -> Json:
    """Worked out from points where they tell, as those are steadier."""
    choices, outcome = figures.choices, figures.steady[0]
    stages = zip((*STAGE_NAMES, "gain"), range(STAGES + 1), strict=True)
    gains = {name: choices.gain(subject, outcome, stage) for name, stage in stages}
    found = {name: plain(_in_wins(figures, gain)) for name, gain in gains.items()}
    for way in (Trial.NEVER, Trial.ALWAYS):
        plan = choices.plan(subject, "win", way) if figures.wins_vary else None
        found[way.name.lower()] = plain(plan if plan and plan.error < VAGUEST else None)
    return {"chosen": plain(choices.rate(subject)), **found}


def actions(figures: Figures, limit: float) -> Iterator[Json]:
    """Those that are open in one game in twenty or more."""
    verdicts = habits(figures, limit)
    for subject in figures.choices.subjects:
        rate, habit = figures.choices.rate(subject), verdicts.get(subject)
        if subject.kind != "card" and rate and 20 * rate.games >= figures.played:
            named = {"kind": subject.kind, "name": subject.name, "verdict": habit and habit.kind}
            yield named | about_choosing(figures, subject)


def strategy(figures: Figures, limit: float) -> str | None:
    """Whether one plan dominates: it does as well as free play, and nobody can do without it."""
    choices = figures.choices
    plans = {
        subject: (always, never)
        for subject in (choices.subjects if figures.wins_vary else ())
        if (always := choices.plan(subject, "win", Trial.ALWAYS))
        and (never := choices.plan(subject, "win", Trial.NEVER))
    }
    if not plans:
        return None
    best = max(plans, key=lambda subject: plans[subject][0].interval[0])
    vital = min(plans, key=lambda subject: plans[subject][1].interval[1])
    gain, (always, never) = plans[best][0], plans[vital]
    keen = f"who chooses {best.title} at every chance {gains_or_loses(gain)}"
    without = f"who never chooses {vital.title} {gains_or_loses(never)}"
    lead, way = choices.plan(best, "lead", Trial.ALWAYS), figures.steady[1]
    if gain.interval[0] > limit / 2:
        if lead and figures.win_per_point and lead.times(way).interval[0] <= 0:
            return f"The bots play for points, not wins: a player {keen}, but scores no better."
        return f"One plan beats free play: a player {keen}."
    if never.interval[1] < -2 * limit and always.interval[1] > 0:
        return f"One choice is a must: a player {without}, and one who always does loses nothing."
    return f"No plan dominates. At best, a player {keen}. At worst, one {without}."


def leaders(figures: Figures) -> Iterator[Json]:
    """How often the side that leads alone wins, at each quarter of a usual game."""
    for players in figures.players:
        rates = (figures.get("early", players, quarter) for quarter in (1, 2, 3))
        known = [plain(rate if rate and rate.games >= FEWEST else None) for rate in rates]
        if any(known):
            row = {"players": players, "fair": figures.fair_share(players)}
            yield row | dict(zip(("quarter", "half", "three_quarters"), known, strict=True))


def against_the_game(inquiry: Inquiry) -> Json | None:
    figures = inquiry.figures
    if not (counts := figures.against_the_game):
        return None
    return {
        "players": [{"players": n, "win_rate": plain(figures.get("won", n))} for n in counts],
        "options": [
            {"option": name, "value": value, "players": counts[0], "win_rate": plain(rate)}
            for name, value, rate in inquiry.settings
        ],
        "losses": _losses(figures),
    }


def _losses(figures: Figures) -> list[Json]:
    """By the step that ended the game."""
    tally = figures.tally
    ends = {key[1:]: tally.total(*key) for key in tally.only("lost at").sums}
    rule = figures.game.ruleset.root.word("winner")
    return [
        {
            "place": f"{file}:{line}" if line else None,
            "text": step or f"Played to the end, without `{rule}`",
            "games": games,
            "share": round(games / sum(ends.values()), 3),
        }
        for (file, line, step), games in sorted(ends.items(), key=lambda end: -end[1])[:MOST_LOSSES]
    ]
