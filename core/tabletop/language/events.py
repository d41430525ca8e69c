"""The parser's events, held to the limits before any time goes into building nodes from them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn

import yaml

from tabletop.errors import Spot, mistake, suggest
from tabletop.language.slips import QUOTE_IT

MAX_DEPTH = 100
MAX_VALUES = 500_000
MAX_ITEMS = 10_000  # in one list or map
CHARACTERS_PER_VALUE = 100  # long texts count for more, or aliases could multiply one freely
TOO_DEEP = f"this is nested deeper than the limit of {MAX_DEPTH}"
TOO_MANY = f"this file holds more than the limit of {MAX_VALUES:,} keys and values"

# Kind, text, style, anchor, then line and column of start and end, from 0. A third the size of
# the parser's own objects. A list or a map has a style if it is written in brackets.
Event = tuple[type, str, str | None, str | None, int, int, int, int]


@dataclass(frozen=True, slots=True)
class Source:
    """A file's name and lines."""

    name: str
    lines: list[str]

    def spot(self, line: int, column: int, width: int = 1) -> Spot:
        """Locate a position counted from 0. One past the last line is the end of that line."""
        if line >= len(self.lines):
            line, column = len(self.lines) - 1, len(self.lines[-1])
        return Spot(self.name, line + 1, column + 1, width, self.lines[line])


def read_events(next_event: Callable[[], Any], source: Source) -> list[Event]:
    """Return the events that make values. Every alias among them is known and finite."""
    shape = _Shape(source)
    events: list[Event] = []
    count = 0
    scalar = yaml.ScalarEvent
    sizes = shape.sizes
    while (event := next_event()) is not None:
        start, end, kind = event.start_mark, event.end_mark, type(event)
        sizes[-1] += 1
        if sizes[-1] > 0 and not isinstance(event, yaml.CollectionEndEvent):
            limit = f"this list or map is longer than the limit of {MAX_ITEMS:,} items"
            shape.refuse(event, limit, f"a game can have at most {MAX_ITEMS:,} cards")
        if kind is scalar and not (event.tag or event.anchor):
            text, style, anchor = event.value, event.style, None
            count += 1 + len(text) // CHARACTERS_PER_VALUE
        else:
            count += shape.weigh(event, count)
            text, anchor = getattr(event, "value", ""), getattr(event, "anchor", None)
            style = "[" if getattr(event, "flow_style", None) else getattr(event, "style", None)
        if count > MAX_VALUES:
            shape.refuse(event, TOO_MANY, "split it; an alias counts as all that it stands for")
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

    def weigh(self, event: Any, count: int) -> int:
        """Return how many values the event adds to the `count` so far."""
        if isinstance(event, yaml.CollectionEndEvent):
            self._close(count + 1)
        elif getattr(event, "tag", None):
            message = 'tags (words that start with "!") are not part of this language'
            self.refuse(event, message, f"drop it, or {QUOTE_IT}")
        elif isinstance(event, yaml.CollectionStartEvent):
            self._check_depth(event, 1)
            self._anchors.pop(event.anchor or "", None)
            self._open.append((event.anchor, count))
            self._heights.append(0)
            self.sizes.append(-MAX_ITEMS * (1 + isinstance(event, yaml.MappingStartEvent)))
        elif isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        elif isinstance(event, yaml.ScalarEvent):
            weight = 1 + len(event.value) // CHARACTERS_PER_VALUE
            self._anchors[event.anchor or ""] = (weight, 0)
            return weight
        return 1

    def refuse(self, event: Any, message: str, hint: str = "") -> NoReturn:
        """Stop reading at this event."""
        spot = self._source.spot(event.start_mark.line, event.start_mark.column)
        raise mistake(spot, message, hint)

    def _close(self, count: int) -> None:
        anchor, before = self._open.pop()
        self.sizes.pop()
        height = self._heights.pop() + 1
        if height > self._heights[-1]:
            self._heights[-1] = height
        if anchor:
            self._anchors[anchor] = (count - before, height)

    def _alias(self, event: Any) -> int:
        if event.anchor not in self._anchors:
            if any(anchor == event.anchor for anchor, _ in self._open):
                self.refuse(event, "this alias is inside the thing that it stands for")
            hint = suggest(event.anchor, self._anchors) or f"if this is text, {QUOTE_IT}"
            self.refuse(event, f'nothing above is marked "&{event.anchor[:60]}"', hint)
        weight, height = self._anchors[event.anchor]
        self._check_depth(event, height)
        self._heights[-1] = max(self._heights[-1], height)
        return weight

    def _check_depth(self, event: Any, height: int) -> None:
        if len(self._open) + height > MAX_DEPTH:
            self.refuse(event, TOO_DEEP)
