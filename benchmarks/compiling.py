"""How long each bundled game takes to compile, and to start once it has been.

Each figure is from a fresh process that has loaded the game, up to its first native deal, in CPU
seconds, with the compiler's included. The first process has an empty cache, and the second has what
the first left. Name games to measure only those.

`--large` instead compiles games that are large in one way each, at several sizes, and compares a
game of each with Python's. Ten times the statements should take about ten times as long. It takes
several minutes; name kinds to measure only those. The compiler's peak memory is never shown as less
than that of the Python that starts it.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tabletop.bundled_data import folder

TESTS = Path(__file__).resolve().parents[1] / "tests"
sys.path.insert(0, str(TESTS))

from support import large_games  # noqa: E402

FIRST, CACHED = 3, 0.1
START = """
import os, pathlib, sys, time, tabletop
game = tabletop.load(sys.argv[1])
began = time.process_time()
from tabletop.backends import c as native
from tabletop.backends.c import library_cache
library_cache.folder = lambda: pathlib.Path(sys.argv[2])
native.Run(native.choose(game, game.ruleset.players[0], "native")).start(1)
spent = os.times()
print(time.process_time() - began + spent.children_user + spent.children_system)
"""
LARGE = {
    "long_play": (33, 330),
    "many_abilities": (100, 1000, 10_000),
    "alike_abilities": (100, 1000, 10_000),
    "long_lists": (50,),
    "wide_table": (55,),
}
COMPILE = """
import pathlib, resource, sys, time, tabletop
sys.path.insert(0, sys.argv[3])
from support.both_backends import compare
from tabletop.backends import c as native
from tabletop.backends.c import library_cache
library_cache.folder = lambda: pathlib.Path(sys.argv[2])
game = tabletop.load(sys.argv[1])
began = time.process_time()
unit = native.choose(game, game.players[0], "native")
writing, compiler = time.process_time() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
assert compare(game, game.players[0], seed=1) is None
print(f"{len(unit.reachable.statements):11,} {writing:8.1f}", end=" ")
print(f"{compiler.ru_utime + compiler.ru_stime:9.1f} {compiler.ru_maxrss // 1024:6}")
"""


def large(kinds):
    print(f"{'game':22} {'statements':>11} {'writing':>8} {'compiler':>9} {'its MB':>6}")
    with tempfile.TemporaryDirectory() as scratch:

        def measure(name, path):
            print(f"{name:22}", end=" ", flush=True)
            command = [sys.executable, "-c", COMPILE, path, scratch, TESTS]
            subprocess.run(command, env=os.environ | {"TABLETOP_GAME_CACHE": "off"}, check=True)

        measure("klondike", TESTS / "backends" / "c" / "klondike.yaml")
        for kind in kinds or LARGE:
            for size in LARGE[kind]:
                path = Path(scratch, "large.yaml")
                path.write_text(json.dumps(getattr(large_games, kind)(size)), "utf-8")
                measure(f"{kind} {size}", path)


def bundled(names):
    files = [*folder("rulesets").glob("*.yaml"), *folder("rulesets").glob("classics/*.yaml")]
    print(f"{'game':20} {'first':>7} {'cached':>7}")
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        # Python's own modules are compiled once too, as they are in an installed copy.
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": scratch}

        def start(name, cache):
            command = [sys.executable, "-c", START, name, os.path.join(scratch, cache)]
            return float(subprocess.check_output(command, env=environment))

        start("kuhn-poker", "warm-up")
        for name in names or sorted(path.stem for path in files):
            rows.append((start(name, name), start(name, name)))
            print(f"{name:20} {rows[-1][0]:7.2f} {rows[-1][1]:7.3f}", flush=True)
    first, cached = map(max, zip(*rows, strict=True))
    print(f"{'slowest':20} {first:7.2f} {cached:7.3f}\n{'target':20} {FIRST:7.2f} {CACHED:7.3f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--large", action="store_true")
    given = parser.parse_args()
    (large if given.large else bundled)(given.names)


if __name__ == "__main__":
    main()
