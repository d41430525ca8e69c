"""Reading a ruleset with all that it includes, each file checked against its schema."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from tabletop.did_you_mean import suggest
from tabletop.errors import LoadError, Problem, mistake
from tabletop.language.game_files import SHEET_SUFFIXES, Sources
from tabletop.language.schema import definitions
from tabletop.language.schema.keys import Schema
from tabletop.language.schema.validation import conform
from tabletop.source.nodes import Node


@dataclass(slots=True)
class Documents:
    """A game's files, each after those that it includes, so that a later definition wins.

    `cards` pairs each card's entry with its file. `whole` is false if a file could not be used.
    Files that are not `checked` are trusted to fit their schemas.
    """

    sources: Sources
    files: list[Node] = field(default_factory=list)
    cards: list[tuple[Node, Node]] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    whole: bool = True
    checked: bool = True
    refused_traits: set[str] = field(default_factory=set)
    _own_sets: list[Node] = field(default_factory=list)
    _open: list[str] = field(default_factory=list)
    _read: dict[str, Node] = field(default_factory=dict)
    _dealt: set[str] = field(default_factory=set)

    def section(self, key: str) -> dict[str, Node]:
        """A section's entries from all files."""
        return {
            name: node
            for file in self.files
            if key in file
            for name, node in file[key].entries.items()
        }

    def listed(self, key: str) -> Iterator[Node]:
        """A section's items from all files."""
        return (item for file in self.files if key in file for item in file[key].items)

    def is_own_card_set(self, file: Node) -> bool:
        """Whether the ruleset names this file under its `cards`."""
        return file in self._own_sets

    def read_game(self, ruleset: str, card_sets: list[str] | None) -> Node:
        """Read everything, and return the ruleset. Card sets replace the ruleset's own cards."""
        root = self._file(ruleset, definitions.RULESET)
        for name in self.sources.libraries:
            self._attempt(name, definitions.LIBRARY)
        self._cards_of(ruleset)
        if card_sets is not None:
            self.cards.clear()
            self._dealt.clear()
            self._count_ahead(card_sets)
            for name in card_sets:
                self._attempt(name, definitions.CARD_SET)
                if name in self._dealt:
                    self.problems.append(
                        Problem("duplicate", self._read[name].span, "this card set is given twice")
                    )
                self._cards_of(name)
        if not self.whole:
            raise LoadError(self.problems)
        count_cards(entry for entry, _ in self.cards)
        return root

    def _count_ahead(self, card_sets: list[str]) -> None:
        """Sets may be too many only together, which is quicker to count than they are to check."""
        entries: list[Node] = []
        for name in dict.fromkeys(card_sets):
            # A spreadsheet must wait for the traits that earlier sets declare.
            if not name.lower().endswith(SHEET_SUFFIXES) and len(card_sets) > 1:
                with suppress(LoadError):  # reported in its turn
                    cards = self.sources.read(name).get("cards")
                    entries += cards.items if cards else ()
        count_cards(entries)

    def _attempt(self, name: str, form: Schema) -> None:
        try:
            self._file(name, form)
        except LoadError as error:
            self.problems += error.problems
            self.whole = False

    def _follow(self, reference: Node, parent: str, form: Schema) -> None:
        try:
            name = self.sources.find(reference.text, reference.span, parent)
            if name in self._open:
                circle = " → ".join([*self._open[self._open.index(name) :], name])
                raise mistake(
                    "circular",
                    reference.span,
                    f"these files include each other: {circle}",
                    "remove one",
                )
        except LoadError as error:
            self.problems += error.problems
            self.whole = False
        else:
            self._attempt(name, form)

    def _file(self, name: str, form: Schema) -> Node:
        if name in self._read:
            return self._read[name]
        traits = {key: _values(node) for file in self.files for key, node in traits_in(file)}
        if types := self.section("types"):
            traits["type"] = tuple(types)
        columns = {heading: node.text for heading, node in self.section("columns").items()}
        root = self.sources.read(name, traits, columns)
        _check_heading(root, form)
        if self.checked:
            root = replace(root)  # mending leaves the parsed file as it is
            _refuse_spelt_out_costs(root)
            written = {key for key, _ in traits_in(root)}
            problems = conform(root, form, form["description"].lower().rstrip("."))
            self.refused_traits |= written - {key for key, _ in traits_in(root)}
            if root.value is None:
                raise LoadError(problems)
            self.problems += problems
        self._check_plugins(root)
        self._open.append(name)
        for reference in root["include"].items if "include" in root else ():
            self._follow(reference, name, definitions.LIBRARY)
        self.files.append(root)
        for entry in root["cards"].items if "cards" in root else ():
            if isinstance(entry.value, str):
                before = len(self.files)
                self._follow(entry, name, definitions.CARD_SET)
                self._own_sets += self.files[before:] if "play" in root else []
        self._open.pop()
        self._read[name] = root
        return root

    def _check_plugins(self, root: Node) -> None:
        words = self.sources.words
        for node in root["plugins"].items if "plugins" in root else ():
            if node.text not in words.loaded:
                usual = words.broken.get(node.text) or "install it, or give its file with --plugin"
                close = suggest(node.text, words.loaded)
                hint = usual if close.replacement is None else close
                self.problems.append(
                    Problem(
                        "missing-plugin",
                        node.span,
                        f'the plugin "{node.text}" is needed, and is not loaded',
                        hint,
                    )
                )
                self.whole = False

    def _cards_of(self, name: str) -> None:
        if name in self._dealt or name not in self._read:
            return
        self._dealt.add(name)
        root, links = self._read[name], self.sources.files[name].links
        for entry in (
            item for key in ("include", "cards") if key in root for item in root[key].items
        ):
            if isinstance(entry.value, dict):
                self.cards.append((entry, root))
            else:
                self._cards_of(links.get(entry.text, ""))


def traits_in(file: Node) -> list[tuple[str, Node]]:
    """The traits that a file declares, and the fields of its types."""
    types = file["types"].entries.values() if "types" in file else ()
    sections = [*([file["traits"]] if "traits" in file else ()), *types]
    return [pair for section in sections for pair in section.entries.items()]


def _refuse_spelt_out_costs(file: Node) -> None:
    """`cost: {clay: number, wood: number}` is a fair guess, which the schema would not explain."""
    for name, trait in traits_in(file):
        parts = trait.entries
        if parts and "values" not in parts and all(n.value == "number" for n in parts.values()):
            hint = f"write `{name}: resources`, and `resources: [{', '.join(parts)}]` at the top"
            raise mistake("bad-value", trait.span, "a trait cannot have parts of its own", hint)


def _values(trait: Node) -> tuple[str, ...] | str:
    listed = trait.get("values") or trait
    return (
        tuple(item.text for item in listed.items)
        if isinstance(listed.value, list)
        else str(listed.value)
    )


def count_cards(entries: Iterable[Node]) -> None:
    """Refuse too many cards before any is read. What `every` makes is counted as it is made."""
    count = 0
    for entry in entries:
        if "name" in entry and "every" not in entry:
            copies = entry.get("copies")
            given = copies.value if copies else 1
            count += max(given, 0) if isinstance(given, int) else 0
            if count > definitions.MAX_CARDS:
                limit = f"a game can have at most {definitions.MAX_CARDS:,} cards"
                raise mistake("limit", (copies or entry["name"]).span, limit)


def _check_heading(root: Node, form: Schema) -> None:
    """Refuse at once what would otherwise bring a flood of errors, or take long to check."""
    version = root.get("tabletop")
    if version and version.value in [str(n) for n in definitions.FORMATS]:  # quoted, by a program
        version.value = int(version.text)
    if version and isinstance(version.value, int) and version.value > definitions.FORMAT:
        reads = f"this Tabletop reads up to {definitions.FORMAT}"
        message = f"this file is in format {version.value}, and {reads}"
        raise mistake("newer-format", version.span, message, "upgrade Tabletop")
    if "cards" in root and len(root["cards"].items) > definitions.MAX_CARDS:
        raise mistake(
            "limit",
            root["cards"].named_at,
            f"a game can have at most {definitions.MAX_CARDS:,} cards",
        )
    count_cards(root["cards"].items if "cards" in root else ())
    if (
        form is definitions.RULESET
        and "cards" in root
        and not root.entries.keys() & {"play", "zones", "players"}
    ):
        raise mistake(
            "card-set-as-game",
            root.span,
            "this is a card set, not a game",
            "give a game, and this file with --cards",
        )
    if form is not definitions.RULESET and "play" in root:
        raise mistake(
            "game-as-library",
            root["play"].named_at,
            "this is a whole game, not a file for a game to use",
        )
