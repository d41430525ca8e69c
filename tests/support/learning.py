"""Helpers for the tests of the bots that teach themselves."""

import random
from array import array

import pytest

import tabletop
from tabletop.backends import c as native
from tabletop.backends.c.toolchain import compilers
from tabletop.backends.rng import Rng
from tabletop.bots.learning import policy as policies
from tabletop.bots.learning.school import School
from tabletop.bots.learning.thinking import Thinker
from tabletop.bots.search_start import search_start
from tabletop.engine.game import referee_of

needs_compiler = pytest.mark.skipif(not compilers(), reason="there is no C compiler")

ROWS = 4093


def taught(game, effort=1, players=2, jobs=1, seed=0, earlier=None):
    school = School(game, players)
    school.train(policy := school.enrol(effort, earlier, seed), jobs, lambda share: None)
    return school.ready(policy)


def alert(game, players):
    """A policy that every feature moves, and that tries every answer and takes every reading."""
    school, chance = School(game, players), random.Random(0)
    _ = school.compiled
    network = policies.Network(ROWS)
    rows = array("H", range(1, ROWS + 1)) * (policies.SLOTS // ROWS + 1)
    weights = array("f", (chance.gauss(0, 0.1) for _ in range(ROWS * policies.LANES)))
    native.ffi().memmove(network.c.rows, rows, 2 * policies.SLOTS)
    native.ffi().memmove(network.c.policy + policies.LANES, weights, 4 * len(weights))
    everything = tuple(range(1000))
    survey = policies.Survey((), everything, everything, everything)
    return school.ready(policies.Policy(network, survey, policies.Course(1), sharpness=2))


def thinker(trained, state, seat, seed, searches=False):
    """For the first 20 of the seat's moves; none if it can imagine no world."""
    start = search_start(tabletop.Seat(state, seat), None, Rng(seed))
    moves = list(range(len(state.moves(seat))))[:20]
    return start and Thinker(trained, start, moves, seed, searches)


def thoughts(trained, state, seat, seed):
    """The policy's score for each move, and what a few rounds of search add up."""
    if (found := thinker(trained, state, seat, seed, searches=True)) is None:
        return None
    scores, totals = found.scores(), native.ffi().new("double[]", 60)
    tried = found._answers, len(scores), [0, 1], 2
    found._run.check(found._library.thinker_explore(found._c, *tried, 3, 2**62, totals))
    return {"scores": scores, "search": list(totals)}


class Follower:
    """A table in C that is given the moves of a game in Python, one at a time."""

    def __init__(self, trained, seed):
        self._trained, self._library = trained, trained.lens.compiled.library
        self._run = native.Run(trained.lens.compiled.unit)
        made = self._library.table_new(self._run.c, trained.lens.c)
        self._c = native.ffi().gc(made, self._library.learner_free)
        self._run.check(self._library.table_start(self._c, seed))

    def play(self, state, seat, key):
        """Make the move in both."""
        move = referee_of(state).open_moves(seat)[key]
        self._run.check(self._library.table_answer(self._c, seat, move.group, move.value))
        state.play(seat, key)

    def features(self, seat):
        """A digest of the position's features, and one of each answer's in any order."""
        digests = native.ffi().new("uint32_t[]", 101)
        self._run.check(self._library.table_describe(self._c, seat, 1, digests))
        return [digests[0], sorted(digests[1:101])]

    def belief(self, seat, cards):
        """For each card, a mask of the pieces that it may be."""
        size = 8 * -(-cards // 64)
        words = native.ffi().new("uint64_t[]", cards * size // 8)
        self._library.table_belief(self._c, seat, words)
        data = native.ffi().buffer(words)[:]
        return [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size)]
