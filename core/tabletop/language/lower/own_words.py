"""A step's `log`: its own words for what it does, or none.

The lines that it would have had are kept, marked as quiet, so no player is told less for it.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tabletop import ir
from tabletop.language.lower import texts
from tabletop.language.lower.builder import Builder
from tabletop.language.symbols.scopes import One, Scope
from tabletop.source.nodes import Node


def replaces_lines(step: Node) -> bool:
    return "log" in step and step["log"].value is not True


def words_of(step: Node) -> Node | None:
    found = step.get("log")
    return found if found and not isinstance(found.value, bool) and found.text.strip() else None


@contextmanager
def standing_for(
    b: Builder, step: Node, scope: Scope, event: ir.LogEvent = "said"
) -> Iterator[None]:
    """Emit a step's own work, and after it the words that take the place of its lines."""
    with b.quietly(replaces_lines(step)):
        yield
    say(b, step, scope, event)


def say(b: Builder, step: Node, scope: Scope, event: ir.LogEvent, moved: One | None = None) -> None:
    """Emit a step's words. Those about a card just `moved` become the line for its move."""
    if (node := words_of(step)) is None:
        return
    with b.aloud(), b.tracked_only():
        words = texts.phrase(b, node, scope)
        if moved:
            texts.say(b, event, texts.marking(words, moved), role="own words")
        else:
            texts.say(b, event, words)
