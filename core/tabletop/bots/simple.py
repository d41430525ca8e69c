"""The two simplest bots."""

from __future__ import annotations

from tabletop.bots.seat import Bot, Seat
from tabletop.engine.generator import Generator
from tabletop.engine.moves import Move


class RandomBot(Bot):
    """Plays any move."""

    def __init__(self, seed: int) -> None:
        self._generator = Generator(seed)

    def choose(self, seat: Seat) -> Move:
        moves = seat.moves()
        return moves[self._generator.below(len(moves))]
