"""What a player needs in sight beside the cards: where the game stands, and notes on cards."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tabletop import ir
from tabletop.engine.game import State, referee_of
from tabletop.engine.moves import Target
from tabletop.engine.shown_order import shown_order
from tabletop.engine.view_types import View, ZoneView
from tabletop.faces.card_content import is_seen, written
from tabletop.language.ruleset import Readout
from tabletop.present import readouts
from tabletop.present.narration import Narrator
from tabletop.present.progress import progress_of

Place = tuple[str, int | None]


class Fact(NamedTuple):
    """A label with its value, or with none if it is simply so. It may be that of a `resource`."""

    label: str
    value: str = ""
    resource: bool = False

    def __str__(self) -> str:
        return f"{self.label} {self.value}".strip()


class SeatStanding(NamedTuple):
    """`roles` are words such as "partner" and "out"."""

    roles: tuple[str, ...]
    facts: tuple[Fact, ...]


class CardNote(NamedTuple):
    """Who a card was laid `by`, whether it is `new` in the hand, and its current `numbers`."""

    by: str = ""
    new: bool = False
    numbers: tuple[Fact, ...] = ()


class Standing(NamedTuple):
    """`orders` has the slots of each hand that is sorted, in the order in which to show them."""

    progress: str
    facts: tuple[Fact, ...]
    seats: tuple[SeatStanding, ...]
    orders: Mapping[Place, tuple[int, ...]]
    notes: Mapping[Target, CardNote]


def standing_of(
    state: State, view: View, narrator: Narrator | None = None, *, sees_all: bool = False
) -> Standing:
    """The standing that goes with a view of this state. A `narrator` adds what the log has told."""
    return _Reader(state, view, sees_all).standing(narrator)


class _Reader:
    def __init__(self, state: State, view: View, sees_all: bool) -> None:
        referee = referee_of(state)
        self._game, self._machine, self._view = state.game, referee.machine, view
        self._wording = referee.wording("all" if sees_all else view["seat"])
        self._symbols, self._readouts = state.game.ruleset.symbols, state.game.ruleset.readouts

    def standing(self, narrator: Narrator | None) -> Standing:
        seats, scores = range(len(self._view["names"])), self._scores()
        return Standing(
            progress_of(self._machine),
            (*self._variables(None), *self._read("game", self._view["active"])),
            tuple(
                SeatStanding(
                    tuple(self._roles(seat)),
                    (*self._variables(seat), *self._read("player", seat), *scores[seat : seat + 1]),
                )
                for seat in seats
            ),
            dict(self._orders()),
            self._notes(narrator),
        )

    def _roles(self, seat: int) -> Iterator[str]:
        view, count = self._view, len(self._view["names"])
        if 1 < (teams := self._symbols.teams.get(count, 1)) < count:
            is_partner = (
                view["seat"] not in (None, seat) and (seat - (view["seat"] or 0)) % teams == 0
            )
            yield "partner" if is_partner else f"team {seat % teams + 1}"
        if seat in view["out"]:
            yield "out"

    def _variables(self, seat: int | None) -> Iterator[Fact]:
        """Those of one seat, or of the game. One that is off or unknown says nothing."""
        view, resources = self._view, self._symbols.resources
        for name, held in view["variables"].items():
            if isinstance(held, list) == (seat is None):
                continue
            value, array = held if seat is None else held[seat], self._symbols.variables[name]
            if value is None or value is False:
                continue
            if array.type == ir.PLAYER:
                value = view["names"][value]
            elif array.type == ir.ZONE:
                value = next((z["title"] for z in view["zones"] if z["name"] == value), value)
            words = "" if value is True else str(value)
            is_resource = any(array is one.held or array is one.supply for one in resources)
            yield Fact(written(array.label), self._spaced(array.type, words), is_resource)

    def _spaced(self, type: ir.Type, words: str) -> str:
        return written(words.replace("_", " ") if type.words else words)

    def _scores(self) -> list[Fact]:
        """Running scores, unless they are a variable that is in sight anyway."""
        score = self._game.ruleset.root.get("score")
        lines = [*score.entries.values()] or [score] if score else []
        if len(lines) == 1 and str(lines[0].value) in self._view["variables"]:
            return []
        return [Fact("score", str(total)) for total in readouts.running_scores(self._machine)]

    def _value(self, readout: Readout, you: int, card: int) -> int | None:
        sight = self._wording.sight
        return readouts.read(self._game, self._machine, readout, max(0, you), card, sight)

    def _read(self, per: ir.Per, you: int, card: int = 0) -> Iterator[Fact]:
        for readout in self._readouts:
            if readout.per != per or readout.sorts != ir.NONE:
                continue
            value = self._value(readout, you, card)
            if value is None or (value == readout.type.empty and readout.type != ir.NUMBER):
                continue
            words = (
                "" if readout.type == ir.TRUTH else str(self._wording.value(readout.type, value))
            )
            yield Fact(written(readout.label), self._spaced(readout.type, words))

    def _cards(self, index: int) -> list[int]:
        """The cards behind a zone of the view."""
        return shown_order(self._machine, index + 1, self._wording.sight)

    def _owner(self, zone: ZoneView) -> int:
        return self._view["active"] if zone["owner"] is None else zone["owner"]

    def _orders(self) -> Iterator[tuple[Place, tuple[int, ...]]]:
        layout = self._machine.layout
        for index, zone in enumerate(self._view["zones"]):
            if zone["layout"] != "hand" or len(zone["cards"]) < 2:
                continue
            cards = [card for card in zone["cards"] if card and is_seen(card)]
            own = [one for one in self._readouts if one.sorts == layout.kinds[index + 1]]
            is_kept = layout.zones[index + 1].order == "open" and not own
            if is_kept or len(cards) < len(zone["cards"]):
                continue
            keys = readouts.usual_order(self._game, cards)
            for slot, card in enumerate(self._cards(index)) if own else ():
                values = (self._value(one, self._owner(zone), card) or 0 for one in own)
                keys[slot] = (*values, *keys[slot])
            yield (
                (zone["name"], zone["owner"]),
                tuple(sorted(range(len(keys)), key=keys.__getitem__)),
            )

    def _notes(self, narrator: Narrator | None) -> dict[Target, CardNote]:
        notes: dict[Target, CardNote] = {}
        if narrator:
            notes |= {place: CardNote(by=name) for place, name in narrator.players_of(self._view)}
            notes |= dict.fromkeys(narrator.just_received(self._view), CardNote(new=True))
        if not any(one.per == "card" and one.sorts == ir.NONE for one in self._readouts):
            return notes
        for index, zone in enumerate(self._view["zones"]):
            for slot, card in enumerate(self._cards(index)) if zone["layout"] != "pile" else ():
                if is_seen(zone["cards"][slot] or {}) and (
                    numbers := tuple(self._read("card", self._owner(zone), card))
                ):
                    place = zone["name"], zone["owner"], slot
                    notes[place] = notes.get(place, CardNote())._replace(numbers=numbers)
        return notes
