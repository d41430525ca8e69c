"""A game that a test drives in the game's own words."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from tabletop.engine.game import Game, State, referee_of
from tabletop.engine.moves import Move
from tabletop.engine.wording import Viewer
from tabletop.errors import IllegalMove, UsageError, unknown
from tabletop.present.score_explanation import working

SEED = 1


class Ambiguous(IllegalMove):
    """The words fit several moves."""


class Playtest:
    """Plays moves by name and reads the table as a referee. `state` is the game itself."""

    def __init__(self, state: State) -> None:
        self.state = state

    def play(self, *moves: str | int, seat: int | None = None) -> Playtest:
        """Play each move in turn, for `seat` or else for the first seat that is waiting.

        A move is its label, a card's name (even if it lies face down), a number or a word, in any
        letter case. Raises `IllegalMove`, with the moves that are open, if none or several fit.
        """
        for words in moves:
            mover = self._mover(seat)
            self.state.play(mover, self.find(words, mover))
        return self

    def moves(self, seat: int | None = None) -> list[str]:
        """The labels of the moves that are open."""
        return [move.label for move in self.state.moves(self._mover(seat))]

    def find(self, words: str | int, seat: int | None = None) -> Move:
        """The move that `play` would make."""
        fitting = self.fitting(words, seat)
        labels = list(dict.fromkeys(move.label for move in fitting))
        if len(labels) > 1:
            raise Ambiguous(f'"{words}" fits several moves', f"write one of: {'; '.join(labels)}")
        if not fitting:
            raise self._refusal(words, self._mover(seat))
        return fitting[0]

    def fitting(self, words: str | int, seat: int | None = None) -> list[Move]:
        """Every open move that the words could mean."""
        moves, wanted = self.state.moves(self._mover(seat)), str(words).strip().casefold()
        exact = [move for move in moves if wanted in (move.label.casefold(), move.key.casefold())]
        # A label has a card's marks in brackets only while a copy with others is on offer.
        exact = exact or [m for m in moves if wanted == re.sub(r" \[.*\]", "", m.label).casefold()]
        if exact:
            return exact
        referee = referee_of(self.state)
        names = referee.machine.code.card_names  # a playtest may name a card that its seat cannot
        named = [
            move
            for move, _, value in referee.open_moves(self._mover(seat)).values()
            if str(names[value] if move.kind == "card" else move.value).casefold() == wanted
        ]
        placed = (move for move in moves if move.target)  # its label without where it is
        return named or [m for m in placed if m.label.rpartition(" (")[0].casefold() == wanted]

    def cards(self, zone: str, owner: int | None = None) -> list[str | None]:
        """The names of a zone's cards, bottom or left first. A gap is None."""
        return self.seen_by("all", zone, owner)

    def seen_by(self, seat: Viewer, zone: str, owner: int | None = None) -> list[str | None]:
        """The same as one seat sees it, with None for each card that it does not see."""
        return [card and card.get("name") for card in self.faces(zone, owner, seat)]

    def faces(self, zone: str, owner: int | None = None, seat: Viewer = "all") -> list[Any]:
        """A zone's cards as a view has them: current traits, `text`, `face_up` and `marks`."""
        zones = self.state.view(seat)["zones"]
        named = {entry["owner"]: entry["cards"] for entry in zones if entry["name"] == zone}
        if not named:
            raise unknown("zone", zone, (entry["name"] for entry in zones))
        if owner not in named:
            owners = ", ".join(map(str, named))
            whose = "has no owner" if None in named else f"belongs to one of the seats {owners}"
            raise UsageError(f'"{zone}" {whose}')
        # A scenario must not depend on the order in which a shuffled zone happens to be listed.
        entry = next(entry for entry in zones if (entry["name"], entry["owner"]) == (zone, owner))
        loose = set(entry.get("unordered", ()))
        return [{"face_up": False} if at in loose else card for at, card in enumerate(named[owner])]

    def points(self, card: str, line: str | None = None, seat: int | None = None) -> int:
        """What one card scores as things stand: in all, or on one line of the score sheet."""
        found = self.points_of_copies(card, line, seat)
        if len(found) != 1:
            hint = "give a seat, or use points_of_copies" if found else f"\n{self.explain()}"
            raise UsageError(f'{len(found)} copies of "{card}" are scored', hint)
        return found[0]

    def points_of_copies(
        self, card: str, line: str | None = None, seat: int | None = None
    ) -> list[int]:
        """The same for each copy that is scored, by seat and then from left to right."""
        names = [design.name for design in self.state.game.cards]
        if card.casefold() not in map(str.casefold, names):
            raise unknown("card", card, names)
        if line is not None and line not in self.state.game.ruleset.score_lines:
            raise unknown("line of the score", line, self.state.game.ruleset.score_lines)
        return [
            scored["points"] if line is None else scored["lines"].get(line, 0)
            for entry in self.state.score_sheet()
            for scored in entry["cards"]
            if seat in (None, entry["seat"])
            and scored["card"]["name"].casefold() == card.casefold()
        ]

    def explain(self) -> str:
        """The score's working as things stand, card by card."""
        return working(self.state.score_sheet())

    def _mover(self, seat: int | None) -> int:
        return next(iter(self.state.waiting), 0) if seat is None else seat

    def _refusal(self, words: str | int, seat: int) -> IllegalMove:
        if seat not in self.state.waiting:
            why = "the game is over" if self.state.over else f"it is not seat {seat}'s move"
            return IllegalMove(f'"{words}" cannot be played: {why}')
        asked, labels = self.state.view(seat)["prompt"], self.moves(seat)
        listed = "; ".join(labels[:20]) + ("; …" if len(labels) > 20 else "")
        return IllegalMove(
            f'"{words}" is not a move for seat {seat}', f'"{asked}" has the answers: {listed}'
        )


def position(
    game: Game,
    zones: Mapping[str, Any],
    *,
    players: int | None = None,
    phase: str | None = None,
    active: int | None = None,
    first_player: int | None = None,
    variables: Mapping[str, Any] | None = None,
    seed: int = SEED,
) -> Playtest:
    """Lay cards out in place of the set-up, and run the rules to the first decision.

    `zones` gives a list of cards for each shared zone, and a map from seats to lists for the rest.
    A card is its name, or a map of `name` and any traits, marks and `face_up`. `phase` is one of
    the ruleset's, or "scoring" to go straight to the score.
    """
    given = {"phase": phase, "active": active, "first_player": first_player, "variables": variables}
    laid = {"zones": zones} | {key: value for key, value in given.items() if value is not None}
    count = seats_needed(game, laid) if players is None else players
    return Playtest(game.start(count, seed, names=seat_names(count), position=laid))


def seat_names(players: int) -> list[str]:
    """Names that agree with the numbers by which a test calls the seats."""
    return [f"Seat {seat}" for seat in range(min(players, 100))]


def seats_needed(game: Game, laid: Mapping[str, Any]) -> int:
    """The fewest players that the game allows and that include every seat in a position."""
    parts = [*laid.get("zones", {}).values(), *laid.get("variables", {}).values()]
    seats = [seat for part in parts if isinstance(part, Mapping) for seat in part]
    seats += [laid.get("active"), laid.get("first_player")]
    numbers = [int(str(seat)) for seat in seats if str(seat).isdecimal() and len(str(seat)) < 9]
    allowed = game.ruleset.players
    return next((count for count in allowed if count > max(numbers, default=0)), allowed[-1])
