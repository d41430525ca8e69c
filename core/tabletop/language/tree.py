"""From the parser's events to nodes, without recursion and within fixed limits."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import yaml

from tabletop.errors import LoadError, Problem, Spot, suggest
from tabletop.language import slips
from tabletop.language.nodes import Node
from tabletop.language.scalars import CONTROL, plain_value

MAX_DEPTH = 100
MAX_VALUES = 500_000
MAX_PROBLEMS = 200
CHARACTERS_PER_VALUE = 100  # long texts count for more, or aliases could multiply one freely


@dataclass(slots=True)
class _Open:
    """A list or a map whose end has not been reached."""

    node: Node
    flow: bool = False
    anchor: str | None = None
    count_before: int = 0
    height: int = 1
    key: str = ""
    key_spot: Spot | None = None  # set while a key waits for its value
    merging: bool = False
    merged: dict[str, Node] = field(default_factory=dict)
    unquoted: Spot | None = None  # the last value, if a comma could have cut it short
    split: bool = False  # the pieces that follow a reported comma are not reported again


@dataclass(frozen=True, slots=True)
class _Anchored:
    node: Node
    count: int
    height: int


class Tree:
    """Builds the nodes of one file. `count` is its keys and values, with aliases written out."""

    def __init__(self, name: str, lines: list[str]) -> None:
        self.name = name
        self.lines = lines
        self.count = 0
        self.problems: list[Problem] = []
        self._documents: list[Node] = []
        self._top = _Open(Node(self._documents, Spot(name)))
        self._outer: list[_Open] = []
        self._anchors: dict[str, _Anchored] = {}

    def build(self, next_event: Callable[[], Any]) -> Node:
        """Consume every event and return the root, or raise all the problems found."""
        steps: dict[type, Callable[[Any], None]] = {
            yaml.ScalarEvent: self._scalar,
            yaml.MappingStartEvent: self._open,
            yaml.SequenceStartEvent: self._open,
            yaml.MappingEndEvent: self._close,
            yaml.SequenceEndEvent: self._close,
            yaml.AliasEvent: self._alias,
        }
        while (event := next_event()) is not None:
            if step := steps.get(type(event)):
                step(event)
            if self.count > MAX_VALUES:
                limit = f"this file holds more than the limit of {MAX_VALUES:,} keys and values"
                hint = "split it; an alias counts as all that it stands for"
                raise self._fatal(self.spot(event.start_mark), limit, hint)
        if not self._documents or self._documents[0].value is None:
            raise self._fatal(Spot(self.name), "this file is empty, apart from comments", "")
        if self.problems:
            raise LoadError(self.problems)
        return self._documents[0]

    def spot(self, mark: Any, width: int = 1) -> Spot:
        """Turn a parser's mark into a spot. One past the last line is the end of that line."""
        if mark.line >= len(self.lines):
            return Spot(self.name, len(self.lines), len(self.lines[-1]) + 1, 1, self.lines[-1])
        return Spot(self.name, mark.line + 1, mark.column + 1, width, self.lines[mark.line])

    def _fatal(self, spot: Spot, message: str, hint: str) -> LoadError:
        return LoadError([*self.problems, Problem(spot, message, hint)])

    def _report(self, problem: Problem) -> None:
        if len(self.problems) == MAX_PROBLEMS:
            raise self._fatal(problem.spot, "there are more mistakes from here on", "")
        self.problems.append(problem)

    def _scalar_spot(self, event: Any) -> Spot:
        start, end, style = event.start_mark, event.end_mark, event.style
        line, column = start.line, start.column
        if line >= len(self.lines):
            return self.spot(start)
        source = self.lines[line]
        stop = end.column if end.line == line else len(source)
        if event.anchor:
            column += len(event.anchor) + 1
            while source[column : column + 1] == " ":
                column += 1
        if style == '"' or style == "'":
            column += 1
            stop -= end.line == line
        elif style and event.value.strip():  # a block's text starts on a later line
            line = next((n for n in range(line + 1, end.line) if self.lines[n].strip()), line + 1)
            source = self.lines[min(line, len(self.lines) - 1)]
            column, stop = len(source) - len(source.lstrip()), len(source)
        return Spot(self.name, line + 1, column + 1, stop - column if stop > column else 1, source)

    def _scalar(self, event: Any) -> None:
        text, top, plain = event.value, self._top, not event.style
        spot = self._scalar_spot(event)
        count = 1 + len(text) // CHARACTERS_PER_VALUE
        self.count += count
        if event.tag or event.style == '"' or (plain and not text.isascii()):
            self._check_characters(event, spot)
        if event.anchor:
            node = Node(plain_value(text) if plain else text, spot)
            self._anchors[event.anchor] = _Anchored(node, count, 0)
        if top.key_spot is None and type(top.node.value) is dict:
            top.key, top.key_spot, top.merging = text, spot, plain and text == "<<"
            return
        if top.flow:
            self._check_commas(event, spot)
        self._add(Node(plain_value(text) if plain else text, spot))

    def _check_characters(self, event: Any, spot: Spot) -> None:
        text = event.value
        if event.tag:
            self._refuse_tag(event)
        elif control := CONTROL.search(text):
            message = f"a text cannot hold the control character U+{ord(control[0]):04X}"
            self._report(Problem(spot, message, "remove it; for a backslash, write \\\\"))
        elif event.style:
            return
        elif text[0] == "\xa0":
            self._report(slips.odd_space(spot))
        elif text[0] in slips.CURLY_QUOTES and text[-1] in slips.CURLY_QUOTES:
            # A whole sentence in such quotes is someone speaking, as in flavor text.
            speech = text[:-1].endswith((".", "!", "?", "…"))
            if not speech and not any(quote in text[1:-1] for quote in "“”"):
                self._report(slips.curly_quotes(spot))

    def _refuse_tag(self, event: Any) -> None:
        message = 'tags (words that start with "!") are not part of this language'
        self._report(Problem(self.spot(event.start_mark), message, f"drop it, or {slips.QUOTE_IT}"))

    def _check_commas(self, event: Any, spot: Spot) -> None:
        top, text = self._top, event.value
        if event.style:
            top.unquoted, top.split = None, False
        elif top.key_spot is None:
            if text.count("(") > text.count(")") and _followed_by(spot, ","):
                self._report(slips.split_by_comma(spot))
        elif text or _followed_by(top.key_spot, ":"):
            top.unquoted, top.split = spot if text else None, False
        elif not top.split:
            top.split = True
            if "(" in top.key and ")" not in top.key and not top.unquoted:
                self._report(slips.split_by_comma(top.key_spot))
            else:
                self._report(slips.lone_key(top.key, top.key_spot, top.unquoted))

    def _open(self, event: Any) -> None:
        spot = self.spot(event.start_mark)
        self._check_depth(1, spot)
        if event.tag:
            self._refuse_tag(event)
        if event.anchor:
            self._anchors.pop(event.anchor, None)
        node = Node({} if type(event) is yaml.MappingStartEvent else [], spot)
        self._outer.append(self._top)
        self._top = _Open(node, bool(event.flow_style), event.anchor, self.count)
        self.count += 1

    def _close(self, event: Any) -> None:
        closed, self._top = self._top, self._outer.pop()
        node, end = closed.node, event.end_mark
        if closed.merged:
            node.value = closed.merged | node.entries
        start = node.spot
        if closed.flow and end.line + 1 == start.line:
            width = end.column + 1 - start.column
            node.spot = Spot(self.name, start.line, start.column, width, start.source)
        if closed.anchor:
            count = self.count - closed.count_before
            self._anchors[closed.anchor] = _Anchored(node, count, closed.height)
        self._add_whole(node, closed.height)

    def _alias(self, event: Any) -> None:
        spot = self.spot(event.start_mark, len(event.anchor) + 1)
        found = self._anchors.get(event.anchor)
        if found is None:
            raise self._unknown_alias(event.anchor, spot)
        self._check_depth(found.height, spot)
        self.count += found.count
        self._add_whole(Node(found.node.value, found.node.spot), found.height, spot)

    def _unknown_alias(self, anchor: str, spot: Spot) -> LoadError:
        if any(frame.anchor == anchor for frame in (*self._outer, self._top)):
            return self._fatal(spot, "this alias is inside the thing that it stands for", "")
        hint = suggest(anchor, self._anchors) or f"if this is text, {slips.QUOTE_IT}"
        return self._fatal(spot, f'nothing above is marked "&{anchor[:60]}"', hint)

    def _check_depth(self, height: int, spot: Spot) -> None:
        if len(self._outer) + height > MAX_DEPTH:
            raise self._fatal(spot, f"this is nested deeper than the limit of {MAX_DEPTH}", "")

    def _add_whole(self, node: Node, height: int, spot: Spot | None = None) -> None:
        """Add a finished list, map or alias, which unlike a scalar may not be fit for a key."""
        top = self._top
        top.height = max(top.height, height + 1)
        top.unquoted, top.split = None, False
        if top.key_spot is not None or type(top.node.value) is not dict:
            self._add(node)
        elif height == 0:
            top.key, top.key_spot, top.merging = node.text, spot, False
        else:
            hint = f"if this is text, {slips.QUOTE_IT}"
            raise self._fatal(spot or node.spot, "a list or a map cannot be a key", hint)

    def _add(self, node: Node) -> None:
        top = self._top
        content = top.node.value
        if isinstance(content, dict):
            node.key_spot, top.key_spot = top.key_spot, None
            if top.merging:
                self._merge(node)
            elif top.key not in content:
                content[top.key] = node
            elif not top.split:
                first = content[top.key].named_at.line
                hint = f'it is already on line {first}; remove one, or start a new item with "- "'
                self._report(Problem(node.named_at, f'"{top.key[:60]}" is given twice', hint))
        elif isinstance(content, list):
            if content is self._documents and content and node.value is not None:
                hint = 'remove the "---" above, or move this part to a file of its own'
                raise self._fatal(node.spot, "a second document starts here", hint)
            content.append(node)

    def _merge(self, node: Node) -> None:
        for source in node.items or [node]:
            if not isinstance(source.value, dict):
                hint = "write <<: *name, where &name marks a map"
                self._report(Problem(node.named_at, '"<<" can only merge in maps', hint))
            for key, entry in source.entries.items():
                self._top.merged.setdefault(key, entry)


def _followed_by(spot: Spot, sign: str) -> bool:
    end = spot.column - 1 + spot.width
    return spot.source[end : end + 80].lstrip(" \t\"'").startswith(sign)
