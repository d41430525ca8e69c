"""What is printed on cards: the sections `resources`, `traits` and `types`."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from tabletop import ir
from tabletop.errors import mistake
from tabletop.ir import NUMBER, TRUTH, Array, Type
from tabletop.language.includes import Documents, traits_in
from tabletop.language.lower import names
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.steps import check_name
from tabletop.language.schema.definitions import CARD
from tabletop.language.symbols import costs
from tabletop.language.symbols.literals import words_type
from tabletop.source.nodes import Node

CARD_KEYS = {*CARD["properties"], *names.CARD_NAMES, "marks"}
PLAIN = {"number": NUMBER, "truth": TRUTH}


@dataclass(slots=True)
class Traits:
    """Declares the traits. `defaults` are for cards that give no value.

    `fields` has, for each type of card, its own traits, each with its default if it has one.
    """

    b: Builder
    documents: Documents
    defaults: dict[str, int] = field(default_factory=dict)
    fields: dict[str, dict[str, int | None]] = field(default_factory=dict)
    _listed_by_game: dict[str, Node] = field(default_factory=dict)

    def declare(self) -> None:
        for file in self.documents.files:
            for name, node in file["traits"].entries.items() if "traits" in file else ():
                with self.b.recovering():
                    if (default := self._trait(name, node, file)) is not None:
                        self.defaults[name] = default
        common = set(self.b.symbols.traits)
        for file in self.documents.files:
            for kind, node in file["types"].entries.items() if "types" in file else ():
                with self.b.recovering():
                    self._type(kind, node, file, common)
        if self.fields:
            type = Type("word", tuple(self.fields), "type")
            self.b.symbols.traits = {"type": _array("type", type), **self.b.symbols.traits}

    def _type(self, kind: str, node: Node, file: Node, common: set[str]) -> None:
        fields = self.fields.setdefault(kind, {})
        if "type" in common or "type" in node:
            message = "`types` already gives each card a `type`"
            raise mistake("duplicate", node.named_at, message, "rename the trait of that name")
        for name, given in node.entries.items():
            if name in common:
                message = f'every card already has "{name}"'
                raise mistake("duplicate", given.named_at, message, "take it out of `traits`")
            fields[name] = self._trait(name, given, file)

    def _trait(self, name: str, node: Node, file: Node) -> int | None:
        """Declare a trait, or add values to it. Return its default."""
        if check_name(name, node.named_at) in CARD_KEYS:
            message = f'every card already has "{name}"'
            raise mistake("duplicate", node.named_at, message, "pick another name")
        symbols, values = self.b.symbols, node.get("values") or node
        type, earlier = self._values(name, values), symbols.traits.get(name)
        fixed = {symbols.word_lists.get("resource"), *symbols.costs}
        if (
            earlier
            and earlier.type != type
            and (earlier.type.kind != type.kind or {earlier.type, type} & fixed)
        ):
            raise mistake("duplicate", values.span, f'"{name}" is already {earlier.type}')
        if earlier and type.words:
            type = self._extended(earlier.type, type, values, file)
        elif "play" in file and isinstance(values.value, list):
            self._listed_by_game[name] = values
        symbols.traits[name] = _array(name, type)
        if "default" in node:
            return costs.trait_value(symbols, node["default"], type)
        return ir.NONE if values.value == "text" else 0 if type in (TRUTH, *symbols.costs) else None

    def _values(self, name: str, values: Node) -> Type:
        if isinstance(values.value, list):
            return words_type(name, values)
        if values.text in PLAIN:
            return PLAIN[values.text]
        used = [card[name] for card, _ in self.documents.cards if name in card]
        if values.value == "text":
            unique = {item.text.casefold(): item.text for item in used if item.text}
            return Type("word", tuple(unique.values()) or ("",), name)
        if (resources := self.b.symbols.word_lists.get("resource")) is None:
            hint = "add `resources: [clay, wood]` at the top"
            raise mistake("misplaced", values.span, "this game has no resources", hint)
        return resources if values.value == "resource" else self._cost(name, resources)

    def _cost(self, name: str, resources: Type) -> Type:
        """Each cost that any card has is a word, and a table says what it comes to."""
        free, symbols = (0,) * len(resources.words), self.b.symbols
        if symbols.costs:
            return replace(next(iter(symbols.costs)), name=name)
        declared = [pair for file in self.documents.files for pair in traits_in(file)]
        kinds = [(key, node) for key, node in declared if _kind_of(node) == "resources"]
        keys, amounts = {_fold(key) for key, _ in kinds}, {free: None}
        cards = (card.entries.items() for card, _ in self.documents.cards)
        written = [node for card in cards for key, node in card if _fold(key) in keys]
        for node in (*(n["default"] for _, n in kinds if "default" in n), *written):
            with self.b.recovering():
                amounts[costs.read(node, resources)] = None
        words = tuple(costs.wording(one, resources) for one in amounts)
        type = Type("word", words, name, noun="an amount of resources")
        table = [number for one in (free, *amounts) for number in one]
        symbols.costs[type] = self.b.table("costs", lambda: table)
        return type

    def _extended(self, earlier: Type, later: Type, values: Node, file: Node) -> Type:
        """A card set can add values, but in format 2 not those that the game itself left out."""
        more = [word for word in later.words if word not in earlier.words]
        listed = self._listed_by_game.get(later.name)
        overlaps = more and len(more) < len(later.words)
        if listed and overlaps and self.documents.is_own_card_set(file):
            if self.b.symbols.format > 1:
                return earlier
            message = (
                f"this list leaves out {', '.join(more[:5])}{', …' * (len(more) > 5)}, so they "
                f"are added after {earlier.words[-1]}"
            )
            self.b.trap(listed.span, message, "to play without those cards, or list every value")
        return replace(later, words=(*earlier.words, *more))


def _array(name: str, type: Type) -> Array:
    return Array(name, "card", type, (), "trait")


def _fold(key: str) -> str:
    return key.casefold().replace(" ", "_").replace("-", "_")


def _kind_of(node: Node) -> object:
    return (node.get("values") or node).value
