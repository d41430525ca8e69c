"""Reading a table from the words that a person types: `Ann: Summit, Twin (concealed); hand: 2`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import tabletop
from tabletop.engine.view_types import SeatScore
from tabletop.errors import UsageError, unknown
from tabletop.language.sections.procedures import SCORING
from tabletop.language.sections.scoring import score_lines

MOST_TRIALS = 100

_LABEL = re.compile(r"\s*([^,;:=()]+?)\s*([:=])\s*")
_NOTES = re.compile(r"\s*(?:\(([^()]*)\))?\s*(,|;|$)\s*")
_COUNT = re.compile(r"([0-9]{1,5})\s*(?:;|$)\s*")


def _key(words: str) -> str:
    return "_".join(words.casefold().split())


class PaperTable:
    """Each of `rows` is a player, and `shared` is what belongs to nobody."""

    def __init__(self, game: tabletop.Game, rows: Sequence[str], shared: Sequence[str]) -> None:
        self.game, self.symbols = game, game.ruleset.symbols
        self.names: list[str] = []
        self._zones: dict[tuple[str, int | None], list[dict[str, Any] | None]] = {}
        self._variables: dict[str, Any] = {}
        self._cards = sorted((design.name for design in game.cards), key=len, reverse=True)
        self._spelling = {
            _key(name): name
            for name in (*self.symbols.traits, *self.symbols.variables, *self._zone_names())
        }
        for seat, row in enumerate(rows):
            self._read(self._after_name(row.strip(), seat), seat)
        for row in shared:
            self._read(row.strip(), None)

    def score_sheet(self) -> list[SeatScore]:
        """Score it. Cards given as a number are tried as different cards, and must not matter."""
        slots = [card for cards in self._zones.values() for card in cards]
        named = Counter(card["name"] for card in slots if card)
        spare = [d.name for d in self.game.cards for _ in range(d.copies - named[d.name])]
        if (unnamed := slots.count(None)) > len(spare):
            raise UsageError(f"that is {len(slots)} cards; this game has {self.symbols.card_count}")
        shifts = range(0, len(spare), len(spare) // MOST_TRIALS + 1) if unnamed else [0]
        sheets = [self._score(spare[shift:] + spare[:shift]) for shift in shifts]
        if any(sheet != sheets[0] for sheet in sheets):
            raise UsageError("the score depends on cards that are only counted; name them")
        return sheets[0]

    def _score(self, spare: list[str]) -> list[SeatScore]:
        zones: dict[str, Any] = {}
        for (zone, seat), cards in self._zones.items():
            filled = [card or {"name": spare.pop()} for card in cards]
            zones[zone] = filled if seat is None else zones.get(zone, {}) | {seat: filled}
        position = {"zones": zones, "variables": self._variables, "phase": SCORING}
        return self.game.start(seed=0, names=self.names, position=position).score_sheet()

    def _zone_names(self, *pers: str) -> list[str]:
        return [zone.name for zone in self.symbols.zones[1:] if not pers or zone.per in pers]

    def _usual_zone(self, seat: int | None, text: str) -> str:
        """Where a player's cards are unless they say: in the first zone that the score names."""
        own = self._zone_names("player", "team")
        lines = " ".join(str(node.plain()) for node in score_lines(self.game.ruleset.root).values())
        scored = [word for word in re.findall(r"\w+", lines) if word in own]
        if seat is None or not (scored or len(own) == 1):
            known = self._zone_names("game") if seat is None else own
            raise UsageError(
                f'say which zone holds "{text}", as in "{[*known, "zone"][0]}: {text}"'
            )
        return (scored or own)[0]

    def _after_name(self, row: str, seat: int) -> str:
        label = _LABEL.match(row)
        if label and label[2] == ":" and not self._card_at(row):  # noqa: SIM102
            if self._spelling.get(_key(label[1])) not in self._zone_names():
                self.names.append(label[1])
                return row[label.end() :]
        self.names.append(f"Player {seat + 1}")
        return row

    def _read(self, text: str, seat: int | None) -> None:
        while text := text.lstrip("; \t\n"):
            label = None if self._card_at(text) else _LABEL.match(text)
            if label is None:
                text = self._list(text, self._usual_zone(seat, text), seat)
            elif label[2] == ":":
                text = self._list(text[label.end() :], self._zone(label[1], seat), seat)
            else:
                value, _, text = text[label.end() :].partition(";")
                self._variable(self._spelling.get(_key(label[1]), label[1]), value.strip(), seat)

    def _zone(self, words: str, seat: int | None) -> str:
        name = self._spelling.get(_key(words), words)
        if name not in self._zone_names():
            raise unknown("zone", words, self._zone_names())
        _check_side(name, name in self._zone_names("game"), seat)
        return name

    def _variable(self, name: str, value: str, seat: int | None) -> None:
        known = {key: array for key, array in self.symbols.variables.items() if array.per != "card"}
        if name not in known:
            raise unknown("variable", name, known)
        _check_side(name, known[name].per == "game", seat)
        own = self._variables.get(name, {})
        self._variables[name] = value if seat is None else own | {seat: value}

    def _card_at(self, text: str) -> tuple[str, re.Match[str]] | None:
        """The card that the text begins with. Names come first, as they may hold any sign."""
        for name in self._cards:
            if text[: len(name)].casefold() == name.casefold() and (
                rest := _NOTES.match(text, len(name))
            ):
                return name, rest
        return None

    def _list(self, text: str, zone: str, seat: int | None) -> str:
        """Read cards, or how many there are, up to a semicolon, and return what follows."""
        cards = self._zones.setdefault((zone, seat), [])
        if not self._card_at(text) and (count := _COUNT.match(text)):
            cards += [None] * int(count[1])
            return text[count.end() :]
        while text and not text.startswith(";"):
            if (found := self._card_at(text)) is None:
                raise self._no_card(text)
            name, rest = found
            cards.append({**self._notes(rest[1] or ""), "name": name})
            text = text[rest.end() :]
            if rest[2] != ",":
                break
        return text

    def _no_card(self, text: str) -> UsageError:
        words = re.split(r"[,;(]", text)[0].strip()
        if words.casefold() in map(str.casefold, self._cards):
            return UsageError(f'the brackets after "{words}" must close before the next card')
        if ":" in words or "=" in words:
            return UsageError(f'put a semicolon, not a comma, before "{words}"')
        return unknown("card", words, self._cards)

    def _notes(self, text: str) -> dict[str, str]:
        """Read `concealed, color=red`. A word alone is a mark that is true."""
        pairs = (note.partition("=") for note in text.split(",") if note.strip())
        return {
            self._spelling.get(_key(key), _key(key)): value.strip() if equals else "true"
            for key, equals, value in pairs
        }


def _check_side(name: str, shared: bool, seat: int | None) -> None:
    if shared and seat is not None:
        raise UsageError(f'"{name}" belongs to no player; give it with --table')
    if not shared and seat is None:
        raise UsageError(f'each player has their own "{name}"; give it with their cards')
