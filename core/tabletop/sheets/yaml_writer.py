"""Plain data as YAML that a person might have typed, and that our loader reads back equal."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from tabletop.source.yaml_scalars import plain_value

WIDTH = 80

_PLAIN = re.compile(r"[^\W\d].*|[+\d(].* .*")
_NEEDS_QUOTES = re.compile("[“”„‘’−]|: | #|[: ]$|^(?:yes|no|on|off|null)$", re.IGNORECASE)
_NEEDS_QUOTES_IN_BRACKETS = re.compile(r"[,:?(\[\]{}]")
_INVISIBLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff]")


def dump_cards(data: dict[str, Any]) -> str:
    """Return a card set as the text of a YAML file, with a paragraph for each card."""
    lines: list[str] = []
    for key, value in data.items():
        if key == "cards" and isinstance(value, list) and value:
            lines += ["", "cards:"]
            for card in value:
                lines += [*(f"  {line}" for line in _item(list(_block(card)))), ""]
        else:
            lines += _block({key: value})
    return "\n".join(lines).strip("\n") + "\n"


def dump_cell(value: Any) -> str:
    """Return YAML for one cell: a line if that is short, else a block."""
    line = dump_flow(value)
    return line if len(line) <= WIDTH else dump_block(value)


def dump_block(value: Any) -> str:
    """Return YAML with no brackets around the whole."""
    return "\n".join(_block(value))


def _block(value: Any) -> Iterator[str]:
    if isinstance(value, dict) and value:
        for key, item in value.items():
            if (line := _one_line(item)) is not None:
                yield f"{_scalar(str(key))}: {line}"
            else:
                yield f"{_scalar(str(key))}:"
                yield from (f"  {inner}" for inner in _block(item))
    elif isinstance(value, list | tuple) and value:
        for item in value:
            line = _one_line(item)
            yield from _item(list(_block(item)) if line is None else [line])
    else:
        yield _one_line(value) or ""


def _item(lines: list[str]) -> list[str]:
    return [f"- {lines[0]}", *(f"  {line}" for line in lines[1:])]


def _one_line(value: Any) -> str | None:
    if not isinstance(value, dict | list | tuple):
        return _scalar(value)
    line = dump_flow(value)
    return line if len(line) <= WIDTH else None


def dump_flow(value: Any) -> str:
    """Return YAML on one line, however long."""
    if isinstance(value, dict):
        return (
            "{" + ", ".join(f"{dump_flow(str(k))}: {dump_flow(v)}" for k, v in value.items()) + "}"
        )
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(dump_flow, value)) + "]"
    if isinstance(value, str) and _NEEDS_QUOTES_IN_BRACKETS.search(value):
        return _quoted(value)
    return _scalar(value)


def _scalar(value: Any) -> str:
    if value is None or isinstance(value, int):
        return json.dumps(value)
    text = str(value)
    safe = text.isprintable() and _PLAIN.fullmatch(text) and not _NEEDS_QUOTES.search(text)
    return text if safe and plain_value(text) == text else _quoted(text)


def _quoted(text: str) -> str:
    quoted = json.dumps(text, ensure_ascii=False)
    return _INVISIBLE.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)
