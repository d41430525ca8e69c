"""The bots that play by what they have taught themselves, and the hint."""

from __future__ import annotations

import math
from typing import NamedTuple

from tabletop import ir
from tabletop.backends.rng import Rng
from tabletop.bots.learning import supply
from tabletop.bots.move_ranking import Budget, candidates, rank
from tabletop.bots.random_bot import RandomBot
from tabletop.bots.search_bots import ITERATIONS, check_limits
from tabletop.bots.search_start import MOST_WORLDS, search_start
from tabletop.bots.seat import Bot, Seat, referee_behind
from tabletop.bots.work_limits import allowance
from tabletop.engine.game import Game
from tabletop.engine.knowledge.tracking import Forgets
from tabletop.engine.moves import Move
from tabletop.engine.restored_code import RestoredCode
from tabletop.errors import UsageError

WORK = 200_000_000  # about a fifth of a second
WORK_OF_A_PLAYOUT = 5_000_000  # at most, on average, where `iterations` are asked for
WORK_OF_A_PLAIN_ONE, MOST_PLAIN = 10_000, 20_000


class Habit(NamedTuple):
    """How to choose: by the policy alone, or after a search with this much `work` or less.

    The `budget` limits that search too. Without a policy, or if it never `trains` one, that is
    the plain search's.
    """

    budget: Budget
    work: float = 0
    trains: bool = True


HINT = Habit(Budget(iterations=5000, seconds=0.5, effort=5), math.inf)


def choose(seat: Seat, habit: Habit, generator: Rng, forgets: Forgets | None = None) -> Move:
    """The move that this habit leads to. A race is won by looking, so it is left to the search."""
    moves, machine = seat.moves(), referee_behind(seat).machine
    if len(moves) == 1:
        return moves[0]
    unchecked = isinstance(machine.code, RestoredCode)  # which must not reach C
    learns = habit.trains and not unchecked and not (habit.work and machine.mode == "race")
    trained = supply.trained_for(seat.game, machine.layout.players) if learns else None
    if trained is None:
        return rank(seat, habit.budget, generator, forgets)[0][0]
    if (start := search_start(seat, forgets, generator, MOST_WORLDS if habit.work else 1)) is None:
        return moves[generator.below(len(moves))]
    from tabletop.bots.learning.thinking import Effort, Thinker

    tried = candidates(start, moves, generator, False)
    if len(tried) == 1:
        return moves[tried[0]]
    thinker = Thinker(trained, start, tried, generator.below(1 << 31), bool(habit.work))
    if not habit.work:
        return moves[thinker.pick(generator)]
    opinions = []
    if start.outline and thinker.wants_opinions:
        worths = dict(rank(seat, _share_of(habit), generator, forgets))
        least = min(filter(math.isfinite, worths.values()), default=0)
        opinions = [max(worths.get(moves[at], least), least) for at in tried]
    work, budget = habit.work * allowance(machine.code), habit.budget
    return moves[thinker.search(Effort(work, budget.iterations, budget.seconds), opinions)]


def _share_of(habit: Habit) -> Budget:
    """For a plain search beside the guided one: about a quarter of its time."""
    playouts = min(10 * habit.budget.iterations, habit.work / WORK_OF_A_PLAIN_ONE, MOST_PLAIN)
    return Budget(playouts, habit.budget.seconds / 4, effort=10)


class TrainedBot(RandomBot):
    """Plays by a policy that it learns in games against itself, and does not look ahead."""

    habit = Habit(Budget(iterations=100))

    def choose(self, seat: Seat) -> Move:
        return choose(seat, self.habit, self._generator)


class ExpertBot(TrainedBot):
    """Searches with that policy, for some `iterations` or `seconds` a move."""

    def __init__(
        self, seed: int, iterations: int | None = None, seconds: float | None = None
    ) -> None:
        super().__init__(seed)
        check_limits(iterations, seconds)
        work = (iterations or math.inf) * WORK_OF_A_PLAYOUT if iterations or seconds else WORK
        playouts = iterations or (math.inf if seconds else 5 * ITERATIONS)
        self.habit = Habit(Budget(playouts, seconds or math.inf), work)


def prepare(bot: Bot, game: Game, players: int) -> bool:
    """Train now, if this bot would at its first move. Return whether it then needs no search."""
    habit = getattr(bot, "habit", None)
    if not (isinstance(habit, Habit) and habit.trains):
        return type(bot) is RandomBot
    pauses = game.ruleset.program.pauses.values()
    modes = {pause.mode for pause in pauses if isinstance(pause, ir.Ask)}
    needs_one = isinstance(bot, TrainedBot) or modes & {"turn", "sealed"}
    return bool(needs_one and supply.trained_for(game, players)) and "race" not in modes


def hint(seat: Seat, seed: int = 0) -> Move:
    """A good move for the seat, from what it knows, in about half a second."""
    if seat.game.memory:
        raise UsageError("there are no hints: remembering is the game")
    if not seat.moves():
        raise UsageError("there is nothing to choose now")
    return choose(seat, HINT, Rng(seed))
