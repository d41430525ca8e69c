"""Choosing who plays a report's games."""

from __future__ import annotations

from dataclasses import replace

from tabletop.backends import c as native
from tabletop.backends.c import fallback
from tabletop.bots.learning import supply
from tabletop.engine.game import Game
from tabletop.lab.native.library import compile_lab
from tabletop.lab.studies.batches import WEAK
from tabletop.lab.studies.by_policy import ByPolicy
from tabletop.lab.studies.by_referee import ByReferee
from tabletop.lab.studies.examiner import Examiner
from tabletop.lab.studies.planning import BOTS, Pilots, Request, usual_table
from tabletop.lab.studies.running import Workers
from tabletop.simulation import trained_games


def examiner_for(game: Game, pilots: Pilots, request: Request, workers: Workers) -> Examiner:
    """`trained` bots in C, unless others are named or they cannot play this game there."""
    if (request.bots or ByPolicy.bots).strip().lower() != ByPolicy.bots:
        return ByReferee(game, pilots, request, workers)
    if not pilots.games:  # each of them failed, so there is nothing to learn
        return ByReferee(game, pilots, replace(request, bots=WEAK), workers)
    if _can_play_in_c(game, pilots.usual):
        try:
            compile_lab(game, pilots.usual)
        except native.Unavailable as error:
            fallback.notice_fallback(error)
        else:
            trained = supply.trained_for(game, pilots.usual)
            assert trained
            return ByPolicy(game, pilots, request, workers, trained.policy)
    return ByReferee(
        game, pilots, replace(request, bots=request.bots or _stand_ins(game, pilots)), workers
    )


def _can_play_in_c(game: Game, players: int) -> bool:
    """A table that is asked for alone is played as it is in a report on them all."""
    counts = dict.fromkeys((players, usual_table(game, game.players or (players,))))
    return any(trained_games.can_play(game, [ByPolicy.bots] * count) for count in counts)


def _stand_ins(game: Game, pilots: Pilots) -> str:
    """Still `trained`, if they are ready: each other number of players would take a training."""
    if len(pilots.tables) > 1 or trained_games.has_a_race(game):
        return BOTS
    return ByPolicy.bots if supply.trained_for(game, pilots.usual) else BOTS
