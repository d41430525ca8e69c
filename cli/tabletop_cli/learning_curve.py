"""A policy's learning curve, as a table with bars."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tabletop_cli.simulation_runs import columns

if TYPE_CHECKING:
    from tabletop.bots.learning.policy import Point

MOST_ROWS, WIDTH = 20, 30
LEAST_SPAN = 1  # of the bars, in usual margins, so that luck does not look like learning


def curve_of(curve: Sequence[Point], *, alone: bool) -> str:
    """The best point has the longest bar, whichever way the game is scored."""
    step = -(-len(curve) // MOST_ROWS)
    points = sorted({curve[0], *curve[::-step]})
    low, high = (extreme(point.worth for point in points) for extreme in (min, max))
    rows = [("Games", "Score" if alone else "Score against random play", "Wins")]
    rows += ((f"{p.games:,}", f"{p.score:.2f}", f"{p.wins:.0%}") for p in points)
    says_nothing = alone and all(point.wins == 1 for point in points)  # as where nobody can lose
    lines = columns([row[: 3 - says_nothing] for row in rows], left=0).splitlines()
    span = max(high - low, LEAST_SPAN)
    bars = ("#" * (WIDTH + 1 - round(WIDTH * (high - p.worth) / span)) for p in points)
    return "\n".join(
        f"{line}  {bar}".rstrip() for line, bar in zip(lines, ["", *bars], strict=True)
    )
