"""Reading a text with one game's words: its one meaning, or why it has none or several."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tabletop.language.sentences import clause_scopes
from tabletop.language.sentences.english import PAUSES
from tabletop.language.sentences.game_words import GameWords
from tabletop.language.sentences.grammar.whole import GRAMMAR
from tabletop.language.sentences.inflections import key
from tabletop.language.sentences.lexicon import Word
from tabletop.language.sentences.meanings import Said
from tabletop.language.sentences.parser import Misfit, Outcome, Token
from tabletop.language.sentences.scanner import Scanner
from tabletop.language.sentences.written import NoMoment, Written, same_code, written
from tabletop.language.symbols.symbols import Symbols
from tabletop.source.nodes import Node

_HUGE = re.compile("[+-]?[0-9]{10,}")

_LOOSE_DASH = re.compile(r"[^\W\d] +([-–—]) +([0-9]+)")

Reading = tuple[Written, ...]


@dataclass(slots=True)
class Understood:
    """All that a text can mean. With no `readings`: where reading stopped, and maybe `why`.

    `unknown` says that the game lacks those words, and `choices` are ways to finish the text.
    """

    readings: list[Reading] = field(default_factory=list)
    start: int = 0
    end: int = 0
    why: str = ""
    unknown: bool = False
    choices: list[str] = field(default_factory=list)


class SentenceReader:
    def __init__(
        self, symbols: Symbols, places: Mapping[str, Node], phrases: Mapping[str, Node]
    ) -> None:
        self.words = GameWords(symbols, places, phrases)
        self.setting = self.words.setting
        self.scanner = Scanner(self.words.lexicon, symbols.card_names)

    def read(self, text: str, own_name: str = "") -> Understood:
        """A card's `own_name` can stand for "this card". Raises `TooManyReadings`."""
        words = self.scanner.words(text, own_name)
        if huge := next((word for word in words if _HUGE.fullmatch(word.text)), None):
            return Understood([], huge.start, huge.end, "a number can have at most 9 digits")
        tokens = self._settle_ties(self.scanner.tokens(words, text))
        found = self._read(words, tokens)
        if not found.readings and any(word.text in PAUSES for word in words):
            skips = ([Token("", None, at)] * (w.text in PAUSES) for at, w in enumerate(words, 1))
            again = self._read(words, [own + more for own, more in zip(tokens, skips, strict=True)])
            if again.readings or (again.start, again.why) > (found.start, found.why):
                found = again
        dash = _LOOSE_DASH.search(text) if len(found.readings) == 1 else None
        if dash and _is_minus(dash, found):
            why = "this dash could be a minus sign; write a colon, or leave out the space"
            return Understood([], dash.start(1), dash.end(), why)
        if not found.readings and (unknown := self.scanner.unknown(words, tokens)):
            return Understood([], unknown[0].start, unknown[-1].end, unknown=True)
        return found

    def _settle_ties(self, tokens: list[list[Token]]) -> list[list[Token]]:
        """What a text says of ties holds for all of it, wherever it stands."""
        said = {token.value for found in tokens for token in found if token.kind == "TIES"}
        self.setting.ties = said.pop() if len(said) == 1 else None
        if self.setting.ties is None:
            return tokens
        return [[t._replace(kind="") if t.kind == "TIES" else t for t in own] for own in tokens]

    def conditions(self, text: str) -> list[Said]:
        words, self.setting.ties = self.scanner.words(text), None
        found = self._parse("test", words, self.scanner.tokens(words, text)).readings
        return list({said.code: said for said in found}.values())

    def has_phrase(self, text: str, name: str) -> bool:
        said = " ".join(key(text))
        return any(" ".join(wording) in said for wording in self.words.wordings[name])

    def _parse(self, symbol: str, words: Sequence[Word], tokens: list[list[Token]]) -> Outcome:
        return GRAMMAR.parse(symbol, [word.text for word in words], tokens, self.setting)

    def _read(self, words: list[Word], tokens: list[list[Token]]) -> Understood:
        outcome, found = self._parse("text", words, tokens), Understood()
        readings: dict[str, Reading] = {}
        for row in outcome.readings:
            try:
                meanings = clause_scopes.abilities(self.setting, row)
            except Misfit as misfit:
                found.why, meanings = str(misfit), []
            for timed in meanings:
                try:
                    reading = tuple(written(self.setting, one) for one in timed)
                except Misfit as misfit:
                    found.why = str(misfit)
                    found.choices = (
                        misfit.choices if isinstance(misfit, NoMoment) else found.choices
                    )
                else:
                    readings.setdefault(same_code(reading), reading)
        found.readings = list(readings.values())
        if words and not found.readings:
            found.why = found.why or outcome.why
            found.start, found.end = _stretch(words, outcome.reached)
        return found


def _stretch(words: Sequence[Word], reached: int) -> tuple[int, int]:
    """From where reading stopped to the end of that sentence; or, if it got there, all of it."""
    stops = [at for at, word in enumerate(words) if word.text in (".", "!")]
    if reached >= len(words) or reached in stops:
        first = max((at + 1 for at in stops if at < min(reached, len(words) - 1)), default=0)
        return words[min(first, len(words) - 1)].start, words[min(reached, len(words) - 1)].end
    last = min((at - 1 for at in stops if at > reached), default=len(words) - 1)
    return words[reached].start, words[last].end


def _is_minus(dash: re.Match[str], found: Understood) -> bool:
    said = " ".join(one.text for one in found.readings[0])
    return bool(re.search(rf"(-|lose ){dash[2]}\b|\b{dash[2]} less", said))
