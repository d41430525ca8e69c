"""How many games and trials a run in C can afford. It counts work, and never the clock."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import NamedTuple

from tabletop.lab.analysis.figures import Figures
from tabletop.lab.experiments.subjects import Subject, Trial, menu_items
from tabletop.lab.experiments.tally import Tally
from tabletop.lab.native.setups import Odds

BATCH = 250_000_000  # work
LEAST_GAMES, MOST_GAMES = 200, 20_000
MOST_TRIALS = 1200  # of one kind, for one subject, unless more games are asked for
MOST_IN_A_GAME = 40  # games' worth of trials
HALF = 0.6  # of a game: what playing on from a moment costs
CLOSER = 6  # times the trials, for a subject that is looked at closely
# Of the work, if there is anything to try: for the games themselves, when they measure the cards
# and when they do not. The rest is shared among the trials by these weights.
FOR_GAMES = {True: 0.6, False: 0.15}
WEIGHTS = {"chosen": 1.0, "card": 0.15, "action": 0.3, "plan": 0.2}


class Size(NamedTuple):
    """So many `games`, in batches of `batch`, with trials at these `odds`."""

    games: int
    batch: int
    odds: Odds


def size_for(
    scouted: Figures, work: float, games: int | None, closely: Collection[Subject], for_seats: bool
) -> Size:
    """From some games with no trials. If more `games` are asked for, all grows with them.

    A run that is `for_seats` needs the games themselves more than it needs trials.
    """
    cost, plain = work_of(scouted.tally), work_of(scouted.tally, "plain work")
    trials = list(_trials(scouted, closely))
    games_tell = len(scouted.judged) >= 2 * len(scouted.by_choice)
    share = FOR_GAMES[games_tell or for_seats] if trials else 1
    usual = int(min(max(share * work / cost, LEAST_GAMES), MOST_GAMES))
    games, growth = games or usual, max((games or usual) / usual, 1)
    spare = min((1 - share) * work * growth / plain, MOST_IN_A_GAME * games)
    unit = spare / sum(trial.weight * trial.cost for trial in trials) if trials else 0
    odds = {
        (trial.subject, trial.kind): min(
            min(unit * trial.weight, MOST_TRIALS * growth) / (games * trial.chances), 1
        )
        for trial in trials
    }
    tried = sum(odds[t.subject, t.kind] * t.chances * t.cost for t in trials)
    return Size(games, max(min(int(BATCH / (cost + tried * plain)), -(-games // 8)), 1), odds)


def plain_size(scouted: Figures, work: float, games: int | None) -> Size:
    """For games in which nothing is tried."""
    cost = work_of(scouted.tally, "plain work")
    games = games or int(min(max(work / cost, LEAST_GAMES), MOST_GAMES))
    return Size(games, max(min(int(BATCH / cost), -(-games // 4)), 1), {})


def plans_for(scouted: Figures) -> list[Subject]:
    """What a seat can be held to, always or never."""
    menu = menu_items(scouted.game.ruleset)
    return [
        subject
        for subject in scouted.choices.subjects
        if subject in menu
        or subject.kind == "class"
        or (subject.kind == "card" and subject.name in scouted.chosen)
    ]


class _Trials(NamedTuple):
    """There are so many `chances` for one in a game, and each has this `cost` in games."""

    subject: Subject
    kind: Trial
    chances: float
    cost: float
    weight: float


def _trials(scouted: Figures, closely: Collection[Subject]) -> Iterator[_Trials]:
    """A look at some subjects tries only them, and the cards that they are measured against."""
    plans = plans_for(scouted)
    for subject in scouted.choices.subjects:
        is_card, more = subject.kind == "card", CLOSER if subject in closely else 1
        is_chosen = is_card and subject.name in scouted.chosen
        if subject in plans and (subject in closely or not closely):
            for way in (Trial.NEVER, Trial.ALWAYS):
                yield _Trials(subject, way, 1, 1, WEIGHTS["plan"] * more)
        if subject.kind == "class" or (closely and not is_chosen and (is_card or more == 1)):
            continue
        moments = scouted.choices.moments(subject)
        weight = more * WEIGHTS["chosen" if is_chosen else "card" if is_card else "action"]
        for kind, count in moments.items():
            share, chances = count / sum(moments.values()), (count + 0.5) / scouted.played
            cost = HALF * (2 if is_card and kind == Trial.DECLINED else 1)
            yield _Trials(
                subject, kind, chances, cost, weight * (share + 0.15) * min(chances * 4, 1)
            )


def work_of(tally: Tally, key: str = "work") -> float:
    """Of a game: with the swaps or the deal's notes, or as `plain work` without."""
    sums = tally.figure((key,)) or tally.figure(("work",))
    return 1000 * sums.value + 1 if sums else BATCH
