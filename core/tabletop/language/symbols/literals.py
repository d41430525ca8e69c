"""Values as they are written on cards and in declarations, where they are not expressions."""

from __future__ import annotations

import re

from tabletop import ir
from tabletop.did_you_mean import suggest
from tabletop.errors import mistake
from tabletop.ir import NUMBER, TRUTH, Const, Type
from tabletop.language.symbols import expression_parser
from tabletop.language.symbols.scopes import One
from tabletop.source.nodes import Node

TRUTHS = {"true": 1, "yes": 1, "on": 1, "false": 0, "no": 0, "off": 0}


def constant(node: Node, type: Type) -> int:
    """Read a value as it is written on a card: not an expression, and in any letter case."""
    word = node.text.strip()
    if type.words:
        if (found := word_in(type, word)) and isinstance(found.expr, Const):
            return found.expr.value
        if word.lower() != "none":
            raise mistake(
                "unknown-name",
                node.span,
                f'no {type.name} is called "{word}"',
                suggest(word, type.words),
            )
    if type == NUMBER and re.fullmatch(r"[-+−]?[0-9]{1,18}", word):
        return int(word.replace("−", "-"))
    if type == TRUTH and word.lower() in TRUTHS:
        return TRUTHS[word.lower()]
    if type.empty == ir.NONE and word.lower() in ("none", ""):
        return ir.NONE
    hint = {NUMBER: "write a whole number", TRUTH: "write true or false"}.get(
        type, "it can only start as none"
    )
    raise mistake("bad-value", node.span, f'"{word}" is not {type}', hint)


def words_type(name: str, node: Node) -> Type:
    """The type of a list of words."""
    seen: dict[str, str] = {}
    for item in node.items:
        if item.text.casefold() in seen:
            raise mistake("duplicate", item.span, f'"{item.text}" is listed twice')
        seen[item.text.casefold()] = item.text
    return Type("word", tuple(seen.values()), name)


def ends_of(node: Node) -> tuple[int, int]:
    """Read a range, or a single number as one."""
    ends = (
        (node.value, node.value)
        if type(node.value) is int
        else expression_parser.number_range(node)
    )
    if ends is None or ends[0] > ends[1]:
        raise mistake("bad-value", node.span, f'"{node.text}" is not a range', "write it as in 2-6")
    return ends


def word_in(type: Type, word: str) -> One | None:
    """The value of a trait or option with that name, in any letter case."""
    if word in type.words:
        return One(type, Const(type.words.index(word)))
    folded = [known.casefold() for known in type.words]
    return One(type, Const(folded.index(word.casefold()))) if word.casefold() in folded else None
