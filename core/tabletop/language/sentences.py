"""Reading a card's text as its abilities: the texts of named abilities, matched in reverse."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from tabletop.errors import Spot, mistake
from tabletop.language.patterns import Blank, Pattern, Pieces
from tabletop.language.texts import styled

MAX_ABILITIES = 20
_FUEL, _FUEL_EACH = 300_000, 3000  # steps of matching: to begin with, and for each text read
_MOST_COMPARED = 300

_SIGNS = str.maketrans("−–—＋", "---+")
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMBER = re.compile(f"#?([-+]?[0-9]{{1,18}})(?![0-9])|({'|'.join(_NUMBER_WORDS)})")
_SENTENCE = re.compile(r"\S.*?(?:[.!?;](?=\s)|$)", re.MULTILINE)
_WORD = r"[^\W\d_]+"
_ALIKE = {"every": "each", "per": "for each", "beside": "adjacent", "my": "your"}

Filling = dict[str, str | int]
Reading = list[tuple[Pattern, Filling]]


def squash(text: str) -> str:
    """A text without what people vary: case, spaces, punctuation and British spelling."""
    text = text.casefold().translate(_SIGNS).replace("colour", "color")
    text = re.sub(r"(?<=[0-9])[^\w+-]+(?=[0-9])", "\0", text)  # so that 2.5 is not 25
    return re.sub(r"[^\w+\0-]|_", "", text).replace("\0", "#")


class Sentences:
    """Reads texts with the named abilities of one card set."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self.patterns = patterns
        self._squashed = cache(squash)
        self._fuel = _FUEL
        self._spot = Spot("")

    def read(self, text: str, spot: Spot) -> Reading | None:
        """The fewest abilities whose texts make up this one, if any do."""
        self._fuel, self._spot = min(self._fuel + _FUEL_EACH, _FUEL), spot
        text = squash(text)
        reached: dict[int, Reading] = {0: []}
        starts = [0]
        for start in starts:
            for pattern in self.patterns if len(reached[start]) < MAX_ABILITIES else ():
                for end, filling in self._match(pattern.pieces, text, start):
                    if end not in reached and pattern.needs <= filling.keys():
                        reached[end] = [*reached[start], (pattern, filling)]
                        starts.append(end)
                        if end == len(text):
                            return reached[end]
        return None

    def unreadable(self, text: str, spot: Spot) -> list[re.Match[str]]:
        """The sentences of a text that cannot be read by themselves."""
        sentences = list(_SENTENCE.finditer(text))[:MAX_ABILITIES]
        return [found for found in sentences if self.read(found[0], spot) is None]

    def nearest(self, sentence: str) -> list[str]:
        """Up to three texts that can be read, and are most like this one."""
        sentence = re.sub(_WORD, self._respelt, sentence[:300].casefold().translate(_SIGNS))
        words = set(_words(sentence))
        texts = {
            _imitation(pattern.pieces, words, re.findall("-?[0-9]{1,9}", sentence), {}): None
            for pattern in self.patterns[:_MOST_COMPARED]
        }
        likely = sorted(texts, key=lambda text: -_overlap(words, text))[:8]
        likeness = {
            text: _overlap(words, text)
            + difflib.SequenceMatcher(None, sentence, text.lower()).ratio()
            for text in likely
        }
        best = sorted(likely, key=lambda text: -likeness[text])[:3]
        return [text[:1].upper() + text[1:] for text in best]

    def examples(self) -> list[str]:
        """One text for each form."""
        texts = (_imitation(pattern.pieces, set(), [], {}) for pattern in self.patterns)
        return [text[:1].upper() + text[1:] for text in texts]

    def _respelt(self, found: re.Match[str]) -> str:
        word = _ALIKE.get(found[0], found[0])
        if word in self._vocabulary or len(word) < 4:
            return word
        alike = [known for known in self._vocabulary if known[0] == word[0]][:200]
        return next(iter(difflib.get_close_matches(word, alike, 1, 0.75)), word)

    @cached_property
    def _vocabulary(self) -> dict[str, None]:
        pending = [piece for pattern in self.patterns[:_MOST_COMPARED] for piece in pattern.pieces]
        for piece in pending:
            if isinstance(piece, Blank) and piece.choices:
                pending += (inner for said in piece.choices.values() for inner in said)
        text = " ".join({piece: None for piece in pending if isinstance(piece, str)})
        return dict.fromkeys(re.findall(_WORD, text.casefold()))

    def _match(self, pieces: Pieces, text: str, start: int) -> Iterator[tuple[int, Filling]]:
        pending: list[tuple[Pieces, int, Filling]] = [(pieces, start, {})]
        while pending:
            self._fuel -= 1
            if self._fuel < 0:
                hint = "write it as a map, such as {name: …, blank: …}"
                raise mistake(self._spot, "there are too many ways to read this text", hint)
            rest, at, filling = pending.pop()
            if not rest:
                yield at, filling
            elif isinstance(piece := rest[0], str):
                if text.startswith(words := self._squashed(piece), at):
                    pending.append((rest[1:], at + len(words), filling))
            else:
                for value, said, end in reversed(self._values(piece, text, at)):
                    if filling.get(piece.key, value) == value:
                        pending.append((said + rest[1:], end, filling | {piece.key: value}))

    def _values(self, blank: Blank, text: str, at: int) -> list[tuple[str | int, Pieces, int]]:
        """What a blank may hold here, with what must then follow, and from where."""
        if blank.choices is not None:
            self._fuel -= len(blank.choices) // 4
            return [
                (word, said, at)
                for word, said in blank.choices.items()
                if not isinstance(said[0], str) or text.startswith(self._squashed(said[0]), at)
            ]
        values: list[tuple[str | int, Pieces, int]] = []
        for article in ("a", "an") if blank.style == "a" else ("",):
            if text.startswith(article, at) and (found := _NUMBER.match(text, at + len(article))):
                number = int(found[1]) if found[1] else _NUMBER_WORDS.index(found[2])
                nouns = blank.style.split("|") if "|" in blank.style else [""]
                values += ((number, (noun,), found.end()) for noun in nouns)
        return values


def _words(text: str) -> list[str]:
    return [word.removesuffix("s") for word in re.findall(_WORD, text.casefold())]


def _overlap(words: set[str], text: str) -> float:
    own = set(_words(text))
    return len(words & own) / max(1, len(words | own))


def _imitation(pieces: Pieces, words: set[str], numbers: list[str], filling: Filling) -> str:
    """A text with its blanks filled from the words and numbers of another, as far as they go."""
    text = ""
    for piece in pieces:
        if isinstance(piece, str):
            text += piece
        elif piece.choices is None:
            if piece.key not in filling:
                filling[piece.key] = int(numbers.pop(0)) if numbers else 2
            text += styled(filling[piece.key], piece.style)
        else:
            word = filling.setdefault(piece.key, _likeliest(piece, words, filling))
            text += _imitation(piece.choices[str(word)], words, numbers, filling)
    return text


def _likeliest(blank: Blank, words: set[str], filling: Filling) -> str:
    choices = blank.choices or {}

    def likeness(choice: str) -> float:
        own = _words(" ".join([choice, *(p for p in choices[choice] if isinstance(p, str))]))
        close = sum(word in words for word in own)
        return close - len(own) / 4 - (choice in filling.values()) / 2

    return max(list(choices)[:50], key=likeness)
