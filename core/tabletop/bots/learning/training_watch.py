"""Who waits for a first training, and how they see it go. It imports nothing heavy."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from tabletop.engine.game import Game

Show = Callable[[float], None]  # it is given the share that is done
Progress = Callable[["Game"], AbstractContextManager[Show]]

# Where people wait, bots search until the policy is there. If a seed is to repeat the game, the
# clock must not decide when they take it up: they have it from the start, or not at all.
Patience = Literal["waits", "goes on", "goes on as it began"]
patience: ContextVar[Patience] = ContextVar("patience", default="waits")


def unseen(game: Game) -> AbstractContextManager[Show]:
    return nullcontext(lambda share: None)


shown: Progress = unseen  # the command line puts a progress bar here
