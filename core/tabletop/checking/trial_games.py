"""A few games of random moves, to catch the mistakes that show only in play."""

from __future__ import annotations

import random
import time
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace

from tabletop.checking.failing_advice import AdviceTrial
from tabletop.checking.telling_questions import Watcher
from tabletop.engine.game import Game, State, referee_of
from tabletop.engine.imagining import Unimaginable
from tabletop.errors import PlayError, Problem

GAMES = 10
MOVES = 1000  # unless a number of games is asked for, no further game starts after this many
# A bot's guess is tried in the first games, within so many moves, events by weight, and seconds.
GUESSED_GAMES, GUESSED_MOVES, GUESSED_WEIGHT, GUESSED_SECONDS = 2, 300, 2_000_000, 2


@dataclass(slots=True)
class Trial:
    """How many games were played, how many met the length cap, and each different failure.

    `unguessable` has the places at which a bot could imagine no world, and `telling` those at
    which a secret decided who was asked. `advice` has the place at which that failed, if it did.
    """

    games: int = 0
    moves: int = 0
    unfinished: int = 0
    failures: dict[Problem, PlayError] = field(default_factory=dict)
    unguessable: set[Problem] = field(default_factory=set)
    telling: list[Problem] = field(default_factory=list)
    advice: list[Problem] = field(default_factory=list)


def try_out(game: Game, seatings: Sequence[int], seed: int, games: int | None = None) -> Trial:
    """Play with the fewest and the most players, and if asked for `games`, every number."""
    trial, order = Trial(), list(dict.fromkeys([seatings[0], *reversed(seatings)]))
    order = order[:2] if games is None else order
    watcher = Watcher(game.ruleset.symbols.guards, trial.telling)
    advice = AdviceTrial(game, trial.advice)
    for number in range(GAMES if games is None else games):
        if games is None and number > 1 and trial.moves > MOVES:
            break
        trial.games += 1
        try:
            _play(game, order[number % len(order)], seed + number, trial, watcher, advice)
        except PlayError as error:
            trial.failures.setdefault(error.problem, error)
            if error.problem.code == "limit":
                break  # each further game would take as long to get there, and as much memory
    return trial


def _play(
    game: Game, players: int, seed: int, trial: Trial, watcher: Watcher, advice: AdviceTrial
) -> None:
    state, dice = game.start(players, seed), random.Random(seed)
    referee, hardest, until = referee_of(state), None, time.process_time() + GUESSED_SECONDS
    while not state.over:
        seat, machine = dice.choice(state.waiting), referee.machine
        early = machine.moves <= GUESSED_MOVES and machine.noted <= GUESSED_WEIGHT
        guessing = trial.games <= GUESSED_GAMES and time.process_time() < until
        if early and guessing and referee.imagination(seat).lost:
            hardest = state.copy(), seat
        if early:
            advice.work_out(machine, seat)
        with watcher.watching(referee, seat) if early else nullcontext():
            state.play(seat, dice.choice(state.moves(seat)))
        trial.moves += 1
    state.score_sheet()
    trial.unfinished += state.unfinished
    if hardest and not trial.unguessable:
        _try_guessing(*hardest, trial)


def _try_guessing(state: State, seat: int, trial: Trial) -> None:
    try:
        state.resample(seat, 0)
    except Unimaginable as error:
        trial.unguessable.add(replace(error.problem, severity="warning"))
