"""Amounts of resources as people write them: `2 wood, 1 clay`, or `{wood: 2, clay: 1}`."""

from __future__ import annotations

import re

from tabletop.did_you_mean import Advice, suggest
from tabletop.errors import Span, mistake
from tabletop.ir import NO_NUMBER, NUMBER, Type
from tabletop.language.symbols.expression_parser import within
from tabletop.language.symbols.literals import constant
from tabletop.language.symbols.symbols import Symbols
from tabletop.source.nodes import Node

NOTHING = "nothing"
_FREE = ("", "0", "-", "–", "none", "free", NOTHING)
_BETWEEN = re.compile(r"[,;+&\n]|\band\b", re.IGNORECASE)
_WORD = r"[^\W\d]\w*(?: [^\W\d]\w*)*?"
_AMOUNT = re.compile(
    rf"(?:(\d{{1,9}}) *(?:[x×] )? *)?({_WORD})(?:(?::| [x×])? *(\d{{1,9}}))?", re.I
)
MAX_LENGTH = 500


def resource_named(resources: Type, name: str, span: Span) -> int:
    """A resource's number. Its name can be in any letter case, and singular or plural."""
    known = [word.casefold() for word in resources.words]
    word = name.casefold().replace(" ", "_")
    for spelling in (word, word.removesuffix("s"), f"{word}s"):
        if spelling in known:
            return known.index(spelling)
    hint: Advice = suggest(name, resources.words)
    if name == "resource":
        hint = "for one of the resource that was picked, write just `resource`"
    raise mistake("unknown-name", span, f'no resource is called "{name}"', hint)


def is_written_out(node: Node, resources: Type) -> bool:
    """Whether a step's amounts are words, and not an expression."""
    text = node.text.strip()
    first = _BETWEEN.split(text)[0].strip()
    return first in resources.words or bool(re.fullmatch(r"\d+ +(?!if\b)[^\W\d]\w*", first))


def read(node: Node, resources: Type) -> tuple[int, ...]:
    """How much of each resource."""
    amounts = [0] * len(resources.words)
    if isinstance(node.value, dict):
        for name, amount in node.entries.items():
            count = constant(amount, NUMBER)
            if not 0 <= count < 10**9:
                raise mistake("bad-value", amount.span, "an amount is from 0 to 999,999,999")
            amounts[resource_named(resources, name, amount.named_at)] += count
        return tuple(amounts)
    for item in node.items:
        if len(item.text) > MAX_LENGTH:
            raise mistake("limit", item.span, f"this is longer than {MAX_LENGTH} characters")
        if item.text.strip().casefold() not in _FREE:
            for piece in filter(None, map(str.strip, _BETWEEN.split(item.text))):
                resource, count = _amount(item, piece, resources)
                amounts[resource] += count
    return tuple(amounts)


def _amount(node: Node, piece: str, resources: Type) -> tuple[int, int]:
    span = within(node, node.text.find(piece), len(piece))
    if piece.isdecimal() and len(piece) < 10 and len(resources.words) == 1:
        return 0, int(piece)
    found = _AMOUNT.fullmatch(" ".join(piece.split()))
    if found is None or (found[1] and found[3]):
        hint = f"write it as in 2 {resources.words[0]}, 1 {resources.words[-1]}"
        raise mistake("bad-value", span, f'"{piece}" is not an amount of a resource', hint)
    return resource_named(resources, found[2], span), int(found[1] or found[3] or 1)


def wording(amounts: tuple[int, ...], resources: Type) -> str:
    """The one way in which these amounts are shown."""
    pairs = zip(amounts, resources.words, strict=True)
    return ", ".join(f"{n} {word.replace('_', ' ')}" for n, word in pairs if n) or NOTHING


def trait_value(symbols: Symbols, node: Node, type: Type) -> int:
    """Read a trait's value as it is written on a card. It can be a cost, and a number none."""
    if symbols.is_cost(type):
        resources = symbols.word_lists["resource"]
        return type.words.index(wording(read(node, resources), resources))
    if type == NUMBER and node.text.strip().lower() == "none":
        return NO_NUMBER
    return constant(node, type)
