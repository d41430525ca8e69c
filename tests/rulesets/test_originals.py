"""Five hobby games as they had to be written before there were grids, families and resources.

They must play as they did in the first release, whose results are in `originals/results.json`:
never rewrite that file. The bundled games that keep their rules must score as they do.
"""

import json
import random
from functools import cache
from pathlib import Path

import pytest

import tabletop
from support.battery_checks import load
from support.tiny_games import labels, names_in, pick
from tabletop.bundled_data import folder

ORIGINALS = Path(__file__).with_name("originals")
RELEASED = json.loads((ORIGINALS / "results.json").read_text("utf-8"))
SEEDS = range(5)


@cache
def original(name):
    return tabletop.load(ORIGINALS / f"{name}.yaml")


def any_move(state, chance):
    seat = state.waiting[0]
    state.play(seat, move := chance.choice(state.moves(seat)))
    return move


def shuffled(game, chance):
    names = [design.name for design in game.cards for _ in range(design.copies)]
    return chance.sample(names, len(names))


def point_at(state, slot):
    seat = state.waiting[0]
    state.play(seat, next(m for m in state.moves(seat) if m.target and m.target[2] == slot))


@pytest.mark.parametrize("name", RELEASED)
def test_an_original_plays_as_it_did_when_released(name):
    game = original(name)
    for seed, released in enumerate(RELEASED[name]):
        state = game.start(game.players[seed % len(game.players)], seed)
        chance, moves = random.Random(seed), 0
        while not state.over:
            any_move(state, chance)
            moves += 1
        assert [moves, state.scores] == released


@pytest.mark.parametrize("seed", SEEDS)
def test_border_stones_scores_as_the_original(seed):
    game, chance = load("border-stones"), random.Random(seed)
    stones = shuffled(game, chance)
    zones = {"hand": {0: stones[:5], 1: stones[5:10]}}
    colours = {"colour": {0: "amber", 1: "jade"}}
    new = game.start(2, position={"zones": zones, "variables": colours})
    old = original("border-stones").start(2, position={"zones": zones})
    while not new.over:
        square, stone = any_move(new, chance), any_move(new, chance)
        pick(old, stone.value)
        point_at(old, square.target[2])
    assert old.over and old.scores == new.scores


@pytest.fixture(scope="module")
def unlimited_trails():
    return tabletop.load("far-trails", options={"toll": 20, "camp_visits": 999})


@pytest.mark.parametrize("seed", SEEDS)
def test_far_trails_offers_and_scores_as_the_original(unlimited_trails, seed):
    def as_it_was(name):
        return name.replace("pledge", "wager")

    def dealt(game, cards):
        zones = {"hand": {0: cards[:8], 1: cards[8:16]}, "deck": cards[16:]}
        return game.start(2, position={"zones": zones})

    chance = random.Random(seed)
    cards = shuffled(unlimited_trails, chance)
    new = dealt(unlimited_trails, cards)
    old = dealt(original("far-trails"), list(map(as_it_was, cards)))
    while not new.over:
        offered, move = labels(new), any_move(new, chance)
        pick(old, as_it_was(move.value))
        assert ("Travel" in labels(old)) == (f"Travel with {move.value}" in offered)
        pick(old, "Travel" if move.label.startswith("Travel") else "Discard")
        assert len(labels(old)) == len(labels(new))
        pick(old, as_it_was(any_move(new, chance).value))
    assert old.over and old.scores == new.scores


@pytest.mark.parametrize("seed", SEEDS)
def test_grove_scores_as_the_original(seed):
    chance, players = random.Random(seed), 2 + seed % 3
    cards = shuffled(load("grove"), chance)
    firsts = [cards.pop() for _ in range(players)]

    def dealt(game):
        lands = {seat: [card] for seat, card in enumerate(firsts)}
        zones = {"land": lands, "offer": cards[:3], "deck": cards[3:]}
        return game.start(players, position={"zones": zones})

    new, old = dealt(load("grove")), dealt(original("grove"))
    ways = {(1, 0): "East", (-1, 0): "West", (0, -1): "North", (0, 1): "South"}
    laid = [[(ord("d"), 4)] for _ in range(players)]
    while not new.over:
        land = laid[new.waiting[0]]
        point_at(old, any_move(new, chance).target[2])
        column, row = any_move(new, chance).value
        x, y = ord(column), int(row)
        steps = [(x - i, y - j) for i, j in land]
        beside = next(slot for slot, step in enumerate(steps) if step in ways)
        point_at(old, beside)
        pick(old, ways[steps[beside]])
        land.append((x, y))
    assert old.over and old.scores == new.scores


@pytest.fixture(scope="module")
def plain_kiln(tmp_path_factory):
    """The bundled game without what it adds: a second die, rerolls, limits, a fair Folly."""
    rules = (folder("rulesets") / "classics" / "kiln.yaml").read_text("utf-8")
    for added, plain in [
        ("type: die, copies: 2", "type: die, copies: 1"),
        ("{supply: 15}", ""),
        ("3 ore, points: 6", "3 ore, points: 14"),
    ]:
        assert added in rules
        rules = rules.replace(added, plain)
    path = tmp_path_factory.mktemp("kiln") / "plain.yaml"
    path.write_text(rules, "utf-8")
    return tabletop.load(path, options={"rerolls": 0, "last_round": 60})


@pytest.mark.parametrize("seed", SEEDS)
def test_kiln_offers_pays_and_scores_as_the_original(plain_kiln, seed):
    chance, players = random.Random(seed), 2 + seed % 3
    cards = shuffled(original("kiln"), chance)
    position = {"zones": {"market": cards[:5], "deck": cards[5:]}}
    both = new, old = [
        game.start(players, chance=True, position=position)
        for game in (plain_kiln, original("kiln"))
    ]
    while not new.over:
        if new.outcomes():
            face = chance.randrange(6)
            for state in both:
                state.happen(state.outcomes()[face])
            continue
        assert len(labels(old)) == len(labels(new))
        place = chance.randrange(len(labels(new)))
        for state in both:
            state.play(state.waiting[0], state.moves(state.waiting[0])[place])
        held, had = (state.view(0)["variables"] for state in both)
        assert all(held[name] == had[name] for name in ("clay", "wood", "ore"))
        assert names_in(new, "market") == names_in(old, "market")
    assert old.over and old.scores == new.scores
