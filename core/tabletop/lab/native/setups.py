"""What a run of games is to try, and telling that to the C: the tables of c/setup.h."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tabletop import ir
from tabletop.backends import c as native
from tabletop.backends.python.code import Code
from tabletop.bots.learning.lens import key_of
from tabletop.lab.experiments.card_sources import Sources
from tabletop.lab.experiments.card_swaps import families
from tabletop.lab.experiments.deal_luck import MOST_FOR_PAIRS
from tabletop.lab.experiments.subjects import (
    MOST_CLASS_TRAITS,
    Subject,
    Trial,
    asks_of,
    judged_designs,
    subjects_of,
)

BOUGHT, PICKED = 1, 2


Odds = Mapping[tuple[Subject, Trial], float]


@dataclass(frozen=True, slots=True)
class Setup:
    """`method` is `swap`, `deal` or nothing. A usual game has this `length` in moves, and gives a
    seat the `usual` part of a win and lead. If `nobody_loses`, to score above that is to win."""

    sources: Sources
    length: int
    usual: tuple[float, float] = (0.0, 0.0)
    gap_unit: int = 1
    method: str = ""
    pairs: bool = False
    nobody_loses: bool = False
    odds: Odds = field(default_factory=dict)


class NativeSetup:
    """`c` is the `Setup *`."""

    def __init__(self, setup: Setup, code: Code) -> None:
        self._setup, self._code, self._kept = setup, code, list[Any]()
        self._subjects = subjects_of(code.ruleset)
        self.c = c = native.ffi().new("Setup *")
        self._fill_subjects()
        self._fill_table()
        c.length, c.usual, c.gap_unit = max(setup.length, 1), setup.usual, setup.gap_unit
        c.swaps, c.pairs, c.beats_usual = setup.method == "swap", setup.pairs, setup.nobody_loses
        c.deals = bool(setup.method) + (setup.method == "deal" and c.design_count <= MOST_FOR_PAIRS)

    def _array(self, type: str, items: Sequence[Any]) -> Any:
        self._kept.append(made := native.ffi().new(f"{type}[]", list(items)))
        return made

    def _fill_subjects(self) -> None:
        c, ruleset, sources = self.c, self._code.ruleset, self._setup.sources
        each, classes, answers = self._subjects
        rows = [
            (key_of(*subject), [self._setup.odds.get((subject, trial), 0) for trial in Trial])
            for subject in each
        ]
        c.subjects, c.subject_count = self._array("Subject", rows), len(each)
        ways = dict.fromkeys(sources.picked, PICKED)
        ways |= dict.fromkeys(sources.market.offerings, BOUGHT)
        gives = (ways.get((ask.prompt, g.key), 0) for ask in asks_of(ruleset) for g in ask.groups)
        offerings = [
            (ir.NONE, first, way) if more else (first, ir.NONE, way)
            for (first, *more), way in zip(answers, gives, strict=True)
        ]
        c.offerings = self._array("Offering", offerings)
        got = dict.fromkeys(judged_designs(ruleset), PICKED)
        got |= dict.fromkeys(sources.market.designs, BOUGHT)
        designs = [
            (got.get(design.name, 0), (own + [ir.NONE] * MOST_CLASS_TRAITS)[:MOST_CLASS_TRAITS])
            for design, own in zip(ruleset.designs, classes, strict=True)
        ]
        c.designs, c.design_count = self._array("Design", designs), len(designs)

    def _fill_table(self) -> None:
        c, layout, sources = self.c, self._code.layout, self._setup.sources
        symbols = self._code.ruleset.symbols
        c.design_of = self._array("int32_t", layout.values(symbols.traits["name"]))
        c.family_of = self._array("int32_t", families(self._code.laid_out))
        c.sells = self._array("int32_t", [z.name in sources.market.zones for z in layout.zones])
        c.scores = self._array("int32_t", [zone.name in sources.scoring for zone in layout.zones])
        first, direction = symbols.internals["first_player"], symbols.internals["direction"]
        c.first_player, c.direction = (layout.offsets.get(a, ir.NONE) for a in (first, direction))
        c.sides, c.usual_direction = layout.teams, direction.start[0]
