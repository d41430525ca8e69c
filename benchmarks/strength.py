"""How well the bots play, with 95% intervals. Budgets are CPU time, so a busy machine is fair.

- draft: `search` against `random` and against `greedy`, two players, seats rotated. A tie is half a
  win, and the interval is Wilson's.
- expert: `expert` against `search` in the draft, in the same way, with as long for a move.
- ladder: each level against the next in the draft.
- levels: each level against the next in both Inside Out games, and how often six `easy` bots
  finish the race game.

The default sizes only show the direction. For figures worth quoting, give `--scale 25`.
`sparring.py` and `referees.py` measure a bot against other players than ours.
"""

from __future__ import annotations

import argparse
import time

import tabletop
from tabletop.bots import move_ranking
from tabletop.simulation import Arena, Simulation
from tabletop.simulation.tally import wilson


def rate(wins: float, games: int) -> str:
    low, high = wilson(wins, games)
    return f"{wins / games:.1%} of {games} games ({low:.1%} to {high:.1%})"


def duel(name: str, first: str, second: str, games: int, seed: int) -> None:
    arena = Arena(tabletop.load(name), [first, second], 2, seed)
    arena.prepare()
    wins = arena.standings(range(games)).bots[first].to_json()["wins"]
    print(f"{name}: {first} beats {second} in {rate(wins, games)}", flush=True)


def draft(given: argparse.Namespace) -> None:
    for rival, games in (("random", 2), ("greedy", 4)):
        duel("draft", f"search:seconds={given.seconds}", rival, games * given.scale, given.seed)


def expert(given: argparse.Namespace) -> None:
    bots = (f"{bot}:seconds={given.seconds}" for bot in ("expert", "search"))
    duel("draft", *bots, 4 * given.scale, given.seed)


def ladder(given: argparse.Namespace) -> None:
    for pair in (("hard", "normal"), ("normal", "easy")):
        duel("draft", *pair, 8 * given.scale, given.seed)


def levels(given: argparse.Namespace) -> None:
    for name in ("inside-out", "inside-out-memory"):
        for pair in (("hard", "normal"), ("normal", "easy")):
            duel(name, *pair, 8 * given.scale, given.seed)
    tally = Simulation(tabletop.load("inside-out"), ["easy"] * 6, given.seed).run(16 * given.scale)
    print(f"inside-out: six easy bots finish {rate(tally.games - tally.unfinished, tally.games)}")


def main() -> None:
    parts = {part.__name__: part for part in (draft, expert, ladder, levels)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--scale", type=int, default=1, help="multiplies the numbers of games")
    parser.add_argument("--seconds", type=float, default=0.2, help="CPU time for a move")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    move_ranking.clock = time.process_time
    for name, part in parts.items():
        if given.only in (None, name):
            part(given)


if __name__ == "__main__":
    main()
