"""Working out a game's `advice` in trial games. A bot takes a failure there in silence."""

from __future__ import annotations

from dataclasses import replace

from tabletop.backends.python.machine import Failure, Machine
from tabletop.engine.game import Game
from tabletop.errors import Problem
from tabletop.ir import FUEL
from tabletop.language.sections.gauges import Gauges, gauges_of


class AdviceTrial:
    """`problems` gets the first failure, as a warning: the game itself plays on."""

    def __init__(self, game: Game, problems: list[Problem]) -> None:
        self._game, self._problems = game, problems
        has_advice = "advice" in game.ruleset.root
        self._gauges = gauges_of(game.ruleset) if has_advice else Gauges([], [], [])

    def work_out(self, machine: Machine, seat: int) -> None:
        gauges, tables, sites = self._gauges
        if self._problems or not gauges or gauges[0].about != "advice":
            return
        apart = machine.copy()
        apart.events, apart.fuel = None, FUEL
        try:
            self._game.code(machine.layout.players).pure(gauges[0].proc, tables)(apart, None, seat)
        except Failure as failure:
            site = sites[failure.site]
            message = f"the bots cannot always use this advice: {site.message}"
            self._problems.append(replace(site, severity="warning", message=message))
