"""Playing a game on both back ends at once, and insisting that they agree."""

import random

from tabletop import native
from tabletop.engine import views
from tabletop.engine.machine import Failure

FIELDS = (
    *("state", "zones", "where", "flags", "memory", "stack", "waiting", "seconds"),
    *("moves", "over", "unfinished", "scores", "winners"),
)


class BothFailed(Exception):
    """The rules failed, at the same site on both."""


def fields(machine):
    return {name: getattr(machine, name) for name in FIELDS}


def _outcome(call):
    try:
        return call(), None
    except Failure as failure:
        return None, failure.args


def both(in_python, in_c):
    """Make the same call on each back end, and return what each gave."""
    (expected, failure), (found, c_failure) = _outcome(in_python), _outcome(in_c)
    assert c_failure == failure
    if failure:
        raise BothFailed(*failure)
    return expected, found


def _play_out(unit, run, machine):
    machine, packed = machine.copy(), unit.pack(machine)
    both(machine.play_out, lambda: run.play_out(packed))
    assert fields(unit.unpack(packed)) == fields(machine)


def _same_views(game, machine, twin):
    names = tuple(map(str, range(machine.layout.players)))
    for seat in range(len(names)):
        wording = game.mover(names, seat).wording
        tracked = machine.copy()
        tracked.events, twin.events = [], []
        expected, found = both(
            lambda: views.view(tracked, wording), lambda: views.view(twin, wording)
        )  # noqa: B023
        assert found == expected


def _step(run, machine, packed, chooser):
    waiting = views.seats_in(machine.waiting)
    answers = {}
    for seat in waiting:
        answers[seat], found = both(
            lambda: machine.options(seat), lambda: run.options(packed, seat)
        )  # noqa: B023
        assert found == answers[seat]
    seat = chooser.choice(waiting)
    answer = chooser.choice(answers[seat])
    both(lambda: machine.play(seat, *answer), lambda: run.play(packed, seat, *answer))


def compare(game, players, seed, *, steps=200):
    """Compare a game move by move, and some playouts from it. Return the site if it failed."""
    unit, chooser = native.choose(game, players, "native"), random.Random(seed)
    run, machine = unit.run(), game.code(players).laid_out.copy()
    machine.state = seed
    try:
        _, packed = both(machine.run, lambda: run.start(seed))
        for step in range(steps):
            assert fields(twin := unit.unpack(packed)) == fields(machine)
            if step.bit_count() <= 1 or machine.over:
                _same_views(game, machine, twin)
                expected, found = both(machine.judge, lambda: run.judge(packed))
                assert found == expected
            if machine.over:
                break
            if step in (0, 3, 17):
                _play_out(unit, run, machine)
            _step(run, machine, packed, chooser)
    except BothFailed as failure:
        return game.ruleset.program.sites[failure.args[0]]
    return None
