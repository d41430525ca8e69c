"""Ranking a seat's moves within a budget: the worse half is dropped, stage after stage."""

from __future__ import annotations

import math
import time
from typing import NamedTuple

from tabletop.backends.memory_layout import PRIVATE
from tabletop.backends.rng import Rng
from tabletop.bots import backend_choice
from tabletop.bots.payoffs import payoffs_of
from tabletop.bots.playouts import LONGEST, MOST_MOVES, Explorer, Findings, Plan
from tabletop.bots.search_start import SearchStart, search_start
from tabletop.bots.seat import Seat
from tabletop.bots.work_limits import work_limits
from tabletop.engine.game import Game
from tabletop.engine.knowledge.tracking import Forgets
from tabletop.engine.moves import Move
from tabletop.ir import NONE

HORIZON = 200  # moves in a playout, where scores can be read before the end
TRUST = 40  # playouts after which the far result counts as much as the near one
GLANCES = 3
SLICE, FIRST_SLICE = 0.05, 16  # seconds in C between two chances to be interrupted; rounds

clock = time.monotonic  # benchmarks put CPU time here


class Budget(NamedTuple):
    """How long to think: it stops at the first limit. An iteration is one playout.

    `moves` limits the moves in all playouts together, so that a long game takes no longer.
    `effort` multiplies the limit on their work, which only costly rules reach.
    """

    iterations: float = math.inf
    seconds: float = math.inf
    moves: float = math.inf
    tree: bool = True
    effort: float = 1


def rank(
    seat: Seat, budget: Budget, generator: Rng, forgets: Forgets | None = None
) -> list[tuple[Move, float]]:
    """The seat's moves, best first, each with what it seems to be worth."""
    moves = seat.moves()
    if len(moves) < 2:
        return [(move, 0.0) for move in moves]
    if (start := search_start(seat, forgets, generator)) is None:
        first = generator.below(len(moves))
        return [(move, 0.0) for move in moves[first:] + moves[:first]]
    plan = _plan(seat.game, start, budget)
    alive = candidates(start, moves, generator, plan.glance)
    explorer = backend_choice.explorer(seat.game, start, plan, generator.below(1 << 31))
    began = clock()  # not earlier, or compiling would take up a game's first move
    iterations = min(budget.iterations, budget.moves / min(plan.payoffs.length, plan.horizon))
    if plan.glance:
        iterations = GLANCES * len(alive)
    stages = max((len(alive) - 1).bit_length(), 1) if plan.tree else 1
    ranked: list[tuple[Move, float]] = []
    for left in range(stages, 0, -1):
        rounds = max(int(min(iterations / left / len(alive), 2**62)), 1)
        seconds = (began + budget.seconds - clock()) / left
        iterations -= _explore(explorer, alive, rounds, seconds) * len(alive)
        worth = [_estimate(found) for found in explorer.findings()]
        alive.sort(key=lambda move: -worth[move])
        kept = (len(alive) + 1) // 2 if left > 1 else 0
        ranked[:0] = [(moves[move], worth[move]) for move in alive[kept:]]
        del alive[kept:]
    return ranked


def _plan(game: Game, start: SearchStart, budget: Budget) -> Plan:
    world = start.world
    payoffs = payoffs_of(game, world.layout.players)
    # Random hits would throw away whatever a race has won, so it is judged when it closes.
    ask = world.ask
    glance = ask is not None and ask.mode == "race" and ask.id in payoffs.scoring
    horizon = HORIZON if payoffs.running else LONGEST
    work = work_limits(world.code, budget.effort)
    return Plan(payoffs, horizon, budget.tree and not glance, glance, work)


def candidates(start: SearchStart, moves: list[Move], generator: Rng, race: bool) -> list[int]:
    """The moves to try, in the order that settles ties: at random, but in a race passing first."""
    distinct: dict[object, int] = {}
    mixes_at = start.world.layout.mixes_at
    for at, (group, value, zone) in enumerate(start.answers[0]):
        in_hand = zone != NONE and mixes_at[zone] == PRIVATE and moves[at].value
        distinct.setdefault((group, zone, moves[at].value if in_hand else value), at)
    order = list(distinct.values())
    for at in range(min(len(order), MOST_MOVES)):
        other = at + generator.below(len(order) - at)
        order[at], order[other] = order[other], order[at]
    if race:
        order.sort(key=lambda at: moves[at].kind != "pass")
    return order[:MOST_MOVES]


def _explore(explorer: Explorer, moves: list[int], rounds: int, seconds: float) -> int:
    """Explore in slices that fit the time left. Return the rounds done: at least one."""
    began, done, step = clock(), 0, FIRST_SLICE if seconds == math.inf else 1
    while step := min(step, rounds - done):
        explorer.explore(moves, step)
        done, spent = done + step, max(clock() - began, 1e-9)
        step = max(min(int(done * min((seconds - spent) / 2, SLICE) / spent), 64 * done), 1)
        if spent >= seconds or explorer.work_left <= 0:
            break
    return done


def _estimate(found: Findings) -> float:
    """The gain by the next choice is sure. The rest is noisy, and counts as evidence grows."""
    count, near, far = found
    return (near + (far - near) * count / (count + TRUST)) / count if count else -math.inf
