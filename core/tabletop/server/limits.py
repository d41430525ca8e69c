"""What a visitor may ask of the server, and how it says no."""

from __future__ import annotations

import time
from collections.abc import Callable

from tabletop.errors import TabletopError

MESSAGE_BYTES = 4096
MESSAGES_A_SECOND, MESSAGE_BURST = 30, 120
REQUESTS_A_SECOND, REQUEST_BURST = 100, 2000
NAME_LENGTH = 24
ONLOOKERS = 50
WINDOWS_A_SEAT = 4
TOKENS_TRIED = 12  # that a page may offer, to find its seat
TABLES_LISTED = 30
SOCKETS = 4000
UNSENT_MESSAGES = 200
TABLES_IN_PLAY = 500
IN_PLAY_SECONDS = 3600
TABLES_KEPT = 20_000
KEPT_DAYS = 30


class Refusal(TabletopError):
    """A request that is turned down, in words for the visitor and with its HTTP status."""

    def __init__(self, reason: str, status: int = 400) -> None:
        super().__init__(reason)
        self.status = status


class RateLimit:
    """A token bucket: `burst` at once, and then `rate` a second."""

    def __init__(self, rate: float, burst: float, clock: Callable[[], float] = time.monotonic):
        self._rate, self._burst, self._clock = rate, burst, clock
        self._left, self._since = burst, clock()

    def spend(self, cost: float = 1) -> bool:
        now = self._clock()
        self._left = min(self._burst, self._left + (now - self._since) * self._rate)
        self._since = now
        if self._left < cost:
            return False
        self._left -= cost
        return True
