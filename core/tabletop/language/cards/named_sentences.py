"""Reading a card's text as its abilities: the texts of named abilities, matched in reverse."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache

from tabletop.errors import Span, mistake
from tabletop.language.cards.sentence_patterns import Blank, Pattern, Pieces

MAX_ABILITIES = 20
_FUEL, _FUEL_EACH = 300_000, 3000  # steps of matching: to begin with, and for each text read

SIGNS = str.maketrans("−–—‐‑‒―﹣－➖＋", "----------+")
NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMBER = re.compile(f"#?([-+]?[0-9]{{1,18}})(?![0-9])|({'|'.join(NUMBER_WORDS)})")
SENTENCE = re.compile(r"\S.*?(?:[.!?;](?=\s)|$)", re.MULTILINE)

Filling = dict[str, str | int]
Reading = list[tuple[Pattern, Filling]]


def squash(text: str) -> str:
    """A text without what people vary: case, spaces, punctuation and British spelling."""
    text = text.casefold().translate(SIGNS).replace("colour", "color")
    text = re.sub(r"(?<=[0-9])[^\w+-]+(?=[0-9])", "\0", text)  # so that 2.5 is not 25
    text = re.sub(r"(?<!\w)[.,](?=[0-9])", "%", text)  # nor .5 the same as 5
    # Signs of arithmetic stay, or "*2" would pass for "+2".
    return re.sub(r"[^\w+\0×✕✖*/÷%<>≤≥≠±^-]|_", "", text).replace("\0", "#")


class Sentences:
    """Reads texts with the named abilities of one card set."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self.patterns = patterns
        self._squashed = cache(squash)
        self._fuel = _FUEL
        self._span = Span("")

    def read(self, text: str, span: Span) -> Reading | None:
        """The fewest abilities whose texts make up this one, if any do."""
        self._fuel, self._span = min(self._fuel + _FUEL_EACH, _FUEL), span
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

    def _match(self, pieces: Pieces, text: str, start: int) -> Iterator[tuple[int, Filling]]:
        pending: list[tuple[Pieces, int, Filling]] = [(pieces, start, {})]
        while pending:
            self._fuel -= 1
            if self._fuel < 0:
                hint = "write it as a map, such as {name: …, blank: …}"
                raise mistake(
                    "limit", self._span, "there are too many ways to read this text", hint
                )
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
                number = int(found[1]) if found[1] else NUMBER_WORDS.index(found[2])
                nouns = blank.style.split("|") if "|" in blank.style else [""]
                values += ((number, (noun,), found.end()) for noun in nouns)
        return values
