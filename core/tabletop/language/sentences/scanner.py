"""From a card's text to its words, and all that each can be in its place."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile

from tabletop.language.sentences.inflections import key, plural_of, singular_of
from tabletop.language.sentences.lexicon import Lexicon, Word, words_of
from tabletop.language.sentences.meanings import CARD, NAME, Test, quoted
from tabletop.language.sentences.parser import Token, TooManyReadings

MAX_WORDS = 1000  # of a text, with its phrases written out
_BEFORE_A_KIND = frozenset("a an each every other another per no adjacent one any two more".split())  # noqa: SIM905


class Scanner:
    def __init__(self, lexicon: Lexicon, card_names: Sequence[str]) -> None:
        self._lexicon, self._card_names = lexicon, card_names

    def words(self, text: str, own_name: str = "") -> list[Word]:
        """With "this card" for the card's own name, except as in "another Bee"."""
        words = self._lexicon.rewritten(words_of(text))
        words = [w for at, w in enumerate(words) if w.text != "\n" or 0 < at < len(words) - 1]
        if len(words) > MAX_WORDS:
            raise TooManyReadings
        own = key(own_name) if own_name and own_name in text else ()
        if all(word in self._lexicon.known for word in own):
            return words
        texts, found, at = ["", *(word.text for word in words)], list[Word](), 0
        while at < len(words):
            end, earlier = at + len(own), texts[at]
            if tuple(texts[at + 1 : end + 1]) != own or earlier in _BEFORE_A_KIND:
                found.append(words[at])
                at += 1
                continue
            found = found[:-1] if earlier == "the" else found
            found += (Word(word, words[at].start, words[end - 1].end) for word in ("this", "card"))
            at = end
        return found

    def tokens(self, words: Sequence[Word], text: str) -> list[list[Token]]:
        texts = [word.text for word in words]
        return [self._at(texts, at, text[word.start]) for at, word in enumerate(words)]

    def _at(self, words: list[str], at: int, initial: str) -> list[Token]:
        found, word = self._lexicon.tokens(words, at), words[at]
        begins = not at or words[at - 1] in ".:"
        if moments := [token.end for token in found if token.kind == "MOMENT"]:
            found = [t for t in found if t.kind != "MOMENT" or t.end == max(moments)]
            if begins and word != "if":  # "When revealed, …" is that moment, and no condition
                found = [token for token in found if token.kind != "IF"]
        if word == "a" and (begins or initial == "a"):  # and not the rank A
            found = [token for token in found if token.kind != "ADJ" or token.end > at + 1]
        if (word not in self._lexicon.known and word.isalpha()) or (
            initial.isupper() and not begins
        ):
            found += (token for token in self._names.tokens(words, at) if token.kind == "ADJ")
        if word == "at" and not begins:  # "at the end of the game" can trail after what is scored
            found += [token._replace(kind="") for token in found if token.kind == "ENDING"]
        return found

    @cached_property
    def _names(self) -> Lexicon:
        names = Lexicon()
        for name in self._card_names:
            test = Test(f"{CARD}.name == {quoted(name)}", name, trait=NAME, values=(name,))
            for form in (phrase := key(name), plural_of(phrase)):
                names.add("ADJ", form, test)
        return names

    def unknown(self, words: Sequence[Word], tokens: list[list[Token]]) -> list[Word]:
        """The first words in a row that are in no phrase of the game."""
        covered, found = 0, list[Word]()
        for at, word in enumerate(words):
            covered = max([covered, *(token.end for token in tokens[at])])
            if at >= covered and word.text not in self._lexicon.known:
                found.append(word)
            elif found:
                break
        return found

    def respelt(self, word: str) -> str | None:
        """The one word of this game that is a single slip away: a letter more, less, or other."""
        typed, known = word.casefold(), [*sorted(self._lexicon.known), *self._card_names]
        close = [one for one in known if len(typed) > 2 and _is_a_slip(typed, one.casefold())]
        close = [one for one in close if sorted(one) == sorted(typed)] or close
        return close[0] if len({singular_of((one,)) for one in close}) == 1 else None


def _is_a_slip(typed: str, word: str) -> bool:
    pairs = zip(typed, word, strict=False)
    same = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
    a, b = typed[same:], word[same:]
    return a[1:] == b or a == b[1:] or a[1:] == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])
