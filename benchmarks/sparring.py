"""How far a bot is ahead of the rule-of-thumb players in `thumbs/`, with 95% intervals.

Each deal is played once for each seat or team, with the bot there and the rule of thumb elsewhere.
The lead is the bot's score less the others' mean, signed so that more is better, and averaged over
those games. The interval is Student's, over deals. The luck of the cards cancels within a deal: a
bot that plays as the rule of thumb does (`--bots thumb`) leads by exactly 0 in each. Subtracting
the game of thumbs alone would change nothing, as its leads sum to 0 over the seats.

In a co-operative game, a table of the bot is compared with a table of thumbs on the same deal.
Reversi has no chance, so a deal is its first four moves, made at random.

Rivals who win together share the win. Budgets are CPU time, and so is the time for a deal.
The default size only shows the direction.
"""

from __future__ import annotations

import argparse
import random
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean
from typing import NamedTuple

from _entrants import load, make, warm_up
from _estimates import with_interval
from thumbs import THUMBS

import tabletop

RANDOM_OPENING = {"reversi": 4}
HEADINGS = (
    "Game",
    "Players",
    "Bot",
    "Deals",
    "Lead (95%)",
    "Its score",
    "Thumb's score",
    "Wins",
    "Thumb's wins",
    "Seconds a deal",
)


class Result(NamedTuple):
    score: float
    thumb_score: float
    wins: float
    thumb_wins: float


def play(name: str, bot: str, side: Sequence[int], deal: int) -> tabletop.State:
    """One game, with the bot in the seats of `side`."""
    players, chance = THUMBS[name].players, random.Random(f"bots {deal}")
    state = load(name).start(players, deal)
    for _ in range(RANDOM_OPENING.get(name, 0)):
        state.play(state.waiting[0], chance.choice(state.moves(state.waiting[0])))
    bots = [
        make(name, bot if s in side else "thumb", chance.getrandbits(32)) for s in range(players)
    ]
    while not state.over:
        seat = state.waiting[0]
        moves = state.moves(seat)
        state.play(seat, bots[seat].choose(tabletop.Seat(state, seat)) if moves[1:] else moves[0])
    return state


def against(name: str, bot: str, side: range, deal: int) -> Result:
    state = play(name, bot, side, deal)
    scores, winners = state.scores, state.winners
    if len(side) == len(scores):
        thumbs = play(name, bot, (), deal)
        return Result(scores[0], thumbs.scores[0], bool(winners), bool(thumbs.winners))
    others = [seat for seat in range(len(scores)) if seat not in side]
    share = [(seat in winners) * len(side) / (len(winners) or 1) for seat in range(len(scores))]
    return Result(
        *(fmean(of[s] for s in seats) for of in (scores, share) for seats in (side, others))
    )


def mean_of(results: Sequence[Result]) -> Result:
    return Result(*map(fmean, zip(*results, strict=True)))


def rotate(name: str, bot: str, deal: int) -> tuple[Result, float]:
    """One deal from every side, and the CPU time that it took."""
    warm_up(name, bot, THUMBS[name].players)  # for a worker that was not forked
    began = time.process_time()
    result = mean_of([against(name, bot, side, deal) for side in THUMBS[name].sides()])
    return result, time.process_time() - began


def measure(name: str, bot: str, deals: list[int], jobs: int) -> tuple[object, ...]:
    warm_up(name, bot, THUMBS[name].players)
    if jobs == 1:
        played = [rotate(name, bot, deal) for deal in deals]
    else:
        with ProcessPoolExecutor(jobs) as pool:
            played = list(pool.map(partial(rotate, name, bot), deals))
    results, seconds = zip(*played, strict=True)
    entry, mean = THUMBS[name], mean_of(results)
    lead = with_interval([entry.sign * (one.score - one.thumb_score) for one in results])
    scores = f"{mean.score:.2f}", f"{mean.thumb_score:.2f}"
    wins = f"{mean.wins:.0%}", f"{mean.thumb_wins:.0%}"
    return (
        name,
        entry.players,
        f"`{bot}`",
        len(deals),
        lead,
        *scores,
        *wins,
        f"{fmean(seconds):.2f}",
    )


def print_row(cells: Sequence[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--bots", nargs="+", default=["greedy"], metavar="BOT")
    parser.add_argument(
        "--games",
        nargs="+",
        choices=THUMBS,
        default=list(THUMBS),
        metavar="NAME",
        help=", ".join(THUMBS),
    )
    parser.add_argument("--deals", type=int, default=4, help="each is played from every side")
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    if min(given.deals, given.jobs) < 1:
        parser.error("--deals and --jobs must be at least 1")
    try:
        for bot in given.bots:
            make(given.games[0], bot, 0)
    except tabletop.UsageError as error:
        parser.error(str(error))
    chance = random.Random(given.seed)
    deals = [chance.getrandbits(32) for _ in range(given.deals)]
    print_row(HEADINGS)
    print_row(["---"] * len(HEADINGS))
    for name in given.games:
        for bot in given.bots:
            print_row(measure(name, bot, deals, given.jobs))


if __name__ == "__main__":
    main()
