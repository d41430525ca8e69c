"""How long a balance report takes, and how that grows with the games.

Each report is a fresh `tabletop balance` process. The default report on each of `--games` is timed
by the clock with an empty cache, so compiling and training are included. Growth is from some games
of the two-player draft to ten times as many, less the CPU time of a run of one game.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RULESETS = Path(__file__).parents[1] / "rulesets"


def measure(cache: str, *arguments: object) -> tuple[float, float, int]:
    """Seconds by the clock and of CPU, and the peak megabytes of the largest process."""
    command = [sys.executable, "-m", "tabletop_cli", "balance", *map(str, arguments)]
    began, environment = time.monotonic(), os.environ | {"XDG_CACHE_HOME": cache}
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"this failed: {' '.join(command)}")
    return time.monotonic() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10


def speed(game: str) -> None:
    with tempfile.TemporaryDirectory() as cache:
        seconds, cpu, megabytes = measure(cache, game, "--jobs", 2)
    print(f"{game}: {seconds:.1f} s, {cpu:.1f} s of CPU, {megabytes} MB", flush=True)


def growth(games: int) -> None:
    quick = "draft", "--players", 2, "--quick", "--games"
    with tempfile.TemporaryDirectory() as cache:
        _, start, few, many = (measure(cache, *quick, n) for n in (1, 1, games, 10 * games))
    for count, (_, cpu, megabytes) in ((games, few), (10 * games, many)):
        print(f"{count} games: {cpu - start[1]:.1f} s of CPU after start-up, {megabytes} MB")
    times = (many[1] - start[1]) / (few[1] - start[1])
    print(f"ten times the games: {times:.1f} times the time, {many[2] / few[2]:.2f} the memory")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="*", default=["draft"], help="bundled games, or `all`")
    parser.add_argument("--growth", type=int, default=10_000, help="games in the smaller run, or 0")
    arguments = parser.parse_args()
    every = sorted(path.stem for path in RULESETS.rglob("*.yaml") if "libraries" not in path.parts)
    for game in every if arguments.games == ["all"] else arguments.games:
        speed(game)
    if arguments.growth:
        growth(arguments.growth)


if __name__ == "__main__":
    main()
