"""The standard pack, with ranks as numbers."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from tabletop import Move

SUITS = ("clubs", "diamonds", "hearts", "spades")
JACK, QUEEN, KING, ACE = range(11, 15)


class Card(NamedTuple):
    rank: int
    suit: str

    @property
    def low(self) -> int:
        """The rank where aces are low."""
        return 1 if self.rank == ACE else self.rank

    @property
    def pips(self) -> int:
        return min(self.low, 10)


PACK = [Card(rank, suit) for rank in range(2, ACE + 1) for suit in SUITS]


@cache
def named(name: str) -> Card:
    rank, suit = name.split(" of ")
    return Card(int(rank) if rank.isdigit() else JACK + "JQKA".index(rank), suit)


def read(cards: Iterable[dict]) -> list[Card]:
    return [named(card["name"]) for card in cards]


def by_card(moves: Iterable[Move]) -> dict[Card, Move]:
    return {named(move.value): move for move in moves if move.kind == "card"}


def length(cards: Iterable[Card], suit: str) -> int:
    return sum(card.suit == suit for card in cards)
