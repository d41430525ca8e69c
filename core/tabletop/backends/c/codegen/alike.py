"""One C function for all the procedures that differ only in their numbers.

A large set of cards is mostly a few abilities with their blanks filled in differently. The numbers
that differ go into a table, which has a row for each procedure.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tabletop import ir
from tabletop.backends.c.codegen.expressions import name_of
from tabletop.backends.c.codegen.header import table
from tabletop.backends.c.codegen.procedures import signature

_NAME = re.compile(r"\b(v|n|options|resumed)(\d+)\b")
_CASE = re.compile(r"\bcase (\d+):")
# C wants a constant for a case, and for the size in a list's declaration.
_NUMBER = re.compile(r"(?<!case )(\(-\d+LL\)|\b\d+(?:LL)?\b)(?!\];\s+(?:number n|to = words))")


class Alike(NamedTuple):
    """A function whose first parameter, after those of every `signature`, is a procedure's row."""

    name: str
    rows: list[ir.Proc]
    declaration: str
    text: str


def merged(bodies: dict[ir.Proc, str]) -> Iterator[Alike]:
    """Yield a function for each group of two or more, given their bodies in C."""
    groups: dict[tuple[str, ...], dict[ir.Proc, list[str]]] = defaultdict(dict)
    for proc, body in bodies.items():
        pieces = _NUMBER.split(_renumbered(proc, body))
        groups[" " * len(proc.params), *pieces[::2]][proc] = pieces[1::2]
    for at, ((params, *words), rows) in enumerate(groups.items()):
        if len(rows) > 1:
            name = f"alike{at}"
            head = signature(name, ["row", *(f"v{n}" for n in range(len(params)))])
            body = _with_table(words, list(rows.values()))
            yield Alike(name, list(rows), f"{head};", f"{head} {body}")


def _renumbered(proc: ir.Proc, body: str) -> str:
    """Names are counted from the parameters on, and pauses from the first."""
    order = {name_of(param): at for at, param in enumerate(proc.params)}
    body = _NAME.sub(lambda name: f"{name[1]}{order.setdefault(name[0], len(order))}", body)
    if case := _CASE.search(body):
        first = int(case[1])
        body = body.replace("switch (*from++)", f"switch (*from++ - {first})")
        body = _CASE.sub(lambda other: f"case {int(other[1]) - first}:", body)
    return body


def _with_table(words: list[str], rows: list[list[str]]) -> str:
    """Put the numbers back between the words: as they are, or else from the table."""
    columns: dict[tuple[str, ...], int] = {}
    numbers = [
        f"(number)own[{columns.setdefault(column, len(columns))}]"
        if len(set(column)) > 1
        else column[0]
        for column in zip(*rows, strict=True)
    ]
    body = "".join(word + number for word, number in zip(words, [*numbers, ""], strict=True))
    if not columns:
        return body
    values = (int(number.strip("(L)")) for row in zip(*columns, strict=True) for number in row)
    own = f"__auto_type own = numbers + row * {len(columns)};"
    return f"{{\n {table('numbers', values)}\n {own}\n{body}\n}}"
