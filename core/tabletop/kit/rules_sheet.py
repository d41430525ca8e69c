"""A game's rules on paper: its own words, and an outline of what its ruleset does."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from tabletop.engine.game import Game
from tabletop.faces.card_content import written
from tabletop.faces.rich_text import Run
from tabletop.kit.tokens import shown_variables, tokens_of
from tabletop.phrases import counted, listed, plural
from tabletop.publish.documents import Entry
from tabletop.source.nodes import Node

_SEEN = {
    "everyone": "seen by everyone",
    "nobody": "face down",
    "owner": "seen only by its owner",
    "others": "seen by all but its owner",
    "team": "seen by its team",
}
_OWNED = {"game": "", "player": "one for each player, ", "team": "one for each team, "}
_DEEPEST = 4


def rules_of(game: Game) -> list[Entry]:
    root, (low, high) = game.ruleset.root, (game.ruleset.players[at] for at in (0, -1))
    players = counted(high, "player") if low == high else f"{low} to {high} players"
    sections = {
        "": [_line(f"{game.about} For {players}.".strip())],
        "How to play": [_line(part) for part in re.split(r"\n\s*\n|(?<=\.)\n", game.rules) if part],
        "What you need": list(_components(game)),
        "Where cards lie": list(_zones(game)),
        "Setting up": list(_Outline(game).steps(root.get("setup"), 0)),
        "The course of play": list(_Outline(game).steps(root.get("play"), 0)),
        "Scoring": list(_scoring(root)),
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
    return Entry(runs if lead else [Run(words[:1].upper() + words[1:])], depth=depth)


def _text(node: Node | None) -> str:
    """What is written there, unless it is further steps."""
    if node is None or isinstance(node.value, dict):
        return ""
    return (
        listed([*filter(None, map(_text, node.items))])
        if isinstance(node.value, list)
        else node.text
    )


def _plain(node: Node) -> str:
    """An expression or a text, less the punctuation of the language."""
    words = re.sub(r"\{[^{}]*\}", "…", _text(node)).replace("==", "is").replace("!=", "is not")
    return words.replace("_", " ").replace(">=", "≥").replace("<=", "≤")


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


def _scoring(root: Node) -> Iterator[Entry]:
    if (score := root.get("score")) is not None:
        lines = score.entries or {"Score": score}
        yield from (_line(_plain(line.get("is") or line), label) for label, line in lines.items())
    winner = root.word("winner", "highest")
    is_plain = winner in ("highest", "lowest")
    yield _line(
        f"The {winner} score wins." if is_plain else f"You win if {_plain(root['winner'])}."
    )


def _options(game: Game) -> Iterator[Entry]:
    for option in game.ruleset.symbols.options.values():
        value = (
            {True: "yes", False: "no"}[option.value]
            if isinstance(option.value, bool)
            else option.value
        )
        yield _line(f"{value}. {option.about}", option.name.replace("_", " "))


class _Outline:
    """The steps that move cards or ask something. The rest is the referee's bookkeeping."""

    def __init__(self, game: Game) -> None:
        self._procedures = {name: one.body for name, one in game.ruleset.symbols.procedures.items()}
        self._zones = {zone.name: zone.title for zone in game.ruleset.symbols.zones}
        self._noun = game.look.outline
        self._numbers = {name: value for name, value in game.options.items() if type(value) is int}

    def steps(self, node: Node | None, depth: int) -> Iterator[Entry]:
        for step in node.items if node and depth <= _DEEPEST else ():
            verb = next(iter(step.entries), _text(step))
            if (body := self._procedures.pop(verb, None)) is not None:
                yield from self.steps(body, depth)
                continue
            words = self._words(step)
            blocks = [step[key] for key in ("do", "either", "together", "repeat") if key in step]
            inner = [e for block in blocks for e in self.steps(block, depth + bool(words))]
            if words and (inner or not words.endswith(":") or "phase" in step):
                yield _line(words, depth=depth)
            yield from inner

    def _worked(self, node: Node) -> str:
        """An expression, with the value of each option in its place."""
        words = re.sub(r"\w+", lambda name: str(self._numbers.get(name[0], name[0])), _text(node))
        return _plain(Node(words, node.span))

    def _words(self, step: Node) -> str:
        words = self._deed(step)
        if words and "by" in step:
            who = "each player" if _text(step["by"]) == "everyone" else _plain(step["by"])
            words = f"{who}: {words[:1].lower()}{words[1:]}"
        if "if" in step and _text(step["if"]):
            return f"If {self._worked(step['if'])}: {words}".strip()
        return words

    def _deed(self, step: Node) -> str:
        def zone(key: str, before: str) -> str:
            name = self._zones.get(_text(step.get(key))) or (
                _plain(step[key]) if key in step else ""
            )
            return f" {before}the {name}" if name else ""

        route = zone("from", "from ") + zone("to", "to ")
        until = f", until {self._worked(step['until'])}" if "until" in step else ""
        for verb in ("deal", "draw"):
            if verb in step:
                many = f"{self._worked(step[verb])} {self._noun}{'s' * (_text(step[verb]) != '1')}"
                return f"{verb} {many}{route}{' of each player' * (verb == 'deal')}."
        if "choose" in step:
            asked = step.get("ask") or step.get("label")
            return _plain(asked) if asked else f"Choose {_plain(step['choose'])}{route}."
        if "take_turns" in step:
            rounds = f", {self._worked(step['rounds'])} each" if "rounds" in step else ""
            return f"Take turns {_text(step.get('take_turns'))}{rounds}{until}. On your turn:"
        if "repeat" in step:
            times = (
                ""
                if isinstance(step["repeat"].value, list | dict)
                else f" {self._worked(step['repeat'])} times"
            )
            return f"Repeat{times}{until}:"
        fixed = {"either": "Do one of these:", "together": "All at once, in secret:"}
        told = {
            "option": "{}",
            "may": "You may: {}",
            "phase": "{}:",
            "roll": "Roll {}.",
            "ask": "{}",
        }
        found = [words for key, words in fixed.items() if key in step]
        found += (form.format(_plain(step[key])) for key, form in told.items() if key in step)
        found += [f"Shuffle{zone('shuffle', '')}."] * ("shuffle" in step)
        found += [f"Move{zone('move', '')}{route}."] * (_text(step.get("move")) in self._zones)
        found += [f"Race to hit a {self._noun} in{zone('race', '')}."] * ("race" in step)
        return found[0] if found else ""
