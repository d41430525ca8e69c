"""A tally read as figures about choices: what each is worth, when, with what, and as a plan."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tabletop.lab.analysis.statistics import FEWEST, Estimate, ratio
from tabletop.lab.experiments.subjects import STAGES, Subject, Trial
from tabletop.lab.experiments.tally import Key, Tally

AT_A_MOMENT = (Trial.DECLINED, Trial.TAKEN)
SLIGHT = 0.1  # a kind of moment that is rarer than this can be left out, if it was never tried
FEWEST_WITH = 30  # games, for a gain with or without a partner


@dataclass(frozen=True)
class ChoiceFigures:
    """An `outcome` is `win` or `lead`. `doubts` has for each the `doubt` of `ratio`."""

    tally: Tally
    doubts: dict[str, float]

    @cached_property
    def subjects(self) -> list[Subject]:
        """Those that were ever open."""
        keys: list[Any] = [key for key in self.tally.sums if key[0] == "chances"]
        return sorted(Subject(*key[1:]) for key in keys)

    def rate(self, subject: Subject) -> Estimate | None:
        """How often it is chosen when it can be."""
        return ratio(self.tally, ("chances", *subject), share=True)

    def moments(self, subject: Subject, stage: int = STAGES) -> dict[Trial, float]:
        """How often it was declined and taken, in one stage of the game or in all."""
        stages = range(STAGES) if stage == STAGES else [stage]
        rows = [row for at in stages if (row := self.tally.figure(("moments", *subject, at)))]
        taken = sum(row.amounts for row in rows)
        return {Trial.TAKEN: taken, Trial.DECLINED: sum(row.counts for row in rows) - taken}

    def gain(self, subject: Subject, outcome: str, stage: int = STAGES) -> Estimate | None:
        """What it adds beside the best other move, over the moments when it was open."""
        moments = self.moments(subject, stage)
        found = [
            (moments[t], e) for t in AT_A_MOMENT if (e := self.when(subject, outcome, t, stage))
        ]
        total = sum(weight for weight, _ in found)
        if not total or total < (1 - SLIGHT) * sum(moments.values()):
            return None
        value = sum(weight * one.value for weight, one in found) / total
        error = math.hypot(*(weight * one.error for weight, one in found)) / total
        return Estimate(value, error, max(one.games for _, one in found))

    def when(
        self, subject: Subject, outcome: str, trial: Trial, stage: int = STAGES
    ) -> Estimate | None:
        """The same, over only the moments when the bots took it, or declined it."""
        return self._ratio(("gain", outcome, *subject, int(trial), stage))

    def plan(self, subject: Subject, outcome: str, way: Trial) -> Estimate | None:
        """What a seat gains by always choosing it, or never, for a whole game."""
        found = self._ratio(("plan", outcome, *subject, int(way)))
        return found if found and found.games >= FEWEST else None

    def pairs(self, outcome: str) -> Iterator[tuple[tuple[str, str], Estimate]]:
        """How much more each of two designs is worth to a seat that has the other."""
        extras: dict[tuple[str, str], list[Estimate]] = {}
        for key in sorted(key for key in self.tally.sums if key[:2] == ("gain with", outcome)):
            if extra := self._extra(key):
                extras.setdefault((str(key[3]), str(key[5])), []).append(extra)
        surest = {names: max(both, key=lambda e: e.interval[0]) for names, both in extras.items()}
        for (one, two), first in surest.items():
            if one == two:
                yield (one, two), first
            elif one < two and (second := surest.get((two, one))):
                error = math.hypot(first.error, second.error) / 2
                mean = (first.value + second.value) / 2
                yield (one, two), Estimate(mean, error, min(first.games, second.games))

    def _extra(self, key: Key) -> Estimate | None:
        whole_key = ("gain", *key[1:-1], STAGES)
        part, whole = self.tally.figure(key), self.tally.figure(whole_key)
        having, overall = self._ratio(key), self._ratio(whole_key)
        if not (part and whole and having and overall):
            return None
        rest = whole.counts - part.counts
        if min(having.games, rest) < FEWEST_WITH:
            return None
        lacking = (whole.amounts - part.amounts) / rest
        return having.minus(lacking, overall.error * math.sqrt(whole.counts / rest))

    def _ratio(self, key: Key) -> Estimate | None:
        return ratio(self.tally, key, doubt=self.doubts[str(key[1])])
