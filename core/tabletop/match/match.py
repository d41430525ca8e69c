"""The one runner that joins people and bots to a game, and owns the clock.

It has no threads and never sleeps. A front end calls `submit` for people, runs each of
`thoughts()` wherever it likes and hands it to `deliver`, and calls `tick` by `wake_at`.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tabletop.backends.rng import derive
from tabletop.bots.random_bot import RandomBot
from tabletop.bots.registry import make_bot
from tabletop.bots.seat import Bot, Seat
from tabletop.engine.foresight import is_forced
from tabletop.engine.game import State, referee_of
from tabletop.engine.moves import Move
from tabletop.engine.views import picks_of
from tabletop.errors import IllegalMove, TabletopError, UsageError
from tabletop.ir import Mode
from tabletop.match.undo import revealed_nothing
from tabletop.plugins.api import describe_failure

HUMAN = "human"
MAX_WINDOW = 0.25
MOST_SKIPPED = 4  # forced moves in a row, or a game with no choices would be over unseen


def bot_for(state: State, seat: int, name: str) -> Bot:
    """The bot called `name` for a seat, seeded from the deal."""
    seed = referee_of(state).history.origin.machine.state
    return make_bot(state.game, name, derive(seed, "bot", seat))


@dataclass(slots=True, eq=False)
class Ticket:
    """A move that counts from the time `at`. In the end it is `played`, or has a `refusal`."""

    seat: int
    move: Move
    at: float
    played: bool = False
    refusal: str = ""
    joined: bool = False  # it was forced, or ends a gesture, and is undone with the move before


class _Undoable(NamedTuple):
    before: State
    ticket: Ticket


@dataclass(slots=True, eq=False)
class Thought:
    """A bot's decision. It has its own copy of the game, so `run` is safe on any thread."""

    bot: Bot
    name: str
    seat: Seat
    question: str
    since: float
    racing: bool
    move: Move | None = None
    reaction: float = 0.0

    def run(self) -> Thought:
        """A plugin's bot that fails is named, and one with no move cannot hold the game up."""
        try:
            chosen = self.bot.choose(self.seat)
            move = next((m for m in self.seat.moves() if chosen in (m, m.key)), None)
            if move is None:
                raise IllegalMove(f'the bot "{self.name}" chose a move that it does not have')
            self.reaction = float(self.bot.reaction(self.seat, move)) if self.racing else 0.0
        except TabletopError:
            raise
        except Exception as error:
            message = f'the bot "{self.name}" failed: {describe_failure(error)}'
            raise TabletopError(message) from error
        self.move = move
        return self


class Match:
    """A game with someone in every seat: "human", or a bot's name.

    Hits in a race are held for `window` seconds and played in the order of their timestamps. A bot
    takes at least `pace` seconds a move while people watch. `on_move` is called with the ticket
    after each move, and with None after an undo: the place to save and to redraw. With
    `skips_forced`, a person's only move is played for them, if everyone knows that it is.
    """

    def __init__(
        self,
        state: State,
        seats: Sequence[str],
        *,
        clock: Callable[[], float] = time.monotonic,
        window: float = 0.0,
        pace: float = 0.0,
        on_move: Callable[[Ticket | None], None] = lambda ticket: None,
        skips_forced: bool = False,
    ) -> None:
        if len(seats) != state.players:
            raise UsageError(
                f"{state.players} players need {state.players} seats, not {len(seats)}"
            )
        self.state, self.seats, self.clock, self.on_move = state, tuple(seats), clock, on_move
        self.people = [seat for seat, name in enumerate(seats) if name.lower() == HUMAN]
        self.window, self.pace = min(window, MAX_WINDOW), pace if self.people else 0.0
        self._bots = {
            seat: bot_for(state, seat, name)
            for seat, name in enumerate(seats)
            if seat not in self.people
        }
        self._skips_forced, self._skipped = skips_forced, [0] * state.players
        self._forced: dict[int, tuple[str, bool]] = {}  # as found for each seat's latest question
        self.began = clock()  # when the question, race or showing now open was put
        self._held: list[Ticket] = []
        self._thinking: dict[int, Thought] = {}
        self._undone: list[_Undoable] = []
        self._round, self._answers = 0, [0] * state.players
        self._observed = 0
        if referee_of(state).machine.moves:  # a game taken up again has been observed this far
            self._observed = referee_of(state).log_length(None)
        else:
            self._observe("tabletop_game_started")
            self._observe_phases()

    @property
    def kind(self) -> Mode | None:
        """What the game waits for: a `turn`, a `sealed` choice, a `race` or a `show`."""
        return referee_of(self.state).machine.mode

    @property
    def deadline(self) -> float | None:
        """When the clock passes for those who wait, or ends a showing."""
        seconds = referee_of(self.state).machine.seconds if self.kind in ("race", "show") else 0
        return self.began + seconds if seconds > 0 else None

    @property
    def wake_at(self) -> float | None:
        """When `tick` next has something to do."""
        times = [self._due(ticket) for ticket in self._held]
        if (deadline := self.deadline) is not None:
            times.append(deadline + (self.window if self.kind == "race" else 0))
        return min(times, default=None)

    def question(self, seat: int) -> str:
        """A token that changes whenever the seat is asked something new, and tells nothing else."""
        return f"{self._round}.{self._answers[seat]}"

    def restart_clock(self, delay: float = 0.0) -> None:
        """Count the open race or showing from `delay` seconds on, as when the table was not in
        sight.
        """
        shift = self.clock() + delay - self.began
        self.began += shift
        for ticket in self._held:
            ticket.at += shift
        for thought in self._thinking.values():
            thought.since += shift

    def submit(
        self, seat: int, move: Move | str, at: float | None = None, question: str | None = None
    ) -> Ticket:
        """Take a person's move, made at the clock's time `at`, in answer to `question` if given.

        Raises `IllegalMove` if it is refused now. A hit can also be held, and refused by a later
        `tick` when an earlier hand turns up; nothing is ever dropped silently.
        """
        return self._settle(self._hold(seat, move, at, question))

    def _settle(self, ticket: Ticket) -> Ticket:
        self.tick()
        if ticket.refusal:
            raise IllegalMove(ticket.refusal)
        return ticket

    def _hold(self, seat: int, move: Move | str, at: float | None, question: str | None) -> Ticket:
        now = self.clock()
        at = now if at is None else min(max(at, now - self.window) if self.window else at, now)
        if seat not in self.people:
            raise IllegalMove(f"no person sits in seat {seat!r}")
        if question is not None and question != self.question(seat):
            raise IllegalMove("too late: the game has moved on")
        if any(ticket.seat == seat for ticket in self._held):
            raise IllegalMove(f"{self.state.names[seat]} has already chosen")
        found = next((open for open in self.state.moves(seat) if move in (open, open.key)), None)
        if found is None:
            raise IllegalMove(referee_of(self.state).refusal(seat, move))
        deadline = self.deadline
        if self.kind == "race" and not self.began <= at <= (at if deadline is None else deadline):
            raise IllegalMove(
                "too early: the round has not begun"
                if now < self.began
                else "too late: that round is over"
            )
        if self.kind == "show" and self.window and len(self.people) > 1 and deadline is not None:
            at = deadline  # people who are apart cannot agree to cut a showing short
        self._held.append(ticket := Ticket(seat, found, at))
        return ticket

    def submit_all(self, seat: int, moves: Sequence[Move | str]) -> Ticket:
        """Take the moves of one gesture, each of which leads to the next question."""
        *first, last = moves
        for number, move in enumerate(first):
            self._held.remove(ticket := self._hold(seat, move, None, None))
            ticket.joined = number > 0
            if not self._play(ticket)[0].played:
                raise IllegalMove(ticket.refusal)
        ticket = self._hold(seat, last, None, None)
        ticket.joined = bool(first)
        return self._settle(ticket)

    def is_skipped(self, seat: int) -> bool:
        """Whether the next `tick` plays this person's only move."""
        return self._skipped[seat] < MOST_SKIPPED and self._is_forced(seat)

    def reseat(self, seat: int, player: str) -> None:
        """Give a seat to a person or to a bot from now on."""
        self._held = [ticket for ticket in self._held if ticket.seat != seat]
        self._thinking.pop(seat, None)
        self._bots.pop(seat, None)
        self.seats = (*self.seats[:seat], player, *self.seats[seat + 1 :])
        self.people = [at for at, name in enumerate(self.seats) if name.lower() == HUMAN]
        if seat not in self.people:
            self._bots[seat] = bot_for(self.state, seat, player)

    def thoughts(self) -> list[Thought]:
        """The decisions that bots now have to make. Each is handed out once."""
        busy = {ticket.seat for ticket in self._held} | self._thinking.keys()
        due = [seat for seat in self.state.waiting if seat in self._bots and seat not in busy]
        racing = self.kind == "race"
        for seat in due:
            beaten = racing and self._answers[seat]
            since = self.clock() if beaten else self.began
            window = self.seat_apart(seat)
            self._thinking[seat] = Thought(
                self._bots[seat], self.seats[seat], window, self.question(seat), since, racing
            )
        return [self._thinking[seat] for seat in due]

    def deliver(self, thought: Thought) -> None:
        """Take a thought that has been run. Its move is played by the `tick` at which it is due."""
        seat = thought.seat.number
        if self._thinking.get(seat) is not thought or thought.move is None:
            return
        del self._thinking[seat]
        at, deadline = (
            thought.since + (thought.reaction if thought.racing else self.pace),
            self.deadline,
        )
        move = thought.move
        if deadline is not None and self.kind == "show":
            at = deadline if self.people else thought.since
        elif deadline is not None and at > deadline:
            move, at = self.state.moves(seat)[-1], deadline
        self._held.append(Ticket(seat, move, at))

    def tick(self) -> list[Ticket]:
        """Play all that is due, and return the tickets that were settled."""
        settled = []
        while ticket := self._take_due() or self._forced_move():
            settled += self._play(ticket)
        deadline, round = self.deadline, self._round
        if deadline is not None and self.clock() >= deadline + (
            self.window if self.kind == "race" else 0
        ):
            while self._round == round:  # the last move on offer is always to pass or go on
                seat = self.state.waiting[0]
                settled += self._play(Ticket(seat, self.state.moves(seat)[-1], deadline))
            while ticket := self._forced_move():
                settled += self._play(ticket)
        return settled

    def run_bots(self) -> None:
        """Think and play on this thread until a person or the clock must be waited for."""
        while True:
            for thought in self.thoughts():
                self.deliver(thought.run())
            if not self.tick():
                return

    def can_undo(self, seat: int) -> bool:
        """Whether the last move was this person's, and brought nothing to light."""
        after = self.state
        for before, ticket in reversed(self._undone) if not after.game.memory else ():
            if ticket.seat != seat:
                break
            if not revealed_nothing(before, seat, ticket.move, after, self.people):
                break
            if not ticket.joined:
                return True
            after = before
        return False

    def undo(self, seat: int) -> None:
        """Take the person's last move back. This replaces `state`."""
        if not self.can_undo(seat):
            reason = (
                "remembering is the game"
                if self.state.game.memory
                else "undo stops at the last thing revealed"
            )
            raise IllegalMove(f"there is nothing to undo: {reason}")
        while self._undone[-1].ticket.joined:
            self._undone.pop()
        self.state = self._undone.pop().before
        self._observed = min(self._observed, referee_of(self.state).log_length(None))
        self._next_round()
        self.on_move(None)

    def seat_apart(self, seat: int) -> Seat:
        """A seat's window on a copy of the game, to think in on any thread."""
        # Brought up to date first, or each copy would read all events from the deal on.
        if type(self._bots.get(seat)) is not RandomBot:  # which never asks what it knows
            referee_of(self.state).catch_up(seat)
        return Seat(self.state.copy(), seat)

    def _take_due(self) -> Ticket | None:
        ticket = min(self._held, key=lambda ticket: ticket.at, default=None)
        if ticket is None or self._due(ticket) > self.clock():
            return None
        self._held.remove(ticket)
        return ticket

    def _is_forced(self, seat: int) -> bool:
        if not self._skips_forced or seat not in self.people:
            return False
        if self._forced.get(seat, ("", False))[0] != (question := self.question(seat)):
            self._forced[seat] = question, is_forced(referee_of(self.state), seat)
        return self._forced[seat][1]

    def _forced_move(self) -> Ticket | None:
        for seat in filter(self.is_skipped, self.state.waiting):
            return Ticket(seat, self.state.moves(seat)[0], self.clock(), joined=True)
        return None

    def _due(self, ticket: Ticket) -> float:
        if self.kind != "race":
            return ticket.at
        everyone_is_in = {held.seat for held in self._held} >= set(self.state.waiting)
        return min(ticket.at, self.began) if everyone_is_in else ticket.at + self.window

    def _play(self, ticket: Ticket) -> list[Ticket]:
        seat, state = ticket.seat, self.state
        before = state.copy() if seat in self.people and self.kind != "race" else None
        was_forced = self._is_forced(seat)
        try:
            state.play(seat, ticket.move)
        except IllegalMove as error:
            if seat in self._bots and self.kind != "race":
                raise IllegalMove(
                    f'the bot "{self.seats[seat]}" chose a move that it does not have'
                ) from error
            ticket.refusal = str(error)
            self._answers[seat] += seat in self._bots  # so that its next thought counts from now
            return [ticket]
        ticket.played = True
        self._undone = [*self._undone[-30:], _Undoable(before, ticket)] if before else []
        self._skipped[seat] = self._skipped[seat] + 1 if was_forced else 0
        self._answers[seat] += 1
        dropped = [] if picks_of(referee_of(state).machine) else self._next_round()
        self.on_move(ticket)
        self._observe("tabletop_move_played", seat=seat, move=ticket.move)
        self._observe_phases()
        if state.over:
            self._observe("tabletop_scored", sheet=state.score_sheet())
            self._observe("tabletop_game_ended")
        return [ticket, *dropped]

    def _next_round(self) -> list[Ticket]:
        dropped, self._held, self._thinking = self._held, [], {}
        for ticket in dropped:
            ticket.refusal = "too late: the game has moved on"
        self._round, self._answers = self._round + 1, [0] * self.state.players
        self.began = self.clock()
        return dropped

    def _observe(self, hook: str, **values: object) -> None:
        if (plugins := self.state.game.plugins).observes(hook):
            plugins.notify(hook, state=self.state.copy(), **values)

    def _observe_phases(self) -> None:
        if self.state.game.plugins.observes("tabletop_phase_began"):
            entries = self.state.log(None, self._observed)
            self._observed += len(entries)
            for entry in entries:
                if entry["event"] == "phase":
                    self._observe("tabletop_phase_began", phase=entry["text"])
