"""A game's past, traced up to now: what each seat does not know, and when it last did."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tabletop import ir
from tabletop.backends.memory_layout import Layout
from tabletop.backends.python import events as ev
from tabletop.backends.python.machine import Machine
from tabletop.engine.knowledge.dead_ends import is_dead_end
from tabletop.engine.knowledge.doubts import Doubts
from tabletop.engine.knowledge.flat_rules import FlatRules
from tabletop.engine.knowledge.traced_table import TracedTable, shown_to
from tabletop.engine.knowledge.traced_values import (
    Held,
    Locals,
    Traced,
    TracedList,
    is_open_number,
    traced_card,
)
from tabletop.engine.knowledge.tracer import TracedFrame, Tracer
from tabletop.errors import Span

_rules: WeakKeyDictionary[Layout, FlatRules] = WeakKeyDictionary()
_LOGGED = ev.Put, ev.Swap, ev.Handled, ev.Shuffle
_INPUTS = ev.Move, ev.Draw, ev.Roll

# Where a machine's stack holds a card: a frame, a local's place in it, and an item or none.
CardPlace = tuple[int, int, int]
RECENT = 12  # decisions


class Heritage(NamedTuple):
    """What a made-up machine does not show: which of its values are known, and which are cards."""

    seat: int
    known: frozenset[int] = frozenset()
    cards: frozenset[CardPlace] = frozenset()


def choices(layout: Layout, array: ir.Array) -> tuple[int, int]:
    """The lowest value that a secret variable can have, and how many; 0 if nothing says."""
    if array.range:
        return array.range[0], min(array.range[1] - array.range[0] + 1, 2**31)
    counts = {"truth": 2, "player": layout.players, "card": layout.program.card_count}
    count = len(array.type.words) or counts.get(array.type.kind, 0)
    return 0 if count else array.start[0], count


class Moment:
    """A pause, after `count` events. Its tracer is never run again.

    `held` is all that the rules hold but for numbers known to all, innermost frame first: each with
    its depth, its place there, and its local. Seats are `lost` if they do not know all of that, or
    where the rules stand; and `unsure` if they are, or lack something that has no fair guess.
    """

    __slots__ = ("count", "held", "lost", "tracer", "unsure")

    def __init__(self, tracer: Tracer, count: int) -> None:
        self.tracer, self.count = tracer, count
        self.held: list[tuple[int, int, ir.Local, Held]] = [
            (depth, at, local, held)
            for depth, frame in enumerate(reversed(tracer.frames) if tracer.machine.stack else ())
            for at, local in enumerate(frame.steps[frame.at].stmt.live, 1)
            if not is_open_number(held := frame.held[local])
        ]
        self.lost = self._lost(tracer.astray)
        self.unsure = self.lost | self._without_a_guess()

    @property
    def stack(self) -> Sequence[object]:
        return self.tracer.machine.stack

    def unknown(self) -> Iterator[tuple[int, int, int, ir.Local]]:
        """Who does not know each thing that the rules hold, and then as for `held`."""
        ask, table = self.tracer.machine.ask, self.tracer.table
        sealed = ask.picks if ask and ask.mode == "sealed" else ()  # those are chosen again
        for depth, at, local, held in self.held:
            if depth or local not in sealed:
                seats = held.unknown
                for one in held.items if isinstance(held, TracedList) else (held,):
                    seats |= table.lost_in_hand(one.value) if one.is_card else 0
                yield seats, depth, at, local

    def lacking(self) -> int:
        """Those `unsure` for more reason than that the game might have been at another question."""
        return self._lost(self.tracer.unaware) | self._without_a_guess()

    def _lost(self, seats: int) -> int:
        for unknown, *_ in self.unknown() if self.held else ():
            seats |= unknown
        return seats

    def cause(self, seat: int) -> Span | None:
        """The place in the ruleset at which a seat is lost."""
        spans = [*self.tracer.might_be_at[seat].values()]
        spans += (local.span for seats, _, _, local in self.unknown() if seats >> seat & 1)
        return next(filter(None, spans), None)

    def unknown_memory(self) -> Iterator[tuple[int, ir.Array, int]]:
        """Each place in memory that holds a secret, with its array and who does not know it."""
        table = self.tracer.table
        for offset, held in table.memory.items():
            array, seats = table.array_at[offset], held.unknown
            if array.type != ir.CARD:
                seats &= ~shown_to(table.machine, array, offset - table.layout.offsets[array])
            elif held.is_card:
                seats |= table.lost_in_hand(held.value)
            if seats:
                yield offset, array, seats

    def _without_a_guess(self) -> int:
        table = self.tracer.table
        seats = table.misled
        for watched in table.watched.values():
            seats |= watched
        for _, array, unknown in self.unknown_memory():
            secret = array.role == "variable" and array.seen_by != "everyone"
            guessable = secret and array.type != ir.CARD and choices(table.layout, array)[1]
            if not guessable and array.name != "played_by":
                seats |= unknown if array in self.tracer.rules.arrays_read or secret else 0
        return seats


class Trace(NamedTuple):
    """The moments from which a replay can start: the `first`, and for each seat the last decision
    at which it was not lost (`followed`) and not unsure (`sure`).

    If some seat may not have noticed the last move, `before` is the trace without it. `recent` has
    the last few decisions, each with the move that was made there.
    """

    now: Moment
    first: Moment
    followed: tuple[Moment, ...]
    sure: tuple[Moment, ...]
    last_event: ev.Event | None = None
    before: Trace | None = None
    recent: tuple[tuple[Moment, ev.Move], ...] = ()

    def leads_to(self, events: list[ev.Event], count: int) -> bool:
        """Whether this traces the beginning of these events."""
        done = self.now.count
        return done <= count and (not done or events[done - 1] is self.last_event)


def begin(machine: Machine, dealt: bool, heritage: Heritage | None) -> Trace:
    """The trace of a game before its first event. If `dealt`, nobody saw its cards come to lie."""
    layout, machine = machine.layout, machine.copy()
    rules = _rules.get(layout) or _rules.setdefault(layout, FlatRules(layout.program))
    cards = len(machine.where)
    faces = [machine.seen_by(one) for one in range(cards)] if dealt else [-1] * cards
    table = TracedTable(machine, faces)
    if dealt:
        _hide_what_was_dealt(table, heritage or Heritage(0))
    frames = [_frame(rules, machine, depth, heritage) for depth in range(len(machine.stack))]
    if not (frames or machine.over):
        frames = [TracedFrame(rules.steps(layout.program.main), Locals())]
    first = Moment(Tracer(rules, table, frames[::-1]), 0)
    return Trace(first, first, (first,) * layout.players, (first,) * layout.players)


def _hide_what_was_dealt(table: TracedTable, heritage: Heritage) -> None:
    machine, layout = table.machine, table.layout
    for offset, array in enumerate(table.array_at):
        at, value = offset - layout.offsets[array], machine.memory[offset]
        hidden = table.everyone & ~shown_to(machine, array, at)
        if offset in heritage.known:
            hidden &= ~(1 << heritage.seat)
        if array.role == "trait":
            if offset not in heritage.known and (hidden or value == layout.memory[offset]):
                continue
            table.changed.add(offset)
        elif array.role != "variable" or array.seen_by == "everyone":
            hidden = 0
        if array.type == ir.CARD:
            table.memory[offset] = traced_card(value, hidden)
        elif hidden:
            table.memory[offset] = Traced(value, hidden)


def _frame(
    rules: FlatRules, machine: Machine, depth: int, heritage: Heritage | None
) -> TracedFrame:
    frame, cards = machine.stack[depth], heritage.cards if heritage else frozenset()
    held = Locals()
    for at, (local, saved) in enumerate(machine.saved_in(frame).items(), 1):
        items = [
            traced_card(value)
            if local.type == ir.CARD or (depth, at, item) in cards
            else Traced(value)
            for item, value in (enumerate(saved) if local.capacity else [(ir.NONE, saved)])
        ]
        held[local] = TracedList(items) if local.capacity else items[0]
    steps = rules.steps(machine.layout.program.holders[frame[0]])
    return TracedFrame(steps, held, rules.places[frame[0]])


def advances(
    events: Sequence[ev.Event], started: bool, stepwise: bool
) -> Iterator[tuple[ev.Move | None, list[int], int]]:
    """Each run from one pause to the next: its move, its chance, and where its events end."""
    outcomes: list[int]
    move, outcomes, under_way = None, [], not started
    for at, event in enumerate(events):
        if not isinstance(event, _INPUTS):
            continue
        if stepwise or isinstance(event, ev.Move):
            if under_way:
                yield move, outcomes, at
            move, outcomes, under_way = event if isinstance(event, ev.Move) else None, [], True
        if not isinstance(event, ev.Move):
            outcomes.append(ev.scripted(event))
    if under_way:
        yield move, outcomes, len(events)


def extend(trace: Trace, events: list[ev.Event]) -> Trace:
    """The trace after these further events."""
    first, now, followed, sure = trace.first, trace.now, trace.followed, trace.sure
    count, start = now.count, 0
    for move, outcomes, end in advances(events, has_started(now), now.tracer.machine.manual):
        tracer, waiting = _after(now.tracer, move, outcomes), now.tracer.machine.waiting
        recent = (*trace.recent[1 - RECENT :], (now, move)) if move else trace.recent
        now, ask = Moment(tracer, count + end), tracer.machine.ask
        if ask and not (ask.picks and tracer.frames[-1].held[ask.picks[0]].items):
            followed = _latest(followed, now, now.lost)
            sure = _latest(sure, now, now.unsure)
        same_seats = tracer.machine.waiting == waiting != tracer.table.everyone
        quiet = move and same_seats and not _is_news(events[start:end])
        last = events[end - 1] if end else trace.last_event
        trace, start = (
            Trace(now, first, followed, sure, last, trace if quiet else None, recent),
            end,
        )
    return trace


def _after(tracer: Tracer, move: ev.Move | None, outcomes: list[int]) -> Tracer:
    """A copy at the next pause. The move is traced until no more of its reads fall into doubt."""

    def traced(found: dict[int, int]) -> Tracer:
        new = tracer.copy()
        new.table.doubts.found = found
        new.advance(move, outcomes)
        return new

    found: dict[int, int] = {}
    while True:
        new = traced(found)
        trial = doubts = new.table.doubts
        if doubts.at_stake and not doubts.grew:
            if _needs_a_trial(tracer.rules, doubts):
                while trial.at_stake or trial.grew:
                    trial = traced(trial.supposed()).table.doubts
            doubts.settle(trial)
        if not doubts.grew:
            return new


def _needs_a_trial(rules: FlatRules, doubts: Doubts) -> bool:
    """Whether one could find any fork more of a secret than this tracing did."""
    sources = (doubts.sources[read] for _, read, _ in doubts.at_stake)
    return not all(source and is_dead_end(rules, source) for source in sources)


def _is_news(events: list[ev.Event]) -> bool:
    """Whether every log has a line for one of these. It may have, even if not."""
    return any(isinstance(x, _LOGGED) or (isinstance(x, ev.Say) and x.seats < 0) for x in events)


def has_started(moment: Moment) -> bool:
    return bool(moment.stack) or not moment.tracer.frames


def _latest(moments: tuple[Moment, ...], now: Moment, but: int) -> tuple[Moment, ...]:
    if not but:
        return (now,) * len(moments)
    return tuple(old if but >> seat & 1 else now for seat, old in enumerate(moments))
