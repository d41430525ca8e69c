"""What is taken as given while an ability is judged."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from tabletop import ir
from tabletop.checking.idle.value_sets import ANY, FEW, TRUTHS, Values, among, from_bits


class Fact(Enum):
    """What may be relied on. Leaving one out shows whether it is why an ability is idle."""

    ITSELF = auto()  # going through its own zone, a card meets itself
    HOME = auto()  # it lies in no other kind of zone
    SUPPLY = auto()  # no more cards pass a test than the game has
    VARIETY = auto()  # a list without repeats has no more items than there are values
    OWN = auto()  # it has its own traits
    PRINTED = auto()  # cards have only the traits that are printed on some card
    NEIGHBOURS = auto()  # it has at most two in a row


class Tables:
    """The game's arrays as they start, read for many indexes at once."""

    def __init__(self, program: ir.Program, players: range) -> None:
        self.program = program
        self.players = Values(players[0], players[-1])
        self.cards = Values(0, program.card_count - 1)
        self._places: dict[ir.Array, dict[int, int]] = {}
        self._read: dict[tuple[ir.Array, Values], Values] = {}

    def read(self, array: ir.Array, indexes: Values) -> Values:
        if (array, indexes) not in self._read:
            inside = indexes.meet(Values(0, len(array.start) - 1))
            if inside.size <= FEW:
                found = [array.start[index] for index in inside.listed()]
            else:
                bits = inside.window(0, inside.high)
                found = [value for value, at in self._where(array).items() if at & bits]
            self._read[array, indexes] = among(found) if found else ANY
        return self._read[array, indexes]

    def indexes_of(self, array: ir.Array, wanted: Values) -> Values:
        places = self._where(array)
        values = wanted.listed() if wanted.size <= FEW else filter(wanted.has, places)
        return from_bits(0, sum(places.get(value, 0) for value in values))

    def _where(self, array: ir.Array) -> dict[int, int]:
        """For each value, a bit for each index that has it."""
        if array not in self._places:
            places = self._places[array] = {}
            for index, value in enumerate(array.start):
                places[value] = places.get(value, 0) | 1 << index
        return self._places[array]

    def possible(self, array: ir.Array) -> Values:
        """All that a step could put in an array."""
        if array.role == "internal" or not array.shown:  # ours may hold more than their type
            return ANY
        if array.type.words:
            return Values(ir.NONE, len(array.type.words) - 1)
        return TRUTHS if array.type == ir.TRUTH else ANY


@dataclass(frozen=True, slots=True)
class Premises:
    """The `card` that has the ability, and the kind of zone that it lies in, if that is known.

    Traits are as printed, but for those that are `changed`, which can have any of those values.
    """

    tables: Tables
    card: int
    home: int | None
    changed: Mapping[ir.Array, Values]
    facts: frozenset[Fact] = frozenset(Fact)
