"""Expanding a plugin's step, so that its own names and those of the rules around it stay apart.

A macro writes `$name` for a name of its own. No ruleset can write that, so it is safe to rename.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from itertools import count
from typing import Any

from tabletop.errors import mistake
from tabletop.language.lower import names
from tabletop.language.lower.builder import Builder
from tabletop.language.schema.keys import ANY_STEP, LOG, Schema, record
from tabletop.language.symbols.scopes import Scope
from tabletop.language.symbols.symbols import Expansion
from tabletop.plugins.api import Entry, Step, describe_failure
from tabletop.source.nodes import Node

_MARKED = re.compile(r"""(?<![\w'"])\$([^\W\d]\w*)""")
_LOOPED = re.compile(r"\bfor \$(\w+) in\b")
_BLANK = re.compile(r"\{[^{}]*\}")
_RENAMED = re.compile(r"_own\d+_\w+")
# Outside its braces, a `$` in one of these is only a sign.
_TEXTS = ("ask", "label", "log", "may", "option", "pass", "phase", "propose", "recap", "say")


def macro_schema(macro: Step) -> Schema:
    """The schema of a plugin's step."""
    return record(macro.description, {"log": LOG, macro.name: {}, **macro.takes, **ANY_STEP})


def is_own(name: str) -> bool:
    """Whether this is what a macro's `$name` became."""
    return bool(_RENAMED.fullmatch(name))


def holds_step(step: Node, name: str) -> bool:
    """Whether this step is written again inside itself, as under its `do`."""
    inside = (node for value in step.entries.values() for node in _nodes(value))
    return any(name in node or node.value == name for node in inside)


def expanded(b: Builder, entry: Entry, step: Node, scope: Scope) -> tuple[Node, Scope]:
    """The steps that stand for this one, and the scope to lower them in."""
    macro = entry.word
    written = {key: node for key, node in step.entries.items() if key not in ANY_STEP}
    given = {key: node.plain() for key, node in written.items()}
    try:
        steps = Node.of(macro.expand(deepcopy(given)), step.span)
    except Exception as error:
        key = str(error.args[0]) if isinstance(error, KeyError) and error.args else ""
        if key in macro.takes and key not in given:
            raise mistake("missing", step.span, f'"{macro.name}" needs "{key}"') from error
        message = f'{macro.name}, from the plugin "{entry.plugin}", failed'
        raise mistake("plugin-failed", step.span, message, describe_failure(error)) from error
    b.symbols.expansions.append(Expansion(macro.name, given, steps.plain()))
    renaming = _Renaming(b, steps, scope)
    spans = {node.value: node for node in written.values() if isinstance(node.value, str)}
    return renaming.applied(steps, spans), renaming.scope


def _nodes(node: Node) -> Iterator[Node]:
    yield node
    for inner in node.value if isinstance(node.value, list) else node.entries.values():
        yield from _nodes(inner)


def _names_given(steps: Node) -> Iterator[str]:
    for node in _nodes(steps):
        if isinstance(node.value, str):
            yield from (f"${name}" for name in _LOOPED.findall(node.value))
        yield from node["let"].entries if "let" in node else ()
        yield from [str(node["as"].value)] if "as" in node else ()


class _Renaming:
    """What each `$name` of one expansion becomes: a new name, or else the game's own."""

    def __init__(self, b: Builder, steps: Node, scope: Scope) -> None:
        self.scope, self._source = scope.child(), str(steps.plain())
        given, marked = set(_names_given(steps)), re.findall(r"\$(\w+)", self._source)
        declared = set(names.known_names(b, Scope(scope.you)) if marked else ())
        self._own = {name: self._unused(name) for name in marked if f"${name}" in given}
        self._games = {name: name for name in marked if name in declared and name not in self._own}
        for name in self._games.keys() & (scope.names.keys() | given):
            self._games[name] = alias = self._unused(name)
            self.scope.names[alias] = Node(name, steps.span)  # which is read apart from all names

    def _unused(self, name: str) -> str:
        """It does not depend on the rest of the rules, as a label with it is in a move's key."""
        tries = (f"_own{number}_{name}" for number in count(1))
        return next(new for new in tries if new not in self.scope.names and new not in self._source)

    def applied(self, node: Node, written: Mapping[str, Node], key: str = "") -> Node:
        """A value that was passed on as it was `written` keeps its place, for errors."""
        value: Any = node.value
        if isinstance(value, dict):
            value = {self._key(k): self.applied(item, written, k) for k, item in value.items()}
        elif isinstance(value, list):
            value = [self.applied(item, written) for item in value]
        elif value in written and key != "limit":  # a limit's place says whose uses are counted
            return written[value]
        elif isinstance(value, str) and key in _TEXTS:
            value = _BLANK.sub(lambda blank: self._expression(blank[0]), value)
        elif isinstance(value, str):
            value = self._expression(value)
        return Node(value, node.span, node.key_span)

    def _key(self, key: str) -> str:
        """No name can hide a variable that is to be set."""
        found = _MARKED.match(key)
        is_variable = found and found[1] in self._games and key[found.end() :][:1] in ("", "[")
        return self._expression(key[1:] if is_variable else key)

    def _expression(self, text: str) -> str:
        def renamed(found: re.Match[str]) -> str:
            name = found[1]
            if name in self._games:  # no name can hide a term that is called
                return name if text.startswith("(", found.end()) else self._games[name]
            return self._own.get(name, found[0])

        return _MARKED.sub(renamed, text)
