"""The grammar's LALR table. Lark makes it, which takes seconds, so it is kept in a file.

Lark's own LALR parser would settle each conflict, which is to guess, and its Earley parser is too
slow for a large set. So the table keeps its conflicts, and `parser.py` follows each of them.
"""

from __future__ import annotations

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, TypedDict

from tabletop.checksums import checksum

FILE = Path(__file__).with_name("automaton.json")


class Table(TypedDict):
    """Symbols, sets of them, rules and states are given by their places in these lists."""

    grammar: str  # its checksum
    symbols: list[str]
    starts: dict[str, int]
    rules: list[list[int]]  # the number in its alias, its result, and then its symbols
    sets: list[list[int]]
    states: list[list[list[int]]]  # symbols and their states in turn; then rules and their sets


def table_for(source: str, starts: list[str]) -> Table:
    """From the file, unless the rules have changed since `docs/generate.py` wrote it."""
    with suppress(OSError, ValueError):
        table: Table = json.loads(FILE.read_bytes())
        if table["grammar"] == checksum(source.encode()):
            return table
    return made_by_lark(source, starts)


def made_by_lark(source: str, starts: list[str]) -> Table:
    from lark import Lark
    from lark.common import ParserConf
    from lark.parsers.lalr_analysis import LALR_Analyzer

    rules = Lark(source, start=starts, parser=None, lexer="basic", maybe_placeholders=False).rules
    rules.sort(key=lambda rule: (rule.alias, [symbol.name for symbol in rule.expansion]))
    analysis: Any = LALR_Analyzer(ParserConf(rules, {}, starts))
    analysis.compute_lr0_states()
    analysis.compute_reads_relations()
    analysis.compute_includes_lookback()
    analysis.compute_lookaheads()
    names = sorted({"$END", *re.findall(r"\b(?!rule_|declare)\w+", source)})
    symbol = {name: number for number, name in enumerate(names)}
    numbers = {rule: number for number, rule in enumerate(rules)}
    found = [analysis.lr0_start_states[start] for start in starts]
    state = {items: number for number, items in enumerate(found)}
    sets: dict[tuple[int, ...], int] = {}
    states = []
    for items in found:
        moves, follow = list[int](), dict[int, list[int]]()
        for name, then in sorted((key.name, then) for key, then in items.transitions.items()):
            if state.setdefault(then, len(found)) == len(found):
                found.append(then)
            moves += symbol[name], state[then]
        for kind, due in items.lookaheads.items():
            for rule in due & numbers.keys():
                follow.setdefault(numbers[rule], []).append(symbol[kind.name])
        pairs = ((n, sets.setdefault(tuple(sorted(follow[n])), len(sets))) for n in sorted(follow))
        states.append([moves, [number for pair in pairs for number in pair]])
    return {
        "grammar": checksum(source.encode()),
        "symbols": names,
        "starts": {start: number for number, start in enumerate(starts)},
        "rules": [
            [int(str(rule.alias)[5:]), *(symbol[s.name] for s in (rule.origin, *rule.expansion))]
            for rule in rules
        ],
        "sets": [list(kinds) for kinds in sets],
        "states": states,
    }


def as_text(table: Table) -> str:
    def compact(value: Any) -> str:
        return json.dumps(value, separators=(",", ":"))

    return "{\n" + ",\n".join(f'"{key}":{compact(item)}' for key, item in table.items()) + "\n}\n"
