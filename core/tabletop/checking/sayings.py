"""What a game's cards can say, and how what they do say was understood."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from tabletop.errors import Span
from tabletop.language.cards.abilities import AbilityReader
from tabletop.language.lower.builder import Builder
from tabletop.language.ruleset import Ruleset
from tabletop.language.sentences.examples import Example, examples
from tabletop.language.sentences.inflections import key, singular_of
from tabletop.source.nodes import Node

# Kinds of word that are in so many sentences that a search by them would find everything.
_EVERYWHERE = frozenset(("", "SEP", "JOIN", "STOP", "AMOUNT", "NUMBER", "SIGNED", "IN", "TO", "AT"))


class Explained(NamedTuple):
    """A card whose ability is a sentence, with our own words for that."""

    card: str
    span: Span
    text: str
    understood: str


def explained(ruleset: Ruleset) -> Iterator[Explained]:
    symbols = ruleset.symbols
    firsts = accumulate((design.copies for design in ruleset.designs), initial=0)
    for design, card in zip(ruleset.designs, firsts, strict=False):
        parts = symbols.abilities[symbols.traits["ability"].start[card]] if design.copies else ()
        if any(part.understood for part in parts):
            understood = " ".join(part.understood or part.text for part in parts)
            yield Explained(design.name, design.span, design.text, understood)


class Catalog:
    """Examples of all that can be said in a game, with its sets and plugins."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._reader = reader = AbilityReader(Builder(ruleset.symbols), ruleset.root)
        self._grammar = reader.texts.grammar
        self.examples = [*examples(self._grammar), *self._phrases(), *self._named()]

    def understood(self, text: str) -> str:
        """Our words for a sentence. Raises the `LoadError` that a card with it would."""
        node = Node(text, Span("sentence", 1, 1, len(text), text))
        return " ".join(part.understood for part in self._reader.read_text(text, node))

    def search(self, words: Sequence[str]) -> list[Example]:
        """Those that have the most of these words, or of others that mean the same."""
        wanted = [found for word in words if (found := self._senses(word, whole=True))]
        scores = [
            sum(bool(senses & own) for senses in wanted)
            for own in (self._senses(" ".join(example)) for example in self.examples)
        ]
        best = max(scores, default=0)
        return [e for e, score in zip(self.examples, scores, strict=True) if score == best > 0]

    def _senses(self, text: str, *, whole: bool = False) -> set[str]:
        words, lexicon = key(text), self._grammar.words.lexicon
        senses = {singular_of((word,))[0] for word in words}
        for at in range(1 if whole and words else len(words)):
            tokens = (t for t in lexicon.tokens(words, at) if not whole or t.end == len(words))
            senses |= {repr(token[:2]) for token in tokens if token.kind not in _EVERYWHERE}
        return senses

    def _phrases(self) -> Iterator[Example]:
        kinds = {
            "is": "a kind of card",
            "number": "something to count",
            "if": "a condition",
            "do": "an action",
            "moment": "a moment",
            "zone": "a zone",
        }
        for name, node in self._reader.phrases.items():
            means = node.get("means") or (None if node.entries else node)
            kind = f'"{means.text}"' if means else next(kinds[k] for k in kinds if k in node)
            also = [item.text for item in node["also"].items] if "also" in node else []
            yield Example("This game's phrases", name, "; ".join([kind, *also]))

    def _named(self) -> Iterator[Example]:
        patterns, texts = self._reader.sentences.patterns, self._reader.suggestions.examples()
        for pattern, text in zip(patterns, texts, strict=False):
            takes = pattern.form["takes"].entries if "takes" in pattern.form else {}
            form = f"{{{', '.join(f'{blank}: …' for blank in takes)}}}" if takes else pattern.name
            yield Example("Named abilities", text, form)
