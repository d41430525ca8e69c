"""Deciding whether a move can be taken back without anyone having learnt something from it."""

from __future__ import annotations

from collections.abc import Sequence

from tabletop.backends.python import events as ev
from tabletop.bitmasks import mask_of
from tabletop.engine.game import State, referee_of
from tabletop.engine.moves import Move
from tabletop.errors import PlayError

WORLDS = 24


def revealed_nothing(
    before: State, seat: int, move: Move, after: State, people: Sequence[int]
) -> bool:
    """Whether no chance happened, no person saw a new card, and the result hung on no secret.

    The last is tested by making the move in worlds that the seat could not tell from the real one.
    """
    watching, then, now = mask_of(people), referee_of(before), referee_of(after)
    for event in now.history.events[len(then.history.events) :]:
        if isinstance(event, ev.Chance | ev.Show):
            return False
    for card in range(len(then.machine.where)):
        if now.machine.seen_by(card) & ~then.machine.seen_by(card) & watching:
            return False
    if after.over:
        return False
    start = len(before.log(seat))
    real = after.view(seat), after.log(seat, start)
    for seed in range(WORLDS):
        world = before.resample(seat, seed)
        try:
            world.play(seat, move)
        except PlayError:
            return False
        if (world.view(seat), world.log(seat, start)) != real:
            return False
    return True
