"""One table while people are at it: its seats, its guests, and the timer that keeps it going."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from typing import Any

from tabletop.engine.game import Game
from tabletop.engine.state import State
from tabletop.errors import PlayError, TabletopError
from tabletop.match.match import HUMAN, Thought
from tabletop.plugins.api import describe_failure
from tabletop.server import limits
from tabletop.server import seats as chairs
from tabletop.server.catalog import cover
from tabletop.server.connection import Guest
from tabletop.server.context import House
from tabletop.server.database import Kept, StoreError
from tabletop.server.dealt_game import Play
from tabletop.server.face_cache import Gallery
from tabletop.server.limits import Refusal
from tabletop.server.messages import Json


class Table:
    """Once `closed` it does nothing more, and whoever comes next gets it afresh from the store."""

    def __init__(
        self, house: House, kept: Kept, game: Game, gallery: Gallery, state: State | None
    ) -> None:
        self.id, self.choice, self.rematch = kept.id, kept.choice, kept.rematch
        self.game, self.gallery, self.chairs = game, gallery, list(kept.chairs)
        self.guests: list[Guest] = []
        self.closed = False
        self._house, self._lock = house, asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self.play = None if state is None else self._play(state)

    @property
    def over(self) -> bool:
        return self.play is not None and self.play.match.state.over

    @property
    def attended(self) -> bool:
        """Whether any of its players has it open."""
        return any(guest.seat is not None for guest in self.guests)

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

    async def admit(self, token: str) -> Guest:
        seat = chairs.seat_of(token, self.chairs) if token else None
        guest = Guest(seat, self.gallery)
        async with self.change():
            alike = [other for other in self.guests if other.seat == seat and not other.gone]
            if seat is None and len(alike) >= limits.ONLOOKERS:
                raise Refusal(f"this table has {limits.ONLOOKERS} onlookers already", 503)
            if seat is not None and len(alike) >= limits.WINDOWS_A_SEAT:
                alike[0].close("your seat is open in too many other windows")
            if seat is not None and self.play and not self.attended:
                self.play.resume()
            self.guests.append(guest)
            guest.send({"type": "game", "game": cover(self.game)})
            guest.ping()
        return guest

    def see_off(self, guest: Guest) -> None:
        self.guests.remove(guest)
        if self.play:
            self.play.forget(guest)
        self._wake()

    async def sit(self, guest: Guest, name: str) -> None:
        async with self.change():
            seat = next((n for n, chair in enumerate(self.chairs) if chair.empty), None)
            if seat is None or guest.seat is not None:
                raise Refusal("every seat is taken" if seat is None else "you have a seat")
            self.chairs[seat], token = chairs.for_person(name, self.chairs)
            await self._house.store.seat(self.id, self.chairs)
            guest.seat = seat
            guest.send({"type": "seated", "token": token})

    async def deal(self, bot: str) -> None:
        """Put this bot in every empty seat, and begin."""
        async with self.change():
            if self.play:
                raise Refusal("the game has begun")
            filled = list(self.chairs)
            for seat in (seat for seat, chair in enumerate(self.chairs) if chair.empty):
                filled[seat] = chairs.for_bot(self.game, bot, filled)
            names = [chair.name for chair in filled]
            state = self.game.start(len(names), self._house.settings.seed, names=names)
            await self._house.store.seat(self.id, filled, state.record())
            self.chairs = filled
            self.play = self._play(state)

    async def move(self, guest: Guest, turn: int, key: str, reaction: float | None) -> None:
        async with self.change():
            if self.play is None:
                raise Refusal("the game has not begun")
            self.play.submit(guest, turn, key, reaction)

    def close(self, reason: str, *, retry: bool = False) -> None:
        self.closed = True
        if self._timer:
            self._timer.cancel()
        for guest in self.guests:
            guest.close(reason, retry=retry)

    def _play(self, state: State) -> Play:
        return Play(self._house, self.id, state, [chair.player for chair in self.chairs])

    async def _go_on(self) -> None:
        seating = self._seating()
        for guest in self.guests:
            guest.show_seating(seating)
        if self._timer:
            self._timer.cancel()
        if self.play is None:
            return
        await self.play.advance(self.guests, running=self.attended)
        if self.attended:
            for thought in self.play.match.thoughts():
                self._spawn(self._think(self.play, self.play.match.state.record(), thought))
        if (at := self.play.wake_at(running=self.attended)) is not None:
            self._timer = asyncio.get_running_loop().call_later(at - time.monotonic(), self._wake)

    def _seating(self) -> Json:
        here = {guest.seat for guest in self.guests}
        seats = [
            {"name": chair.name, "bot": chair.player != HUMAN, "here": seat in here}
            for seat, chair in enumerate(self.chairs)
        ]
        return {"type": "seats", "seats": seats, "dealt": bool(self.play), "rematch": self.rematch}

    def _wake(self) -> None:
        async def nothing() -> None:
            async with self.change():
                pass

        self._spawn(nothing())

    async def _think(self, play: Play, record: Json, thought: Thought) -> None:
        bot = self.chairs[thought.seat.number].player
        try:
            await self._house.backroom.think(self.id, record, bot, thought)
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
        self._house.settings.report(
            error if isinstance(error, TabletopError) else TabletopError(describe_failure(error))
        )
        trouble = (
            "the rules have a mistake that showed only now"
            if isinstance(error, PlayError)
            else "the last move could not be stored"
            if isinstance(error, StoreError)
            else "something went wrong"
        )
        self.close(f"the game has stopped: {trouble}. The server's terminal has the details")
