"""A game's past: how it started and what has happened since. It lives outside the machine."""

from __future__ import annotations

from typing import Any, NamedTuple

from tabletop.backends.python import events as ev
from tabletop.backends.python.machine import Machine
from tabletop.bitmasks import mask_of
from tabletop.engine.knowledge.tracking import Knowledge, in_slot_order, renumber
from tabletop.engine.logs import Log
from tabletop.engine.view_types import LogEntry
from tabletop.engine.wording import Wording


class Inherited(NamedTuple):
    """What a made-up world keeps of the real one: all that one seat had been told."""

    seat: int
    belief: list[int]
    log: tuple[LogEntry, ...]
    public_log: tuple[LogEntry, ...]


class Origin(NamedTuple):
    """The machine before the first event, and a record's words for it.

    With `dealt`, nobody saw how its cards came to lie, so each knows only what they see.
    """

    machine: Machine
    start: dict[str, Any]
    names: tuple[str, ...]
    dealt: bool = False
    inherited: Inherited | None = None


class History:
    """The events, and each viewer's log and knowledge, brought up to date only when asked for."""

    def __init__(self, origin: Origin, events: list[ev.Event]) -> None:
        self.origin, self.events = origin, events
        self._logs: dict[int, Log] = {}
        self._knowledge: dict[int, Knowledge] = {}

    def copy(self) -> History:
        new = History(self.origin, self.events[:])
        new._logs = {sight: log.copy() for sight, log in self._logs.items()}
        new._knowledge = {seat: known.copy() for seat, known in self._knowledge.items()}
        return new

    def log(self, wording: Wording) -> list[LogEntry]:
        """The entries so far. They are shared: copy before handing them out."""
        if wording.sight not in self._logs:
            past = self.origin.inherited
            earlier = (
                () if past is None else past.log if wording.viewer == past.seat else past.public_log
            )
            self._logs[wording.sight] = Log(wording, earlier, self.origin.machine.manual)
        return self._logs[wording.sight].catch_up(self.events)

    def knowledge(self, seat: int) -> Knowledge:
        if seat not in self._knowledge:
            designs = self.origin.machine.code.ruleset.symbols.traits["name"].start
            self._knowledge[seat] = known = Knowledge(designs, 1 << seat, self._first_places(seat))
            past, machine = self.origin.inherited, self.origin.machine
            if self.origin.dealt and (past is None or past.seat != seat):
                for card in in_slot_order(machine):
                    if machine.seen_by(card) >> seat & 1:
                        known.see(card)
        self._knowledge[seat].catch_up(self.events)
        return self._knowledge[seat]

    def _first_places(self, seat: int) -> list[int]:
        origin = self.origin
        cards = range(len(origin.machine.where))
        if origin.inherited and origin.inherited.seat == seat:
            return renumber(origin.inherited.belief, in_slot_order(origin.machine))
        return [mask_of(cards)] * len(cards) if origin.dealt else [1 << card for card in cards]
