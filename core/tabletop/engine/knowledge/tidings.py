"""What a seat was told, from one pause to the next. It is all that a replay is given."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cached_property

from tabletop.backends.memory_layout import PRIVATE
from tabletop.backends.python import events as ev
from tabletop.backends.python.machine import Machine
from tabletop.bitmasks import mask_of
from tabletop.engine import views
from tabletop.engine.knowledge.traced_table import shown_to
from tabletop.engine.knowledge.traces import advances
from tabletop.engine.logs import Log
from tabletop.engine.moves import Move, MoveMaker, OpenMove
from tabletop.engine.shown_order import shown_order
from tabletop.engine.view_types import LogEntry, View
from tabletop.ir import CARD, NONE


class Watcher:
    """One seat, as it is told things.

    One that is `trusting` takes what the rules say, and their variables, as it finds them: it does
    not ask whether the hidden cards would have given those values.
    """

    def __init__(self, seat: int, maker: MoveMaker, trusting: bool) -> None:
        self.seat, self.maker, self.sight, self.trusting = seat, maker, 1 << seat, trusting
        self.copies = [(1 << x.stop) - (1 << x.start) for x in maker.wording.code.copies]
        self.all_cards = mask_of(range(len(self.copies)))


class Glance:
    """A machine just after these events, as a seat finds it. Each part is worked out if needed."""

    def __init__(self, watcher: Watcher, machine: Machine, events: list[ev.Event]) -> None:
        self.watcher, self.machine, self.events = watcher, machine, events

    @cached_property
    def log(self) -> list[LogEntry]:
        log = Log(self.watcher.maker.wording, self.machine.manual)
        unread = ("said", "set") if self.watcher.trusting else ()
        parts = log.by_move(self.events, 0, len(self.events))
        return [entry for _, entries in parts for entry in entries if entry["event"] not in unread]

    @cached_property
    def view(self) -> View:
        return views.view(self.machine, self.watcher.maker.wording)

    @cached_property
    def open_moves(self) -> dict[str, OpenMove]:
        watcher, machine = self.watcher, self.machine
        return watcher.maker.moves(machine, watcher.seat) if machine.waiting & watcher.sight else {}

    @property
    def moves(self) -> list[Move]:
        return [one.move for one in self.open_moves.values()]

    @cached_property
    def glimpses(self) -> list[tuple[int, int]]:
        """Each card that the events named or gave a fact about, with the cards that it could be."""
        watcher, mixes_at = self.watcher, self.machine.layout.mixes_at
        found = [(card, watcher.copies[card]) for card in self._named()]
        facts = []
        for at, event in enumerate(self.events):
            if type(event) is ev.Learn:
                ((card, fits),) = event.facts
                could_be = event.fitting if fits else watcher.all_cards & ~event.fitting
                private = mixes_at[event.zone] == PRIVATE  # so the facts come in no known order
                facts.append((NONE if private else at, event.zone, could_be, card))
        return found + [(card, could_be) for _, _, could_be, card in sorted(facts)]

    def _named(self) -> Iterator[int]:
        sight = self.watcher.sight
        for event in self.events:
            for part in event.puts if isinstance(event, ev.Swap) else (event,):
                if isinstance(part, ev.Put | ev.Handled) and part.seen_by & sight:
                    yield part.card
            if isinstance(event, ev.Say) and event.seats & sight:
                for blank in event.blanks:
                    if isinstance(blank, ev.Sighted) and blank.seen_by & sight:
                        yield blank.card

    @cached_property
    def sightings(self) -> list[tuple[int, int]]:
        """The glimpses, and then every card in view."""
        machine, sight, copies = self.machine, self.watcher.sight, self.watcher.copies
        return self.glimpses + [
            (card, copies[card])
            for zone in range(1, len(machine.zones))
            for card in shown_order(machine, zone, sight)
            if card != NONE and machine.seen_by(card) & sight
        ]


class Tidings:
    """What a seat was told at a pause, after its own move with this `key`, or another's.

    It holds nothing of the game that it was taken from but that.
    """

    def __init__(self, glance: Glance, key: str | None) -> None:
        self.key, self.log, self.view, self.moves = key, glance.log, glance.view, glance.moves
        self.glimpses = [could_be for _, could_be in glance.glimpses]
        self.sightings = [could_be for _, could_be in glance.sightings]
        machine, sight = glance.machine, glance.watcher.sight
        self._taken_on_trust = [
            (offset + at, machine.memory[offset + at])
            for array, offset in (machine.layout.offsets.items() if glance.watcher.trusting else ())
            if array.role == "variable" and array.per != "card" and array.type != CARD
            for at in range(machine.layout.count(array.per))
            if shown_to(machine, array, at) & sight
        ]

    def agree_with(self, glance: Glance) -> bool:
        """Whether the seat would be told just this. Its machine is given what is taken on trust."""
        if [could_be for _, could_be in glance.glimpses] != self.glimpses or glance.log != self.log:
            return False
        for offset, value in self._taken_on_trust:
            glance.machine.memory[offset] = value
        if self._taken_on_trust:
            vars(glance).pop("open_moves", None)
        return self._looks_like(glance)

    def still_hold(self, glance: Glance) -> bool:
        """Whether the seat could not tell that anything had happened since."""
        return not glance.glimpses and not glance.log and self._looks_like(glance)

    def _looks_like(self, glance: Glance) -> bool:
        return glance.view == self.view and glance.moves == self.moves


def tidings_since(
    watcher: Watcher,
    machine: Machine,
    started: bool,
    events: Sequence[ev.Event],
    most: int | None = None,
) -> list[Tidings]:
    """What the seat was told at the first pause from here on, and at each that it noticed."""
    machine = machine.copy()
    machine.events = []
    told = [Tidings(Glance(watcher, machine, []), None)] if started else []
    for move, outcomes, _ in advances(events, started, machine.manual):
        if len(told) == most:
            break
        key = None
        if move and move.seat == watcher.seat:
            moves = Glance(watcher, machine, []).open_moves
            key = next(k for k, one in moves.items() if one[1:3] == (move.group, move.value))
        machine.events, machine.script = [], deque(outcomes)
        machine.play(move.seat, move.group, move.value) if move else machine.run()
        glance = Glance(watcher, machine, machine.events)
        if key is not None or not told or not told[-1].still_hold(glance):
            told.append(Tidings(glance, key))
    return told
