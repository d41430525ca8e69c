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
from tabletop.server.catalog import Catalog, for_visitors
from tabletop.server.context import Context, Settings
from tabletop.server.database import Database, StoredTable
from tabletop.server.limits import Refusal
from tabletop.server.messages import Json
from tabletop.server.online_table import OnlineTable
from tabletop.server.seats import Occupant
from tabletop.server.workers import Workers

_TIDY_SECONDS = 30

Result = TypeVar("Result")


class Registry:
    def __init__(self, catalog: Catalog, settings: Settings) -> None:
        self.catalog = catalog
        self.context = Context(settings, Database(settings.database), Workers(catalog.plugins))
        self._tables: dict[str, OnlineTable] = {}
        self._fetching, self._rematching = asyncio.Lock(), asyncio.Lock()
        self._loader = ThreadPoolExecutor(1, "loader")

    def close(self) -> None:
        for table in self._tables.values():
            table.close("the server has stopped", retry=True)
        self._loader.shutdown(cancel_futures=True)
        self.context.workers.close()
        self.context.database.close()

    async def keep_tidy(self) -> None:
        """Put away each table that has been found deserted twice running."""
        deserted: set[OnlineTable] = set()
        while True:
            await asyncio.sleep(_TIDY_SECONDS)
            now = {
                table for table in self._tables.values() if not table.connections and not table.busy
            }
            for table in now & deserted:
                self._tables.pop(table.id).close("")
            deserted = now - deserted

    async def from_catalog(self, read: Callable[..., Result], *given: Any) -> Result:
        """Call one of the catalog's methods, which may compile a game, on the loader's thread."""
        try:
            return await asyncio.wrap_future(self._loader.submit(read, *given))
        except UsageError as error:
            raise Refusal(str(error)) from None
        except LoadError as error:
            self.context.settings.report(error)
            raise Refusal(for_visitors(error), 422) from None

    async def set_table(self, choice: Json, name: str, others: Sequence[object]) -> tuple[str, str]:
        """A new table with this person in its first seat. Returns its id and their token."""
        first, token = seats.for_person(name, ())
        return await self._set(choice, [first], others), token

    async def rematch(self, table: OnlineTable) -> None:
        """Set the next table, with the same seats and tokens, and the rules as they are now."""
        async with self._rematching:
            if not table.over:
                raise Refusal("the game is not over")
            if table.rematch is None:
                id = await self._set(
                    table.choice, [one.for_a_rematch() for one in table.occupants], ()
                )
                async with table.change():
                    await self.context.database.link(table.id, id)
                    table.rematch = id

    async def table(self, id: str) -> OnlineTable:
        if (table := self._tables.get(id)) is None or table.closed:
            async with self._fetching:
                if (table := self._tables.get(id)) is None or table.closed:
                    table = self._tables[id] = await self._fetch(id)
        return table

    async def _set(self, choice: Json, seated: Sequence[Occupant], others: Sequence[object]) -> str:
        game = await self.from_catalog(
            self.catalog.game, choice["game"], choice["cards"], choice["options"]
        )
        all_occupants = list(seated)
        if len(seated) + len(others) not in game.players:
            counts = ", ".join(map(str, game.players))
            raise Refusal(f"with these cards, {game.name} is for {counts} players")
        for player in others:
            all_occupants.append(
                Occupant() if player == HUMAN else seats.for_bot(game, player, all_occupants)
            )
        kept = StoredTable(secrets.token_hex(8), game.stored, choice, tuple(all_occupants))
        await self.context.database.add(kept, game.stored_key, self.context.settings.most_tables)
        table = self._tables[kept.id] = OnlineTable(
            self.context, kept, game, self.catalog.face_cache(game), None
        )
        if sum(occupant.player == HUMAN for occupant in all_occupants) == 1:
            await table.deal("")
        return kept.id

    async def _fetch(self, id: str) -> OnlineTable:
        plugins = self.catalog.plugins
        try:
            if (kept := await self.context.database.find(id)) is None:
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
            await asyncio.wrap_future(run(self.catalog.look_for_art, kept.choice))
            return OnlineTable(self.context, kept, game, self.catalog.face_cache(game), state)
        except Refusal:
            raise
        except TabletopError as error:
            self.context.settings.report(error)
            reason = "this table cannot be opened. The server's terminal has the details"
            raise Refusal(reason, 500) from None
