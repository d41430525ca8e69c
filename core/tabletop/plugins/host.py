"""Loading plugins in sorted order, so that a broken one fails alone and by name."""

from __future__ import annotations

import importlib.util
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, cast

import pluggy

from tabletop.errors import UsageError, printable
from tabletop.plugins import api, observers
from tabletop.plugins.api import API_VERSION, BUILT_IN, Entry, Vocabulary, describe_failure
from tabletop.plugins.installed import installed_plugins

_REGISTERS: dict[str, type] = {
    "steps": api.Step,
    "functions": api.Function,
    "abilities": api.Ability,
    "phrases": api.Phrase,
    "bots": api.BotKind,
    "rulesets": Path,
    "card_sets": Path,
}
_WHEN_NEEDED = ("steps", "functions")  # of the built-in plugin: see `Vocabulary`


class Plugins:
    """The built-in plugin, the installed ones and any local files, with all that they add."""

    def __init__(self, built_in: object, files: Sequence[Path] = ()) -> None:
        self.files = tuple(files)
        self.words = Vocabulary(partial(self._built_in_words, built_in))
        self.warnings: list[str] = []
        self._callers: dict[str, Callable[[observers.Values], None]] = {}
        self._manager = pluggy.PluginManager("tabletop")
        self._manager.add_hookspecs(api.Hooks)
        self._add(BUILT_IN, lambda: built_in)
        for name, load in installed_plugins():
            self._add(name, load)
        for path in sorted(files):
            if not path.is_file():
                raise UsageError(f"there is no plugin file at {path}")
            self._add(path.stem, partial(_import_file, path))

    def added_by(self, plugin: str) -> dict[str, list[str]]:
        """The names that a plugin added, by kind."""
        tables = {kind: getattr(self.words, kind) for kind in _REGISTERS}
        added = {
            kind: [n for n, e in table.items() if e.plugin == plugin]
            for kind, table in tables.items()
        }
        return {kind: sorted(names) for kind, names in added.items() if names}

    def observed_by(self, plugin: str) -> list[str]:
        """The events that a plugin watches."""
        hooks = self._manager.get_hookcallers(self._manager.get_plugin(plugin)) or ()
        names = (hook.name.removeprefix("tabletop_") for hook in hooks)
        return sorted(name for name in names if name not in _REGISTERS)

    def observes(self, hook: str) -> bool:
        return bool(getattr(self._manager.hook, hook).get_hookimpls())

    def notify(self, hook: str, **values: Any) -> None:
        """Call each observer. One that fails is named in a warning, and the game goes on."""
        if hook not in self._callers:
            found = getattr(self._manager.hook, hook).get_hookimpls()
            found.sort(key=lambda impl: self.words.loaded.index(impl.plugin_name))
            self._callers[hook] = observers.caller(hook, found, self._warn)
        self._callers[hook](values)

    def _warn(self, message: str) -> None:
        import logging  # most runs have nothing to warn of

        if (message := printable(message)) not in self.warnings:
            self.warnings.append(message)
            logging.getLogger("tabletop").warning("warning: %s", message)

    def _add(self, name: str, load: Callable[[], object]) -> None:
        if name in self.words.loaded:
            return self._warn(f'two plugins are called "{name}"; the second was left out')
        try:
            found = self._register(name, load())
        except (Exception, SystemExit) as error:
            if self._manager.has_plugin(name):
                self._manager.unregister(name=name)
            self.words.broken[name] = describe_failure(error)
            return self._warn(f'the plugin "{name}" was left out: {describe_failure(error)}')
        self.words.loaded.append(name)
        for kind, word in found:
            key = word.stem if isinstance(word, Path) else word.name
            key = key.lower() if kind == "bots" else key  # as seats are looked up
            table = getattr(self.words, kind)
            if key in table and table[key].yields:
                del table[key]
            first = table.setdefault(key, Entry(word, name))
            if first.word is not word:
                self._warn(
                    f'"{key}" from the plugin "{name}" was left out: "{first.plugin}" has it'
                )
        return None

    def _register(self, name: str, plugin: object) -> list[tuple[str, Any]]:
        if (version := getattr(plugin, "TABLETOP_API", None)) != API_VERSION:
            raise ValueError(f"it must set TABLETOP_API = {API_VERSION}, and has {version!r}")
        self._manager.register(plugin, name)
        self._manager.check_pending()
        found = []
        for kind, wanted in _REGISTERS.items():
            if name == BUILT_IN and kind in _WHEN_NEEDED:
                continue
            for word in self._given_by(plugin, kind):
                if not isinstance(word, wanted):
                    raise TypeError(f"tabletop_{kind} must give {wanted.__name__} objects")
                found.append((kind, word))
        return found

    def _built_in_words(self, plugin: object, kind: str) -> dict[str, Entry]:
        return {word.name: Entry(word, BUILT_IN) for word in self._given_by(plugin, kind)}

    def _given_by(self, plugin: object, kind: str) -> Iterator[Any]:
        for impl in getattr(self._manager.hook, f"tabletop_{kind}").get_hookimpls():
            if impl.plugin is plugin:
                yield from cast(Iterable[Any], impl.function() or ())


def _import_file(path: Path) -> object:
    spec = importlib.util.spec_from_file_location(f"tabletop_local_{path.stem}", path)
    if spec is None or spec.loader is None:
        raise ValueError("it is not a Python file")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
