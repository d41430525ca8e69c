"""What a bot is given, and what it must do."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from tabletop import ir
from tabletop.backends.python.machine import Machine
from tabletop.engine.knowledge import resampling
from tabletop.engine.knowledge.tracking import Forgets, mask_of
from tabletop.engine.moves import Move
from tabletop.engine.state import State
from tabletop.engine.views import picks_of


@dataclass(frozen=True, slots=True)
class SearchStart:
    """A seat's decision, for looking ahead: a world, and the `belief` by which to deal it afresh.

    Nothing hidden may be read from it before that, but its frames hold no secrets but cards.
    `answers` has a group, a value and a zone for each move. For a card, the value is its slot.
    """

    world: Machine
    seat: int
    belief: list[int]
    answers: list[tuple[int, int, int]]


class Seat:
    """One seat's window on a game: what it sees and was told, and the worlds it can imagine."""

    def __init__(self, state: State, number: int) -> None:
        self._state, self.number, self.game = state, number, state.game

    def view(self) -> dict[str, Any]:
        return self._state.view(self.number)

    def log(self) -> list[dict[str, Any]]:
        return self._state.log(self.number)

    def moves(self) -> list[Move]:
        return self._state.moves(self.number)

    def imagine(self, seed: int, *, forgets: Forgets | None = None) -> State:
        """A whole game that agrees with all that this seat knows, to look ahead in."""
        return self._state.resample(self.number, seed, forgets=forgets)

    @property
    def _racing(self) -> bool:
        ask = self._state._machine.ask
        return ask is not None and ask.mode == "race"

    def _outlook(self, forgets: Forgets | None) -> SearchStart:
        """What a search starts from. Others' sealed choices are still to be made in it."""
        state, seat = self._state, self.number
        real, ask = state._machine.copy(), state._machine.ask
        assert ask
        sealed = mask_of(who for who, _, _ in picks_of(real)) if ask.mode == "sealed" else 0
        real.waiting |= sealed
        belief = state._history.knowledge(seat).belief(real, forgets)
        answers = [
            (group, real.slot(value), real.where[value])
            if ask.groups[group].type == ir.CARD
            else (group, value, ir.NONE)
            for _, group, value in state._open(seat).values()
        ]
        pauses = real.layout.program.pauses
        if sealed or any(local.known_to for frame in real.stack for local in pauses[frame[0]].live):
            real = resampling.imagine(real, seat, belief, 0)
        return SearchStart(real, seat, belief, answers)


class Bot:
    """Chooses moves. The same seed and the same knowledge must give the same move."""

    def choose(self, seat: Seat) -> Move:
        """Return one of `seat.moves()`."""
        raise NotImplementedError

    def reaction(self, seat: Seat, move: Move) -> float:
        """In a race, the seconds after its start at which this move lands."""
        return 1.0
