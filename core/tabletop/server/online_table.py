"""One table while people are at it: its seats, its connections and its timer."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from typing import Any

from tabletop.engine.game import Game, State
from tabletop.errors import PlayError, TabletopError
from tabletop.match.match import HUMAN, Thought
from tabletop.plugins.api import describe_failure
from tabletop.server import limits
from tabletop.server import seats as occupants
from tabletop.server.catalog import cover
from tabletop.server.connection import Connection
from tabletop.server.context import Context
from tabletop.server.database import DatabaseError, StoredTable
from tabletop.server.face_cache import FaceCache
from tabletop.server.limits import Refusal
from tabletop.server.messages import Json
from tabletop.server.running_match import RunningMatch


class OnlineTable:
    """Once `closed` it does nothing more, and whoever comes next gets it afresh from the store."""

    def __init__(
        self,
        context: Context,
        kept: StoredTable,
        game: Game,
        face_cache: FaceCache,
        state: State | None,
    ) -> None:
        self.id, self.choice, self.rematch = kept.id, kept.choice, kept.rematch
        self.game, self.face_cache, self.occupants = game, face_cache, list(kept.occupants)
        self.connections: list[Connection] = []
        self.closed = False
        self._context, self._lock = context, asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self.play = None if state is None else self._play(state)

    @property
    def over(self) -> bool:
        return self.play is not None and self.play.match.state.over

    @property
    def attended(self) -> bool:
        """Whether any of its players has it open."""
        return any(connection.seat is not None for connection in self.connections)

    @property
    def busy(self) -> bool:
        return self._lock.locked()

    @asynccontextmanager
    async def change(self) -> AsyncIterator[None]:
        """Take the table for one change, and then let the game go on and tell everyone."""
        async with self._lock:
            if self.closed:
                raise Refusal("this table was put away just now; try again", 503)
            try:
                yield
                await self._go_on()
            except Refusal:
                raise
            except Exception as error:
                self._fail(error)
                raise Refusal("the table has stopped", 500) from error

    async def admit(self, token: str) -> Connection:
        seat = occupants.seat_of(token, self.occupants) if token else None
        connection = Connection(seat, self.face_cache)
        async with self.change():
            alike = [other for other in self.connections if other.seat == seat and not other.gone]
            if seat is None and len(alike) >= limits.ONLOOKERS:
                raise Refusal(f"this table has {limits.ONLOOKERS} onlookers already", 503)
            if seat is not None and len(alike) >= limits.WINDOWS_A_SEAT:
                alike[0].close("your seat is open in too many other windows")
            if seat is not None and self.play and not self.attended:
                self.play.resume()
            self.connections.append(connection)
            connection.send({"type": "game", "game": cover(self.game)})
            connection.ping()
        return connection

    def see_off(self, connection: Connection) -> None:
        self.connections.remove(connection)
        if self.play:
            self.play.forget(connection)
        self._wake()

    async def sit(self, connection: Connection, name: str) -> None:
        async with self.change():
            seat = next((n for n, occupant in enumerate(self.occupants) if occupant.empty), None)
            if seat is None or connection.seat is not None:
                raise Refusal("every seat is taken" if seat is None else "you have a seat")
            self.occupants[seat], token = occupants.for_person(name, self.occupants)
            await self._context.database.seat(self.id, self.occupants)
            connection.seat = seat
            connection.send({"type": "seated", "token": token})

    async def deal(self, bot: str) -> None:
        """Put this bot in every empty seat, and begin."""
        async with self.change():
            if self.play:
                raise Refusal("the game has begun")
            filled = list(self.occupants)
            for seat in (seat for seat, occupant in enumerate(self.occupants) if occupant.empty):
                filled[seat] = occupants.for_bot(self.game, bot, filled)
            names = [occupant.name for occupant in filled]
            state = self.game.start(len(names), self._context.settings.seed, names=names)
            await self._context.database.seat(self.id, filled, state.record())
            self.occupants = filled
            self.play = self._play(state)

    async def move(
        self, connection: Connection, turn: int, key: str, reaction: float | None
    ) -> None:
        async with self.change():
            if self.play is None:
                raise Refusal("the game has not begun")
            self.play.submit(connection, turn, key, reaction)

    def close(self, reason: str, *, retry: bool = False) -> None:
        self.closed = True
        if self._timer:
            self._timer.cancel()
        for connection in self.connections:
            connection.close(reason, retry=retry)

    def _play(self, state: State) -> RunningMatch:
        return RunningMatch(
            self._context, self.id, state, [occupant.player for occupant in self.occupants]
        )

    async def _go_on(self) -> None:
        seating = self._seating()
        for connection in self.connections:
            connection.show_seating(seating)
        if self._timer:
            self._timer.cancel()
        if self.play is None:
            return
        await self.play.advance(self.connections, running=self.attended)
        if self.attended:
            for thought in self.play.match.thoughts():
                self._spawn(self._think(self.play, thought))
        if (at := self.play.wake_at(running=self.attended)) is not None:
            self._timer = asyncio.get_running_loop().call_later(at - time.monotonic(), self._wake)

    def _seating(self) -> Json:
        here = {connection.seat for connection in self.connections}
        seats = [
            {"name": occupant.name, "bot": occupant.player != HUMAN, "here": seat in here}
            for seat, occupant in enumerate(self.occupants)
        ]
        return {"type": "seats", "seats": seats, "dealt": bool(self.play), "rematch": self.rematch}

    def _wake(self) -> None:
        async def nothing() -> None:
            async with self.change():
                pass

        self._spawn(nothing())

    async def _think(self, play: RunningMatch, thought: Thought) -> None:
        bot = self.occupants[thought.seat.number].player
        try:
            await self._context.workers.think(self.id, bot, thought)
        except Exception as error:
            return self._fail(error)
        async with self.change():
            play.match.deliver(thought)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        def done(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled():
                task.exception()  # a `Refusal`: the table has closed, and has said why

        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(done)

    def _fail(self, error: Exception) -> None:
        """Tell players only the kind of trouble: a line of the rules can name a hidden card."""
        if self.closed:
            return
        self._context.settings.report(
            error if isinstance(error, TabletopError) else TabletopError(describe_failure(error))
        )
        trouble = (
            "the rules have a mistake that showed only now"
            if isinstance(error, PlayError)
            else "the last move could not be stored"
            if isinstance(error, DatabaseError)
            else "something went wrong"
        )
        self.close(f"the game has stopped: {trouble}. The server's terminal has the details")
