"""How well a bot plays by outside standards, with 95% intervals. Budgets are CPU time.

- gin-rummy: against OpenSpiel's simple Gin Rummy bot.
- hearts: against OpenSpiel's ISMCTS, which gets as long for a move as the bot's `seconds`.
- blackjack: what it loses against the best strategy, which is computed exactly.
- kuhn-poker, leduc-poker: what a best response wins from it.

Each file in `refereeing/` gives its method. Beside the bots, `--bot` takes `thumb` in the first
two, `best` in Blackjack and `uniform` in poker. The default sizes only show the direction.
"""

import argparse
import re
import sys
from functools import partial

from refereeing import blackjack, gin_rummy, hearts, poker

import tabletop

PARTS = {
    "gin-rummy": gin_rummy.measure,
    "hearts": hearts.measure,
    "blackjack": blackjack.measure,
    **{name: partial(poker.measure, name) for name in poker.CARDS},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--bot", default="greedy")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--deals", type=int, help="by default, a few; 2,000 in Blackjack")
    parser.add_argument("--samples", type=int, default=20, help="seeds at each state in poker")
    parser.add_argument("--seconds", type=float, help="for OpenSpiel's ISMCTS; the bot's, or 0.2")
    parser.add_argument("--exploration", type=float, default=14.0, help="OpenSpiel's uct_c")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    if any(size is not None and size <= 0 for size in (given.deals, given.samples, given.seconds)):
        parser.error("--deals, --samples and --seconds must be above 0")
    if given.seconds is None:
        budget = re.search(r"\bseconds=(\d*\.?\d+(e-?\d+)?)", given.bot)
        given.seconds = float(budget[1]) if budget else 0.2
    try:
        for name in given.only:
            PARTS[name](given)
            sys.stdout.flush()
    except tabletop.UsageError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
