"""YAML for people who are not programmers: text in, located nodes out.

A file may hold `MAX_BYTES`, `MAX_LINES` and `MAX_VALUES` keys and values, nested `MAX_DEPTH` deep.
A list or a map counts as two, an alias as all that it stands for, and a long text as one more
for every 100 characters. One list or map may hold `MAX_ITEMS`.
"""

from __future__ import annotations

import re

import yaml

from tabletop.errors import LoadError, Problem, Span, mistake
from tabletop.gc_pause import collector_paused
from tabletop.source.nodes import Node
from tabletop.source.text_files import MAX_BYTES, read_text
from tabletop.source.yaml_errors import explain_syntax, odd_space
from tabletop.source.yaml_limits import (
    MAX_DEPTH,
    MAX_ITEMS,
    MAX_VALUES,
    TOO_DEEP,
    TOO_MANY,
    Source,
    read_events,
)
from tabletop.source.yaml_scalars import CONTROL
from tabletop.source.yaml_tree import Tree

__all__ = ["MAX_BYTES", "MAX_DEPTH", "MAX_LINES", "MAX_VALUES", "parse_yaml", "read_text"]

MAX_LINES = 1_000_000

_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_RARE_BREAKS = "\u2028\u2029"  # YAML counts these as line ends too


def parse_yaml(text: str, name: str) -> Node:
    """Return the one document in the text, or raise a `LoadError`. `name` goes into every span.

    Unquoted `true` and `false` are truths, decimal whole numbers within 64 bits are numbers, and
    `null`, `~` and nothing at all are None. Everything else is text, and so is every key.
    A quoted text's span starts inside its quotes. Aliases share their nodes: do not change them.
    """
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    _check_text(text, name)
    source = Source(name, _lines(text))
    try:
        with collector_paused():
            if "&" in text and "*" in text and _least_values(text) > MAX_VALUES // 2:
                read_events(_Parser(text).get_event, source, keep=False)  # aliases may tip it over
            return Tree(source).build(read_events(_Parser(text).get_event, source))
    except yaml.MarkedYAMLError as error:
        raise LoadError([_explain(error, source)]) from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise mistake("yaml-syntax", Span(name), f"this cannot be read as YAML: {error}") from None


def _explain(error: yaml.MarkedYAMLError, source: Source) -> Problem:
    at, since = error.problem_mark, error.context_mark
    span = source.span(at.line, at.column) if at else Span(source.name)
    opened = source.span(since.line, since.column) if since else None
    if "nesting depth" in (error.problem or ""):  # the parser looks ahead, and has its own limit
        return Problem("limit", span, TOO_DEEP)
    if at and at.line and "mapping values" in (error.problem or ""):
        # A line without a real ": " runs on into the next that is not empty.
        earlier = (source.span(line, 0) for line in reversed(range(at.line)))
        above = next((found for found in earlier if found.source.strip()), span)
        if ":\xa0" in above.source:
            return odd_space(source.span(above.line - 1, above.source.index(":\xa0") + 1))
    return explain_syntax(error.problem or "", error.context or "", span, opened)


def _check_text(text: str, name: str) -> None:
    if sum(map(text.count, "\n" + _RARE_BREAKS)) > MAX_LINES:
        limit = f"this file is longer than the limit of {MAX_LINES:,} lines"
        raise mistake("limit", Span(name), limit, "split it into several files")
    if _least_values(text) > MAX_VALUES:
        raise mistake("limit", Span(name), TOO_MANY, "split it into several files")
    _count_cards(text, name)
    if control := CONTROL.search(text):
        message = f"a file cannot hold the control character U+{ord(control[0]):04X}"
        raise mistake(
            "unreadable-file", _span_at(text, control.start(), name), message, "remove it"
        )
    # The parser takes quadratic time over these before it gives us a single event.
    if "%TAG" in text and (tag := re.search(f"(?<![^\n{_RARE_BREAKS}])%TAG", text)):
        span = _span_at(text, tag.start(), name)
        raise mistake("yaml-syntax", span, "tags are not part of this language", "remove this line")


def _count_cards(text: str, name: str) -> None:
    """Count the dashes and copies in a plain list of cards, to spare parsing too many."""
    first = re.search(r"^cards:[ ]*(?:#.*)?\n(?:[ ]*+(?:#.*)?\n)*+( {0,20})-\s", text, re.MULTILINE)
    if not first:
        return
    after = re.compile(r"\n(?:[^\s#-]|--)").search(text, first.start(1))
    start, indent = first.start(1) - 1, first[1]
    cards = text[start : after.start() + 1 if after else len(text)]
    dash, copies = rf"\n{indent}(-)(?=\s)", rf"\n{indent}  copies: ([1-9][0-9]{{0,17}})(?=\n)"
    plain = "every" not in cards and cards.count("copies") == len(re.findall(copies, cards))
    count = 0
    for found in re.finditer(f"{dash}|{copies}" if plain else dash, cards):
        count += 1 if found[1] else int(found[2]) - 1
        if count > MAX_ITEMS:
            span = _span_at(text, start + found.start(1 if found[1] else 2), name)
            raise mistake("limit", span, f"a game can have at most {MAX_ITEMS:,} cards")


def _least_values(text: str) -> int:
    """Count values by their signs alone, which spares parsing a file that is far too full."""
    items = sum(map(text.count, (",", "- ", "-\n", "? ")))
    keys = sum(map(text.count, (": ", ":\n", ":\t", '":')))
    return max(items, 2 * keys) + text.count("]") + text.count("}")


def _lines(text: str) -> list[str]:
    for rare in _RARE_BREAKS:
        text = text.replace(rare, "\n")
    return text.removesuffix("\n").split("\n")


def _span_at(text: str, index: int, name: str) -> Span:
    start = text.rfind("\n", 0, index) + 1
    source = text[start : index + 200].partition("\n")[0]
    return Span(name, text.count("\n", 0, index) + 1, index - start + 1, 1, source)
