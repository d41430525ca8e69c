"""A policy file opens as it was written, or is refused."""

import json
import random
import zlib
from pathlib import Path

import pytest

import tabletop
from support.learning import needs_compiler, taught, thinker
from tabletop.bots.learning import policy_files
from tabletop.bots.learning.policy_files import Stale, Unreadable
from tabletop.bots.learning.school import School
from tabletop.bots.learning.whole_tables import Table
from tabletop.checksums import checksum

pytestmark = needs_compiler

ODD = [None, True, -1, 0, 2**70, 1e300, float("nan"), "text", [], [[]], {}, [-1] * 4, [[9999]] * 4]


@pytest.fixture(scope="module")
def school():
    return School(tabletop.load("kuhn-poker"), 2)


@pytest.fixture(scope="module")
def data(school):
    return school.to_bytes(taught(school.game, effort=0.2).policy)


def rewritten(data, tables=None, **changes):
    """With a checksum that fits."""
    _, heading, old = data.split(b"\n", 2)
    content = json.dumps(json.loads(heading) | changes).encode() + b"\n" + (tables or old)
    return b"tabletop policy 1 %b\n%b" % (checksum(content).encode(), content)


def test_it_opens_as_it_was_written(school, data):
    stored = school.from_bytes(data)
    assert (stored.name, stored.players) == (school.game.name, 2)
    assert policy_files.to_bytes(stored) == data


def test_each_fault_is_named(school, data):
    for changed, reason in [
        (b"", "not a policy"),
        (data[:-1], "damaged"),
        (data.replace(b"policy 1", b"policy 2", 1), "later release"),
        (rewritten(data, zlib.compress(bytes(7))), "damaged"),
        (rewritten(data, zlib.compress(b"\xff" * 204)), "damaged"),
    ]:
        with pytest.raises(Unreadable, match=reason):
            school.from_bytes(changed)
    with pytest.raises(Stale):
        school.from_bytes(rewritten(data, features=0))


def test_whatever_is_let_through_can_play(school, data):
    _, heading, tables = data.split(b"\n", 2)
    files = [rewritten(data, **{key: odd}) for key in json.loads(heading) for odd in ODD]
    rows, chance = zlib.decompress(tables), random.Random(1)
    slots = len(rows) // 51
    for noise in (chance.randbytes(len(rows)), b"\xff" * len(rows)):
        files.append(rewritten(data, zlib.compress(rows[:slots] + noise[slots:])))
    opened = 0
    for file in files:
        try:
            policy = school.from_bytes(file).policy
        except Unreadable:
            continue
        opened += 1
        assert len(Table(school.ready(policy), [True, True]).endings(range(3))) == 3
    assert 2 < opened < len(files) / 2


def test_a_released_file_still_plays_as_it_learned(school):
    """If features have changed, raise `FEATURES`, expect `Stale` here, and store a new file."""
    stored = school.from_bytes((Path(__file__).parents[2] / "stored/kuhn-1.policy").read_bytes())
    trained, answers = school.ready(stored.policy), {}
    for seed in range(12):
        state = school.game.start(2, seed)
        state.play(0, next(move for move in state.moves(0) if "Bet" in move.label))
        scores = thinker(trained, state, 1, 0).scores()
        [card] = next(z["cards"] for z in state.view(1)["zones"] if z["owner"] == 1 and z["cards"])
        answers[card["name"][0]] = state.moves(1)[scores.index(max(scores))].label
        assert card["name"][0] == "Q" or max(scores) - min(scores) > 2
    assert (answers["J"], answers["K"]) == ("Fold", "Call")
