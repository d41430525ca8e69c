"""Giving an outline the values that it lacks, from an earlier point of a made-up past.

A secret that is held for long can need too long a replay. Its value is then made up where it arose,
and the cards are dealt apart from it. The two need not fit, but neither is a real secret.
"""

from __future__ import annotations

from tabletop import ir
from tabletop.backends.python.machine import Machine
from tabletop.engine.knowledge.outlines import Outline
from tabletop.engine.knowledge.traced_values import TracedList
from tabletop.engine.knowledge.traces import Moment


def can_graft(moment: Moment, seat: int) -> bool:
    """Whether the seat knows where the rules stand, and lacks no answer that they hold."""
    tracer = moment.tracer
    if tracer.astray >> seat & 1:
        return False
    # An answer means nothing without its group, which the seat may know.
    asks = (x for x in tracer.machine.layout.program.pauses.values() if isinstance(x, ir.Ask))
    answers = {local for ask in asks for local in (ask.group, ask.value, *ask.picks)}
    return not any(seats >> seat & 1 and x in answers for seats, _, _, x in moment.unknown())


def graft(known: Outline, moment: Moment, donor: Machine) -> Outline | None:
    """The outline with the donor's value for all that the seat lacks, if the donor holds them."""
    stack, grafted = [list(frame) for frame in known.machine.stack], set()
    for seats, depth, at, local in moment.unknown():
        if not seats >> known.seat & 1:
            continue
        level = depth - len(stack)  # counted from the outermost frame
        saved = donor.saved_in(donor.stack[level]) if -level <= len(donor.stack) else {}
        if local not in saved:
            return None
        held = moment.tracer.frames[~depth].held[local]
        counted = isinstance(held, TracedList) and not held.secret >> known.seat & 1
        if counted and len(saved[local]) != len(held.items):
            return None
        stack[depth][at] = saved[local]
        grafted.add((depth, at))
    machine = known.machine.copy()
    machine.stack = list(map(tuple, stack))
    places = [place for place in known.card_places if place[:2] not in grafted]
    return known._replace(machine=machine, card_places=places)
