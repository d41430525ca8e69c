"""`tabletop plugins`: what is loaded, and what each adds."""

from __future__ import annotations

import textwrap
from typing import Any

from tabletop.errors import printable
from tabletop.loading import plugins_with
from tabletop.plugins.api import API_VERSION, BUILT_IN
from tabletop_cli import options


def command(plugins: options.Plugins = None, as_json: options.AsJson = False) -> None:
    """List the plugins that are loaded and what each adds, and any that failed to load."""
    host = plugins_with(plugins or ())
    loaded: list[dict[str, Any]] = [
        {"name": name, "adds": host.added_by(name), "observes": host.observed_by(name)}
        for name in host.words.loaded
    ]
    broken = [{"name": name, "reason": reason} for name, reason in host.words.broken.items()]
    if as_json:
        found = {"plugins": loaded, "broken": broken, "warnings": host.warnings}
        return options.print_json({"api": API_VERSION, **found})
    for plugin in loaded:
        print(printable(plugin["name"]) + (" (built in)" if plugin["name"] == BUILT_IN else ""))
        for kind, names in (plugin["adds"] | {"observes": plugin["observes"]}).items():
            if names:
                print(_wrapped(f"{kind.replace('_', ' ')}: {', '.join(names)}"))
    for plugin in broken:
        print(f"{printable(plugin['name'])} (not loaded)\n{_wrapped(plugin['reason'])}")
    return None


def _wrapped(text: str) -> str:
    return textwrap.fill(
        printable(text), 80, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False
    )
