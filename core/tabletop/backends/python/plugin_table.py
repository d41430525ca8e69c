"""What a plugin's function is given: the table, read-only and in the game's own words."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any

from tabletop import ir
from tabletop.backends.python.machine import Failure, Machine
from tabletop.plugins.api import describe_failure


class Card:
    """A card in play. Its name, current traits and variables are attributes."""

    __slots__ = ("_card", "_machine")

    def __init__(self, machine: Machine, card: int) -> None:
        self._machine, self._card = machine, card

    def __getattr__(self, name: str) -> Any:
        symbols = self._machine.code.ruleset.symbols
        array = symbols.traits.get(name) or symbols.variables.get(name)
        if array is None or array.per != "card":
            raise AttributeError(f'a card has no "{name}"')
        return _read(self._machine, array, self._card)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Card) and other._card == self._card

    def __hash__(self) -> int:
        return self._card


class Table:
    """The game as a function finds it. `you` is the seat that it is worked out for."""

    __slots__ = ("_machine", "players", "you")

    def __init__(self, machine: Machine, you: int) -> None:
        self._machine, self.you, self.players = machine, you, machine.layout.players

    def zone(self, name: str, owner: int | None = None) -> tuple[Card, ...]:
        """A zone's cards, bottom or left first. A shuffled zone's order means nothing."""
        machine = self._machine
        if (kind := machine.code.ruleset.symbols.zone_kind(name)) is None:
            raise KeyError(f'no zone is called "{name}"')
        cards = machine.zones[machine.layout.zone_id(kind, self.you if owner is None else owner)]
        return tuple(Card(machine, card) for card in cards if card != ir.NONE)

    def variable(self, name: str, owner: int | None = None) -> Any:
        """The value of a variable of the game, of a player or of their team."""
        machine = self._machine
        array = machine.code.ruleset.symbols.variables[name]
        holders = machine.layout.count("card" if array.per == "card" else "player")
        return _read(machine, array, (self.you if owner is None else owner) % holders)


def _read(machine: Machine, array: ir.Array, holder: int) -> Any:
    """A card's or a seat's value. The same seats know it as when the rules read it."""
    if array.role == "trait" or (array.per == "card" and array.seen_by == "owner"):
        _narrow(machine, machine.seen_by(holder))
    elif array.seen_by != "everyone":
        _narrow(machine, 1 << holder if array.seen_by == "owner" else 0)
    index = holder % machine.layout.count(array.per)
    return _plain(machine, array.type, machine.load(array, index))


def _narrow(machine: Machine, seen_by: int) -> None:
    if not seen_by & ir.ONLOOKER:
        machine.witnesses &= seen_by


def _plain(machine: Machine, type: ir.Type, value: int) -> Any:
    is_card = type == ir.CARD and value != ir.NONE
    return Card(machine, value) if is_card else machine.layout.plain(type, value)


def call_back(call: ir.Callback, machine: Machine, you: int, *args: int | Sequence[int]) -> int:
    """Run a plugin's function. Whatever goes wrong in it is a failure of the calling step.

    It leaves in `machine.witnesses` those who see all that it read and every card that it took, as
    a bit mask: -1 if none of that is hidden, or if the function is `public`.
    """
    function = machine.code.ruleset.symbols.words.functions[call.function].word
    values = [
        _plain(machine, type, arg)
        if isinstance(arg, int)
        else tuple(_plain(machine, type, x) for x in arg)
        for type, arg in zip(call.types, args, strict=True)
    ]
    machine.witnesses = -1
    for type, arg in zip(call.types, args, strict=True):
        if type == ir.CARD:
            for card in [arg] if isinstance(arg, int) else arg:
                if card != ir.NONE:
                    _narrow(machine, machine.seen_by(card))
    try:
        result = function.run(Table(machine, you), *values)
        result = int(bool(result)) if function.gives == "truth" else operator.index(result)
        if not -(2**63) <= result < 2**63:
            raise OverflowError("its result is too large")
    except Exception as error:
        raise Failure(call.site, describe_failure(error)) from error
    if function.public:
        machine.witnesses = -1
    return machine.witnesses if call.gives_witnesses else int(result)
