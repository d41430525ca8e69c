"""From the same seed, both back ends give the same moves, views, scores and failures."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings

import tabletop
from support import random_cards
from support.battery_checks import GAMES
from support.both_backends import compare, fields
from support.sanitizers import sanitizer_settings
from tabletop.backends import c as native
from tabletop.engine.game import referee_of

EXAMPLES = int(os.environ.get("TABLETOP_EXAMPLES", "4"))
SANITIZED = "-fsanitize" in os.environ.get("CC", "")
generated = settings(
    max_examples=EXAMPLES,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)


@pytest.mark.parametrize("name", GAMES)
def test_a_bundled_game_is_the_same(name, monkeypatch):
    if not SANITIZED:
        monkeypatch.delenv("CFLAGS")
    game = tabletop.load(name)
    for seed in range(2):
        assert compare(game, game.players[len(name) % len(game.players)], seed) is None


@generated
@given(cards=random_cards.card_sets())
def test_a_generated_card_set_is_the_same(cards, tmp_path):
    game = tabletop.load("draft", cards=[random_cards.write(cards, tmp_path / "set.yaml")])
    for seed in range(3):
        assert compare(game, 2 + len(cards["cards"]) % 3, seed) is None


def test_an_imagined_world_plays_out_the_same():
    state = tabletop.load("goofspiel").start(3, seed=1)
    state.play(1, state.moves(1)[4])
    world, unit = (
        referee_of(state.resample(0, seed=2)).machine.copy(),
        native.choose(state.game, 3, "native"),
    )
    packed = unit.pack(world)
    native.Run(unit).play_out(packed)
    world.play_out()
    assert fields(unit.unpack(packed)) == fields(world)


def test_a_game_that_rests_at_chance_plays_out_the_same(tiny):
    game = tiny()
    machine, unit = (
        referee_of(game.start(seed=3, chance=True)).machine.copy(),
        native.choose(game, 2, "native"),
    )
    packed = unit.pack(machine)
    native.Run(unit).play_out(packed)
    machine.play_out()
    assert fields(unit.unpack(packed)) == fields(machine)


def test_the_comparison_notices_a_planted_difference(tiny, monkeypatch):
    source = native.CompiledGame.source
    monkeypatch.setenv("CFLAGS", "-O0 -DPLANTED")
    monkeypatch.setattr(
        native.CompiledGame, "source", lambda u: source(u).replace("z >> 27", "z >> 26")
    )
    with pytest.raises(AssertionError):
        compare(tiny(), 2, 1)


@pytest.fixture
def sanitized():
    """The environment in which a fresh Python compiles and runs games under ASan and UBSan."""
    if SANITIZED or not (added := sanitizer_settings()):
        pytest.skip("this needs GCC on Linux, with its sanitizers")
    return os.environ | added


def test_all_of_this_holds_under_the_sanitizers(sanitized):
    """By default on a sample; with TABLETOP_EXAMPLES set, on everything."""
    files = [__file__, Path(__file__).with_name("test_generated_rulesets.py")]
    sample = ["-k", "together or inside-out-memory or hearts"]
    chosen = [] if "TABLETOP_EXAMPLES" in os.environ else sample
    command = [sys.executable, "-m", "pytest", "-qxs", "-p", "no:cacheprovider", *files, *chosen]
    done = subprocess.run(command, env=sanitized, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    assert " passed" in done.stdout


def test_the_sanitizers_notice_a_planted_overrun(sanitized, tiny_file):
    script = (
        "import sys, tabletop; from tabletop.backends import c as native\n"
        "unit = native.choose(tabletop.load(sys.argv[1]), 2, 'native')\n"
        "text = 'EXPORT void poke(Game *g, int at) { g->flags[at] = 1; }'\n"
        "unit.extend(text, 'void poke(void *, int);').poke(unit.new_game(), 8)"
    )
    command = [sys.executable, "-c", script, tiny_file()]
    done = subprocess.run(command, env=sanitized, capture_output=True, text=True)
    assert done.returncode != 0
    assert "index 8 out of bounds" in done.stderr
