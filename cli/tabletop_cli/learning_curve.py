"""A policy's learning curve, as a table with bars."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tabletop_cli.simulation_runs import columns

if TYPE_CHECKING:
    from tabletop.bots.learning.policy import Point

MOST_ROWS, WIDTH = 20, 30


def curve_of(curve: Sequence[Point], *, alone: bool) -> str:
    """A bar's length is how well it did, whichever way the game is scored."""
    step = -(-len(curve) // MOST_ROWS)
    points = sorted({curve[0], *curve[::-step]})
    low, high = (extreme(point.worth for point in points) for extreme in (min, max))
    rows = [("Games", "Score" if alone else "Score against random play", "Wins")]
    rows += ((f"{p.games:,}", f"{p.score:.2f}", f"{p.wins:.0%}") for p in points)
    bars = ("#" * (1 + int(WIDTH * (p.worth - low) / (high - low or 1))) for p in points)
    lines = columns(rows, left=0).splitlines()
    return "\n".join(
        f"{line}  {bar}".rstrip() for line, bar in zip(lines, ["", *bars], strict=True)
    )
