"""Long work, done in other processes so that no table waits for it: bots, and replays."""

from __future__ import annotations

import asyncio
import itertools
import multiprocessing
import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import Any, TypeVar

from tabletop.backends.rng import derive
from tabletop.bots.registry import make_bot
from tabletop.bots.seat import Bot, Seat
from tabletop.engine.game import State, referee_of
from tabletop.engine.wording import Viewer
from tabletop.errors import IllegalMove, TabletopError
from tabletop.match.match import Thought
from tabletop.match.replays import replay, replay_steps
from tabletop.server.face_cache import FaceCache, SentFaces
from tabletop.server.messages import Json, encode, joined
from tabletop.simulation.process_pool import follow_parent

WORKERS = 3
FRAMES = 200
_TABLES_REMEMBERED = 100

Result = TypeVar("Result")


class Workers:
    """Workers start when they are first needed, at a low priority, and end with the server."""

    def __init__(self, plugins: Sequence[Path]) -> None:
        self._plugins = tuple(plugins)
        self._pools: dict[bool, ProcessPoolExecutor] = {}
        self._closed = False

    async def think(self, table: str, record: Json, bot: str, thought: Thought) -> None:
        """Fill in a thought, as its `run` would."""
        asked = (table, record, bot, thought.seat.number, thought.racing)
        # A race has workers of its own: it cannot wait behind another table's long search.
        key, thought.reaction = await self._run(thought.racing, _think, *asked)
        thought.move = next((move for move in thought.seat.moves() if move.key == key), None)
        if thought.move is None:
            raise TabletopError(f'the bot "{bot}" chose a move that it does not have')

    async def frames(self, record: Json, viewer: Viewer, start: int, art: Mapping[str, str]) -> str:
        return await self._run(False, _frames, record, viewer, start, art)

    def close(self) -> None:
        self._closed = True
        for pool in self._pools.values():
            for worker in list(pool._processes.values()):  # noqa: SLF001
                worker.terminate()  # a search cannot be asked to stop
            pool.shutdown(cancel_futures=True)

    async def _run(self, urgent: bool, work: Callable[..., Result], *given: Any) -> Result:
        for _ in range(2):
            if self._closed:
                break
            if (pool := self._pools.get(urgent)) is None:
                fresh = multiprocessing.get_context("spawn")
                pool = ProcessPoolExecutor(1 if urgent else WORKERS, fresh, _begin)
                self._pools[urgent] = pool
            try:
                return await asyncio.wrap_future(pool.submit(work, *given, self._plugins))
            except BrokenProcessPool:
                if self._pools.get(urgent) is pool:
                    del self._pools[urgent]
        raise TabletopError("the process that thinks for the bots has stopped")


def _begin() -> None:
    follow_parent()
    if hasattr(os, "nice"):
        os.nice(5)


_tables: dict[str, tuple[State, int, dict[int, Bot]]] = {}


def _think(
    table: str, record: Json, name: str, seat: int, racing: bool, plugins: Sequence[Path]
) -> tuple[str, float]:
    state, played, bots = _tables.pop(table, None) or (None, 0, {})
    if state is None or not _caught_up(state, played, record):
        state = replay(record, plugins)
    _tables[table] = state, len(record["moves"]), bots
    if len(_tables) > _TABLES_REMEMBERED:
        del _tables[next(iter(_tables))]
    if seat not in bots:
        bots[seat] = make_bot(state.game, name, derive(int(record["start"]["seed"]), "bot", seat))
    window = Seat(state, seat)
    move = bots[seat].choose(window)
    return move.key, bots[seat].reaction(window, move) if racing else 0.0


def _caught_up(state: State, played: int, record: Json) -> bool:
    """Play the moves made since this worker last saw the table, which saves replaying them all."""
    try:
        for seat, key in record["moves"][played:]:
            referee_of(state).play_recorded(seat, key)
    except IllegalMove:
        return False
    now = state.record()
    return all(now[part] == record[part] for part in ("moves", "chance"))


def _frames(
    record: Json, viewer: Viewer, start: int, art: Mapping[str, str], plugins: Sequence[Path]
) -> str:
    """Up to `FRAMES` steps of a finished game, each with its view and its new lines of the log."""
    sent_faces, frames, told = None, [], 0
    first = max(0, start - 1)  # the step before tells where the log had got to
    steps = itertools.islice(replay_steps(record, plugins), first, start + FRAMES)
    for number, state in enumerate(steps, first):
        sent_faces = sent_faces or SentFaces(FaceCache(state.game, art))
        entries = state.log(viewer, told)
        told += len(entries)
        if number >= start:
            frames.append(
                encode({"log": sent_faces.log(entries)}, view=sent_faces.view(state.view(viewer)))
            )
    new = sent_faces.new_faces() if sent_faces else "{}"
    return encode({"steps": len(record["moves"]) + 1}, frames=joined(frames), faces=new)
