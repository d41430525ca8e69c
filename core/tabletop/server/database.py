"""Tables and their moves in SQLite. When a write returns, it is on the disk."""

from __future__ import annotations

import asyncio
import json
import queue
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, TypeVar

from tabletop.engine.record_checks import (
    Damaged,
    check_parts,
    check_record,
    check_stored_game,
    is_map,
    is_printable,
    is_text,
    list_of,
    optional,
    with_parts,
)
from tabletop.errors import TabletopError
from tabletop.server import limits
from tabletop.server.messages import Json
from tabletop.server.seats import Occupant

VERSION = 2  # a seat of version 1 has no stand-in, and is otherwise the same
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS rules (fingerprint TEXT PRIMARY KEY, game TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS tables (
    id TEXT PRIMARY KEY,
    rules TEXT NOT NULL REFERENCES rules,
    choice TEXT NOT NULL,   -- the game, card set and options by name, for a rematch
    chairs TEXT NOT NULL,
    deal TEXT,              -- the record before any move, less its rules; null until dealt
    rematch TEXT,
    over INTEGER NOT NULL DEFAULT 0,
    touched REAL NOT NULL
);
CREATE TABLE IF NOT EXISTS moves (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    key TEXT NOT NULL,
    chance TEXT NOT NULL,   -- what chance did between this move and the next
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
PRAGMA user_version = {VERSION};
COMMIT;
"""

Result = TypeVar("Result")
Job = tuple[Callable[[sqlite3.Connection], Any], Future[Any]]


class DatabaseError(TabletopError):
    """The database cannot be opened, read or written."""


@dataclass(frozen=True, slots=True)
class StoredMove:
    number: int
    seat: int
    key: str
    chance: list[Any]


@dataclass(frozen=True, slots=True)
class StoredTable:
    """A table as it is stored. It has a `record` once it has been dealt."""

    id: str
    rules: Json
    choice: Json
    occupants: tuple[Occupant, ...]
    record: Json | None = None
    rematch: str | None = None


class Database:
    """One thread does all the work, and commits together whatever has queued up meanwhile."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._db = _connect(path)
        except (OSError, sqlite3.Error) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise DatabaseError(f"cannot open {path}: {reason}; give another --data") from error
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="store", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()
        self._db.close()

    async def add(self, table: StoredTable, fingerprint: str, most: int) -> None:
        """Keep a new table, unless `most` are in play already."""

        def write(db: sqlite3.Connection) -> None:
            _make_room(db, most)
            rules = (fingerprint, json.dumps(table.rules))
            db.execute("INSERT OR IGNORE INTO rules VALUES (?, ?)", rules)
            db.execute(
                "INSERT INTO tables (id, rules, choice, chairs, touched) VALUES (?, ?, ?, ?, ?)",
                (
                    table.id,
                    fingerprint,
                    json.dumps(table.choice),
                    _spell(table.occupants),
                    time.time(),
                ),
            )

        await self._do(write)

    async def seat(
        self, id: str, occupants: Sequence[Occupant], record: Json | None = None
    ) -> None:
        """Keep who sits where, and with a `record` the deal too."""
        deal = record and json.dumps({key: record[key] for key in record if key != "game"})

        def write(db: sqlite3.Connection) -> None:
            change = (
                "UPDATE tables SET chairs = ?, deal = ?, touched = ? WHERE id = ? AND deal IS NULL"
            )
            if not db.execute(change, (_spell(occupants), deal, time.time(), id)).rowcount:
                raise DatabaseError("the table has been dealt or removed by another server")

        await self._do(write)

    async def reseat(self, id: str, occupants: Sequence[Occupant]) -> None:
        """Keep who sits where in a game that is under way."""
        change = "UPDATE tables SET chairs = ? WHERE id = ?"
        await self._do(lambda db: db.execute(change, (_spell(occupants), id)).rowcount)

    async def summaries(self, ids: Sequence[str]) -> list[Json]:
        """What a list of tables says of each that is still kept, the last played first."""
        marks = ", ".join("?" * len(ids))
        query = (
            "SELECT id, choice, chairs, deal IS NOT NULL, over, rematch FROM tables"
            f" WHERE id IN ({marks}) ORDER BY touched DESC"
        )

        def read(db: sqlite3.Connection) -> list[Json]:
            return [
                {
                    "table": id,
                    "game": json.loads(choice)["game"],
                    "names": [one["name"] for one in json.loads(chairs) if one["name"]],
                    "stage": "over" if over else "dealt" if dealt else "waiting",
                    "rematch": rematch,
                }
                for id, choice, chairs, dealt, over, rematch in db.execute(query, ids)
            ]

        return await self._do(read)

    async def has_games_under_way(self) -> bool:
        query = "SELECT 1 FROM tables WHERE NOT over LIMIT 1"
        return await self._do(lambda db: db.execute(query).fetchone() is not None)

    async def append(self, id: str, moves: Sequence[StoredMove], over: bool) -> None:
        rows = [(id, move.number, move.seat, move.key, json.dumps(move.chance)) for move in moves]

        def write(db: sqlite3.Connection) -> None:
            db.executemany("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", rows)
            change = "UPDATE tables SET over = ?, touched = ? WHERE id = ?"
            db.execute(change, (over, time.time(), id))

        await self._do(write)

    async def link(self, id: str, rematch: str) -> None:
        change = "UPDATE tables SET rematch = ? WHERE id = ?"
        await self._do(lambda db: db.execute(change, (rematch, id)).rowcount)

    async def find(self, id: str) -> StoredTable | None:
        """The table, checked as a save is. Raises `DatabaseError` if it is damaged."""
        try:
            return await self._do(lambda db: _read(db, id))
        except Damaged as error:
            raise DatabaseError(f"table {id} in {self.path} is damaged: {error.fault}") from None

    async def _do(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        done: Future[Result] = Future()
        done.set_running_or_notify_cancel()  # a write is finished even if its caller goes away
        self._jobs.put((work, done))
        try:
            return await asyncio.wrap_future(done)
        except (sqlite3.Error, ValueError, TypeError, LookupError, RecursionError) as error:
            raise DatabaseError(f"cannot use {self.path}: {error}") from error

    def _work(self) -> None:
        while True:
            batch = [self._jobs.get()]
            while not self._jobs.empty():
                batch.append(self._jobs.get())
            self._commit([job for job in batch if job])
            if None in batch:
                return

    def _commit(self, jobs: list[Job]) -> None:
        try:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                results = [work(self._db) for work, _ in jobs]
        except Exception as error:
            if len(jobs) == 1:
                return jobs[0][1].set_exception(error)
            for job in jobs:  # so that only the one at fault fails
                self._commit([job])
        else:
            for (_, done), result in zip(jobs, results, strict=True):
                done.set_result(result)
        return None


def _connect(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)  # it holds the seeds of running games
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        db.close()
        raise DatabaseError(
            f"{path} is from a newer Tabletop (version {version}); upgrade to open it"
        )
    db.execute("PRAGMA fullfsync = ON")  # or on macOS, a commit stops in the drive's cache
    for setting in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        db.execute(f"PRAGMA {setting}")
    if version < VERSION:
        db.executescript(_SCHEMA)
    return db


def _spell(occupants: Sequence[Occupant]) -> str:
    return json.dumps([asdict(occupant) for occupant in occupants])


def _make_room(db: sqlite3.Connection, most: int) -> None:
    now = time.time()
    old = now - limits.KEPT_DAYS * 86400
    if db.execute("DELETE FROM tables WHERE touched < ?", (old,)).rowcount:
        db.execute("DELETE FROM rules WHERE fingerprint NOT IN (SELECT rules FROM tables)")
    counts = "SELECT count(*), total(NOT over AND touched > ?) FROM tables"
    kept, in_play = db.execute(counts, (now - limits.IN_PLAY_SECONDS,)).fetchone()
    if in_play >= most:
        reason = f"this server is full, with {most} tables in play; try again when one has ended"
        raise limits.Refusal(reason, 503)
    if kept >= limits.TABLES_KEPT:
        raise limits.Refusal(f"this server is full: it keeps at most {kept:,} tables", 503)


def _read(db: sqlite3.Connection, id: str) -> StoredTable | None:
    row = db.execute(
        "SELECT game, choice, chairs, deal, rematch FROM tables"
        " JOIN rules ON rules = fingerprint WHERE id = ?",
        (id,),
    ).fetchone()
    if row is None:
        return None
    rules, choice, occupants, record = (text and json.loads(text) for text in row[:4])
    if record is not None:
        check_parts(record, "deal", moves=_is_list, chance=_is_list)
        record["game"] = rules
        moves = "SELECT seat, key, chance FROM moves WHERE table_id = ? ORDER BY number"
        for seat, key, chance in db.execute(moves, (id,)):
            record["moves"].append([seat, key])
            record["chance"] += json.loads(chance)
        _check_deal(record)
    check_stored_game(rules)
    check_parts(
        {"choice": choice, "chairs": occupants, "rematch": row[4]},
        "",
        choice=with_parts(game=is_text, cards=is_text, options=is_map),
        chairs=list_of(_is_occupant, len(record["names"]) if record else None),
        rematch=optional(_is_hex),
    )
    return StoredTable(id, rules, choice, tuple(map(_occupant, occupants)), record, row[4])


def _occupant(stored: Json) -> Occupant:
    stand_in, (public, own) = stored.get("stand_in"), stored.get("since", (0, 0))
    holder = stored["player"], stored["name"], stored["digest"]
    return Occupant(*holder, stand_in and _occupant(stand_in), (public, own))


def _check_deal(record: Json) -> None:
    check_record(record)
    if "world" in record["start"] or record["start"]["chance"]:
        raise Damaged("it does not start from a deal")


def _is_list(value: object) -> bool:
    return isinstance(value, list)


def _is_hex(value: object) -> bool:
    return isinstance(value, str) and not value.strip("0123456789abcdef")


def _is_plain_name(player: str) -> bool:
    """A table is never given a bot with settings, which could ask for any amount of thinking."""
    return is_printable(player) and ":" not in player


_is_holder = with_parts(player=_is_plain_name, name=is_printable, digest=_is_hex)


def _is_occupant(stored: Any) -> bool:
    if not _is_holder(stored):
        return False
    stand_in, since = stored.get("stand_in"), stored.get("since", [0, 0])
    is_length = list_of(lambda length: type(length) is int and length >= 0, 2)
    return bool(is_length(since)) and (stand_in is None or _is_occupant(stand_in))
