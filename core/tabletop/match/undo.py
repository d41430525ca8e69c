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

    A refusal must not tell a secret either. So the move is judged by whether the rules read one,
    and in worlds that the seat could not tell from the real one, never by what really happened.
    """
    if after.over or referee_of(after).history.trace().now.tracer.table.consulted >> seat & 1:
        return False
    start = referee_of(before).log_length(seat)
    real = after.view(seat), after.log(seat, start), after.moves(seat)
    for seed in range(WORLDS):
        try:
            world = before.resample(seat, seed)
            if not _plays_quietly(world, seat, move, mask_of(people)):
                return False
        except PlayError:
            return False
        if (world.view(seat), world.log(seat, start), world.moves(seat)) != real:
            return False
    return True


def _plays_quietly(world: State, seat: int, move: Move, watching: int) -> bool:
    """Play the move, and say whether it drew no card and showed these seats none."""
    referee = referee_of(world)
    then, count = referee.machine.copy(), referee.history.count
    world.play(seat, move.key)
    for event in referee.history.since(count):
        if isinstance(event, ev.Chance | ev.Show):
            return False
    seen_by, cards = referee.machine.seen_by, range(len(then.where))
    return not any(seen_by(card) & ~then.seen_by(card) & watching for card in cards)
