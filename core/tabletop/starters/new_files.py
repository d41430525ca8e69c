"""Filling in the templates."""

from __future__ import annotations

import keyword
import re
from pathlib import Path
from typing import Any

from tabletop.atomic_write import write_atomically
from tabletop.checking.game_for_file import Opened, Request, open_cards
from tabletop.errors import UsageError
from tabletop.language.cards.converting import write_cards
from tabletop.language.includes import Documents
from tabletop.language.published_schemas import published
from tabletop.loading import plugins_with
from tabletop.sheets import SUFFIXES
from tabletop.sheets.yaml_writer import dump_flow
from tabletop.shell_words import quote
from tabletop.source.yaml_parser import parse_yaml
from tabletop.starters.editor_schemas import for_game, point_at, with_plugins

_TEMPLATES = Path(__file__).with_name("templates")


def filled(template: str, path: Path, **words: str) -> str:
    title = " ".join(re.split(r"[\W_]+", path.stem)).strip().capitalize() or "Untitled"
    words |= {"title": dump_flow(title), "file": quote(path.name)}
    text = (_TEMPLATES / f"{template}.in").read_text(encoding="utf-8")
    return re.sub("@([a-z]+)@", lambda blank: words[blank[1]], text)


def new_game(path: Path, request: Request, *, replace: bool = False, text: str = "") -> None:
    """Write a small ruleset: this `text`, or else the usual one."""
    words = plugins_with(request.plugins).words
    form = published(words)["ruleset.schema.json"]
    heading = point_at(form, with_plugins("ruleset", words), path, replace=replace)
    write_atomically(path, heading + (text or filled("game.yaml", path)))


def new_cards(path: Path, request: Request, *, replace: bool = False) -> str:
    """Write a card set and return its game. Any other than the template's lends its cards."""
    text = filled("cards.yaml", path)
    data = parse_yaml(text, "template").plain()
    game = request.game or data["for"]
    opened = open_cards(game, Request(plugins=request.plugins))
    if opened.sets:
        raise UsageError(f"--game takes a game, and {game} is a card set")
    reader = opened.reader(opened.game.ruleset.root)
    if game != data["for"]:
        text = ""
        data |= {"for": opened.reference(path.parent), "cards": _own_cards(opened)}
    if path.suffix.lower() in SUFFIXES:
        write_cards(data, path, reader)
        return str(game)
    form = for_game(published(opened.sources.words)["cards.schema.json"], reader)
    name = with_plugins(f"{Path(game).stem}-cards", opened.sources.words)
    heading = point_at(form, name, path, replace=replace)
    if text:
        write_atomically(path, heading + text)
    else:
        about = f"# The game's own cards, to change as you like. Then: tabletop check {path.name}\n"
        write_cards(data, path, None, heading + about)
    return str(game)


def _own_cards(opened: Opened) -> list[Any]:
    documents = Documents(opened.sources, checked=False)
    documents.read_game(opened.game.ruleset.root.span.file, None)
    # Their art lies beside the game's files, out of the new set's reach.
    return [
        {key: node.plain() for key, node in card.entries.items() if key != "art"}
        for card, _ in documents.cards
    ]


def plugin_word(folder: Path) -> str:
    """What card sets call the plugin in this folder."""
    word = re.sub("^tabletop_", "", re.sub("[- ]", "_", folder.name.lower()))
    words = plugins_with().words
    if not re.fullmatch("[a-z](?:[a-z0-9_]{0,40}[a-z0-9])?", word) or keyword.iskeyword(word):
        raise UsageError(f'a plugin cannot be called "{folder.name}"; use letters, digits and -')
    if word in (*words.loaded, *words.card_sets, *words.rulesets):
        raise UsageError(
            f'a plugin, game or card set is already called "{word}"; pick another name'
        )
    return word


def plugin_files(folder: Path) -> dict[Path, str]:
    """The files of an installable package with a test."""
    word = plugin_word(folder)
    package = f"tabletop_{word}"
    templates = {
        "pyproject.toml": "pyproject.toml",
        "README.md": "README.md",
        f"{package}/{word}.py": "plugin.py",
        f"{package}/{word}.yaml": "plugin-cards.yaml",
        f"tests/test_{word}.py": "test.py",
    }
    words = {"word": word, "dashed": word.replace("_", "-"), "quoted": dump_flow(word)}
    files = {folder / name: filled(t, Path(word), **words) for name, t in templates.items()}
    return files | {folder / package / "__init__.py": ""}
