"""What a report asks of whoever plays its games."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import ClassVar, NamedTuple

from tabletop.engine.game import Game
from tabletop.lab.analysis.figures import Figures
from tabletop.lab.experiments.subjects import Subject
from tabletop.lab.experiments.tally import Tally
from tabletop.lab.studies.batched import Batched
from tabletop.lab.studies.planning import Pilots, Request
from tabletop.lab.studies.running import Workers, forget, run


class Wanted(NamedTuple):
    """What a trial of changed rules is for.

    It looks closest at some `subjects`, or with `no_cards` only at how the games end. It is for one
    number of `players`, or the usual one, or `every_table`. A `thorough` one is as long as a
    report's own games. One that `follows` the last trial starts from what the bots learned there.
    If it `watches`, it has the figures that only Python sees, such as turns.
    """

    subjects: Collection[Subject] = ()
    no_cards: bool = False
    players: int | None = None
    every_table: bool = False
    thorough: bool = False
    follows: bool = False
    watches: bool = False
    seed: int | None = None


class Examiner(ABC):
    """Plays a game, and changed versions of it. The results are on disk until it is `done`."""

    bots: str
    strong: str  # the bot that is measured against random play
    is_quick: ClassVar[bool] = False  # so that a report can afford to try things

    def __init__(self, game: Game, pilots: Pilots, request: Request, workers: Workers) -> None:
        self.game, self.pilots, self.request, self.workers = game, pilots, request, workers
        self._played: list[str] = []

    @abstractmethod
    def examine(self) -> Figures:
        """Play the report's own games."""

    @abstractmethod
    def trial(self, game: Game, wanted: Wanted) -> Figures:
        """Play a changed version. If its rules fail, the tally says so."""

    def done(self) -> None:
        for fingerprint in self._played:
            forget(fingerprint)

    def _run(self, study: Batched) -> Tally:
        self._played.append(study.fingerprint)
        return run(study, self.workers, keep=True)
