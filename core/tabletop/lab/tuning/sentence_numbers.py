"""The numbers in an ability that is given as a sentence, and saying others in the same way."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tabletop.errors import Span
from tabletop.language.sentences.english import NUMBER_WORDS
from tabletop.source.nodes import Node

_MINUS = "−–-"  # the hyphen is last, for use in brackets
_NUMBER = re.compile(
    rf"(?<![\w+{_MINUS}])(?<!\d[.,])(?P<sign>[+{_MINUS}]|\+ )?\d{{1,18}}(?![.,]?\d|st|nd|rd|th)"
    rf"|\b(?:{'|'.join(NUMBER_WORDS)})\b"
    r"|\ban?(?=\s+(?:extra\s+|additional\s+|bonus\s+|victory\s+)*point\b)",
    re.IGNORECASE,
)
_PRONOUN = re.compile(r"\b(this|that|which|each|the|no|other)\s+$", re.IGNORECASE)  # before "one"
_POINTS = re.compile(
    r"\s*(?:(?:extra|additional|bonus|victory|more|fewer|less)\s+)*(point|pt|vp)(s?)\b",
    re.IGNORECASE,
)
_CARDS = re.compile(
    r"\s+(?:(?!(?:or|and|of|for|per|each|every|if|to|in|on|from|by|the|an?)\b)[\w-]+\s+){0,3}?"
    r"(card|colou?r|value|neighbou?r)(s?)\b",
    re.IGNORECASE,
)
_GAINED = re.compile(r"\b(gain|get|score|earn|receive|add|plus|bonus\s+of)s?\s+$", re.IGNORECASE)
_LOST = re.compile(r"\b(lose|minus|subtract|deduct|costs\s+you)s?\s+$", re.IGNORECASE)
_COMPARED = re.compile(r"\b(of|than|least|most|exactly|is|by|to)\s+$", re.IGNORECASE)
_LOOK_BACK = 40


@dataclass(frozen=True, slots=True)
class SaidNumber:
    """A number as the author `wrote` it. `plural` is where its noun has an s, or would have one."""

    keys: tuple[str, ...]
    value: int
    wrote: str
    span: Span
    plural: Span | None

    @property
    def is_signed(self) -> bool:
        """Without a sign, the words give the direction, as in "lose 2", so it cannot go below 0."""
        return self.wrote[0] in f"+{_MINUS}"

    def rewritten(self, value: int) -> list[tuple[Span, str]]:
        changes = [(self.span, self._worded(value))]
        if self.plural and (abs(value) == 1) != (abs(self.value) == 1):
            shouted = self.plural.source[self.plural.column - 2].isupper()
            changes.append((self.plural, "" if abs(value) == 1 else "sS"[shouted]))
        return changes

    def _worded(self, value: int) -> str:
        first = self.wrote[0]
        if self.is_signed:
            minus = first if first in _MINUS else "-"
            return f"{minus if value < 0 else '+'}{abs(value)}"
        if first.isdigit() or value >= len(NUMBER_WORDS):
            return str(value)
        if len(self.wrote) > 1 and self.wrote.isupper():
            return NUMBER_WORDS[value].upper()
        return NUMBER_WORDS[value].capitalize() if first.isupper() else NUMBER_WORDS[value]


def said_numbers(abilities: Sequence[Node], lines: Sequence[str]) -> list[SaidNumber]:
    """The numbers in a card's sentences, given the lines of its file.

    They are `number1`, `number2` and so on. The first that gives or takes points, or else the very
    first, is also `amount`; and `gain`, as in a named ability, if more of it is more points.
    """
    found = [pair for node in abilities for pair in _located(node, lines)]
    effects = [_effect(match) for match, _ in found]
    main = next((at for at, effect in enumerate(effects) if effect), 0)
    names = ("amount", "gain") if effects and effects[main] > 0 else ("amount",)
    return [
        replace(number, keys=(*(names if at == main else ()), f"number{at + 1}"))
        for at, (_, number) in enumerate(found)
    ]


def _before(match: re.Match[str]) -> str:
    return match.string[max(0, match.start() - _LOOK_BACK) : match.start()]


def _effect(match: re.Match[str]) -> int:
    """1 if more of a number is more points, -1 if it is fewer, and 0 if it is no points."""
    before, points = _before(match), _POINTS.match(match.string, match.end())
    if _LOST.search(before) or (points and re.search("fewer|less", points[0])):
        return -1
    if _GAINED.search(before):
        return int(not _CARDS.match(match.string, match.end()))
    return int(bool(points or match["sign"]) and not _COMPARED.search(before))


def _numbers_in(text: str) -> Iterator[re.Match[str]]:
    for match in _NUMBER.finditer(text):
        if match[0].lower() != "one" or not _PRONOUN.search(_before(match)):
            yield match


def _sentence(node: Node) -> tuple[str, Span] | None:
    """The text and where it begins. YAML makes a map of one that has a colon."""
    if len(node.entries) == 1:
        ((key, rest),) = node.entries.items()
        if (" " in key or key[:1].isupper()) and isinstance(rest.value, str):
            return f"{key}: {rest.value}", rest.named_at
    if isinstance(node.value, str) and not node.value.isidentifier():
        return node.value, node.span
    return None


def _located(node: Node, lines: Sequence[str]) -> Iterator[tuple[re.Match[str], SaidNumber]]:
    """Quotes and folding move a text's characters, so its numbers are found again in the file."""
    if (sentence := _sentence(node)) is None:
        return
    text, start = sentence
    own = lines[start.line - 1 : start.line + len(text)]
    written = " " * (start.column - 1) + "\n".join(own)[start.column - 1 :]

    def span(begin: int, end: int) -> Span:
        down, column = written.count("\n", 0, begin), begin - written.rfind("\n", 0, begin)
        return Span(start.file, start.line + down, column, end - begin, own[down])

    for said, found in zip(_numbers_in(text), _numbers_in(written), strict=False):
        if said[0] != found[0]:  # it is written with an escape
            return
        noun = None
        if _POINTS.match(text, said.end()):
            noun = _POINTS.match(written, found.end())
        elif not said["sign"] and _CARDS.match(text, said.end()):
            noun = _CARDS.match(written, found.end())
        plural = span(*noun.span(2)) if noun and noun[1].lower() != "vp" else None
        yield said, SaidNumber((), _value(said[0]), said[0], span(*found.span()), plural)


def _value(wrote: str) -> int:
    if wrote[-1].isdigit():
        return int(wrote.lstrip(f"+{_MINUS}")) * (-1 if wrote[0] in _MINUS else 1)
    return NUMBER_WORDS.index(wrote.lower()) if wrote.lower() in NUMBER_WORDS else 1
