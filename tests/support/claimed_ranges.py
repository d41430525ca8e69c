"""Playing in Python while checking each value against the range that the C back end relies on."""

import random
from contextlib import suppress

from tabletop import ir
from tabletop.backends.c.codegen.ranges import ANY, Ranges
from tabletop.backends.c.codegen.reachability import Reachable, is_list
from tabletop.backends.python.code import Code
from tabletop.backends.python.codegen import Writer
from tabletop.backends.python.machine import Failure
from tabletop.engine.game import referee_of
from tabletop.errors import PlayError


def ranges_of(game, players):
    return Ranges(game.code(players).layout, Reachable(game.ruleset.program))


class _WatchingWriter(Writer):
    """Passes each value that is worked out through `watch`."""

    def __init__(self, code, names):
        super().__init__(code.layout, names)
        self.watched = code.watched

    def expr(self, expr):
        text = super().expr(expr)
        if isinstance(expr, ir.Const) or is_list(expr):
            return text
        return self._watching(expr, text)

    def statement(self, stmt):
        match stmt:
            case ir.TrackedOnly():
                pass
            case ir.Store(array, index, value):
                place = ir.Load(array, index)
                self.line(f"{super().expr(place)} = {self._watching(place, self.expr(value))}")
            case ir.Do("append" | "set_item", (items, *index, value)):
                # C keeps a list in the narrowest type that holds its range.
                item = self._watching(items, self.expr(value))
                self._do(stmt.name, [*map(self.expr, (items, *index)), item], stmt)
            case _:
                super().statement(stmt)

    def _watching(self, expr, text):
        return f"watch({text}, {self.watched(expr)})"


class WatchedCode(Code):
    """The Python back end, with checks. `checked` counts the values that had a narrowed range."""

    def __init__(self, game, players):
        super().__init__(game.ruleset, players)
        self.ranges, self.claims, self.checked = ranges_of(game, players), [], 0
        self._globals["watch"] = self._watch

    def watched(self, expr):
        claim = self.ranges.of(expr)
        self.claims.append((*claim, claim != ANY, expr))
        return len(self.claims) - 1

    def _watch(self, value, claim):
        low, high, narrowed, expr = self.claims[claim]
        assert low <= value <= high, f"{value} is outside {low} to {high}, claimed for {expr}"
        self.checked += narrowed
        return value

    def _writer(self, block):
        super()._writer(block)
        return _WatchingWriter(self, self._names)

    def play_out(self, machine):
        """Play a copy of a machine to its end, or until its rules fail."""
        machine = machine.copy()
        machine.code = self
        with suppress(Failure):
            if not machine.stack and not machine.over:
                machine.run()
            machine.play_out()


def check_ranges(game, players, seeds):
    """Watch a whole game from each seed, and a world that a seat imagines some moves into it.

    Return how many values were checked against a range narrower than 64 bits.
    """
    code = WatchedCode(game, players)
    for seed in seeds:
        machine = game.code(players).laid_out.copy()
        machine.state = seed
        code.play_out(machine)
        with suppress(PlayError):
            code.play_out(_imagined(game, players, seed))
    return code.checked


def _imagined(game, players, seed):
    state, chooser = game.start(players, seed), random.Random(seed)
    for _ in range(chooser.randrange(20)):
        if not state.over:
            seat = chooser.choice(state.waiting)
            state.play(seat, chooser.choice(state.moves(seat)))
    return referee_of(state.resample(chooser.randrange(players), seed)).machine
