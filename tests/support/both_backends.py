"""Playing a game on both back ends at once, and insisting that they agree."""

import random
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from tabletop.backends import c as native
from tabletop.backends.python.machine import Failure
from tabletop.bitmasks import seats_of
from tabletop.engine import views
from tabletop.engine.wording import Wording
from tabletop.errors import Problem

FIELDS = (
    *("state", "zones", "where", "flags", "memory", "stack", "waiting", "seconds"),
    *("moves", "over", "unfinished", "scores", "winners"),
)


class BothFailed(Exception):
    """The rules failed, at the same site on both."""


@dataclass
class Played:
    """How far a game got with both back ends agreeing."""

    moves: int = 0
    choices: int = 0  # the moves that had an alternative
    finished: bool = False  # by its rules, and not by a cap
    problem: Problem | None = None
    variables: dict[str, int] = field(default_factory=dict)  # the game's own, as C last had them


def fields(machine):
    return {name: getattr(machine, name) for name in FIELDS}


def _agree(what, in_python, in_c):
    assert in_c == in_python, f"{what}: Python has {in_python}, and C has {in_c}"


def _same_state(machine, twin):
    for name in FIELDS:
        _agree(name, getattr(machine, name), getattr(twin, name))


def _variables(machine):
    arrays = machine.layout.program.arrays
    return {a.name: machine.load(a) for a in arrays if (a.role, a.per) == ("variable", "game")}


def _outcome(call):
    try:
        return call(), None
    except Failure as failure:
        return None, failure.args


def both(in_python, in_c):
    """Make the same call on each back end, and return what each gave."""
    (expected, failure), (found, c_failure) = _outcome(in_python), _outcome(in_c)
    _agree("the failure", failure, c_failure)
    if failure:
        raise BothFailed(*failure)
    return expected, found


def _play_out(unit, run, machine):
    machine, packed = machine.copy(), unit.pack(machine)
    both(machine.play_out, partial(run.play_out, packed))
    _same_state(machine, unit.unpack(packed))


def _same_views(machine, twin):
    names, machine = tuple(map(str, range(machine.layout.players))), machine.copy()
    machine.events, twin.events = [], []
    for seat in range(len(names)):
        wording = Wording(machine.code, names, seat)
        expected, found = both(*(partial(views.view, one, wording) for one in (machine, twin)))
        _agree("a view", expected, found)


def _step(run, machine, packed, chooser):
    """Make one move at random, and return how many there were to choose from."""
    answers = {}
    for seat in seats_of(machine.waiting):
        answers[seat], found = both(
            partial(machine.options, seat), partial(run.options, packed, seat)
        )
        _agree("the moves", answers[seat], found)
    seat = chooser.choice(list(answers))
    answer = chooser.choice(answers[seat])
    both(partial(machine.play, seat, *answer), partial(run.play, packed, seat, *answer))
    return len(answers[seat])


def play_both(game, players, seed, *, steps=200):
    """Compare a game move by move, and some playouts from it.

    Move by move, Python keeps its log, as it does when people play. In playouts it does not.
    """
    unit, chooser = native.choose(game, players, "native"), random.Random(seed)
    run, machine = native.Run(unit), game.code(players).laid_out.copy()
    machine.state, machine.events = seed, []
    played, twin = Played(), None
    try:
        _, packed = both(machine.run, partial(run.start, seed))
        for step in range(steps):
            _same_state(machine, twin := unit.unpack(packed))
            if step.bit_count() <= 1 or machine.over:
                with suppress(BothFailed):
                    _same_views(machine, twin)
                    _agree("the score", *both(machine.copy().judge, partial(run.judge, packed)))
            if machine.over:
                break
            if step in (0, 17):
                with suppress(BothFailed):
                    _play_out(unit, run, machine)
            played.choices += _step(run, machine, packed, chooser) > 1
    except BothFailed as failure:
        played.problem = game.ruleset.program.sites[failure.args[0]]
    if twin:
        played.moves, played.finished = twin.moves, twin.over and not twin.unfinished
        played.variables = _variables(twin)
    return played


def compare(game, players, seed, *, steps=200):
    """Play a game on both back ends, and return the problem if it failed."""
    return play_both(game, players, seed, steps=steps).problem
