"""Reading a card's abilities: filling in a named ability's blanks, and writing its text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from tabletop.did_you_mean import suggest
from tabletop.errors import LoadError, Problem, Span, mistake
from tabletop.ir import NUMBER, TRUTH, Const, Type
from tabletop.language.cards.named_sentences import Sentences
from tabletop.language.cards.sentence_patterns import Pattern, PatternMaker, Wording, chosen
from tabletop.language.cards.sentence_suggestions import Suggestions
from tabletop.language.lower import texts
from tabletop.language.lower.builder import Builder
from tabletop.language.schema.definitions import ABILITY_KEYS, FORM_KEYS
from tabletop.language.schema.keys import expression, record
from tabletop.language.schema.validation import conform
from tabletop.language.symbols.literals import constant, words_type
from tabletop.language.symbols.scopes import Meaning, One, TraitName
from tabletop.language.symbols.symbols import Part
from tabletop.phrases import capital, styled
from tabletop.source.nodes import Node

if TYPE_CHECKING:
    from tabletop.language.cards.texts import TextReader

MAX_TEXT = 2000
_TOO_LONG = f"a card's text can be at most {MAX_TEXT:,} characters long"


class AbilityReader:
    """Reads the abilities of one card set.

    Its own definitions come first, then those of the `game`'s files, then those of other sets.
    """

    def __init__(self, b: Builder, file: Node, game: Sequence[Node] = ()) -> None:
        self.b, symbols = b, b.symbols
        self.places = dict(symbols.places)
        self.named = {name: node.items for name, node in symbols.named_abilities.items()}
        for source in game:
            self.places |= _section(source, "places")
            self.named |= {name: n.items for name, n in _section(source, "abilities").items()}
        self.places |= _section(file, "places")
        for name, node in _section(file, "abilities").items():
            self.named[name] = list(dict.fromkeys(node.items + self.named.get(name, [])))
        self._added = {
            name: [Node.of(dict(form), Span(f"plugin {entry.plugin}")) for form in entry.word.forms]
            for name, entry in symbols.words.abilities.items()
            if name not in self.named
        }
        added = symbols.words.phrases
        self.phrases = {
            name: Node.of(dict(entry.word.form), Span(f"plugin {entry.plugin}"))
            for name, entry in added.items()
        }
        self.phrases |= symbols.phrases
        for source in (*game, file):
            self.phrases |= _section(source, "phrases")
        self._own = {
            name: node["is"]
            for name, node in self.places.items()
            if symbols.places.get(name) is not node
        }
        self._keys = ABILITY_KEYS | {name: expression("A number.") for name in symbols.formulas}
        self._checked: set[Node] = set()

    def read(self, node: Node, name: str = "") -> list[Part]:
        """Read one ability, named or written out, or the several that a text may describe.

        A text can call its card by its `name`.
        """
        if (text := self.sentence_in(node)) is None:
            return [self._one(node)]
        return self.read_text(text, node, name)

    def read_text(self, text: str, node: Node, name: str = "") -> list[Part]:
        if len(text) > MAX_TEXT:
            raise mistake("limit", node.span, _TOO_LONG)
        return self.texts.read(text, node, name)

    def sentence_in(self, node: Node) -> str | None:
        """The text, if that is how the ability is given. YAML makes a map of one with a colon."""
        if len(node.entries) == 1:
            ((key, rest),) = node.entries.items()
            is_key = key in self._keys or self.forms(key)
            if isinstance(rest.value, str) and (key[:1].isupper() or " " in key) and not is_key:
                return f"{key}: {rest.value}"
            if " " in key and " " in str(rest.value) and isinstance(rest.value, str):
                return None if self.forms(key) else f"{key}: {rest.value}"
        if isinstance(node.value, str) and not node.value.isidentifier():
            return None if self.forms(node.value) else node.value
        return None

    @cached_property
    def sentences(self) -> Sentences:
        return Sentences(list(self._patterns()))

    @cached_property
    def suggestions(self) -> Suggestions:
        return Suggestions(self.sentences.patterns, self.places)

    @cached_property
    def texts(self) -> TextReader:
        from tabletop.language.cards.texts import TextReader  # only a sentence needs the grammar

        words = self.places, self.phrases
        return TextReader(self.b.symbols, self._own, words, self._spelt_out, self._nearest)

    def _nearest(self, text: str) -> list[str]:
        return self.suggestions.nearest(text)

    def _spelt_out(self, text: str, span: Span) -> list[Part]:
        parts = []
        for pattern, filling in self.sentences.read(text, span) or ():
            self.forms(pattern.name)
            parts.append(self._fill(Node.of(filling, span), pattern.name, pattern.form))
        return parts

    def _patterns(self) -> Iterator[Pattern]:
        maker = PatternMaker(self._wordings)
        for name, forms in (self.named | self._added).items():
            for form in forms:
                # A form that cannot be used in this game says so when a card names it.
                with suppress(LoadError):
                    self._check(form, FORM_KEYS)
                    yield maker.pattern(name, form)

    def _wordings(self, key: str, kind: Node) -> dict[str, Wording] | None:
        if not (words := self.choices(key, kind)) and kind.value != "place":
            return None
        return {word: self._blank(key, kind, Node(word, kind.span))[1] for word in words[:500]}

    def _one(self, node: Node) -> Part:
        keys = [node.text] if isinstance(node.value, str) else list(node.entries)
        if not keys:
            raise mistake(
                "missing", node.span, "an ability is needed here", "as in {text: …, bonus: 2}"
            )
        names = [key for key in keys if self.forms(key)]
        if names and "text" not in node:
            return self._fill(node, *self._best_form(node, names))
        if isinstance(node.value, str) or not node.entries.keys() & self._keys.keys():
            span = node.span if isinstance(node.value, str) else node[keys[0]].named_at
            hint = suggest(keys[0], [*self.named, *self.b.symbols.words.abilities, *self._keys])
            raise mistake("unknown-name", span, f'no ability is called "{keys[0]}"', hint)
        self._check(node, {})
        return Part(node, self._own, node.word("text"))

    def sample(self, name: str, form: Node) -> Part:
        """A named ability with some value in each blank, so that it can be checked unused."""
        self._check(form, FORM_KEYS)
        given = {
            key: Node(next(iter(self.choices(key, kind)), "1"), kind.span)
            for key, kind in _section(form, "takes").items()
        }
        return self._fill(Node(given | _section(form, "defaults"), form.span), name, form)

    def choices(self, key: str, kind: Node) -> list[str]:
        """The words that a blank can hold. A number has none."""
        if kind.value in ("place", "trait"):
            return list(self.places if kind.value == "place" else self.b.symbols.traits)
        type = self.blank_type(key, kind)
        return ["true", "false"] if type == TRUTH else list(type.words)

    def forms(self, name: str) -> list[Node]:
        """The forms of a named ability; none if nothing has that name."""
        if name in self._added:
            self.b.symbols.plugins_used.add(self.b.symbols.words.abilities[name].plugin)
            return self._added[name]
        return self.named.get(name, [])

    def _check(self, body: Node, more: Mapping[str, dict[str, object]]) -> None:
        if body in self._checked:
            return
        schema = record("An ability.", self._keys | dict(more), "text")
        if problems := conform(body, schema, "an ability", mend=False):
            raise LoadError(problems)
        for key, needed in (("when", "do"), ("do", "when"), ("if", "do")):
            if key in body and needed not in body:
                raise mistake("missing", body[key].named_at, f"`{key}` needs a `{needed}`")
        self._checked.add(body)

    def _best_form(self, node: Node, names: list[str]) -> tuple[str, Node]:
        def misfit(pair: tuple[str, Node]) -> int:
            takes, defaults = (_section(pair[1], key).keys() for key in ("takes", "defaults"))
            return len(node.entries.keys() - takes - {pair[0]}) + len(
                takes - defaults - node.entries.keys()
            )

        return min(((name, form) for name in names for form in self.forms(name)), key=misfit)

    def _fill(self, node: Node, name: str, form: Node) -> Part:
        self._check(form, FORM_KEYS)
        takes, given = _section(form, "takes"), _section(form, "defaults") | node.entries
        problems = [
            Problem(
                "unknown-name", item.named_at, f'"{name}" has no blank "{key}"', suggest(key, takes)
            )
            for key, item in node.entries.items()
            if key not in takes and key != name
        ]
        missing = [] if problems else [key for key in takes if key not in given]
        hint = f"its blanks are: {', '.join(takes)}"
        problems += [
            Problem("missing", node.span, f'"{name}" needs "{key}"', hint) for key in missing
        ]
        blanks: dict[str, Meaning] = dict(self._own)
        wordings: dict[str, Wording] = {}
        for key in (key for key in takes if key in given):
            try:
                blanks[key], wordings[key] = self._blank(key, takes[key], given[key])
            except LoadError as error:
                problems += error.problems
        if problems:
            raise LoadError(problems)
        text = write(form["text"], wordings)
        return Part(form, blanks, capital(text))

    def _blank(self, key: str, kind: Node, given: Node) -> tuple[Meaning, Wording]:
        traits = self.b.symbols.traits
        if kind.value in ("place", "trait"):
            known = self.places if kind.value == "place" else traits
            word = next((name for name in known if name.casefold() == given.text.casefold()), None)
            if word is None:
                raise mistake(
                    "unknown-name",
                    given.span,
                    f'no {kind.text} is called "{given.text}"',
                    suggest(given.text, known),
                )
            if kind.value == "trait":
                return TraitName(word), word.replace("_", " ")
            return self.places[word]["is"], self.places[word].get("text") or word.replace("_", " ")
        type = self.blank_type(key, kind)
        value = constant(given, type)
        wording = value if not type.words else type.words[value] if value >= 0 else "none"
        return One(type, Const(value), value < 0 and bool(type.words)), wording

    def blank_type(self, key: str, kind: Node) -> Type:
        """The type of a blank that is neither a place nor a trait's name."""
        if isinstance(kind.value, list):
            return words_type(key, kind)
        known = {"number": NUMBER, "truth": TRUTH, **self.b.symbols.word_lists}
        known |= {name: array.type for name, array in self.b.symbols.traits.items()}
        if kind.text not in known:
            raise mistake(
                "unknown-name",
                kind.span,
                f'a blank cannot be "{kind.text}"',
                suggest(kind.text, [*known, "place", "trait"]),
            )
        return known[kind.text]


def _section(form: Node, key: str) -> dict[str, Node]:
    return form[key].entries if key in form else {}


def write(template: Node, wordings: Mapping[str, Wording]) -> str:
    """Fill a text's blanks."""
    text = ""
    for piece in texts.pieces(template):
        text += piece if isinstance(piece, str) else _word_for(*piece, wordings)
        if len(text) > MAX_TEXT:
            raise mistake("limit", template.span, _TOO_LONG)
    return text


def _word_for(blank: Node, style: str, wordings: Mapping[str, Wording]) -> str:
    if blank.text not in wordings:
        raise mistake(
            "unknown-name",
            blank.span,
            f'there is no blank "{blank.text}" here',
            suggest(blank.text, wordings),
        )
    wording = wordings[blank.text]
    if not isinstance(wording, Node):
        return styled(wording, style)
    plain = {key: word for key, word in wordings.items() if not isinstance(word, Node)}
    return write(chosen(wording, style), plain)
