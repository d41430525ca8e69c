"""Calling a plugin's function: its values in the game's words, and its result checked."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice
from typing import Any

from tabletop import ir
from tabletop.backends.python.machine import Failure, Machine
from tabletop.backends.python.plugin_table import Card, Reads, Table, Zone
from tabletop.plugins.api import Function, describe_failure

Value = int | Sequence[int]
Result = int | list[int]


def call_back(call: ir.Callback, machine: Machine, you: int, *args: Value) -> Result:
    """Run a plugin's function. Whatever goes wrong in it is a failure of the calling step."""
    return call_noting_reads(call, machine, you, *args)[0]


def call_noting_reads(
    call: ir.Callback, machine: Machine, you: int, *args: Value
) -> tuple[Result, Reads]:
    """The same, with what it read: every card that it took too, but nothing if it is `public`."""
    function: Function = machine.code.ruleset.symbols.words.functions[call.function].word
    reads = Reads(machine)
    values = [
        reads.taken(type, arg, found)
        if isinstance(arg, int)
        else tuple(reads.taken(type, item, found) for item in arg)
        for type, found, arg in zip(call.types, call.found, args, strict=True)
    ]
    try:
        given = function.run(Table(reads, you), *values)
        kind = function.gives.removesuffix("s")
        result = _list(reads, kind, given, call.most) if call.most else _one(reads, kind, given)
    except Exception as error:
        raise Failure(call.site, describe_failure(error)) from error
    reads = Reads(machine) if function.public else reads
    return reads.witnesses if call.gives_witnesses else result, reads


def _one(reads: Reads, kind: str, given: Any) -> int:
    if kind == "truth":
        return int(bool(given))
    return ir.NONE if given is None and kind != "number" else _item(reads, kind, given)


def _list(reads: Reads, kind: str, given: Any, most: int) -> list[int]:
    # A set of cards comes out in an order that depends on which cards they are.
    if isinstance(given, str | bytes | Set | Mapping) or not isinstance(given, Iterable):
        raise TypeError(f"it must give a list of {kind}s, not {_called(given)}")
    items = [_item(reads, kind, item) for item in islice(given, most + 1)]
    if kind != "number" and len(set(items)) < len(items):
        raise ValueError(f"it gave the same {kind} twice")
    if len(items) > most:
        raise ValueError(f"it gave more than {most:,} {kind}s")
    return items


def _item(reads: Reads, kind: str, given: Any) -> int:
    if kind == "card" and isinstance(given, Card):
        return reads.card_number(given)
    if kind == "zone" and isinstance(given, Zone):
        return reads.zone_number(given)
    if kind == "player" and _is_whole(given) and not isinstance(given, bool):
        seat, players = operator.index(given), reads.machine.layout.players
        if not 0 <= seat < players:
            raise ValueError(f"it gave the seat {seat}, but seats go from 0 to {players - 1}")
        return seat
    if kind == "number" and _is_whole(given):
        if not -(2**63) <= (number := int(operator.index(given))) < 2**63:
            raise OverflowError("its result is too large")
        return number
    wanted = {"number": "a whole number", "player": "a seat's number"}.get(kind, f"a {kind}")
    raise TypeError(f"it gave {_called(given)}, where {wanted} is needed")


def _is_whole(given: object) -> bool:
    return hasattr(type(given), "__index__")


def _called(given: object) -> str:
    """Only its type: the message can reach players, and its value may be a secret."""
    return "None" if given is None else f"a value of the type {type(given).__name__}"
