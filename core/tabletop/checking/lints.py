"""Warnings: things that are allowed, and are probably not what the designer meant."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import accumulate

from tabletop.checking.idle.findings import idle_abilities
from tabletop.errors import LoadError, Problem, Span
from tabletop.language.cards.abilities import MAX_TEXT, AbilityReader
from tabletop.language.lower.builder import Builder
from tabletop.language.ruleset import Ruleset
from tabletop.language.symbols import expression_parser
from tabletop.language.symbols.symbols import Symbols
from tabletop.problem_codes import ProblemCode
from tabletop.source.nodes import Node

_PROSE = frozenset(("text", "rules", "about", "credit", "notes", "flavor", "ask", "may", "phase"))
_NUMBER = re.compile(r"(?<![\w.])[0-9]{1,18}")
_BOUND = re.compile(r"(?:[<>]=? *-?([0-9]{1,18}))|(?:([0-9]{1,18}) *[<>])")


def warning(code: ProblemCode, span: Span, message: str, hint: str = "") -> Problem:
    return Problem(code, span, message, hint, "warning")


def lint(ruleset: Ruleset) -> list[Problem]:
    """Every warning about a game that loads."""
    symbols = ruleset.symbols
    bodies = dict.fromkeys(part.body for parts in symbols.abilities for part in parts)
    parts = (part for parts in symbols.abilities for part in parts)
    written = dict.fromkeys(part.body for part in parts if not part.understood)
    return [
        *symbols.traps,
        *_unused_zones(ruleset, bodies),
        *_idle_abilities(ruleset),
        *_idle_texts(ruleset),
        *(problem for body in written for problem in _stray_numbers(symbols, body)),
    ]


def _code(node: Node) -> Iterator[str]:
    """Every key and value in a node that is not words for people."""
    if isinstance(node.value, dict):
        for key, item in node.value.items():
            yield key
            if key not in _PROSE or isinstance(item.value, list | dict):
                yield from _code(item)
            else:
                yield from re.findall(r"\{[^{}]*\}", item.text)
    elif isinstance(node.value, list):
        for item in node.value:
            yield from _code(item)
    else:
        yield node.text


def _code_behind(symbols: Symbols, nodes: Iterable[Node]) -> tuple[list[str], set[str]]:
    """The code of some nodes and of all the definitions that they name, and the names in it."""
    pending, code = list(nodes), []
    names: set[str] = set()
    while pending:
        code.append(" ".join(_code(pending.pop())))
        for name in set(re.findall(r"\w+", code[-1])) - names:
            names.add(name)
            pending += (d[name].body for d in (symbols.terms, symbols.procedures) if name in d)
            if name in symbols.places:
                pending.append(symbols.places[name]["is"])
    return code, names


def _unused_zones(ruleset: Ruleset, bodies: Iterable[Node]) -> Iterator[Problem]:
    symbols, root = ruleset.symbols, ruleset.root
    steps = [root[key] for key in ("setup", "play", "score", "winner", "tie_break") if key in root]
    steps += (node["refill_from"] for node in symbols.zone_nodes.values() if "refill_from" in node)
    steps += (trigger for trigger, _ in symbols.triggers)
    steps += (one.trigger for one in symbols.replacements)
    steps += (place["is"] for place in symbols.places.values())
    _, names = _code_behind(symbols, [*steps, *bodies, *symbols.named_abilities.values()])
    for name, node in root["zones"].entries.items():
        if name not in names and "starts_with" not in node and not symbols.plugins_used:
            yield warning(
                "unused-zone",
                node.named_at,
                f'no step uses the zone "{name}"',
                "move cards to it, or remove it",
            )


def _idle_abilities(ruleset: Ruleset) -> Iterator[Problem]:
    for design, message, hint in idle_abilities(ruleset):
        yield warning("idle-ability", design.span, message, hint)


def _idle_texts(ruleset: Ruleset) -> Iterator[Problem]:
    """Cards whose `text` promises an ability that they do not have."""
    symbols = ruleset.symbols
    firsts = accumulate((design.copies for design in ruleset.designs), initial=0)
    reader = AbilityReader(Builder(symbols), ruleset.root)
    for design, card in zip(ruleset.designs, firsts, strict=False):
        if design.text and design.copies and not symbols.traits["ability"].start[card]:
            with suppress(LoadError):
                if _promises(reader, design.text[:MAX_TEXT], design.span):
                    message = f'the text of "{design.name}" is only printed, and does nothing'
                    yield warning(
                        "idle-text", design.span, message, "put it under `ability`, not `text`"
                    )


def _promises(reader: AbilityReader, text: str, span: Span) -> bool:
    """Other texts that the grammar reads, such as "Draw two", may well tell what the rules do."""
    if reader.sentences.read(text, span):
        return True
    if not (reader.b.symbols.named_abilities and reader.texts.grammar.setting.reads_bonus):
        return False
    return any("bonus" in part.body for part in reader.read_text(text, Node(text, span)))


def _stray_numbers(symbols: Symbols, body: Node) -> Iterator[Problem]:
    text = body["text"]
    words = re.sub(r"\{[^{}]*\}", lambda blank: " " * len(blank[0]), text.text)
    said = list(_NUMBER.finditer(words))
    if not said or body.entries.keys() == {"text"}:
        return
    code = " ".join(_code_behind(symbols, [body])[0])
    used = {int(number) for number in _NUMBER.findall(code)}
    # "4 or more" may be written `> 3`, and "+1 for each" needs no number at all.
    bounds = {int(after or before) for after, before in _BOUND.findall(code)}
    meant = used | {0, 1} | {bound + step for bound in bounds for step in (-1, 1)}
    for found in said:
        amount = words[: found.start()].endswith(("+", "-", "−")) and int(found[0]) > 1
        if int(found[0]) not in (used if amount else meant):
            hint = f"it uses {', '.join(map(str, sorted(used)[:10]))}" if used else ""
            span = expression_parser.within(text, found.start(), len(found[0]))
            yield warning(
                "text-differs", span, f"the text says {found[0]}, and the ability does not", hint
            )
