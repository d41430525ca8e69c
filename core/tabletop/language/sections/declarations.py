"""Filling the symbol table from a game's sections."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping

from tabletop import ir
from tabletop.card_design import TraitValue
from tabletop.did_you_mean import suggest
from tabletop.errors import BadOption, Span, mistake
from tabletop.ir import CARD, NUMBER, PLAYER, TRUTH, Array, Type
from tabletop.language.includes import Documents
from tabletop.language.lower import names
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.steps import check_name
from tabletop.language.schema.definitions import CARD as CARD_SCHEMA
from tabletop.language.symbols.literals import TRUTHS, constant, ends_of, words_type
from tabletop.language.symbols.symbols import Definition, Formula, Option
from tabletop.source.nodes import Node

MAX_FORMULAS = 20
_SIGNATURE = re.compile(r"([^()]*?) *(?:\((.*)\))?")
_CARD_KEYS = {*CARD_SCHEMA["properties"], *names.CARD_NAMES, "marks"}
_USUAL_LAYOUTS: dict[ir.SeenBy, ir.ZoneLayout] = {"owner": "hand", "team": "hand", "nobody": "pile"}
_USUAL_ORDERS: dict[ir.ZoneLayout, ir.ZoneOrder] = {"hand": "private", "pile": "stacked"}
_PLAIN = {"number": NUMBER, "truth": TRUTH}


class Declarations:
    """Declares each section's names. A name can mean only one thing."""

    def __init__(self, b: Builder, documents: Documents) -> None:
        self.b, self.symbols, self.documents = b, b.symbols, documents
        self.defaults: dict[str, int] = {}
        self._taken: dict[str, str] = {}

    def declare(self, options: Mapping[str, object]) -> None:
        self._traits()
        for name in ("options", "zones", "variables", "places", "terms", "procedures"):
            declare: Callable[[str, Node], None] = getattr(self, f"_{name[:-1]}")
            for key, node in self.documents.section(name).items():
                with self.b.recovering():
                    declare(key, node)
        for node in (Node("bonus", Span("")), *self.documents.listed("formulas")):
            with self.b.recovering():
                self._formula(node)
        self.symbols.named_abilities = self.documents.section("abilities")
        for name, value in options.items():
            self._set_option(name, value)

    def _claim(self, name: str, kind: str, span: Span) -> None:
        if self._taken.setdefault(check_name(name, span), kind) != kind:
            raise mistake(
                "duplicate",
                span,
                f'"{name}" is already the name of {self._taken[name]}',
                "rename one",
            )

    def _traits(self) -> None:
        for file in self.documents.files:
            for name, node in file["traits"].entries.items() if "traits" in file else ():
                with self.b.recovering():
                    self._trait(name, node)

    def _trait(self, name: str, node: Node) -> None:
        if check_name(name, node.named_at) in _CARD_KEYS:
            raise mistake(
                "duplicate", node.named_at, f'every card already has "{name}"', "pick another name"
            )
        values, earlier = node.get("values") or node, self.symbols.traits.get(name)
        if values.value == "text":
            used = (card[name] for card, _ in self.documents.cards if name in card)
            unique = {item.text.casefold(): item.text for item in used if item.text}
            type = Type("word", tuple(unique.values()) or ("",), name)
            self.defaults[name] = ir.NONE
        else:
            type = (
                _PLAIN[values.value] if isinstance(values.value, str) else words_type(name, values)
            )
        if earlier and earlier.type.kind != type.kind:
            raise mistake("duplicate", values.span, f'"{name}" is already {earlier.type}')
        if earlier and type.words:  # a card set can add values
            type = Type("word", tuple(dict.fromkeys(earlier.type.words + type.words)), name)
        self.symbols.traits[name] = Array(name, "card", type, (), "trait")
        if "default" in node:
            self.defaults[name] = constant(node["default"], type)
        elif type == TRUTH:
            self.defaults[name] = 0

    def _option(self, name: str, node: Node) -> None:
        self._claim(name, "an option", node.named_at)
        listed = node if isinstance(node.value, list) else node.get("values")
        default = node.get("default") or node.items[0]
        type = (
            words_type(name, listed)
            if listed
            else TRUTH
            if isinstance(default.value, bool)
            else NUMBER
        )
        number = constant(default, type)
        value = type.words[number] if listed else bool(number) if type == TRUTH else number
        ends = ends_of(node["range"]) if "range" in node else None
        self.symbols.options[name] = Option(
            name, value, value, node.word("about"), type.words, ends
        )

    def _set_option(self, name: str, given: object) -> None:
        option = self.symbols.options.get(name)
        if option is None:
            hint = suggest(name, self.symbols.options) or "it has none"
            raise BadOption(f'the game has no option "{name}"', hint, name)
        word = str(given).strip().casefold()
        value: TraitValue = None
        if option.values:
            value = next((known for known in option.values if known.casefold() == word), None)
            wanted = f"one of: {', '.join(option.values)}"
        elif isinstance(option.default, bool):
            value, wanted = bool(TRUTHS[word]) if word in TRUTHS else None, "true or false"
        else:
            low, high = option.range or (-(10**18), 10**18)
            wanted = f"a whole number from {low} to {high}" if option.range else "a whole number"
            if re.fullmatch(r"[-+]?[0-9]{1,18}", word) and low <= int(word) <= high:
                value = int(word)
        if value is None:
            raise BadOption(f'the option "{name}" cannot be "{given}"', f"it is {wanted}", name)
        self.symbols.options[name] = option._replace(value=value)

    def _zone(self, name: str, node: Node) -> None:
        self._claim(name, "a zone", node.named_at)
        per: ir.Per = node.choice("per", "game")
        seen_by: ir.SeenBy = node.choice("seen_by", "nobody")
        layout: ir.ZoneLayout = node.choice("layout", _USUAL_LAYOUTS.get(seen_by, "row"))
        self.symbols.zone_nodes[len(self.symbols.zones)] = node
        self.symbols.zones.append(
            ir.Zone(
                name,
                per,
                seen_by,
                layout,
                node.word("gaps") == "true",
                node.word("called"),
                node.choice("order", _USUAL_ORDERS.get(layout, "open")),
            )
        )
        self._check_owner(node, per, seen_by)
        if per != "game" and "starts_with" in node:
            raise mistake(
                "misplaced",
                node["starts_with"].named_at,
                "only a shared zone can start with cards",
                "deal them in `setup`",
            )

    def _check_owner(self, node: Node, per: ir.Per, seen_by: ir.SeenBy) -> None:
        if per == "game" and seen_by not in ("nobody", "everyone"):
            raise mistake(
                "misplaced", node["seen_by"].span, "this has no owner", "add `per: player`"
            )
        if per == "team" and not self.symbols.teams:
            raise mistake(
                "misplaced", node["per"].span, "this game has no teams", "add `teams: 2` at the top"
            )

    def _variable(self, name: str, node: Node) -> None:
        self._claim(name, "a variable", node.named_at)
        start = node.get("start") if isinstance(node.value, dict) else node
        per: ir.Per = node.choice("per", "game")
        seen_by: ir.SeenBy = node.choice("seen_by", "everyone")
        if per == "card" and (name in self.symbols.traits or name in _CARD_KEYS):
            raise mistake(
                "duplicate", node.named_at, f'cards already have "{name}"', "pick another name"
            )
        type = self._held(name, node.get("holds"), start)
        ends = ends_of(node["range"]) if "range" in node else None
        array = Array(
            name, per, type, (type.empty,), "variable", seen_by, node.word("shown") != "false", ends
        )
        self.symbols.variables[name] = array
        self._check_owner(node, per, seen_by)
        if per == "team" and seen_by == "owner":
            raise mistake(
                "misplaced",
                node["seen_by"].span,
                "a team's variable cannot be secret",
                "use `per: player`",
            )
        if start and start.value is not None:
            array.start = (constant(start, type),)

    def _held(self, name: str, holds: Node | None, start: Node | None) -> Type:
        if holds is None:
            if start and isinstance(start.value, str):
                raise mistake(
                    "bad-value",
                    start.span,
                    f'what "{name}" holds is not clear',
                    f"write {{holds: …, start: {start.text}}}",
                )
            return TRUTH if start and isinstance(start.value, bool) else NUMBER
        if isinstance(holds.value, list):
            return words_type(name, holds)
        known = (
            _PLAIN
            | {"player": PLAYER, "card": CARD}
            | {k: a.type for k, a in self.symbols.traits.items()}
        )
        if holds.text not in known:
            raise mistake(
                "unknown-name",
                holds.span,
                f'a variable cannot hold "{holds.text}"',
                suggest(holds.text, known),
            )
        return known[holds.text]

    def _place(self, name: str, node: Node) -> None:
        self._claim(name, "a place", node.named_at)
        self.symbols.places[name] = node

    def _term(self, key: str, node: Node) -> None:
        name, params = _signature(key, node.named_at)
        self._claim(name, "a term", node.named_at)
        self.symbols.terms[name] = Definition(params, node)

    def _procedure(self, key: str, node: Node) -> None:
        name, params = _signature(key, node.named_at)
        self.symbols.procedures[check_name(name, node.named_at)] = Definition(params, node)

    def _formula(self, node: Node) -> None:
        name, params = _signature(node.text, node.span)
        formulas = self.symbols.formulas
        if check_name(name, node.span) in self.symbols.traits or name in _CARD_KEYS:
            raise mistake(
                "duplicate", node.span, f'cards already have "{name}"', "pick another name"
            )
        if len(formulas) >= MAX_FORMULAS:
            raise mistake("limit", node.span, f"a game can have at most {MAX_FORMULAS} formulas")
        formulas.setdefault(name, Formula(len(formulas), params))


def _signature(key: str, span: Span) -> tuple[str, tuple[str, ...]]:
    found = _SIGNATURE.fullmatch(key.strip()[:500])
    if found is None:
        raise mistake("bad-name", span, f'"{key}" cannot be a name', "write it as in fits(a, b)")
    params = [param.strip() for param in (found[2] or "").split(",") if param.strip()]
    return found[1], tuple(check_name(param, span) for param in params)
