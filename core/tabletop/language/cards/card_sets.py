"""Turning the entries of card sets into designs, and their traits into arrays."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import replace

from tabletop.card_design import Design, TraitValue
from tabletop.did_you_mean import Advice, suggest
from tabletop.errors import LoadError, Problem, Span, mistake
from tabletop.ir import NO_NUMBER, NONE, NUMBER, TRUTH, Array, Const, Type
from tabletop.ir.folding import ZERO
from tabletop.language.cards.abilities import AbilityReader, write
from tabletop.language.cards.sentence_patterns import Wording
from tabletop.language.includes import Documents, traits_in
from tabletop.language.lower import expressions
from tabletop.language.lower.builder import SIZE_PER_ABILITY, Builder, CheckingStopped
from tabletop.language.schema.definitions import CARD, MAX_CARDS
from tabletop.language.symbols import costs, expression_parser
from tabletop.language.symbols.literals import constant, words_type
from tabletop.language.symbols.scopes import One, Scope
from tabletop.language.symbols.symbols import text_of
from tabletop.phrases import singular
from tabletop.source.nodes import Node
from tabletop.source.outside_sheets import sheet_and_tab

ABILITY = Type("ability")
_PER_PLAYER = re.compile(r"(\d{1,9}) +(?:per player|each)", re.IGNORECASE)


def _fold(key: str) -> str:
    return key.casefold().replace("our", "or").replace(" ", "_").replace("-", "_")


class Deck:
    """Every design, in order. A design's copies get consecutive numbers."""

    def __init__(
        self,
        b: Builder,
        documents: Documents,
        defaults: dict[str, int],
        fields: dict[str, dict[str, int | None]],
    ) -> None:
        self.b, self.documents, self.defaults, self.fields = b, documents, defaults, fields
        self._typed = {name for own in fields.values() for name in own}
        self.designs: list[Design] = []
        self._rows: list[dict[str, int]] = []
        self._names: dict[str, Span] = {}
        self._readers: dict[Node, AbilityReader] = {}
        self._abilities: dict[tuple[Node, str, str], int] = {}
        self._spellings = {_fold(key): key for key in (*CARD["properties"], *b.symbols.traits)}
        self._combinations = 0
        self._game = [file for file in documents.files if "play" in file or "cards" not in file]
        # A trait that only a card set declares is not expected of the cards in other sets.
        self._declared = {name for file in self._game for name in _traits_of(file)}
        self._declared |= {"type"} if fields else set()
        self._refused = {name for file in documents.files for name, _ in traits_in(file)}
        self._refused |= documents.refused_traits

    def read(self) -> None:
        """Read all entries, then give each trait its array."""
        symbols = self.b.symbols
        for entry, file in self.documents.cards:
            with self.b.recovering():
                self._entry(self._spelt(entry), file)
        names = Type("word", tuple(design.name for design in self.designs), "name")
        symbols.traits["name"] = Array("name", "card", names, (), "trait")
        symbols.traits["ability"] = Array("ability", "card", ABILITY, (), "trait")
        cards = [
            row
            for row, design in zip(self._rows, self.designs, strict=True)
            for _ in range(design.copies)
        ]
        for name, array in symbols.traits.items():
            array.start = tuple(row[name] for row in cards)
            if NO_NUMBER in array.start:
                symbols.lacked.add(name)

    def _spelt(self, entry: Node) -> Node:
        """The entry with its keys spelt as the game spells them."""
        entries = {}
        for key, node in entry.entries.items():
            known = key if key in self.b.symbols.traits else self._spellings.get(_fold(key))
            if known is None and key in self._refused:  # its declaration has the error
                continue
            if known is None or (known != key and known not in self.b.symbols.traits):
                close = suggest(key, self._spellings.values())
                advice = close or "declare it under `traits`, or put it in `notes`"
                self.b.report(
                    mistake("unknown-name", node.named_at, f'a card has no "{key}"', advice)
                )
                meant = close.replacement or ""
                known = meant if meant in self.b.symbols.traits and meant not in entry else None
            if known in entries:
                raise mistake("duplicate", node.named_at, f'"{known}" is given twice')
            if known and node.value is not None:
                entries[known] = node
        return replace(entry, value=entries)

    def _entry(self, entry: Node, file: Node) -> None:
        ability = self._ability(entry.get("ability"), file, str(entry["name"].value).strip())
        if "every" not in entry:
            if "where" in entry:
                raise mistake("misplaced", entry["where"].named_at, "`where` needs an `every`")
            return self._design(entry, file, ability, None)
        for scope in self._combine(entry["every"]):
            if "where" not in entry or self._value(entry["where"], TRUTH, scope):
                problems = len(self.b.problems)
                self._design(entry, file, ability, scope)
                if len(self.b.problems) > problems:
                    break
        return None

    def _ability(self, node: Node | None, file: Node, name: str) -> int:
        if node is None or not node.items:
            return 0
        given, abilities = repr(node.plain()), self.b.symbols.abilities
        key = file, given, name if name in given else ""
        if key not in self._abilities:
            if file not in self._readers:
                self._readers[file] = AbilityReader(self.b, file, self._game)
            read = []
            for item in node.items:
                with self.b.recovering():
                    read.append(self._readers[file].read(item, name))
            abilities.append(tuple(part for parts in read for part in parts))
            self.b.allowance += SIZE_PER_ABILITY
            if len(read) < len(node.items):
                return len(abilities) - 1
            self._abilities[key] = len(abilities) - 1
        return self._abilities[key]

    def _combine(self, every: Node) -> Iterator[Scope]:
        axes = {name: self._axis(name, node) for name, node in every.entries.items()}
        self._combinations += math.prod(len(values) for values in axes.values())
        if self._combinations > 2 * MAX_CARDS:
            raise CheckingStopped(
                [Problem("limit", every.named_at, f"this makes more than {MAX_CARDS:,} cards")]
            )
        for values in itertools.product(*axes.values()):
            self.b.allowance += 40
            yield Scope(ZERO, dict(zip(axes, values, strict=True)))

    def _axis(self, name: str, node: Node) -> list[One]:
        trait = self.b.symbols.traits.get(name)
        ends = expression_parser.number_range(node)
        if ends and ends[1] - ends[0] > MAX_CARDS:
            raise mistake("limit", node.span, f"this makes more than {MAX_CARDS:,} cards")
        items = [Node(n, node.span) for n in range(ends[0], ends[1] + 1)] if ends else node.items
        if node.value == "all":
            if trait is None or not trait.type.words:
                listed = [key for key, array in self.b.symbols.traits.items() if array.type.words]
                raise mistake(
                    "bad-value",
                    node.named_at,
                    f'"{name}" has no list of values',
                    suggest(name, listed),
                )
            return [One(trait.type, Const(index)) for index in range(len(trait.type.words))]
        numeric = all(type(item.value) is int for item in items)
        kind = trait.type if trait else NUMBER if numeric else words_type(name, node)
        return [One(kind, Const(constant(item, kind))) for item in items]

    def _value(self, node: Node, type: Type, scope: Scope | None) -> int:
        if scope is None or self.b.symbols.is_cost(type):
            return costs.trait_value(self.b.symbols, node, type)
        with self.b.capture():
            found = expressions.one(self.b, node, scope, type).expr
        if not isinstance(found, Const):
            raise mistake(
                "bad-value",
                node.span,
                "this cannot be worked out before the game",
                "use arithmetic, `if` and shift(…)",
            )
        return found.value

    def _field(self, name: str, entry: Node, row: dict[str, int], scope: Scope | None) -> int:
        """A trait that only some types of card have."""
        type = self.b.symbols.traits[name].type
        lacked = NO_NUMBER if type == NUMBER else type.empty
        if row["type"] == NONE:
            return lacked
        kind, own = list(self.fields.items())[row["type"]]
        given = entry.get(name) or (
            Node(name, entry.span) if scope and name in scope.names else None
        )
        if name not in own:
            if given and str(given.plain()).strip().lower() not in ("", "-", "–", "none"):
                others = " and ".join(other for other, its in self.fields.items() if name in its)
                hint = f"it is a field of {others}; add it to this one under `types`"
                raise mistake(
                    "misplaced", given.named_at, f'the type "{kind}" has no "{name}"', hint
                )
            return lacked
        if given:
            return self._value(given, type, scope)
        if (default := own[name]) is None:
            raise _missing(entry, kind, name, type)
        return default

    def _copies(self, node: Node | None, scope: Scope | None) -> int:
        """How many there are. Those `per player` are made for the most that can play."""
        shares, each = self.b.symbols.shares, node and _PER_PLAYER.fullmatch(node.text.strip())
        count = int(each[1]) if each else self._value(node, NUMBER, scope) if node else 1
        seats = range(self.b.symbols.most_players) if each else [NONE]
        if 0 <= count * len(seats) <= MAX_CARDS:
            shares += (seat for seat in seats for _ in range(count))
        return count * len(seats)

    def _trait(self, name: str, entry: Node, file: Node, scope: Scope | None) -> int:
        type = self.b.symbols.traits[name].type
        if name in entry:
            return self._value(entry[name], type, scope)
        if scope and name in scope.names:
            return self._value(Node(name, entry.span), type, scope)
        if name not in self.defaults and (name in self._declared or name in _traits_of(file)):
            self._suspect_spelling(name, entry, file)
            raise _missing(entry, "card", name, type)
        return self.defaults.get(name, type.empty)

    def _suspect_spelling(self, name: str, entry: Node, file: Node) -> None:
        """If a card gives a trait of nearly this name, the declaration may be the slip."""
        given = [*entry.entries, *(entry["every"].entries if "every" in entry else ())]
        close = suggest(name, [key for key in given if key not in _traits_of(file)])
        if close.replacement and (declared := _traits_of(file).get(name)):
            message = f'this declares "{name}", and a card has "{close.replacement}"'
            self.b.report(mistake("unknown-name", declared.named_at, message, close))

    def _design(self, entry: Node, file: Node, ability: int, scope: Scope | None) -> None:
        b, row = self.b, {"name": len(self.designs), "ability": ability}
        for key, array in b.symbols.traits.items():
            row[key] = array.type.empty
            with b.recovering():
                if key in self._typed:
                    row[key] = self._field(key, entry, row, scope)
                else:
                    row[key] = self._trait(key, entry, file, scope)
        traits = {key: array.type.plain(row[key]) for key, array in b.symbols.traits.items()}
        name = self._text(entry["name"], traits, scope).strip()
        if not name or "\n" in name:
            raise mistake("bad-value", entry["name"].span, "a card's name is one line of text")
        if name.casefold() in self._names:
            hint = (
                f"the other is at {self._names[name.casefold()]}; for more of one card use `copies`"
            )
            raise mistake("duplicate", entry["name"].span, f'two cards are called "{name}"', hint)
        self._names[name.casefold()] = entry["name"].span
        copies = self._copies(entry.get("copies"), scope)
        b.symbols.card_count += max(copies, 0)
        span = (entry.get("copies") or entry["name"]).span
        if copies < 0:
            raise CheckingStopped([Problem("bad-value", span, "`copies` cannot be less than 0")])
        if max(b.symbols.card_count, len(self.designs) + 1) > MAX_CARDS:
            message = f"a game can have at most {MAX_CARDS:,} cards"
            raise CheckingStopped([Problem("limit", span, message)])
        own = [self._text(entry["text"], traits, scope)] if "text" in entry else []
        text = " ".join([*own, text_of(b.symbols.abilities[ability])]).strip()
        tags = tuple(tag.text for tag in entry["tags"].items) if "tags" in entry else ()
        notes = entry["notes"].plain() if "notes" in entry else {}
        flavor, art = entry.word("flavor"), entry.word("art")
        self.designs.append(
            Design(name, traits, text, copies, flavor, art, tags, notes, entry["name"].span)
        )
        self._rows.append(row)

    def _text(self, node: Node, traits: dict[str, TraitValue], scope: Scope | None) -> str:
        if scope is None:
            return node.text
        values = {
            key: one.type.plain(one.expr.value)
            for key, one in scope.names.items()
            if isinstance(one, One) and isinstance(one.expr, Const)
        }
        wordings: dict[str, Wording] = {
            k: "none" if v is None else v for k, v in (values | traits).items()
        }
        return write(node, wordings)


def _missing(entry: Node, kind: str, name: str, type: Type) -> LoadError:
    hint: Advice = suggest("", type.words) or f"give it {type} for `{name}`"
    if sheet := sheet_and_tab(entry["name"].span.file):  # then the ruleset may be what lags behind
        if name == "type" and sheet[1]:
            hint = f'{hint}; or add "{singular(sheet[1])}" under `types` in the ruleset'
        else:
            blank = f"let it be blank, with `{name}: {{values: …, default: none}}`"
            hint = f"{hint}; or, in the ruleset, {blank}, or remove `{name}` if its column is gone"
    return mistake("missing", entry["name"].span, f'this {kind} has no "{name}"', hint)


def _traits_of(file: Node) -> dict[str, Node]:
    return file["traits"].entries if "traits" in file else {}
