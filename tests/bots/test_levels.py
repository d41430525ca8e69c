"""The levels have a person's limits, and fewer of them the harder they are."""

from itertools import pairwise

import pytest

import tabletop
from tabletop.simulation import Arena, Simulation

LEVELS = ["easy", "normal", "hard"]


@pytest.fixture(scope="module")
def race():
    return tabletop.load("inside-out")


def table_of(game, count):
    names = [design.name for design in game.cards]
    return tabletop.Seat(game.start(2, 1, position={"zones": {"table": names[:count]}}), 0)


def test_a_reaction_is_slower_for_a_fuller_table_and_an_easier_bot(race):
    def usual(level, count):
        bot, seat = tabletop.make_bot(race, level, 1), table_of(race, count)
        return sum(bot.reaction(seat, seat.moves()[0]) for _ in range(50)) / 50

    times = [[usual(level, count) for count in (3, 14, 40)] for level in LEVELS]
    assert all(a < b for row in times for a, b in pairwise(row))
    assert all(a > b for column in zip(*times, strict=True) for a, b in pairwise(column))
    assert times[0][0] > 4


def test_an_easier_bot_forgets_more_and_never_remembers_again(race):
    def lost(level, age):
        bot = tabletop.make_bot(race, level, 1)
        return {design.name for design in race.cards if bot._forgets(design.name, 10, 10 + age)}

    assert len(lost("easy", 5)) > len(lost("normal", 5)) > len(lost("hard", 5))
    assert all(lost(level, 5) < lost(level, 60) for level in LEVELS)


def test_a_bot_that_has_forgotten_cannot_tell_the_discs_apart():
    state = tabletop.load("inside-out-memory").start(2, 1)
    while len(state.moves(seat := state.waiting[0])) == 1:
        state.play(seat, state.moves(seat)[0])

    def tables(forgets):
        worlds = (tabletop.Seat(state, seat).imagine(n, forgets=forgets) for n in range(5))
        zones = (zone for world in worlds for zone in world.view("all")["zones"])
        return {str(zone["cards"]) for zone in zones if zone["name"] == "table"}

    assert (len(tables(None)), len(tables(lambda *_: True))) == (1, 5)


@pytest.mark.parametrize("name", ["inside-out", "inside-out-memory"])
@pytest.mark.parametrize("pair", [("normal", "easy"), ("hard", "normal")])
def test_the_harder_level_wins(name, pair):
    is_close = name == "inside-out-memory" and "easy" in pair  # about two games in three
    games = range(40 if is_close else 4)
    better, worse = Arena(tabletop.load(name), pair, seed=1).standings(games).bots.values()
    assert better.won > worse.won
    assert better.scores.total > worse.scores.total


def test_six_easy_bots_finish_and_make_mistakes(race):
    simulation = Simulation(race, ["easy"] * 6, seed=1)
    for number in range(2):
        state = simulation.play(number)
        assert not state.unfinished
        assert len(state.record()["moves"]) > 72 * 6  # faultless play takes 72 rounds
