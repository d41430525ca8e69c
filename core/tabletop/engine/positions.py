"""Setting up a table by hand, for tests, scenarios and scoring a game played on paper."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from tabletop import ir
from tabletop.backends.memory_layout import UNORDERED, UP
from tabletop.backends.python.machine import Machine
from tabletop.errors import LoadError, Span, UsageError, suggest
from tabletop.language.symbols.literals import constant
from tabletop.source.nodes import Node

_KEYS = ("zones", "variables", "active", "first_player", "phase")


def _unknown(kind: str, name: object, known: Any) -> UsageError:
    return UsageError(f'no {kind} is called "{name}"; {suggest(str(name), known)}'.rstrip("; "))


class _Arranger:
    def __init__(self, machine: Machine) -> None:
        self.machine, self.layout = machine, machine.layout
        self.ruleset = machine.code.ruleset
        self.symbols = self.ruleset.symbols
        self.spare: dict[str, list[int]] = {}
        for card, design in enumerate(self.symbols.traits["name"].start):
            self.spare.setdefault(self.ruleset.designs[design].name.casefold(), []).append(card)

    def seat(self, seat: object) -> int:
        if str(seat) not in map(str, range(self.layout.players)):
            raise UsageError(
                f"there is no seat {seat!r}; seats go from 0 to {self.layout.players - 1}"
            )
        return int(str(seat))

    def by_seat(self, name: str, given: Any) -> list[tuple[int, Any]]:
        if not isinstance(given, Mapping):
            raise UsageError(f'each player has their own "{name}": give a map from seats')
        return [(self.seat(seat), item) for seat, item in given.items()]

    def store(self, array: ir.Array, index: int, value: Any) -> None:
        try:
            number = (
                self.seat(value)
                if array.type == ir.PLAYER and value is not None
                else constant(Node.of(value, Span("")), array.type)
            )
        except LoadError as error:
            problem = error.problems[0]
            raise UsageError(
                f"{array.name}: {problem.message}; {problem.hint}".rstrip("; ")
            ) from None
        if not array.fixed:
            self.machine.memory[self.layout.offsets[array] + index] = number
        elif number != self.machine.load(array, index):
            raise UsageError(f'nothing in this game changes "{array.name}"')

    def zone(self, name: str, given: Any) -> None:
        if (kind := self.symbols.zone_kind(name)) is None:
            raise _unknown("zone", name, (zone.name for zone in self.symbols.zones))
        for owner, cards in (
            [(0, given)] if self.symbols.zones[kind].per == "game" else self.by_seat(name, given)
        ):
            if not isinstance(cards, list | tuple):
                raise UsageError(f'"{name}" needs a list of cards')
            for entry in cards:
                self.card(
                    self.layout.zone_id(kind, owner),
                    entry if isinstance(entry, Mapping) else {"name": entry},
                )

    def card(self, zone: int, entry: Mapping[str, Any]) -> None:
        machine, name = self.machine, str(entry.get("name"))
        if name.casefold() not in self.spare:
            raise _unknown("card", name, (design.name for design in self.ruleset.designs))
        if not self.spare[name.casefold()]:
            raise UsageError(f'there are no more copies of "{name}"')
        card = self.spare[name.casefold()].pop(0)
        machine.put(card, zone, ir.NONE, ir.FACE_USUAL, ir.NONE)
        arrays = {
            k: a
            for k, a in (self.symbols.traits | self.symbols.variables).items()
            if a.per == "card"
        }
        for key, value in entry.items():
            if key == "face_up":
                machine.flags[card] = UP if value else 0
            elif key not in arrays:
                raise _unknown("trait or mark", key, [*arrays, "face_up"])
            elif key != "name":
                self.store(arrays[key], card, value)

    def variable(self, name: str, given: Any) -> None:
        known = {key: array for key, array in self.symbols.variables.items() if array.per != "card"}
        if (array := known.get(name)) is None:
            raise _unknown("variable", name, known)
        for seat, value in [(0, given)] if array.per == "game" else self.by_seat(name, given):
            self.store(array, seat % self.layout.count(array.per), value)


def arrange(machine: Machine, position: Mapping[str, Any]) -> None:
    """Lay a position out. Cards that it does not name stay where they start, under any that it
    does.
    """
    for key in position.keys() - set(_KEYS):
        raise _unknown("part of a position", key, _KEYS)
    arranger = _Arranger(machine)
    for name, given in position.get("zones", {}).items():
        arranger.zone(name, given)
    for name, given in position.get("variables", {}).items():
        arranger.variable(name, given)
    for card in (card for cards in arranger.spare.values() for card in cards):
        if machine.layout.kinds[machine.where[card]] in machine.layout.program.shuffled:
            machine.flags[card] = UNORDERED
    internals, stages = arranger.symbols.internals, arranger.ruleset.stages
    arranger.store(internals["active"], 0, position.get("active", position.get("first_player", 0)))
    arranger.store(
        internals["first_player"], 0, position.get("first_player", position.get("active", 0))
    )
    if (phase := position.get("phase")) is not None and phase not in stages:
        raise _unknown("phase", phase, stages)
    arranger.store(internals["stage"], 0, 1 if phase is None else stages[phase])
