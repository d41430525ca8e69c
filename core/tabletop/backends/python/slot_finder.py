"""Finding a card in a big zone without reading the zone from its start each time."""

from __future__ import annotations

BIG_ZONE = 128  # below this, `list.index` is faster
_DRIFT = 128  # how far a card is looked for from where it was last listed
_MISSES = 8  # a listing costs about as much as this many searches


class SlotFinder:
    """Keeps where cards lay. That is only a guess, so nothing need tell it when they move."""

    __slots__ = ("_listed", "_misses")

    def __init__(self) -> None:
        self._listed: dict[int, int] = {}
        self._misses = 0

    def find(self, cards: list[int], card: int) -> int:
        """The same as `cards.index(card)`."""
        guess = self._listed.get(card, 0)
        if guess < len(cards) and cards[guess] == card:
            return guess
        try:
            return cards.index(card, max(guess - _DRIFT, 0), guess + _DRIFT)
        except ValueError:
            self._misses += 1
        if self._misses % _MISSES == 0:
            self._listed.update(zip(cards, range(len(cards)), strict=True))
        return cards.index(card)
