"""Texts with blanks. The blanks are filled by us, never by `str.format`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from tabletop import ir
from tabletop.errors import mistake
from tabletop.ir import Expr
from tabletop.ir.folding import ZERO, op
from tabletop.language.lower import expressions, lists
from tabletop.language.lower.amounts import amounts_in, is_amounts
from tabletop.language.lower.builder import Builder
from tabletop.language.symbols import expression_parser
from tabletop.language.symbols.scopes import Many, One, Scope
from tabletop.source.nodes import Node

MOST_SAID = 100  # of one resource
EVERYONE = ir.Const(-1)
_BLANK = re.compile(r"\{([^{}:]+)(?::([^{}]*))?\}")
_PICKED = "{picked}"  # no style that a file writes has braces

Phrase = list[str | One | tuple[One, str]]


def pieces(node: Node) -> Iterator[str | tuple[Node, str]]:
    """Split a text into its words and its blanks, each with its style."""
    at = 0
    for found in _BLANK.finditer(node.text):
        yield node.text[at : found.start()]
        yield (
            Node(found[1].strip(), expression_parser.within(node, found.start(1), len(found[1]))),
            found[2] or "",
        )
        at = found.end()
    yield node.text[at:]


def phrase(b: Builder, node: Node, scope: Scope) -> Phrase:
    """Lower the blanks of a text that is shown in play."""
    found: Phrase = []
    for piece in pieces(node):
        if isinstance(piece, str):
            found.append(piece)
        elif isinstance(value := expressions.value(b, piece[0], scope), One):
            found.append((value, piece[1]))
        elif value.zone and not _is_declared(b, value.zone):
            found.append((lists.zone_value(value), piece[1]))
        elif b.symbols.resources and is_amounts(b, value):
            found += _amounts(b, value)
        else:
            raise mistake(
                "wrong-type",
                piece[0].span,
                f"{value} cannot stand in a text",
                "use count(…), or `show`",
            )
    return found


def _amounts(b: Builder, many: Many) -> Phrase:
    """As in "2 wood, 1 clay". Each part is a word, which is empty for none of that resource."""
    found: Phrase = []
    begun = b.local(ir.TRUTH, ZERO)
    for resource, count in amounts_in(b, many):
        label = resource.held.name.replace("_", " ")
        words = ("", *(f"{n} {label}" for n in range(1, MOST_SAID)), f"{MOST_SAID}+ {label}")
        comma = b.local(ir.NUMBER, op("and", begun, op("ne", count, 0)))
        found += [
            One(ir.Type("word", ("", ", ")), comma),
            One(ir.Type("word", words), op("min", count, MOST_SAID)),
        ]
        b.set(begun, op("or", begun, op("ne", count, 0)))
    return [*found, One(ir.Type("word", ("nothing", "")), begun)]


def _is_declared(b: Builder, zone: Expr) -> bool:
    """Whether a zone is plainly named. Its name would tell nothing, so its cards were meant."""
    match zone:
        case ir.Op("zone", (ir.Const(kind), _)):
            return not b.symbols.zones[kind].family
    return False


def marking(words: Phrase, pick: One) -> Phrase:
    """The words, with each blank that is plainly the picked card marked as such."""

    def is_pick(word: str | One | tuple[One, str]) -> bool:
        value = word[0] if isinstance(word, tuple) else word
        return isinstance(value, One) and value.type == ir.CARD and value.expr is pick.expr

    return [(pick, _PICKED) if is_pick(word) else word for word in words]


def _pack(b: Builder, words: Phrase, form: ir.Text) -> tuple[int, list[Expr]]:
    parts: list[str | ir.Blank] = []
    args = []
    for word in words:
        if isinstance(word, str):
            parts.append(word)
        else:
            value, style = (word, "") if isinstance(word, One) else word
            picked = style is _PICKED
            parts.append(ir.Blank(value.type, "" if picked else style, picked))
            args.append(value.expr)
    return b.text(replace(form, parts=tuple(parts))), args


def say(
    b: Builder,
    event: ir.LogEvent,
    words: Phrase,
    seats: Expr = EVERYONE,
    *,
    role: ir.TextRole = "",
    about: str = "",
) -> None:
    """Add a line to the log of the seats in a bit mask."""
    text, args = _pack(b, words, ir.Text((), event, role, about))
    b.track("say", text, seats, *args)


def describe(b: Builder, group: int, node: Node, scope: Scope) -> None:
    """Give a decision its prompt (group none), or a kind of answer its label."""
    with b.tracked_only():
        text, args = _pack(b, phrase(b, node, scope), ir.Text(()))
        b.do("describe", group, text, *args)
