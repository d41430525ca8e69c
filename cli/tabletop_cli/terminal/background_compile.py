"""Letting bots think without making people wait for a compiler."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from tabletop import Game, TabletopError
from tabletop.bots.backend_choice import wanted

Result = TypeVar("Result")
_PATIENCE = 0.5  # seconds; enough to find a game that was compiled before


class BackgroundCompile:
    """The first time a game is played it is compiled on the side, and meanwhile bots think in
    Python. Both back ends choose the same moves."""

    def __init__(self, game: Game, players: int) -> None:
        self._game, self._players = game, players
        self._compiling: threading.Thread | None = None

    def run(self, think: Callable[[], Result]) -> Result:
        if self._compiling is None:
            self._compiling = threading.Thread(target=self._compile, daemon=True)
            self._compiling.start()
            self._compiling.join(_PATIENCE)
        token = wanted.set("python" if self._compiling.is_alive() else wanted.get())
        try:
            return think()
        finally:
            wanted.reset(token)

    def _compile(self) -> None:
        from tabletop.backends import c as native

        with suppress(TabletopError):  # the bot that next asks for it will meet the same error
            native.choose(self._game, self._players)
