"""One open page: what it has been told, and how far away it is."""

from __future__ import annotations

import asyncio
import itertools
import secrets
import time
from collections import deque

from tabletop.engine.view_types import LogEntry, View
from tabletop.match.match import Match
from tabletop.server.face_cache import FaceCache, SentFaces
from tabletop.server.limits import UNSENT_MESSAGES
from tabletop.server.messages import Json, encode

# A hit may be dated this long before it arrives, and a distant player is sent the round this long
# before it opens. Their sum is all that a lying page can gain.
WINDOW = 0.2
HEAD_START = 0.15

_PINGS = 5
_ABOUT_THE_LAST_ROUND = ("hit", "passed", "right", "wrong", "shuffled", "cut")


class Connection:
    """Everything in `outbox` is built from one seat's view, log and moves. None ends it."""

    def __init__(self, seat: int | None, face_cache: FaceCache) -> None:
        self.seat, self.arrived, self.gone = seat, time.monotonic(), False
        self.outbox: asyncio.Queue[str | None] = asyncio.Queue()
        self._sent_faces = SentFaces(face_cache)
        self._told = 0
        self._shown: tuple[View, list[Json], int] | None = None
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
        moves = [
            {"key": m.key, "label": m.label, "target": m.target, "kind": m.kind, "value": m.value}
            for m in (() if seat is None else state.moves(seat))
        ]
        shown, entries = (state.view(seat), moves, turn), state.log(seat, self._told)
        if shown == self._shown and not entries:
            return
        self._shown = shown
        message = {"type": "view", "moves": moves, "turn": turn}
        if match.kind in ("race", "show"):
            left = None if match.deadline is None else round(match.deadline - time.monotonic(), 3)
            missed = round(max(0.0, self.arrived - match.began), 3)
            message["clock"] = {"left": left, "missed": missed}
        if state.over:
            message["sheet"] = self._sent_faces.sheet(state.score_sheet())
        self._send_with_log(message, entries, view=self._sent_faces.view(shown[0]))

    def show_interval(self, match: Match) -> None:
        """Before a race opens, say how the last one ended, and stop short of any new card."""
        zones = self._shown[0]["zones"] if self._shown else ()
        in_sight = {
            (zone["name"], zone["owner"], card.get("name"))
            for zone in zones
            for card in filter(None, zone["cards"])
        }

        def is_old(entry: LogEntry) -> bool:
            if "cards" not in entry:
                return entry["event"] in _ABOUT_THE_LAST_ROUND
            return all((*item["from"][:2], item["name"]) in in_sight for item in entry["cards"])

        entries = list(itertools.takewhile(is_old, match.state.log(self.seat, self._told)))
        self._send_with_log({"type": "interval"}, entries)

    def _send_with_log(self, message: Json, entries: list[LogEntry], **ready: str) -> None:
        log = {"log_start": self._told, "log": self._sent_faces.log(entries)}
        self._told += len(entries)
        self.send(message | log, **ready, faces=self._sent_faces.new_faces())
