"""How fast `tabletop simulate` plays the 2-player draft, how it scales, and the memory it takes.

Each run is a fresh process with a warm cache, and includes dealing and adding up the results. Games
a second are by the CPU time of the process and its workers, less that of a run of one game, and so
hold on a busy machine. The gain from two jobs is by the wall clock, and needs two idle cores.
Memory is the peak of the largest process. The Python back end is the baseline.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from itertools import pairwise

import tabletop
from tabletop.simulation import Simulation


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float


def simulate(games: int, *options: str) -> Cost:
    command = [sys.executable, "-m", "tabletop_cli", "simulate", "draft", "--json", "--seed", "1"]
    command += ["--games", str(games), *options]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    with process.stdout:
        output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(output)
    result = json.loads(output[output.index("{") :])  # progress comes before it
    assert result["games"] == games
    return Cost(usage.ru_utime + usage.ru_stime, result["seconds"], usage.ru_maxrss / 1024)


def speed(games: int, *options: str) -> float:
    """Games a second of CPU time, on one core."""
    simulate(1, *options)
    start = simulate(1, *options)
    return games / (simulate(games, "--jobs", "1", *options).cpu - start.cpu)


def slowest_move(name: str, bot: str) -> float:
    """The longest that a bot thinks in one game, in CPU seconds."""
    game, times = tabletop.load(name), []
    simulation = Simulation(game, [bot] * game.players[0], seed=1)
    simulation.prepare()
    simulation.play(0, lambda *_: times.append(time.process_time()))
    return max(after - before for before, after in pairwise(times))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=10_000_000, help="the run that shows memory")
    most = parser.parse_args().games
    python, native = speed(3000, "--backend", "python"), speed(1_000_000, "--backend", "native")
    print(f"random, Python  {python:10,.0f} games a second a core")
    print(f"random, native  {native:10,.0f} games a second a core, {native / python:.0f}× Python")
    print(f"greedy, native  {speed(300, '--seats', 'greedy,greedy'):10,.0f} games a second a core")
    trained = speed(20_000, "--seats", "trained,trained")
    share = f"1/{native / trained:.0f} of random"
    print(f"trained, native {trained:10,.0f} games a second a core, {share}")
    one, two = (simulate(1_000_000, "--jobs", jobs) for jobs in "12")
    print(f"two jobs: {one.wall / two.wall:.2f}× one job, for {two.cpu / one.cpu:.2f}× the CPU")
    few, many = simulate(100_000), simulate(most)
    print(f"memory: {few.megabytes:.0f} MB for 100,000 games, {many.megabytes:.0f} MB for {most:,}")
    for name in ("draft", "inside-out", "inside-out-memory", "hearts"):
        print(f"hard's slowest move in {name}: {slowest_move(name, 'hard') * 1000:.0f} ms")


if __name__ == "__main__":
    main()
