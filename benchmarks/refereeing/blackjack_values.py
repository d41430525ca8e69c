"""The exact worth of each choice in the bundled Blackjack, for one player and default options.

One fresh deck; hit or stand; the dealer stands on every 17 and does not peek; a tie is a push, and
21 in two cards is just 21. A card is its pips, with an ace as 1, and a hand is a sorted tuple.
"""

from collections import Counter
from functools import cache
from itertools import product
from math import perm

from tabletop.extras import require

PIPS = range(1, 11)


def total(hand: tuple[int, ...]) -> int:
    return sum(hand) + 10 * (1 in hand and sum(hand) <= 11)


def plus(hand: tuple[int, ...], card: int) -> tuple[int, ...]:
    return tuple(sorted((*hand, card)))


def copies_left(card: int, seen: tuple[int, ...]) -> int:
    return (16 if card == 10 else 4) - seen.count(card)


@cache
def dealer_endings(upcard: int):
    """Arrays over the sets of cards that the dealer can end with, the upcard apart.

    They hold the copies of each card, the number of orders that lead there, and the total.
    """
    drawing, ended = Counter({(): 1}), Counter()
    while drawing:
        before, drawing = drawing, Counter()
        for (drawn, orders), card in product(before.items(), PIPS):
            stands = total((upcard, *drawn, card)) >= 17
            (ended if stands else drawing)[plus(drawn, card)] += orders
    array = require("numpy", "lab").array
    copies = array([[drawn.count(card) for card in PIPS] for drawn in ended])
    return copies, array(list(ended.values())), array([total((upcard, *drawn)) for drawn in ended])


@cache
def ways_to_draw():
    """By the cards that there are, and the number that are drawn in order."""
    return require("numpy", "lab").array(
        [[float(perm(n, k)) for k in range(14)] for n in range(53)]
    )


@cache
def standing(hand: tuple[int, ...], upcard: int) -> float:
    copies, orders, totals = dealer_endings(upcard)
    ways, left = ways_to_draw(), [copies_left(card, (*hand, upcard)) for card in PIPS]
    odds = orders * ways[left, copies].prod(axis=1) / ways[sum(left), copies.sum(axis=1)]
    wins = (totals > 21) | (totals < total(hand))
    return float(odds[wins].sum() - odds[~wins & (totals > total(hand))].sum())


@cache
def hitting(hand: tuple[int, ...], upcard: int) -> float:
    """The hole card is unseen, so the next card is any of the unseen ones alike."""
    left = {card: copies_left(card, (*hand, upcard)) for card in PIPS}
    worth = sum(n * best(plus(hand, card), upcard) for card, n in left.items() if n)
    return worth / sum(left.values())


def best(hand: tuple[int, ...], upcard: int) -> float:
    return -1 if total(hand) > 21 else max(standing(hand, upcard), hitting(hand, upcard))


def best_for_a_deal() -> float:
    worth = 0.0
    for one, other, upcard in product(PIPS, repeat=3):
        ways = copies_left(one, ()) * copies_left(other, (one,)) * copies_left(upcard, (one, other))
        worth += ways * best(plus((one,), other), upcard)
    return worth / perm(52, 3)
