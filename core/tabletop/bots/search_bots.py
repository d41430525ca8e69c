"""The bots that look ahead at random, with a perfect memory."""

from __future__ import annotations

import math

from tabletop.bots.move_ranking import Budget, rank
from tabletop.bots.random_bot import RandomBot
from tabletop.bots.seat import Seat
from tabletop.engine.moves import Move
from tabletop.errors import UsageError

ITERATIONS = 1000
GREEDY_WORLDS = 8


class GreedyBot(RandomBot):
    """Tries each move in a few imagined worlds, and takes what scores best by its next choice.

    Where the scores do not tell by then, the ends of those few playouts do.
    """

    def choose(self, seat: Seat) -> Move:
        budget = Budget(iterations=GREEDY_WORLDS * len(seat.moves()), tree=False)
        return rank(seat, budget, self._generator)[0][0]


class SearchBot(RandomBot):
    """Information-set Monte Carlo tree search, for some `iterations` or `seconds` a move."""

    def __init__(
        self, seed: int, iterations: int | None = None, seconds: float | None = None
    ) -> None:
        super().__init__(seed)
        check_limits(iterations, seconds)
        playouts = iterations or (math.inf if seconds else ITERATIONS)
        self._budget = Budget(playouts, seconds or math.inf, effort=max(playouts / ITERATIONS, 1))

    def choose(self, seat: Seat) -> Move:
        return rank(seat, self._budget, self._generator)[0][0]


def check_limits(iterations: object, seconds: object) -> None:
    """Refuse settings that are no limits for a search."""
    if iterations is not None and not (isinstance(iterations, int) and 0 < iterations < 2**62):
        raise UsageError(f'iterations is a whole number above 0, not "{iterations}"')
    if seconds is not None and not (isinstance(seconds, int | float) and 0 < seconds <= 86400):
        raise UsageError(f'seconds is a number above 0 and within a day, not "{seconds}"')
