"""Saying that a spreadsheet from elsewhere is about to go into a save, which people pass on."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from tabletop.errors import printable

if TYPE_CHECKING:
    from tabletop import Game


def warn_of_outside_sheets(*games: Game, reaches: str = "whoever you give the save to") -> bool:
    """Name each on standard error, and return whether there was any."""
    from tabletop.loading import sheets_from_outside

    sheets = dict.fromkeys(sheet for game in games for sheet in sheets_from_outside(game))
    for sheet in sheets:
        warning = (
            f"warning: {sheet} is outside both the game's folder and the current one."
            f" Its cells go into the save, and so to {reaches}."
        )
        print(printable(warning), file=sys.stderr, flush=True)
    return bool(sheets)
