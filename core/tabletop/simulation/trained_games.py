"""Playing a table of `trained` and `random` bots wholly in C, where that keeps every secret."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from tabletop import ir
from tabletop.bots.learning import supply
from tabletop.bots.learning.thinking import Trained
from tabletop.bots.learning.whole_tables import Table
from tabletop.engine.game import Game, State, referee_of
from tabletop.engine.moves import Move
from tabletop.errors import PlayError

# For each kind of play, these are traced: the first games, up to either limit, and those of the
# scouted games in which the rules pause in a new way.
FIRST_GAMES, FIRST_MOVES = 40, 400
SCOUTED_GAMES, SCOUTED_WORK = 10_000, 200_000_000
MOST_MOVES = 12_000  # if they come to more, the referee plays


def can_play(game: Game, seats: Sequence[str]) -> bool:
    """Not if another bot sits there, or there is no policy, or a race needs a clock."""
    names = {name.strip().lower() for name in seats}
    if has_a_race(game) or names - {"random"} != {"trained"}:
        return False
    trained = supply.trained_for(game, len(seats))
    return bool(trained and _hides_only_cards(game, len(seats), trained))


def has_a_race(game: Game) -> bool:
    pauses = game.ruleset.program.pauses.values()
    return any(isinstance(pause, ir.Ask) and pause.mode == "race" for pause in pauses)


def table_for(game: Game, seats: Sequence[str]) -> Table | None:
    trained = supply.trained_for(game, len(seats))
    return trained and Table(trained, [name.strip().lower() == "trained" for name in seats])


def moves_of(table: Table, state: State, seed: int) -> Iterator[tuple[int, Move]]:
    """The moves that the table makes from this seed. Each must be played before the next."""
    return as_moves(state, table.answers(seed))


def as_moves(state: State, answers: Iterable[Sequence[int]]) -> Iterator[tuple[int, Move]]:
    """Likewise for any answers from C: each a seat, a group and a value."""
    for seat, *answer in answers:
        moves = referee_of(state).open_moves(seat).values()
        yield seat, next(one.move for one in moves if [one.group, one.value] == answer)


def _hides_only_cards(game: Game, players: int, trained: Trained) -> bool:
    """Whether, in some games of `trained` and of `random`, C can imagine all that Python does.

    It deals cards and draws secret variables, and so would keep anything else that is hidden.
    """
    moves = 0
    for thinks in (True, False):
        table, began = Table(trained, [thinks] * players), moves
        novel = table.novel_seeds(SCOUTED_GAMES, SCOUTED_WORK)
        for seed in sorted({*range(FIRST_GAMES), *novel}):
            if seed not in novel and moves - began > FIRST_MOVES:
                continue
            try:
                state = game.start(players, seed)
                for seat, move in moves_of(table, state, seed):
                    if (moves := moves + 1) > MOST_MOVES or hides_more(state, seat):
                        return False
                    state.play(seat, move)
            except PlayError:  # the referee reports that, if the run gets there
                return False
    return True


def hides_more(state: State, seat: int) -> bool:
    """Whether the rules now keep from this seat something that C would not imagine afresh.

    It is no matter that a secret might have led to the same question. If it ever does, that counts.
    """
    now = referee_of(state).history.trace().now
    table, unknown = now.tracer.table, now.lacking() | now.tracer.table.misinformed
    for _, array, seats in now.unknown_memory():
        if array.type == ir.CARD or array.seen_by == "everyone":
            unknown |= seats
    return bool(table.lapses or unknown >> seat & 1)
