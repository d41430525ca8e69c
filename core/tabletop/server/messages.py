"""Reading what a visitor sent, and spelling what goes back."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any, TypeVar

from tabletop.server.limits import Refusal

Json = dict[str, Any]
Kind = TypeVar("Kind")

_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)
_KINDS = {str: "text", int: "a whole number", list: "a list", dict: "an object"}


def encode(message: Json, **ready: str) -> str:
    """Spell a message. `ready` are further fields that are JSON text already."""
    fields = [_ENCODER.encode(message)[1:-1], *(f'"{key}":{text}' for key, text in ready.items())]
    return "{" + ",".join(filter(None, fields)) + "}"


def joined(texts: Iterable[str]) -> str:
    """A JSON list of items that are JSON text already."""
    return f"[{','.join(texts)}]"


def decode(text: str | bytes) -> Json:
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Refusal("a message must be a JSON object")
    return message


def field(message: Json, name: str, kind: type[Kind], default: Kind | None = None) -> Kind:
    """A field of exactly this type. Without a default it is required."""
    value = default if message.get(name) is None else message[name]
    if type(value) is not kind:
        raise Refusal(f'"{name}" must be {_KINDS[kind]}')
    return value


def texts(message: Json, name: str) -> list[str]:
    """A field that is a list of texts, or missing."""
    found = field(message, name, list, [])
    if not all(isinstance(item, str) for item in found):
        raise Refusal(f'"{name}" must be a list of texts')
    return found
