"""A finished game, taken apart: its answers, who held which card, and what was on offer."""

from __future__ import annotations

import inspect
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from types import TracebackType
from typing import Any, Protocol

from tabletop import ir
from tabletop.backends.memory_layout import ALL, PRIVATE
from tabletop.backends.python import events as ev
from tabletop.backends.python.machine import Failure, Machine
from tabletop.engine.game import State, referee_of
from tabletop.engine.moves import OpenMove, find_recorded
from tabletop.errors import Span


@dataclass(frozen=True, slots=True)
class Step:
    """An answer, the question that it was given to, and how many others there were."""

    ask: ir.Ask
    seat: int
    group: int
    value: int
    choices: int
    is_card: bool


@dataclass(slots=True)
class Transcript:
    """`start` is the table before the first event, and `end` the table after the last.

    `holders` has the last seat to own each card, and `used` those cards that scored or were played
    for all to see. `offers` has a card, whether it lay in a shared zone, and whether it was chosen.
    `active` is every card that was held or shown, and `order` the seats from the first player on.
    `turns` counts those in which somebody chose, and `ended_at` is the step that ended the game.
    """

    start: Machine
    end: Machine
    events: list[ev.Event]
    order: list[int]
    steps: list[Step] = field(default_factory=list)
    offers: list[tuple[int, bool, bool]] = field(default_factory=list)
    holders: dict[int, int] = field(default_factory=dict)
    used: set[int] = field(default_factory=set)
    active: set[int] = field(default_factory=set)
    points: dict[int, int] = field(default_factory=dict)
    leaders: list[int] = field(default_factory=list)
    turns: int = 0
    ended_at: Span | None = None


class Ending(Protocol):
    @property
    def scores(self) -> tuple[int, ...]: ...

    @property
    def winners(self) -> int: ...


def shares(end: Ending) -> list[float]:
    """Each seat's part of the win."""
    part = 1 / max(end.winners.bit_count(), 1)
    return [part if end.winners >> seat & 1 else 0.0 for seat in range(len(end.scores))]


def leads(end: Ending) -> list[float]:
    """By how many points each seat is ahead of the average of the others."""
    scores, total = end.scores, sum(end.scores)
    return [score - (total - score) / max(len(scores) - 1, 1) for score in scores]


def transcribe(state: State, *, standings: bool = False) -> Transcript:
    """Play a finished game again, watching. With `standings`, note who leads after every move."""
    referee = referee_of(state)
    past, start = referee.history.events, referee.history.origin.machine.copy()
    start.manual = False
    machine, events = _Followed.of(start), list[ev.Event]()
    machine.events = events
    machine.script = deque(ev.scripted(event) for event in past if isinstance(event, ev.Chance))
    machine.run()
    found = Transcript(start, machine, events, _turn_order(machine))
    for move in (event for event in past if isinstance(event, ev.Move)):
        seat = move.seat
        ask, moves = machine.ask, referee.move_makers[seat].moves(machine, seat)
        played = find_recorded(machine, moves, move.key)
        assert ask
        assert played
        chosen, group, value = played
        found.steps.append(step := Step(ask, seat, group, value, len(moves), chosen.kind == "card"))
        if len(moves) > 1:
            found.offers += _offers(machine, step, moves.values())
        events.append(move)
        machine.play(seat, group, value)
        found.turns += machine.has_passed_turn() or (machine.over and found.turns > 0)
        if standings:
            with suppress(Failure):  # some scores make sense only at the end
                found.leaders.append(machine.copy().judge()[1])
    found.ended_at = machine.ended_at
    _find_holders(found)
    return found


class _Memory(list[int]):
    """Counts the writes to one place."""

    place, writes = ir.NONE, 0

    def __setitem__(self, at: Any, value: Any) -> None:
        self.writes += at == self.place
        super().__setitem__(at, value)


class _Followed(Machine):
    """Notes what no event tells: when the turn passes, and which step ends the game."""

    __slots__ = ("ended_at",)
    memory: _Memory
    ended_at: Span | None

    @classmethod
    def of(cls, machine: Machine) -> _Followed:
        followed, copy = cls(machine.code), machine.copy()
        for name in (name for name in Machine.__slots__ if hasattr(copy, name)):
            setattr(followed, name, getattr(copy, name))
        followed.state, followed.memory, followed.ended_at = copy.state, _Memory(copy.memory), None
        active = machine.code.ruleset.symbols.internals["active"]
        followed.memory.place = machine.layout.offsets.get(active, ir.NONE)
        return followed

    def play(self, seat: int, group: int, value: int) -> None:
        self.memory.writes = 0
        super().play(seat, group, value)

    def has_passed_turn(self) -> bool:
        return self.memory.writes > 0

    def finish(self, unfinished: int) -> None:
        if (here := inspect.currentframe()) and (rules := here.f_back):
            self.ended_at = self.code.step_at(TracebackType(None, rules, 0, rules.f_lineno))
        super().finish(unfinished)


def _turn_order(machine: Machine) -> list[int]:
    internals, players = machine.code.ruleset.symbols.internals, machine.layout.players
    first, direction = (machine.load(internals[name]) for name in ("first_player", "direction"))
    return [(first + place * direction) % players for place in range(players)]


def _offers(
    machine: Machine, step: Step, options: Iterable[OpenMove]
) -> Iterator[tuple[int, bool, bool]]:
    layout, groups = machine.layout, step.ask.groups
    chosen = step.value if step.is_card else ir.NONE
    for card in dict.fromkeys(one.value for one in options if groups[one.group].type == ir.CARD):
        zone = machine.where[card]
        shared = layout.owners[zone] == ir.NONE
        in_hand = layout.owners[zone] == step.seat and layout.mixes_at[zone] == PRIVATE
        if (shared or in_hand) and machine.seen_by(card) >> step.seat & 1:
            yield card, shared, card == chosen


def _find_holders(found: Transcript) -> None:
    end, holders = found.end, found.holders
    owners, shown = end.layout.owners, set[int]()
    for event in found.events:
        if isinstance(event, ev.Put):
            card, origin, zone = event.card, event.from_zone, event.to_zone
            if (owner := owners[zone] if owners[zone] != ir.NONE else owners[origin]) != ir.NONE:
                holders[card] = owner
            if event.seen_after == ALL:
                shown.add(card)
        elif isinstance(event, ev.TurnUp):
            shown.add(event.card)
    holders |= {card: owners[zone] for card, zone in enumerate(end.where) if owners[zone] >= 0}
    end.judge()
    for seat, _, points, card in end.card_points:
        if card not in found.points:
            holders[card] = holders.get(card, seat)
        found.points[card] = found.points.get(card, 0) + points * (holders[card] == seat)
    found.active = shown | holders.keys()
    used = (shown | found.points.keys()) & holders.keys()
    showing = {holders[card] for card in used}
    found.used = used | {card for card, seat in holders.items() if seat not in showing}
