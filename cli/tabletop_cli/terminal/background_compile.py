"""Letting bots think without making people wait for a compiler, or for training."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from typing import TypeVar

from tabletop import Game, TabletopError
from tabletop.bots.backend_choice import compiling
from tabletop.bots.learning.training_watch import Patience, patience

Result = TypeVar("Result")
_PATIENCE = 0.5  # seconds; enough to find a game that was compiled before


class BackgroundCompile:
    """The first time a game is played it is compiled on the side, and meanwhile bots think in
    Python. Those that play by a policy search without one until it is trained."""

    def __init__(self, game: Game, players: int, seeded: bool) -> None:
        self._game, self._players = game, players
        self._patience: Patience = "goes on as it began" if seeded else "goes on"
        self._compiling: threading.Thread | None = None

    def run(self, think: Callable[[], Result]) -> Result:
        if self._compiling is None:
            self._compiling = threading.Thread(target=self._compile, daemon=True)
            self._compiling.start()
            self._compiling.join(_PATIENCE)
        return copy_context().run(self._at_once, think, self._compiling.is_alive())

    def _at_once(self, think: Callable[[], Result], is_compiling: bool) -> Result:
        patience.set(self._patience)
        compiling.set(is_compiling)
        return think()

    def _compile(self) -> None:
        from tabletop.backends import c as native

        with suppress(TabletopError):  # the bot that next asks for it will meet the same error
            native.choose(self._game, self._players)
