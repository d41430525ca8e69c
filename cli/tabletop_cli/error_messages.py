"""Wording an error for the person at the shell."""

from __future__ import annotations

from tabletop.errors import PlayError, TabletopError
from tabletop.system_errors import reason

MOST_MOVES = 200


def explain(error: TabletopError | OSError) -> str:
    """The message; for a mistake in play, with the seed and moves that repeat it."""
    if isinstance(error, OSError):
        what = "the system refused" if error.filename is None else f"cannot use {error.filename}"
        return f"{what}: {reason(error)}"
    if not isinstance(error, PlayError) or not error.record or "seed" not in error.record["start"]:
        return str(error)
    record = error.record
    moves = [f"{seat}>{key}" for seat, key in record["moves"]]
    listed = " ".join(moves[:MOST_MOVES]) + (" …" if len(moves) > MOST_MOVES else "")
    start = f"--players {len(record['names'])} --seed {record['start']['seed']}"
    return f"{error}\nIt happens with {start}, " + (
        f"after these moves: {listed}" if moves else "before any move."
    )
