"""Lowering what tables work out for people to read: `readouts`, and a hand's `sorted_by`.

They are no part of the program, so they change no result and cost a playout nothing.
"""

from __future__ import annotations

from collections.abc import Iterator

from tabletop import ir
from tabletop.errors import mistake
from tabletop.ir import CARD, NUMBER, PLAYER
from tabletop.ir.folding import op
from tabletop.language.includes import Documents
from tabletop.language.lower import expressions
from tabletop.language.lower.builder import Builder
from tabletop.language.ruleset import Readout
from tabletop.language.symbols.scopes import One, Scope
from tabletop.source.nodes import Node

_READABLE = ("number", "truth", "word", "player")


def lower_readouts(b: Builder, documents: Documents) -> Iterator[Readout]:
    for label, node in documents.section("readouts").items():
        with b.recovering():
            per: ir.Per = node.choice("per", "game")
            yield _lower(b, label, per, node.get("is") or node, node.get("if"))
    for kind, zone in b.symbols.zone_nodes.items():
        for key in zone["sorted_by"].items if "sorted_by" in zone else ():
            with b.recovering():
                yield _lower(b, "", "card", key, None)._replace(sorts=kind)


def _lower(b: Builder, label: str, per: ir.Per, value: Node, test: Node | None) -> Readout:
    you, card, sight = params = b.local(PLAYER), b.local(CARD), b.local(NUMBER)
    scope = Scope(you, {"card": One(CARD, card, found="zone")} if per == "card" else {})
    with b.capture() as body, b.purely(), b.nested(value.span):
        result = b.local(NUMBER, ir.Const(ir.NO_NUMBER))
        with b.witnessing() as reading, b.when(expressions.test(b, test, scope)):
            found = expressions.value(b, value, scope)
            if not isinstance(found, One) or found.type.kind not in _READABLE:
                hint = "give a number, a player, a trait's value, or true or false"
                raise mistake("wrong-type", value.span, f"{found} cannot be shown here", hint)
            b.set(result, found.expr)
        if reading.known_to:
            with b.when(op("not", op("band", reading.known_to, sight))):
                b.set(result, ir.Const(ir.NO_NUMBER))
    return Readout(label, per, found.type, ir.Proc(params, body, result))
