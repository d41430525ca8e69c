"""One thing that is wrong with a game, and the limits past which something is.

A finding must be beyond its limit, and beyond noise after Holm's correction within its kind. The
kinds share `LEVEL`, so a sound game gets any finding at all in at most 5 runs of 100.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from tabletop.lab.analysis.statistics import Estimate, holm
from tabletop.lab.experiments.subjects import Subject

Name = TypeVar("Name")

LEVEL = 0.05
EACH = LEVEL / 10
CARD_LIMIT = 0.10
SEAT_LIMIT = 0.02
PAIR_LIMIT = 2  # times a card's
DEAD = 0.3  # a dead card ranks with an effect on winning of this size


@dataclass(frozen=True, slots=True)
class Finding:
    """`size` ranks it: about what share of a win is at stake. Failures come first regardless.

    `push` is how far its `subject` is out of line, with a sign, on the scale of a card's limit.
    `partners` are cards that feed it, and `beneath` tells of them and of what else it causes.
    `holds` says, for other levels of skill, whether it is found there too.
    """

    kind: str
    text: str
    size: float
    p: float = 0.0
    cards: tuple[str, ...] = ()
    players: int | None = None
    subject: Subject | None = None
    push: float = 0.0
    partners: tuple[str, ...] = ()
    beneath: tuple[str, ...] = ()
    twins: tuple[str, ...] = ()  # cards that are like it, and have the same fault
    next_step: str = ""
    place: int | None = None  # in the order of play
    holds: Mapping[str, bool] = field(default_factory=dict)

    @property
    def named(self) -> tuple[str, ...]:
        return (*self.cards, *self.twins, *self.partners)


def proven(tests: Mapping[Name, float]) -> Iterator[tuple[Name, float]]:
    """Those of one kind's p-values that make a finding, as corrected."""
    return ((name, p) for name, p in holm(tests).items() if p < EACH)


def at_least(estimate: Estimate) -> float:
    """How far from 0 it surely is."""
    low, high = estimate.interval
    return max(low, -high, 0.0)
