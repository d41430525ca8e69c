"""A game of any size compiles, and plays as it does in Python.

Most of these lower the sizes at which the C is cut up, so that small games take the same paths.
`python benchmarks/compiling.py --large` has games that really are large.
"""

import importlib.util
import json
from pathlib import Path

import pytest

import tabletop
from support import large_games, random_rules
from support.both_backends import compare, play_both
from support.generated_games import try_ruleset
from support.random_rules import steps
from tabletop.backends import c as native
from tabletop.backends.c import library_cache
from tabletop.backends.c.codegen import parts, whole_game
from tabletop.backends.c.codegen.header import NEXT_FILE

PLUGIN = """
import tabletop
TABLETOP_API = 1

@tabletop.hookimpl
def tabletop_functions():
    return [tabletop.Function("weigh", ("cards", "number"), lambda _, cards, n: len(cards) * n)]
"""


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(library_cache, "folder", lambda: tmp_path / "cache")


@pytest.fixture
def in_small_parts(monkeypatch):
    monkeypatch.setattr(parts, "LONGEST_WHOLE", 0)
    monkeypatch.setattr(parts, "PART", 25)


@pytest.fixture
def load(tmp_path):
    def loaded(rules):
        (path := tmp_path / "large.yaml").write_text(json.dumps(rules, indent=1), "utf-8")
        return tabletop.load(path)

    return loaded


def source(game, players=2):
    return native.choose(game, players, "native").source()


def test_klondike_plays_alike():
    game = tabletop.load(Path(__file__).with_name("klondike.yaml"))
    played = play_both(game, 1, seed=1, steps=201)
    assert (played.moves, played.problem) == (200, None)


@pytest.mark.parametrize("seed", range(0, 24, 4))
def test_a_generated_ruleset_plays_alike_in_parts(seed, in_small_parts, tmp_path):
    rules = random_rules.ruleset(seed, random_rules.topic(seed))
    assert any(game.choices for game in try_ruleset(rules, tmp_path / "game.yaml").games)


@pytest.mark.parametrize("hazard", steps.HAZARDS)
def test_a_mistake_in_a_part_is_located_alike(hazard, in_small_parts, tmp_path):
    games = try_ruleset(random_rules.ruleset(0, [hazard]), tmp_path / "game.yaml").games
    assert any(game.problem for game in games)


def test_abilities_play_alike_in_parts_and_several_files(load, in_small_parts, monkeypatch):
    monkeypatch.setattr(whole_game, "FILE", 0)
    monkeypatch.setattr(whole_game, "MOST_CASES", 2)
    game = load(large_games.many_abilities(16))
    text = source(game)
    assert text.count(NEXT_FILE) > 2
    assert all(name in text for name in ("p0_1(", "resume_1(", "table0_1("))
    for seed in range(4):
        assert play_both(game, 2, seed).finished


@pytest.mark.skipif(not importlib.util.find_spec("ziglang"), reason="ziglang is not installed")
def test_ziglang_compiles_several_files(load, monkeypatch, tmp_path):
    monkeypatch.setenv("CC", "no-such-compiler")
    monkeypatch.setenv("ZIG_GLOBAL_CACHE_DIR", str(tmp_path / "zig"))
    monkeypatch.delenv("CFLAGS")
    monkeypatch.setattr(whole_game, "FILE", 0)
    game = load(large_games.many_abilities(16))
    assert source(game).count(NEXT_FILE) > 1
    assert play_both(game, 2, seed=1).finished


def test_abilities_that_differ_only_in_numbers_share_their_code(load, monkeypatch):
    game = load(large_games.alike_abilities(60))
    monkeypatch.setattr(whole_game, "FEW_TO_MERGE", 0)
    assert source(game).count("number fuel = r->fuel") < 20
    for seed in range(6):
        assert play_both(game, 2, seed).finished


def test_the_bundled_cards_play_alike_when_they_share_code(monkeypatch):
    monkeypatch.setattr(whole_game, "FEW_TO_MERGE", 0)
    game = tabletop.load("draft")
    assert "int alike" in source(game, 4)
    for seed in range(3):
        assert play_both(game, 4, seed).finished


def test_a_mistake_in_shared_code_is_located_at_its_own_card(tiny, monkeypatch):
    monkeypatch.setattr(whole_game, "FEW_TO_MERGE", 0)
    cards = [
        {"name": f"C{n}", "value": n, "ability": {"text": "Fails.", "bonus": f"{n} // pot"}}
        for n in range(1, 9)
    ]
    play = [{"set": {"pot": "count(row)"}}, {"choose": 1, "from": "hand", "to": "row"}]
    game = tiny(cards=cards, score="sum(row.bonus)", play=play)
    assert "int alike" in source(game)
    assert len({compare(game, 2, seed).span.line for seed in range(8)}) > 1


def test_lists_that_are_too_long_for_the_stack(load):
    assert play_both(load(large_games.long_lists(8)), 2, seed=1).finished


def test_a_long_list_is_given_to_a_plugin(tiny, tmp_path):
    (plugin := tmp_path / "weighing.py").write_text(PLUGIN, "utf-8")
    cards = [{"name": "Ant", "value": 1, "copies": 1000}]
    setup = [{"deal": 3, "from": "deck", "to": "hand"}]
    game = tiny([plugin], cards=cards, setup=setup, score="weigh(deck, 3)")
    run = native.Run(native.choose(game, 2, "native"))
    assert run.judge(run.start(1))[0] == (994 * 3,) * 2


def test_a_table_of_many_megabytes(load):
    game = load(large_games.wide_table(20))
    assert native.choose(game, 12, "native").size > 5_000_000
    assert play_both(game, 12, seed=1).finished


def test_a_long_play_is_cut_into_parts(load):
    game = load(large_games.long_play(100))
    assert "p0_3(" in source(game)
    assert play_both(game, 2, seed=1, steps=201).finished
