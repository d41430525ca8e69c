"""Bots against each other, with the seats rotated."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations

from tabletop.engine.game import Game
from tabletop.errors import UsageError
from tabletop.ir import MAX_PLAYERS
from tabletop.simulation.runner import Simulation
from tabletop.simulation.tally import Spread, wilson

PARTS = 27720  # a whole, in parts that any number up to 12 divides


@dataclass(slots=True)
class Standing:
    """One bot's results, in `PARTS`: its share of the wins and of the seats, and its mean score."""

    won: int = 0
    sat: int = 0
    scores: Spread = field(default_factory=Spread)

    @property
    def games(self) -> int:
        return self.scores.count

    def to_json(self) -> dict[str, object]:
        wins, games = self.won / PARTS, max(self.games, 1)
        return {
            "games": self.games,
            "wins": wins,
            "win_rate": wins / games,
            "interval": list(wilson(wins, self.games)),
            "even": self.sat / PARTS / games,
            "score": self.scores.mean / PARTS,
            "score_interval": [end / PARTS for end in self.scores.interval],
        }


@dataclass(slots=True)
class Standings:
    """Each bot's standing, by its name."""

    bots: dict[str, Standing]
    games: int = 0
    unfinished: int = 0

    def merge(self, other: Standings) -> None:
        self.games += other.games
        self.unfinished += other.unfinished
        for name, theirs in other.bots.items():
            ours = self.bots[name]
            ours.won += theirs.won
            ours.sat += theirs.sat
            ours.scores.merge(theirs.scores)


class Arena:
    """Game number i is played by line-up i, round and round, on a deal of its own.

    Fewer bots than seats are repeated round the table. More take turns to sit out.
    """

    def __init__(
        self,
        game: Game,
        bots: Sequence[str],
        players: int | None = None,
        seed: int = 0,
        backend: str = "auto",
    ) -> None:
        if not 2 <= len(bots) <= MAX_PLAYERS:
            raise UsageError(f"an arena takes 2 to {MAX_PLAYERS} bots, such as search,greedy")
        if players is None:
            players = min(game.ruleset.players, key=lambda count: abs(count - len(bots) - 0.25))
        game.code(players)
        self.bots, self.players = [name.strip() for name in bots], players
        tables = combinations((self.bots * players)[: max(players, len(bots))], players)
        seatings = [table[turn:] + table[:turn] for table in tables for turn in range(players)]
        # Equal line-ups share a simulation, so that it is prepared once.
        each = {seats: Simulation(game, seats, seed, backend) for seats in dict.fromkeys(seatings)}
        self.lineups = [each[seats] for seats in seatings]

    def prepare(self) -> str:
        """See `Simulation.prepare`."""
        return min(lineup.prepare() for lineup in self.lineups)

    def standings(self, numbers: range) -> Standings:
        """The results of some games. Those who win together share the one win."""
        found = Standings({name: Standing() for name in self.bots}, len(numbers))
        for number in numbers:
            lineup = self.lineups[number % len(self.lineups)]
            tally = lineup.tally(range(number, number + 1))
            wins = tally.wins
            found.unfinished += tally.unfinished
            for name in set(lineup.seats):
                seats = [seat for seat, bot in enumerate(lineup.seats) if bot == name]
                standing = found.bots[name]
                standing.won += PARTS * sum(wins[seat] for seat in seats) // max(sum(wins), 1)
                standing.sat += PARTS * len(seats) // self.players
                points = sum(tally.scores[seat].total for seat in seats)
                standing.scores.add(PARTS * points // len(seats))
        return found
