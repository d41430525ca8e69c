"""The example plugin, installed by pip and found through its entry point."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "tabletop-surveyors"
WHOLE_GAMES = """
import random, tabletop
game = tabletop.load("draft", cards=["surveyors"])
for seed in range(20):
    state, chance = game.start(3, seed), random.Random(seed)
    while not state.over:
        state.play(state.waiting[0], chance.choice(state.moves(state.waiting[0])))
    assert tabletop.replay(state.record()).scores == state.scores
print(game.stored["plugins"], state.unfinished)
"""


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs Python with the plugin installed, from a copy of its folder that has no source."""
    for module in ("pip", "hatchling"):
        pytest.importorskip(module, reason=f"installing the example offline needs {module}")
    scratch = tmp_path_factory.mktemp("example")
    folder, target = shutil.copytree(EXAMPLE, scratch / "source"), scratch / "installed"
    paths = os.pathsep.join(filter(None, [str(target), os.environ.get("PYTHONPATH")]))

    def run(*arguments):
        done = subprocess.run(
            [sys.executable, *arguments],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": paths},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]
    run("-m", "pip", "install", *offline, "--disable-pip-version-check", "--target", target, ".")
    shutil.rmtree(folder / "src")
    return run


def test_it_is_found_through_its_entry_point(python):
    listed = json.loads(python("-m", "tabletop_cli", "plugins", "--json"))["plugins"]
    assert {plugin["name"]: plugin["adds"] for plugin in listed}["surveyors"] == {
        "steps": ["nudge"],
        "functions": ["peaks", "run_length"],
        "abilities": ["longest_run", "nudge", "raise_peak"],
        "card_sets": ["surveyors"],
    }


def test_its_cards_play_with_no_change_to_any_code(python):
    assert python("-c", WHOLE_GAMES).strip() == "['surveyors'] False"


def test_its_own_tests_pass_with_its_scenarios_among_them(python):
    assert "4 passed" in python("-m", "pytest", "-q", "-p", "no:hypothesispytest")
