"""A recorded game at any of its moves, without a copy of it for each."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Mapping
from typing import Any

from tabletop.backends.python import events as ev
from tabletop.engine.game import State, referee_of
from tabletop.engine.wording import Viewer
from tabletop.errors import PlayError
from tabletop.loading import PathLike
from tabletop.match.replays import replay_steps

MOST_COPIES = 128


class Timeline:
    """Keeps evenly spaced copies, and plays on from the nearest. Step 0 is before the first move.

    If the record ends in a mistake in its rules, that is the `failure`, and the steps stop short.
    """

    def __init__(self, record: Mapping[str, Any], plugins: Iterable[PathLike] = ()) -> None:
        self.failure: PlayError | None = None
        self._copies: list[State] = []
        self._spacing = 1
        self._event_counts: list[int] = []
        try:
            for state in replay_steps(record, plugins):
                self._note(state)
        except PlayError as failure:
            if not self._copies:
                raise
            self.failure = failure
        self.last, self._events = state, referee_of(state).history.events
        self._step, self._state = 0, self._copies[0].copy()

    def __len__(self) -> int:
        return len(self._event_counts)

    def __getitem__(self, step: int) -> State:
        return self.at(range(len(self))[step], None).copy()

    def at(self, step: int, viewer: Viewer) -> State:
        """The game at a step, ready for the end of this viewer's log. The next call moves it."""
        nearest = step - step % self._spacing
        if not nearest - self._spacing <= self._step <= step:
            copy = self._copies[nearest // self._spacing]
            referee_of(copy).log_length(viewer)  # once, and not again in each copy of it
            self._step, self._state = nearest, copy.copy()
        while self._step < step:
            self._play_on()
        return self._state

    def _note(self, state: State) -> None:
        if len(self) % self._spacing == 0:
            self._copies.append(state.copy())
        if len(self._copies) > MOST_COPIES:
            self._copies, self._spacing = self._copies[::2], 2 * self._spacing
        self._event_counts.append(referee_of(state).history.count)

    def _play_on(self) -> None:
        first, last = self._event_counts[self._step : self._step + 2]
        move, *events = self._events[first:last]
        assert isinstance(move, ev.Move)
        script = deque(ev.scripted(event) for event in events if isinstance(event, ev.Chance))
        referee = referee_of(self._state)
        referee.machine.script = None if referee.machine.manual else script
        referee.play_recorded(move.seat, move.key)
        while referee.machine.chance and script:
            referee.force(script.popleft())
        self._step += 1
