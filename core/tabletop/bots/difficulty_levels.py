"""Bots with a person's limits: they take time, they forget, and they make mistakes."""

from __future__ import annotations

import math
from typing import NamedTuple

from tabletop.backends.rng import Rng, derive
from tabletop.bots.move_ranking import Budget, rank
from tabletop.bots.seat import Bot, Seat, referee_behind
from tabletop.bots.trained_bots import Habit, choose
from tabletop.engine.moves import Move


class Level(NamedTuple):
    """The odds of each failing, and the pace in a race.

    It `slips` into any move on its turn. In a race it `overlooks` all there is to find, or
    `fumbles` onto any card, after `start` seconds and `scan` times the root of the cards on offer.
    It `notices` where a card goes out of sight, and `retains` that over each later move.
    """

    habit: Habit
    slips: float
    overlooks: float
    fumbles: float
    start: float
    scan: float
    notices: float
    retains: float


EASY = Level(
    Habit(Budget(iterations=16, tree=False), trains=False), 0.35, 0.45, 0.06, 1.0, 2.3, 0.55, 0.93
)
NORMAL = Level(Habit(Budget(iterations=200, moves=10_000)), 0.1, 0.2, 0.035, 0.6, 1.5, 0.85, 0.97)
HARD = Level(
    Habit(Budget(iterations=3000, moves=80_000), work=40_000_000),
    0.005,
    0.05,
    0.01,
    0.3,
    0.9,
    0.99,
    0.995,
)


class LevelBot(Bot):
    """Thinks as far as its level lets it, among the worlds that its memory allows."""

    def __init__(self, level: Level, seed: int) -> None:
        self._level, self._seed, self._generator = level, seed, Rng(seed)
        self.habit = level.habit

    def choose(self, seat: Seat) -> Move:
        level, moves = self._level, seat.moves()
        if len(moves) == 1:
            return moves[0]
        luck, racing = self._luck(), referee_behind(seat).machine.mode == "race"
        if luck < (level.fumbles if racing else level.slips):
            return moves[self._generator.below(len(moves) - racing)]
        if racing and luck < level.fumbles + level.overlooks:
            return moves[-1]
        if racing:  # which is won by looking
            return rank(seat, level.habit.budget, self._generator, self._forgets)[0][0]
        return choose(seat, level.habit, self._generator, self._forgets)

    def reaction(self, seat: Seat, move: Move) -> float:
        """Longer for a fuller table, give or take three tenths."""
        usual = self._level.start + self._level.scan * math.sqrt(len(seat.moves()) - 1)
        return usual * (0.7 + 0.6 * self._luck())

    def _luck(self) -> float:
        return self._generator.below(1 << 30) / (1 << 30)

    def _forgets(self, name: str, seen_at: int, now: int) -> bool:
        """Each sighting has its own luck, so what is forgotten stays so until it is seen again."""
        luck = derive(self._seed, name, seen_at) / 2**64
        return luck > self._level.notices * self._level.retains ** (now - seen_at)
