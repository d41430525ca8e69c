"""A viewer's log for a screen, which shows only its end."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from typing import overload

from tabletop.engine.game import State, referee_of
from tabletop.engine.view_types import LogEntry
from tabletop.engine.wording import Viewer
from tabletop.present.ending import ending


class LazyLog(Sequence[LogEntry]):
    """The log as it is now, whatever is played later. Entries are worded when asked for.

    That of a game that is over has its ending too.
    """

    def __init__(self, state: State, viewer: Viewer) -> None:
        self._first = referee_of(state).log_length(viewer)
        self._ending = ending(state.view(viewer), state.score_sheet()) if state.over else []
        self._length = self._first + len(self._ending)
        self._state, self._viewer = state.copy(), viewer
        self._worded = self._ending  # the entries from `_first` on

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[LogEntry]:
        return iter(self._between(0, self._length))

    @overload
    def __getitem__(self, index: int) -> LogEntry: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[LogEntry]: ...

    def __getitem__(self, index: int | slice) -> LogEntry | Sequence[LogEntry]:
        wanted = range(self._length)[index]
        if isinstance(wanted, int):
            return self._between(wanted, wanted + 1)[0]
        if wanted.start == 0 and wanted.step == 1:  # the log as it was earlier is as lazy
            earlier = copy(self)
            earlier._length = len(wanted)  # noqa: SLF001
            return earlier
        return [self[at] for at in wanted]

    def _between(self, start: int, stop: int) -> list[LogEntry]:
        if start < self._first:
            self._first, self._worded = start, self._state.log(self._viewer, start) + self._ending
        return self._worded[start - self._first : stop - self._first]
