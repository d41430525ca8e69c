"""Loading the game that goes with a file, for commands that take a ruleset or a card set."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tabletop.checking.file_kinds import (
    CARD_SET,
    LIBRARY,
    RULESET,
    NoGameFound,
    Subject,
    games_of,
    identify,
)
from tabletop.engine.game import Game
from tabletop.errors import LoadError, UsageError
from tabletop.language.cards.abilities import AbilityReader
from tabletop.language.compiler import compile_game
from tabletop.language.game_files import Sources
from tabletop.language.lower.builder import Builder
from tabletop.language.schema import definitions
from tabletop.language.schema.validation import conform
from tabletop.loading import plugins_with
from tabletop.source.nodes import Node
from tabletop.source.references import reference_to


@dataclass(frozen=True, slots=True)
class Request:
    """What a command line says beside its files. `game` is for card sets that name none."""

    game: str | None = None
    cards: Sequence[str] = ()
    options: Mapping[str, object] | None = None
    plugins: Sequence[Path] = ()


@dataclass(frozen=True, slots=True)
class Opened:
    """A game, with the names of the card sets that it was given in place of its own."""

    game: Game
    sources: Sources
    sets: list[str]

    @property
    def title(self) -> str:
        """The name of the card set if just one was given, else of the game."""
        if len(self.sets) != 1:
            return self.game.name
        return self.sources.read(self.sets[0]).word("name") or Path(self.sets[0]).stem

    def reference(self, folder: Path) -> str:
        """How a file in this folder names the game."""
        file = self.game.ruleset.root.span.file
        bundled = self.sources.is_bundled(file)
        return Path(file).stem if bundled else reference_to(file, folder)

    def reader(self, file: Node) -> AbilityReader:
        """What reads the abilities of one of the game's files."""
        return AbilityReader(Builder(self.game.ruleset.symbols), file)


def load_with(subject: Subject, ruleset: str, request: Request, sources: Sources) -> Opened:
    """Load a game so that it uses this file. `sources` is left with all the files that it found."""
    sources.adopt(subject.name, subject.sources)
    name = sources.find(ruleset, game=True)
    given = [subject.name] if subject.kind == CARD_SET else []
    sets = [
        *given,
        *(found for path in request.cards if (found := sources.find(path)) not in given),
    ]
    if subject.kind == LIBRARY:
        sources.libraries.append(subject.name)
    with sources.discreet():
        compiled = compile_game(sources, name, sets or None, request.options or {})
    host = plugins_with(request.plugins)
    game = Game(compiled, sources.pack(name, sets or None), host, tuple(sorted(sources.paths)))
    return Opened(game, sources, sets)


def open_cards(reference: str, request: Request) -> Opened:
    """Load a ruleset, or a card set with its game."""
    words = plugins_with(request.plugins).words
    subject = identify(reference, words)
    if subject.kind not in (RULESET, CARD_SET):
        raise UsageError(f"{reference} is not a game or a card set")
    ruleset = subject.name if subject.kind == RULESET else games_of(subject, request.game)[0]
    return load_with(subject, ruleset, request, Sources(words))


def open_to_convert(
    reference: str, request: Request
) -> tuple[str, dict[str, Any], AbilityReader | None]:
    """A card set's name and data, and a reader of its abilities if its game can be told."""
    words = plugins_with(request.plugins).words
    subject = identify(reference, words)
    if subject.kind != CARD_SET:
        raise UsageError(f"only a card set can be converted, and {reference} is not one")
    try:
        opened = load_with(subject, games_of(subject, request.game)[0], request, Sources(words))
    except NoGameFound:
        problems = conform(subject.root, definitions.CARD_SET, "a card set", mend=False)
        if problems := [*subject.sources.bad_cells, *problems]:
            raise LoadError(subject.sources.quotable(problems)) from None
        return subject.name, subject.root.plain(), None
    root = opened.sources.read(subject.name)
    data = root.plain()
    if request.game and "for" not in data:  # so that the new file need not be told again
        data = {"tabletop": 1, "for": opened.reference(Path(subject.name).parent)} | data
    return subject.name, data, opened.reader(root)
