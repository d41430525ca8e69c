"""Loading a game from its files, or from what a record stored of them.

Private: any release can change it.
"""

from __future__ import annotations

import copyreg
import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from tabletop import builtin_plugin, game_cache
from tabletop.checksums import checksum
from tabletop.engine.game import Game
from tabletop.engine.record_checks import check_stored_game
from tabletop.errors import RecordError
from tabletop.language.game_files import File
from tabletop.language.symbols.symbols import Edition
from tabletop.plugins.host import Plugins
from tabletop.presets import options_of
from tabletop.source.outside_sheets import outside_sheets

PathLike = str | os.PathLike[str]


def _paths(given: PathLike | Iterable[PathLike]) -> list[str]:
    return [
        os.fspath(path) for path in ([given] if isinstance(given, str | os.PathLike) else given)
    ]


def _version_of(file: Path) -> str:
    with suppress(OSError):  # loading it says what is wrong
        if file.is_file():
            return checksum(file.read_bytes())
    return ""


@cache
def _plugins(files: tuple[Path, ...], versions: tuple[str, ...]) -> Plugins:
    return Plugins(builtin_plugin, files)


def plugins_with(files: Iterable[PathLike] = ()) -> Plugins:
    """The installed plugins, and those in these Python files as they are now."""
    paths = tuple(Path(path).resolve() for path in _paths(files))
    return _plugins(paths, tuple(map(_version_of, paths)))


def _game(request: game_cache.Request, host: Plugins) -> Game:
    ruleset, sources, name, sets = game_cache.checked(request)
    paths = tuple(file.path for file in sources.files.values() if file.path)
    return Game(ruleset, sources.pack(name, sets), host, paths)


def load(
    ruleset: PathLike,
    cards: Iterable[PathLike] | None = None,
    options: Mapping[str, object] | None = None,
    plugins: Iterable[PathLike] = (),
    *,
    preset: str | None = None,
) -> Game:
    """Load a ruleset by its path or bundled name.

    `cards` replace the ruleset's own, and `plugins` are Python files to load beside the installed
    ones. A `preset` of the game's sets the options that `options` does not. Raises `LoadError` with
    every problem in the files, or `UsageError` for a wrong option or preset.
    """
    host = plugins_with(plugins)
    request = game_cache.Request(host.words, os.fspath(ruleset), _paths(cards or ()), options or {})
    game = _game(request, host)
    if preset is None or not (given := options_of(game, preset)):
        return game
    return _game(request._replace(options={**given, **(options or {})}), host)


def sheets_from_outside(game: Game) -> list[Path]:
    """The user's spreadsheets in a game that lie outside both its folder and the current one."""
    found = outside_sheets(game.paths, [game.ruleset.root.span.file])
    bundled = {entry.word.resolve() for entry in game.plugins.words.card_sets.values() if found}
    return [sheet for sheet in found if sheet not in bundled]


def load_stored(stored: Mapping[str, Any], plugins: Iterable[PathLike] = ()) -> Game:
    """Load a game from its `stored` form, without reading any of its files from disk."""
    check_stored_game(stored)
    return _stored_game(json.dumps(stored), plugins_with(plugins))


@lru_cache(maxsize=8)
def _stored_game(text: str, host: Plugins) -> Game:
    """Kept, so that many records of one game share it. It depends on its arguments alone."""
    stored = json.loads(text)
    for name in stored["plugins"]:
        if name not in host.words.loaded:
            raise RecordError(
                f'this game needs the plugin "{name}": install it, or give its file with --plugin'
            )
    files = {
        name: File(file["text"], None, dict(file["links"]))
        for name, file in stored["files"].items()
    }
    asked = stored["ruleset"], stored["cards"] or (), stored["options"]
    edition = Edition(stored.get("edition", Edition.FIRST))
    return _game(game_cache.Request(host.words, *asked, files, edition), host)


copyreg.pickle(Game, lambda game: (load_stored, (game.stored, game.plugins.files)))
