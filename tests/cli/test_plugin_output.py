"""Whatever a plugin prints, and however, goes to standard error and never among the results."""

import json
import os
import subprocess
import sys

import pytest

from support.commands import card_set, run  # noqa: F401 - a fixture

NOISY = """
import atexit, logging, os, subprocess, sys, threading
from tabletop import Bot, BotKind, Function, Step, hookimpl
TABLETOP_API = 1

print("noise at import")
sys.__stdout__.write("noise by the original\\n")
sys.stdout.buffer.write(b"noise in bytes\\n")
subprocess.run([sys.executable, "-c", "print('noise from a child')"])
threading.Thread(target=print, args=["noise on a thread"]).start()
atexit.register(print, "noise at exit")
log = logging.Logger("noisy")
log.addHandler(logging.StreamHandler(sys.stdout))

def one(table):
    os.write(1, b"noise in a function\\n")
    return 1

class First(Bot):
    def choose(self, seat):
        print("noise in a bot")
        return seat.moves()[0]

@hookimpl
def tabletop_functions(): return [Function("one", (), one)]
@hookimpl
def tabletop_bots(): return [BotKind("first", lambda seed: First())]
@hookimpl
def tabletop_game_ended(): log.info("noise in an observer")
"""
ALWAYS = ["at import", "by the original", "in bytes", "from a child", "on a thread", "at exit"]
SPAWNING = """
from tabletop.simulation import process_pool
from tabletop_cli.__main__ import run
process_pool._can_fork = lambda: False
run()
"""


def noisily(folder, line, start=("-m", "tabletop_cli")):
    (folder / "noisy.py").write_text(NOISY)
    (folder / "set.yaml").write_text(card_set("{text: One., bonus: one()}"))
    command = [sys.executable, *start, *line.split(), "--cards", "set.yaml", "--plugin=noisy.py"]
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    done = subprocess.run(
        command, cwd=folder, env=buffered, input="", capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert "noise" not in done.stdout
    assert [way for way in ALWAYS if f"noise {way}" not in done.stderr] == []
    return done


@pytest.mark.parametrize("start", [("-m", "tabletop_cli"), ("-c", SPAWNING)], ids=["fork", "spawn"])
def test_json_is_only_json_even_with_workers(tmp_path, start):
    line = "simulate draft --json --games 6 --seed 1 --jobs 2 --seats first,random --backend python"
    done = noisily(tmp_path, line, start)
    assert json.loads(done.stdout)["games"] == 6
    assert "noise in a bot" in done.stderr and "noise in a function" in done.stderr


def test_a_game_at_the_terminal_shows_only_the_game(tmp_path):
    done = noisily(tmp_path, "play draft --seats first,random --seed 1")
    assert "Offers" in done.stdout
    assert "noise in an observer" in done.stderr


def test_so_does_a_command_that_is_run_within_a_program(run):  # noqa: F811
    usual = sys.stdout
    result = run("plugins --json --plugin talks.py", {"talks.py": "TABLETOP_API = 1\nprint('hi')"})
    assert "talks" in [plugin["name"] for plugin in json.loads(result.out)["plugins"]]
    assert (result.err, sys.stdout) == ("hi\n", usual)


def test_an_installed_plugin_is_kept_apart_too(tmp_path):
    (tmp_path / "chatty.py").write_text("TABLETOP_API = 1\nprint('hi')")
    (about := tmp_path / "chatty-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: chatty\nVersion: 1")
    (about / "entry_points.txt").write_text("[tabletop]\nchatty = chatty")
    command = [sys.executable, "-m", "tabletop_cli", "list", "--json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.stderr, "draft" in str(json.loads(done.stdout))) == ("hi\n", True)
