"""Finding out, in random games, which answers are worth trying and which readings worth taking."""

from __future__ import annotations

from tabletop.backends import c as native
from tabletop.bots.learning.classroom import Classroom
from tabletop.bots.learning.lens import Lens
from tabletop.bots.learning.policy import Network, Survey

WORK, MOST_GAMES = 100_000_000, 2000
ENOUGH = 50  # answers, before a group is taken to be idle
COSTLY = 5000  # fuel for one reading


def survey(lens: Lens, work: int = WORK) -> Survey:
    """The lens must not yet have had one applied."""
    ffi, blank = native.ffi(), Network(0)
    groups, readings = (ffi.new("Finding[]", len(rows)) for rows in (lens.groups, lens.readings))
    with Classroom(lens, 1) as room:
        play, pupil = room.library.pupil_survey, room.pupils[0]
        for number in range(MOST_GAMES):
            room.runs[0].check(play(pupil, blank.c, number, groups, readings))
            if (work := work - room.totals().work) < 0:
                break
    return Survey(
        tuple(at for at, one in enumerate(groups) if one.met >= ENOUGH and not one.varied),
        tuple(at for at, one in enumerate(groups) if one.unsteady * 5 > one.met),
        tuple(at for at, one in enumerate(groups) if one.led_on * 4 > one.met),
        tuple(
            at
            for at, one in enumerate(readings)
            if one.varied and one.unsteady * 20 <= one.met and one.work < COSTLY * one.met
        ),
    )


def apply(found: Survey, lens: Lens) -> None:
    for at, group in enumerate(lens.groups):
        group.idle, group.chancy = group.idle or at in found.idle, at in found.chancy
        group.leads_on = at in found.leading_on
    lens.read([row for at, row in enumerate(lens.readings) if at in found.readings])
