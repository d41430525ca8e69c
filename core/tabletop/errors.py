"""Every error we raise, and the located form in which a designer reads it."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_EXCERPT = 160


def printable(text: str) -> str:
    """Return the text with anything that could steer a terminal replaced by a visible mark."""
    return _CONTROL.sub("\ufffd", text)


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of a file. Lines and columns count from 1; `source` is that whole line."""

    file: str
    line: int = 1
    column: int = 1
    width: int = 1
    source: str = field(default="", repr=False, compare=False)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True, slots=True)
class Problem:
    """One thing wrong in a file: where, what, and the likely fix."""

    span: Span
    message: str
    hint: str = ""
    severity: str = "error"

    def __str__(self) -> str:
        span = self.span
        prefix = "warning: " if self.severity == "warning" else ""
        lines = [f"{span}: {prefix}{self.message}"]
        if span.source.strip():
            start = max(0, span.column - 1 - _EXCERPT // 2) if len(span.source) > _EXCERPT else 0
            excerpt = span.source[start : start + _EXCERPT].replace("\t", " ")
            indent = span.column - 1 - start
            carets = "^" * max(1, min(span.width, len(excerpt) - indent))
            lines.append(f"{span.line} | {excerpt}")
            lines.append(f"{' ' * len(str(span.line))} | {' ' * indent}{carets} {self.hint}")
        elif self.hint:
            lines.append(f"  {self.hint}")
        return printable("\n".join(line.rstrip() for line in lines))

    def to_json(self) -> dict[str, Any]:
        """Return the problem as plain JSON data."""
        return {
            "file": self.span.file,
            "line": self.span.line,
            "column": self.span.column,
            "severity": self.severity,
            "message": self.message,
            "hint": self.hint,
        }


class TabletopError(Exception):
    """The base of every error that Tabletop raises."""


class UsageError(TabletopError):
    """The caller asked for something the game does not offer: a seat, an option, a bot."""


class LoadError(TabletopError):
    """The files are at fault. `problems` holds everything that was found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(dict.fromkeys(problems))
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.problems))


class PlayError(TabletopError):
    """A mistake in the rules that showed only in play.

    `record` repeats it when given to `tabletop.replay`. It holds the game's secrets, so it is
    not part of the message; neither is any card's name.
    """

    def __init__(self, problem: Problem, record: dict[str, Any] | None = None) -> None:
        super().__init__(problem, record)
        self.problem = problem
        self.record = record

    def __str__(self) -> str:
        return str(self.problem)


class IllegalMove(TabletopError):
    """The move is not open to that seat now. The state is as it was."""


class RecordError(TabletopError):
    """A record or a save cannot be opened."""


def mistake(span: Span, message: str, hint: str = "") -> LoadError:
    """Build the error for a single problem."""
    return LoadError([Problem(span, message, hint)])


def suggest(word: str, known: Iterable[str]) -> str:
    """Return a did-you-mean for the word, or the choices when none is close and they are few."""
    names = list(dict.fromkeys(known))
    folded = {name.casefold(): name for name in names[:2000]}
    word = word[:100].casefold()
    close = difflib.get_close_matches(word, folded, n=5, cutoff=0.6)
    close.sort(
        key=lambda name: sorted(name) != sorted(word)
    )  # swapped letters are the likeliest slip
    if close:
        return f'did you mean "{folded[close[0]]}"?'
    return f"use one of: {', '.join(names)}" if 0 < len(names) <= 16 else ""
