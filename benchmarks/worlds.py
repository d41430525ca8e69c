"""What it costs to imagine worlds from only what a seat knows.

For each game, over 120 decisions from the first 60 moves of random games: the CPU time of `search`,
and the share of it that goes on tracing who knows what; then one world by dealing, and one by
replaying from the start.
With `--against`, `search` is also timed in another checkout, in turn with this one.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from pathlib import Path

import tabletop

GAMES = ["draft", "hearts", "cribbage", "go-fish", "market-day", "whispers", "kuhn-poker"]
DECISIONS, MOVES, ROUNDS = 120, 60, 5


def decisions(game: tabletop.Game) -> Iterator[tuple[tabletop.State, int]]:
    for seed in count():
        state, chance = game.start(seed=seed), random.Random(seed)
        for _ in range(MOVES):
            if state.over:
                break
            yield state, (seat := state.waiting[0])
            state.play(seat, chance.choice(state.moves(seat)))


def mean_time(game: tabletop.Game, work: Callable[[tabletop.State, int], object]) -> float:
    times = []
    for state, seat in islice(decisions(game), DECISIONS):
        start = time.process_time()
        work(state, seat)
        times.append(time.process_time() - start)
    return sum(times) / len(times)


def search_time(name: str) -> float:
    game = tabletop.load(name)
    bot = tabletop.make_bot(game, "search", 1)
    think = partial(mean_time, game, lambda state, seat: bot.choose(tabletop.Seat(state, seat)))
    return min(think(), think())  # the first may compile


def search_time_in(checkout: Path, name: str) -> float:
    paths = os.pathsep.join(str(checkout / part) for part in ("core", "cli"))
    command = [sys.executable, __file__, "--search", name]
    return json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": paths}))


def report(name: str, against: Path | None) -> str:
    from tabletop.engine.game import referee_of
    from tabletop.engine.knowledge.outlines import outline
    from tabletop.engine.knowledge.replaying import Replayer
    from tabletop.engine.knowledge.tidings import Watcher, tidings_since

    def replay(state: tabletop.State, seat: int) -> None:
        referee = referee_of(state)
        history, first = referee.history, referee.history.trace().first
        watcher, machine = Watcher(seat, referee.move_makers[seat], False), first.tracer.machine
        known = outline(machine, first, seat, history.knowledge(seat, first), None)
        told = tidings_since(watcher, machine, False, history.events)
        found.append(bool(Replayer(known, told, watcher, 0).find(2000)))

    game, found = tabletop.load(name), []
    checkouts = [Path(__file__).parents[1], *([against] if against else [])]
    rounds = [[search_time_in(checkout, name) for checkout in checkouts] for _ in range(ROUNDS)]
    ours, *theirs = map(min, zip(*rounds, strict=True))
    tracing = min(mean_time(game, lambda s, _: referee_of(s).history.trace()) for _ in range(2))
    dealing = mean_time(game, lambda state, seat: state.resample(seat, 0))
    replaying = mean_time(game, replay)
    return (
        f"{name}: search {ours * 1e3:.1f} ms a move"
        + "".join(f", {other / ours:.2f} of the other's speed" for other in theirs)
        + f", tracing {tracing / ours:.0%} of it; resample {dealing * 1e3:.1f} ms,"
        f" a replay from the start {replaying * 1e3:.0f} ms"
        f" and found for {sum(found)} of {len(found)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--against", type=Path, help="another checkout of Tabletop")
    parser.add_argument("--search", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.search:
        return print(search_time(options.search))
    for name in options.games:
        print(report(name, options.against), flush=True)


if __name__ == "__main__":
    main()
