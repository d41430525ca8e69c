"""The moves open to a seat, named so that they tell it nothing that it may not know."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from tabletop.engine.machine import Machine
from tabletop.engine.wording import Wording
from tabletop.language import ir
from tabletop.language.cardsets import shown

Target = tuple[str, int | None, int]


@dataclass(frozen=True, slots=True)
class Move:
    """Something that a seat can do now.

    `key` names it in a record. `target` is a card's zone, owner and slot. `kind` is `card`,
    `number`, `player`, `word`, `option` or `pass`; `value` is the card's name if it is seen, the
    number, seat or word, or the option's words.
    """

    key: str
    label: str
    target: Target | None
    kind: str
    value: str | int | None

    def __str__(self) -> str:
        return self.label


class MoveMaker:
    """Makes one seat's moves, and keeps them: the same ones come up again and again."""

    def __init__(self, wording: Wording) -> None:
        self.wording = wording
        self._names = wording.code.card_names
        self._made: dict[tuple[object, ...], Move] = {}

    def moves(self, machine: Machine, seat: int) -> dict[str, tuple[Move, int, int]]:
        """Each move by its key, with the group and value that play it."""
        answers, pause, made = machine.options(seat), machine.stack[0][0], self._made
        groups = machine.layout.program.pauses[pause].groups  # type: ignore[union-attr]
        labels = machine.described and {
            index: self.wording.text(text[0], machine.with_sight(text[0], text[1:]))
            for index, text in machine.described.items()
        }
        if len(made) > 50_000:
            made.clear()
        found, sight = {}, self.wording.sight
        for index, value in answers:
            known: tuple[Any, ...] = (pause, index, labels.get(index), value)
            if groups[index].type is ir.CARD:
                zone = machine.where[value]
                name = self._names[value] if machine.seen_by(value) & sight else None
                known = (pause, index, known[2], name, zone, machine.zones[zone].index(value))
            if (move := made.get(known)) is None:
                label = groups[index].label if known[2] is None else known[2]
                move = made[known] = self._make(groups[index], label, *known[3:])
            found[move.key] = move, index, value
        return found

    def _make(self, group: ir.Group, label: str, value: Any, zone: int = 0, slot: int = 0) -> Move:
        if group.kind != "value":
            return Move(group.key, label, None, group.kind, label)
        wording, target, plain = self.wording, None, value
        if group.type is ir.CARD:
            name, owner = wording.place(zone)
            target, key = (
                (name, owner, slot),
                f"{name}{'' if owner is None else f'.{owner}'}.{slot}",
            )
            words = str(value or f"Face-down {wording.noun}")
            if not value or owner != wording.viewer or wording.layout.zones[zone].layout != "hand":
                words += f" ({wording.zone(zone).removeprefix('the ')}, {slot + 1})"
        else:
            plain = shown(group.type, value)
            key, words = str(plain), str(wording.value(group.type, value))
        return Move(
            f"{group.key}:{key}", f"{label} {words}".strip(), target, group.type.kind, plain
        )
