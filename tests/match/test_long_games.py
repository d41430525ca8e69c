"""What keeps long games cheap gives the same results as the plain way."""

import random

import pytest

import tabletop
from tabletop.match import saves, timeline
from tabletop.match.growing_save import GrowingSave
from tabletop.match.replays import replay_steps
from tabletop.present.lazy_log import LazyLog

SEATS = ["human", "Zoë's bot"]


def steps(state, count):
    """Yield at the start and after each move; chance goes otherwise than the seed would have it."""
    dice = random.Random(1)
    for _ in range(count):
        while outcomes := state.outcomes():
            state.happen(dice.choice(outcomes))
        yield state
        if state.over:
            return
        state.play(seat := state.waiting[0], dice.choice(state.moves(seat)))


@pytest.mark.parametrize("chance", [False, True])
def test_a_growing_save_is_byte_for_byte_a_save(chance):
    state, save = tabletop.load("crazy-eights").start(2, 1, chance=chance), GrowingSave()
    assert save.content(state, SEATS).decode() == saves.dumps(state, SEATS)
    copies = []
    for _ in steps(state, 30):
        assert save.content(state, SEATS).decode() == saves.dumps(state, SEATS)
        copies.append(state.copy())
    assert save.content(copies[3], SEATS).decode() == saves.dumps(copies[3], SEATS)


@pytest.mark.parametrize("chance", [False, True])
def test_a_timeline_gives_each_step_in_any_order(chance, monkeypatch):
    monkeypatch.setattr(timeline, "MOST_COPIES", 4)
    *_, state = steps(tabletop.load("crazy-eights").start(2, 1, chance=chance), 40)
    record = state.record()
    record["start"]["seed"] = "7"  # only the recorded draws can give the same game
    wanted = [(step.view("all"), step.log(0)) for step in replay_steps(record)]
    found = timeline.Timeline(record)
    assert len(found) == len(wanted) > 20
    for number in random.Random(1).choices(range(len(wanted)), k=100):
        step = found.at(number, 0)
        assert (step.view("all"), step.log(0)) == wanted[number]


def test_a_lazy_log_is_the_log_as_it_was():
    playing = steps(state := tabletop.load("hearts").start(4, 1), 40)
    for _ in range(20):
        next(playing)
    lazy, whole = LazyLog(state, 0), state.log(0)
    list(playing)
    assert (len(lazy), lazy[-1], lazy[-3:]) == (len(whole), whole[-1], whole[-3:])
    assert (len(lazy[:5]), list(lazy[:5]), lazy[:5][-1]) == (5, whole[:5], whole[4])
    assert list(lazy) == whole != state.log(0)
