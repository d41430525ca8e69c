"""Reading an expression's text. It is parsed as Python and never run as Python."""

from __future__ import annotations

import ast
import re
import warnings
from functools import lru_cache

from tabletop.errors import Span, mistake
from tabletop.source.nodes import Node
from tabletop.source.spans import MultilineSpan

MAX_LENGTH = 4000
_TYPOGRAPHY = str.maketrans("−–‘’“”\n\t\u00a0", "--''\"\"   ")
_RANGE = re.compile(r"(-?\d{1,18}) *(?:-|–|to|\.\.) *(-?\d{1,18})")


@lru_cache(maxsize=4096)
def _tree(text: str) -> ast.expr:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(f"({text.translate(_TYPOGRAPHY)}\n)", mode="eval").body


def parse(node: Node) -> ast.expr:
    """Return the expression's tree, or raise a located error."""
    text = node.text
    if not text.strip():
        raise mistake("missing", node.span, "an expression is missing here")
    if len(text) > MAX_LENGTH:
        message = f"this expression is longer than {MAX_LENGTH:,} characters"
        raise mistake("limit", node.span, message, "name parts of it under `terms`")
    try:
        return _tree(text)
    except SyntaxError as error:
        start = (error.offset or 1) - 2 if error.lineno == 1 else len(text) - 1
        raise mistake(
            "expression-syntax", within(node, start, 1), "this cannot be read", _likely_fix(text)
        ) from None
    except (RecursionError, MemoryError, ValueError):
        raise mistake(
            "limit", node.span, "this expression is nested too deeply", "split it up"
        ) from None


def _likely_fix(text: str) -> str:
    if text.count("(") != text.count(")") or text.count("[") != text.count("]"):
        return "a bracket is not closed; inside {…}, put quotes around anything with a comma"
    if re.search(r"(?<![=!<>])=(?!=)", text):
        return "compare with ==, not ="
    if " if " in text and " else " not in text and " for " not in text:
        return "write: A if TEST else B"
    return "an expression looks like: count(hand) > 2 and top(pile).value == 1"


def within(node: Node, start: int, width: int) -> Span:
    """The span of a piece of a scalar's text, or of all of it if the piece cannot be found."""
    span, text = node.span, node.text
    if isinstance(span, MultilineSpan):
        return span.find(text, start, width)
    if not span.source.startswith(text, span.column - 1):
        return span
    column = span.column + max(0, min(start, len(text) - 1))
    return Span(span.file, span.line, column, width, span.source)


@lru_cache(maxsize=1024)  # a part is read once for each loop around it, and for each card
def span_of(node: Node, tree: ast.expr) -> Span:
    """Where a part of an expression was written. Of `a.b`, it is the `b`."""
    start, end = tree.col_offset - 1, (tree.end_col_offset or 0) - 1
    if not node.text.isascii():  # Python counts bytes
        data = node.text.translate(_TYPOGRAPHY).encode()
        start, end = (len(data[: max(0, at)].decode(errors="ignore")) for at in (start, end))
    if isinstance(tree, ast.Attribute):
        start = end - len(tree.attr)
    return within(node, start, end - start if end > start else len(node.text))


def number_range(node: Node) -> tuple[int, int] | None:
    """Read `2-6` as its two ends."""
    found = _RANGE.fullmatch(node.value.strip()) if isinstance(node.value, str) else None
    return (int(found[1]), int(found[2])) if found else None


def is_single(count: Node) -> bool:
    """Whether a step takes at most one thing, so that its result is not a list.

    This goes by how the count is written: an option that happens to be 1 must not change a type.
    """
    return count.text == "1" or number_range(count) in ((0, 1), (1, 1))
