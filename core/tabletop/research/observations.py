"""A seat's view and memory as one array of fixed length."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tabletop import ir
from tabletop.backends.memory_layout import STACKED
from tabletop.engine.game import Game, State, referee_of
from tabletop.engine.view_types import View, ZoneView, picks_in
from tabletop.research.private_parts import private_view

SLOTS = 16
Floats = NDArray[np.float32]


class Observations:
    """`shapes` names the parts of the array, in order."""

    def __init__(self, game: Game, players: int) -> None:
        rules, layout = game.ruleset.symbols, game.code(players).layout
        self._designs = {design.name: index for index, design in enumerate(game.cards)}
        self._stacked = [order == STACKED for order in layout.mixes_at[1:]]
        self._phases = rules.phases
        squares = [name for zone in rules.zones if zone.grid for name in zone.grid.names]
        texts = [text.parts[0] for text in layout.program.texts if len(text.parts) == 1]
        names = dict.fromkeys([*(zone.name for zone in rules.zones), *squares, *texts])
        self._names = {name: number for number, name in enumerate(names)}
        self._slots = max([SLOTS, *(len(zone.grid.cells) for zone in rules.zones if zone.grid)])
        self._variables = [a for a in rules.variables.values() if a.shown and a.per != "card"]
        self._changing = [
            a for a in rules.traits.values() if not a.fixed and a.name != "ability"
        ] + layout.marks
        zones, designs = len(layout.zones) - 1, len(game.cards)
        self.shapes: dict[str, tuple[int, ...]] = {
            "seats": (4, players),
            "phase": (len(rules.phases),),
            "variables": (len(self._variables), players, 2),
            "sizes": (zones,),
            "cards": (4, zones, designs),
            "slots": (zones, self._slots, 3 + len(self._changing)),
        }
        self.size = sum(int(np.prod(shape)) for shape in self.shapes.values())

    def of(self, state: State, seat: int | None) -> Floats:
        """What a seat sees and remembers; or for None, what an onlooker sees."""
        parts = self._table(view := state.view(seat))
        for row, seats in enumerate(([view["active"]], view["waiting"], view["out"]), 1):
            parts["seats"][row, seats] = 1
        if view["phase"]:
            parts["phase"][self._phases.index(view["phase"])] = 1
        if seat is not None:
            self._memory(parts["cards"], state, seat)
        return _flat(parts)

    def private_of(self, state: State, seat: int) -> Floats:
        """What a seat sees and an onlooker does not."""
        return _flat(self._table(private_view(state, seat)))

    def _table(self, view: View) -> dict[str, Floats]:
        """The parts, with the viewer, the variables and the cards filled in."""
        parts = {name: np.zeros(shape, np.float32) for name, shape in self.shapes.items()}
        if view["seat"] is not None:
            parts["seats"][0, view["seat"]] = 1
        for row, array in enumerate(self._variables):
            values = view["variables"].get(array.name)
            for column, value in enumerate(values if isinstance(values, list) else [values]):
                parts["variables"][row, column] = value is not None, self._number(array.type, value)
        picked = [pick["target"] for pick in picks_in(view)]
        for index, zone in enumerate(view["zones"]):
            self._zone(parts, index, zone, picked)
        return parts

    def _number(self, type: ir.Type, value: Any) -> float:
        if value is None:
            return 0
        if type == ir.CARD:
            return self._designs[value] + 1
        if type in (ir.ZONE, ir.SQUARE, ir.TEXT):
            return self._names[value] + 1
        return type.words.index(value) + 1 if type.words else float(value)

    def _zone(
        self, parts: dict[str, Floats], index: int, zone: ZoneView, picked: list[Any]
    ) -> None:
        for slot, card in enumerate(zone["cards"]):
            if card is None:
                continue
            parts["sizes"][index] += 1
            design = self._designs[card["name"]] if "name" in card else -1
            if design >= 0:
                parts["cards"][0, index, design] += 1
                parts["cards"][1, index, design] = slot + 1
            at = len(zone["cards"]) - 1 - slot if self._stacked[index] else slot
            if at < self._slots:
                known = card | card.get("marks", {})
                changed = [
                    self._number(array.type, known.get(array.name)) for array in self._changing
                ]
                covered = [zone["name"], zone["owner"], slot] in picked
                parts["slots"][index, at] = design + 1, card["face_up"], covered, *changed

    def _memory(self, cards: Floats, state: State, seat: int) -> None:
        machine, stretches, start = referee_of(state).machine, [], 0
        for zone in machine.zones:
            count = sum(card != ir.NONE for card in zone)
            stretches.append((1 << count) - 1 << start)
            start += count
        belief = referee_of(state).belief(seat)
        for name, places in zip(machine.code.card_names, belief, strict=True):
            for index, stretch in enumerate(stretches[1:]):
                if places & stretch:
                    cards[2, index, self._designs[name]] += not places & ~stretch
                    cards[3, index, self._designs[name]] = 1


def _flat(parts: dict[str, Floats]) -> Floats:
    return np.concatenate([part.ravel() for part in parts.values()])
