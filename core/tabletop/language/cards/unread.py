"""Errors for a text that has no meaning, or several."""

from __future__ import annotations

import re
from collections.abc import Callable

from tabletop.did_you_mean import Suggestion
from tabletop.errors import Problem
from tabletop.language.sentences.reader import SentenceReader, Understood
from tabletop.language.symbols import expression_parser
from tabletop.source.nodes import Node

_MOST_SHOWN = 4
_LOOK_UP = "`tabletop abilities GAME WORD` shows what can be said"


def _listed(texts: list[str]) -> str:
    return "".join(f"\n      {text}" for text in texts)


def ambiguous(node: Node, text: str, meanings: list[str]) -> Problem:
    shown = list(dict.fromkeys(meanings))[:_MOST_SHOWN]
    advice = Suggestion(
        text, choices=tuple(shown), words=f"write the one that you mean:{_listed(shown)}"
    )
    count = "two" if len(meanings) == 2 else "several"
    span = expression_parser.within(node, 0, len(text))
    return Problem("ambiguous-sentence", span, f"this can be read in {count} ways", advice)


def unread(
    node: Node,
    text: str,
    found: Understood,
    reader: SentenceReader,
    nearest: Callable[[str], list[str]],
) -> Problem:
    """Points at the words that could not be placed. Only a respelling is offered as the same."""
    words = text[found.start : found.end]
    span = expression_parser.within(node, found.start, max(len(words), 1))
    quoted = f'"{words[:200]}"'
    if found.choices:
        shown = found.choices[:8]
        advice = Suggestion(
            text, choices=tuple(shown), words=f"write one of these:{_listed(shown)}"
        )
        return Problem("unread-sentence", span, f"{quoted} does not say when it happens", advice)
    word = reader.scanner.respelt(words) if found.unknown else None
    if word and reader.read(text[: found.start] + word + text[found.end :]).readings:
        return Problem(
            "unread-sentence", span, f"this game has no word {quoted}", Suggestion(words, word)
        )
    message = f"{quoted} cannot be read here"
    if found.unknown:
        message = f"this game has no {'words' if ' ' in words else 'word'} {quoted}"
    if found.why and not found.unknown:
        return Problem("unread-sentence", span, message, found.why)
    if not (others := nearest(text)):
        return Problem("unread-sentence", span, message, _LOOK_UP)
    if found.unknown and re.search(rf"(?i)\b{re.escape(words)}\b", " ".join(others)):
        message = f"{quoted} is only in a named ability's text, which is read as a whole"
    hint = f"these can be read, but may mean something else:{_listed(others)}\n  {_LOOK_UP}"
    return Problem(
        "unread-sentence", span, message, Suggestion(text, choices=tuple(others), words=hint)
    )
