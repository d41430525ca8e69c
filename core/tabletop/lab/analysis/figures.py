"""A tally read as figures about the seats, the cards and the game."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from tabletop.engine.game import Game
from tabletop.lab.analysis.statistics import Estimate, ratio, typical
from tabletop.lab.experiments.card_swaps import families, names_of
from tabletop.lab.experiments.tally import Key, Tally

SHARES = frozenset(("wins", "ties", "unfinished", "taken", "played", "fires", "skill"))
OF_THE_GAME = ("length", "score", "margin", "ties", "unfinished", "lead_changes", "choices")
OF_A_CARD = ("points", "taken", "played", "fires")
WIN_DOUBT = 0.5
LEAST_LINK = 0.4  # the correlation of points with wins, below which points say too little


@dataclass(frozen=True)
class Figures:
    """`method` is `swap` or `deal`. Effects on winning are fractions: 0.1 is ten points."""

    game: Game
    tally: Tally
    method: str

    def get(self, *key: str | int) -> Estimate | None:
        return ratio(self.tally, key, share=key[0] in SHARES)

    @property
    def played(self) -> int:
        return self.tally.games("length", 0)

    @cached_property
    def players(self) -> list[int]:
        return sorted(int(key[1]) for key in self.tally.sums if key[0] == "length" and key[1])

    @cached_property
    def win_per_point(self) -> float | None:
        """What a point of lead is worth in wins: negative if low scores win, None if they don't."""
        one, other = self.get("win per point"), self.get("point per win")
        if one and other and one.value * other.value >= LEAST_LINK**2:
            return one.value
        return None

    def advantages(self, kind: str = "place") -> dict[tuple[int, int], Estimate]:
        """For each number of players and place, its win rate less a fair share."""
        found = {
            (players, place): ratio(self.tally, (kind, players, place), doubt=WIN_DOUBT)
            for players in self.players
            for place in range(players if players > 1 else 0)
        }
        return {key: estimate for key, estimate in found.items() if estimate}

    @cached_property
    def effects(self) -> dict[str, Estimate]:
        """What each design adds to its holder's chance of winning, beside a typical design."""
        return self.beside_typical(self.method, "win")

    @cached_property
    def leads(self) -> dict[str, Estimate]:
        """The same in points of lead."""
        return self.beside_typical(self.method, "lead")

    @cached_property
    def worths(self) -> dict[str, Estimate]:
        """The effects worked out from points if they tell: steadier, and with no ceiling."""
        slope = self.win_per_point
        return {name: e.times(slope) for name, e in self.leads.items()} if slope else self.effects

    def beside_typical(self, method: str, outcome: str) -> dict[str, Estimate]:
        kin: dict[int, dict[str, Estimate]] = defaultdict(dict)
        for name, family in self._families.items():
            if found := self._effect((method, outcome, name)):
                # A card is never its own stand-in, which would overstate it in a small family.
                size = self._sizes[family]
                kin[family][name] = found.times(1 - 1 / size) if method == "swap" else found
        middles = {family: typical(list(group.values())) for family, group in kin.items()}
        return {
            name: estimate.minus(*middles[family])
            for family, group in kin.items()
            for name, estimate in group.items()
        }

    def pairs(self) -> Iterator[tuple[tuple[str, str], Estimate]]:
        """What two designs add beyond the sum of their own effects: in points, if points tell."""
        wanted = (f"{self.method} pair", "lead" if self.win_per_point else "win")
        for key in sorted(key for key in self.tally.sums if key[:2] == wanted):
            if found := self._effect(key):
                yield (str(key[2]), str(key[3])), found

    def _effect(self, key: Key) -> Estimate | None:
        slope = self.win_per_point
        doubt = WIN_DOUBT if key[1] == "win" else WIN_DOUBT / 2 / abs(slope) if slope else 1.0
        found = ratio(self.tally, key, doubt=doubt)
        return found if found and math.isfinite(found.error) else None

    def out_of_line(self, name: str, limit: float) -> float:
        """The p-value against the claim that a design's effect on winning is within the limit.

        Points are far steadier than wins, so they can carry it too, if the wins bear them out.
        """
        effect, worth = self.effects[name], self.worths[name]
        low, high = effect.interval
        agree = abs(effect.value) > limit and low * high > 0 and effect.value * worth.value > 0
        return min(1.0, 2 * min(effect.outside(limit), worth.outside(limit) if agree else 1.0))

    @cached_property
    def _sizes(self) -> Counter[int]:
        return Counter(self._families[name] for name in names_of(self.game.ruleset))

    @cached_property
    def _families(self) -> dict[str, int]:
        start = self.game.code(self.game.ruleset.players[0]).laid_out
        return dict(zip(names_of(self.game.ruleset), families(start), strict=True))
