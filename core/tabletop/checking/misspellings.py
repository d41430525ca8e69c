"""A name that is misspelt where it is defined gives errors where it is used. This points back."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from tabletop.errors import Problem, Span
from tabletop.language.game_files import SHEET_SUFFIXES, Sources

_MOST = 20


def lone_spellings(errors: Sequence[Problem], sources: Sources, own: set[str]) -> Iterator[Problem]:
    """A warning at each name that an error offers, and that `own` files spell so only once."""
    suspects = dict.fromkeys(filter(None, map(_suspect, errors)))
    words = sources.words
    built_in = {*words.steps, *words.functions, *words.abilities}
    for word in [word for word in suspects if word not in built_in][:_MOST]:
        spans = [span for name in sources.files for span in _mentions(word, name, sources)]
        if len(spans) == 1 and spans[0].file in own:
            message = f'"{word}" is written only here'
            yield Problem(
                "lone-spelling", spans[0], message, "is this the one that is misspelt?", "warning"
            )


def _suspect(error: Problem) -> str | None:
    """The name that an error offers, if it is the designer's own and not a key of the format."""
    if error.suggestion is None or error.code == "unknown-key":
        return None
    lacking = error.suggestion.choices[0] if error.code == "incomplete-look" else None
    name = error.suggestion.replacement or lacking
    return name if name and re.fullmatch(r"\w+", name) else None


def _mentions(word: str, name: str, sources: Sources) -> Iterator[Span]:
    text = sources.files[name].text
    for _, found in zip(range(2), re.finditer(rf"\b{word}\b", text), strict=False):
        at = found.start()
        start = text.rfind("\n", 0, at) + 1
        line = text[start : at + 200].partition("\n")[0]
        # A spreadsheet is kept as YAML, whose lines would mean nothing to its author.
        file = "" if name.lower().endswith(SHEET_SUFFIXES) else name
        yield Span(file, text.count("\n", 0, at) + 1, at - start + 1, len(word), line)
