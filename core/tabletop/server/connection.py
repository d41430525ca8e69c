"""One open page: what it has been told, and how far away it is."""

from __future__ import annotations

import asyncio
import secrets
import time
from collections import deque

from tabletop.engine.game import State, referee_of
from tabletop.engine.view_types import LogEntry, View
from tabletop.match.match import Match
from tabletop.present.ending import ending
from tabletop.present.gestures import Gesture
from tabletop.present.narration import Narrator, narrated, of_that_race
from tabletop.present.standing import standing_of
from tabletop.server import scenes
from tabletop.server.face_cache import FaceCache, SentFaces
from tabletop.server.limits import UNSENT_MESSAGES
from tabletop.server.messages import Json, encode

# A hit may be dated this long before it arrives, and a distant player is sent the round this long
# before it opens. Their sum is all that a lying page can gain.
WINDOW = 0.2
HEAD_START = 0.15

_PINGS = 5


class Connection:
    """Everything in `outbox` is built from one seat's view, log and moves. None ends it.

    A stand-in is told only what was public up to `since`, as `Occupant` has it.
    """

    def __init__(
        self, seat: int | None, face_cache: FaceCache, since: tuple[int, int] = (0, 0)
    ) -> None:
        self.seat, self.arrived, self.gone = seat, time.monotonic(), False
        self.outbox: asyncio.Queue[str | None] = asyncio.Queue()
        self._sent_faces = SentFaces(face_cache)
        self.gesture: Gesture | None = None
        self._narrator: Narrator | None = None
        self._public_part, self._told = since  # and how much of the seat's log has been dealt with
        self._sent, self._looked_at = 0, -1
        self._shown: tuple[View, Json] | None = None
        self._seating: Json | None = None
        self._ping = ("", 0.0)
        self._trips: deque[float] = deque(maxlen=_PINGS)

    @property
    def head_start(self) -> float:
        """How long before a race opens this page must be sent it, to show it on time."""
        return 0.0 if self.seat is None else min(min(self._trips, default=0.0) / 2, HEAD_START)

    def send(self, message: Json, **ready: str) -> None:
        if self.outbox.qsize() >= UNSENT_MESSAGES:
            self.close("your connection cannot keep up", retry=True)
        elif not self.gone:
            self.outbox.put_nowait(encode(message, **ready))

    def close(self, reason: str, *, retry: bool = False) -> None:
        if not self.gone:
            self.gone = True
            self.outbox.put_nowait(encode({"type": "closed", "reason": reason, "retry": retry}))
            self.outbox.put_nowait(None)

    def ping(self) -> None:
        self._ping = secrets.token_hex(4), time.monotonic()
        self.send({"type": "ping", "word": self._ping[0]})

    def pong(self, word: str) -> None:
        if word and word == self._ping[0]:
            self._trips.append(time.monotonic() - self._ping[1])
            self._ping = ("", 0.0)
            if len(self._trips) < 3:
                self.ping()

    def show_seating(self, seating: Json) -> None:
        if (message := seating | {"seat": self.seat}) != self._seating:
            self._seating = message
            self.send(message)

    def show(self, match: Match, turn: int) -> None:
        """Send the table, unless it looks the same from here: even a silent nudge would tell."""
        state, seat = match.state, self.seat
        if self._looked_at == (count := referee_of(state).history.count):
            return
        self._looked_at, entries = count, state.log(seat, self._told)
        recaps = self._narrator.follow(state, entries) if self._narrator else []
        self._narrator = self._narrator or Narrator(state, seat)
        view = state.view(seat)
        message = {"type": "view", "turn": turn, **self._scene(state, view)}
        if (view, message) == self._shown and not entries:
            return
        same_turn = self._shown is not None and self._shown[1]["turn"] == turn
        self._shown, message = (view, message), message.copy()
        if match.kind in ("race", "show"):
            left = None if match.deadline is None else round(match.deadline - time.monotonic(), 3)
            missed = round(max(0.0, self.arrived - match.began), 3)
            message["clock"] = {"left": left, "missed": missed}
        if state.over:
            message["sheet"] = self._sent_faces.sheet(sheet := state.score_sheet())
            message["ending"] = ending(view, sheet)
        if recaps:
            message["recaps"] = [*map(self._sent_faces.recap, recaps)]
        self._send_with_log(state, message, entries, view=self._sent_faces.view(view))
        # Others' sealed picks change the table under a gesture, but not the gesture.
        self.gesture = self.gesture.carried_to(state) if self.gesture and same_turn else None
        if self.gesture:
            self.show_gesture(self.gesture, turn)

    def show_gesture(self, gesture: Gesture, turn: int) -> None:
        """Send the picks so far, and the table as it would be after them if that is another."""
        message, ready = {"type": "gesture", "turn": turn, "picks": scenes.picks(gesture)}, {}
        if len(gesture.moves) > gesture.is_complete:
            view = gesture.state.view(self.seat)
            message |= self._scene(gesture.state, view)
            ready = {"view": self._sent_faces.view(view)}
        self.send(message, **ready, faces=self._sent_faces.new_faces())

    def show_interval(self, match: Match) -> None:
        """Before a race opens, say how the last one ended, and stop short of any new card."""
        state = match.state
        entries = of_that_race(state.log(self.seat, self._told))
        if self._narrator:
            self._narrator.follow(state, entries)
        self._send_with_log(state, {"type": "interval"}, entries)

    def _scene(self, state: State, view: View) -> Json:
        standing = scenes.standing(standing_of(state, view, self._narrator), view)
        return scenes.question(state, self.seat) | {"standing": standing}

    def _send_with_log(
        self, state: State, message: Json, entries: list[LogEntry], **ready: str
    ) -> None:
        self._told += len(entries)
        if self._public_part:
            entries, self._public_part = state.log(None)[: self._public_part] + entries, 0
        log = {"log_start": self._sent, "log": self._sent_faces.log(narrated(entries))}
        self._sent += len(entries)
        self.send(message | log, **ready, faces=self._sent_faces.new_faces())
