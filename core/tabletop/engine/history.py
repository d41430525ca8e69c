"""A game's past: how it started and what has happened since. It lives outside the machine."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from tabletop.backends.python import events as ev
from tabletop.backends.python.machine import Machine
from tabletop.bitmasks import mask_of
from tabletop.engine.knowledge.tracking import Knowledge, in_slot_order, renumber
from tabletop.engine.log_index import Bookmark, EventPart, LogPart, WordedPart, read_parts
from tabletop.engine.view_types import LogEntry
from tabletop.engine.wording import Wording
from tabletop.ir import MAX_PLAYERS

if TYPE_CHECKING:  # nothing is traced until a bot thinks, and a first prompt should not wait
    from tabletop.engine.knowledge.glimpses import Glimpse
    from tabletop.engine.knowledge.traces import Heritage, Moment, Trace

EVERYBODY = MAX_PLAYERS  # the seat of an onlooker, who knows only what all do
MOST_RECALLED = 24  # replays start from two moments for each seat


class Hearsay(NamedTuple):
    """What was `common` knowledge, and the seat's `glimpses`. Each is worked out only if needed."""

    common: Callable[[], list[int]]
    glimpses: Callable[[], list[Glimpse]]


class Inherited:
    """What a made-up world keeps of the real one: all that one seat had been told.

    Its two logs are given as entries, or by `History.bequeath` as parts that are worded if read.
    """

    def __init__(
        self,
        seat: int,
        belief: list[int],
        log: Iterable[LogEntry] = (),
        public_log: Iterable[LogEntry] = (),
    ) -> None:
        self.seat, self.belief = seat, belief
        self.heritage: Heritage | None = None
        self.hearsay: Hearsay | None = None
        self.parts: tuple[LogPart, ...] = (WordedPart(log),)
        self.public_parts: tuple[LogPart, ...] = (WordedPart(public_log),)

    @property
    def log(self) -> list[LogEntry]:
        return read_parts(self.parts)

    @property
    def public_log(self) -> list[LogEntry]:
        return read_parts(self.public_parts)


class Origin(NamedTuple):
    """The machine before the first event, and a record's words for it.

    With `dealt`, nobody saw how its cards came to lie, so each knows only what they see.
    """

    machine: Machine
    start: dict[str, Any]
    names: tuple[str, ...]
    dealt: bool = False
    inherited: Inherited | None = None


class _Recalled(NamedTuple):
    """What a seat knew after an earlier `event`. It is never changed, so threads can share it."""

    key: tuple[int, bool]
    event: ev.Event
    knowledge: Knowledge


class History:
    """The events, and each viewer's log and knowledge, brought up to date only when asked for.

    Events are only ever added, so a copy borrows the first `count` of the same list until it needs
    its own. Copying a long game then costs no more than copying a short one.
    """

    def __init__(self, origin: Origin, events: list[ev.Event]) -> None:
        self.origin, self.count = origin, len(events)
        self._events, self._borrowed = events, False
        self._bookmarks: dict[int, Bookmark] = {}
        self._knowledge: dict[tuple[int, bool], Knowledge] = {}
        self._trace: Trace | None = None
        self._latest: list[Trace] = []  # shared by all copies, so that none starts afresh
        self._recalled: list[_Recalled] = []  # likewise

    @property
    def events(self) -> list[ev.Event]:
        """Every event. For the latest ones, `since` is cheaper."""
        if self._borrowed:
            self._events, self._borrowed = self._events[: self.count], False
        return self._events

    def since(self, count: int) -> list[ev.Event]:
        """The events after the first so many."""
        return self._events[count : self.count]

    def add(self, events: list[ev.Event]) -> None:
        self.events.extend(events)
        self.count += len(events)

    def copy(self) -> History:
        new = History(self.origin, self._events)
        new.count, new._borrowed, new._bookmarks = self.count, True, dict(self._bookmarks)
        new._knowledge = {key: known.copy() for key, known in self._knowledge.items()}
        new._trace, new._latest, new._recalled = self._trace, self._latest, self._recalled
        return new

    def until(self, count: int) -> History:
        """The history as it was after so many events, to read."""
        if count == self.count:
            return self
        past = History(self.origin, self._events)
        past.count, past._borrowed, past._recalled = count, True, self._recalled
        for sight, mark in self._bookmarks.items():
            while mark.events > count and mark.earlier:
                mark = mark.earlier
            past._bookmarks[sight] = mark
        return past

    def trace(self) -> Trace:
        """Who knows what of all that the rules hold."""
        if not self._trace or self._trace.now.count != self.count:
            from tabletop.engine.knowledge import traces

            usable = [t for t in self._latest if t.leads_to(self._events, self.count)]
            if not (usable := usable + ([self._trace] if self._trace else [])):
                origin, past = self.origin, self.origin.inherited
                heritage = past.heritage if past else None
                usable = [traces.begin(origin.machine, origin.dealt, heritage)]
            trace = max(usable, key=lambda trace: trace.now.count)
            self._trace = traces.extend(trace, self.since(trace.now.count))
            self._latest[:] = [self._trace]
        return self._trace

    def log(self, wording: Wording, start: int = 0) -> list[LogEntry]:
        """The entries from `start` on, newly made. It costs in proportion to those."""
        own = self._own_log(wording)
        entries = read_parts((*self._earlier_log(wording), own), start)
        self._bookmarks[wording.sight] = own.last
        return entries

    def log_length(self, wording: Wording) -> int:
        own = self._own_log(wording)
        length = sum(part.length() for part in (*self._earlier_log(wording), own))
        self._bookmarks[wording.sight] = own.last
        return length

    def bequeath(self, seat: int, belief: list[int], own: Wording, public: Wording) -> Inherited:
        """All that a seat has been told, for a made-up world."""
        told = Inherited(seat, belief)
        told.parts, told.public_parts = (
            (*self._earlier_log(wording), self._own_log(wording)) for wording in (own, public)
        )
        return told

    def _earlier_log(self, wording: Wording) -> tuple[LogPart, ...]:
        if (past := self.origin.inherited) is None:
            return ()
        return past.parts if wording.viewer == past.seat else past.public_parts

    def _own_log(self, wording: Wording) -> EventPart:
        last = self._bookmarks.get(wording.sight) or Bookmark()
        return EventPart(wording, self.origin.machine.manual, self._events, self.count, last)

    def knowledge(self, seat: int, moment: Moment) -> Knowledge:
        """Where a seat thought that the cards were, leaving out what it could not follow."""
        table = moment.tracer.table
        if table.misled >> seat & 1:
            count = len(table.machine.where)
            return self._on_sight(seat, [mask_of(range(count))] * count, table.machine)
        key = seat, not table.misinformed >> seat & 1
        kept = self._knowledge if moment.count == self.count else {}
        known = kept.get(key) or kept.setdefault(key, self._recall(key, moment.count))
        if known.read < moment.count:
            known.catch_up(self._events[known.read : moment.count], table.lapses)
            if moment.count < self.count:
                recalled = _Recalled(key, self._events[moment.count - 1], known)
                self._recalled[:] = [recalled, *self._recalled[: MOST_RECALLED - 1]]
        return known

    def _recall(self, key: tuple[int, bool], count: int) -> Knowledge:
        """A copy of the latest knowledge to hand that has read at most so many of these events."""
        usable = [
            known
            for whose, event, known in self._recalled[:]
            if whose == key and known.read <= count and self._events[known.read - 1] is event
        ]
        return max(usable, key=lambda known: known.read).copy() if usable else self._at_first(*key)

    def _at_first(self, seat: int, infers: bool) -> Knowledge:
        past, origin = self.origin.inherited, self.origin
        fresh = origin.dealt and (past is None or past.seat != seat)
        machine = origin.machine if fresh else None
        return self._on_sight(seat, self._first_places(seat), machine, infers)

    def _on_sight(
        self, seat: int, places: list[int], machine: Machine | None, infers: bool = True
    ) -> Knowledge:
        """Knowledge that starts from these places, and what the seat sees in a machine, if any."""
        known = Knowledge(self.origin.machine.code.copies, 1 << seat, places, infers)
        if machine:
            for card in in_slot_order(machine):
                if machine.seen_by(card) >> seat & 1:
                    known.see(card)
        return known

    def _first_places(self, seat: int) -> list[int]:
        origin = self.origin
        cards = range(len(origin.machine.where))
        if origin.inherited and origin.inherited.seat == seat:
            return renumber(origin.inherited.belief, in_slot_order(origin.machine))
        if origin.inherited and origin.inherited.hearsay and seat == EVERYBODY:
            return renumber(origin.inherited.hearsay.common(), in_slot_order(origin.machine))
        return [mask_of(cards)] * len(cards) if origin.dealt else [1 << card for card in cards]
