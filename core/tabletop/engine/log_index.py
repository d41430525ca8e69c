"""Reading a viewer's log from any entry on, without keeping its entries.

Entries take ten times the memory of their events, for each viewer. So only bookmarks are kept, and
the entries are worded again from the nearest one.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

from tabletop.backends.python import events as ev
from tabletop.engine.logs import Log
from tabletop.engine.view_types import LogEntry
from tabletop.engine.wording import Wording

SPACING = 64  # the events between two bookmarks that stay


class Bookmark(NamedTuple):
    """So many `events` make so many `entries`. It never changes, so copies of a game share it."""

    events: int = 0
    entries: int = 0
    earlier: Bookmark | None = None

    def moved_on(self, events: int, entries: int) -> Bookmark:
        stays = self.earlier is None or self.events - self.earlier.events >= SPACING
        return Bookmark(events, entries, self if stays else self.earlier)


class LogPart(Protocol):
    """Some of a log. What `read` gives is the caller's to change."""

    def length(self) -> int: ...

    def read(self, start: int) -> list[LogEntry]: ...


class WordedPart:
    """Entries that came with a record."""

    def __init__(self, entries: Iterable[LogEntry]) -> None:
        self._entries = tuple(entries)

    def length(self) -> int:
        return len(self._entries)

    def read(self, start: int) -> list[LogEntry]:
        entries: list[LogEntry] = json.loads(json.dumps(self._entries[start:]))
        return entries


class EventPart:
    """The entries for the first `count` events of a list that only ever grows."""

    def __init__(
        self, wording: Wording, stepwise: bool, events: list[ev.Event], count: int, last: Bookmark
    ) -> None:
        self._wording, self._stepwise, self._events, self._count = wording, stepwise, events, count
        self.last = last

    def length(self) -> int:
        for _ in self._word(self.last):
            pass
        return self.last.entries

    def read(self, start: int) -> list[LogEntry]:
        mark = self.last
        while mark.entries > start and mark.earlier:
            mark = mark.earlier
        found: list[LogEntry] = []
        for first, entries in self._word(mark):
            found += entries[max(0, start - first) :]
        return found

    def _word(self, mark: Bookmark) -> Iterator[tuple[int, list[LogEntry]]]:
        """Each move's entries from a bookmark on, with the number of the first."""
        first, log = mark.entries, Log(self._wording, self._stepwise)
        for at, entries in log.by_move(self._events, mark.events, self._count):
            yield first, entries
            first += len(entries)
            if at > self.last.events:
                self.last = self.last.moved_on(at, first)


def read_parts(parts: tuple[LogPart, ...], start: int = 0) -> list[LogEntry]:
    """The entries of several parts in a row. A `start` below 0 counts from the end."""
    if start < 0:
        start = max(0, start + sum(part.length() for part in parts))
    found: list[LogEntry] = []
    for part in parts:
        found += part.read(start)
        start = max(0, start - part.length()) if start and part is not parts[-1] else 0
    return found
