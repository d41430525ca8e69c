"""Trying a seat's moves in imagined worlds. c/search.c does the same, draw for draw."""

from __future__ import annotations

from typing import NamedTuple, Protocol

from tabletop.backends.python.machine import Answer, Failure, Machine
from tabletop.backends.rng import Rng
from tabletop.bots.payoffs import Payoffs
from tabletop.bots.search_start import SearchStart
from tabletop.bots.search_tree import Tree
from tabletop.bots.work_limits import DEAL, DECISION, FAILURE, WorkLimits, work_of_play
from tabletop.ir import FUEL, NONE
from tabletop.ir.fuel import counted

MOST_MOVES = 100  # of more than these, a random sample is looked at
LONGEST = 2000  # moves in a playout

Findings = tuple[int, float, float]  # a move's playouts, and their total worth near and far


class Plan(NamedTuple):
    """How to play out: for at most `horizon` moves, with a `tree` or at random.

    A `glance` stops at the seat's next choice, and takes its rivals in a race to be too slow.
    """

    payoffs: Payoffs
    horizon: int
    tree: bool
    glance: bool
    work: WorkLimits


class Explorer(Protocol):
    @property
    def work_left(self) -> int:
        """Once none is left, `explore` does nothing."""

    def explore(self, moves: list[int], rounds: int) -> None:
        """Imagine a world a round, and try each of these moves in it."""

    def findings(self) -> list[Findings]:
        """For each move, its playouts' worth at the seat's next choice and at their end."""


class PythonExplorer:
    def __init__(self, start: SearchStart, plan: Plan, seed: int) -> None:
        self._start, self._plan, self._generator = start, plan, Rng(seed)
        self._tree, self._rounds = Tree(start.world), 0
        self.work_left, self._playout_left = plan.work.move, 0
        self._findings = [(0, 0.0, 0.0)] * len(start.answers[0])

    def findings(self) -> list[Findings]:
        return self._findings

    def explore(self, moves: list[int], rounds: int) -> None:
        for _ in range(rounds):
            if self.work_left <= 0:
                break
            try:
                self._round(moves)
            except Failure:
                self.work_left -= FAILURE

    def _round(self, moves: list[int]) -> None:
        start, below = self._start, self._generator.below
        seed = below(1 << 31) << 31 | below(1 << 31)
        if start.outline:
            from tabletop.engine.knowledge import resampling  # not before a bot thinks

            world, answers = resampling.imagine(start.outline, seed), start.answers[0]
        else:
            at = self._rounds % len(start.worlds)
            world, answers = start.worlds[at].copy(), start.answers[at]
            world.state = seed
        self._rounds += 1
        offered, limits = set(world.options(start.seat)), self._plan.work
        self.work_left -= counted(world.fuel) + DEAL * len(world.where)
        floor = max(self.work_left - limits.round, 0)
        for move in moves:
            group, value, zone = answers[move]
            answer = group, value if zone == NONE else world.zones[zone][value]
            if answer not in offered or self.work_left <= floor:
                continue
            self._playout_left = limits.playout
            try:
                near, far = self._play_out(played := world.copy(), answer)
            except Failure:  # a world in which the rules fail teaches nothing
                self.work_left -= FAILURE
                continue
            self.work_left -= limits.playout - self._playout_left + len(world.where)
            self.work_left -= DECISION * (played.moves - world.moves)
            count, nears, fars = self._findings[move]
            self._findings[move] = count + 1, nears + near, fars + far

    def _play_out(self, world: Machine, first: Answer) -> tuple[float, float]:
        plan, payoffs, tree, me = self._plan, self._plan.payoffs, self._tree, self._start.seat
        near = None if payoffs.running else 0.0
        if plan.tree:
            tree.enter()
        self._play(world, me, first)
        for _ in range(plan.horizon):
            if world.over or self._playout_left <= 0:
                break
            seat = world.next_seat()
            answers = world.options(seat)
            self._playout_left -= counted(world.fuel)
            if near is None and seat == me and len(answers) > 1:
                near = payoffs.worth(me, self._scores(world))
                if plan.glance:
                    return near, near
            self._play(world, seat, self._answer(world, seat, answers))
        ending = (world.scores, world.winners) if world.over else (self._scores(world), None)
        for seat, node in tree.path:
            node.visits += 1
            node.total += payoffs.worth(seat, *ending)
        far = payoffs.worth(me, *ending)
        return far if near is None else near, far

    def _scores(self, world: Machine) -> tuple[int, ...]:
        scores = world.judge()[0]
        self._playout_left -= FUEL - world.fuel
        return scores

    def _answer(self, world: Machine, seat: int, answers: list[Answer]) -> Answer:
        if self._plan.glance and world.mode == "race":
            return answers[-1]  # in a race, the last move on offer is to pass
        if len(answers) > 1 and self._tree.inside >> seat & 1:
            return self._tree.select(world, seat, answers)
        return answers[world.below(len(answers))]

    def _play(self, world: Machine, seat: int, answer: Answer) -> None:
        if self._tree.inside:
            self._tree.play(world, seat, answer)
        else:
            world.play(seat, *answer)
        self._playout_left -= work_of_play(world)
