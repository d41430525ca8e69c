"""Parsing only a file that says it is ours, as a stranger's game can name any file on the machine.

An error about any other holds nothing of it: no line, key or value.
"""

from __future__ import annotations

import re
from pathlib import Path

from tabletop.errors import LoadError, Span, mistake
from tabletop.source.nodes import Node
from tabletop.source.text_files import decode, decode_loosely, read_bytes

# For a text that cannot be parsed: `tabletop: 1` as the first thing, at the margin, or in JSON.
_KEY = r"""["']?tabletop["']?[^\S\n]*+[:：][^\S\n]*+["']?[0-9]++(?:\.0+)?["']?(?![\w.-])"""
_HEADING = rf"(?im)^{_KEY}|\A(?:\s|#.*+|---)*+(?:{_KEY}|\{{(?:[^{{}}]*?[\s,])??{_KEY})"


def read_own_text(path: Path, name: str) -> str:
    """Like `read_text`, whose error for a wrong encoding shows the line."""
    content = read_bytes(path, name)
    try:
        return decode(content, name)
    except LoadError as error:
        if error.problems[0].span.source and not re.search(_HEADING, decode_loosely(content)):
            raise _not_ours(name) from None
        raise


def parse_own(text: str, name: str) -> Node:
    """Parse a file that has `tabletop` and a version at its top level, or raise a `LoadError`."""
    from tabletop.source.yaml_parser import parse_yaml  # a cached game does without it

    try:
        root = parse_yaml(text, name)
    except LoadError:
        if re.search(_HEADING, text):
            raise
        root = None
    version = root and root.get("tabletop")
    if not (root and version and re.fullmatch("[0-9]+", _scalar(version))):
        raise _not_ours(name)
    return root


def _scalar(node: Node) -> str:
    return "" if isinstance(node.value, list | dict) else node.text


def _not_ours(name: str) -> LoadError:
    hint = "it should begin with `tabletop: 1`"
    return mistake("not-tabletop", Span(name), "this is not a Tabletop file", hint)
