"""The `phrases` of a ruleset, a card set or a plugin."""

from __future__ import annotations

import re
from collections.abc import Mapping

from tabletop.did_you_mean import suggest
from tabletop.errors import mistake
from tabletop.ir import Array
from tabletop.language.sentences.deeds import Deed
from tabletop.language.sentences.inflections import in_words, key, plural_of
from tabletop.language.sentences.lexicon import MOST_PHRASES, Lexicon, expanded
from tabletop.language.sentences.meanings import CARD, Measure, Place, Said, Setting, Test, Verb
from tabletop.language.symbols.symbols import Definition, Symbols
from tabletop.source.nodes import Node

_MOST_WORDINGS, _LONGEST = 10_000, 300
_TOO_LONG = f"the words of a phrase can have at most {_LONGEST} characters"
_MEANINGS = ("means", "is", "number", "if", "do", "moment", "zone")
_FOLLOW_THE_NOUN = ("with", "without", "that", "which", "in", "on", "of", "from", "at")


class Phrases:
    """Adds them to a game's lexicon. `wordings` has the ways to say each."""

    def __init__(
        self, symbols: Symbols, lexicon: Lexicon, setting: Setting, zones: Mapping[str, Place]
    ) -> None:
        self.symbols, self.lexicon, self.setting, self.zones = symbols, lexicon, setting, zones
        self.wordings: dict[str, list[tuple[str, ...]]] = {}
        self._count = 0

    def add(self, name: str, node: Node) -> None:
        node = node if node.entries else Node({"means": node}, node.span, node.key_span)
        given = [meaning for meaning in _MEANINGS if meaning in node]
        if len(given) != 1:
            message = f"a phrase needs just one of {', '.join(f'`{m}`' for m in _MEANINGS)}"
            raise mistake("misplaced", node.named_at, message)
        kind, meaning = given[0], node[given[0]]
        patterns = [name, *(item.text for item in (node["also"].items if "also" in node else ()))]
        for pattern in patterns:
            plain = pattern.replace("{card}", "") if kind == "do" else pattern
            pairs = (plain.count(a) == plain.count(b) for a, b in ("()", "[]"))
            if not key(re.sub(r"[][()|]", "", plain)) or re.search("[{}]", plain) or not all(pairs):
                hint = "it needs words, brackets in pairs, and no blank but the `{card}` of a `do`"
                raise mistake("bad-name", node.named_at, f'"{pattern}" cannot be a phrase', hint)
        wordings = [words for pattern in patterns for words in self._written_out(pattern, node)]
        if kind == "means" and len(meaning.text) > _LONGEST:
            raise mistake("limit", meaning.span, _TOO_LONG)
        text = in_words(wordings[0]) if wordings else ""
        self.wordings[name] = [key(wording.partition("{card}")[0]) for wording in wordings]
        if kind == "do" and "{card}" in name:
            return self._verb(text, wordings, meaning)
        for phrase in filter(None, map(key, wordings)):
            self._define(kind, phrase, text, meaning)
        return None

    def _written_out(self, pattern: str, node: Node) -> list[str]:
        if len(pattern) > _LONGEST:
            raise mistake("limit", node.named_at, _TOO_LONG)
        found = expanded(pattern)
        self._count += len(found)
        if len(found) >= MOST_PHRASES or self._count > _MOST_WORDINGS:
            message = (
                f"a pattern can have under {MOST_PHRASES} wordings, and a game {_MOST_WORDINGS:,}"
            )
            raise mistake("limit", node.named_at, message, "give it fewer choices")
        return [" ".join(words) for words in found]

    def check(self, node: Node) -> None:
        """The words that a phrase stands for must mean something, once all are added."""
        for word in key(node.text) if not node.entries else ():
            if word.isalpha() and not self.lexicon.has_meaning(word) and not self._is_name(word):
                hint = suggest(word, sorted(self.lexicon.known))
                raise mistake("unknown-name", node.span, f'this game has no word "{word}"', hint)

    def _is_name(self, word: str) -> bool:
        return any(word in key(name) for name in self.symbols.card_names)

    def _define(self, kind: str, phrase: tuple[str, ...], text: str, meaning: Node) -> None:
        words, g = self.lexicon, self.setting
        if kind == "means":
            words.equate(phrase, key(meaning.text))
        elif kind == "moment":
            words.define("MOMENT", phrase, _known(meaning, "moment", g.moments))
        elif kind == "zone" and phrase == ("play",):
            g.in_play = self.zones[_known(meaning, "zone", self.zones)]
        elif kind == "zone":
            self.lexicon.add("ZONE", phrase, self.zones[_known(meaning, "zone", self.zones)])
        elif kind == "is":
            code = f"{self._named(text, meaning, 'card')}({CARD})"
            read = "|".join([r"\(", *(rf"\.{name}\b" for name in self.symbols.traits)])
            on_face = bool(re.search(read, str(meaning.plain())))
            follows = key(text)[0] in _FOLLOW_THE_NOUN
            test = Test(code, "" if follows else text, text if follows else "", on_face)
            words.define("AFTER" if phrase[0] in _FOLLOW_THE_NOUN else "ADJ", phrase, test)
        elif kind == "number":
            if meaning.value in g.variables:
                measure = stock_of(self.symbols.variables[meaning.text])._replace(text=text)
            else:
                measure = Measure("number", code=self._named(text, meaning), text=text)
            for form in dict.fromkeys((phrase, plural_of(phrase))):
                words.define("MEASURE", form, measure)
        elif kind == "if":
            words.define("FACT_PHRASE", phrase, Said(self._named(text, meaning), text))
        else:
            step = {"do": [self._named(text, meaning, steps=True)]}
            words.define("DEED_PHRASE", phrase, Deed(text, steps=(step,)))

    def _verb(self, text: str, wordings: list[str], steps: Node) -> None:
        """It takes the place of a verb that has the same words around the card."""
        step = {self._named(text, steps, "card", steps=True): CARD}
        own, _, last = (" ".join(key(part)) for part in text.partition("{card}"))
        for wording in wordings:
            before, _, after = (key(part) for part in wording.partition("{card}"))
            known = self.lexicon.meanings("PARTICLE", after)
            particle = known[0] if known else " ".join(after)
            self.lexicon.add("PARTICLE", after, particle)
            others = [v for v in self.lexicon.meanings("VERB", before) if v.particle != particle]
            self.lexicon.define("VERB", before, Verb(own, step, particle, last))
            for verb in others:
                self.lexicon.add("VERB", before, verb)
            if not after:
                self.lexicon.define("MOVE", before, "")

    def _named(self, text: str, body: Node, *params: str, steps: bool = False) -> str:
        """Make it a term or a procedure, so that a mistake in it is shown where it was written."""
        known = self.symbols.procedures if steps else self.symbols.terms
        name = "_" + "_".join(re.findall("[a-z0-9]+", text.replace("{card}", "").lower()))[:40]
        while known.setdefault(name, Definition(params, body)).body is not body:
            name += "_"
        return name


def stock_of(array: Array) -> Measure:
    return Measure(
        "number" if array.per == "game" else "stock", code=array.name, text=in_words(array.name)
    )


def _known(node: Node, kind: str, names: Mapping[str, object]) -> str:
    if node.text not in names:
        message = f'no {kind} is called "{node.text}"'
        raise mistake("unknown-name", node.span, message, suggest(node.text, names))
    return node.text
