"""A record is checked before it is used, and a machine read from one never reaches C."""

import copy
import random
from functools import reduce
from operator import getitem

import pytest

import tabletop
from support.battery_checks import GAMES, everything, load, played, step
from support.tiny_games import tiny
from tabletop.backends import c as native
from tabletop.engine.game import referee_of


def changed(record, path, value):
    """A copy with a new value at a path such as "start.seed" or "moves.0"."""
    record = copy.deepcopy(record)
    *way, last = (int(key) if key.isdigit() else key for key in path.split("."))
    reduce(getitem, way, record)[last] = value
    return record


@pytest.fixture(scope="module")
def dealt():
    return played(load("kuhn-poker"), 2, seed=1, moves=1).record()


@pytest.fixture(scope="module")
def resampled():
    return played(load("skirmish"), 2, seed=1, moves=4).resample(0, seed=1).record()


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        ("start.seed", float("inf"), '"start.seed"'),
        ("start.seed", 1.5, '"start.seed"'),
        ("start.chance", "no", '"start.chance"'),
        ("start.position", [], '"start.position"'),
        ("start.more", [[[[[[[[[[]]]]]]]]]], "too deep"),
        ("start.position", {"active": None}, "there is no seat None"),
        ("start.position", {"first_player": None, "active": 0}, "there is no seat None"),
        ("names.0", "\x1b[2J", '"names"'),
        ("names", ["A"], "players, not 1"),
        ("moves.0", None, '"moves"'),
        ("moves.0.0", 0.0, '"moves"'),
        ("chance.0", True, '"chance"'),
        ("game.options", {"stakes": 1}, "has no option"),
        ("game.options", {"stakes": []}, '"game.options"'),
        ("game.plugins", "ab", '"game.plugins"'),
    ],
)
def test_a_wrong_part_is_named(dealt, path, value, fault):
    with pytest.raises(tabletop.RecordError, match=f"damaged: .*{fault}"):
        tabletop.replay(changed(dealt, path, value))


@pytest.mark.parametrize("name", ["/photos/a.yaml", "../a.yaml", "1/../a.yaml"])
def test_a_stored_file_cannot_claim_a_folder_in_which_to_look_for_art(dealt, name):
    record = copy.deepcopy(dealt)
    game = record["game"]
    game["files"][name], game["ruleset"] = game["files"].pop(game["ruleset"]), name
    with pytest.raises(tabletop.RecordError, match="has a folder in it"):
        tabletop.replay(record)


def test_a_record_cannot_hold_more_files_than_a_game(dealt):
    more = {f"{number}.yaml": {"text": "", "links": {}} for number in range(50)}
    with pytest.raises(tabletop.RecordError, match="more than a game can have"):
        tabletop.replay(changed(dealt, "game.files", dealt["game"]["files"] | more))


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        ("world.where.22", -100, "start.world.where"),
        ("world.where.22", 0, "not each in one place"),
        ("world.zones.0", [-1], "not each in one place"),
        ("world.flags.0", 1 << 20, "start.world.flags"),
        ("world.memory", [], "start.world.memory"),
        ("world.memory.0", 2**63, "start.world.memory"),
        ("world.stack", [], "no place in the rules"),
        ("world.stack.0", [10_000], "start.world.stack"),
        ("world.waiting", 4, "start.world.waiting"),
        ("world.waiting", 0, "no place in the rules"),
        ("world.over", True, "no place in the rules"),
        ("world.chance", [0, 0], "no place in the rules"),
        ("told.seat", 2, "start.told.seat"),
        ("told.belief.0", hex(1 << 500), "start.told.belief"),
        ("told.log.0", {"text": 1}, "start.told.log"),
    ],
)
def test_a_wrong_part_of_a_resampled_world_is_named(resampled, path, value, fault):
    with pytest.raises(tabletop.RecordError, match=f"damaged: .*{fault}"):
        tabletop.replay(changed(resampled, f"start.{path}", value))


@pytest.mark.parametrize(("name", "value"), [("active", 2), ("first_player", -1), ("phase", 1)])
def test_a_resampled_world_has_no_player_or_phase_that_is_not_there(tmp_path, name, value):
    game = tiny(tmp_path, "play: {phase: Pick, do: {choose: 1, from: 1-3, as: points}}")
    at = game.code(2).layout.offsets[game.ruleset.symbols.internals[name]]
    record = game.start(2).resample(0).record()
    with pytest.raises(tabletop.RecordError, match="a value that it cannot have"):
        tabletop.replay(changed(record, f"start.world.memory.{at}", value))


@pytest.mark.parametrize("name", GAMES)
def test_the_checks_pass_every_world_that_resampling_makes(name):
    game, chance = load(name), random.Random(1)
    state = game.start(game.players[-1], seed=1)
    for _ in range(8):
        world = state.resample(chance.randrange(state.players), seed=1)
        assert everything(tabletop.replay(world.record())) == everything(world)
        for _ in range(7):
            if not state.over:
                step(state, chance)


def test_a_world_that_rests_at_chance_replays():
    world = load("kuhn-poker").start(chance=True).resample(0, seed=1)
    assert tabletop.replay(world.record()).outcomes() == world.outcomes() != []


def test_bots_think_in_python_about_a_world_that_was_read_from_a_record(monkeypatch):
    asked = []
    monkeypatch.setattr(native, "choose_with", lambda *given: asked.append(given))

    def choice(state):
        bot = tabletop.make_bot(state.game, "search:iterations=8", 1)
        return bot.choose(tabletop.Seat(state, 0)).key

    world = load("kuhn-poker").start(seed=1).resample(0, seed=1)
    read = tabletop.replay(world.record())
    keys = [choice(state) for state in (read, read.copy(), read.resample(0, seed=2))]
    assert asked == []
    assert keys[0] == choice(world) and len(asked) == 1


def test_a_place_that_play_cannot_reach_is_one_of_our_errors(tmp_path):
    rules = "play: {for_each: row, as: card, do: {choose: 1, from: 1-2, as: points}}"
    start = {"zones": {"row": ["red 1", "red 2"]}}
    world = tiny(tmp_path, rules).start(2, position=start).resample(0)
    machine = referee_of(world).machine
    saved = list(machine.saved_in(machine.stack[0]))
    lap = 1 + next(at for at, local in enumerate(saved) if local.type.kind == "number")
    read = tabletop.replay(changed(world.record(), f"start.world.stack.0.{lap}", -100))
    with pytest.raises(tabletop.RecordError, match="cannot go on"):
        read.play(0, ":1")
