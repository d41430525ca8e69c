"""What the bot loses a hand in Blackjack, against the best strategy.

Each choice is charged what it is worth less than the best one, by exact values. In expectation a
hand's charges add up to the bot's loss, and they hold none of the luck of the draw. The chips
that it really won are printed as a check on the values. The bot `best` plays by those values.
"""

import argparse
import random
from statistics import fmean

from _entrants import load, make, warm_up
from _estimates import with_interval
from thumbs.glance import Glance
from thumbs.pack import read

import tabletop

from .blackjack_values import best_for_a_deal, hitting, standing

GAME, DEALS = "blackjack", 2000


def worth_of_moves(seat: tabletop.Seat) -> dict[str, float]:
    glance = Glance(seat, seat.moves())
    hand = tuple(sorted(card.pips for card in read(glance.hand)))
    [upcard] = read(card for card in glance.cards("dealer") if card["face_up"])
    return {"Hit": hitting(hand, upcard.pips), "Stand": standing(hand, upcard.pips)}


class Best(tabletop.Bot):
    def choose(self, seat: tabletop.Seat) -> tabletop.Move:
        worth = worth_of_moves(seat)
        return max(seat.moves(), key=lambda move: worth[move.value])


def play(bot: tabletop.Bot, deal: int) -> tuple[float, int]:
    """The regret of one hand, and the chips won."""
    state, regret = load(GAME).start(1, deal), 0.0
    while not state.over:
        seat = tabletop.Seat(state, 0)
        worth, move = worth_of_moves(seat), bot.choose(seat)
        regret += max(worth.values()) - worth[move.value]
        state.play(0, move)
    return regret, state.scores[0]


def measure(given: argparse.Namespace) -> None:
    if given.bot != "best":
        warm_up(GAME, given.bot, 1)
    chance, hands = random.Random(given.seed), []
    for _ in range(given.deals or DEALS):
        seed, deal = chance.getrandbits(32), chance.getrandbits(32)
        hands.append(play(Best() if given.bot == "best" else make(GAME, given.bot, seed), deal))
    regrets, chips = zip(*hands, strict=True)
    best = best_for_a_deal()
    print(
        f"blackjack: over {len(hands)} hands, {given.bot} loses {with_interval(regrets, 4, '')}"
        f" a hand against the best strategy, which makes {best:+.4f}\n"
        f"  so it should make {best - fmean(regrets):+.4f}, and it made {with_interval(chips, 4)}"
    )
