"""Finding a game's files, and keeping their texts so that a record can carry them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import Any

from tabletop.checksums import checksum
from tabletop.did_you_mean import suggest
from tabletop.errors import LoadError, Problem, Span, mistake
from tabletop.plugins.api import Vocabulary
from tabletop.source.nodes import Node
from tabletop.source.outside_sheets import SHEET_SUFFIXES as SHEET_SUFFIXES
from tabletop.source.outside_sheets import outside_sheets, without_cells
from tabletop.source.own_files import parse_own, read_own_text
from tabletop.source.references import leaves_this_machine
from tabletop.source.text_files import read_bytes, read_text

MAX_FILES = 50
MAX_TOTAL = 12_000_000
YAML_SUFFIXES = (".yaml", ".yml", ".json")

Traits = Mapping[str, Any]


@dataclass(slots=True)
class File:
    """A file's text, as YAML, and the files that its references led to.

    A spreadsheet's text is our own rewriting of it, so it has the `checksum` of its bytes too.
    """

    text: str
    path: Path | None = None
    links: dict[str, str] = field(default_factory=dict)
    checksum: str = ""


class Sources:
    """The files of one game, by the names that errors show.

    Made with `stored` files, it never touches the disk.
    """

    def __init__(self, words: Vocabulary, stored: Mapping[str, File] | None = None) -> None:
        self.words = words
        self.files: dict[str, File] = dict(stored or {})
        self.on_disk = stored is None
        self.libraries: list[str] = []  # read as if the ruleset included them, to check them
        self.bad_cells: list[Problem] = []  # a spreadsheet was read without these: report them
        self.remarks: list[Problem] = []  # what was left out of a spreadsheet, or assumed
        self._parsed: dict[str, Node] = {}
        self._named: set[str] = set()  # the game, and the files that the user asked for
        self._paths: dict[str, Path] = {
            name: file.path for name, file in self.files.items() if file.path
        }

    @property
    def paths(self) -> set[Path]:
        """Every file that was found on disk."""
        return set(self._paths.values())

    def is_bundled(self, name: str) -> bool:
        """Whether the file came with Tabletop or with a plugin."""
        entries = (*self.words.rulesets.values(), *self.words.card_sets.values())
        return any(entry.word == self._paths.get(name) for entry in entries)

    def quotable(self, problems: Iterable[Problem]) -> list[Problem]:
        """The problems, less what they quote of spreadsheets in folders that nobody asked for."""
        outside = outside_sheets(self._paths.values(), self._named)
        return without_cells(problems, {n: p for n, p in self._paths.items() if p in outside})

    @contextmanager
    def discreet(self) -> Iterator[None]:
        """Let only `quotable` problems be raised."""
        try:
            yield
        except LoadError as error:
            if (problems := self.quotable(error.problems)) == list(error.problems):
                raise
            raise LoadError(problems) from None

    def adopt(self, name: str, other: Sources) -> None:
        """Take over a file that was already read, so that it is not parsed twice."""
        path = self._paths[name] = other._paths[name]
        self._named.add(name)
        if path.suffix.lower() not in SHEET_SUFFIXES:  # what a column means depends on the game
            self._keep(name, other.files[name].text)
            self._parsed[name] = other.read(name)

    def find(
        self, reference: str, span: Span | None = None, parent: str = "", *, game: bool = False
    ) -> str:
        """Name the file that a reference means: beside its parent, or else bundled."""
        if not self.on_disk:
            name = self.files[parent].links.get(reference) if parent else reference
            if name is None or name not in self.files:
                raise mistake(
                    "missing-file",
                    span or Span(reference),
                    f'the stored game has no file "{reference}"',
                )
            return name
        path = self._locate(reference, span or Span(reference), parent, game)
        real = Path(os.path.realpath(path))
        name = next(
            (n for n, known in self._paths.items() if known == real), os.path.normpath(path)
        )
        self._paths[name] = real
        if game or not parent:
            self._named.add(os.path.normpath(path))
        if parent:
            self.files[parent].links[reference] = name
        return name

    def _locate(self, reference: str, span: Span, parent: str, game: bool) -> Path:
        if parent and leaves_this_machine(reference):
            fix = "copy the file into the game's folder"
            raise mistake("unreadable-file", span, "a file cannot name a network path", fix)
        wanted = PurePath(reference.replace("\\", "/") if parent else reference)
        path = Path(parent).parent / wanted
        suffixes = YAML_SUFFIXES if game and parent else YAML_SUFFIXES + SHEET_SUFFIXES
        for candidate in (path, Path(f"{path}.yaml")):
            if os.path.exists(candidate) and not (os.path.isdir(candidate) and not wanted.suffix):
                if parent and Path(os.path.realpath(candidate)).suffix.lower() not in suffixes:
                    raise mistake(
                        "unreadable-file",
                        span,
                        f'"{reference}" is not a game file',
                        f"use {', '.join(suffixes)}",
                    )
                if (
                    not parent
                    or wanted.suffix
                    or os.path.realpath(candidate) != str(self._paths[parent])
                ):
                    return candidate
        bundled = self.words.rulesets if game else self.words.rulesets | self.words.card_sets
        folders = [part for part in wanted.parts[:-1] if part != ".."]
        entry = bundled.get(wanted.stem.lower()) if wanted.suffix in ("", ".yaml") else None
        if entry and list(entry.word.parts[-1 - len(folders) : -1]) == folders:
            return Path(entry.word)
        if os.path.isdir(path) and not parent:
            return path  # reading it says that it is a folder
        if os.path.islink(path) and not os.path.exists(path):
            message = f'"{reference}" is a link that leads nowhere, or back to itself'
            raise mistake("missing-file", span, message, "mend or remove the link")
        beside = (
            [p.name for p in path.parent.glob("*.*") if p.suffix in suffixes]
            if os.path.isdir(path.parent)
            else []
        )
        hint = (
            suggest(wanted.name, [*bundled, *sorted(beside)])
            or "check the path, or see `tabletop list`"
        )
        raise mistake(
            "missing-file",
            span,
            f'there is no {"game" if game else "file"} called "{reference}"',
            hint,
        )

    def read(
        self, name: str, traits: Traits | None = None, columns: Mapping[str, str] | None = None
    ) -> Node:
        """Parse a file. `traits` and `columns` help to tell a spreadsheet's columns apart."""
        if name not in self._parsed:
            with self.discreet():
                self._parsed[name] = self._parse(name, traits, columns)
        return self._parsed[name]

    def _parse(self, name: str, traits: Traits | None, columns: Mapping[str, str] | None) -> Node:
        if name in self.files:
            return parse_own(self.files[name].text, name)
        path = self._paths[name]
        if path.suffix.lower() in SHEET_SUFFIXES:
            from tabletop import sheets

            content = checksum(read_bytes(path, name))
            try:
                node = sheets.read_sheet(path, name, traits, columns, self.remarks)
            except sheets.BadCells as error:
                node = error.rest
                self.bad_cells += error.problems
            self._keep(name, sheets.dump_cards(node.plain()))
            self.files[name].checksum = content
            return node
        return parse_own(self._keep(name, read_own_text(path, name)), name)

    def _keep(self, name: str, text: str) -> str:
        self.files[name] = File(text, self._paths[name])
        if len(self.files) > MAX_FILES or sum(len(f.text) for f in self.files.values()) > MAX_TOTAL:
            limit = f"{MAX_FILES} files and {MAX_TOTAL // 1_000_000} MB"
            raise mistake("limit", Span(name), f"a game can have at most {limit} in all")
        return text

    def reread(self, files: Mapping[str, File]) -> bool:
        """Find and read, but do not parse, the files of an earlier load. Are all as they were?

        Each reference is followed again, since a new file may now stand where it leads.
        """
        for name, file in files.items():
            path = self._paths.get(name)
            if path is None or path != file.path:
                return False
            if file.checksum:
                same = checksum(read_bytes(path, name)) == file.checksum
            else:
                same = read_text(path, name) == file.text
            self.files[name] = replace(file, links={})
            if not same or any(self.find(ref, parent=name) != to for ref, to in file.links.items()):
                return False
        return True

    def pack(self, ruleset: str, cards: list[str] | None) -> dict[str, Any]:
        """The files as plain JSON data, under names that tell nothing of this machine."""
        short: dict[str, str] = {}
        for count, name in enumerate(self.files):
            base = PurePath(name).name
            short[name] = f"{count}/{base}" if base in short.values() else base
        files = {
            short[name]: {
                "text": file.text,
                "links": {ref: short[to] for ref, to in file.links.items()},
            }
            for name, file in self.files.items()
        }
        chosen = None if cards is None else [short[name] for name in cards]
        return {"ruleset": short[ruleset], "cards": chosen, "files": files}
