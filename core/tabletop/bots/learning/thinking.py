"""Weighing a seat's moves by a policy, and searching with it: see guided_search.c."""

from __future__ import annotations

import math
import threading
from collections.abc import Sequence
from typing import Any, NamedTuple

from tabletop.backends import c as native
from tabletop.backends.python.machine import Machine
from tabletop.backends.rng import Rng
from tabletop.bots import move_ranking
from tabletop.bots.learning.lens import Lens, as_sets
from tabletop.bots.learning.policy import Policy
from tabletop.bots.search_start import SearchStart
from tabletop.engine.knowledge import resampling
from tabletop.engine.knowledge.outlines import Outline
from tabletop.ir import NONE

LOOKS = 4  # at a decision, each in other worlds
MOST_TRIED, LEAST_TRIED, FAR_BEHIND = 8, 3, 6.0
# The playouts that a unit of the policy's score is worth. Where it mixes its moves, a search that
# strays from it finds only bluffs that would work on itself, so more rounds count for no more.
PRIOR, PRIOR_IF_MIXING, ROUNDS_IF_MIXING = 5, 60, 200
OPINION, SHORT = 250, 50  # the playouts that a plain search is worth; in games of so many moves
SLICE = 4_000_000  # work in C between two looks at the clock and at the results
SLOWEST = 3e8  # work in a second
LEAST_ROUNDS, SURE = 30, 2.5  # before a move can be beaten; by so many standard errors

_latest = threading.local()


class Trained(NamedTuple):
    """A policy, with the lens through which it sees its game."""

    lens: Lens
    policy: Policy


class Effort(NamedTuple):
    """How long to search: it stops at the first limit. An iteration is one playout."""

    work: float = math.inf
    iterations: float = math.inf
    seconds: float = math.inf


class Thinker:
    """One decision, among the `moves` with these indexes. It `searches`, or only weighs them."""

    def __init__(
        self, trained: Trained, start: SearchStart, moves: list[int], seed: int, searches: bool
    ) -> None:
        self._began = move_ranking.clock()
        self._lens, self._policy = trained
        self._library, self._moves, self._lent = self._lens.compiled.library, moves, list[Any]()
        self._run, self._c = _thinker_for(self._lens)
        glimpses = start.imagination.glimpses() if searches and start.outline else []
        worlds = start.worlds
        rows = [(g.seat, g.group, g.value, *g.was, *g.then) for g in glimpses]
        setting = self._policy.network.c, self._policy.sharpness, start.seat, seed
        present = len(worlds) or 1, bool(start.outline)
        if self._library.thinker_begin(
            self._c, *setting, *present, self._lend("Glimpse", rows), len(rows)
        ):
            raise MemoryError
        common = start.imagination.common_belief() if searches else None
        if start.outline:
            worlds = [self._show_outline(0, start.outline, common)]
        for index, world in enumerate(start.worlds):
            self._show(index, world, start.imagination.outline().belief, common, None)
        for index, glimpse in enumerate(glimpses, len(worlds)):
            self._show_outline(index, glimpse.outline, glimpse.common)
        self._answers = self._lend("int64_t", _answers_in(worlds, start, moves))

    def scores(self) -> list[float]:
        """The policy's liking for each move. Its odds go with `exp` of these."""
        found = native.ffi().new("float[]", len(self._moves))
        looks = LOOKS if self._policy.sharpness > 1 else 1
        self._library.thinker_weigh(self._c, self._answers, len(self._moves), looks, found)
        self._run.check(0)
        return [score if math.isfinite(score) else 0.0 for score in found]

    def pick(self, generator: Rng) -> int:
        """A move by the policy alone."""
        scores = self.scores()
        odds = [math.exp((score - max(scores)) * self._policy.sharpness) for score in scores]
        left = generator.below(1 << 30) / (1 << 30) * math.fsum(odds)
        return next(
            (m for m, share in zip(self._moves, odds, strict=True) if (left := left - share) < 0),
            self._moves[-1],
        )

    @property
    def wants_opinions(self) -> bool:
        """Whether a plain search is worth hearing. Its random playouts are a hundred times as
        quick as ours, and a fair guide in a short contest that is no game of bluff."""
        c = self._lens.c
        return bool(c.rivals[0]) and c.length <= SHORT and not self._mixes

    @property
    def _mixes(self) -> bool:
        return bool(self._policy.sharpness < self._library.MIXING)

    def search(self, effort: Effort, opinions: Sequence[float] = ()) -> int:
        """Try the favourites, and drop the worse half of them stage after stage.

        `opinions` are what the plain search takes each move to be worth.
        """
        scores = self.scores()
        for at, opinion in enumerate(opinions):
            scores[at] += OPINION * opinion / (PRIOR * self._policy.spread)
        ranked = sorted(range(len(scores)), key=lambda at: -scores[at])[:MOST_TRIED]
        least = max(scores) - FAR_BEHIND * (2 if opinions else 1)
        near = (at for at in ranked[LEAST_TRIED:] if scores[at] > least)
        alive = [*ranked[:LEAST_TRIED], *near]
        prior, most = (PRIOR_IF_MIXING, ROUNDS_IF_MIXING) if self._mixes else (PRIOR, math.inf)
        leads = [prior * self._policy.spread * score for score in scores]
        while len(alive) > 1:
            kept, totals = (len(alive) + 1) // 2, self._stage(alive, effort)
            playouts = sum(totals[3 * at] for at in range(len(scores)))
            effort = effort._replace(iterations=effort.iterations - playouts)
            for at in alive:
                leads[at] += totals[3 * at + 1] / max(totals[3 * at] / most, 1)
            alive = sorted(alive, key=lambda at: -leads[at])[:kept]
        return self._moves[alive[0]]

    def _stage(self, alive: list[int], effort: Effort) -> Any:
        """Explore for this stage's share of what is left, in slices that fit the time.

        A move leaves `alive` as soon as it is plainly no better than the first.
        """
        library, c, clock = self._library, self._c, move_ranking.clock
        totals = native.ffi().new("double[]", 3 * len(self._moves))
        stages, work, now = (len(alive) - 1).bit_length(), library.thinker_work(c), clock()
        most_work = work + (effort.work - work) / stages
        most_rounds = min(max(effort.iterations / stages / len(alive), 1), 2**62)
        deadline = now + (self._began + effort.seconds - now) / stages
        while work < most_work and (rounds := int(most_rounds - totals[3 * alive[0]])) > 0:
            until = int(min(most_work, work + min(SLICE, max(deadline - now, 0) * SLOWEST)))
            tried = self._answers, len(self._moves), alive, len(alive)
            self._run.check(library.thinker_explore(c, *tried, rounds, until, totals))
            alive[1:] = (at for at in alive[1:] if not _is_beaten(*totals[3 * at : 3 * at + 3]))
            work, now = library.thinker_work(c), clock()
            if now >= deadline or len(alive) == 1:
                break
        return totals

    def _show_outline(self, index: int, outline: Outline, common: list[int] | None) -> Machine:
        world = resampling.imagine(outline, 0)
        known = None
        if any(array.seen_by != "everyone" for array in world.layout.offsets):
            places = outline.heritage(world).known
            known = bytes(at in places for at in range(len(world.memory)))
        self._show(index, world, outline.belief, common, known)
        return world

    def _show(
        self,
        index: int,
        world: Machine,
        own: list[int],
        common: list[int] | None,
        known: bytes | None,
    ) -> None:
        self._lent.append(game := self._lens.compiled.unit.pack(world))
        beliefs = (as_sets(one, len(one)) if one else native.ffi().NULL for one in (own, common))
        secrets = self._lend("char", known) if known else native.ffi().NULL
        self._library.thinker_show(self._c, index, game, *beliefs, secrets)

    def _lend(self, type: str, items: Any) -> Any:
        self._lent.append(made := native.ffi().new(f"{type}[]", items))
        return made


def _is_beaten(rounds: float, total: float, squares: float) -> bool:
    """One that has never made a difference is beaten too."""
    return rounds >= LEAST_ROUNDS and total <= -SURE * math.sqrt(squares)


def _thinker_for(lens: Lens) -> tuple[native.Run, Any]:
    """A thread keeps its last one, as making one is a large part of a quick move."""
    if getattr(_latest, "lens", None) is not lens:
        library, run = lens.compiled.library, native.Run(lens.compiled.unit)
        if not (
            thinker := native.ffi().gc(library.thinker_new(run.c, lens.c), library.thinker_free)
        ):
            raise MemoryError
        _latest.lens, _latest.thinker = lens, (run, thinker)
    found: tuple[native.Run, Any] = _latest.thinker
    return found


def _answers_in(worlds: list[Machine], start: SearchStart, moves: list[int]) -> list[int]:
    return [
        number
        for world, answers in zip(worlds, start.answers, strict=False)
        for group, value, zone in map(answers.__getitem__, moves)
        for number in (group, value if zone == NONE else world.zones[zone][value])
    ]
