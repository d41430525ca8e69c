"""Setting up a table by hand, for tests, scenarios and scoring a game played on paper."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain
from typing import Any

from tabletop import ir
from tabletop.backends.memory_layout import UNORDERED, UP
from tabletop.backends.python.machine import Machine
from tabletop.errors import LoadError, Problem, Span, UsageError, no_such_seat, unknown
from tabletop.language.symbols import costs
from tabletop.language.symbols.literals import constant
from tabletop.source.nodes import Node

Trail = tuple[str | int, ...]  # the keys and indexes that lead to a part of a position
_KEYS = ("zones", "variables", "active", "first_player", "phase")


class BadPosition(UsageError):
    """The position cannot be laid out, because of the value at `trail` or, `in_key`, its key."""

    trail: Trail = ()
    in_key = False

    def within(self, position: Node) -> Problem:
        """As a problem at that place in the position's file."""
        for key in self.trail:
            position = position.items[key] if isinstance(key, int) else position[key]
        return self.at(position.named_at if self.in_key else position.span)


@contextmanager
def _blaming(trail: Trail, *, key: bool = False) -> Iterator[None]:
    try:
        yield
    except UsageError as error:
        blamed = BadPosition(error.reason, error.advice)
        blamed.code, blamed.trail, blamed.in_key = error.code, trail, key
        raise blamed from None


class _Arranger:
    def __init__(self, machine: Machine) -> None:
        self.machine, self.layout = machine, machine.layout
        self.ruleset = machine.code.ruleset
        self.symbols = self.ruleset.symbols
        self.laid: dict[str, int] = {}  # the first card of each name that the position names
        self.hosts: list[tuple[Trail, int, str]] = []
        self.spare: dict[str, list[int]] = {}
        for card, name in enumerate(machine.code.card_names):
            self.spare.setdefault(name.casefold(), []).append(card)

    def seat(self, seat: object) -> int:
        if str(seat) not in map(str, range(self.layout.players)):
            raise no_such_seat(repr(seat), self.layout.players)
        return int(str(seat))

    def by_seat(self, trail: Trail, per: ir.Per, given: Any) -> Iterator[tuple[int, Any, Trail]]:
        """Each seat with what it is given, and the trail to that. What is shared is seat 0's."""
        if per == "game":
            yield 0, given, trail
            return
        with _blaming(trail, key=True):
            if not isinstance(given, Mapping):
                raise UsageError(f'each player has their own "{trail[-1]}": give a map from seats')
        for key, item in given.items():
            with _blaming((*trail, key), key=True):
                seat = self.seat(key)
            yield seat, item, (*trail, key)

    def named(self, type: ir.Type, name: str, seat: int) -> int:
        """A text of the rules; or a zone or a square, of those that are shared or this seat's."""
        layout, kinds = self.layout, type.kinds or range(len(self.symbols.zones))
        values: Iterable[int] = [layout.zone_id(kind, seat) for kind in kinds]
        if type == ir.TEXT:
            values = (at for at, text in enumerate(layout.program.texts) if len(text.parts) == 1)
        elif type == ir.SQUARE:
            grids = [(zone, grid) for zone in values if (grid := layout.zones[zone].grid)]
            values = (z * ir.MAX_SLOTS + at for z, grid in grids for at in range(len(grid.cells)))
        known = {str(layout.plain(type, value)): value for value in reversed([*values])}
        if name not in known:
            raise unknown(type.kind, name, known)
        return known[name]

    def number(self, array: ir.Array, value: Any, seat: int) -> int:
        if array.type == ir.PLAYER and value is not None:
            return self.seat(value)
        if array.type == ir.CARD and value is not None:
            names = self.machine.code.card_names
            if (card := self.laid.get(str(value).casefold())) is None:
                raise unknown(
                    "card of this position", str(value), (names[c] for c in self.laid.values())
                )
            return card
        if array.type in (ir.ZONE, ir.SQUARE, ir.TEXT) and value is not None:
            return self.named(array.type, str(value), seat)
        node = Node.of(value, Span(""))
        try:
            if self.symbols.is_cost(array.type):
                resources = self.symbols.word_lists["resource"]
                node = Node(costs.wording(costs.read(node, resources), resources), node.span)
            return constant(node, array.type)
        except LoadError as error:
            problem = error.problems[0]
            raise UsageError(f"{array.name}: {problem.message}", problem.advice) from None

    def store(self, trail: Trail, array: ir.Array, index: int, value: Any) -> None:
        with _blaming(trail):
            number = self.number(array, value, 0 if array.per == "card" else index)
        if not array.fixed:
            self.machine.memory[self.layout.offsets[array] + index] = number
        elif number != self.machine.load(array, index):
            with _blaming(trail, key=True):
                raise UsageError(f'nothing in this game changes "{array.name}"')

    def zone(self, name: str, given: Any) -> None:
        with _blaming(("zones", name), key=True):
            if (kind := self.symbols.zone_kind(name)) is None:
                raise unknown("zone", name, (zone.name for zone in self.symbols.zones))
        for owner, cards, trail in self.by_seat(
            ("zones", name), self.symbols.zones[kind].per, given
        ):
            with _blaming(trail, key=True):
                if not isinstance(cards, list | tuple):
                    raise UsageError(f'"{name}" needs a list of cards')
            zone = self.layout.zone_id(kind, owner)
            grid = self.layout.zones[zone].grid
            slot = grid.middle if grid and grid.grows else 0
            for index, entry in enumerate(cards):
                if grid and isinstance(entry, Mapping) and self.names_a_square(entry):
                    with _blaming((*trail, index, "square")):
                        if (square := str(entry["square"]).lower()) not in grid.names:
                            raise unknown("square", square, grid.names)
                    slot = grid.names.index(square)
                    entry = {key: value for key, value in entry.items() if key != "square"}
                if by_slot := bool(grid) or None in cards:
                    self.clear((*trail, index), zone, slot)
                if entry is not None:
                    self.card((*trail, index), zone, slot if by_slot else ir.NONE, entry)
                slot += 1

    def names_a_square(self, entry: Mapping[str, Any]) -> bool:
        return "square" in entry.keys() - self.symbols.traits.keys() - self.symbols.variables.keys()

    def clear(self, trail: Trail, zone: int, slot: int) -> None:
        """Make a gap at a slot. A card that started there goes to the box."""
        kind, cards = self.layout.zones[zone], self.machine.zones[zone]
        with _blaming(trail):
            if not kind.gaps:
                raise UsageError(f'"{kind.name}" has no gaps, so it cannot hold null')
            if slot >= (len(cards) if kind.grid else self.layout.program.most_slots):
                raise UsageError(f'"{kind.name}" has no room for place {slot + 1}')
        if slot < len(cards) and cards[slot] != ir.NONE:
            self.machine.put(cards[slot], 0, ir.NONE, ir.FACE_USUAL, ir.NONE)

    def attach(self) -> None:
        """Give each attachment the first card of its host's name that can have one."""
        layout, names = self.layout, self.machine.code.card_names
        zones = (
            cards for at, cards in enumerate(self.machine.zones) if layout.zones[at].attachments
        )
        able = {names[c].casefold(): c for c in reversed([*chain(*zones)]) if c != ir.NONE}
        for trail, card, host in self.hosts:
            with _blaming(trail):
                if layout.kinds[self.machine.where[card]] != self.symbols.attached:
                    raise UsageError('only a card in "attached" has a host')
                if host.casefold() not in able:
                    raise unknown(
                        "card that can be a host", host, (names[c] for c in able.values())
                    )
            if (offset := layout.offsets.get(self.symbols.internals["host"])) is not None:
                self.machine.memory[offset + card] = able[host.casefold()]

    def take(self, name: str) -> int:
        if name.casefold() not in self.spare:
            raise unknown("card", name, (design.name for design in self.ruleset.designs))
        if not self.spare[name.casefold()]:
            raise UsageError(f'there are no more copies of "{name}"')
        card = self.spare[name.casefold()].pop(0)
        self.laid.setdefault(name.casefold(), card)
        return card

    def card(self, trail: Trail, zone: int, slot: int, given: Any) -> None:
        entry = given if isinstance(given, Mapping) else {"name": given}
        with _blaming((*trail, "name") if entry is given else trail):
            card = self.take(str(entry.get("name")))
        self.machine.put(card, zone, slot, ir.FACE_USUAL, ir.NONE)
        arrays = self.symbols.traits | self.symbols.variables
        arrays = {name: array for name, array in arrays.items() if array.per == "card"}
        for key, value in entry.items():
            if key == "face_up":
                self.machine.flags[card] = UP if value else 0
            elif key == "host" and key not in arrays:
                self.hosts.append(((*trail, key), card, str(value)))
            elif key not in arrays:
                with _blaming((*trail, key), key=True):
                    raise unknown("trait or mark", key, [*arrays, "face_up"])
            elif key != "name":
                self.store((*trail, key), arrays[key], card, value)

    def variable(self, name: str, given: Any) -> None:
        known = {key: array for key, array in self.symbols.variables.items() if array.per != "card"}
        with _blaming(("variables", name), key=True):
            if (array := known.get(name)) is None:
                raise unknown("variable", name, known)
        for seat, value, trail in self.by_seat(("variables", name), array.per, given):
            self.store(trail, array, seat % self.layout.count(array.per), value)


def arrange(machine: Machine, position: Mapping[str, Any]) -> None:
    """Lay a position out, or raise `BadPosition`.

    Cards that it does not name stay where they start, under any that it does.
    """
    for key in position.keys() - set(_KEYS):
        with _blaming((key,), key=True):
            raise unknown("part of a position", key, _KEYS)
    arranger = _Arranger(machine)
    for name, given in position.get("zones", {}).items():
        arranger.zone(name, given)
    arranger.attach()
    for name, given in position.get("variables", {}).items():
        arranger.variable(name, given)
    for card in (card for cards in arranger.spare.values() for card in cards):
        if machine.layout.kinds[machine.where[card]] in machine.layout.program.shuffled:
            machine.flags[card] = UNORDERED
    internals, stages = arranger.symbols.internals, arranger.ruleset.stages
    for name, stand_in in (("active", "first_player"), ("first_player", "active")):
        key = name if name in position else stand_in
        with _blaming((key,)):  # never nobody: compiled games count on that
            seat = arranger.seat(position.get(key, 0))
        arranger.store((key,), internals[name], 0, seat)
    with _blaming(("phase",)):
        if (phase := position.get("phase")) is not None and phase not in stages:
            raise unknown("phase", phase, stages)
    arranger.store(("phase",), internals["stage"], 0, 1 if phase is None else stages[phase])
