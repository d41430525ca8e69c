"""Worlds that a seat cannot tell from the real one, made only from what it is shown to know.

If the seat knows all but which card is which, the cards are dealt afresh. If not, the game is
played again from the last decision at which it did. Which of these happens depends only on what the
seat was told, as the choice would otherwise be a leak itself.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tabletop.backends.python.machine import Failure, Machine
from tabletop.backends.rng import derive
from tabletop.engine.history import History
from tabletop.engine.knowledge import resampling
from tabletop.engine.knowledge.outlines import Outline, outline
from tabletop.engine.knowledge.pasts import Act
from tabletop.engine.knowledge.replaying import Replayer
from tabletop.engine.knowledge.tidings import Watcher, tidings_since
from tabletop.engine.knowledge.traces import Moment, has_started
from tabletop.engine.knowledge.tracking import Forgets
from tabletop.engine.moves import MoveMaker
from tabletop.errors import PlayError, Problem

# Work is counted in the moves that a replay tries.
MOST_WORK = 30_000  # for a world that cannot be dealt
SPARE_WORK = 1_500  # for one that a replay only makes more exact
SHORT = 100  # log entries in a replay that is only for that
FEW_CARDS = 16  # in a game that is then replayed from its start
MOST_DEALS = 200


class Unimaginable(PlayError):
    """No world was found that agrees with all that a seat was told."""


class World(NamedTuple):
    """A made-up game: its `start` at the outline's `moment`, and the `acts` up to its `end`."""

    moment: Moment
    outline: Outline
    start: Machine
    acts: list[Act]
    end: Machine


class Imagination:
    """One seat's worlds, for the game as it stands."""

    def __init__(
        self, machine: Machine, history: History, maker: MoveMaker, forgets: Forgets | None
    ) -> None:
        seat = maker.wording.viewer
        assert isinstance(seat, int)
        self._machine, self._history, self._maker = machine, history, maker
        self._seat, self._forgets, self._trace = seat, forgets, history.trace()

    @property
    def lost(self) -> bool:
        """Whether dealing the cards afresh would keep a secret."""
        return not self._machine.over and bool(self._trace.now.lost >> self._seat & 1)

    def outline(self) -> Outline:
        """What the seat knows now. It must not be `lost`."""
        return self._outline(self._trace.now, self._machine)

    def world(self, seed: int) -> World:
        """One world, as exact as can be had in good time. Raises `Unimaginable` for none."""
        now, sight = self._trace.now, 1 << self._seat
        inexact = (now.tracer.guessing | now.unsure) & sight or any(
            seats & sight for _, _, seats in now.unknown_memory()
        )
        if inexact and len(self._machine.where) <= FEW_CARDS and self._is_near(self._trace.first):
            for world in self._replays(self._trace.first, seed, SPARE_WORK):
                return world
        for world in self.replays(seed, 0):
            return world
        if self.lost:
            raise Unimaginable(self._problem(), None)
        return self._deal(seed)

    def replays(self, seed: int, work: int) -> Iterator[World]:
        """Replayed worlds until this `work` is done; none if dealing will do, or none is found."""
        trace, seat = self._trace, self._seat
        sure, followed, found = trace.sure[seat], trace.followed[seat], False
        unsure = trace.now.unsure >> seat & 1 and not (self.lost and sure is followed)
        if unsure and self._is_near(sure):
            for world in self._replays(sure, seed, SPARE_WORK, work):
                found = True
                yield world
        if self.lost and not found:
            yield from self._replays(followed, seed, MOST_WORK, work)

    def _is_near(self, moment: Moment) -> bool:
        wording = self._maker.wording
        entries = self._history.log_length(wording)
        return entries <= SHORT or entries - self._until(moment).log_length(wording) <= SHORT

    def _until(self, moment: Moment) -> History:
        return self._history.until(moment.count)

    def _outline(self, moment: Moment, machine: Machine) -> Outline:
        knowledge = self._until(moment).knowledge(self._seat, moment)
        return outline(machine, moment, self._seat, knowledge, self._forgets)

    def _replays(self, moment: Moment, seed: int, most: int, work: int = 0) -> Iterator[World]:
        machine, watcher = moment.tracer.machine, Watcher(self._seat, self._maker)
        events = self._history.since(moment.count)
        told = tidings_since(watcher, machine, has_started(moment), events)
        known = self._outline(moment, machine)
        replayer = Replayer(known, told, watcher, seed)
        while past := replayer.find(most):
            acts = [act for _, _, act in past.acts()]
            yield World(moment, known, replayer.start_of(past), acts, past.ends[-1].machine)
            most = work

    def _deal(self, seed: int) -> World:
        """Deal until the seat has its own moves and prompt, which can depend on hidden cards."""
        known, machine = self.outline(), self._machine
        question = self._question(machine)
        for attempt in range(MOST_DEALS):
            world = resampling.imagine(known, derive(seed, attempt) if attempt else seed)
            if self._question(world) == question:
                return World(self._trace.now, known, world, [], world)
        for replayed in self._replays(self._trace.now, seed, MOST_WORK):
            return replayed
        raise Unimaginable(self._problem(), None)

    def _question(self, machine: Machine) -> object:
        if not machine.waiting >> self._seat & 1:
            return None
        machine, wording = machine.copy(), self._maker.wording
        machine.events = []
        try:
            moves = [one.move for one in self._maker.moves(machine, self._seat).values()]
        except Failure:
            return None
        words = (
            wording.text(text, machine.with_sight(text, tuple(blanks)))
            for text, *blanks in machine.described.values()
        )
        return moves, list(words)

    def _problem(self) -> Problem:
        machine = self._machine
        asked = machine.layout.program.sites[machine.ask.site].span if machine.ask else None
        span = self._trace.now.cause(self._seat) or asked
        return Problem(
            "unguessable",
            span or machine.code.ruleset.root["play"].named_at,
            "this depends on a secret, and no guess at it fits all that a player has been told",
            "bots play at random here; work the value out later, when it is needed, or `tell` it",
        )
