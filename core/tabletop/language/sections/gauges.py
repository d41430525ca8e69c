"""Lowering what a bot that teaches itself can read off a game: its terms, and its `advice`."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple

from tabletop import ir
from tabletop.errors import LoadError, Problem
from tabletop.ir import CARD, NUMBER, PLAYER, ZONE, Local, passes
from tabletop.ir.folding import ZERO, op
from tabletop.language.lower import expressions, lists
from tabletop.language.lower.builder import Builder
from tabletop.language.ruleset import Ruleset
from tabletop.language.symbols.scopes import One, Scope, Value
from tabletop.language.symbols.symbols import Definition, Symbols
from tabletop.source.nodes import Node

MOST_TERMS = 24
MOST_STATEMENTS = 3000  # in all terms together, as each must be compiled

About = Literal["game", "card", "zone", "advice"]


class Gauge(NamedTuple):
    """A value for a seat, and what else it is `about`. `proc` takes a seat, card and zone."""

    name: str
    about: About
    type: ir.Type
    proc: ir.Proc


class Gauges(NamedTuple):
    """With the fixed `tables` that only they use, and the program's `sites` followed by theirs."""

    each: list[Gauge]
    tables: list[ir.Array]
    sites: list[Problem]


def check_advice(b: Builder, root: Node) -> None:
    """Report any mistake in the advice. It is no part of the game, so nothing is kept of it."""
    if "advice" in root:
        apart = Builder(_apart(b.symbols))
        with b.recovering(), apart.capture(), apart.purely():
            _advice(apart, root["advice"], Scope(apart.local(PLAYER), counts_hidden=True))
        b.symbols.plugins_used |= apart.symbols.plugins_used


def gauges_of(ruleset: Ruleset) -> Gauges:
    """The advice, and each term that gives one value."""
    symbols = _apart(ruleset.symbols)
    sites = {site: at for at, site in enumerate(ruleset.program.sites)}

    def builder() -> Builder:
        b = Builder(symbols)
        b.sites = sites
        return b

    found: list[Gauge | None] = []
    if advice := ruleset.root.get("advice"):
        found.append(_lower(builder(), "advice", "advice", lambda b, s, _: _advice(b, advice, s)))
    found += (_term(builder, *pair) for pair in list(symbols.terms.items())[: 4 * MOST_TERMS])
    program, room = ruleset.program, MOST_STATEMENTS
    tables = [a for a in symbols.internals.values() if a.per == "table" and a not in program.arrays]
    gauges = []
    for gauge in filter(None, found):
        passes.finish_apart(program, gauge.proc)
        size = sum(1 for _ in ir.walk(gauge.proc.body)) if gauge.about != "advice" else 0
        if size <= room and _can_run(gauge, {*program.arrays, *tables}):
            gauges.append(gauge)
            room -= size
    return Gauges(gauges[:MOST_TERMS], tables, list(sites))


def _apart(symbols: Symbols) -> Symbols:
    """A copy to which lowering can add without changing the game."""
    return replace(symbols, plugins_used=set(), internals=dict(symbols.internals), traps=[])


def _advice(b: Builder, advice: Node, scope: Scope) -> One:
    total = b.local(NUMBER, ZERO)
    for line in advice.entries.values() if isinstance(advice.value, dict) else [advice]:
        with b.nested(line.span):
            b.set(total, op("add", total, expressions.number(b, line, scope), site=b.overflow()))
    return One(NUMBER, total)


def _term(builder: Callable[[], Builder], name: str, term: Definition) -> Gauge | None:
    """A parameter has no declared type, so it is taken for a zone, or failing that for a card."""

    def lower(b: Builder, scope: Scope, given: Value | None) -> Value:
        names = {term.params[0]: given} if given else {}
        return expressions.value(b, term.body, scope.apart(**names))

    tries: dict[int, tuple[About, ...]] = {0: ("game",), 1: ("zone", "card")}
    lowered = (_lower(builder(), name, about, lower) for about in tries.get(len(term.params), ()))
    return next(filter(None, lowered), None)


def _lower(
    b: Builder,
    name: str,
    about: About,
    lower: Callable[[Builder, Scope, Value | None], Value],
) -> Gauge | None:
    seat, card, zone = params = b.local(PLAYER), b.local(CARD), b.local(ZONE)
    with suppress(LoadError):
        with b.capture() as body, b.purely():
            given: dict[About, Value] = {
                "card": One(CARD, card),
                "zone": lists.zone_of(b, zone, lists.all_kinds(b)),
            }
            value = lower(b, Scope(seat, counts_hidden=True), given.get(about))
            if not isinstance(value, One) or b.problems:
                return None
            result: Local = b.local(value.type, value.expr)
        if value.type.kind in ("number", "truth", "word", "player"):
            return Gauge(name, about, value.type, ir.Proc(params, body, result))
    return None


def _can_run(gauge: Gauge, arrays: set[ir.Array]) -> bool:
    """Whether the game keeps all that it reads. A term that calls a plugin would be too slow."""
    body = gauge.proc.body
    reads = {part.array for part in ir.evaluated(body) if isinstance(part, ir.Load)}
    calls_back = any(isinstance(stmt, ir.Callback) for stmt in ir.walk(body))
    return reads <= arrays and (gauge.about == "advice" or not calls_back)
