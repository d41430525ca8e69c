"""`tabletop list`: the games and card sets at hand. Files are read, but no game is compiled."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tabletop import sheets
from tabletop.errors import LoadError, printable
from tabletop.loading import plugins_with
from tabletop.plugins.api import BUILT_IN, Vocabulary
from tabletop.source.nodes import Node
from tabletop.source.outside_sheets import SHEET_SUFFIXES
from tabletop.source.yaml_parser import parse_yaml, read_text
from tabletop_cli import options

Listing = dict[str, Any]
HEADINGS = {"games": "Games", "card_sets": "Card sets", "libraries": "Libraries, to include"}


def command(plugins: options.Plugins = None, as_json: options.AsJson = False) -> None:
    """List the games and card sets that are bundled, added by plugins or in this folder."""
    found: dict[str, list[Listing]] = {kind: [] for kind in HEADINGS}
    for name, path, plugin in _files(plugins_with(plugins or ()).words):
        root = _read(path, ours=plugin is not None)
        if root and not root.entries.keys() & {"game", "scenarios"}:
            kind = "games" if "play" in root else "card_sets" if "cards" in root else "libraries"
            place = {"name": name, "path": str(path), "plugin": plugin}
            found[kind].append(place | _heading(root, kind))
    if as_json:
        return options.print_json(found)
    tables = (_table(HEADINGS[kind], rows) for kind, rows in found.items() if rows)
    return print(printable("\n\n".join(tables)))


def _files(words: Vocabulary) -> Iterator[tuple[str, Path, str | None]]:
    """Each file with the name that commands take, and its plugin unless it is in this folder."""
    for name, entry in [*words.rulesets.items(), *words.card_sets.items()]:
        yield name, entry.word, entry.plugin
    for path in sorted(Path().glob("*.y*ml")):
        yield path.name, path, None


def _read(path: Path, ours: bool) -> Node | None:
    """A Tabletop file. One that cannot be read is named, and does not stop the rest."""
    try:
        if path.suffix.lower() in SHEET_SUFFIXES:
            return sheets.read_sheet(path, str(path))
        text = read_text(path, str(path))
        ours = ours or bool(re.search(r"(?m)^tabletop:", text))
        return parse_yaml(text, str(path)) if ours else None
    except LoadError as error:
        if ours:
            problem = error.problems[0]
            print(printable(f"warning: {problem.span}: {problem.message}"), file=sys.stderr)
        return None


def _words(node: Node | None) -> str:
    plain = node and not isinstance(node.value, list | dict)
    return " ".join(node.text.split()) if node and plain else ""


def _heading(root: Node, kind: str) -> Listing:
    found: Listing = {"title": _words(root.get("name")), "about": _words(root.get("about"))}
    if kind == "games":
        return found | {"players": _words(root.get("players"))}
    return found | {"for": [_words(game) for game in root["for"].items] if "for" in root else []}


def _table(heading: str, listings: list[Listing]) -> str:
    rows = [(listing["name"], _fits(listing), _about(listing)) for listing in listings]
    names, fits = (max(len(row[column]) for row in rows) for column in (0, 1))
    lines = (f"  {name:{names}}  {fit:{fits}}  {about}".rstrip() for name, fit, about in rows)
    return "\n".join([heading, *lines])


def _fits(listing: Listing) -> str:
    if "players" in listing:
        return f"{listing['players']} player{'' if listing['players'] == '1' else 's'}"
    return f"for {', '.join(listing['for'])}" if listing["for"] else ""


def _about(listing: Listing) -> str:
    plugin = listing["plugin"]
    source = "" if plugin == BUILT_IN else f" (from {plugin})" if plugin else " (in this folder)"
    return f"{listing['about'] or listing['title']}{source}".strip()
