"""What a search starts from: a seat's decision, and its beliefs about the cards."""

from __future__ import annotations

from typing import NamedTuple

from tabletop import ir
from tabletop.backends.python.machine import Machine
from tabletop.bitmasks import mask_of
from tabletop.bots.seat import Seat, referee_behind
from tabletop.engine.knowledge import resampling
from tabletop.engine.knowledge.tracking import Forgets
from tabletop.engine.views import picks_of


class SearchStart(NamedTuple):
    """A seat's decision, for looking ahead: a world, and the `belief` by which to deal it afresh.

    Nothing hidden may be read from it before that, but its frames hold no secrets but cards.
    `answers` has a group, a value and a zone for each move. For a card, the value is its slot.
    """

    world: Machine
    seat: int
    belief: list[int]
    answers: list[tuple[int, int, int]]


def search_start(seat: Seat, forgets: Forgets | None) -> SearchStart:
    """The seat's decision now. Others' sealed choices are still to be made in it."""
    referee = referee_behind(seat)
    real, belief = referee.machine.copy(), referee.belief(seat.number, forgets)
    ask = real.ask
    assert ask
    sealed = mask_of(pick.seat for pick in picks_of(real)) if ask.mode == "sealed" else 0
    real.waiting |= sealed
    answers = [
        (group, real.slot(value), real.where[value])
        if ask.groups[group].type == ir.CARD
        else (group, value, ir.NONE)
        for _, group, value in referee.open_moves(seat.number).values()
    ]
    if sealed or any(local.known_to for frame in real.stack for local in real.saved_in(frame)):
        real = resampling.imagine(real, seat.number, belief, 0)
    return SearchStart(real, seat.number, belief, answers)
