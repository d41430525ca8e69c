"""Who waits for a first training, and how they see it go. It imports nothing heavy."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tabletop.engine.game import Game

Show = Callable[[float], None]  # it is given the share that is done
Progress = Callable[["Game"], AbstractContextManager[Show]]

# A table at which people wait sets this to false. Its bots then search until the policy is there.
patient: ContextVar[bool] = ContextVar("patient", default=True)


def unseen(game: Game) -> AbstractContextManager[Show]:
    return nullcontext(lambda share: None)


shown: Progress = unseen  # the command line puts a progress bar here
