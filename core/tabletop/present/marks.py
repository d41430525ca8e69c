"""A card's marks in words. A view gives a player as a seat's number, and people want the name."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tabletop.engine.game import Game
from tabletop.engine.view_types import CardView, SeatScore, View
from tabletop.faces import Card
from tabletop.faces.card_content import unmarked, written

NOTE = "a note"  # the mark in which a table keeps its own words; no variable can have that name


class Who(NamedTuple):
    """A player in a mark. `tag` has at most three characters, and no other player's is the same."""

    seat: int
    name: str
    tag: str

    def __str__(self) -> str:
        return self.name


def label(name: str) -> str:
    return written(name.replace("_", " "))


def stated(name: str, value: object) -> str:
    """A variable and its value."""
    if isinstance(value, bool):
        return label(name) if value else f"not {label(name)}"
    return f"{label(name)} {written(value)}".strip()


def marks_of(card: Card | None, die: str = "") -> str:
    """A card's variables in few words. A `die` shows that variable itself."""
    return ", ".join(
        written(value) if isinstance(value, str) else stated(name, value)
        for name, value in (card or {}).get("marks", {}).items()
        if name != die
    )


def ever_shorter(card: Card | None, die: str = "", *, players: bool = True) -> Iterator[str]:
    """Ways to write the marks where room is short, down to a letter and a value for each."""
    marks = {
        name: value
        for name, value in (card or {}).get("marks", {}).items()
        if name != die and (players or not isinstance(value, Who))
    }
    yield marks_of({"marks": marks})
    for letters in (12, 5, 3, 1):
        yield " ".join(_cut(name, value, letters) for name, value in marks.items())


def _cut(name: str, value: object, letters: int) -> str:
    if isinstance(value, Who):
        return f"{label(name)} {value.tag}" if letters >= len(name) else value.tag
    if name == NOTE and len(str(value)) > letters:
        return " ".join(_initials(part, letters) for part in str(value).split(", "))
    if isinstance(value, str):
        return written(value)[:letters]
    if isinstance(value, bool):
        return "-" * (not value) + label(name)[:letters]
    return label(name)[:letters] + written(value)


def _initials(words: str, letters: int) -> str:
    """As in "P2" for "Player 2", and "a3" for "attack 3"."""
    each = [word if word[-1].isdecimal() else word[0] for word in words.split()]
    return "".join(each) if len(each) > 1 else words[:letters]


def holders(card: Card | None) -> list[Who]:
    """The players in a card's marks."""
    return [who for who in (card or {}).get("marks", {}).values() if isinstance(who, Who)]


def player_marks(game: Game) -> list[str]:
    """The variables of cards that hold a player."""
    variables = game.ruleset.symbols.variables
    return [
        n for n, a in variables.items() if (a.per, a.type.kind, a.shown) == ("card", "player", True)
    ]


def named(game: Game, view: View) -> View:
    """The view, with a `Who` in each mark that holds a player."""
    if not (keys := player_marks(game)):
        return view
    players = _players(view["names"])
    return view | {
        "zones": [
            zone | {"cards": [card and _named(card, keys, players) for card in zone["cards"]]}
            for zone in view["zones"]
        ]
    }


def named_sheet(game: Game, sheet: Sequence[SeatScore]) -> list[SeatScore]:
    """The same for a score sheet, whose texts also get their icons as words."""
    keys, players = player_marks(game), _players([entry["name"] for entry in sheet])

    def worded(card: CardView) -> CardView:
        return _named(card, keys, players) | {"text": unmarked(game.look, card["text"])}

    return [
        entry | {"cards": [one | {"card": worded(one["card"])} for one in entry["cards"]]}
        for entry in sheet
    ]


def _named(card: CardView, keys: Sequence[str], players: Sequence[Who]) -> CardView:
    marks = card.get("marks", {})
    found = {key: players[marks[key]] for key in keys if type(marks.get(key)) is int}
    found_none = {key: f"{label(key)} nobody" for key in keys if marks.get(key, 0) is None}
    return card | {"marks": marks | found | found_none} if marks else card


def _players(names: Sequence[str]) -> list[Who]:
    names = list(map(written, names))
    tags = [name[:3] for name in names]
    if len(set(tags)) < len(tags) or not all(map(str.isascii, tags)) or "Pla" in tags:
        tags = [f"P{seat + 1}" for seat in range(len(names))]
    return list(map(Who, range(len(names)), names, tags))
