"""The schemas that editors use, as they stand in the `schemas` folder."""

from __future__ import annotations

from typing import Any

from tabletop.language.lower.macros import macro_schema
from tabletop.language.lower.registry import Verb
from tabletop.language.schema.definitions import CARD_SET, LIBRARY, RULESET
from tabletop.language.schema.keys import ANY_STEP, LOG, Schema
from tabletop.plugins.api import Vocabulary


def _keys_of(name: str, words: Vocabulary) -> Schema:
    """An editor offers the keys of a verb that yields, but a file may mean something else by it."""
    keys = {"$ref": f"#/$defs/{name}"}
    return {"anyOf": [keys, {}]} if words.steps[name].yields else keys


def published(words: Vocabulary) -> dict[str, Schema]:
    """The schemas for editors, by file name, with every step that is registered."""
    verbs: dict[str, Any] = {
        name: word.schema if isinstance(word, Verb) else macro_schema(word)
        for name, word in sorted((name, entry.word) for name, entry in words.steps.items())
    }
    step = {
        "description": "A verb with its prepositions, or the name of a procedure.",
        "type": ["object", "string"],
        "properties": {
            name: {"description": schema["description"]} for name, schema in verbs.items()
        }
        | ANY_STEP
        | {"log": {"description": LOG["description"]}}
        | {"do": verbs["do"]["properties"]["do"]},
        "dependentSchemas": {name: _keys_of(name, words) for name in verbs if name != "do"},
    }
    one_or_more = [{"$ref": "#/$defs/step"}, {"type": "array", "items": {"$ref": "#/$defs/step"}}]
    shared = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$defs": {"steps": {"anyOf": one_or_more}, "step": step, **verbs},
    }
    files = {"ruleset": RULESET, "library": LIBRARY, "cards": CARD_SET}
    return {f"{name}.schema.json": schema | shared for name, schema in files.items()}
