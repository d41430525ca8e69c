"""What a plugin's function is given: the table, read-only and in the game's own words."""

# The classes here share their private parts, as a card's public names are the game's to choose.
# ruff: noqa: SLF001

from __future__ import annotations

from typing import Any

from tabletop import ir
from tabletop.backends.memory_layout import UNORDERED, UP
from tabletop.backends.python.machine import Machine


class Card:
    """A card in play. Its name, current traits and variables are attributes.

    So are its `owner`, its `zone` and its `position` there from 1, unless the game's cards have
    something of their own by that name.
    """

    __slots__ = ("_card", "_found", "_reads", "_undrawn")

    def __init__(self, reads: Reads, card: int, found: ir.Found, *, undrawn: bool = False) -> None:
        self._reads, self._card, self._found, self._undrawn = reads, card, found, undrawn

    def __getattr__(self, name: str) -> Any:
        reads = self._reads
        machine, symbols = reads.machine, reads.machine.code.ruleset.symbols
        array = symbols.traits.get(name) or symbols.variables.get(name)
        if array is not None and array.per == "card":
            return reads.value(array, self._card)
        if name == "owner":
            return ir.PLAYER.plain(machine.layout.owners[reads.where(self)])
        if name == "zone":
            return reads.zone(reads.where(self))
        if name == "position":
            return reads.slot(self) + 1
        raise AttributeError(f'a card has no "{name}"')

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Card) and other._card == self._card

    def __hash__(self) -> int:
        return self._card


class Zone(tuple[Card, ...]):
    """A zone's cards, bottom or left first, with its `name` and its `owner` or None."""

    name: str
    owner: int | None
    _reads: Reads
    _zone: int


class Table:
    """The game as a function finds it. `you` is the seat that it is worked out for."""

    __slots__ = ("_reads", "players", "you")

    def __init__(self, reads: Reads, you: int) -> None:
        self._reads, self.you, self.players = reads, you, reads.machine.layout.players

    def zone(self, name: str, owner: int | None = None) -> Zone:
        """A zone's cards, bottom or left first. A shuffled zone's order means nothing."""
        machine = self._reads.machine
        if (kind := machine.code.ruleset.symbols.zone_kind(name)) is None:
            raise KeyError(f'no zone is called "{name}"')
        return self._reads.zone(machine.layout.zone_id(kind, self.you if owner is None else owner))

    def variable(self, name: str, owner: int | None = None) -> Any:
        """The value of a variable of the game, of a player or of their team."""
        machine = self._reads.machine
        array = machine.code.ruleset.symbols.variables[name]
        holders = machine.layout.count("card" if array.per == "card" else "player")
        return self._reads.value(array, (self.you if owner is None else owner) % holders)


class Reads:
    """All that one call of a function reads goes through this, and is noted.

    `witnesses` has the seats that see all of it, as when the rules read the same: -1 if nothing is
    hidden. The tracer knows more of who knows what, so it also gets the `loads` from arrays, and
    the zones whose `orders` the function could follow.
    """

    __slots__ = ("loads", "machine", "orders", "witnesses")

    def __init__(self, machine: Machine) -> None:
        self.machine, self.witnesses = machine, -1
        self.loads: dict[tuple[ir.Array, int], None] = {}
        self.orders: set[int] = set()

    def taken(self, type: ir.Type, value: int, found: ir.Found) -> Any:
        """A value that the function is called with. To take a card is to read its face."""
        if type == ir.CARD and value != ir.NONE:
            self._narrow(self.machine.seen_by(value))
        return self._plain(type, value, found)

    def value(self, array: ir.Array, holder: int) -> Any:
        """A card's or a seat's value."""
        machine = self.machine
        if array.role == "trait" or (array.per == "card" and array.seen_by == "owner"):
            self._narrow(machine.seen_by(holder))
        elif array.seen_by != "everyone":
            self._narrow(1 << holder if array.seen_by == "owner" else 0)
        index = holder % machine.layout.count(array.per)
        self.loads[array, index] = None
        is_shown = array.seen_by == "everyone" and array.shown
        found: ir.Found = "about" if is_shown else "earlier"
        return self._plain(array.type, machine.load(array, index), found)

    def zone(self, number: int) -> Zone:
        machine, layout = self.machine, self.machine.layout
        self.orders.add(number)
        zone = Zone(
            Card(self, card, "zone", undrawn=bool(machine.flags[card] & UNORDERED))
            for card in machine.zones[number]
            if card != ir.NONE
        )
        zone.name, zone._reads, zone._zone = layout.zones[number].name, self, number
        zone.owner = None if layout.owners[number] == ir.NONE else layout.owners[number]
        return zone

    def where(self, card: Card) -> int:
        """A card's zone. This and `slot` follow `read_place` in the language."""
        is_up = self.machine.flags[card._card] & UP
        if card._found == "earlier" or (card._found == "about" and not is_up):
            self._narrow(0)
        return self.machine.where[card._card]

    def slot(self, card: Card) -> int:
        number = self.where(card)
        self.orders.add(number)
        zone = self.machine.layout.zones[number]
        if zone.order == "private" and zone.seen_by != "everyone":
            self._narrow(0)
        return self.machine.slot(card._card)

    def card_number(self, card: Card) -> int:
        """The card that a function gave, if it may."""
        if card._reads is not self:
            raise ValueError("it gave a card that it kept from another call or another game")
        if card._undrawn:
            raise ValueError(
                "it gave a card of a shuffled zone, which has no order until it is drawn: "
                "have the function take that zone as one of its values"
            )
        return card._card

    def zone_number(self, zone: Zone) -> int:
        if getattr(zone, "_reads", None) is not self:
            raise ValueError("it gave a zone that is not from this call's table or cards")
        return zone._zone

    def _narrow(self, seen_by: int) -> None:
        if not seen_by & ir.ONLOOKER:
            self.witnesses &= seen_by

    def _plain(self, type: ir.Type, value: int, found: ir.Found) -> Any:
        is_card = type == ir.CARD and value != ir.NONE
        return Card(self, value, found) if is_card else self.machine.layout.plain(type, value)
