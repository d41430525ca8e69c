"""Teaching a policy by self-play. Its length is counted in work, so no clock can change it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from tabletop.backends import c as native
from tabletop.backends.rng import derive
from tabletop.bots.learning.classroom import PARTS, Classroom, Totals
from tabletop.bots.learning.policy import Point, Policy

BATCHES, BATCH_WORK = 1400, (1_000_000, 60_000_000)  # in a course; the least and most in one
DRILL_BATCHES = 300  # a drill is short, and smaller batches would only shake what was learned
POINTS = 10  # on the learning curve, for each course
TRIAL_SHARE, MOST_TRIAL_WORK = 400, 400_000_000  # a point takes a course's work divided by this
RATE, VALUE_RATE = 0.155, 0.055
# These two go from their first value to their second as a seat has more decisions in a deal.
# A long deal is won by a plan, which takes a long view and steady play to find.
CURIOSITY, FORESIGHT = (0.22, 0.07), (0.8, 0.92)
SHORT_DEAL, LONG_DEAL = 12, 36
SHARP, FEW_CHOICES = 8.0, 2

Drill = Callable[..., int]  # takes the place of `pupil_learn`, and leaves no learning curve


def teach(room: Classroom, policy: Policy, drill: Drill | None = None) -> Iterator[None]:
    """Go on with the policy's course. At each yield it is whole, and can be kept and taken up."""
    course, lesson = policy.course, native.ffi().new("Lesson *")
    batch_work = _within(course.work // (DRILL_BATCHES if drill else BATCHES), *BATCH_WORK)
    while not policy.is_finished:
        _plan(lesson, policy)
        totals = _learn(room, policy, lesson, drill or room.library.pupil_learn)
        done = course.done + totals.work
        if not drill and done * POINTS // course.work > course.done * POINTS // course.work:
            policy.curve.append(_point(room, policy, totals))
        policy.sharpness = _sharpness(room, totals)
        course.batch = int(_within(course.batch * batch_work // totals.work, 4, 2 * course.batch))
        course.done = done
        yield


def _within(number: float, least: float, most: float) -> float:
    return float(max(min(number, most), least))


def _plan(lesson: Any, policy: Policy) -> None:
    """Steps grow at first, and then shrink, as curiosity does. Advice is gone by half way."""
    left, warmth = 1 - policy.course.done / policy.course.work, policy.course.warmth
    long = _within((policy.stretch - SHORT_DEAL) / (LONG_DEAL - SHORT_DEAL), 0, 1)
    curiosity, lesson.foresight = (a + (b - a) * long for a, b in (CURIOSITY, FORESIGHT))
    lesson.rate = RATE * min(warmth, 1.5 * left + 0.03, 10 * (1.002 - left))
    lesson.value_rate = VALUE_RATE * min(warmth, 1.5 * left + 0.1)
    lesson.curiosity = curiosity * left * warmth + 0.01
    lesson.spread, lesson.advice = policy.spread, max(0, 2 * left - 1)


def _learn(room: Classroom, policy: Policy, lesson: Any, play: Drill) -> Totals:
    library, net, jobs = room.library, policy.network.c, len(room.runs)
    numbers = range(policy.games, policy.games + policy.course.batch)
    seed = derive("lessons", policy.seed)
    totals = room.play(play, net, lesson, seed, games=numbers)
    ends = [(net.count + 1) * at // jobs for at in range(jobs + 1)]
    room.each(lambda at: library.network_step(net, room.pupils, jobs, lesson, *ends[at : at + 2]))
    library.network_grow(net, room.pupils, jobs)
    if totals.surprise:
        decisions = PARTS * totals.decisions
        policy.spread += (max(1.25 * totals.surprise / decisions, 0.02) - policy.spread) * 0.1
        policy.stretch += (totals.decisions / totals.deals - policy.stretch) * 0.02
        net.unit += (max(totals.returns / decisions, 0.5) - net.unit) * 0.02
    policy.games = numbers.stop
    return totals


def _point(room: Classroom, policy: Policy, batch: Totals) -> Point:
    """Each side in turn has the policy, on the same deals at every point."""
    players = room.lens.compiled.unit.code.layout.players
    work = min(policy.course.work // TRIAL_SHARE, MOST_TRIAL_WORK)
    numbers = range((work * batch.games // batch.work // players + 1) * players)
    totals = room.play(room.library.pupil_spar, policy.network.c, SHARP, games=numbers)
    games = max(totals.games - totals.failed, 1)
    means = (total / games for total in (totals.score, totals.wins, totals.worth / PARTS))
    return Point(policy.games, *means)


def _sharpness(room: Classroom, batch: Totals) -> float:
    """Its best move, all but always. Where all turns on a few choices, it keeps its mix of moves:
    those are the games of bluff, in which a sure habit is soon read."""
    rivals, players = room.lens.c.rivals[0], room.lens.compiled.unit.code.layout.players
    choices = batch.decisions / batch.games / players
    return _within(choices - FEW_CHOICES, 1, SHARP) if rivals else SHARP
