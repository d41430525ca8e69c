"""A report's games as the referee plays them, between any bots. Choices cannot be tried there."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from tabletop.engine.game import Game
from tabletop.lab.analysis.figures import Figures
from tabletop.lab.studies.batches import Study, strong_bot
from tabletop.lab.studies.examiner import Examiner, Wanted
from tabletop.lab.studies.planning import Pilots, Request, plan
from tabletop.lab.studies.running import Workers

TRIALS_IN_A_REPORT = 4  # so many trials have the games of one report


class ByReferee(Examiner):
    def __init__(self, game: Game, pilots: Pilots, request: Request, workers: Workers) -> None:
        super().__init__(game, pilots, request, workers)
        assert request.bots
        self.bots, self.strong = request.bots, strong_bot(request.bots)

    def examine(self) -> Figures:
        return self._figures(self.game, self._study)

    def trial(self, game: Game, wanted: Wanted) -> Figures:
        study = self._study if wanted.thorough else self._brief_study
        focus = replace(study.focus, abilities=False)
        seed = study.seed if wanted.seed is None else wanted.seed
        study = replace(study, rules=(game.stored,), at_hand=(game,), skill_games=0)
        return self._figures(game, replace(study, focus=focus, seed=seed))

    @cached_property
    def _study(self) -> Study:
        after_training = 2 if self.bots == "trained" else 1
        return plan([self.game], self.request, self.pilots, repeats=after_training)

    @cached_property
    def _brief_study(self) -> Study:
        return plan([self.game], self.request, self.pilots, whole=False, repeats=TRIALS_IN_A_REPORT)

    def _figures(self, game: Game, study: Study) -> Figures:
        return Figures(game, self._run(study), study.focus.method, self.pilots.sources)
