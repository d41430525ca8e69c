"""Rule-of-thumb players: a yardstick for the bots that shares no code with them.

Each is a model-written function from a `Glance` to a move, for its game's default options. It
follows the advice that a learner is given, imagines no worlds, and leaves nothing to chance.
"""

from collections.abc import Callable
from typing import NamedTuple

from tabletop import Bot, Move, Seat

from . import (
    beacons,
    crazy_eights,
    cribbage,
    draft,
    euchre,
    far_trails,
    gin_rummy,
    go_fish,
    hearts,
    liars_dice,
    market_day,
    oh_hell,
    reversi,
    rummy,
)
from .glance import Glance


class Entry(NamedTuple):
    rule: Callable[[Glance], Move]
    players: int
    teams: int = 0  # partners sit this many seats apart; 0 is everyone for themselves
    sign: int = 1  # -1 where a low score is good

    def sides(self) -> list[range]:
        count = self.teams or self.players
        return [range(first, self.players, count) for first in range(count)]


THUMBS = {
    "market-day": Entry(market_day.choose, 2),
    "beacons": Entry(beacons.choose, 2, teams=1),
    "beacons+advice": Entry(beacons.choose, 2, teams=1),
    "rummy": Entry(rummy.choose, 2, sign=-1),
    "hearts": Entry(hearts.choose, 4, sign=-1),
    "draft": Entry(draft.choose, 2),
    "gin-rummy": Entry(gin_rummy.choose, 2),
    "cribbage": Entry(cribbage.choose, 2),
    "euchre": Entry(euchre.choose, 4, teams=2),
    "oh-hell": Entry(oh_hell.choose, 3),
    "crazy-eights": Entry(crazy_eights.choose, 2),
    "go-fish": Entry(go_fish.choose, 2),
    "reversi": Entry(reversi.choose, 2),
    "liars-dice": Entry(liars_dice.choose, 2),
    "far-trails": Entry(far_trails.choose, 2),
}


class Thumb(Bot):
    """The rule-of-thumb player of a bundled game."""

    def __init__(self, game: str) -> None:
        self.rule = THUMBS[game].rule

    def choose(self, seat: Seat) -> Move:
        moves = seat.moves()
        return moves[0] if len(moves) == 1 else self.rule(Glance(seat, moves))
