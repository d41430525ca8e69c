"""Whether an ability did anything: the game is played again with that ability doing nothing."""

from __future__ import annotations

import threading
from functools import lru_cache

from tabletop import ir
from tabletop.backends.python import events as ev
from tabletop.backends.python.code import Code
from tabletop.backends.python.machine import Failure, Function, Machine
from tabletop.lab.experiments.transcript import Transcript
from tabletop.language.ruleset import Ruleset

_DEEDS = ev.Put | ev.Swap | ev.Handled | ev.Shuffle | ev.Sort | ev.Cut


class _MutingCode(Code):
    """The same program, in which one card's ability is still resolved but does nothing."""

    def __init__(self, ruleset: Ruleset, players: int) -> None:
        super().__init__(ruleset, players)
        symbols, self.muted = ruleset.symbols, ir.NONE
        self._this = {formula.table: 0 for formula in symbols.formulas.values()}
        self._this |= {moment.table: 2 for moment in symbols.moments.values()}
        self._this |= dict.fromkeys(symbols.overrides.of_cards if symbols.overrides else (), 0)

    def _entry(self, table: ir.ProcTable, index: int) -> Function:
        run, this = super()._entry(table, index), self._this.get(table)
        if this is None:
            return run
        return lambda s, f, *args: 0 if args[this] == self.muted else run(s, f, *args)


@lru_cache(maxsize=24)
def _muting(ruleset: Ruleset, players: int, thread: int) -> _MutingCode:
    return _MutingCode(ruleset, players)


def ability_fired(game: Transcript, card: int) -> bool:
    """Whether this card's ability changed anything, or gave anyone a choice."""
    machine = game.start.copy()
    machine.code = code = _muting(
        machine.code.ruleset, machine.layout.players, threading.get_ident()
    )
    code.muted = card
    try:
        return not _goes_the_same(machine, game)
    except Failure:
        return True


def follows_from_its_seed(game: Transcript) -> bool:
    """Counterfactuals are dealt by the seed, so a game whose draws were forced can have none."""
    return not ability_fired(game, ir.NONE)


def _goes_the_same(machine: Machine, game: Transcript) -> bool:
    machine.events = events = list[ev.Event]()
    machine.run()
    for step in game.steps:
        if machine.ask is not step.ask or not machine.waiting >> step.seat & 1:
            if step.choices == 1:  # a question with nothing to choose from is no effect
                continue
            return False
        options = machine.options(step.seat)
        if len(options) != step.choices or (step.group, step.value) not in options:
            return False
        machine.play(step.seat, step.group, step.value)
    ends = [(m.over, m.scores, m.winners, m.memory) for m in (machine, game.end)]
    return ends[0] == ends[1] and _deeds(events) == _deeds(game.events)


def _deeds(events: list[ev.Event]) -> list[ev.Event]:
    return [event for event in events if isinstance(event, _DEEDS)]
