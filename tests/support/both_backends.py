"""Playing a game on both back ends at once, and insisting that they agree."""

import random
from contextlib import suppress
from functools import partial

from tabletop.backends import c as native
from tabletop.backends.python.machine import Failure
from tabletop.bitmasks import seats_of
from tabletop.engine import views
from tabletop.engine.wording import Wording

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
    both(machine.play_out, partial(run.play_out, packed))
    assert fields(unit.unpack(packed)) == fields(machine)


def _same_views(game, machine, twin):
    names, machine = tuple(map(str, range(machine.layout.players))), machine.copy()
    machine.events, twin.events = [], []
    for seat in range(len(names)):
        wording = Wording(machine.code, names, seat)
        expected, found = both(*(partial(views.view, one, wording) for one in (machine, twin)))
        assert found == expected


def _step(run, machine, packed, chooser):
    answers = {}
    for seat in seats_of(machine.waiting):
        answers[seat], found = both(
            partial(machine.options, seat), partial(run.options, packed, seat)
        )
        assert found == answers[seat]
    seat = chooser.choice(list(answers))
    answer = chooser.choice(answers[seat])
    both(partial(machine.play, seat, *answer), partial(run.play, packed, seat, *answer))


def compare(game, players, seed, *, steps=200):
    """Compare a game move by move, and some playouts from it. Return the problem if it failed."""
    unit, chooser = native.choose(game, players, "native"), random.Random(seed)
    run, machine = native.Run(unit), game.code(players).laid_out.copy()
    machine.state = seed
    try:
        _, packed = both(machine.run, partial(run.start, seed))
        for step in range(steps):
            twin = unit.unpack(packed)
            assert fields(twin) == fields(machine)
            if step.bit_count() <= 1 or machine.over:
                with suppress(BothFailed):
                    _same_views(game, machine, twin)
                    expected, found = both(machine.judge, partial(run.judge, packed))
                    assert found == expected
            if machine.over:
                break
            if step in (0, 17):
                with suppress(BothFailed):
                    _play_out(unit, run, machine)
            _step(run, machine, packed, chooser)
    except BothFailed as failure:
        return game.ruleset.program.sites[failure.args[0]]
    return None
