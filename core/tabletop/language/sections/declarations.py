"""Filling the symbol table from a game's sections."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from tabletop import ir
from tabletop.card_design import TraitValue
from tabletop.did_you_mean import suggest
from tabletop.errors import BadOption, Span, mistake
from tabletop.ir import CARD, NUMBER, PLAYER, TRUTH, Array, Type
from tabletop.language.includes import Documents
from tabletop.language.lower.builder import Builder, CheckingStopped
from tabletop.language.lower.steps import check_name
from tabletop.language.sections import zones
from tabletop.language.sections.traits import CARD_KEYS, PLAIN, Traits
from tabletop.language.symbols.literals import TRUTHS, constant, ends_of, words_type
from tabletop.language.symbols.symbols import (
    Definition,
    Formula,
    Option,
    Preset,
    Resource,
    VariableFamily,
)
from tabletop.problem_codes import ProblemCode
from tabletop.source.nodes import Node

MAX_FORMULAS = 20
_SIGNATURE = re.compile(r"([^()]*?) *(?:\((.*)\))?")


class Declarations:
    """Declares each section's names. A name can mean only one thing."""

    def __init__(self, b: Builder, documents: Documents) -> None:
        self.b, self.symbols, self.documents = b, b.symbols, documents
        self.traits = Traits(b, documents)
        self._taken: dict[str, str] = {}

    def declare(self, options: Mapping[str, object]) -> None:
        resources = self._resources()
        self.traits.declare()
        self._section("options", self.documents.section("options"))
        self._section("presets", self.documents.section("presets"))
        for name, value in options.items():
            option = self._checked_option(name, value)
            self.symbols.options[option.name] = option
        self._section("zones", self.documents.section("zones"))
        if hosts := [kind for kind, zone in enumerate(self.symbols.zones) if zone.attachments]:
            with self.b.recovering():
                self._claim(
                    zones.ATTACHED,
                    "the zone for attachments",
                    self.symbols.zone_nodes[hosts[0]].span,
                )
                zones.declare_attached(self.symbols)
        self._section("resources", resources)
        if len(self.symbols.resources) < len(resources):
            raise CheckingStopped(self.b.problems)
        for name in ("variables", "places", "terms", "procedures"):
            self._section(name, self.documents.section(name))
        for node in (Node("bonus", Span("")), *self.documents.listed("formulas")):
            with self.b.recovering():
                self._formula(node)
        self.symbols.named_abilities = self.documents.section("abilities")
        self.symbols.phrases = self.documents.section("phrases")
        self.symbols.files = self.documents.files
        names = (entry.get("name") for entry, _ in self.documents.cards if "every" not in entry)
        self.symbols.card_names = [str(name.value).strip() for name in names if name]

    def _section(self, name: str, entries: dict[str, Node]) -> None:
        declare: Callable[[str, Node], None] = getattr(self, f"_{name[:-1]}")
        for key, node in entries.items():
            with self.b.recovering():
                declare(key, node)

    def _claim(self, name: str, kind: str, span: Span) -> None:
        if self._taken.setdefault(check_name(name, span), kind) != kind:
            raise mistake(
                "duplicate",
                span,
                f'"{name}" is already the name of {self._taken[name]}',
                "rename one",
            )

    def _resources(self) -> dict[str, Node]:
        """Declare their names, which traits can then use."""
        found: dict[str, Node] = {}
        for node in (file["resources"] for file in self.documents.files if "resources" in file):
            found |= (
                node.entries if isinstance(node.value, dict) else {n.text: n for n in node.items}
            )
        if found:
            type = Type("word", tuple(found), "resource", noun="a resource")
            self.symbols.word_lists["resource"] = type
        return found

    def _resource(self, name: str, node: Node) -> None:
        def declare(key: str, given: dict[str, object]) -> Array:
            self._variable(key, replace(Node.of(given, node.span), key_span=node.named_at))
            return self.symbols.variables[key]

        if name in self.documents.section("variables"):
            message = f'"{name}" is also the name of a variable'
            raise mistake("duplicate", node.named_at, message, "a resource needs none")
        given: dict[str, object] = dict(node.entries)
        held = declare(name, given | {"per": "player"})
        supply = declare(f"{name}_supply", {"start": node["supply"]}) if "supply" in node else None
        if (wild := node.word("wild") == "true") and any(r.wild for r in self.symbols.resources):
            raise mistake("duplicate", node["wild"].named_at, "only one resource can be wild")
        self.symbols.resources.append(Resource(held, supply, wild))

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

    def _preset(self, name: str, node: Node) -> None:
        about = "" if "about" in self.symbols.options else node.word("about")
        values = {}
        for key, given in node.entries.items():
            if key == "about" and key not in self.symbols.options:
                continue
            try:
                values[key] = self._checked_option(key, given.text).value
            except BadOption as error:
                known = key in self.symbols.options
                code: ProblemCode = "bad-value" if known else "unknown-name"
                span = given.span if known else given.named_at
                raise mistake(code, span, error.reason, error.advice) from None
        self.symbols.presets[name] = Preset(about, values)

    def _checked_option(self, name: str, given: object) -> Option:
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
        return option._replace(value=value)

    def _zone(self, name: str, node: Node) -> None:
        self._claim(name, "a zone", node.named_at)
        zones.declare(self.symbols, name, node)
        self._check_owner(node, node.choice("per", "game"), node.choice("seen_by", "nobody"))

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
        if "one_for_each" not in node:
            return self._one_variable(name, node)
        given, symbols = node["one_for_each"], self.symbols
        family = symbols.families.get(given.text)
        told_by = family.told_by if family else zones.word_list(symbols, given)
        labels = told_by.words or range(1, len(symbols.kinds_named(given.text)) + 1)
        if len(labels) > zones.MAX_FAMILY:
            message = f"a family has at most {zones.MAX_FAMILY} variables"
            raise mistake("limit", given.span, message)
        for label in labels:
            self._one_variable(f"{name}[{label}]", node)
        arrays = [symbols.variables[f"{name}[{label}]"] for label in labels]
        symbols.variable_families[name] = VariableFamily(told_by, arrays)
        return None

    def _one_variable(self, name: str, node: Node) -> None:
        start = node.get("start") if isinstance(node.value, dict) else node
        per: ir.Per = node.choice("per", "game")
        seen_by: ir.SeenBy = node.choice("seen_by", "everyone")
        if per == "card" and (name in self.symbols.traits or name in CARD_KEYS):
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
        known = {"text": ir.TEXT, "zone": ir.ZONE, "square": ir.SQUARE, **self.symbols.word_lists}
        for family in self.symbols.families.values():
            known[family.name] = replace(ir.ZONE, name=family.name, kinds=frozenset(family.kinds))
        known |= PLAIN | {"player": PLAYER, "card": CARD}
        known |= {key: array.type for key, array in self.symbols.traits.items()}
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
        if check_name(name, node.span) in self.symbols.traits or name in CARD_KEYS:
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
