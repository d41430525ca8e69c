"""Reading a text with one game's words: its one meaning, or why it has none or several."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from tabletop.language.sentences import clause_scopes
from tabletop.language.sentences.english import PAUSES
from tabletop.language.sentences.game_words import GameWords
from tabletop.language.sentences.grammar.whole import GRAMMAR
from tabletop.language.sentences.inflections import key, plural_of, singular_of
from tabletop.language.sentences.lexicon import Lexicon, Word, words_of
from tabletop.language.sentences.meanings import CARD, NAME, Said, Test, quoted
from tabletop.language.sentences.parser import Misfit, Outcome, Token
from tabletop.language.sentences.written import NoMoment, Written, same_code, written
from tabletop.language.symbols.symbols import Symbols
from tabletop.source.nodes import Node

_BEFORE_A_KIND = frozenset("a an each every other another per no adjacent one any two more".split())  # noqa: SIM905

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
        self.setting, self._lexicon = self.words.setting, self.words.lexicon
        self._card_names = symbols.card_names

    def read(self, text: str, own_name: str = "") -> Understood:
        """A card's `own_name` can stand for "this card". Raises `TooManyReadings`."""
        words = self._words(text, own_name)
        tokens = self._tokens(words, text)
        said = {token.value for found in tokens for token in found if token.kind == "TIES"}
        self.setting.ties = said.pop() if len(said) == 1 else None
        if self.setting.ties is not None:
            tokens = [
                [t._replace(kind="") if t.kind == "TIES" else t for t in found] for found in tokens
            ]
        found = self._read(words, tokens)
        if not found.readings and any(word.text in PAUSES for word in words):
            again = self._read(words, _without_pauses(words, tokens))
            found = (
                again
                if again.readings or (again.start, again.why) > (found.start, found.why)
                else found
            )
        if (
            len(found.readings) == 1
            and (dash := _LOOSE_DASH.search(text))
            and _is_minus(dash, found)
        ):
            why = "this dash could be a minus sign; write a colon, or leave out the space"
            return Understood([], dash.start(1), dash.end(), why)
        if huge := next(
            (word for word in words if re.fullmatch("[+-]?[0-9]{10,}", word.text)), None
        ):
            return Understood([], huge.start, huge.end, "a number can have at most 9 digits")
        if not found.readings and (unknown := _uncovered(words, tokens, self._lexicon)):
            return Understood([], unknown[0].start, unknown[-1].end, unknown=True)
        return found

    def conditions(self, text: str) -> list[Said]:
        words = self._words(text, "")
        found = self._parse("test", words, self._tokens(words, text)).readings
        return list({said.code: said for said in found}.values())

    def has_phrase(self, text: str, name: str) -> bool:
        said = " ".join(key(text))
        return any(" ".join(wording) in said for wording in self.words.wordings[name])

    def respelt(self, word: str) -> str | None:
        """The one word of this game that is a single slip away: a letter more, less, or other."""
        typed, known = word.casefold(), [*sorted(self._lexicon.known), *self._card_names]
        close = [one for one in known if len(typed) > 2 and _is_a_slip(typed, one.casefold())]
        close = [one for one in close if sorted(one) == sorted(typed)] or close
        return close[0] if len({singular_of((one,)) for one in close}) == 1 else None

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

    def _words(self, text: str, own_name: str) -> list[Word]:
        words = self._lexicon.rewritten(words_of(text.strip(" \n")))
        shift = len(text) - len(text.lstrip(" \n"))
        words = [Word(w.text, w.start + shift, w.end + shift) for w in words] if shift else words
        own = key(own_name) if own_name and own_name in text else ()
        if not own or all(word in self._lexicon.known for word in own):
            return words
        texts, found, at = [word.text for word in words], list[Word](), 0
        while at < len(words):
            if tuple(texts[at : at + len(own)]) == own and not (
                at and texts[at - 1] in _BEFORE_A_KIND
            ):
                found = found[:-1] if at and texts[at - 1] == "the" else found
                found += (
                    Word(w, words[at].start, words[at + len(own) - 1].end) for w in ("this", "card")
                )
                at += len(own)
            else:
                found.append(words[at])
                at += 1
        return found

    def _tokens(self, words: Sequence[Word], text: str) -> list[list[Token]]:
        texts, tokens = [word.text for word in words], []
        for at, word in enumerate(words):
            found, begins = self._lexicon.tokens(texts, at), not at or texts[at - 1] in ".:"
            moments = [token.end for token in found if token.kind == "MOMENT"]
            found = (
                [t for t in found if t.kind != "MOMENT" or t.end == max(moments)]
                if moments
                else found
            )
            if (
                moments and begins
            ):  # "When revealed, …" is the moment, where a game has one so called
                found = [token for token in found if token.kind != "IF" or word.text == "if"]
            if word.text == "a" and (begins or text[word.start] == "a"):  # and not the rank A
                found = [token for token in found if token.kind != "ADJ" or token.end > at + 1]
            is_new = word.text not in self._lexicon.known and word.text.isalpha()
            if is_new or (text[word.start].isupper() and not begins):
                found += (t for t in self._names.tokens(texts, at) if t.kind == "ADJ")
            if not begins:  # "at the end of the game" can trail after anything that is scored
                found += [
                    token._replace(kind="")
                    for token in found
                    if token.kind == "ENDING" and word.text == "at"
                ]
            tokens.append(found)
        return tokens

    @cached_property
    def _names(self) -> Lexicon:
        names = Lexicon()
        for name in self._card_names:
            test = Test(f"{CARD}.name == {quoted(name)}", name, trait=NAME, values=(name,))
            for form in (phrase := key(name), plural_of(phrase)):
                names.add("ADJ", form, test)
        return names


def _without_pauses(words: Sequence[Word], tokens: list[list[Token]]) -> list[list[Token]]:
    return [
        [*found, Token("", None, at + 1)] if word.text in PAUSES else found
        for at, (word, found) in enumerate(zip(words, tokens, strict=True))
    ]


def _uncovered(words: Sequence[Word], tokens: list[list[Token]], lexicon: Lexicon) -> list[Word]:
    """The first words in a row that are in no phrase of the game."""
    covered, found = 0, list[Word]()
    for at, word in enumerate(words):
        covered = max([covered, *(token.end for token in tokens[at])])
        if at >= covered and word.text not in lexicon.known:
            found.append(word)
        elif found:
            break
    return found


def _stretch(words: Sequence[Word], reached: int) -> tuple[int, int]:
    """From where reading stopped to the end of that sentence; or, if it got there, all of it."""
    stops = [at for at, word in enumerate(words) if word.text in (".", "!")]
    if reached >= len(words) or reached in stops:
        first = max((at + 1 for at in stops if at < min(reached, len(words) - 1)), default=0)
        return words[min(first, len(words) - 1)].start, words[min(reached, len(words) - 1)].end
    last = min((at - 1 for at in stops if at > reached), default=len(words) - 1)
    return words[reached].start, words[last].end


def _is_a_slip(typed: str, word: str) -> bool:
    same = sum(
        1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(typed, word, strict=False))
    )
    a, b = typed[same:], word[same:]
    return a[1:] == b or a == b[1:] or a[1:] == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])


def _is_minus(dash: re.Match[str], found: Understood) -> bool:
    said = " ".join(one.text for one in found.readings[0])
    return bool(re.search(rf"(-|lose ){dash[2]}\b|\b{dash[2]} less", said))
