"""Questions that give a secret away by being asked, as trial games come upon them.

The language notes each key that may read a secret. The tracer says whether some seat really did
not know its value.
"""

from __future__ import annotations

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from operator import is_not

from tabletop import ir
from tabletop.backends.python import events as ev
from tabletop.backends.python.machine import Machine
from tabletop.checking.lints import warning
from tabletop.engine.knowledge.tracer import Tracer
from tabletop.engine.referee import Referee
from tabletop.errors import Problem
from tabletop.language.symbols.symbols import Guard

SECONDS = 2.0  # of tracing, over all the games
_LOGGED = ("put", "swap", "turn", "show", "say")
_WHETHER = (
    "ask either way, and put the test in the `where` of a `choose` or the `if` of an `option`"
)
_HOW_OFTEN = "ask a number of times that all know, and let the player pass"
# For each key: what it decides, and the way to write it that tells nothing.
_ADVICE = {
    "if": ("whether a player is asked", _WHETHER),
    "by": ("who is asked", f"name all who could be, {_WHETHER}"),
    "choose": ("how many picks are asked for", "choose from a number that all know"),
    "for_each": ("how often a player is asked", "go through a whole zone, and let the player pass"),
}


@dataclass(slots=True)
class Watcher:
    """Adds a warning to `found` for each of the `guards` that gave a secret away."""

    guards: Mapping[int, Guard]
    found: list[Problem]
    seconds: float = SECONDS

    @contextmanager
    def watching(self, referee: Referee, seat: int) -> Iterator[None]:
        """Judge the question that a seat answers in the block."""
        history, began = referee.history, time.process_time()
        due = self.guards and self.seconds > 0
        guards = list(self._behind_question(history.trace().now.tracer)) if due else []
        self.seconds -= time.process_time() - began
        if not guards:
            yield
            return
        count, moves = history.count, referee.open_moves(seat).values()
        must_pick = all(one.move.kind == "card" for one in moves)
        in_view = _hand_is_face_up(referee.machine, seat)
        yield
        shown = in_view or _shows_cards(history.events, count, must_pick=must_pick)
        for guard in guards:
            if not (shown and guard.reads_faces) and (problem := _warning(guard)) not in self.found:
                self.found.append(problem)

    def _behind_question(self, tracer: Tracer) -> Iterator[Guard]:
        """The guards that led to this question by a secret, of which no log has told since."""
        for frame in tracer.frames:
            for stretch in frame.secret_tests:
                steps = stretch.steps[stretch.start : stretch.end]
                test = next(step.stmt for step in steps if step.stretch is stretch)
                before = [step.stmt for step in steps[: frame.at - stretch.start]]
                pause = frame.steps[frame.at].stmt
                before += takewhile(partial(is_not, pause), ir.walk([test]))
                if not any(isinstance(s, ir.Do) and s.name in _LOGGED for s in before):
                    item = (test.local,) if isinstance(test, ir.For | ir.Each) else ()
                    yield from self._guard_of(*ir.operands(test), *item)
        frame = tracer.frames[-1]
        ask = frame.steps[frame.at]
        if ask.operands[0](tracer.table, frame.held).secret:
            yield from self._guard_of(ask.stmt.seats)
        # A secret count asks at least once, and shows by when the questions stop.
        for local in ask.stmt.live:
            guard = self.guards.get(local.id)
            if guard and guard.key == "choose" and frame.held[local].secret:
                yield guard

    def _guard_of(self, *exprs: ir.Expr) -> list[Guard]:
        """The latest guard for which one of the locals in these was made, if there is one."""
        ids = (part.id for part in ir.parts(exprs) if isinstance(part, ir.Local))
        return [self.guards[id] for id in sorted(filter(self.guards.__contains__, ids))[-1:]]


def _hand_is_face_up(machine: Machine, seat: int) -> bool:
    """The tracer takes a sum over such a hand for a secret, as its order is one."""
    layout = machine.layout
    held = [
        card
        for zone, cards in enumerate(machine.zones)
        if layout.owners[zone] == seat and layout.order_hidden_from[zone]
        for card in cards
        if card != ir.NONE
    ]
    return bool(held) and all(machine.seen_by(card) & ir.ONLOOKER for card in held)


def _shows_cards(events: list[ev.Event], move_at: int, *, must_pick: bool) -> bool:
    """Whether all are shown cards straight before or after a move, or the one that it must pick."""
    move = events[move_at]
    assert isinstance(move, ev.Move)
    start = next((at for at in reversed(range(move_at)) if isinstance(events[at], ev.Move)), 0)
    for event in events[start:]:
        if isinstance(event, ev.Show | ev.TurnUp) and event.seen_by & ir.ONLOOKER:
            return True
    puts = (event for event in events[move_at:] if isinstance(event, ev.Put))
    return must_pick and any(
        put.card == move.value and put.seen_after & ~put.seen_before & ir.ONLOOKER for put in puts
    )


def _warning(guard: Guard) -> Problem:
    decides, hint = _ADVICE.get(guard.key, ("how often a player is asked", _HOW_OFTEN))
    secret = "a hidden card" if guard.reads_faces else "a secret"
    message = f"this `{guard.key}` reads {secret} and decides {decides}, which everyone sees"
    hint += "; if all may know, name the value with `let` and `say` it first"
    return warning("telling-question", guard.span, message, hint)
