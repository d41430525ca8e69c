"""Who is at a table, who is away, and how a seat changes hands."""

from __future__ import annotations

import time
from collections.abc import Collection, Sequence
from dataclasses import replace

from tabletop import ir
from tabletop.engine.game import Game, State, referee_of
from tabletop.match.match import HUMAN
from tabletop.server import seats
from tabletop.server.limits import Refusal
from tabletop.server.messages import Json
from tabletop.server.seats import Occupant


class Seating:
    """A change is worked out here as a new list of occupants, which counts once it is stored."""

    def __init__(self, game: Game, occupants: Sequence[Occupant], patience: float) -> None:
        self.occupants, self._game, self._patience = list(occupants), game, patience
        # Since when nobody has had each seat open. After a restart, all get time to come back.
        self._away = dict.fromkeys(range(len(occupants)), time.monotonic())

    def note_present(self, present: Collection[int | None]) -> None:
        now, away = time.monotonic(), self._away
        self._away = {s: away.get(s, now) for s in range(len(self.occupants)) if s not in present}

    def next_change(self) -> float | None:
        """When the next absent player will have been waited for long enough."""
        people = (seat for seat in self._away if self.occupants[seat].player == HUMAN)
        times = (self._away[seat] + self._patience for seat in people)
        return min((at for at in times if at > time.monotonic()), default=None)

    def described(self, state: State | None) -> list[Json]:
        found = []
        for seat, occupant in enumerate(self.occupants):
            can_go = self._can_be_given_away(seat, state)
            found.append(
                {
                    "name": occupant.name,
                    "bot": occupant.player != HUMAN,
                    "here": seat not in self._away,
                    "stand_in": occupant.stand_in and occupant.stand_in.name,
                    "bot_plays": occupant.playing.player != HUMAN,
                    "open": occupant.playing.empty,
                    "can_go": can_go,
                    "bots_only": bool(can_go and state and self._sees_others_cards(seat, state)),
                }
            )
        return found

    def joined_by(self, name: str, token: str, state: State | None) -> tuple[int, Occupant, str]:
        """The first open seat, its new occupant, and their token."""
        seat = next((at for at, one in enumerate(self.occupants) if one.playing.empty), None)
        if seat is None or (state and state.over):
            raise Refusal("every seat is taken")
        person, token = seats.for_person(name, self.occupants, token)
        if state is None:
            return seat, person, token
        self._refuse_a_look(seat, state)
        since = referee_of(state).log_length(None), referee_of(state).log_length(seat)
        return seat, replace(self.occupants[seat], stand_in=person, since=since), token

    def vacated(self, seat: int, by: int, to: str, state: State | None) -> Occupant:
        """A seat that its player leaves, or that another gives `to` a bot or to "human"."""
        if seat not in range(len(self.occupants)):
            raise Refusal("there is no such seat")
        if (state and state.over) or (seat != by and not self._can_be_given_away(seat, state)):
            raise Refusal("that seat cannot be given away now")
        if to == HUMAN and state:
            self._refuse_a_look(seat, state)
        new = Occupant() if to == HUMAN else seats.for_bot(self._game, to, self.occupants)
        return replace(self.occupants[seat], stand_in=new, since=(0, 0)) if state else new

    def _can_be_given_away(self, seat: int, state: State | None) -> bool:
        """Before the deal there are no cards to see, so nobody need be waited for."""
        occupant = self.occupants[seat]
        if seat not in self._away or occupant.empty or (state and state.over):
            return False
        if state is None or (occupant.stand_in and not occupant.stand_in.digest):
            return True
        return occupant.player == HUMAN and time.monotonic() >= self._away[seat] + self._patience

    def _refuse_a_look(self, seat: int, state: State) -> None:
        if self._sees_others_cards(seat, state):
            raise Refusal("that seat sees other players' cards, so only a bot can take it")

    def _sees_others_cards(self, seat: int, state: State) -> bool:
        """Whoever takes a seat could be a player in another window. So it must show them nothing
        that is hidden in anyone else's zone.
        """
        machine = referee_of(state).machine
        layout, sight = machine.layout, 1 << seat
        for index, (zone, owner) in enumerate(zip(layout.zones, layout.owners, strict=True)):
            if zone.per == "game" or (zone.per == "player" and owner == seat):
                continue
            masks = (machine.seen_by(card) for card in machine.zones[index] if card != ir.NONE)
            if any(
                mask & sight and not mask & ir.ONLOOKER for mask in (layout.sight[index], *masks)
            ):
                return True
        return False
