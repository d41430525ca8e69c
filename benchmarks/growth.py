"""How the cost of a game grows with its length: ten times the moves should take ten times as long.

The game draws a card and discards one, for ever. Each figure is the CPU time of a fresh process,
less that of the same command on a game of two moves, and the least of `--runs`. People answer
through a pipe, and each of their moves is saved. The full screen is drawn with no terminal.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

NOISE = 0.05  # seconds; a shorter time is lost in that of starting, and gives no ratio
GAME = """\
tabletop: 1
name: Long
players: 2
max_moves: 100000
cards: standard
zones:
  deck: {{seen_by: nobody, starts_with: cards, refill_from: bin}}
  hand: {{per: player, seen_by: owner}}
  bin: {{seen_by: everyone, layout: pile}}
setup: [{{shuffle: deck}}, {{deal: 5, from: deck, to: hand}}]
play:
  - take_turns: clockwise
    rounds: {rounds}
    do: [{{draw: 1, from: deck, to: hand}}, {{choose: 1, from: hand, to: bin}}]
score: sum(order(c.rank) for c in hand)
"""
FULL_SCREEN = """\
import pathlib, tabletop
from tabletop_cli.terminal.autosave import Autosave
from tabletop_cli.terminal.full_screen.game_screen import LiveTable
from tabletop_cli.terminal.session import Session
state = tabletop.load("long.yaml").start(2, 1)
session = Session(state, ["human"] * 2, Autosave(state.game, pathlib.Path("screen.json")))
table = LiveTable(session)
while not state.over:
    table.page.then()
    table.turn_to(None)
    table.draw()
    session.match.submit(session.viewer, state.moves(session.viewer)[0])
"""
PLAY = "-m tabletop_cli play long.yaml --plain --seed 1 --force --output save.json --seats"
COMMANDS = {
    "play, two bots": f"{PLAY} random,random",
    "play, a person and a bot": f"{PLAY} human,random",
    "play, two people": f"{PLAY} human,human",
    "resume": "-m tabletop_cli play --resume save.json --plain",
    "replay": "-m tabletop_cli replay save.json --plain",
    "full screen, two people": "screen.py",
}


def measure(command: str) -> tuple[float, int]:
    """The CPU seconds, and the peak megabytes."""
    folders = {f"XDG_{kind}_HOME": os.path.abspath(kind) for kind in ("STATE", "CACHE")}
    with open("typed") as typed:
        quiet = {"stdin": typed, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        arguments = [sys.executable, *command.split()]
        process = subprocess.Popen(arguments, env=os.environ | folders, **quiet)
        _, ended, usage = os.wait4(process.pid, 0)
    if ended:
        sys.exit(f"this failed: python {command}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024


def costs(moves: int, runs: int, names: list[str]) -> dict[str, tuple[float, int]]:
    Path("long.yaml").write_text(GAME.format(rounds=moves // 2))
    Path("typed").write_text("1\n" * 2 * moves)
    return {name: min(measure(COMMANDS[name]) for _ in range(runs)) for name in names}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=3000, help="in the longer game")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--bots", action="store_true", help="leave out the games of people")
    given = parser.parse_args()
    names = ["play, two bots", "resume", "replay"] if given.bots else list(COMMANDS)
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        Path("screen.py").write_text(FULL_SCREEN)
        start, short, long = (
            costs(n, given.runs, names) for n in (2, given.moves // 10, given.moves)
        )
    print(f"{'':26}{given.moves // 10:>8,} moves{given.moves:>8,} moves   ratio    memory")
    for name in names:
        few, many = (max(cost[name][0] - start[name][0], 0) for cost in (short, long))
        ratio = f"{many / few:.1f}x" if few >= NOISE else "-"
        print(f"{name:26}{few:>12.2f} s{many:>12.2f} s{ratio:>8}{long[name][1]:>7} MB")


if __name__ == "__main__":
    main()
