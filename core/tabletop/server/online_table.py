"""One table while people are at it: its seats, its connections and its timer."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncIterator, Coroutine, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

from tabletop.engine.game import Game, State
from tabletop.errors import PlayError, TabletopError
from tabletop.match.match import Thought
from tabletop.plugins.api import describe_failure
from tabletop.server import limits
from tabletop.server import seats as occupants
from tabletop.server.catalog import cover
from tabletop.server.connection import Connection
from tabletop.server.context import Context
from tabletop.server.database import DatabaseError, StoredTable
from tabletop.server.face_cache import FaceCache
from tabletop.server.limits import Refusal
from tabletop.server.running_match import RunningMatch
from tabletop.server.seating import Seating
from tabletop.server.seats import Claim, Occupant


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
        self.game, self.face_cache = game, face_cache
        self._seating = Seating(game, kept.occupants, context.settings.away)
        self.connections: list[Connection] = []
        self.closed = False
        self._context, self._lock = context, asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self.play = None if state is None else self._play(state)

    @property
    def occupants(self) -> list[Occupant]:
        return self._seating.occupants

    @property
    def _state(self) -> State | None:
        return self.play.match.state if self.play else None

    @property
    def over(self) -> bool:
        return self.play is not None and self.play.match.state.over

    @property
    def attended(self) -> bool:
        """Whether any of its players has it open."""
        return bool(self._present() - {None})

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

    async def admit(self, token: str, others: Sequence[str] = ()) -> Connection:
        """Let a page in. If its `token` has no seat, one of the `others` that it holds may."""
        async with self.change():
            claim = self._best_claim(token, others)
            seat = claim.seat if claim else None
            alike = [other for other in self.connections if other.seat == seat and not other.gone]
            if claim is None and len(alike) >= limits.ONLOOKERS:
                raise Refusal(f"this table has {limits.ONLOOKERS} onlookers already", 503)
            if claim and claim.is_owners and (owner := self.occupants[claim.seat]).stand_in:
                await self._reseat(claim.seat, replace(owner, stand_in=None, since=(0, 0)))
                self._show_out(claim.seat, f"{owner.name} has come back", retry=True)
            elif claim and len(alike) >= limits.WINDOWS_A_SEAT:
                alike[0].close("your seat is open in too many other windows")
            if claim and self.play and not self.attended:
                self.play.resume()
            since = self.occupants[claim.seat].since if claim else (0, 0)
            self.connections.append(connection := Connection(seat, self.face_cache, since))
            connection.send({"type": "game", "game": cover(self.game, self.face_cache)})
            if claim and claim.token != token:
                connection.send({"type": "seated", "token": claim.token})
            connection.ping()
        return connection

    def _best_claim(self, token: str, others: Sequence[str]) -> Claim | None:
        """A browser that holds several seats here is given one that it does not have open."""
        found, present = occupants.claims([token], self.occupants), self._present()
        found = found or occupants.claims(others, self.occupants)
        return min(found, key=lambda claim: claim.seat in present, default=None)

    def see_off(self, connection: Connection) -> None:
        self.connections.remove(connection)
        if self.play:
            self.play.forget(connection)
        self._wake()

    async def sit(self, connection: Connection, name: str, token: str) -> None:
        async with self.change():
            if connection.seat is not None:
                raise Refusal("you have a seat")
            seat, occupant, token = self._seating.joined_by(name, token, self._state)
            await self._reseat(seat, occupant)
            connection.send({"type": "seated", "token": token})
            if self.play:  # it has been told an onlooker's story, and must start again
                connection.close("you have a seat", retry=True)
            else:
                connection.seat = seat

    async def vacate(self, connection: Connection, seat: int, to: str) -> None:
        """Leave one's own seat, or give away that of someone who is not here."""
        async with self.change():
            if connection.seat is None or connection.gone:
                raise Refusal("only a player can do that")
            self._seating.note_present(self._present())
            await self._reseat(seat, self._seating.vacated(seat, connection.seat, to, self._state))
            if self.play:
                self._show_out(seat, "you have left your seat. Open the table again to go back")
            for other in self.connections if not self.play else ():
                other.seat = None if other.seat == seat else other.seat

    async def _reseat(self, seat: int, occupant: Occupant) -> None:
        seated = [*self.occupants[:seat], occupant, *self.occupants[seat + 1 :]]
        database = self._context.database
        await (database.reseat if self.play else database.seat)(self.id, seated)
        self._seating.occupants = seated
        if self.play:
            self.play.match.reseat(seat, occupant.playing.player)

    def _show_out(self, seat: int, reason: str, *, retry: bool = False) -> None:
        for connection in self.connections:
            if connection.seat == seat:
                connection.close(reason, retry=retry)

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
            self._seating.occupants = filled
            self.play = self._play(state)

    async def move(
        self, connection: Connection, turn: int, key: str, reaction: float | None
    ) -> None:
        async with self.change():
            self._under_way().submit(connection, turn, key, reaction)

    async def pick(self, connection: Connection, turn: int, key: str) -> None:
        async with self._lock:  # a pick is no change: nobody else is told of it
            keys = self._under_way().pick(connection, turn, key)
        if keys:
            await self.confirm(connection, turn, [*keys])

    async def take_back(self, connection: Connection, turn: int, index: int) -> None:
        async with self._lock:
            self._under_way().take_back(connection, turn, index)

    async def confirm(self, connection: Connection, turn: int, keys: list[object]) -> None:
        async with self.change():
            self._under_way().confirm(connection, turn, keys)

    def _under_way(self) -> RunningMatch:
        if self.play is None:
            raise Refusal("the game has not begun")
        return self.play

    def close(self, reason: str, *, retry: bool = False) -> None:
        self.closed = True
        if self._timer:
            self._timer.cancel()
        for connection in self.connections:
            connection.close(reason, retry=retry)

    def _play(self, state: State) -> RunningMatch:
        play = RunningMatch(self._context, self.id, state, [one.player for one in self.occupants])
        for seat, occupant in enumerate(self.occupants):
            if occupant.stand_in:
                play.match.reseat(seat, occupant.stand_in.player)
        return play

    def _present(self) -> set[int | None]:
        return {connection.seat for connection in self.connections if not connection.gone}

    async def _go_on(self) -> None:
        self._seating.note_present(self._present())
        seats = self._seating.described(self._state)
        seating = {
            "type": "seats",
            "seats": seats,
            "dealt": bool(self.play),
            "rematch": self.rematch,
        }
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
        times = self.play.wake_at(running=self.attended), self._seating.next_change()
        if (at := min(filter(None, times), default=None)) is not None:
            self._timer = asyncio.get_running_loop().call_later(at - time.monotonic(), self._wake)

    def _wake(self) -> None:
        async def nothing() -> None:
            async with self.change():
                pass

        self._spawn(nothing())

    async def _think(self, play: RunningMatch, thought: Thought) -> None:
        try:
            await self._context.workers.think(self.id, thought.name, thought)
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
