"""Saying, before a game is played, where a file of format 1 does not do what it seems to."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tabletop import Game


def warn_of_traps(game: Game) -> bool:
    """Print each on standard error, and return whether there was any."""
    for trap in (traps := game.ruleset.symbols.traps):
        print(trap, file=sys.stderr, flush=True)
    return bool(traps)
