"""A ruleset's steps as a list to follow at a table."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tabletop.engine.game import Game
from tabletop.kit.plain_words import PlainWords
from tabletop.phrases import listed, plural
from tabletop.source.nodes import Node

_DEEPEST = 4
_FIXED = {"either": "Do one of these:", "together": "All at once, in secret:"}
_QUOTED = {"option": "{}", "may": "You may: {}", "phase": "{}:", "ask": "{}"}


def _text(node: Node | None) -> str:
    """What is written there, with dots for its blanks, unless it is further steps."""
    if node is None or isinstance(node.value, dict):
        return ""
    if isinstance(node.value, list):
        return listed([*filter(None, map(_text, node.items))])
    return re.sub(r"\{[^{}]*\}", "…", node.text).replace("_", " ")


class Outline:
    """The steps that move cards or ask something. The rest is the referee's bookkeeping."""

    def __init__(self, game: Game) -> None:
        self._procedures = {name: one.body for name, one in game.ruleset.symbols.procedures.items()}
        self._zones = {zone.name.replace("_", " ") for zone in game.ruleset.symbols.zones}
        self._noun, self._plain = game.look.outline, PlainWords(game)

    def steps(self, node: Node | None, depth: int = 0) -> Iterator[tuple[str, int]]:
        """Each line, and how far it is set in."""
        for step in node.items if node and depth <= _DEEPEST else ():
            holds = self._plain.settled(step["if"]) if "if" in step else True
            if holds is False:
                yield from self.steps(step.get("else"), depth)
                continue
            verb = step.value if isinstance(step.value, str) else next(iter(step.entries), "")
            called = self._procedures.pop(verb, None)
            blocks = [step[key] for key in ("do", "either", "together", "repeat") if key in step]
            words = self._words(step, is_certain=bool(holds))
            inner = [
                line
                for block in ([called] if called else blocks)
                for line in self.steps(block, depth + bool(words))
            ]
            if words and (inner or not words.endswith(":") or "phase" in step):
                yield words, depth
            yield from inner
            if otherwise := not holds and list(self.steps(step.get("else"), depth + 1)):
                yield from [("Otherwise:", depth), *otherwise]

    def _words(self, step: Node, *, is_certain: bool) -> str:
        words = self._deed(step)
        if "by" in step:
            words = f"{self._plain.value(step['by'])}: {words[:1].lower()}{words[1:]}".strip()
        if not is_certain:
            return f"If {self._plain.condition(step['if'])}: {words}".strip()
        return words

    def _deed(self, step: Node) -> str:
        value = self._plain.value

        def place(key: str) -> str:
            return f" {key} {value(step[key])}" if key in step else ""

        route, may = place("from") + place("to"), step.word("optional") == "true"
        until = f", until {self._plain.condition(step['until'])}" if "until" in step else ""
        if verb := next((key for key in ("deal", "draw") if key in step), None):
            noun = self._noun if (count := value(step[verb])) == "1" else plural(self._noun)
            many = f"{count} {noun}" if count.isdecimal() else f"{plural(self._noun)} ({count})"
            route = route.replace("to your", "to each player's") if verb == "deal" else route
            return f"{verb} {many}{route}."
        if "choose" in step:
            asked = _text(step.get("ask") or step.get("label"))
            paid = f", paying {value(step['pay'])}" if "pay" in step else ""
            return "You may: " * may + (asked or f"Choose {_text(step['choose'])}{route}") + paid
        if "take_turns" in step:
            rounds = f", {value(step['rounds'])} each" if "rounds" in step else ""
            return f"Take turns {_text(step['take_turns'])}{rounds}{until}. On your turn:"
        if "repeat" in step:
            times = "" if isinstance(step["repeat"].value, list | dict) else value(step["repeat"])
            return "Once:" if times == "1" else f"Repeat{f' {times} times' * bool(times)}{until}:"
        found = [words for key, words in _FIXED.items() if key in step]
        found += (form.format(_text(step[key])) for key, form in _QUOTED.items() if key in step)
        found += (f"{key} {value(step[key])}{route}." for key in self._handlings(step))
        if "roll" in step:
            sides = _text(step["roll"])
            found.append(f"Roll {sides}." if re.fullmatch(r"\d+-\d+", sides) else "Roll.")
        if "resolve" in step:
            found.append(f"Use the “{_text(step['resolve'])}” abilities{place('from')}.")
        return found[0] if found else ""

    def _handlings(self, step: Node) -> Iterator[str]:
        verbs = (
            "shuffle",
            "reveal",
            "gain",
            "pay",
            *["move"] * (_text(step.get("move")) in self._zones),
        )
        return (verb for verb in verbs if _text(step.get(verb)))
