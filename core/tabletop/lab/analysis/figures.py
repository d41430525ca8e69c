"""A tally read as figures about the seats, the cards and the game."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median

from tabletop.engine.game import Game
from tabletop.lab.analysis.choice_figures import ChoiceFigures
from tabletop.lab.analysis.finding import proven
from tabletop.lab.analysis.series import intended, one_step_from_usual
from tabletop.lab.analysis.statistics import Estimate, ratio, typical
from tabletop.lab.experiments.card_sources import Sources
from tabletop.lab.experiments.card_swaps import families, names_of
from tabletop.lab.experiments.prices import price_list
from tabletop.lab.experiments.subjects import Subject, judged_designs
from tabletop.lab.experiments.tally import Key, Tally

SHARES = frozenset(
    ("wins", "ties", "unfinished", "taken", "played", "fires", "skill", "won", "early", "chances")
)
OF_THE_GAME = (
    *("length", "turns", "score", "margin", "ties", "unfinished", "lead_changes", "choices"),
)
OF_THE_SEATS = ("wins", "place", "seat", "gap")
OF_THE_TABLE = (
    *(*OF_THE_GAME, "won", "lengths", "margins", "scores", "lost at", "gap unit", "slips"),
    *(*OF_THE_SEATS, "early", "moved first", "skill"),
)
OF_A_CARD = ("points", "taken", "played", "fires")
WIN_DOUBT = 0.5
LEAST_LINK = 0.4  # the correlation of points with wins, below which points say too little
RIVALRY = 2  # a card that one seat leaves, a rival can take, so its gain counts twice
UNDERSTATED, SLIGHT = 2, 0.05  # times the most that swaps show; an effect that is of no account
PRICE_SCALES = (0.5, 1.5)  # the least and the most that a price can stretch a card's limit


@dataclass(frozen=True)
class Figures:
    """Effects on winning are fractions: 0.1 is ten points.

    `method` is `swap` or `deal`, for the cards that are not measured by `choice`. `tables` has the
    same figures for each number of players alone, if there are several.
    """

    game: Game
    tally: Tally
    method: str
    sources: Sources = field(default_factory=Sources)
    tables: Mapping[int, Figures] = field(default_factory=dict)

    def get(self, *key: str | int) -> Estimate | None:
        return ratio(self.tally, key, share=key[0] in SHARES)

    @property
    def played(self) -> int:
        return self.tally.games("length", 0)

    @cached_property
    def players(self) -> list[int]:
        return sorted(int(key[1]) for key in self.tally.sums if key[0] == "length" and key[1])

    def sides(self, players: int) -> int:
        return self.game.ruleset.symbols.teams.get(players, players)

    def fair_share(self, players: int) -> float:
        """Of the wins, for one side. It is less where a game can end with no winner."""
        won, sides = self.get("won", players), self.sides(players)
        return round((won.value if won and sides > 1 else 1) / sides, 5)

    @property
    def is_won_on_points(self) -> bool:
        return self.game.ruleset.root.word("winner", "highest") in ("highest", "lowest")

    @cached_property
    def against_the_game(self) -> list[int]:
        """The numbers of players that are all on one side, and can lose."""
        return [n for n in self.players if self.sides(n) == 1 and not self.is_won_on_points]

    @cached_property
    def slips(self) -> dict[int, float]:
        """The numbers of players at which cards were judged with so many moves at random."""
        found = {count: self.tally.figure(("slips", count)) for count in self.players}
        return {count: round(sums.value, 3) for count, sums in found.items() if sums}

    @cached_property
    def judged(self) -> frozenset[str]:
        return judged_designs(self.game.ruleset)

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
            for place in range(players if self.sides(players) > 1 else 0)
        }
        return {key: estimate for key, estimate in found.items() if estimate}

    @cached_property
    def choices(self) -> ChoiceFigures:
        return ChoiceFigures(self.tally, {name: self._doubt(name) for name in ("win", "lead")})

    @cached_property
    def chosen(self) -> frozenset[str]:
        """The designs whose choosing is tried closely: those that are paid for, or drafted."""
        names = {subject.name for subject in self.choices.subjects if subject.kind == "card"}
        for_sale = set(self.sources.market.designs) if self.choices.subjects else set()
        return frozenset(
            for_sale | names if self.sources.drafted and self.method == "deal" else for_sale
        )

    @cached_property
    def by_choice(self) -> frozenset[str]:
        """Those whose effect is that of choosing them: not one that is dealt, and then paid for."""
        market, zones = self.sources.market, self.game.ruleset.program.zones
        is_from_hand = self.sources.market.zones and all(
            zone.per != "game" for zone in zones if zone.name in market.zones
        )
        return self.chosen.difference(market.designs if is_from_hand else ())

    @cached_property
    def prices(self) -> dict[str, int]:
        market = self.sources.market
        listed = price_list(self.game.ruleset, market.traits)
        return {name: listed[name] for name in market.designs if name in listed}

    def method_of(self, name: str) -> str:
        return "choice" if name in self.by_choice else self._for_the_dealt

    @property
    def main_method(self) -> str:
        return "choice" if self.by_choice else self._for_the_dealt

    @cached_property
    def _for_the_dealt(self) -> str:
        """Nobody reacts to a swap, so it misses a bluff or a threat, which the deal then shows."""
        if self.method != "swap":
            return self.method
        swaps, deals = (self.beside_typical("win", method) for method in ("swap", "deal"))
        most = max((max(map(abs, one.interval)) for one in swaps.values()), default=1)
        tests = {name: one.outside(max(UNDERSTATED * most, SLIGHT)) for name, one in deals.items()}
        return "deal" if any(proven(tests)) else "swap"

    @cached_property
    def effects(self) -> dict[str, Estimate]:
        """What each design adds to its holder's chance of winning, beside a typical design."""
        return self.beside_typical("win")

    @cached_property
    def leads(self) -> dict[str, Estimate]:
        """The same in points of lead."""
        return self.beside_typical("lead")

    @cached_property
    def worths(self) -> dict[str, Estimate]:
        """The effects worked out from points if they tell: steadier, and with no ceiling."""
        slope = self.win_per_point
        return {name: e.times(slope) for name, e in self.leads.items()} if slope else self.effects

    @property
    def steady(self) -> tuple[str, float]:
        """The outcome that `worths` come from, and what turns it into wins."""
        return ("lead", slope) if (slope := self.win_per_point) else ("win", 1.0)

    @cached_property
    def excesses(self) -> dict[str, Estimate]:
        """The worths as they are held against the limit: see `_judged`."""
        return self._judged(self.worths)

    @cached_property
    def win_excesses(self) -> dict[str, Estimate]:
        return self._judged(self.effects)

    def stretch(self, name: str, upwards: bool = True) -> float:
        """How many times the limit a design may be from a typical one. Dear ones may give more."""
        if name not in self.by_choice:
            return 1
        is_contested = self.sources.market.is_contested or name not in self.prices
        rivalry = RIVALRY if is_contested and any(self.sides(n) > 1 for n in self.players) else 1
        if not upwards or name not in self.prices:
            return rivalry
        scale = self.prices[name] / max(median(self.prices.values()), 1)
        most = 1 if self._beats_the_dearer(name) else PRICE_SCALES[1]
        return rivalry * min(max(scale, PRICE_SCALES[0]), most)

    def _beats_the_dearer(self, name: str) -> bool:
        """Then its price does not explain what it gives."""
        worths = {one: self.worths[one].value for one in self.prices.keys() & self.worths.keys()}
        dearer = [worth for one, worth in worths.items() if self.prices[one] > self.prices[name]]
        return name in worths and bool(dearer) and worths[name] > max(dearer)

    def beside_typical(self, outcome: str, method: str = "") -> dict[str, Estimate]:
        """By one method, or else each design by its own. One that is too vague is left out."""
        kin: dict[object, dict[str, Estimate]] = defaultdict(dict)
        for name, family in self._families.items():
            way = method or self.method_of(name)
            if way == "choice":
                found, group = self.choices.gain(Subject("card", name), outcome), "choice"
            else:
                found, group = self._effect((way, outcome, name)), f"family {family}"
            if found and way == "swap":
                # A card is never its own stand-in, which would overstate it in a small family.
                found = found.times(1 - 1 / self._sizes[family])
            if found and self._is_telling(found, outcome):
                kin[group][name] = found
        middles = {group: typical(list(cards.values())) for group, cards in kin.items()}
        found_all = {
            name: estimate.minus(*middles[group])
            for group, cards in kin.items()
            for name, estimate in cards.items()
            if len(cards) > 1
        }
        return {name: e for name, e in found_all.items() if self._is_telling(e, outcome)}

    def pairs(self) -> Iterator[tuple[tuple[str, str], Estimate]]:
        """What two designs add beyond the sum of their own effects: in points, if points tell."""
        outcome = self.steady[0]
        for key in sorted(k for k in self.tally.sums if k[:2] == (f"{self.method} pair", outcome)):
            names = str(key[2]), str(key[3])
            found = self._effect(key) if self.judged - self.by_choice >= set(names) else None
            if found and self._is_telling(found, outcome):
                yield names, found
        yield from (pair for pair in self.choices.pairs(outcome) if self.by_choice >= set(pair[0]))

    def out_of_line(self, name: str, limit: float) -> float:
        """The p-value against the claim that a design's effect on winning is within its limit.

        Points are far steadier than wins, so they can carry it too, if the wins bear them out.
        """
        effect = self.win_excesses[name]
        worth, (low, high) = self.excesses.get(name, effect), effect.interval
        agree = abs(effect.value) > limit and low * high > 0 and effect.value * worth.value > 0
        return min(1.0, 2 * min(effect.outside(limit), worth.outside(limit) if agree else 1.0))

    def _judged(self, effects: dict[str, Estimate]) -> dict[str, Estimate]:
        """Less what a design's place in a series explains, and over the `stretch` of its limit."""
        found = {name: effect for name, effect in effects.items() if name in self.judged}
        meant = intended(self.game.cards, {name: effect.value for name, effect in found.items()})
        meant |= {name: found[name].value for name in self._as_near_as_can_be & found.keys()}
        rests = {name: effect.minus(meant.get(name, 0)) for name, effect in found.items()}
        return {name: e.times(1 / self.stretch(name, e.value > 0)) for name, e in rests.items()}

    @cached_property
    def _as_near_as_can_be(self) -> set[str]:
        """Where games are very close, one point is past the limit, and yet no fault."""
        plain = one_step_from_usual([one for one in self.game.cards if one.name in self.leads])
        return {name for name in plain - self.by_choice if abs(self.leads[name].value) < 1}

    def _is_telling(self, effect: Estimate, outcome: str) -> bool:
        """Not if nobody ever wins, or all always do; nor if it could be all that is possible."""
        if outcome == "lead":
            return effect.error < 2 * self._spread_of_scores
        low, high = effect.interval
        return self.wins_vary and high - low < 1 and abs(effect.value) <= 1

    @cached_property
    def wins_vary(self) -> bool:
        rates = [
            self.tally.total("won", count) / self.tally.games("won", count)
            for count in self.against_the_game
        ]
        are_alike = set(rates) <= {0} or (set(rates) <= {1} and not self.slips)
        return len(rates) < len(self.players) or not are_alike

    @cached_property
    def _spread_of_scores(self) -> float:
        """The root of the mean square of a seat's lead."""
        sums = self.tally.figure(("win per point",))
        return math.sqrt(sums.counts / sums.games) if sums and sums.games else math.inf

    def _doubt(self, outcome: str) -> float:
        slope = self.win_per_point
        return WIN_DOUBT if outcome == "win" else WIN_DOUBT / 2 / abs(slope) if slope else 1.0

    def _effect(self, key: Key) -> Estimate | None:
        found = ratio(self.tally, key, doubt=self._doubt(str(key[1])))
        return found if found and math.isfinite(found.error) else None

    @cached_property
    def _sizes(self) -> Counter[int]:
        return Counter(self._families[name] for name in names_of(self.game.ruleset))

    @cached_property
    def _families(self) -> dict[str, int]:
        start = self.game.code(self.game.ruleset.players[0]).laid_out
        return dict(zip(names_of(self.game.ruleset), families(start), strict=True))
