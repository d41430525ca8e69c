"""The bots of a report: a game's policy, with the further practice that the lab gives them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any

from tabletop.bots.learning import policy_files, survey, training
from tabletop.bots.learning.classroom import Classroom
from tabletop.bots.learning.lens import Lens
from tabletop.bots.learning.library import Compiled
from tabletop.bots.learning.policy import Course, Network, Policy
from tabletop.bots.learning.school import MOST_THREADS, School
from tabletop.bots.payoffs import Payoffs
from tabletop.checksums import checksum
from tabletop.engine.game import Game
from tabletop.lab.native.library import compile_lab
from tabletop.lab.native.setups import NativeSetup, Setup

WARMTH = 0.35  # of their practice: see `Course`


class Players:
    """They never change. Their practice is the report's own, and does not reach the cache."""

    def __init__(self, game: Game, lens: Lens, payoffs: Payoffs, policy: Policy) -> None:
        self.game, self.lens, self.payoffs, self.policy = game, lens, payoffs, policy
        self.count = len(payoffs.rivals)

    @classmethod
    def seated(cls, game: Game, compiled: Compiled, payoffs: Payoffs, policy: Policy) -> Players:
        """With a policy that may be from other cards, or for another number of players."""
        lens = Lens(compiled, payoffs)
        found = survey.survey(lens, min(School(game, len(payoffs.rivals)).work_for(1), survey.WORK))
        survey.apply(found, lens)
        return cls(game, lens, payoffs, replace(policy, survey=found))

    def practised(
        self, setup: Setup, effort: float, jobs: int, show: Callable[[float], None]
    ) -> Players:
        """After so much of a first training again, in which the set-up's plans have their odds."""
        old = self.policy
        network = Network.of(old.network.to_bytes(), old.network.c.unit)
        course = Course(School(self.game, self.count).work_for(effort), WARMTH)
        policy = replace(old, network=network, course=course)
        library, plans = self.lens.compiled.library, NativeSetup(setup, self.game.code(self.count))

        def drill(pupil: Any, *lesson: Any) -> int:
            return int(library.pupil_drill(pupil, plans.c, *lesson))

        with Classroom(self.lens, min(jobs, MOST_THREADS)) as room:
            for _ in training.teach(room, policy, drill):
                show(min(course.done / course.work, 1))
        return Players(self.game, self.lens, self.payoffs, policy)

    @cached_property
    def fingerprint(self) -> list[object]:
        rows = checksum(self.policy.network.to_bytes())
        return [self.game.stored_key, self.count, self.policy.sharpness, rows]

    def __reduce__(self) -> tuple[Any, ...]:
        stored = policy_files.Stored("", "", self.count, self.policy)
        return _arrived, (self.game, self.payoffs, policy_files.to_bytes(stored))


def _arrived(game: Game, payoffs: Payoffs, content: bytes) -> Players:
    lens = Lens(compile_lab(game, len(payoffs.rivals)), payoffs)
    policy = policy_files.from_bytes(content).policy
    survey.apply(policy.survey, lens)
    return Players(game, lens, payoffs, policy)
