"""A parsed file: plain data in which every value remembers where it was written."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, TypeVar, cast

from tabletop.errors import Span, mistake

Word = TypeVar("Word", bound=str)


@dataclass(slots=True, eq=False)
class Node:
    """A scalar (text, whole number, truth or None), a list of nodes or a map of nodes.

    `key_span` is where the key was written, for a value in a map.
    """

    value: str | int | bool | list[Node] | dict[str, Node] | None
    span: Span
    key_span: Span | None = None

    @classmethod
    def of(cls, data: Any, span: Span) -> Node:
        """Wrap plain data, placing all of it at one span."""
        if isinstance(data, Node):
            return data
        if isinstance(data, dict):
            return cls({str(key): cls.of(item, span) for key, item in data.items()}, span, span)
        if isinstance(data, list | tuple):
            return cls([cls.of(item, span) for item in data], span, span)
        if data is None or isinstance(data, bool):
            return cls(data, span, span)
        return cls(int(data) if isinstance(data, int) else str(data), span, span)

    def plain(self) -> Any:
        """Return the data without positions."""
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return self.value

    @property
    def named_at(self) -> Span:
        """Where this value's key is, or the value itself when it has none."""
        return self.key_span or self.span

    @property
    def text(self) -> str:
        """A scalar as text."""
        if type(self.value) is str:
            return self.value
        if isinstance(self.value, list | dict):
            raise mistake(
                "wrong-type", self.span, "a single value is needed here, not a list or a map"
            )
        if isinstance(self.value, bool):
            return str(self.value).lower()
        return "" if self.value is None else str(self.value)

    @property
    def entries(self) -> dict[str, Node]:
        """The entries of a map; anything else has none."""
        return self.value if isinstance(self.value, dict) else {}

    @property
    def items(self) -> list[Node]:
        """The items of a list. A single value counts as a list of one."""
        if isinstance(self.value, list):
            return self.value
        return [] if self.value is None else [self]

    def get(self, key: str) -> Node | None:
        """Return a map's entry, if it has one by that name."""
        return self.entries.get(key)

    def word(self, key: str, default: str = "") -> str:
        """Return a map's entry as text."""
        node = self.get(key)
        return default if node is None else node.text

    def choice(self, key: str, default: Word) -> Word:
        """Return a map's entry, which its schema has held to the same words as the default."""
        return cast(Word, self.word(key, default))

    def __getitem__(self, key: str) -> Node:
        return self.entries[key]

    def __contains__(self, key: str) -> bool:
        return key in self.entries
