"""A name that is misspelt where it is defined gives errors where it is used. This points back."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from tabletop.errors import Problem, Span
from tabletop.language.game_files import SHEET_SUFFIXES, Sources

_MOST = 20
_SUSPECT = re.compile(r'did you mean "(\w+)"\?|is given for (\w+)')


def lone_spellings(errors: Sequence[Problem], sources: Sources, own: set[str]) -> Iterator[Problem]:
    """A warning at each name that an error offers, and that `own` files spell so only once."""
    suspects = {
        found[1] or found[2]: None
        for error in errors
        for found in _SUSPECT.finditer(f"{error.message} {error.hint}")
    }
    words = sources.words
    built_in = {*words.steps, *words.functions, *words.abilities}
    for word in [word for word in suspects if word not in built_in][:_MOST]:
        spans = [span for name in sources.files for span in _mentions(word, name, sources)]
        if len(spans) == 1 and spans[0].file in own and _is_new(word, errors):
            message = f'"{word}" is written only here'
            yield Problem(spans[0], message, "is this the one that is misspelt?", "warning")


def _is_new(word: str, errors: Sequence[Problem]) -> bool:
    """Whether it is the designer's own word, and not a key of the format."""
    offers = (error for error in errors if f'"{word}"' in error.hint or word in error.message)
    return any("has no key" not in error.message for error in offers)


def _mentions(word: str, name: str, sources: Sources) -> Iterator[Span]:
    text = sources.files[name].text
    for _, found in zip(range(2), re.finditer(rf"\b{word}\b", text), strict=False):
        at = found.start()
        start = text.rfind("\n", 0, at) + 1
        line = text[start : at + 200].partition("\n")[0]
        # A spreadsheet is kept as YAML, whose lines would mean nothing to its author.
        file = "" if name.lower().endswith(SHEET_SUFFIXES) else name
        yield Span(file, text.count("\n", 0, at) + 1, at - start + 1, len(word), line)
