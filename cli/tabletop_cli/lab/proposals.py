"""What `tune` proposes, as a diff of the designer's own files, and writing it when told to."""

from __future__ import annotations

import difflib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tabletop.atomic_write import check_replaceable, write_atomically
from tabletop.engine.game import Game
from tabletop.errors import TabletopError, UsageError
from tabletop.lab.tuning.parameters import Parameter, Settings, edited
from tabletop.language.game_files import SHEET_SUFFIXES

_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")


@dataclass(frozen=True, slots=True)
class CardFile:
    """A file with free numbers: its name and text in the stored game, its path, and its bytes."""

    name: str
    path: Path
    text: str
    content: bytes

    @property
    def is_sheet(self) -> bool:
        return self.path.suffix.lower() in SHEET_SUFFIXES

    def diff(self, settings: Settings) -> str:
        texts = (self.text, edited(self.text, self.name, settings))
        old, new = ([f"{line}\n" for line in text.splitlines()] for text in texts)
        return "".join(difflib.unified_diff(old, new, str(self.path), str(self.path), n=1))

    def tuned(self, settings: Settings) -> bytes:
        """The file in its own encoding and line ends. A spreadsheet comes out as YAML."""
        if self.is_sheet:
            return edited(self.text, self.name, settings).encode()
        encoding = next((e for e in _WIDE if self.content.startswith("\ufeff".encode(e))), "utf-8")
        return edited(self.content.decode(encoding), self.name, settings).encode(encoding)

    def rewrite(self, settings: Settings) -> bool:
        if (content := self.tuned(settings)) == self.content:
            return False
        if not self.path.is_file() or self.path.read_bytes() != self.content:
            raise TabletopError(
                f"{self.path} changed while the games were played; it is left alone"
            )
        write_atomically(self.path, content)
        return True


def card_files(game: Game, parameters: list[Parameter]) -> list[CardFile]:
    paths = {design.name: Path(design.span.file) for design in game.cards}
    rules = Path(game.ruleset.root.span.file)
    found = {one.span.file: rules if one.is_option else paths[one.card] for one in parameters}
    stored: Any = game.stored["files"]
    return [CardFile(name, p, stored[name]["text"], p.read_bytes()) for name, p in found.items()]


def check_writable(files: list[CardFile], write: bool, output: Path | None) -> None:
    if output and output.suffix.lower() not in (".yaml", ".yml"):
        raise UsageError(f"--output takes a file that ends in .yaml, not {output}")
    if output and len(files) > 1:
        raise UsageError("the free numbers are in several files: use --write instead of --output")
    for file in files if write else ():
        if file.is_sheet or "site-packages" in file.path.parts:
            what = "a spreadsheet" if file.is_sheet else "part of an installed package"
            raise UsageError(f"{file.path} is {what}: give --output FILE.yaml instead of --write")
        check_replaceable(file.path)
