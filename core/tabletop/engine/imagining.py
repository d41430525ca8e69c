"""Worlds that a seat cannot tell from the real one, made only from what it is shown to know.

If the seat knows all but which card is which, the cards are dealt afresh. If not, the game is
played again from the last decision at which it did. Which of these happens depends only on what the
seat was told, as the choice would otherwise be a leak itself.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import NamedTuple

from tabletop.backends.python.machine import Failure, Machine
from tabletop.backends.rng import derive
from tabletop.engine.history import EVERYBODY, Hearsay, History, Inherited
from tabletop.engine.knowledge import resampling
from tabletop.engine.knowledge.glimpses import Glimpse, can_follow, glimpse, is_same_deal
from tabletop.engine.knowledge.grafting import can_graft, graft
from tabletop.engine.knowledge.outlines import Outline, outline, put_in_shown_order
from tabletop.engine.knowledge.pasts import Act
from tabletop.engine.knowledge.replaying import FUEL_IN_A_TRY, Replayer
from tabletop.engine.knowledge.tidings import Watcher, tidings_since
from tabletop.engine.knowledge.traces import RECENT, Heritage, Moment, has_started
from tabletop.engine.knowledge.tracking import Forgets
from tabletop.engine.moves import MoveMaker
from tabletop.engine.wording import Wording
from tabletop.errors import PlayError, Problem
from tabletop.ir import FUEL, NONE

# Work is counted in the moves that a replay tries.
MOST_WORK = 10_000  # for a world that cannot be dealt
SPARE_WORK = 1_500  # for one that a replay only makes more exact
WORK_PER_PAUSE = 40  # on top of either
SHORT = 100  # log entries in a replay that is only for that
FEW_CARDS, FEW_ENTRIES = 12, 40  # in a game that is then replayed from its start
GRAFT_PAUSES = 8, 2  # the replays from which a value is taken: the longer, if one is found
MOST_DEALS = 200


class Unimaginable(PlayError):
    """No world was found that agrees with all that a seat was told."""


class World(NamedTuple):
    """A made-up game: its `start` at a `moment` of the real one, and the `acts` up to its `end`.

    It was dealt from the `outline`, if there is one.
    """

    moment: Moment
    outline: Outline | None
    start: Machine
    acts: list[Act]
    end: Machine


class Imagination:
    """One seat's worlds, for the game as it stood when the seat last noticed anything."""

    def __init__(
        self, machine: Machine, history: History, maker: MoveMaker, forgets: Forgets | None
    ) -> None:
        seat = maker.wording.viewer
        assert isinstance(seat, int)
        self._machine, self._history, self._maker = machine, history, maker
        self._seat, self._forgets, self._trace = seat, forgets, history.trace()
        self._known: Outline | None = None
        while (before := self._trace.before) and self._noticed_nothing_since(before.now):
            self._machine, self._history = before.now.tracer.machine, self._until(before.now)
            self._trace = before

    @property
    def lost(self) -> bool:
        """Whether dealing the cards afresh would keep a secret."""
        return not self._machine.over and bool(self._trace.now.lost >> self._seat & 1)

    def outline(self) -> Outline:
        """What the seat knows now. If it is `lost`, the stack still holds secrets."""
        self._known = self._known or self._outline(self._trace.now, self._machine)
        return self._known

    def world(self, seed: int) -> World:
        """One world, as exact as can be had in good time. Raises `Unimaginable` for none."""
        now, sight = self._trace.now, 1 << self._seat
        inexact = (now.tracer.guessing | now.unsure) & sight or any(
            seats & sight for _, _, seats in now.unknown_memory()
        )
        small = len(self._machine.where) <= FEW_CARDS
        if inexact and small and self._history.log_length(self._maker.wording) <= FEW_ENTRIES:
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
        sure, followed = trace.sure[seat], trace.followed[seat]
        ways = []  # from the most exact to the least; each does its work only when it is asked
        unsure = trace.now.unsure >> seat & 1 and not (self.lost and sure is followed)
        if unsure and self._is_near(sure):
            ways.append(self._replays(sure, seed, SPARE_WORK, work))
        if self.lost:
            ways.append(self._replays(followed, seed, SPARE_WORK, work))
            if can_graft(trace.now, seat):
                ways = ways if self._is_near(followed) else []
                ways += (self._grafts(followed, pauses, seed, work) for pauses in GRAFT_PAUSES)
            ways.append(self._replays(followed, seed, MOST_WORK, work, trusting=True))
            if sure is not followed:  # a variable's starting value may fit nothing that came after
                ways.append(self._replays(sure, seed, MOST_WORK, work, trusting=True))
        for worlds in ways:
            if first := next(worlds, None):
                return chain([first], worlds)
        return iter(())

    def inheritance(self, world: World) -> Inherited:
        """All that the seat had been told when a world starts."""
        if known := world.outline:
            belief, heritage = known.belief, known.heritage(world.start)
        else:
            belief, heritage = self.outline().belief, Heritage(self._seat)
        own = self._maker.wording
        public = Wording(own.code, own.names, None)
        told = self._until(world.moment).bequeath(self._seat, belief, own, public)
        moment = world.moment
        told.heritage = heritage
        told.hearsay = Hearsay(partial(self.common_belief, moment), partial(self.glimpses, moment))
        return told

    def common_belief(self, moment: Moment | None = None) -> list[int]:
        """Where everybody knows that the cards may be, by the places of the seat's outline."""
        moment = moment or self._trace.now
        table, machine = moment.tracer.table, moment.tracer.machine.copy()
        if table.lapses or (table.misled | table.misinformed) >> self._seat & 1:
            return [(1 << len(machine.where)) - 1] * len(machine.where)
        put_in_shown_order(machine, self._seat)
        return self._history.knowledge(EVERYBODY, moment).belief(machine, self._forgets)

    def glimpses(self, moment: Moment | None = None) -> list[Glimpse]:
        """The decisions before now that the seat could follow, the latest first."""
        moment, seat, found = moment or self._trace.now, self._seat, list[Glimpse]()
        if self._forgets or moment.unsure >> seat & 1:
            return []
        later, end = self._outline(moment, moment.tracer.machine), moment.count
        for past, move in reversed([one for one in self._trace.recent if one[0].count < end]):
            if not can_follow(seat, past, move):
                return found
            if not is_same_deal(known := self._outline(past, past.tracer.machine), later):
                return found
            events = self._history.until(end).since(past.count)
            found.append(glimpse(known, self.common_belief(past), move, events, later.machine))
            later, end = known, past.count
        inherited = self._history.origin.inherited
        if not end and inherited and inherited.hearsay and inherited.seat == seat:
            found += inherited.hearsay.glimpses()
        return found[:RECENT]

    def _noticed_nothing_since(self, moment: Moment) -> bool:
        if self._machine.waiting >> self._seat & 1:  # then others' sealed answers are taken back
            return False
        watcher, events = Watcher(self._seat, self._maker, False), self._history.since(moment.count)
        return len(tidings_since(watcher, moment.tracer.machine, True, events)) == 1

    def _is_near(self, moment: Moment) -> bool:
        wording = self._maker.wording
        entries = self._history.log_length(wording)
        return entries <= SHORT or entries - self._until(moment).log_length(wording) <= SHORT

    def _until(self, moment: Moment) -> History:
        return self._history.until(moment.count)

    def _outline(self, moment: Moment, machine: Machine) -> Outline:
        knowledge = self._history.knowledge(self._seat, moment)
        return outline(machine, moment, self._seat, knowledge, self._forgets)

    def _replays(
        self, moment: Moment, seed: int, most: int, work: int = 0, trusting: bool = False
    ) -> Iterator[World]:
        """The first world within the `most` work, and more until `work` is done."""
        machine, watcher = moment.tracer.machine, Watcher(self._seat, self._maker, trusting)
        events = self._history.since(moment.count)
        told = tidings_since(watcher, machine, has_started(moment), events)
        known = self._outline(moment, machine)
        replayer = Replayer(known, told, watcher, seed)
        most += WORK_PER_PAUSE * len(told)
        while past := replayer.find(most):
            end, most = past.ends[-1].machine.copy(), work
            if trusting:  # its own past would tell other values, so it starts from now
                put_in_shown_order(end, self._seat)
                yield World(self._trace.now, None, end, [], end)
            else:
                acts = [act for _, _, act in past.acts()]
                yield World(moment, known, replayer.start_of(past), acts, end)

    def _grafts(self, moment: Moment, pauses: int, seed: int, work: int) -> Iterator[World]:
        """Dealt worlds, whose other secrets are from the first pauses after this moment."""
        machine, now = moment.tracer.machine, self._trace.now
        watcher, events = Watcher(self._seat, self._maker, True), self._history.since(moment.count)
        told = tidings_since(watcher, machine, has_started(moment), events, pauses)
        replayer = Replayer(self._outline(moment, machine), told, watcher, seed)
        known, most = self.outline(), SPARE_WORK
        while past := replayer.find(most):
            grafts = (graft(known, now, end.machine) for end in reversed(past.ends))
            grafted = next(filter(None, grafts), None)
            if not (world := grafted and self._with_own_question(grafted, past.seed)):
                return
            yield World(now, None, world, [], world)
            most = work

    def _deal(self, seed: int) -> World:
        known = self.outline()
        if world := self._with_own_question(known, seed):
            return World(self._trace.now, known, world, [], world)
        for replayed in self._replays(self._trace.now, seed, MOST_WORK):
            return replayed
        raise Unimaginable(self._problem(), None)

    def _with_own_question(self, known: Outline, seed: int) -> Machine | None:
        """Deal until the seat has its own moves and prompt, which can depend on hidden cards."""
        question, work = self._question(self._machine.copy()), 0
        for attempt in range(MOST_DEALS):
            with suppress(Failure):  # in a choice that others make again
                world = resampling.imagine(known, derive(seed, attempt) if attempt else seed)
                if self._question(world) == question:
                    return world
                if (work := work + (FUEL - world.fuel) // FUEL_IN_A_TRY) > MOST_WORK:
                    break
        return None

    def _question(self, machine: Machine) -> object:
        if not machine.waiting >> self._seat & 1:
            return None
        machine.events, wording = [], self._maker.wording
        try:
            moves = [one.move for one in self._maker.moves(machine, self._seat).values()]
        except Failure:
            return None
        finally:
            machine.events = None
        # Not the labels: one that no move bears was never shown.
        if not (prompt := machine.described.get(NONE)):
            return moves
        return moves, wording.text(prompt[0], machine.with_sight(prompt[0], prompt[1:]))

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
