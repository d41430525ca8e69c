"""A quick test that data fits a schema, so that `jsonschema` only has to say what is wrong.

It still pays beside the cache of checked games, as every edit and every refusal is checked afresh:
docs/performance.md has the figures.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from tabletop.language.schema.keys import Schema

# Each step is checked against its own verb's schema when it is lowered.
DEFINITIONS = {"steps": {"type": ["array", "object", "string"]}}

_TYPES = {
    str: "string",
    int: "integer",
    bool: "boolean",
    list: "array",
    dict: "object",
    type(None): "null",
}


def fits(data: Any, schema: Any) -> bool:
    """True only if the data is valid. False also for a keyword that is not known here."""
    if not isinstance(schema, dict):
        return schema is True
    for keyword, rule in schema.items():
        if keyword == "description":
            continue
        if keyword not in _KEYWORDS:
            return False
        kind, holds = _KEYWORDS[keyword]
        if (kind is None or type(data) is kind) and not holds(data, rule, schema):
            return False
    return True


def _typed(data: Any, rule: str | list[str], schema: Schema) -> bool:
    name = _TYPES[type(data)]
    return name == rule if isinstance(rule, str) else name in rule


def _among(data: Any, choices: list[Any]) -> bool:
    scalar = not isinstance(data, list | dict)
    return scalar and any(type(data) is type(choice) and data == choice for choice in choices)


def _properties(data: dict[str, Any], rule: Schema, schema: Schema) -> bool:
    return all(fits(item, rule[key]) for key, item in data.items() if key in rule)


def _others(data: dict[str, Any], rule: Any, schema: Schema) -> bool:
    known = schema.get("properties", ())
    return all(fits(item, rule) for key, item in data.items() if key not in known)


# The type of data that a keyword is about, and its test of the data, its rule and its schema.
_KEYWORDS: dict[str, tuple[type | None, Callable[[Any, Any, Schema], bool]]] = {
    "type": (None, _typed),
    "enum": (None, lambda data, rule, _: _among(data, rule)),
    "const": (None, lambda data, rule, _: _among(data, [rule])),
    "anyOf": (None, lambda data, rule, _: any(fits(data, choice) for choice in rule)),
    "$ref": (
        None,
        lambda data, rule, _: fits(data, DEFINITIONS.get(rule.removeprefix("#/$defs/"))),
    ),
    "properties": (dict, _properties),
    "additionalProperties": (dict, _others),
    "required": (dict, lambda data, rule, _: all(key in data for key in rule)),
    "minProperties": (dict, lambda data, rule, _: len(data) >= rule),
    "maxProperties": (dict, lambda data, rule, _: len(data) <= rule),
    "items": (list, lambda data, rule, _: all(fits(item, rule) for item in data)),
    "minItems": (list, lambda data, rule, _: len(data) >= rule),
    "maxItems": (list, lambda data, rule, _: len(data) <= rule),
    "minLength": (str, lambda data, rule, _: len(data) >= rule),
    "maxLength": (str, lambda data, rule, _: len(data) <= rule),
    "pattern": (str, lambda data, rule, _: re.search(rule, data) is not None),
    "minimum": (int, lambda data, rule, _: data >= rule),
    "maximum": (int, lambda data, rule, _: data <= rule),
}
