"""Sets, runs and deadwood, for both kinds of rummy."""

from functools import lru_cache
from itertools import combinations

from .pack import Card


def is_meld(cards) -> bool:
    ranks, suits = sorted(card.low for card in cards), {card.suit for card in cards}
    run = len(suits) == 1 and ranks[-1] - ranks[0] == len(ranks) - 1
    return len(ranks) >= 3 and (run or ranks[0] == ranks[-1])


def arrange(cards) -> tuple[int, tuple[tuple[Card, ...], ...]]:
    """The least deadwood, and melds of three to five cards that leave it."""
    return _arrange(tuple(sorted(cards, key=lambda card: (card.low, card.suit))))


@lru_cache(maxsize=50_000)
def _arrange(cards):
    if not cards:
        return 0, ()
    first, rest = cards[0], cards[1:]
    left, melds = _arrange(rest)
    best = left + first.pips, melds
    alike = [card for card in rest if card.rank == first.rank]
    suited = [card for card in rest if card.suit == first.suit]
    for more in (
        *combinations(alike, 2),
        *combinations(alike, 3),
        *(suited[:n] for n in (2, 3, 4)),
    ):
        if is_meld(meld := (first, *more)):
            left, melds = _arrange(tuple(card for card in rest if card not in more))
            if left < best[0]:
                best = left, (meld, *melds)
    return best


def loose(cards) -> list[Card]:
    melded = {card for meld in arrange(cards)[1] for card in meld}
    return [card for card in cards if card not in melded]


def deadwood(cards, without: Card | None = None) -> int:
    return arrange(card for card in cards if card != without)[0]


def burden(cards, without: Card, gone, hope: float) -> float:
    """The deadwood after a discard, less `hope` of a pair's worth for each card that melds it."""
    kept = loose([card for card in cards if card != without])
    total = sum(card.pips for card in kept)
    for one, other in combinations(kept, 2):
        if one.rank == other.rank:
            outs = 4 - sum(card.rank == one.rank for card in {*gone, *cards})
        elif one.suit == other.suit and abs(one.low - other.low) <= 2:
            ends = range(max(max(one.low, other.low) - 2, 1), min(min(one.low, other.low) + 3, 14))
            outs = len(set(ends) - {card.low for card in (*gone, *cards) if card.suit == one.suit})
        else:
            continue
        total -= hope * outs * (one.pips + other.pips + 8)
    return total
