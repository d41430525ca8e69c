"""A dealt game at a table: each move is played, then stored, and only then told to anyone."""

from __future__ import annotations

import asyncio
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tabletop.atomic_write import write_atomically
from tabletop.backends.python import events as ev
from tabletop.engine import records
from tabletop.engine.game import State, referee_of
from tabletop.engine.moves import Move
from tabletop.errors import IllegalMove, TabletopError
from tabletop.match import saves
from tabletop.match.match import Match, Ticket
from tabletop.present.gestures import Gesture
from tabletop.server.connection import HEAD_START, WINDOW, Connection
from tabletop.server.context import Context
from tabletop.server.database import StoredMove


@contextmanager
def _refusing(connection: Connection, turn: int) -> Iterator[None]:
    """A move that is refused drops the picks that led to it."""
    try:
        yield
    except IllegalMove as error:
        connection.gesture = None
        connection.send({"type": "refused", "turn": turn, "reason": str(error)})


class RunningMatch:
    """Joins a `Match` to the database and to connections. Its table makes one call at a time."""

    def __init__(self, context: Context, table: str, state: State, seats: Sequence[str]) -> None:
        self._context, self._table = context, table
        pace = context.settings.pace
        self.match = Match(
            state, seats, window=WINDOW, pace=pace, on_move=self._note, skips_forced=True
        )
        self._read = len(referee_of(state).history.events)
        # A seat's turn counts its own moves alone: a count of all would tell of sealed picks.
        self._turns = Counter(seat for seat, _ in state.record()["moves"])
        self._unstored: list[StoredMove] = []
        self._asked: list[tuple[Connection, int, Ticket]] = []
        self._opens: float | None = None
        self._hits: dict[tuple[int, str], Move] = {}
        self._held_back: set[Connection] = set()

    def submit(self, connection: Connection, turn: int, key: str, reaction: float | None) -> None:
        """Take a move. `reaction` is the page's own measure of how long a hit took."""
        match = self.match
        with _refusing(connection, turn):
            seat = self._seat_of(connection, turn)
            at = match.began + reaction if reaction is not None and match.kind == "race" else None
            # Given the move and not just its key, the refusal can say who got there first.
            move = self._hits.get((seat, key), key) if match.kind == "race" else key
            self._asked.append((connection, turn, match.submit(seat, move, at)))

    def pick(self, connection: Connection, turn: int, key: str) -> list[str]:
        """Add to a page's gesture. Give its keys if it is to be sent without more ado."""
        with _refusing(connection, turn):
            gesture = self._gesture_of(connection, turn)
            gesture.pick(key)
            if gesture.speaks_for_itself:
                return [move.key for move in gesture.moves]
            connection.show_gesture(gesture, turn)
        return []

    def take_back(self, connection: Connection, turn: int, index: int) -> None:
        with _refusing(connection, turn):
            gesture = self._gesture_of(connection, turn)
            gesture.take_back(index if 0 <= index < len(gesture.moves) else -1)
            connection.show_gesture(gesture, turn)

    def confirm(self, connection: Connection, turn: int, keys: list[object]) -> None:
        """Play a page's gesture, if it is the one that its player was shown."""
        with _refusing(connection, turn):
            gesture = self._gesture_of(connection, turn)
            if not gesture.is_complete or keys != [move.key for move in gesture.moves]:
                raise IllegalMove("your picks were lost on the way; choose again")
            connection.gesture = None
            self._asked.append(
                (connection, turn, self.match.submit_all(gesture.seat, gesture.moves))
            )

    def _seat_of(self, connection: Connection, turn: int) -> int:
        if connection.seat is None or connection.gone:
            raise IllegalMove("you are watching this game")
        if turn != self._turns[connection.seat]:
            raise IllegalMove("too late: the game has moved on")
        return connection.seat

    def _gesture_of(self, connection: Connection, turn: int) -> Gesture:
        seat, state = self._seat_of(connection, turn), self.match.state
        if self.match.kind not in ("turn", "sealed") or seat not in state.waiting:
            raise IllegalMove(referee_of(state).refusal(seat, ""))
        connection.gesture = connection.gesture or Gesture(state, seat)
        return connection.gesture

    def resume(self) -> None:
        """The clock stood still while no player was here, so a race or a showing starts again."""
        self.match.restart_clock()

    async def advance(self, connections: Sequence[Connection], *, running: bool) -> None:
        """Play all that is due if the clock is `running`, store it, and tell everyone."""
        match = self.match
        if running:
            match.tick()
        if self._unstored:
            moves, self._unstored = self._unstored, []
            if match.state.over:
                await self._keep_save()
            await self._context.database.append(self._table, moves, match.state.over)
        self._answer()
        if match.kind == "race" and match.began != self._opens:
            self._prepare_race()
        for connection in connections:
            self._show(connection)

    def wake_at(self, *, running: bool) -> float | None:
        times = [self.match.began - connection.head_start for connection in self._held_back]
        return min(filter(None, [*times, self.match.wake_at if running else None]), default=None)

    def _prepare_race(self) -> None:
        match, state = self.match, self.match.state
        match.restart_clock(self._context.settings.interval + HEAD_START)
        self._opens = match.began
        self._hits = {(seat, hit.key): hit for seat in state.waiting for hit in state.moves(seat)}
        self._held_back.clear()

    def _show(self, connection: Connection) -> None:
        match = self.match
        if match.kind != "race" or time.monotonic() >= match.began - connection.head_start:
            self._held_back.discard(connection)
            connection.show(match, 0 if connection.seat is None else self._turns[connection.seat])
        elif connection not in self._held_back:
            self._held_back.add(connection)
            connection.show_interval(match)
            connection.ping()

    def forget(self, connection: Connection) -> None:
        self._held_back.discard(connection)

    def _answer(self) -> None:
        asked, self._asked = self._asked, []
        for connection, turn, ticket in asked:
            if ticket.played:
                connection.send({"type": "done", "turn": turn})
            elif ticket.refusal:
                connection.send({"type": "refused", "turn": turn, "reason": ticket.refusal})
            else:
                self._asked.append((connection, turn, ticket))

    def _note(self, ticket: Ticket | None) -> None:
        assert ticket, "a browser table has no undo"
        # Only the new events: writing the whole record after every move is slow in a long game.
        state = self.match.state
        events = referee_of(state).history.events[self._read :]
        self._read += len(events)
        chance = records.outcomes(state.game.ruleset, events)
        key = next(event.key for event in events if isinstance(event, ev.Move))  # the record's
        self._unstored.append(StoredMove(self._turns.total(), ticket.seat, key, chance))
        self._turns[ticket.seat] += 1

    def save(self) -> str:
        return saves.dumps(self.match.state, self.match.seats)

    async def _keep_save(self) -> None:
        """Before the last move is stored, so that no crash leaves a finished game without one."""
        settings = self._context.settings
        path = settings.games / f"{self._table}.json"
        try:
            await asyncio.to_thread(write_atomically, path, self.save(), private=True)
        except TabletopError as error:
            settings.report(error)
