"""Giving a bot its policy: at once, after training it, or when training on the side is done."""

from __future__ import annotations

import atexit
import os
import threading
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from tabletop.bots import backend_choice
from tabletop.bots.learning import training_watch
from tabletop.engine.game import Game
from tabletop.errors import TabletopError
from tabletop.processors import processors

if TYPE_CHECKING:  # nothing native is imported until a bot thinks
    from tabletop.bots.learning.thinking import Trained

PATIENCE = 0.2  # seconds for a policy that is in the cache to be opened
MOST_KEPT = 16  # policies in memory


class _Leaving(Exception):
    """The program is ending."""


class _Supply:
    """Once it is filled, it has the policy or the `reason` why there can be none."""

    def __init__(self, game: Game, players: int) -> None:
        self.game, self.players = game, players
        self.trained: Trained | None = None
        self.reason = ""
        self.lock = threading.Lock()
        self.thread: threading.Thread | None = None

    @cached_property
    def was_taught(self) -> bool:
        """Whether a finished policy was in the cache when this was first asked."""
        from tabletop.bots.learning.school import School

        return School(self.game, self.players).has_taught()

    def fill(self, jobs: int, shown: training_watch.Progress) -> None:
        from tabletop.backends.c import Unavailable

        with self.lock:
            try:
                self.trained = self.trained or self._train(jobs, shown)
            except Unavailable as error:
                self.reason = str(error)

    def fill_on_the_side(self, seconds: float) -> None:
        def fill() -> None:
            # A bot that searches meets the same error.
            with suppress(_Leaving, TabletopError), _one_at_a_time:
                self.fill(max(processors() - 1, 1), training_watch.unseen)

        if self.thread is None:
            self.thread = threading.Thread(target=fill, daemon=True)
            self.thread.start()
            self.thread.join(seconds)

    def _train(self, jobs: int, shown: training_watch.Progress) -> Trained:
        from tabletop.bots.learning.school import School

        school = School(self.game, self.players)
        if (policy := school.kept()) and policy.is_finished:
            return school.ready(policy)
        with shown(self.game) as show, school.alone():
            if (policy := school.kept()) is None:
                earlier = school.forebear()
                policy = school.enrol(school.first_effort(earlier), earlier)

            def report(share: float) -> None:
                if _leaving.is_set():
                    raise _Leaving
                show(share)

            with _at_work:
                school.train(policy, jobs, report)
        return school.ready(policy)


_supplies: dict[tuple[object, int], _Supply] = {}
_leaving = threading.Event()
_listing, _at_work, _one_at_a_time = threading.Lock(), threading.Lock(), threading.Lock()


def trained_for(game: Game, players: int) -> Trained | None:
    """The game's policy; or none, if there is no compiler or nobody is to wait for it."""
    from tabletop.backends.c import fallback

    if (backend := fallback.settled(backend_choice.wanted.get())) == "python":
        return None
    supply = _supply_of(game, players)
    patience = training_watch.patience.get()
    if patience == "goes on as it began" and not supply.was_taught:
        supply.fill_on_the_side(0)
        return None
    if not (supply.trained or supply.reason):
        if patience == "goes on":
            supply.fill_on_the_side(PATIENCE)
        else:
            supply.fill(processors(), training_watch.shown)
    if supply.reason:
        fallback.give_up(supply.reason, backend, "the bots play untrained, which is weaker")
    return supply.trained


def _supply_of(game: Game, players: int) -> _Supply:
    key = game.source_key or game, players
    with _listing:
        _supplies[key] = supply = _supplies.pop(key, None) or _Supply(game, players)
        if len(_supplies) > MOST_KEPT:
            del _supplies[next(iter(_supplies))]
    return supply


@atexit.register
def _keep_what_was_learned() -> None:
    _leaving.set()
    if _at_work.acquire(timeout=2):
        _at_work.release()


def _after_fork() -> None:
    """A child has none of its parent's threads, so it would wait for their locks for ever."""
    global _listing, _at_work, _one_at_a_time
    _listing, _at_work, _one_at_a_time = threading.Lock(), threading.Lock(), threading.Lock()
    for supply in _supplies.values():
        supply.lock, supply.thread = threading.Lock(), None


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
