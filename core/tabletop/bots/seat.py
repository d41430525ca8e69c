"""What a bot is given, and what it must do."""

from __future__ import annotations

from tabletop.engine.game import State, referee_of
from tabletop.engine.knowledge.tracking import Forgets
from tabletop.engine.moves import Move
from tabletop.engine.referee import Referee
from tabletop.engine.view_types import LogEntry, View


class Seat:
    """One seat's window on a game: what it sees and was told, and the worlds it can imagine."""

    def __init__(self, state: State, number: int) -> None:
        self._state, self.number, self.game = state, number, state.game

    def view(self) -> View:
        return self._state.view(self.number)

    def log(self) -> list[LogEntry]:
        return self._state.log(self.number)

    def moves(self) -> list[Move]:
        return self._state.moves(self.number)

    def imagine(self, seed: int, *, forgets: Forgets | None = None) -> State:
        """A whole game that agrees with all that this seat knows, to look ahead in."""
        return self._state.resample(self.number, seed, forgets=forgets)


def referee_behind(seat: Seat) -> Referee:
    """For the built-in bots, which must read no secret from it. It is not public."""
    return referee_of(seat._state)  # noqa: SLF001


class Bot:
    """Chooses moves. The same seed and the same knowledge must give the same move."""

    def choose(self, seat: Seat) -> Move:
        """Return one of `seat.moves()`."""
        raise NotImplementedError

    def reaction(self, seat: Seat, move: Move) -> float:
        """In a race, the seconds after its start at which this move lands."""
        return 1.0
