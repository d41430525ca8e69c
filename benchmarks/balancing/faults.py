"""Planting a fault in a copy of a bundled game. A seed chooses the card."""

from __future__ import annotations

import math
import random
import re
import shutil
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import tabletop
from tabletop.lab.experiments.subjects import judged_designs
from tabletop.lab.follow_ups.planting import held, with_points, with_score_line
from tabletop.lab.studies.planning import Pilots, Request
from tabletop.lab.tuning.parameters import stored_root
from tabletop.sheets.yaml_writer import dump_block
from tabletop.simulation import Simulation
from tabletop.source.yaml_parser import parse_yaml

Rules = dict[str, Any]

FAULTS = ("cheap", "strong", "dear", "dead", "pair")
STRONG, PAIR = 1.5, 3  # times the usual winning margin
AMONG_THE_DEAREST = 0.7  # of the highest price: those that can be made too cheap
NEVER = "player_count > 99"
# What the reports on these games advise, so that a planted fault is the only one in the cards.
MENDS: dict[str, Rules] = {
    "Goldsmith": {"ability": {"gain": 5, "at_least": 3, "of": "yellow", "among": "yours"}},
    "Rag Picker": {"cost": 2},
    "Gold Seam": {"cost": "3 clay"},
    "Ox Rider": {"attack": 1},
}


class Planted(NamedTuple):
    rules: Rules
    cards: list[str]
    text: str


class Bed:
    """A game as one file of plain data, in a `folder` with whatever it includes."""

    def __init__(self, ruleset: Path, folder: Path) -> None:
        self.folder, self.rules = folder, _plain(ruleset)
        folder.mkdir(parents=True)
        if isinstance(cards := self.rules["cards"], str):
            self.rules["cards"] = _plain(ruleset.parent / cards)["cards"]
        self.rules["cards"] = [card | MENDS.get(card["name"], {}) for card in self.rules["cards"]]
        self.rules["winner"] = "highest"  # as it is in all of them, with two players
        if included := self.rules.get("include"):
            self.rules["include"] = Path(shutil.copy(ruleset.parent / included, folder)).name
        self.game = tabletop.load(self.write(self.rules, "sound"))
        self._sources = Pilots.of([self.game], Request(2)).sources
        self._entries = {card["name"]: card for card in self.rules["cards"]}
        self._prices = {n: _price(self._entries[n]["cost"]) for n in self._sources.market.designs}
        table = Simulation(self.game, ["trained"] * 2)
        ends = [table.play(number).scores for number in range(200)]
        self._margin = fmean(abs(one - other) for one, other in ends)

    def write(self, rules: Rules, name: str) -> Path:
        (path := self.folder / f"{name}.yaml").write_text(dump_block(rules), encoding="utf-8")
        return path

    def plant(self, fault: str, dice: random.Random) -> Planted | None:
        """None if the game has no room for that kind."""
        return getattr(self, f"_{fault}")(dice)

    def _strong(self, dice: random.Random) -> Planted:
        name, points = dice.choice(self._obtainable), math.ceil(STRONG * self._margin)
        game = with_points(self.game, self._sources, {name: points}, "highest")
        return Planted(stored_root(game).plain(), [name], f"{points} more points")

    def _pair(self, dice: random.Random) -> Planted | None:
        if not self._sources.kept:
            return None
        names, points = dice.sample(self._obtainable, 2), math.ceil(PAIR * self._margin)
        both = ", ".join(held(self.game, self._sources, name) for name in names)
        game = with_score_line(self.game, f"{points} * min({both})")
        return Planted(stored_root(game).plain(), names, f"{points} points together")

    def _cheap(self, dice: random.Random) -> Planted | None:
        if not self._prices:
            return None
        least = AMONG_THE_DEAREST * max(self._prices.values())
        name = dice.choice([name for name, price in self._prices.items() if price >= least])
        cost = self._entries[name]["cost"]
        return self._changed(name, {"cost": 1 if type(cost) is int else f"1 {cost.split()[1]}"})

    def _dear(self, dice: random.Random) -> Planted | None:
        if not self._prices:
            return None
        cost = self._entries[name := dice.choice(list(self._prices))]["cost"]
        dear = re.sub(r"\d+", lambda amount: str(3 * int(amount[0]) + 1), str(cost))
        return self._changed(name, {"cost": int(dear) if type(cost) is int else dear})

    def _dead(self, dice: random.Random) -> Planted | None:
        """A card that is bought does nothing at all. Any other has an ability that cannot fire."""
        if self._prices:
            entry = self._entries[name := dice.choice(list(self._prices))]
            numbers = [key for key, value in entry.items() if type(value) is int]
            nothing = {key: 0 for key in numbers if key not in ("cost", "copies")}
            return self._changed(name, nothing | {"ability": None})
        if not (able := [name for name, entry in self._entries.items() if "ability" in entry]):
            return None
        ability = self._entries[name := dice.choice(able)]["ability"]
        if "bonus" in str(self.rules.get("formulas")) or "do" not in ability:
            return self._changed(
                name, {"ability": {"text": "+4.", "bonus": f"4 if {NEVER} else 0"}}
            )
        return self._changed(name, {"ability": ability | {"if": NEVER}})

    @property
    def _obtainable(self) -> list[str]:
        return list(self._prices) or sorted(judged_designs(self.game.ruleset))

    def _changed(self, name: str, changes: Rules) -> Planted:
        entry = {k: v for k, v in (self._entries[name] | changes).items() if v is not None}
        cards = [entry if card["name"] == name else card for card in self.rules["cards"]]
        text = f"cost {changes['cost']}" if "cost" in changes else "does nothing"
        return Planted(self.rules | {"cards": cards}, [name], text)


def _plain(path: Path) -> Rules:
    return parse_yaml(path.read_text("utf-8"), path.name).plain()


def _price(cost: int | str) -> int:
    return sum(map(int, re.findall(r"\d+", str(cost))))
