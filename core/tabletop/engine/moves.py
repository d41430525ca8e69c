"""The moves open to a seat, named so that they tell it nothing that it may not know."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from tabletop import ir
from tabletop.backends.memory_layout import PRIVATE
from tabletop.backends.python.machine import Answer, Machine
from tabletop.backends.python.slot_finder import BIG_ZONE
from tabletop.engine.shown_order import shown_order
from tabletop.engine.wording import WHOLE_ZONE, Wording
from tabletop.engine.wording import Target as Target
from tabletop.phrases import capital

MOST_KEPT = 20_000
_AS_SHOWN = object()  # keeps a move with a shown slot apart from any with a real one


@dataclass(frozen=True, slots=True)
class Move:
    """Something that a seat can do now.

    `key` names it among the seat's moves. `target` is the zone, owner and slot of a card or a
    square in the seat's view; for a whole zone the slot is -1. `kind` is `card`, `square`, `zone`,
    `number`, `player`, `word`, `text`, `option` or `pass`; `value` is the card's name if it is
    seen, the square's or zone's name, the number, seat or word, or the option's words.
    """

    key: str
    label: str
    target: Target | None
    kind: ir.TypeKind | Literal["option", "pass"]
    value: str | int | None

    def __str__(self) -> str:
        return self.label


class OpenMove(NamedTuple):
    """A move, with the answer that plays it."""

    move: Move
    group: int
    value: int


def recorded_key(machine: Machine, one: OpenMove) -> str:
    """A move's key in a record, which has its card's real slot and not the one that is shown."""
    key, target = one.move.key, one.move.target
    if target is None or one.move.kind != "card":
        return key
    if machine.zones[machine.where[one.value]][target[2]] == one.value:
        return key
    return f"{key.rpartition('.')[0]}.{machine.slot(one.value)}"


def find_recorded(machine: Machine, moves: dict[str, OpenMove], key: str) -> OpenMove | None:
    """The one of a seat's moves that a record means by this key."""
    if (likely := moves.get(key)) and recorded_key(machine, likely) == key:
        return likely
    return next((one for one in moves.values() if recorded_key(machine, one) == key), None)


def _around(move: Move, name: str) -> tuple[str, str]:
    """What a card's label has before its name, and after it: nothing, or its place."""
    placed = move.label.rfind(f"{name} (") if not move.label.endswith(name) else -1
    at = placed if placed >= 0 else max(0, move.label.rfind(name))
    return move.label[:at], move.label[at + len(name) :]


class MoveMaker:
    """Makes one seat's moves, and keeps them: the same ones come up again and again."""

    def __init__(self, wording: Wording) -> None:
        self.wording = wording
        self._made: dict[tuple[object, ...], tuple[str, OpenMove]] = {}
        self._hosts = wording.code.ruleset.symbols.internals.get("host")

    def moves(self, machine: Machine, seat: int) -> dict[str, OpenMove]:
        """Each move by its key."""
        found = self._by_name(machine, seat)
        if machine.layout.marks or self._hosts:
            self._tell_apart(machine, found)
        return found

    def _tell_apart(self, machine: Machine, found: dict[str, OpenMove]) -> None:
        """Add to labels a die's value, a host, and the marks in which copies on offer differ."""
        wording, forms = self.wording, dict[str, set[str | None]]()
        seen = [
            (key, one, str(one.move.value), machine.seen_by(one.value), machine.marks(one.value))
            for key, one in found.items()
            if one.move.kind == "card" and one.move.value
        ]
        for _, one, name, seen_by, marks in seen:
            forms.setdefault(name, set()).add(wording.marked(one.value, seen_by, marks, True))
        for key, one, name, seen_by, marks in seen:
            words = wording.marked(one.value, seen_by, marks, len(forms[name]) > 1)
            verb, where = _around(one.move, name)
            if self._hosts and (host := machine.load(self._hosts, one.value)) != ir.NONE:
                where = f" ({self._on(machine, host)})"
            if (label := f"{verb}{words}{where}") != one.move.label:
                found[key] = one._replace(move=replace(one.move, label=label))

    def _on(self, machine: Machine, host: int) -> str:
        wording, zone = self.wording, machine.where[host]
        name = wording.name(host, machine.seen_by(host)) or f"a {wording.noun}"
        return f"on {name}, {self._place(zone, machine.slot(host))}"

    def _place(self, zone: int, slot: int) -> str:
        where = self.wording.layout.square_name(zone, slot) or slot + 1
        return f"{self.wording.zone_label(zone).removeprefix('the ')}, {where}"

    def _by_name(self, machine: Machine, seat: int) -> dict[str, OpenMove]:
        answers, pause, made = machine.options(seat), machine.stack[0][0], self._made
        of_cards = machine.code.card_groups[pause]
        where, zones, flags = machine.where, machine.zones, machine.flags
        labels = {}
        for index, text in machine.described.items() if machine.described else ():
            labels[index] = self.wording.text(text[0], machine.with_sight(text[0], text[1:]))
        found: dict[str, OpenMove] = {}
        many = len(answers) >= BIG_ZONE
        for index, value in answers:
            known: tuple[Any, ...]  # all that the move depends on
            if of_cards[index]:
                zone = where[value]
                slot = machine.slot(value) if many else zones[zone].index(value)
                known = pause, index, value, zone, slot, flags[value]
            else:
                known = pause, index, value
            if labels:
                known += (labels.get(index),)
            if (kept := made.get(known)) is None:
                # Never kept under its real slot, so the usual moves are spared this test.
                if of_cards[index] and self._is_order_hidden(where[value]):
                    return self._as_shown(machine, answers, labels)
                kept = self._keep(known, machine, labels.get(index))
            key, entry = kept
            found[key] = entry
        return found

    def _is_order_hidden(self, zone: int) -> bool:
        return bool(self.wording.layout.order_hidden_from[zone] & self.wording.sight)

    def _as_shown(
        self, machine: Machine, answers: list[Answer], labels: dict[int, str]
    ) -> dict[str, OpenMove]:
        """The moves, when some pick from a hand whose real order the seat may not learn."""
        pause, where, flags = machine.stack[0][0], machine.where, machine.flags
        of_cards, sight = machine.code.card_groups[pause], self.wording.sight
        shown: dict[int, dict[int, int]] = {}  # for each zone, the slot of each card
        # One group's picks from one such hand stand together, and are listed by slot.
        runs: dict[tuple[int, int] | int, list[tuple[int, str, OpenMove]]] = {}
        for at, (index, value) in enumerate(answers):
            run: tuple[int, int] | int = at
            slot, place = 0, tuple[int, ...]()
            if of_cards[index]:
                if (zone := where[value]) not in shown:
                    order = shown_order(machine, zone, sight)
                    shown[zone] = {card: slot for slot, card in enumerate(order)}
                slot = shown[zone][value]
                place = zone, slot, flags[value]
                run = (index, zone) if self._is_order_hidden(zone) else at
            known = pause, index, value, *place, labels.get(index), _AS_SHOWN
            key, entry = self._made.get(known) or self._keep(known, machine, labels.get(index))
            runs.setdefault(run, []).append((slot, key, entry))
        return {key: entry for picks in runs.values() for _, key, entry in sorted(picks)}

    def _keep(
        self, known: tuple[Any, ...], machine: Machine, label: str | None
    ) -> tuple[str, OpenMove]:
        assert machine.ask
        _, index, value, *place = known
        group = machine.ask.groups[index]
        what: list[Any] = (
            [self.wording.name(value, machine.seen_by(value)), *place[:2]]
            if group.type == ir.CARD
            else [value]
        )
        move = self._make(group, group.label if label is None else label, *what)
        if len(self._made) > MOST_KEPT:
            self._made.clear()
        return self._made.setdefault(known, (move.key, OpenMove(move, index, value)))

    def _make(self, group: ir.Group, label: str, value: Any, zone: int = 0, slot: int = 0) -> Move:
        if group.kind != "value":
            return Move(group.key, label, None, group.kind, label)
        wording, layout, plain = self.wording, self.wording.layout, value
        target: Target | None
        if group.type == ir.CARD:
            target = *wording.place(zone), slot
            words = str(value or f"Face-down {wording.noun}")
            if not value or target[1] != wording.viewer or layout.mixes_at[zone] != PRIVATE:
                words += f" ({self._place(zone, slot)})"
        else:
            target, plain = wording.target(group.type, value), layout.plain(group.type, value)
            is_zone = group.type == ir.ZONE and value != ir.NONE
            words = wording.zone_label(value) if is_zone else str(wording.value(group.type, value))
            if group.type == ir.ZONE and not label:
                words = capital(words.removeprefix("the "))
            elif group.type == ir.SQUARE:
                words += f" ({wording.zone_label(value // ir.MAX_SLOTS).removeprefix('the ')})"
        parts = (part for part in target or () if part not in (None, WHOLE_ZONE))
        key = ".".join(map(str, parts)) if target else str(plain)
        return Move(
            f"{group.key}:{key}", f"{label} {words}".strip(), target, group.type.kind, plain
        )
