"""All the tables of a server. Only those that someone has open are in memory."""

from __future__ import annotations

import asyncio
import secrets
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from tabletop.errors import LoadError, TabletopError, UsageError
from tabletop.loading import load_stored
from tabletop.match.match import HUMAN
from tabletop.match.replays import replay
from tabletop.server import seats
from tabletop.server.catalog import Shelf, for_visitors
from tabletop.server.context import House, Settings
from tabletop.server.database import Kept, Store
from tabletop.server.limits import Refusal
from tabletop.server.messages import Json
from tabletop.server.online_table import Table
from tabletop.server.seats import Chair
from tabletop.server.workers import Backroom

_TIDY_SECONDS = 30

Result = TypeVar("Result")


class Hall:
    def __init__(self, shelf: Shelf, settings: Settings) -> None:
        self.shelf = shelf
        self.house = House(
            settings, Store(settings.data / "tables.sqlite"), Backroom(shelf.plugins)
        )
        self._tables: dict[str, Table] = {}
        self._fetching, self._rematching = asyncio.Lock(), asyncio.Lock()
        self._loader = ThreadPoolExecutor(1, "loader")

    def close(self) -> None:
        for table in self._tables.values():
            table.close("the server has stopped", retry=True)
        self._loader.shutdown(cancel_futures=True)
        self.house.backroom.close()
        self.house.store.close()

    async def keep_tidy(self) -> None:
        """Put away each table that has been found deserted twice running."""
        deserted: set[Table] = set()
        while True:
            await asyncio.sleep(_TIDY_SECONDS)
            now = {table for table in self._tables.values() if not table.guests and not table.busy}
            for table in now & deserted:
                self._tables.pop(table.id).close("")
            deserted = now - deserted

    async def from_shelf(self, read: Callable[..., Result], *given: Any) -> Result:
        """Call one of the shelf's methods, which may compile a game, on the loader's thread."""
        try:
            return await asyncio.wrap_future(self._loader.submit(read, *given))
        except UsageError as error:
            raise Refusal(str(error)) from None
        except LoadError as error:
            self.house.settings.report(error)
            raise Refusal(for_visitors(error), 422) from None

    async def set_table(self, choice: Json, name: str, others: Sequence[object]) -> tuple[str, str]:
        """A new table with this person in its first seat. Returns its id and their token."""
        first, token = seats.for_person(name, ())
        return await self._set(choice, [first], others), token

    async def rematch(self, table: Table) -> None:
        """Set the next table, with the same seats and tokens, and the rules as they are now."""
        async with self._rematching:
            if not table.over:
                raise Refusal("the game is not over")
            if table.rematch is None:
                id = await self._set(table.choice, table.chairs, ())
                async with table.change():
                    await self.house.store.link(table.id, id)
                    table.rematch = id

    async def table(self, id: str) -> Table:
        if (table := self._tables.get(id)) is None or table.closed:
            async with self._fetching:
                if (table := self._tables.get(id)) is None or table.closed:
                    table = self._tables[id] = await self._fetch(id)
        return table

    async def _set(self, choice: Json, seated: Sequence[Chair], others: Sequence[object]) -> str:
        game = await self.from_shelf(
            self.shelf.game, choice["game"], choice["cards"], choice["options"]
        )
        all_chairs = list(seated)
        if len(seated) + len(others) not in game.players:
            counts = ", ".join(map(str, game.players)) or "no"
            raise Refusal(f"with these cards, {game.name} is for {counts} players")
        for player in others:
            all_chairs.append(
                Chair() if player == HUMAN else seats.for_bot(game, player, all_chairs)
            )
        kept = Kept(secrets.token_hex(8), game.stored, choice, tuple(all_chairs))
        await self.house.store.add(kept, game.fingerprint, self.house.settings.most_tables)
        table = self._tables[kept.id] = Table(
            self.house, kept, game, self.shelf.gallery(game), None
        )
        if sum(chair.player == HUMAN for chair in all_chairs) == 1:
            await table.deal("")
        return kept.id

    async def _fetch(self, id: str) -> Table:
        plugins = self.shelf.plugins
        try:
            if (kept := await self.house.store.find(id)) is None:
                raise Refusal("there is no such table; check the link", 404)
            run = self._loader.submit
            state = (
                await asyncio.wrap_future(run(replay, kept.record, plugins))
                if kept.record
                else None
            )
            game = (
                state.game
                if state
                else await asyncio.wrap_future(run(load_stored, kept.rules, plugins))
            )
            return Table(self.house, kept, game, self.shelf.gallery(game), state)
        except Refusal:
            raise
        except TabletopError as error:
            self.house.settings.report(error)
            reason = "this table cannot be opened. The server's terminal has the details"
            raise Refusal(reason, 500) from None
