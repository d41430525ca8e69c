"""Schemas beside a designer's files, so that their editor completes and explains each key."""

from __future__ import annotations

import copy
import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from tabletop.atomic_write import write_atomically
from tabletop.errors import LoadError
from tabletop.language.cards.abilities import AbilityReader
from tabletop.language.schema.keys import Schema
from tabletop.plugins.api import BUILT_IN, Vocabulary

FOLDER = ".schemas"


def with_plugins(name: str, words: Vocabulary) -> str:
    """A schema's name, so that one from before a plugin was added is not taken for it."""
    tables = words.steps, words.abilities, words.phrases
    plugins = {entry.plugin for table in tables for entry in table.values()} - {BUILT_IN}
    return "-".join([name, *(re.sub(r"\W", "_", plugin) for plugin in sorted(plugins))])[:200]


def point_at(schema: Schema, name: str, file: Path, *, replace: bool) -> str:
    """Keep a schema beside a file, and return the comment that leads an editor to it."""
    path = file.parent / FOLDER / f"{name}.schema.json"
    if replace or not path.exists():
        write_atomically(path, json.dumps(schema, indent=1) + "\n")
    return f"# yaml-language-server: $schema={FOLDER}/{path.name}\n"


def for_game(schema: Schema, reader: AbilityReader) -> Schema:
    """A card set's schema that also offers one game's traits, blanks and sentences."""
    schema = copy.deepcopy(schema)
    card = schema["properties"]["cards"]["items"]["properties"]
    for name, trait in reader.b.symbols.traits.items():
        # Examples and not an enum: `RED` is a color too, and so is an expression under `every`.
        examples = {"examples": list(trait.type.words[:100])} if trait.type.words else {}
        card.setdefault(name, {"description": f"A trait: {trait.type}.", **examples})
    card["ability"]["properties"] = _blanks(reader)
    card["ability"]["examples"] = reader.suggestions.examples()
    return schema


def _blanks(reader: AbilityReader) -> dict[str, Any]:
    blanks: dict[str, Any] = {}
    for form in (pattern.form for pattern in reader.sentences.patterns):
        for key, kind in form["takes"].entries.items() if "takes" in form else ():
            with suppress(LoadError):
                about = f"A blank, as in: {form.word('text')}"
                entry = blanks.setdefault(key, {"description": about, "examples": []})
                entry["examples"] = list(
                    dict.fromkeys(entry["examples"] + reader.choices(key, kind))
                )
    return blanks
