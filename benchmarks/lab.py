"""How long a balance report takes, how that grows with the games, and how often it cries wolf.

Each report is a fresh `tabletop balance` process. The default report on the draft is timed by the
clock, on two workers, after a small run has compiled the game; its CPU time is printed too, since
half of that is what two idle cores would take. Growth is from some games of the two-player draft to
ten times as many, with random bots in one process, less the CPU time of a run of one game.

With `--false-findings RUNS`, it instead runs that many reports, on different seeds, on a set of
identical cards under different names, once for each way of measuring a card. The cards' ability
and the random bots make scores differ, so there is noise to be fooled by. It does so at the usual
limit and at one of almost nothing, where only the correction stands between noise and a finding.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import tabletop
from tabletop.lab.analysis.figures import Figures
from tabletop.lab.analysis.findings import CARD_LIMIT, find
from tabletop.lab.studies.planning import Request, plan
from tabletop.lab.studies.running import Workers, run

CLONE = "color: black, value: 2, ability: {gain: 3, per_gained: concealed, among: neighbors}"


def measure(*arguments: object) -> tuple[float, float, int]:
    """Seconds by the clock and of CPU, and the peak megabytes of the largest process."""
    command = [sys.executable, "-m", "tabletop_cli", "balance", "draft", *map(str, arguments)]
    began = time.monotonic()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"this failed: {' '.join(command)}")
    return time.monotonic() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10


def speed() -> None:
    measure("--games", 5)
    seconds, cpu, megabytes = measure("--jobs", 2)
    games = plan([tabletop.load("draft")], Request()).games
    print(f"default report, {games} games: {seconds:.1f} s, {cpu:.1f} s of CPU, {megabytes} MB")


def growth(games: int) -> None:
    quick = "--players", 2, "--bots", "random", "--jobs", 1, "--games"
    start, few, many = (measure(*quick, count) for count in (1, games, 10 * games))
    for count, (_, cpu, megabytes) in ((games, few), (10 * games, many)):
        print(f"{count} games: {cpu - start[1]:.1f} s of CPU after start-up, {megabytes} MB")
    times = (many[1] - start[1]) / (few[1] - start[1])
    print(f"ten times the games: {times:.1f} times the time, {many[2] / few[2]:.2f} the memory")


def false_findings(runs: int, games: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        cards = "".join(f"  - {{name: Clone {n}, {CLONE}}}\n" for n in range(20))
        Path(folder, "clones.yaml").write_text(f"tabletop: 1\nfor: draft\ncards:\n{cards}")
        game = tabletop.load("draft", [Path(folder, "clones.yaml")])
    study = replace(plan([game], Request(2, games, "random")), skill_games=0)
    alarms = {(method, limit): 0 for method in ("swap", "deal") for limit in (CARD_LIMIT, 1e-6)}
    for seed in range(runs):
        tally = run(replace(study, seed=seed), Workers(jobs=1))  # it notes the deal as well
        for method, limit in alarms:
            alarms[method, limit] += bool(find(Figures(game, tally, method), limit))
    for (method, limit), count in alarms.items():
        print(f"{method}, limit {100 * limit:.0f}: a finding in {count} of {runs} runs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--false-findings", type=int, metavar="RUNS")
    parser.add_argument("--games", type=int, default=150, help="in the smaller run, or in each")
    arguments = parser.parse_args()
    if arguments.false_findings:
        false_findings(arguments.false_findings, arguments.games)
    else:
        speed()
        growth(arguments.games)


if __name__ == "__main__":
    main()
