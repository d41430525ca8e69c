"""Running a game's past again, to find who knows each value that the rules hold.

A value is known to a seat only if it was worked out from what that seat knew, or a log told it.
When a test is a secret, so is all that either branch could have changed, whichever of them ran.
What is found for a seat therefore depends only on what that seat was told.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import repeat
from typing import Any

from tabletop import ir
from tabletop.backends.memory_layout import UNORDERED
from tabletop.backends.python import events as ev
from tabletop.engine.knowledge.flat_rules import (
    Changes,
    FlatRules,
    HotRun,
    Step,
    Stretch,
    constant_stored,
)
from tabletop.engine.knowledge.hot_runs import CALLED, HotWriter
from tabletop.engine.knowledge.traced_callbacks import traced_call
from tabletop.engine.knowledge.traced_effects import Effects, method_for
from tabletop.engine.knowledge.traced_table import TracedTable
from tabletop.engine.knowledge.traced_values import (
    Copier,
    Held,
    Locals,
    Traced,
    TracedList,
    plain,
    traced_card,
)
from tabletop.engine.knowledge.writes_ahead import Writes, writes_ahead
from tabletop.errors import Span
from tabletop.ir import Local

VISITS_WHILE_COLD = 1  # to a step, before it is compiled


@dataclass(slots=True)
class TracedFrame:
    """A procedure under way. `secret_tests` has each stretch that it is in, with who is unaware.

    `watch` is where the first of those ends, or else the procedure.
    """

    steps: list[Step]
    held: Locals
    at: int = 0
    secret_tests: dict[Stretch, int] = field(default_factory=dict)
    loops: dict[int, Iterator[Traced]] = field(default_factory=dict)
    result: Local | None = None
    watch: int = 0


def _all_held(frames: list[TracedFrame]) -> list[Held]:
    return [held for frame in frames for held in frame.held.values()]


class _Rest(Exception):
    """The game rests, or is over."""


class Tracer:
    """A game at a pause, with its `frames` outermost first.

    `might_be_at` has, for each seat, the prompts of the decisions that the game may have come to
    without that seat knowing, each with its place in the ruleset. Seats are `guessing` once the
    rules have consulted something that they did not know.
    """

    def __init__(self, rules: FlatRules, table: TracedTable, frames: list[TracedFrame]) -> None:
        self.rules, self.table, self.frames, self.machine = rules, table, frames, table.machine
        self.might_be_at: list[dict[str, Span | None]] = [{}] * table.layout.players
        self.unaware = self.guessing = 0
        self.effects = Effects(table, partial(_all_held, frames), rules.inserts)

    @property
    def astray(self) -> int:
        """The seats that do not know where the rules stand."""
        seats = self.unaware
        for seat, prompts in enumerate(self.might_be_at):
            if prompts:
                seats |= 1 << seat
        return seats

    def copy(self) -> Tracer:
        """A copy of a game at a pause, with just the locals that are still needed."""
        copier, frames = Copier(), []
        for frame in self.frames:
            live = frame.steps[frame.at].stmt.live if self.machine.stack else ()
            held = Locals({local: copier.held(frame.held[local]) for local in live})
            frames.append(TracedFrame(frame.steps, held, frame.at, dict(frame.secret_tests)))
        new = Tracer(self.rules, self.table.copy(copier), frames)
        new.might_be_at, new.unaware = self.might_be_at[:], self.unaware
        new.guessing = self.guessing
        return new

    def advance(self, move: ev.Move | None, outcomes: Iterable[int]) -> None:
        """Play a move, or go on from the start or from chance, up to the next pause."""
        machine = self.machine
        machine.script, machine.waiting, machine.chance = deque(outcomes), 0, ()
        self.table.consulted = self.astray  # wherever the rules are, and whatever they read there
        if move:
            self._answer(self.frames[-1], move)
        try:
            self._run()
        except _Rest:
            machine.script = None
        self.table.show_stored(self.unaware)
        self.table.show_hands()
        if self.table.doubts.pending:
            self.table.doubt_the_unseen()
        self.guessing |= self.table.consulted
        machine.stack = [self._saved(frame) for frame in reversed(self.frames)]

    def unsure_of(self, proc: ir.Proc, given: Mapping[Local, int]) -> int:
        """The seats that could not follow a procedure that runs here and ends by finishing.

        It sees the locals of the paused one, and these others, which all know.
        """
        trial = self.copy()
        held = Locals(trial.frames[-1].held | {key: Traced(n) for key, n in given.items()})
        trial.frames.append(TracedFrame(self.rules.steps(proc), held))
        with suppress(_Rest):
            trial._run()  # noqa: SLF001
        return trial.table.consulted | self.astray

    def _saved(self, frame: TracedFrame) -> tuple[Any, ...]:
        pause = frame.steps[frame.at].stmt
        return pause.id, *[plain(frame.held[local]) for local in pause.live]

    def _run(self) -> None:
        while True:
            self._run_frame(self.frames[-1])

    def _run_frame(self, frame: TracedFrame) -> None:
        """Run up to a call or a return. `hot_runs` writes these same cases as Python."""
        table, steps, held, at = self.table, frame.steps, frame.held, frame.at
        obscured = table.doubts.obscured
        frame.watch = 0 if frame.secret_tests else len(steps)
        while True:
            if at >= frame.watch:
                frame.at = at
                self._leave_stretches(frame)
                if at == len(steps):
                    return self._return()
            step = steps[at]
            if hot := step.hot or self._warm(steps, at):
                if (at := hot(self, frame, table, held, obscured)) == CALLED:
                    return None
                continue
            at += 1
            if (kind := step.kind) == "open":
                at = at if self.unaware or obscured else step.run(table, held)
            elif kind == "branch":
                test = step.operands[0](table, held)
                if test.secret & ~self.unaware or obscured:
                    frame.at, other = at, step.target if test.value else at
                    self._enter(frame, step, test.secret, other)
                if not test.value:
                    at = step.target
            elif kind == "set":
                value = step.operands[0](table, held)
                held[step.stmt.local] = value.hidden_from(self.unaware) if self.unaware else value
            elif kind == "jump":
                at = step.target
            elif kind == "next":
                if item := next(frame.loops[step.stmt.label], None):
                    held[step.stmt.local] = item
                else:
                    at = step.target
            else:
                frame.at = at
                args = [read(table, held) for read in step.operands]
                _STATEMENTS[type(step.stmt)](self, frame, step, *args)
                if frame.at != at:
                    return None

    def _warm(self, steps: list[Step], at: int) -> HotRun | None:
        """Count a visit to a step, and compile it if that is one too many."""
        step = steps[at]
        step.visits += 1
        if step.visits > VISITS_WHILE_COLD:
            step.hot = HotWriter(
                self.table.layout, steps, at, Tracer._enter, _STATEMENTS
            ).compiled()
        return step.hot

    # Secret tests.

    def _enter(self, frame: TracedFrame, step: Step, seats: int, other: int | None = None) -> None:
        """Begin a stretch of which these seats are unaware.

        `other` is where a branch would have gone instead.
        """
        assert step.stretch
        if self.table.doubts.obscured and step.stretch.changes.bear_on_doubts:
            self._doubt_reads(step.stretch.changes, seats, frame.at - 1, other)
        if not (seats := seats & ~self.unaware):
            return
        changes, frame.watch = step.stretch.changes, min(frame.watch, step.stretch.end)
        frame.secret_tests[step.stretch] = frame.secret_tests.get(step.stretch, 0) | seats
        self.unaware |= seats
        self.table.consulted |= seats
        self.table.misled |= seats if changes.sorts - {"private"} else 0
        self.table.misinformed |= seats if changes.infers else 0
        if changes.prompts:
            self._lose_place(seats, dict.fromkeys(changes.prompts, changes.span))

    def _doubt_reads(self, changes: Changes, seats: int, test: int, other: int | None) -> None:
        """A read in doubt may itself decide on a write, so one that is not run counts too.

        Among questions, only those count that could come before the next one is asked. Otherwise
        every loop of turns would be a secret.
        """
        table, doubts = self.table, self.table.doubts
        if doubts.pending and (losing := seats if changes.prompts else -1):
            for array, values in changes.arrays.items():
                table.note_possible_writes(array, values, losing)
        if not changes.prompts:
            return
        doubts.fork(seats | self.unaware)
        if seats and doubts.pending:
            for array, value in self._writes_from(test):
                table.note_possible_writes(array, (value,), seats)
        for array, value in self._writes_from(other or test) if doubts.pending else ():
            table.note_other_way(array, value)

    def _writes_from(self, at: int) -> Writes:
        own, *callers = reversed(self.frames)
        places = [(own.steps, at), *((frame.steps, frame.at + 1) for frame in callers)]
        return writes_ahead(self.rules, places)

    def _lose_place(self, seats: int, prompts: dict[str, Span | None]) -> None:
        for seat, known in enumerate(self.might_be_at):
            if seats >> seat & 1:
                self.might_be_at[seat] = prompts | known

    def _leave_stretches(self, frame: TracedFrame) -> None:
        """Leave those that have ended, and watch for the end of the next."""
        frame.watch, left = len(frame.steps), False
        for stretch in tuple(frame.secret_tests):
            if frame.at < stretch.end:
                frame.watch = min(frame.watch, stretch.end)
                continue
            seats, left = frame.secret_tests.pop(stretch), True
            for local in stretch.changes.locals:
                frame.held[local] = frame.held[local].hidden_from(seats)
            for array, values in stretch.changes.arrays.items():
                self.table.note_unseen_writes(array, values, seats)
                self.table.hide_array(array, seats)
            if orders := stretch.changes.sorts:
                self.effects.sort_unseen(seats, only_hands=orders == {"private"})
        if left:
            self.unaware = 0
            for outer in self.frames:
                for seats in outer.secret_tests.values():
                    self.unaware |= seats

    # Statements.

    def _empty(self, frame: TracedFrame, step: Step, _: Traced) -> None:
        frame.held[step.stmt.local] = TracedList([], self.unaware)

    def _store(self, frame: TracedFrame, step: Step, index: Traced, value: Traced) -> None:
        table, stmt = self.table, step.stmt
        table.store(stmt.array, index, value, self.unaware)
        if value.secret or index.unknown or table.doubts.obscured:
            told = table.told_by_a_line(stmt.array, index.value) if stmt.always_logged else 0
            secret = value.secret & ~told
            table.note_write(stmt.array, index, constant_stored(stmt), secret, self.unaware)

    def _do(self, frame: TracedFrame, step: Step, *args: Held) -> None:
        if step.stmt.name != "finish":
            return method_for(step.stmt.name)(self.effects, self.unaware, *args)
        while self.frames:
            self.frames[-1].at = len(self.frames[-1].steps)
            self._leave_stretches(self.frames[-1])
            self.frames.pop()
        raise _Rest

    def _count(self, frame: TracedFrame, step: Step, start: Traced, stop: Traced) -> None:
        secret = start.secret | stop.secret
        frame.loops[step.stmt.label] = map(Traced, range(start.value, stop.value), repeat(secret))
        if secret or self.table.doubts.obscured:
            self._enter(frame, step, secret)

    def _visit(self, frame: TracedFrame, step: Step, source: Held) -> None:
        if isinstance(source, TracedList):
            items = source.items[:]
            if source.secret:
                items = [item.hidden_from(source.secret) for item in items]
        else:
            blurred = 0 if step.any_order else self.table.order_unknown(source.value)
            items = [
                traced_card(one, source.secret, blurred) for one in self.machine.zones[source.value]
            ]
            self.table.mixed = None
        frame.loops[step.stmt.label] = iter(items)
        if source.secret or self.table.doubts.obscured:
            self._enter(frame, step, source.secret)

    def _infer(self, frame: TracedFrame, step: Step) -> None:
        """What bots work out from a choice is right only if all know what it depends on."""
        for local in step.reads:
            self.table.misinformed |= frame.held[local].secret
        self.table.misinformed |= self.table.unshown_secrets()

    def _ask(
        self, frame: TracedFrame, step: Step, seats: Traced, seconds: Traced, *picks: Held
    ) -> None:
        ask, self.machine.waiting, self.machine.seconds = step.stmt, seats.value, seconds.value
        for seat, prompts in enumerate(self.might_be_at):
            if prompts and seats.value >> seat & 1 and ask.prompt not in prompts:
                self.might_be_at[seat] = {}
        if ask.told == "later":
            span = self.rules.program.sites[ask.site].span
            self._lose_place(self.table.everyone & ~seats.value, {ask.prompt: span})
        frame.at -= 1
        raise _Rest

    def _answer(self, frame: TracedFrame, move: ev.Move) -> None:
        ask = frame.steps[frame.at].stmt
        others = self.table.everyone & ~(1 << move.seat)
        if ask.groups[move.group].type != ir.CARD:
            value = Traced(move.value, 0 if ask.mode == "race" else others)
        elif ask.mode == "race":
            value = traced_card(move.value, 0, others & self.table.lost_in_hand(move.value))
        elif ask.told == "seen":
            value = traced_card(move.value, 0, others & self.table.blind_to(move.value))
        else:
            value = traced_card(move.value, 0, others)
        self.table.located = (value,) if ask.groups[move.group].one_zone else ()
        group = Traced(move.group, others if ask.told == "never" else 0)
        for local, given in (ask.seat, Traced(move.seat)), (ask.group, group), (ask.value, value):
            frame.held[local] = given.hidden_from(self.unaware)
        self.machine.moves += 1
        frame.at += 1

    def _chance(self, frame: TracedFrame, step: Step, *args: Traced) -> None:
        machine, table, stmt = self.machine, self.table, step.stmt
        numbers = tuple([arg.value for arg in args])
        match stmt.args:
            case _, ir.Op("slot", (Local() as picked,)):  # it stays the piece that was picked
                found = frame.held[picked]
            case _, _:
                found = table.card_at(*args)
            case _:
                found = Traced(0, table.everyone)
        if len(args) == 1 or (found.is_card and machine.flags[found.value] & UNORDERED):
            if not machine.script:
                machine.chance = numbers
                frame.at -= 1
                raise _Rest
            found.value = table.settle(*numbers) if found.is_card else machine.roll(*numbers)
        frame.held[stmt.result] = found.hidden_from(self.unaware)

    def _call(self, frame: TracedFrame, step: Step, index: Traced, *args: Traced) -> None:
        self._enter(frame, step, index.secret)
        if proc := step.stmt.table.procs[index.value] if index.value >= 0 else None:
            frame.at -= 1
            held = Locals(zip(proc.params, args, strict=True))
            self.frames.append(TracedFrame(self.rules.steps(proc), held, result=proc.result))
        elif step.stmt.result:
            frame.held[step.stmt.result] = Traced(0)

    def _return(self) -> None:
        done = self.frames.pop()
        frame = self.frames[-1]
        if result := frame.steps[frame.at].stmt.result:
            frame.held[result] = done.held[done.result] if done.result else Traced(0)
        frame.at += 1

    def _callback(self, frame: TracedFrame, step: Step, you: Traced, *args: Held) -> None:
        frame.held[step.stmt.result] = traced_call(self.table, step.stmt, self.unaware, you, *args)


_STATEMENTS: dict[type, Callable[..., None]] = {
    kind: getattr(Tracer, f"_{name}")
    for kind, name in {
        ir.Set: "empty",
        ir.Store: "store",
        ir.Do: "do",
        ir.For: "count",
        ir.Each: "visit",
        ir.TrackedOnly: "infer",
        ir.Ask: "ask",
        ir.Chance: "chance",
        ir.Call: "call",
        ir.Callback: "callback",
    }.items()
}
