"""What a search starts from: a seat's decision, and the worlds to try its moves in."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from tabletop import ir
from tabletop.backends.python.machine import Machine
from tabletop.backends.rng import Rng
from tabletop.bots.seat import Seat, referee_behind
from tabletop.engine.knowledge.tracking import Forgets
from tabletop.engine.moves import OpenMove

if TYPE_CHECKING:
    from tabletop.engine.imagining import Imagination
    from tabletop.engine.knowledge.outlines import Outline

MOST_WORLDS, WORK = 64, 1500  # when each world takes a replay

Answers = list[tuple[int, int, int]]


class SearchStart(NamedTuple):
    """An `outline` to deal afresh for each round, or else some `worlds` to go through.

    For each of these, `answers` has each move's group, value and zone; a card's value is its slot.
    """

    seat: int
    outline: Outline | None
    worlds: list[Machine]
    answers: list[Answers]
    imagination: Imagination

    @property
    def world(self) -> Machine:
        """One that stands at the seat's decision. Its cards mean nothing."""
        return self.outline.machine if self.outline else self.worlds[0]


def search_start(
    seat: Seat, forgets: Forgets | None, generator: Rng, most_worlds: int = MOST_WORLDS
) -> SearchStart | None:
    """The seat's decision now, unless no world is found that agrees with what it was told."""
    referee, number = referee_behind(seat), seat.number
    imagination, real = referee.imagination(number, forgets), referee.open_moves(number)
    replays = imagination.replays(generator.state, WORK)
    if worlds := [world.end for world in islice(replays, most_worlds)]:
        answers = []
        for world in worlds:
            world.manual, world.events = False, []
            moves = referee.move_makers[number].moves(world, number)
            answers.append(_answers(world, [moves[key] for key in real]))
            world.events = None
        return SearchStart(number, None, worlds, answers, imagination)
    if imagination.lost:
        return None
    if (outline := imagination.outline()).sealed:
        outline = outline._replace(sealed=0)  # those choices are part of the search
    outline.machine.manual = False
    return SearchStart(
        number, outline, [], [_answers(outline.machine, list(real.values()))], imagination
    )


def _answers(machine: Machine, moves: list[OpenMove]) -> Answers:
    ask = machine.ask
    assert ask
    return [
        (one.group, machine.slot(one.value), machine.where[one.value])
        if ask.groups[one.group].type == ir.CARD
        else (one.group, one.value, ir.NONE)
        for one in moves
    ]
