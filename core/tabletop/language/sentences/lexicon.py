"""From a text to words, and from words to all the phrases that they can be."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from tabletop.language.sentences.parser import Token

SIGNS = str.maketrans("−–—‐‑‒―﹣－➖＋’‘`", "----------+'''")
_WORD = re.compile(
    r"""(?<![\w+])[+-](?=\d)\d[\d.,]*(?<![.,])  # a number with its sign
      | (?<![\w.])[.,]\d+ | \d+(?:[.,]\d+)+     # not whole, so it must stay one unknown word
      | \d+(?:st|nd|rd|th|'?s)\b | \d+
      | (?<=\w)'(?:s|ve|re)\b | (?<=s)'(?!\w) | [^\W\d_]+(?:'t\b)?
      | [<>]= | -+> | (?<!\w)-+ | (?<![^\W\d])-+(?![^\W\d]) | -+(?!\w)
      | \n | [^\s"“”'_*\[\]-] | \*(?=\ ?\d)""",
    re.VERBOSE,
)
_DASH = re.compile(r"(?<=[^\W\d])[—–](?=\S)|—(?=[^\W\d])")  # which joins nothing
_NUMBER = re.compile(r"([+-]?)([0-9]{1,9})(st|nd|rd|th|'?s)?")
_PIECE = re.compile(r"[()\[\]|]|[^()\[\]| ]+")
MOST_PHRASES = 200
_BRACKETS = str.maketrans("⟨⟩", "()")  # how a pattern writes a real bracket
_SPELLING = (("colour", "color"), ("neighbour", "neighbor"), ("grey", "gray"))

_Phrases = list[tuple[str, ...]]


class Word(NamedTuple):
    """A word as the lexicon spells it, and where it stands in the text."""

    text: str
    start: int
    end: int


def words_of(text: str) -> list[Word]:
    found = _WORD.finditer(_DASH.sub(":", text).translate(SIGNS))
    return [Word(_spelt(word[0]), word.start(), word.end()) for word in found]


def _spelt(word: str) -> str:
    word = word.casefold() if word.isascii() else unicodedata.normalize("NFC", word.casefold())
    for british, american in _SPELLING if "our" in word or "ey" in word else ():
        word = word.replace(british, american)
    return word


def expanded(pattern: str) -> list[tuple[str, ...]]:
    """The phrases of a pattern, such as `for (each|every) [single] | per`, up to a limit."""
    finished: list[_Phrases] = [[]]  # for each open bracket, the choices that have ended
    current: list[_Phrases] = [[()]]
    for piece in (*_PIECE.findall(pattern), "|"):
        if piece in "([":
            finished.append([()] if piece == "[" else [])
            current.append([()])
        elif piece == "|":
            finished[-1] += current[-1]
            current[-1] = [()]
        elif piece in ")]" and len(current) > 1:
            choices = finished.pop() + current.pop()
            current[-1] = [*islice((a + b for a in current[-1] for b in choices), MOST_PHRASES)]
        else:
            current[-1] = [(*phrase, piece.translate(_BRACKETS)) for phrase in current[-1]]
    return [phrase for phrase in finished[0] if phrase]


@dataclass(slots=True)
class _Branch:
    """What the words so far can be, what they stand for, and how they can go on."""

    entries: list[tuple[str, Any]] = field(default_factory=list)
    means: tuple[str, ...] | None = None
    then: dict[str, _Branch] = field(default_factory=dict)


class Lexicon:
    """Phrases, each of one or more kinds. A game's own are added to those of another lexicon."""

    def __init__(self, general: Lexicon | None = None) -> None:
        self._root = _Branch()
        self._roots: list[_Branch] = [self._root, *(general._roots if general else ())]  # noqa: SLF001
        self.known: set[str] = set(general.known if general else ())
        self._meant: set[str] = set(general._meant if general else ())  # noqa: SLF001

    def has_meaning(self, word: str) -> bool:
        """Whether it is in a phrase that does more than stand for other words."""
        return word in self._meant

    def _branch(self, phrase: Sequence[str]) -> _Branch:
        branch = self._root
        for word in phrase:
            branch = branch.then.get(word) or branch.then.setdefault(word, _Branch())
        self.known.update(phrase)
        return branch

    def add(self, kind: str, phrase: Sequence[str], value: Any = True) -> None:
        self._meant.update(phrase)
        if phrase and (kind, value) not in (entries := self._branch(phrase).entries):
            entries.append((kind, value))

    def teach(self, kind: str, pattern: str, value: Any = True) -> None:
        for phrase in expanded(pattern):
            self.add(kind, phrase, value)

    def define(self, kind: str, phrase: Sequence[str], value: Any) -> None:
        """Add a phrase, in place of what it meant so far as that kind of word."""
        entries = self._branch(phrase).entries
        entries[:] = [entry for entry in entries if entry[0] != kind]
        self.add(kind, phrase, value)

    def equate(self, phrase: Sequence[str], means: Sequence[str]) -> None:
        self._branch(phrase).means = tuple(means)

    def rewritten(self, words: Sequence[Word]) -> list[Word]:
        """The words, with phrases that stand for others replaced: the general ones first."""
        found = list(words)
        for root in reversed(self._roots):
            found = list(_replaced(root, found))
        return found

    def tokens(self, words: Sequence[str], at: int) -> list[Token]:
        """All that can start at a word. A game's phrase hides a general one of its kind."""
        found = _numbers(words, at)
        for root in self._roots:
            own = {(token.kind, token.end) for token in found}
            for end, branch in _walk(root, words, at):
                found += (
                    Token(k, value, end) for k, value in branch.entries if (k, end) not in own
                )
        return found

    def meanings(self, kind: str, words: Sequence[str]) -> list[Any]:
        """What a whole phrase is, as one kind of word."""
        tokens = self.tokens(words, 0) if words else []
        return [token.value for token in tokens if token.kind == kind and token.end == len(words)]


def _walk(branch: _Branch, words: Sequence[str], at: int) -> Iterator[tuple[int, _Branch]]:
    while at < len(words) and words[at] in branch.then:
        branch, at = branch.then[words[at]], at + 1
        yield at, branch


def _numbers(words: Sequence[str], at: int) -> list[Token]:
    word = words[at]
    if word in ("+", "-") and at + 1 < len(words) and re.fullmatch("[0-9]{1,9}", words[at + 1]):
        return [Token("SIGNED", int(word + words[at + 1]), at + 2)]
    if word[0].isalpha() or not (found := _NUMBER.fullmatch(word)):
        return []
    sign, digits, ending = found.groups()
    kind = (
        "SIGNED"
        if sign
        else "NUMBER"
        if not ending
        else "NTH"
        if ending[-1] != "s" or ending == "st"
        else "NUMBERS"
    )
    return [Token(kind, int(sign + digits), at + 1)]


def _replaced(root: _Branch, words: Sequence[Word]) -> Iterator[Word]:
    texts, at = [word.text for word in words], 0
    while at < len(words):
        end, means = at + 1, None
        for stop, branch in _walk(root, texts, at) if texts[at] in root.then else ():
            if branch.means is not None:
                end, means = stop, branch.means
        if means is None:
            yield words[at]
        else:
            yield from (Word(text, words[at].start, words[end - 1].end) for text in means)
        at = end
