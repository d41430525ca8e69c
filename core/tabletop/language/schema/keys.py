"""Building blocks for schemas: what one key of a file may hold."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

Schema = dict[str, Any]


def expression(description: str) -> Schema:
    """The schema of a key that takes an expression."""
    return {"description": description, "type": ["string", "integer", "boolean", "array"]}


def text(description: str) -> Schema:
    """The schema of a key that takes words."""
    return {"description": description, "type": ["string", "integer"]}


def steps(description: str) -> Schema:
    """The schema of a key that takes a step or a list of them."""
    return {"description": description, "$ref": "#/$defs/steps"}


def one_of(description: str, *choices: str) -> Schema:
    """The schema of a key that takes one of a few fixed words."""
    return {"description": description, "enum": list(choices)}


def truth(description: str) -> Schema:
    """The schema of a key that takes true or false."""
    return {"description": description, "type": "boolean"}


def mapping(description: str, values: Schema) -> Schema:
    """The schema of a key that takes a map with names of the designer's choosing."""
    return {"description": description, "type": "object", "additionalProperties": values}


def record(description: str, keys: Mapping[str, Schema], *required: str) -> Schema:
    """The schema of a map with these keys and no others."""
    schema = {"description": description, "type": "object", "properties": dict(keys)}
    return (
        schema | {"additionalProperties": False} | ({"required": [*required]} if required else {})
    )


ANY_STEP = {
    "by": expression("Who does it: a player, or several, one after another. They become `you`."),
    "if": expression("Do it only when this is true. With `by`, it is tested for each player."),
    "else": steps("What to do when `if` is false."),
}
# It came after the first release, so a procedure or a plugin's step may have a `log` of its own.
LOG: Schema = {
    "description": "The step's own words for the log, with values in braces, or `false` for none. "
    "They stand for all that it does; in a `choose`, `option` or `may`, only for the answer.",
    "type": ["string", "boolean"],
}
