"""Turning a designer's request into a study: the numbers of players, the games and the method."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from statistics import fmean

from tabletop.backends.python import events as ev
from tabletop.backends.rng import Rng
from tabletop.engine.game import Game
from tabletop.errors import PlayError, UsageError
from tabletop.lab.experiments.card_swaps import note_swaps
from tabletop.lab.experiments.observations import MOST_CHECKS, Focus, Watcher
from tabletop.lab.experiments.tally import Notes
from tabletop.lab.experiments.transcript import Transcript, transcribe
from tabletop.lab.studies.batches import WEAK, Seeded, Study
from tabletop.simulation import GameFailed

BOTS = "greedy"
MOST_GAMES = 100_000_000
PILOT_GAMES, PILOT_MOVES = 30, 600
# This share of counterfactuals may leave the record by half-way, and so become another game.
MOST_ADRIFT = 0.04
BUDGET = 60_000  # moves in a report of the default size
FIRING_CHECKS = 1500  # in all, so that a short run too gives each ability's rate
USUAL_GAMES = (100, 5000)


@dataclass(frozen=True, slots=True)
class Request:
    """What was asked for. What is None is chosen to suit the game, and never by the clock."""

    players: int | None = None
    games: int | None = None
    bots: str | None = None
    seed: int = 0


def plan(games: Sequence[Game], request: Request, *, whole: bool = True, repeats: int = 1) -> Study:
    """A study of one game, or of two side by side. Only a `whole` one has pairs and skill.

    One that `repeats` is smaller by default.
    """
    if request.games is not None and not 0 < request.games <= MOST_GAMES:
        raise UsageError(f"--games takes a number from 1 to {MOST_GAMES:,}")
    players, bots = _seatings(games, request.players), request.bots or BOTS
    for game in games:
        Seeded(game, [bots] * players[0])
    pilots = [pilot for game in games for pilot in _pilots(game, players[0])]
    count = request.games or _affordable(pilots, players, len(games) * repeats)
    checks = min(math.ceil(FIRING_CHECKS / count), MOST_CHECKS)
    return Study(
        rules=tuple(game.stored for game in games),
        plugins=tuple(map(str, games[0].plugins.files)),
        players=players,
        games=count,
        bots=bots,
        seed=request.seed,
        focus=Focus(method_for(pilots), whole, whole, _fired(pilots) if whole else (), checks),
        skill_games=max(count // 10, min(count, 20)) if whole else 0,
        at_hand=tuple(games),
    )


def _seatings(games: Sequence[Game], wanted: int | None) -> tuple[int, ...]:
    for game in games:
        if wanted is not None or not game.players:
            with suppress(PlayError):  # a failing game is for the report to show
                game.start(wanted, 0)
    if wanted is not None:
        return (wanted,)
    shared = tuple(count for count in games[0].players if count in games[-1].players)
    if not shared:
        raise UsageError("there is no number of players that can play both")
    return shared


def _pilots(game: Game, players: int) -> list[Transcript]:
    table, played, moves = Seeded(game, [WEAK] * players), [], 0
    for number in range(PILOT_GAMES):
        with suppress(GameFailed):
            played.append(transcribe(table.play(number)))
            moves += len(played[-1].steps)
        if moves > PILOT_MOVES:
            break
    return played


def method_for(pilots: Sequence[Transcript]) -> str:
    """`swap` if a game's moves still work with other cards, or if nothing is dealt by chance."""
    notes = Notes()
    for number, pilot in enumerate(pilots):
        note_swaps(notes, pilot, Rng(number), pairs=False)
    adrift, counterfactuals = notes.get(("adrift",), (1, 0))
    dealt = any(isinstance(event, ev.Draw) for pilot in pilots for event in pilot.events)
    return "swap" if adrift <= MOST_ADRIFT * counterfactuals or not dealt else "deal"


def _fired(pilots: Sequence[Transcript]) -> tuple[str, ...]:
    """Abilities that fire here need no watching in every batch."""
    watcher = Watcher(Focus("swap", firing_checks=0))
    for pilot in pilots:
        watcher.note_abilities(Notes(), pilot, Rng(0))
    return watcher.fired


def _affordable(pilots: Sequence[Transcript], players: tuple[int, ...], sides: int) -> int:
    moves = fmean(len(pilot.steps) for pilot in pilots) if pilots else BUDGET
    moves *= sides * fmean(players) / players[0]
    count = min(max(BUDGET / max(moves, 1), USUAL_GAMES[0]), USUAL_GAMES[1])
    return round(count / 100) * 100
