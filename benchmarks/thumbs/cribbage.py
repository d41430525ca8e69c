"""Cribbage: keep the best four, mind whose crib it is, peg what you can, and avoid 5 and 21."""

from collections import Counter
from functools import cache
from itertools import combinations
from math import prod

from .pack import JACK, by_card, read


def choose(glance):
    moves, hand = by_card(glance.moves), read(glance.hand)
    if glance.view["phase"] == "The crib":
        sign = 1 if glance.variables["dealer"] == glance.me else -1

        def worth(given):
            return shows([card for card in hand if card not in given]) + sign * shows(given)

        given = max(combinations(hand, len(hand) - 4), key=worth)
        return next(moves[card] for card in given if card in moves)
    pile = [card.low for card in read(glance.cards("pile"))]
    return moves[max(moves, key=lambda card: pegs(card, pile, glance.variables["total"], hand))]


def shows(cards):
    """What the cards count with an average starter."""
    ranks = [card.low for card in cards]
    flush = 4 * (len(cards) == 4 and len({card.suit for card in cards}) == 1)
    counted = sum(count(tuple(sorted([*ranks, starter]))) for starter in range(1, 14))
    return counted / 13 + flush + ranks.count(JACK) / 4


@cache
def count(ranks):
    pips, held = [min(rank, 10) for rank in ranks], Counter(ranks)
    fifteens = sum(sum(some) == 15 for size in range(2, 6) for some in combinations(pips, size))
    runs = (n * prod(held[low + i] for i in range(n)) for n in (5, 4, 3) for low in held)
    longest = next((points for points in runs if points), 0)
    return 2 * fifteens + sum(n * (n - 1) for n in held.values()) + longest


def pegs(card, pile, total, hand):
    ranks, total = [*pile, card.low], total + card.pips
    tails = [ranks[-size:] for size in range(1, len(ranks) + 1)]
    alike = max(len(tail) for tail in tails if len(set(tail)) == 1)
    run = max(len(t) for t in tails if len(set(t)) == len(t) == max(t) - min(t) + 1)
    points = 2 * (total in (15, 31)) + alike * (alike - 1) + run * (run >= 3)
    risk = 1.2 * (total in (5, 21)) + 0.4 * (5 < total < 15 or 21 < total < 31)
    risk += 0.7 * (bool(pile) and 0 < abs(pile[-1] - card.low) <= 2 and total < 28)
    paired = sum(own.rank == card.rank for own in hand) > 1  # if they pair it, we make three
    return points - risk + 0.3 * paired + card.pips / 30
