"""Reading a card's abilities: filling in a named ability's blanks, and writing its text."""

from __future__ import annotations

from collections.abc import Mapping

from tabletop.errors import LoadError, Problem, Spot, mistake, suggest
from tabletop.language import texts
from tabletop.language.builder import Builder
from tabletop.language.declarations import constant, words_type
from tabletop.language.ir import NUMBER, TRUTH, Const, Type
from tabletop.language.nodes import Node
from tabletop.language.rules import Part
from tabletop.language.schema import ABILITY_KEYS, FORM_KEYS
from tabletop.language.validation import conform
from tabletop.language.values import Meaning, One, TraitName
from tabletop.language.words import expression, record

MAX_TEXT = 2000

# What a blank puts in a text: a number, a word, or a place whose own text has blanks.
Wording = int | str | Node


class AbilityReader:
    """Reads the abilities of one card set, whose own definitions come before all others."""

    def __init__(self, b: Builder, file: Node) -> None:
        self.b, rules = b, b.rules
        own_places = file["places"].entries if "places" in file else {}
        self.places = rules.places | own_places
        self.named = rules.named_abilities | (
            file["abilities"].entries if "abilities" in file else {}
        )
        self._own = {
            name: node["is"]
            for name, node in own_places.items()
            if rules.places.get(name) is not node
        }
        self._keys = ABILITY_KEYS | {name: expression("A number.") for name in rules.formulas}
        self._checked: set[Node] = set()

    def read(self, node: Node) -> Part:
        """Read one ability, named or written out."""
        keys = [node.text] if isinstance(node.value, str) else list(node.entries)
        if not keys:
            raise mistake(node.spot, "an ability is needed here", "as in {text: …, bonus: 2}")
        names = [key for key in keys if self.forms(key)]
        if names and "text" not in node:
            return self._fill(node, *self._best_form(node, names))
        if isinstance(node.value, str) or not node.entries.keys() & self._keys.keys():
            spot = node.spot if isinstance(node.value, str) else node[keys[0]].named_at
            hint = suggest(keys[0], [*self.named, *self.b.rules.words.abilities, *self._keys])
            raise mistake(spot, f'no ability is called "{keys[0]}"', hint)
        self._check(node, {})
        return Part(node, self._own, node.word("text"))

    def sample(self, name: str, form: Node) -> Part:
        """A named ability with some value in each blank, so that it can be checked unused."""
        self._check(form, FORM_KEYS)
        given = {
            key: Node(next(iter(self.choices(key, kind) or [1])), kind.spot)
            for key, kind in _section(form, "takes").items()
        }
        return self._fill(Node(given | _section(form, "defaults"), form.spot), name, form)

    def choices(self, key: str, kind: Node) -> list[str]:
        """The words that a blank can hold. A number has none."""
        if kind.value in ("place", "trait"):
            return list(self.places if kind.value == "place" else self.b.rules.traits)
        type = self.blank_type(key, kind)
        return ["true", "false"] if type == TRUTH else list(type.words)

    def forms(self, name: str) -> list[Node]:
        """The forms of a named ability; none if nothing has that name."""
        if name not in self.named and (entry := self.b.rules.words.abilities.get(name)):
            self.b.rules.plugins_used.add(entry.plugin)
            self.named[name] = Node.of(dict(entry.word.form), Spot(f"plugin {entry.plugin}"))
        return self.named[name].items if name in self.named else []

    def _check(self, body: Node, more: Mapping[str, dict[str, object]]) -> None:
        if body in self._checked:
            return
        schema = record("An ability.", self._keys | dict(more), "text")
        if problems := conform(body, schema, "an ability", mend=False):
            raise LoadError(problems)
        for key, needed in (("when", "do"), ("do", "when"), ("if", "do")):
            if key in body and needed not in body:
                raise mistake(body[key].named_at, f"`{key}` needs a `{needed}`")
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
            Problem(item.named_at, f'"{name}" has no blank "{key}"', suggest(key, takes))
            for key, item in node.entries.items()
            if key not in takes and key != name
        ]
        missing = [] if problems else [key for key in takes if key not in given]
        hint = f"its blanks are: {', '.join(takes)}"
        problems += [Problem(node.spot, f'"{name}" needs "{key}"', hint) for key in missing]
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
        return Part(form, blanks, text[:1].upper() + text[1:])

    def _blank(self, key: str, kind: Node, given: Node) -> tuple[Meaning, Wording]:
        traits = self.b.rules.traits
        if kind.value in ("place", "trait"):
            known = self.places if kind.value == "place" else traits
            word = next((name for name in known if name.casefold() == given.text.casefold()), None)
            if word is None:
                raise mistake(
                    given.spot,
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
        known = {"number": NUMBER, "truth": TRUTH} | {
            k: a.type for k, a in self.b.rules.traits.items()
        }
        if kind.text not in known:
            raise mistake(
                kind.spot,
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
            raise mistake(
                template.spot, f"a card's text can be at most {MAX_TEXT:,} characters long"
            )
    return text


def _word_for(blank: Node, style: str, wordings: Mapping[str, Wording]) -> str:
    if blank.text not in wordings:
        raise mistake(
            blank.spot, f'there is no blank "{blank.text}" here', suggest(blank.text, wordings)
        )
    wording = wordings[blank.text]
    if not isinstance(wording, Node):
        return texts.styled(wording, style)
    if wording.entries and style and style not in wording:
        raise mistake(
            wording.spot, f'this place has no wording "{style}"', suggest(style, wording.entries)
        )
    chosen = wording.get(style) or next(iter(wording.entries.values()), wording)
    return write(
        chosen, {key: word for key, word in wordings.items() if not isinstance(word, Node)}
    )
