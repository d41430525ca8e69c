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

from tabletop.backends.python import events as ev
from tabletop.bots.learning.training_watch import patience
from tabletop.bots.seat import Bot, Seat, referee_behind
from tabletop.engine.game import State, referee_of
from tabletop.engine.wording import Viewer
from tabletop.errors import IllegalMove, TabletopError
from tabletop.match.match import Thought, bot_for
from tabletop.match.replays import replay, replay_steps
from tabletop.present.ending import ending
from tabletop.present.narration import Narrator, narrated
from tabletop.present.standing import standing_of
from tabletop.server import scenes
from tabletop.server.face_cache import FaceCache, SentFaces
from tabletop.server.messages import Json, encode, joined
from tabletop.simulation.process_pool import follow_parent

WORKERS = 3
FRAMES = 200
RECENT_EVENTS = 200
_TABLES_REMEMBERED = 100

Result = TypeVar("Result")
Recent = tuple[int, list[ev.Event]]  # the last events of a game, after the index of the first


class Workers:
    """Workers start when they are first needed, at a low priority, and end with the server."""

    def __init__(self, plugins: Sequence[Path]) -> None:
        self._plugins = tuple(plugins)
        self._pools: dict[bool, ProcessPoolExecutor] = {}
        self._closed = False

    async def think(self, table: str, bot: str, thought: Thought) -> None:
        """Fill in a thought, as its `run` would."""
        referee = referee_behind(thought.seat)
        first = max(0, referee.history.count - RECENT_EVENTS)
        recent = first, referee.history.since(first)
        asked = table, recent, bot, thought.seat.number, thought.racing
        # A race has workers of its own: it cannot wait behind another table's long search.
        answer = await self._run(thought.racing, _think, None, *asked)
        # The whole record grows with the game, so it goes only to a worker that is too far behind.
        answer = answer or await self._run(thought.racing, _think, referee.record(), *asked)
        assert answer
        key, thought.reaction = answer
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
    patience.set("goes on")
    if hasattr(os, "nice"):
        os.nice(5)


_tables: dict[str, tuple[State, dict[tuple[int, str], Bot]]] = {}


def _think(
    record: Json | None,
    table: str,
    recent: Recent,
    name: str,
    seat: int,
    racing: bool,
    plugins: Sequence[Path],
) -> tuple[str, float] | None:
    """A move's key and its reaction time; or None, if that takes the record and there is none."""
    state, bots = _tables.pop(table, None) or (None, {})
    if state is None or not _caught_up(state, recent):
        if record is None:
            return None
        state = replay(record, plugins)
    _tables[table] = state, bots
    if len(_tables) > _TABLES_REMEMBERED:
        del _tables[next(iter(_tables))]
    if (seat, name) not in bots:
        bots[seat, name] = bot_for(state, seat, name)
    window, bot = Seat(state, seat), bots[seat, name]
    move = bot.choose(window)
    return move.key, bot.reaction(window, move) if racing else 0.0


def _caught_up(state: State, recent: Recent) -> bool:
    """Play the moves made since this worker last saw the table, which saves replaying them all."""
    (first, events), history = recent, referee_of(state).history
    if history.count < first:
        return False
    try:
        for event in events[history.count - first :]:
            if isinstance(event, ev.Move):
                referee_of(state).play_recorded(event.seat, event.key)
    except IllegalMove:
        return False
    return history.since(first) == events


def _frames(
    record: Json, viewer: Viewer, start: int, art: Mapping[str, str], plugins: Sequence[Path]
) -> str:
    """Up to `FRAMES` steps of a finished game, each with its view and its new lines of the log."""
    sent_faces, frames, told = None, [], 0
    narrator: Narrator | None = None
    first = max(0, start - 1)  # the step before tells where the log had got to
    steps = itertools.islice(replay_steps(record, plugins), first, start + FRAMES)
    for number, state in enumerate(steps, first):
        sent_faces = sent_faces or SentFaces(FaceCache(state.game, art))
        entries = state.log(viewer, told)
        told += len(entries)
        if narrator:
            narrator.follow(state, entries)
        narrator = narrator or Narrator(state, viewer)
        if number >= start:
            view = state.view(viewer)
            standing = standing_of(state, view, narrator, sees_all=viewer == "all")
            last = ending(view, state.score_sheet()) if state.over else []
            frame = {
                "log": sent_faces.log(narrated(entries) + last),
                "standing": scenes.standing(standing, view),
            }
            frames.append(encode(frame, view=sent_faces.view(view)))
    new = sent_faces.new_faces() if sent_faces else "{}"
    return encode({"steps": len(record["moves"]) + 1}, frames=joined(frames), faces=new)
