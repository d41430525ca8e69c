"""How long each bundled game takes to compile, and to start once it has been.

Each figure is from a fresh process that has loaded the game, up to its first native deal, in CPU
seconds, with the compiler's included. The first process has an empty cache, and the second has what
the first left. Name games to measure only those.
"""

import os
import subprocess
import sys
import tempfile

from tabletop.bundled_data import folder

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


def main():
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
        for name in sys.argv[1:] or sorted(path.stem for path in files):
            rows.append((start(name, name), start(name, name)))
            print(f"{name:20} {rows[-1][0]:7.2f} {rows[-1][1]:7.3f}", flush=True)
    first, cached = map(max, zip(*rows, strict=True))
    print(f"{'slowest':20} {first:7.2f} {cached:7.3f}\n{'target':20} {FIRST:7.2f} {CACHED:7.3f}")


if __name__ == "__main__":
    main()
