"""Loading a game from its files, or from what a record stored of them."""

from __future__ import annotations

import copyreg
import os
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from tabletop import builtin_plugin
from tabletop.checksums import fingerprint
from tabletop.engine.game import Game
from tabletop.errors import RecordError
from tabletop.language.compiler import compile_game
from tabletop.language.game_files import File, Sources
from tabletop.plugins.host import Plugins

PathLike = str | os.PathLike[str]
_KEPT = 8
_recent: dict[str, Game] = {}  # so that replaying a record does not compile its game again


def _paths(given: PathLike | Iterable[PathLike]) -> list[str]:
    return [
        os.fspath(path) for path in ([given] if isinstance(given, str | os.PathLike) else given)
    ]


@cache
def _plugins(files: tuple[Path, ...]) -> Plugins:
    return Plugins(builtin_plugin, files)


def plugins_with(files: Iterable[PathLike] = ()) -> Plugins:
    """The installed plugins, and those in these Python files."""
    return _plugins(tuple(Path(path).resolve() for path in _paths(files)))


def _remember(game: Game) -> Game:
    _recent.pop(game.fingerprint, None)
    _recent[game.fingerprint] = game
    for key in list(_recent)[:-_KEPT]:
        _recent.pop(key, None)
    return game


def load(
    ruleset: PathLike,
    cards: Iterable[PathLike] | None = None,
    options: Mapping[str, object] | None = None,
    plugins: Iterable[PathLike] = (),
) -> Game:
    """Load a ruleset by its path or bundled name.

    `cards` replace the ruleset's own, and `plugins` are Python files to load beside the installed
    ones. Raises `LoadError` with every problem in the files, or `UsageError` for a wrong option.
    """
    host = plugins_with(plugins)
    sources = Sources(host.words)
    name = sources.find(os.fspath(ruleset), game=True)
    sets = [sources.find(path) for path in _paths(cards or ())] or None
    compiled = compile_game(sources, name, sets, options or {})
    game = Game(compiled, sources.pack(name, sets), host)
    game.paths = tuple(file.path for file in sources.files.values() if file.path)
    return _remember(game)


def load_stored(stored: Mapping[str, Any], plugins: Iterable[PathLike] = ()) -> Game:
    """Load a game from its `stored` form, without reading any of its files from disk."""
    if not (plugins := _paths(plugins)) and (known := _recent.get(fingerprint(stored))):
        return known
    host = plugins_with(plugins)
    for name in stored["plugins"]:
        if name not in host.words.loaded:
            raise RecordError(
                f'this game needs the plugin "{name}": install it, or give its file with --plugin'
            )
    files = {
        name: File(file["text"], None, dict(file["links"]))
        for name, file in stored["files"].items()
    }
    sources = Sources(host.words, files)
    name, sets = (
        sources.find(stored["ruleset"]),
        stored["cards"] and [*map(sources.find, stored["cards"])],
    )
    compiled = compile_game(sources, name, sets, stored["options"])
    return _remember(Game(compiled, sources.pack(name, sets), host))


copyreg.pickle(Game, lambda game: (load_stored, (game.stored, game.plugins.files)))
