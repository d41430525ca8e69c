"""The text of a named ability, with all that each of its blanks can say."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass

from tabletop.did_you_mean import suggest
from tabletop.errors import LoadError, mistake
from tabletop.language.lower import texts
from tabletop.phrases import styled
from tabletop.source.nodes import Node

_MOST_PIECES = 200_000  # forms beyond this can still be named, but not given as sentences

# What a blank puts in a text: a number, a word, or a place whose own text has blanks.
Wording = int | str | Node


@dataclass(frozen=True, slots=True, eq=False)
class Blank:
    """A blank in a text: what it says for each word that it can hold. A number has no `choices`."""

    key: str
    style: str
    choices: Mapping[str, Pieces] | None


Pieces = tuple[str | Blank, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Pattern:
    """The text of one form of a named ability, and the blanks that it `needs` filled."""

    name: str
    form: Node
    pieces: Pieces
    needs: frozenset[str]


def chosen(wordings: Node, style: str) -> Node:
    """The one of a place's wordings that a blank asks for."""
    if wordings.entries and style and style not in wordings:
        hint = suggest(style, wordings.entries)
        raise mistake("unknown-name", wordings.span, f'this place has no wording "{style}"', hint)
    return wordings.get(style) or next(iter(wordings.entries.values()), wordings)


class PatternMaker:
    """Makes patterns. `wordings(key, kind)` gives each word's, or None for a number."""

    def __init__(self, wordings: Callable[[str, Node], dict[str, Wording] | None]) -> None:
        self._wordings = wordings
        self._made = 0

    def pattern(self, name: str, form: Node) -> Pattern:
        takes = form["takes"].entries if "takes" in form else {}
        defaults = form["defaults"].entries if "defaults" in form else {}
        pieces = self._pieces(form["text"], takes)
        return Pattern(name, form, pieces, frozenset(takes.keys() - defaults.keys()))

    def _pieces(self, template: Node, takes: dict[str, Node]) -> Pieces:
        pieces: list[str | Blank] = []
        for piece in texts.pieces(template):
            self._made += 1
            if self._made > _MOST_PIECES or not (isinstance(piece, str) or piece[0].text in takes):
                raise mistake("bad-value", template.span, "this text cannot be read back")
            if piece:
                pieces.append(piece if isinstance(piece, str) else self._blank(*piece, takes))
        return tuple(pieces) or ("",)

    def _blank(self, name: Node, style: str, takes: dict[str, Node]) -> Blank:
        wordings = self._wordings(name.text, takes[name.text])
        if wordings is None:
            return Blank(name.text, style, None)
        self._made += 4 * len(wordings)
        inner = {key: kind for key, kind in takes.items() if kind.value != "place"}
        said: dict[str, Pieces] = {}
        for word, wording in wordings.items():
            if not isinstance(wording, Node):
                said[word] = (styled(wording, style),)
                continue
            with suppress(LoadError):  # a place may lack the wording that this blank asks for
                said[word] = self._pieces(chosen(wording, style), inner)
        if not said:
            raise mistake("bad-value", name.span, "nothing fits this blank")
        return Blank(name.text, style, said)
