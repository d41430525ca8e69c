"""From the parser's events to nodes, without recursion."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import cast

import yaml

from tabletop.errors import LoadError, Problem, Span
from tabletop.source import yaml_errors
from tabletop.source.nodes import Node
from tabletop.source.spans import MultilineSpan
from tabletop.source.yaml_limits import Event, Source
from tabletop.source.yaml_scalars import CONTROL, plain_value

MAX_PROBLEMS = 200


@dataclass(slots=True)
class _Open:
    """A list or a map whose end has not been reached."""

    content: list[Node] | dict[str, Node]
    start: Event | None = None
    flow: bool = False
    key: str = ""
    key_span: Span | None = None  # set while a key waits for its value
    merging: bool = False
    merged: dict[str, Node] = field(default_factory=dict)
    unquoted: Span | None = None  # the last value, if a comma could have cut it short
    split: bool = False  # the pieces that follow a reported comma are not reported again


class _Draft:
    """Becomes a `Span` once filled in, which is four times as fast as building a frozen one."""

    __slots__ = ("column", "file", "line", "source", "width")

    def __init__(self, file: str, line: int, column: int, width: int, source: str) -> None:
        self.file = file
        self.line = line
        self.column = column
        self.width = width
        self.source = source
        self.__class__ = Span  # type: ignore[assignment]


_span = cast(type[Span], _Draft)


class Tree:
    """Builds the nodes of one file."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._name, self._lines = source.name, source.lines
        self._problems: list[Problem] = []
        self._documents: list[Node] = []
        self._top = _Open(self._documents)
        self._outer: list[_Open] = []
        self._anchors: dict[str, Node] = {}

    def build(self, events: list[Event]) -> Node:
        """Use up the events and return the root, or raise all the problems found."""
        steps: dict[type, Callable[[Event], None]] = {
            yaml.ScalarEvent: self._scalar,
            yaml.MappingStartEvent: self._open,
            yaml.SequenceStartEvent: self._open,
            yaml.MappingEndEvent: self._close,
            yaml.SequenceEndEvent: self._close,
            yaml.AliasEvent: self._alias,
        }
        events.reverse()  # so that each is freed as its node is made
        while events:
            kind, _, _, _, _, _, _, _ = event = events.pop()
            if step := steps.get(kind):
                step(event)
        return self._root()

    def _root(self) -> Node:
        documents = [node for node in self._documents if node.value is not None]
        if not documents:
            raise self._fatal(Span(self._name), "this file is empty, apart from comments", "")
        if len(documents) > 1:
            hint = 'remove the "---" above, or move this part to a file of its own'
            raise self._fatal(documents[1].span, "a second document starts here", hint)
        if self._problems:
            raise LoadError(self._problems)
        return documents[0]

    def _fatal(self, span: Span, message: str, hint: str) -> LoadError:
        return LoadError([*self._problems, Problem("yaml-syntax", span, message, hint)])

    def _report(self, problem: Problem) -> None:
        if len(self._problems) == MAX_PROBLEMS:
            raise self._fatal(problem.span, "there are more mistakes from here on", "")
        self._problems.append(problem)

    def _scalar(self, event: Event) -> None:
        _, text, style, anchor, line, column, end_line, end = event
        if style or anchor or line != end_line or not text:
            span = self._inner_span(event)
        else:
            span = _span(self._name, line + 1, column + 1, end - column, self._lines[line])
        if style == '"' or not (style or text.isascii()):
            self._check_characters(text, style, span)
        if anchor:
            self._anchors[anchor] = Node(text if style else plain_value(text), span)
        top = self._top
        if top.key_span is None and type(top.content) is dict:
            top.key, top.key_span, top.merging = text, span, text == "<<" and not style
            return
        if top.flow:
            self._check_commas(text, style, span)
        self._add(Node(text if style else plain_value(text), span))

    def _inner_span(self, event: Event) -> Span:
        """Locate a scalar's own characters: past an anchor, a quote or the head of a block."""
        _, text, style, anchor, line, column, end_line, end = event
        if line >= len(self._lines):
            return self._source.span(line, column)
        source = self._lines[line]
        stop = end if end_line == line else len(source)
        if anchor:
            column += len(anchor) + 1
            while source[column : column + 1] == " ":
                column += 1
        if style == '"' or style == "'":
            column += 1
            stop -= end_line == line
        elif style and text.strip():
            line = next((n for n in range(line + 1, end_line) if self._lines[n].strip()), line + 1)
            source = self._lines[min(line, len(self._lines) - 1)]
            column, stop = len(source) - len(source.lstrip()), len(source)
        width = max(1, stop - column)
        if end_line > line:
            rest = tuple(self._lines[line + 1 : end_line + 1])
            return MultilineSpan(self._name, line + 1, column + 1, width, source, rest)
        return _span(self._name, line + 1, column + 1, width, source)

    def _check_characters(self, text: str, style: str | None, span: Span) -> None:
        if control := CONTROL.search(text):
            message = f"a text cannot hold the control character U+{ord(control[0]):04X}"
            self._report(
                Problem("unreadable-file", span, message, "remove it; for a backslash, write \\\\")
            )
        elif style:
            return
        elif text[0] == "\xa0":
            self._report(yaml_errors.odd_space(span))
        elif text[0] in yaml_errors.CURLY_QUOTES and text[-1] in yaml_errors.CURLY_QUOTES:
            # A whole sentence in such quotes is someone speaking, as in flavor text.
            speech = text[:-1].endswith((".", "!", "?", "…"))
            if not speech and not any(quote in text[1:-1] for quote in "“”"):
                self._report(yaml_errors.curly_quotes(span))

    def _check_commas(self, text: str, style: str | None, span: Span) -> None:
        top = self._top
        if style:
            top.unquoted, top.split = None, False
        elif top.key_span is None:
            if text.count("(") > text.count(")") and _followed_by(span, ","):
                self._report(yaml_errors.split_by_comma(span))
        elif text or _followed_by(top.key_span, ":"):
            top.unquoted, top.split = span if text else None, False
        elif not top.split:
            top.split = True
            if "(" in top.key and ")" not in top.key and not top.unquoted:
                self._report(yaml_errors.split_by_comma(top.key_span))
            else:
                self._report(yaml_errors.lone_key(top.key, top.key_span, top.unquoted))

    def _open(self, event: Event) -> None:
        self._outer.append(self._top)
        kind, _, style, _, _, _, _, _ = event
        self._top = _Open({} if kind is yaml.MappingStartEvent else [], event, bool(style))

    def _close(self, event: Event) -> None:
        closed, self._top = self._top, self._outer.pop()
        _, _, _, anchor, line, column, _, _ = closed.start or event
        _, _, _, _, _, _, end_line, end = event
        width = end - column if closed.flow and end_line == line else 1
        content = closed.content
        if closed.merged and isinstance(content, dict):
            content = closed.merged | content
        node = Node(content, _span(self._name, line + 1, column + 1, width, self._lines[line]))
        if anchor:
            self._anchors[anchor] = node
        self._add_whole(node, node.span)

    def _alias(self, event: Event) -> None:
        _, _, _, anchor, line, column, _, end = event
        found = self._anchors[anchor or ""]
        span = _span(self._name, line + 1, column + 1, end - column, self._lines[line])
        self._add_whole(Node(found.value, found.span), span)

    def _add_whole(self, node: Node, span: Span) -> None:
        """Add a finished list, map or alias, which unlike a scalar may not be fit for a key."""
        top = self._top
        top.unquoted, top.split = None, False
        if top.key_span is not None or type(top.content) is not dict:
            self._add(node)
        elif isinstance(node.value, list | dict):
            hint = f"if this is text, {yaml_errors.QUOTE_IT}"
            raise self._fatal(span, "a list or a map cannot be a key", hint)
        else:
            top.key, top.key_span, top.merging = node.text, span, False

    def _add(self, node: Node) -> None:
        top = self._top
        content = top.content
        if isinstance(content, list):
            content.append(node)
            return
        node.key_span, top.key_span = top.key_span, None
        if top.merging:
            self._merge(node)
        elif top.key not in content:
            content[top.key] = node
        elif not top.split:
            first = content[top.key].named_at.line
            hint = f'it is already on line {first}; remove one, or start a new item with "- "'
            self._report(
                Problem("duplicate", node.named_at, f'"{top.key[:60]}" is given twice', hint)
            )

    def _merge(self, node: Node) -> None:
        for source in node.items or [node]:
            if not isinstance(source.value, dict):
                hint = "write <<: *name, where &name marks a map"
                self._report(
                    Problem("yaml-syntax", node.named_at, '"<<" can only merge in maps', hint)
                )
            for key, entry in source.entries.items():
                self._top.merged.setdefault(key, entry)


def _followed_by(span: Span, sign: str) -> bool:
    end = span.column - 1 + span.width
    return span.source[end : end + 80].lstrip(" \t\"'").startswith(sign)
