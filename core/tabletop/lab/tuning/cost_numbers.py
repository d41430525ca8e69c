"""Where the amounts in a cost are written, as in `2 wood + 1 clay` or `{wood: 2}`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from tabletop import ir
from tabletop.errors import LoadError, Span
from tabletop.language.symbols import costs
from tabletop.source.nodes import Node

_PIECE = re.compile(r"(?:(?!\band\b)[^,;+&])+", re.IGNORECASE)


def written_amounts(node: Node, resources: ir.Type) -> Iterator[tuple[str, int, Span]]:
    """Each resource with its amount, if that is written as a number, on a text's first line."""
    for key, item in node.entries.items() or (("", item) for item in node.items):
        start = item.span.source.find(item.text, item.span.column - 1)
        for piece in _PIECE.finditer(item.text) if start >= 0 else ():
            number = re.search(r"(?<![^\W\dx])\d+", piece[0])
            with suppress(LoadError):
                amounts = costs.read(Node(f"{piece[0].strip()} {key}", item.span), resources)
                if number and any(amounts):
                    column = start + piece.start() + number.start() + 1
                    span = replace(item.span, column=column, width=len(number[0]))
                    yield resources.words[amounts.index(max(amounts))], int(number[0]), span
