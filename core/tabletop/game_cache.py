"""Keeping checked games in the user's cache folder, so that a second start need not check again.

An entry is found by what was asked for, the options, what plugins add and our own code. It is used
only if its files are found again with the same content, and plugins expand its steps as they did.
Anything else about it, or about the folder, means that the game is simply checked again.

Private: any release can change it.
"""

from __future__ import annotations

import io
import os
import pickle
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any, NamedTuple

from tabletop import disk_cache, ir
from tabletop.checksums import checksum, code_checksum
from tabletop.errors import Span
from tabletop.gc_pause import collector_paused
from tabletop.language.game_files import File, Sources
from tabletop.language.ruleset import Ruleset
from tabletop.language.symbols.symbols import Edition, Expansion
from tabletop.plugins.api import BUILT_IN, Vocabulary
from tabletop.source.nodes import Node

MAX_FILES, MAX_BYTES = 200, 200_000_000
_CHECKS_A_GAME = ("source", "sheets", "faces", "plugins", "language", "ir")


class Request(NamedTuple):
    """A game to check: a ruleset and card sets as given, among `stored` files or else on disk."""

    words: Vocabulary
    ruleset: str
    cards: Sequence[str]
    options: Mapping[str, object]
    stored: Mapping[str, File] | None = None
    edition: Edition = Edition.LATEST

    def find(self) -> tuple[Sources, str, list[str] | None]:
        """Fresh sources, with their names for the ruleset and the card sets."""
        sources = Sources(self.words, self.stored)
        name = sources.find(self.ruleset, game=True)
        return sources, name, [sources.find(path) for path in self.cards] or None


class Checked(NamedTuple):
    """A checked game and its files, with their names for the ruleset and the card sets."""

    ruleset: Ruleset
    sources: Sources
    name: str
    sets: list[str] | None


def folder() -> Path:
    return disk_cache.cache_folder("games-1")


def checked(request: Request) -> Checked:
    """The checked game, from the cache if it is there. Raises as checking does."""
    sources, name, sets = request.find()
    wanted = os.environ.get("TABLETOP_GAME_CACHE", "").lower() != "off"
    entry = folder() / _key(request, sources) if wanted else None
    if entry and (found := _recall(entry, request)):
        return found
    from tabletop.language.compiler import compile_game  # a cached game does without it

    with sources.discreet():
        ruleset = compile_game(sources, name, sets, request.options, request.edition)
    if entry:
        _keep(entry, ruleset, sources)
    return Checked(ruleset, sources, name, sets)


def _key(request: Request, sources: Sources) -> str:
    options = sorted((str(name), str(value)) for name, value in request.options.items())
    files = request.stored or sorted(sources.paths)
    asked = request.ruleset, request.cards, files, options, int(request.edition)
    release = sys.version, code_checksum(*_CHECKS_A_GAME)
    return checksum(ascii((asked, _added_by_plugins(request.words), release)).encode())


def _added_by_plugins(words: Vocabulary) -> list[object]:
    """All that checking reads of plugins. A function's body is not part of it: it runs in play."""
    if words.loaded == [BUILT_IN]:
        return []
    added: list[object] = [words.loaded]
    for table in (words.steps, words.functions, words.abilities, words.phrases):
        for entry in (entry for entry in table.values() if entry.plugin != BUILT_IN):
            values = (getattr(entry.word, field.name) for field in fields(entry.word))
            added.append([entry.plugin, *(value for value in values if not callable(value))])
    return added


def _expands_the_same(words: Vocabulary, expansion: Expansion) -> bool:
    steps = words.steps[expansion.name].word.expand(expansion.given)
    return repr(Node.of(steps, Span("")).plain()) == repr(expansion.steps)  # for 1 == True


def _recall(entry: Path, request: Request) -> Checked | None:
    with suppress(Exception), collector_paused():  # whatever is at fault, checking will say so
        if (content := disk_cache.recall(entry)) is None:
            return None
        parts, (sources, name, sets) = io.BytesIO(content), request.find()
        files, expansions = pickle.load(parts)
        if sources.on_disk and not sources.reread(files):
            return None
        if not all(_expands_the_same(request.words, expansion) for expansion in expansions):
            return None
        ruleset: Ruleset = pickle.load(parts)
        ruleset.symbols.words = request.words
        return Checked(ruleset, sources, name, sets)
    return None


def _keep(entry: Path, ruleset: Ruleset, sources: Sources) -> None:
    parts = io.BytesIO()
    with suppress(RecursionError), collector_paused():
        # First what tells whether the rest is worth reading.
        pickle.dump((sources.files if sources.on_disk else {}, ruleset.symbols.expansions), parts)
        _Pickler(parts, pickle.HIGHEST_PROTOCOL).dump(ruleset)
        disk_cache.keep(entry, parts.getvalue(), MAX_FILES, MAX_BYTES)


def _by_its_fields(kind: type) -> Any:
    names = [field.name for field in fields(kind)]
    return lambda item: (kind, tuple([getattr(item, name) for name in names]))


class _Pickler(pickle.Pickler):
    dispatch_table = {  # noqa: RUF012
        Vocabulary: lambda words: (Vocabulary, ()),  # it holds plugins' code, and is put back
        # Calling these commonest classes is far quicker than how frozen dataclasses are restored.
        **{kind: _by_its_fields(kind) for kind in (Span, ir.Const, ir.Load, ir.Op)},
    }
