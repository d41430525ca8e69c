"""One game's schooling: compiling it, training a policy, and keeping that in the user's cache."""

from __future__ import annotations

import math
import os
import threading
from collections.abc import Iterator
from concurrent.futures import wait
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from tabletop import disk_cache
from tabletop.bots.learning import policy_files, survey, training
from tabletop.bots.learning.classroom import Classroom
from tabletop.bots.learning.lens import Lens
from tabletop.bots.learning.library import Compiled, compile_learner, learner_checksum
from tabletop.bots.learning.policy import Course, Network, Policy, Survey
from tabletop.bots.learning.policy_files import Stored, Unreadable
from tabletop.bots.learning.side_threads import on_the_side
from tabletop.bots.learning.thinking import Trained
from tabletop.bots.learning.training_watch import Show
from tabletop.bots.payoffs import Payoffs, payoffs_of
from tabletop.bots.work_limits import allowance
from tabletop.checksums import fingerprint
from tabletop.engine.game import Game
from tabletop.errors import UsageError

EFFORT = 14_500_000_000  # the work of a first training
STATEMENT = 700_000  # the work that could be done while one statement is loaded and compiled
WARMTH = 0.5  # of a course that starts from what was learned before
AFTER_AN_EDIT = 0.5  # of a first training
MOST_THREADS = 16  # a batch has too few games for more
MOST_FILES, MOST_BYTES = 400, 400_000_000
LOOK_SECONDS = 0.05


def _usual_effort() -> float:
    """TABLETOP_TRAINING multiplies the length of all training."""
    text = os.environ.get("TABLETOP_TRAINING") or "1"
    with suppress(ValueError):
        if math.isfinite(effort := float(text)) and 0 < effort <= 1000:
            return effort
    raise UsageError(f'TABLETOP_TRAINING is a number above 0 and up to 1000, not "{text}"')


class School:
    """For one game and number of players. Whatever needs it compiled may raise `Unavailable`."""

    def __init__(self, game: Game, players: int) -> None:
        self.game, self.players = game, players
        # What a plugin does can change while the files stay the same, so its IR counts too.
        shape = None if game.source_key else game.code(players).layout.shape()
        self.key = fingerprint([game.stored_key, shape, players])
        folder, ours = disk_cache.cache_folder("policies-1"), [learner_checksum(), _usual_effort()]
        self._entry = folder / fingerprint([self.key, *ours])
        self._forebear = folder / fingerprint([game.name, game.options, players, *ours])

    @cached_property
    def compiled(self) -> Compiled:
        return compile_learner(self.game, self.players)

    @property
    def payoffs(self) -> Payoffs:
        return payoffs_of(self.game, self.players)

    def first_effort(self, earlier: Policy | None) -> float:
        """For a game with no policy of its own yet. Compiling it has taken part of the wait."""
        left = 1 - STATEMENT * len(self.compiled.unit.reachable.statements) / EFFORT
        return AFTER_AN_EDIT if earlier else max(left, AFTER_AN_EDIT)

    def kept(self) -> Policy | None:
        """The policy in the cache, which may be unfinished; none if it is missing or damaged."""
        return self._recall(self._entry)

    def has_taught(self) -> bool:
        """Whether that is finished. Nothing is compiled to find out."""
        content = disk_cache.recall(self._entry)
        return bool(content and policy_files.is_finished(content))

    def keep(self, policy: Policy) -> None:
        """Keep a policy, and note it as the one to start from after an edit."""
        disk_cache.keep(self._entry, self.to_bytes(policy), MOST_FILES, MOST_BYTES)
        if policy.is_finished:
            disk_cache.keep(self._forebear, self._entry.name.encode(), MOST_FILES, MOST_BYTES)

    def to_bytes(self, policy: Policy) -> bytes:
        return policy_files.to_bytes(Stored(self.game.name, self.key, self.players, policy))

    def from_bytes(self, data: bytes) -> Stored:
        """Raises `Unreadable`."""
        _ = self.compiled  # which declares the network to cffi
        return policy_files.from_bytes(data)

    def forebear(self) -> Policy | None:
        """What was last learned of a game with this name, options and number of players."""
        name = (disk_cache.recall(self._forebear) or b"").decode("ascii", "replace")
        found = self._recall(self._entry.with_name(name)) if name.isalnum() else None
        return found and found.without_history()

    def enrol(self, effort: float, earlier: Policy | None = None, seed: int = 0) -> Policy:
        """A policy at the start of a course. It takes over the `earlier` one, if there is one."""
        work = self.work_for(effort)
        found = survey.survey(self._lens(), min(work, survey.WORK))
        if earlier is None:
            return Policy(Network(), found, Course(work), seed)
        earlier.survey, earlier.course, earlier.seed = found, Course(work, WARMTH), seed
        return earlier

    def train(self, policy: Policy, jobs: int, show: Show) -> None:
        """Finish the policy's course. Whatever stops it, what was learned is kept."""
        stop, course = threading.Event(), policy.course
        with Classroom(self.ready(policy).lens, min(jobs, MOST_THREADS)) as room:
            # On another thread, so that Ctrl-C cannot stop it in the middle of a batch.
            lessons = on_the_side(lambda: any(stop.is_set() for _ in training.teach(room, policy)))
            try:
                while not wait([lessons], LOOK_SECONDS).done:
                    show(min(course.done / course.work, 1))
            finally:
                stop.set()
                wait([lessons])
                self._cut_short(course)
                self.keep(policy)
            lessons.result()

    def ready(self, policy: Policy) -> Trained:
        return Trained(self._lens(policy.survey), policy)

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Wait for any other process that is training the same, so that its work can be used."""
        import filelock

        lock = filelock.FileLock(disk_cache.cache_folder("locks-1") / self._entry.name[:2])
        with suppress(OSError):  # without a cache there is nothing to share
            lock.acquire()
        try:
            yield
        finally:
            lock.release()

    def work_for(self, effort: float) -> int:
        """The work of a course that is so many times a first training."""
        share = effort * _usual_effort() * allowance(self.game.code(self.players))
        return max(int(EFFORT * share), 1_000_000)

    def _cut_short(self, course: Course) -> None:
        """Whoever next uses the policy finishes its course, and must not wait for a long one."""
        if course.done < course.work > (first := self.work_for(1)):
            course.work = max(course.done, 1 if course.warmth < 1 else first)

    def _lens(self, found: Survey | None = None) -> Lens:
        lens = Lens(self.compiled, self.payoffs)
        if found:
            survey.apply(found, lens)
        return lens

    def _recall(self, entry: Path) -> Policy | None:
        with suppress(Unreadable):
            if content := disk_cache.recall(entry):
                return self.from_bytes(content).policy
        return None
