"""A log is the same however and whenever it is read, and reading costs only what is read."""

import random

import tabletop
from tabletop.engine import log_index, logs
from tabletop.engine.game import referee_of


def play(state, moves, seed=0):
    dice = random.Random(seed)
    for _ in range(moves):
        state.play(seat := state.waiting[0], dice.choice(state.moves(seat)))
    return state


def hearts(moves):
    return play(tabletop.load("hearts").start(4, seed=1), moves)


def test_a_log_read_from_any_entry_is_a_slice_of_the_whole():
    world = play(hearts(20).resample(0, 1), 10).resample(0, 2)
    for state in (hearts(50), play(world, 10)):
        whole = tabletop.replay(state.record()).log(0)
        for start in (len(whole) + 5, *range(-len(whole) - 2, len(whole) + 1)):
            assert state.log(0, start) == whole[start:]
        assert referee_of(state).log_length(0) == len(whole)


def test_copies_and_made_up_worlds_do_not_see_what_the_original_does_later():
    state = hearts(20)
    twin, world, then = state.copy(), state.resample(0, 1), state.log(0)
    play(state, 20)
    assert twin.log(0) == world.log(0) == then != state.log(0)
    later = state.log(0)
    assert play(twin, 20, seed=1).log(0) != later == state.log(0)


def test_the_last_entry_is_read_without_wording_the_whole_game(monkeypatch):
    state, worded, add = hearts(55), [], logs.Log._add
    length = len(state.log(0))
    monkeypatch.setattr(logs.Log, "_add", lambda *args: worded.append(add(*args)))
    assert len(state.copy().log(0, length - 1)) == 1
    assert 0 < len(worded) < 2 * log_index.SPACING < referee_of(state).history.count
