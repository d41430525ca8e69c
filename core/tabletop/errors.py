"""Every error we raise, and the located form in which a designer reads it.

Private: any release can change it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from tabletop.did_you_mean import Advice, Suggestion, suggest
from tabletop.problem_codes import ProblemCode

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_EXCERPT = 160
Severity = Literal["error", "warning"]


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
    """One thing wrong in a file: what kind, where, what, and the likely fix."""

    code: ProblemCode
    span: Span
    message: str
    advice: Advice = ""
    severity: Severity = "error"

    @property
    def file(self) -> str:
        return self.span.file

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column

    @property
    def spot(self) -> Span:
        """The released name of `span`."""
        return self.span

    @property
    def hint(self) -> str:
        """The likely fix, in words."""
        return str(self.advice)

    @property
    def suggestion(self) -> Suggestion | None:
        """The likely fix as data, if it is to write something else."""
        return self.advice if isinstance(self.advice, Suggestion) and self.advice else None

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
            "code": self.code,
            "message": self.message,
            "hint": self.hint,
            "suggestion": self.suggestion.to_json() if self.suggestion else None,
        }


class TabletopError(Exception):
    """The base of every error that Tabletop raises."""


class Refused(TabletopError):
    """What was asked cannot be done. The message is the `reason`, and then any `advice`."""

    code: ProblemCode = "bad-value"

    def __init__(self, reason: str = "", advice: Advice = "") -> None:
        super().__init__(f"{reason}; {advice}" if advice else reason)
        self.reason, self.advice = reason, advice

    def at(self, span: Span) -> Problem:
        """As a problem in the file that asked."""
        return Problem(self.code, span, self.reason, self.advice)


class UsageError(Refused):
    """The caller asked for something the game does not offer: a seat, an option, a bot."""


class UnknownName(UsageError):
    """The game has nothing by that name."""

    code = "unknown-name"


class BadOption(UsageError):
    """The game has no such `option`, or it cannot have that value."""

    def __init__(self, reason: str, advice: Advice = "", option: str = "") -> None:
        super().__init__(reason, advice)
        self.option = option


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


class IllegalMove(Refused):
    """The move is not open to that seat now. The state is as it was."""

    code = "illegal-move"


class RecordError(TabletopError):
    """A record or a save cannot be opened."""


def unknown(kind: str, name: object, known: Iterable[str]) -> UnknownName:
    """Build the error for a name that the game does not have."""
    return UnknownName(f'no {kind} is called "{name}"', suggest(str(name), known))


def no_such_seat(seat: str, players: int) -> UnknownName:
    """Build the error for a seat beyond the table, given as it is to be shown."""
    return UnknownName(f"there is no seat {seat}", f"seats go from 0 to {players - 1}")


def mistake(code: ProblemCode, span: Span, message: str, advice: Advice = "") -> LoadError:
    """Build the error for a single problem."""
    return LoadError([Problem(code, span, message, advice)])
