"""Sentences to offer for one that cannot be read. Nothing here decides what a card does."""

from __future__ import annotations

import difflib
import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice

from tabletop.language.cards.named_sentences import NUMBER_WORDS, SIGNS, Filling
from tabletop.language.cards.sentence_patterns import Blank, Pattern, Pieces
from tabletop.phrases import capital, styled
from tabletop.source.nodes import Node

_MOST_COMPARED, _MOST_WORDINGS = 300, 200
_WORD = r"[^\W\d_]+"
_POINTS = r"(?: (?:extra |bonus )?(?:points?|pts?)\b)?"
# Plain English only: a game's own words come from the `also` of its places and abilities.
_ENGLISH = (
    (rf"\b(?:(?:is )?worth )?([0-9]+){_POINTS} (?:less|fewer)\b(?= (?:if|when|for|per))", r"-\1"),
    (rf"\b(?:you )?(?:loses?|minus|subtract|deduct) -?([0-9]+){_POINTS}", r"-\1"),
    (
        rf"\b(?:you |is )?(?:gains?|gets?|scores?|worth|plus) ([-+]?[0-9]+)(?: more)?{_POINTS}",
        r"\1",
    ),
    (rf"(?<=[0-9]){_POINTS}", ""),
    (r"\b(?:for )?(?:per|every)\b", "for each"),
    (r"\bat least ([0-9]+)", r"\1 or more"),
    (r"\bat most ([0-9]+)", r"\1 or less"),
    (r"\bwhen\b", "if"),
    (r"\b(?:it's|it is|this is)\b", "this card is"),
    (r"\bmy\b", "your"),
    (r"\bcolour", "color"),
)
_SPELT_OUT = re.compile(rf"\b({'|'.join(NUMBER_WORDS)})\b(?= (?:points?|or|more|less|for|per)\b)")


class Suggestions:
    """Ranks the texts of named abilities by their likeness to a sentence."""

    def __init__(self, patterns: Sequence[Pattern], places: Mapping[str, Node]) -> None:
        self._patterns = patterns[:_MOST_COMPARED]
        self._places = {name: _listed(place.get("also")) for name, place in places.items()}

    def nearest(self, sentence: str) -> list[str]:
        """Up to three texts that can be read, and are most like this one."""
        sentence = re.sub(_WORD, self._respelt, _plain(sentence[:300]))
        scores: dict[str, float] = {}
        for pattern in self._patterns:
            said, filling = self._reworded(sentence, pattern)
            words, numbers = set(_words(said)), re.findall("-?[0-9]{1,9}", said)
            text = _imitation(pattern.pieces, words, list(numbers), filling)
            # A text that drops one of the numbers, or makes one up, says something else.
            odd = abs(len(numbers) - sum(type(value) is int for value in filling.values()))
            order = difflib.SequenceMatcher(None, _words(said), _words(text[:300])).ratio()
            scores[text] = self._overlap(words, text) + order / 4 - odd / 4
        return [capital(text) for text in sorted(scores, key=lambda text: -scores[text])[:3]]

    def examples(self) -> list[str]:
        """One text for each form."""
        return [capital(_imitation(pattern.pieces, set(), [], {})) for pattern in self._patterns]

    def _reworded(self, sentence: str, pattern: Pattern) -> tuple[str, Filling]:
        """The sentence in this form's own words, and the places that it was found to name."""
        filling: Filling = {}
        for other, own in self._also[pattern]:
            if other in sentence:
                sentence = _replaced(sentence, other, own)[:600]
        for blank in (piece for piece in pattern.pieces if isinstance(piece, Blank)):
            if not blank.choices or pattern.form["takes"][blank.key].value != "place":
                continue
            for other, place in self._place_wordings:
                if other in sentence and place in blank.choices:
                    own = " ".join(p for p in blank.choices[place] if isinstance(p, str))
                    if (said := _replaced(sentence, other, own.casefold())) != sentence:
                        sentence, filling[blank.key] = said[:600], place
                        break
        return sentence, filling

    @cached_property
    def _also(self) -> dict[Pattern, list[tuple[str, str]]]:
        return {
            pattern: _longest_first(
                {own.casefold(): _listed(node) for own, node in also.entries.items()}
                if (also := pattern.form.get("also"))
                else {}
            )
            for pattern in self._patterns
        }

    @cached_property
    def _place_wordings(self) -> list[tuple[str, str]]:
        return _longest_first(self._places)

    @cached_property
    def _forms_with(self) -> Counter[str]:
        """For each word, how many forms can say it."""
        counts: Counter[str] = Counter()
        for pattern, wordings in self._also.items():
            texts = {*_literals(pattern.pieces), *(other for other, _ in wordings)}
            counts.update(set(_words(" ".join(texts))))
        return counts

    def _overlap(self, words: set[str], text: str) -> float:
        """The share of words in common. A word that few forms have tells more."""

        def weight(some: set[str]) -> float:
            known = (self._forms_with[word] or len(self._patterns) for word in some)
            return math.fsum(math.log(1 + len(self._patterns) / forms) for forms in known)

        own = set(_words(text))
        return weight(words & own) / (weight(words | own) or 1)

    @cached_property
    def _vocabulary(self) -> dict[str, None]:
        texts = [text for pattern in self._patterns for text in _literals(pattern.pieces)]
        for wordings in (self._place_wordings, *self._also.values()):
            texts += (other for other, _ in wordings)
        return dict.fromkeys(re.findall(_WORD, " ".join(dict.fromkeys(texts)).casefold()))

    def _respelt(self, found: re.Match[str]) -> str:
        word = found[0]
        if word in self._vocabulary or len(word) < 4:
            return word
        alike = [known for known in self._vocabulary if known[0] == word[0]][:200]
        return next(iter(difflib.get_close_matches(word, alike, 1, 0.75)), word)


def _plain(text: str) -> str:
    text = " ".join(text.casefold().translate(SIGNS).replace("’", "'").split())
    text = re.sub(r"(?<=[a-z])-(?=[a-z])", " ", re.sub(r"(?<!\w)- (?=[0-9])", "-", text))
    text = _SPELT_OUT.sub(lambda found: str(NUMBER_WORDS.index(found[1])), text)
    for other, usual in _ENGLISH:
        text = re.sub(other, usual, text)
    return text


def _listed(node: Node | None) -> list[str]:
    return [item.value for item in node.items if isinstance(item.value, str)] if node else []


def _longest_first(wordings: Mapping[str, list[str]]) -> list[tuple[str, str]]:
    pairs = ((other, own) for own, others in wordings.items() for other in others if other.strip())
    plain = [(_plain(other[:300]), own) for other, own in islice(pairs, _MOST_WORDINGS)]
    return sorted(plain, key=lambda pair: -len(pair[0]))


def _replaced(sentence: str, other: str, own: str) -> str:
    return re.sub(rf"(?<!\w){re.escape(other)}(?:'?s)?(?!\w)", lambda _: own, sentence, count=1)


def _literals(pieces: Pieces) -> Iterator[str]:
    for piece in pieces:
        if isinstance(piece, str):
            yield piece
        else:
            for said in (piece.choices or {}).values():
                yield from _literals(said)


def _words(text: str) -> list[str]:
    return [word.removesuffix("s") for word in re.findall(_WORD, text.casefold()) if word != "s"]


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
            if filling.get(piece.key) not in piece.choices:
                filling[piece.key] = _likeliest(piece, words, filling)
            text += _imitation(piece.choices[str(filling[piece.key])], words, numbers, filling)
    return text


def _likeliest(blank: Blank, words: set[str], filling: Filling) -> str:
    choices = blank.choices or {}
    said = {
        choice: set(_words(" ".join(piece for piece in pieces if isinstance(piece, str))))
        for choice, pieces in islice(choices.items(), 50)
    }
    shared = Counter(word for own in said.values() for word in own)

    def likeness(choice: str) -> float:
        # "left" tells two choices apart; the "to the" that both have hardly does.
        own = said[choice]
        close = math.fsum(1 / shared[word] ** 2 for word in own & words)
        lacking = len(own - words) / (len(own) or 1)
        return close + (choice in words) - lacking / 2 - (choice in filling.values()) / 2

    return max(said, key=likeness)
