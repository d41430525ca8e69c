"""The simplest bot."""

from __future__ import annotations

from tabletop.backends.rng import Rng
from tabletop.bots.seat import Bot, Seat
from tabletop.engine.moves import Move


class RandomBot(Bot):
    """Plays any move."""

    def __init__(self, seed: int) -> None:
        self._generator = Rng(seed)

    def choose(self, seat: Seat) -> Move:
        moves = seat.moves()
        return moves[self._generator.below(len(moves))]

    def reaction(self, seat: Seat, move: Move) -> float:
        """Just under a second, and never the same twice, so that no seat wins the ties."""
        return 1.0 - self._generator.below(1 << 20) / (1 << 23)
