"""A game's counterfactual: the same deal and the same moves, with one thing changed.

Whatever differs at the end is the doing of that change, whoever happened to hold the card.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from tabletop import ir
from tabletop.backends import c as native
from tabletop.backends.python.machine import Failure, Machine
from tabletop.backends.rng import Rng
from tabletop.lab.experiments.transcript import Step, Transcript

Exchange = Sequence[tuple[int, int]]  # one or two cards, each with the card that takes its place

# Recorded moves that a counterfactual may skip, because a card that asked them is gone.
_LOOK_AHEAD = 12
_ENTRY = """int lab_counterfactuals(Run *, void *, void *, uint64_t, const int64_t *,
                          int32_t *, int, const int64_t *, int, int64_t *);"""


@dataclass(frozen=True, slots=True)
class Counterfactual:
    """How a counterfactual ended.

    Where no move on record will do, it makes one at random. `adrift` counts moves from then on.
    """

    scores: tuple[int, ...]
    winners: int
    adrift: int


def play_counterfactuals(
    game: Transcript, exchanges: Sequence[Exchange], run: native.Run | None = None
) -> list[Counterfactual | None]:
    """Play with cards in each other's places from the very start. Both back ends give the same.

    A counterfactual is None if the rules fail: not every deck can stand every exchange.
    """
    if run is None or not exchanges:
        return [_in_python(game, exchange) for exchange in exchanges]
    new, width = native.ffi().new, 2 + len(game.order)
    steps = [n for s in game.steps for n in (s.ask.id, s.seat, s.group, s.value, s.is_card)]
    pairs = [n for one in exchanges for pair in (*one, (ir.NONE,) * 2)[:2] for n in pair]
    endings = new("int64_t[]", width * len(exchanges))
    tables = run.unit.new_game(), run.unit.new_game(), game.start.state
    moves = steps, new("int32_t[]", len(game.steps)), len(game.steps)
    library = run.unit.extend(_c_source(), _ENTRY)
    run.check(library.lab_counterfactuals(run.c, *tables, *moves, pairs, len(exchanges), endings))
    rows = (list(endings[at : at + width]) for at in range(0, len(endings), width))
    return [
        None if row[0] == ir.NONE else Counterfactual(tuple(row[2:]), row[1], row[0])
        for row in rows
    ]


def prepare(unit: native.CompiledGame) -> None:
    """Compile now, so that each worker need not."""
    unit.extend(_c_source(), _ENTRY)


@cache
def _c_source() -> str:
    return (
        files("tabletop.lab.experiments").joinpath("counterfactuals.c").read_text(encoding="utf-8")
    )


def _in_python(game: Transcript, exchange: Exchange) -> Counterfactual | None:
    other = dict(exchange) | {second: first for first, second in exchange}
    machine = game.start.copy()
    for card, partner in other.items():
        zone = game.start.where[card]
        machine.zones[zone][game.start.zones[zone].index(card)] = partner
        machine.where[partner], machine.flags[partner] = zone, game.start.flags[card]
    try:
        adrift = _follow(machine, game.steps, other)
    except Failure:
        return None
    return Counterfactual(machine.scores, machine.winners, adrift)


def _follow(machine: Machine, steps: list[Step], other: Mapping[int, int]) -> int:
    left, adrift, dice = steps[::-1], 0, Rng(machine.state + 1)
    pauses = machine.layout.program.pauses
    machine.run()
    while waiting := machine.waiting:
        ask = pauses[machine.stack[0][0]]
        for at in range(len(left) - 1, max(len(left) - 1 - _LOOK_AHEAD, -1), -1):
            step = left[at]
            if step.ask is ask and waiting >> step.seat & 1:
                del left[at]
                value = other.get(step.value, step.value) if step.is_card else step.value
                seat, answer = step.seat, (step.group, value)
                break
        else:
            seat, answer = (waiting & -waiting).bit_length() - 1, (ir.NONE, ir.NONE)
        options = machine.options(seat)
        adrift += adrift > 0 or (answer not in options and len(options) > 1)
        if answer not in options:
            answer = options[dice.below(len(options))]
        machine.play(seat, *answer)
    return adrift
