"""Suggesting what was meant by a name that is not known.

Private: any release can change it.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

MOST_CHOICES = 16


@dataclass(frozen=True, slots=True)
class Suggestion:
    """What could stand in place of what was `written`: one likely `replacement`, or `choices`.

    It is false if it has neither. As text it is a hint: its own `words`, or else the usual ones.
    """

    written: str
    replacement: str | None = None
    choices: tuple[str, ...] = ()
    words: str = ""

    def __bool__(self) -> bool:
        return self.replacement is not None or bool(self.choices)

    def __str__(self) -> str:
        if self.words or not self:
            return self.words
        if self.replacement is not None:
            return f'did you mean "{self.replacement}"?'
        return f"use one of: {', '.join(self.choices)}"

    def to_json(self) -> dict[str, Any]:
        return {
            "written": self.written,
            "replacement": self.replacement,
            "choices": [*self.choices],
        }


Advice = str | Suggestion


def suggest(word: str, known: Iterable[str]) -> Suggestion:
    """The known name closest to the word; or all of them, if none is close and they are few."""
    import difflib  # only a mistake needs it

    names, written = tuple(dict.fromkeys(known)), word[:100]
    folded = {name.casefold(): name for name in names[:2000]}
    word = written.casefold()
    close = difflib.get_close_matches(word, folded, n=5, cutoff=0.6)
    # Swapped letters are the likeliest slip.
    close.sort(key=lambda name: sorted(name) != sorted(word))
    if close:
        return Suggestion(written, folded[close[0]])
    return Suggestion(written, choices=names if len(names) <= MOST_CHOICES else ())
