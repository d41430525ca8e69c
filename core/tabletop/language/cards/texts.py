"""A card's text as its abilities: named ones where their words match, and else by the grammar."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from tabletop.errors import LoadError, Span, mistake
from tabletop.language.cards import unread
from tabletop.language.cards.named_sentences import MAX_ABILITIES, SENTENCE
from tabletop.language.sentences import deeds, written
from tabletop.language.sentences.meanings import Said
from tabletop.language.sentences.parser import TooManyReadings
from tabletop.language.sentences.reader import SentenceReader, Understood
from tabletop.language.symbols import expression_parser
from tabletop.language.symbols.scopes import Meaning
from tabletop.language.symbols.symbols import Part, Symbols
from tabletop.source.nodes import Node

MAX_WORDS = 120  # in a sentence
# What is the same in any game, for texts that only a named ability can give a meaning.
_USUAL = (
    (r"\b(?:for )?(?:per|every)\b", "for each"),
    (r"^(?:you )?(?:gain|score|get) \+?([0-9]+)(?: points?)?", r"+\1"),
    (r"^(?:you )?lose ([0-9]+)(?: points?)?", r"-\1"),
    (r"(?<=[0-9]) points?\b", ""),
)
_QUOTED = re.compile(r'^["“]([^"“”]*)["”]$')
_IF_FIRST = re.compile(r"(?is)(?P<a>[^:,]+[:,] )??(?P<word>if|unless) (?P<test>[^,]+), (?P<b>.+)")
_IF_LAST = re.compile(r"(?is)(?P<a>.+?),? (?P<word>if|unless) (?P<test>.+?)(?P<b>\.?)")


class TextReader:
    """`named(text, span)` gives the parts of the named abilities that a text spells out, if any.

    `words` are the places and the phrases in sight, and `own` the places that only this set has.
    """

    def __init__(
        self,
        symbols: Symbols,
        own: Mapping[str, Meaning],
        words: tuple[Mapping[str, Node], Mapping[str, Node]],
        named: Callable[[str, Span], list[Part]],
        nearest: Callable[[str], list[str]],
    ) -> None:
        self._symbols, self._own, self._words = symbols, own, words
        self._named, self._nearest = named, nearest

    @cached_property
    def grammar(self) -> SentenceReader:
        return SentenceReader(self._symbols, *self._words)

    def read(self, text: str, node: Node, name: str = "") -> list[Part]:
        """The first part has the text as it was written. `name` is the card's."""
        parts = self._named(text, node.span) or self._composed(text, node, name)
        if len(parts) > MAX_ABILITIES:
            raise mistake("limit", node.span, f"a card can have at most {MAX_ABILITIES} abilities")
        return [
            part._replace(text="" if at else _QUOTED.sub(r"\1", text.strip()), understood=part.text)
            for at, part in enumerate(parts)
        ]

    def _composed(self, text: str, node: Node, name: str) -> list[Part]:
        sentences = list(SENTENCE.finditer(text))
        for found in sentences:
            if len(found[0].split()) > MAX_WORDS:
                span = expression_parser.within(node, found.start(), len(found[0]))
                raise mistake(
                    "limit", span, f"a sentence can have at most {MAX_WORDS} words", "split it up"
                )
        for phrase, entry in self._symbols.words.phrases.items():
            if phrase not in self._symbols.phrases and self.grammar.has_phrase(text, phrase):
                self._symbols.plugins_used.add(entry.plugin)
        try:
            whole = self.grammar.read(text, name)
            if len(sentences) > 1 and (parts := self._one_by_one(sentences, whole, node, name)):
                return parts
            if not whole.readings and (parts := self._reworded(text, node)):
                return parts
        except TooManyReadings:
            message = "there are too many ways to read this text"
            raise mistake("limit", node.span, message, "use shorter sentences") from None
        if not whole.readings:
            raise LoadError([unread.unread(node, text, whole, self.grammar, self._nearest)])
        if len(whole.readings) > 1:
            meanings = [" ".join(one.text for one in reading) for reading in whole.readings]
            raise LoadError([unread.ambiguous(node, text, meanings)])
        return self._parts(whole, node)

    def _parts(self, found: Understood, node: Node) -> list[Part]:
        return [
            Part(Node.of({"text": one.text} | one.keys, node.span), self._own, one.text)
            for one in found.readings[0]
        ]

    def _one_by_one(
        self, sentences: list[re.Match[str]], whole: Understood, node: Node, name: str
    ) -> list[Part] | None:
        """Where some sentences are named abilities', and none leans on another."""
        if len(whole.readings) == 1 and len(whole.readings[0]) < len(sentences):
            return None
        named = [self._named(found[0], node.span) for found in sentences[: MAX_ABILITIES + 1]]
        if not whole.readings:
            named = [
                own or self._reworded(m[0], node) for m, own in zip(sentences, named, strict=False)
            ]
        if not any(named):
            return None
        parts = []
        for found, own in zip(sentences, named, strict=False):
            read = Understood() if own else self.grammar.read(found[0], name)
            if own or len(read.readings) == 1:
                parts += own or self._parts(read, node)
            elif whole.readings or read.readings:
                return None
            else:
                read.start, read.end = read.start + found.start(), read.end + found.start()
                problem = unread.unread(node, found.string, read, self.grammar, self._nearest)
                raise LoadError([problem])
        return parts

    def _reworded(self, text: str, node: Node) -> list[Part]:
        """A named ability's sentence with the usual words in place of its own, or with an "if"."""
        if parts := self._loosely(text, node.span):
            return parts
        if not (found := _IF_FIRST.fullmatch(text.strip()) or _IF_LAST.fullmatch(text.strip())):
            return []
        parts = self._loosely((found["a"] or "") + found["b"], node.span)
        tests = self.grammar.conditions(found["test"]) if len(parts) == 1 else []
        tests = [deeds.unless(said) for said in tests] if found["word"].lower() != "if" else tests
        readings = [part for said in tests if (part := self._only_if(parts[0], said))]
        if len(readings) > 1:
            raise LoadError([unread.ambiguous(node, text, [part.text for part in readings])])
        return readings

    def _loosely(self, text: str, span: Span) -> list[Part]:
        return next(filter(None, (self._named(one, span) for one in _rewordings(text))), [])

    def _only_if(self, part: Part, said: Said) -> Part | None:
        body, span = part.body, part.body.span
        numbers = [key for key in self._symbols.formulas if key in body]
        if "target" in body or body.entries.keys() & {"blanks", "copies_ability"}:
            return None
        at_the_end, in_play = (written.condition(said, in_play=now) for now in (False, True))
        # As names, these cannot be caught by the ability's blanks.
        names = {"_holds": Node(at_the_end.code, span), "_holds_now": Node(in_play.code, span)}
        keys = {key: f"({body[key].text}) if _holds else 0" for key in numbers}
        if "do" in body:
            keys["if"] = f"_holds_now and ({body.word('if', 'true')})"
        new = replace(
            body, value=body.entries | {key: Node(code, span) for key, code in keys.items()}
        )
        return Part(new, {**part.blanks, **names}, f"{part.text.rstrip('.')} if {at_the_end.text}.")


def _rewordings(text: str) -> Iterator[str]:
    yield text
    text = text.strip().lower()
    for other, usual in _USUAL:
        if (new := re.sub(other, usual, text)) != text:
            yield (text := new)
