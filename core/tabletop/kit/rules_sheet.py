"""A game's rules on paper: its own words, or else an outline of what its ruleset does."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from tabletop.engine.game import Game
from tabletop.faces.card_content import card_of, written
from tabletop.faces.rich_text import Run
from tabletop.faces.styled_content import content_of, joined
from tabletop.kit.outline import Outline
from tabletop.kit.plain_words import PlainWords
from tabletop.kit.tokens import shown_variables, tokens_of
from tabletop.phrases import capital, counted, listed, plural
from tabletop.publish.documents import Entry

_SEEN = {
    "everyone": "seen by everyone",
    "nobody": "face down, unless a rule turns a card up",
    "owner": "seen only by its owner",
    "others": "seen by all but its owner",
    "team": "seen by its team",
}
_OWNED = {"game": "", "player": "one for each player, ", "team": "one for each team, "}


def rules_of(game: Game) -> list[Entry]:
    """An outline cannot tell all that the designer's words do, so it never stands beside them."""
    low, high = (game.ruleset.players[at] for at in (0, -1))
    players = counted(high, "player") if low == high else f"{low} to {high} players"
    sections = {
        "": [_line(f"{game.about} For {players}.".strip())],
        "How to play": [_line(part) for part in re.split(r"\n\s*\n|(?<=\.)\n", game.rules) if part],
        "What you need": list(_components(game)),
        "Icons": list(_icons(game)),
        "Where cards lie": list(_zones(game)),
        "Setting up": _steps(game, "setup"),
        "The course of play": [] if game.rules else _steps(game, "play"),
        "Scoring": [] if game.rules else list(_scoring(game)),
        "Options in this print": list(_options(game)),
        "Credit": [_line(game.credit)] * bool(game.credit),
    }
    found = []
    for heading, entries in sections.items():
        found += [Entry([Run(heading)], heading=True)] * bool(heading and entries) + entries
    return found


def _line(words: str, lead: str = "", depth: int = 0) -> Entry:
    words = written(words)
    runs = [Run(f"{written(lead).capitalize()}: ", bold=True), Run(words)]
    return Entry(runs if lead else [Run(capital(words))], depth=depth)


def _components(game: Game) -> Iterator[Entry]:
    kinds: Counter[str] = Counter()
    for design in game.cards:
        kinds[written(design.traits.get("type"))] += design.copies
    each = [f"{n} {kind if n == 1 else plural(kind)}" for kind, n in kinds.items() if kind]
    yield _line(counted(kinds.total(), game.look.outline) + f": {listed(each)}" * bool(each))
    if tokens := [f"{token.copies} × {token.name}" for token in tokens_of(game)]:
        yield _line(listed(tokens), "tokens")
    for one in shown_variables(game):
        if one.type.kind == "number" and one.per != "card":
            whose = "" if one.per == "game" else f" for each {one.per}"
            yield _line(f"starts at {one.start[0]}{whose}", one.name.replace("_", " "))


def _zones(game: Game) -> Iterator[Entry]:
    said = set()
    for zone in game.ruleset.symbols.zones[1:]:
        if (name := zone.family or zone.title) not in said:
            said.add(name)
            yield _line(_OWNED[zone.per] + _SEEN[zone.seen_by], name.replace("_", " "))


def _icons(game: Game) -> Iterator[Entry]:
    """A key to those on the cards, each with its word."""
    if not (styling := game.look.styling):
        return
    words: dict[str, str] = {}
    for design in game.cards:
        on = content_of(game.look, styling, card_of(design), "", False)
        for run in chain(on.cost, on.text, *on.stats):
            words.setdefault(run.icon, run.text)
    key = [[Run(word, icon=icon), Run(f"\xa0{word}")] for icon, word in words.items() if icon]
    yield from [Entry(joined(key, ",  "))] * bool(key)


def _steps(game: Game, section: str) -> list[Entry]:
    lines = Outline(game).steps(game.ruleset.root.get(section))
    return [_line(words, depth=depth) for words, depth in lines]


def _scoring(game: Game) -> Iterator[Entry]:
    root, plain = game.ruleset.root, PlainWords(game)
    if (score := root.get("score")) is not None:
        for label, line in (score.entries or {"Score": score}).items():
            yield _line(plain.value(line.get("is") or line), label)
    if (winner := root.word("winner", "highest")) in ("highest", "lowest"):
        yield _line(f"The {winner} score wins.")
    else:
        yield _line(f"You win if {plain.condition(root['winner'])}.")


def _options(game: Game) -> Iterator[Entry]:
    for option in game.ruleset.symbols.options.values():
        value = (
            {True: "yes", False: "no"}[option.value]
            if isinstance(option.value, bool)
            else option.value
        )
        yield _line(f"{value}. {option.about}", option.name.replace("_", " "))
