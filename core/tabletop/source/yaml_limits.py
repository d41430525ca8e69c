"""The parser's events, held to the limits before any time goes into building nodes from them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn

import yaml

from tabletop.did_you_mean import Advice, suggest
from tabletop.errors import Span, mistake
from tabletop.problem_codes import ProblemCode
from tabletop.source.yaml_errors import QUOTE_IT

MAX_DEPTH = 100
MAX_VALUES = 500_000
MAX_ITEMS = 10_000  # in one list or map
CHARACTERS_PER_VALUE = 100  # long texts count for more, or aliases could multiply one freely
TOO_DEEP = f"this is nested deeper than the limit of {MAX_DEPTH}"
TOO_MANY = f"this file holds more than the limit of {MAX_VALUES:,} keys and values"
_STARTS = frozenset((yaml.MappingStartEvent, yaml.SequenceStartEvent))
_ENDS = frozenset((yaml.MappingEndEvent, yaml.SequenceEndEvent))

# Kind, text, style, anchor, then line and column of start and end, from 0. A third the size of
# the parser's own objects, and a plain tuple because a file can have half a million. A list or a
# map has a style if it is written in brackets.
Event = tuple[type, str, str | None, str | None, int, int, int, int]


@dataclass(frozen=True, slots=True)
class Source:
    """A file's name and lines."""

    name: str
    lines: list[str]

    def span(self, line: int, column: int, width: int = 1) -> Span:
        """Locate a position counted from 0. One past the last line is the end of that line."""
        if line >= len(self.lines):
            line, column = len(self.lines) - 1, len(self.lines[-1])
        return Span(self.name, line + 1, column + 1, width, self.lines[line])


def read_events(next_event: Callable[[], Any], source: Source, keep: bool = True) -> list[Event]:
    """Return the events that make values. Every alias among them is known and finite.

    Unless they are to be kept, they are only held to the limits, which is much faster.
    """
    shape = _Shape(source)
    events: list[Event] = []
    count, sizes = 0, shape.sizes
    scalar, alias = yaml.ScalarEvent, yaml.AliasEvent
    while (event := next_event()) is not None:
        kind = type(event)
        sizes[-1] += 1
        if sizes[-1] > 0 and kind not in _ENDS:
            limit = f"this list or map is longer than the limit of {MAX_ITEMS:,} items"
            shape.refuse("limit", event, limit, f"a game can have at most {MAX_ITEMS:,} cards")
        text, style, anchor = "", None, None
        if kind is scalar:
            text, style, anchor = event.value, event.style, event.anchor
            count += 1 + len(text) // CHARACTERS_PER_VALUE
            if anchor or event.tag:
                shape.mark(event)
        elif kind is alias:
            anchor = event.anchor
            count += shape.alias(event)
        elif kind in _STARTS:
            style, anchor = "[" if event.flow_style else None, event.anchor
            shape.open(event, count)
            count += 1
        else:
            count += 1
            if kind in _ENDS:
                shape.close(count)
        if count > MAX_VALUES:
            shape.refuse(
                "limit", event, TOO_MANY, "split it; an alias counts as all that it stands for"
            )
        if not keep:
            continue
        start, end = event.start_mark, event.end_mark
        events.append((kind, text, style, anchor, start.line, start.column, end.line, end.column))
    return events


class _Shape:
    """Follows how deep and how large the file would be with its aliases written out."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._open: list[tuple[str | None, int]] = []  # the anchor, and the count before it
        self.sizes = [-MAX_VALUES]  # the events so far in each open list or map, less its limit
        self._heights = [0]  # of the tallest thing so far in each open list or map
        self._anchors: dict[str, tuple[int, int]] = {}  # the weight and the height

    def mark(self, event: Any) -> None:
        """Note a scalar's anchor."""
        self._check_tag(event)
        self._anchors[event.anchor] = (1 + len(event.value) // CHARACTERS_PER_VALUE, 0)

    def open(self, event: Any, count: int) -> None:
        """Enter a list or a map, which comes after `count` values."""
        self._check_tag(event)
        self._check_depth(event, 1)
        self._anchors.pop(event.anchor or "", None)
        self._open.append((event.anchor, count))
        self._heights.append(0)
        self.sizes.append(-MAX_ITEMS * (1 + (type(event) is yaml.MappingStartEvent)))

    def _check_tag(self, event: Any) -> None:
        if event.tag:
            message = 'tags (words that start with "!") are not part of this language'
            self.refuse("yaml-syntax", event, message, f"drop it, or {QUOTE_IT}")

    def refuse(self, code: ProblemCode, event: Any, message: str, hint: Advice = "") -> NoReturn:
        """Stop reading at this event."""
        span = self._source.span(event.start_mark.line, event.start_mark.column)
        raise mistake(code, span, message, hint)

    def close(self, count: int) -> None:
        """Leave a list or a map."""
        anchor, before = self._open.pop()
        self.sizes.pop()
        height = self._heights.pop() + 1
        if height > self._heights[-1]:
            self._heights[-1] = height
        if anchor:
            self._anchors[anchor] = (count - before, height)

    def alias(self, event: Any) -> int:
        """How many values an alias stands for."""
        if event.anchor not in self._anchors:
            if any(anchor == event.anchor for anchor, _ in self._open):
                self.refuse(
                    "yaml-syntax", event, "this alias is inside the thing that it stands for"
                )
            hint = suggest(event.anchor, self._anchors) or f"if this is text, {QUOTE_IT}"
            self.refuse(
                "yaml-syntax", event, f'nothing above is marked "&{event.anchor[:60]}"', hint
            )
        weight, height = self._anchors[event.anchor]
        if height > self._heights[-1]:
            self._check_depth(event, height)
            self._heights[-1] = height
        return weight

    def _check_depth(self, event: Any, height: int) -> None:
        if len(self._open) + height > MAX_DEPTH:
            self.refuse("limit", event, TOO_DEEP)
