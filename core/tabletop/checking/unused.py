"""Errors in definitions that nothing uses yet. Loading a game looks only at those that are used."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from tabletop.errors import Problem
from tabletop.ir import CARD, NUMBER, PLAYER
from tabletop.language.cards.abilities import AbilityReader
from tabletop.language.lower import expressions
from tabletop.language.lower.builder import MAX_SIZE, Builder, CheckingStopped
from tabletop.language.lower.steps import lower_steps
from tabletop.language.sections import overrides, targets
from tabletop.language.symbols import expression_parser
from tabletop.language.symbols.scopes import Broken, One, Scope
from tabletop.language.symbols.symbols import Definition, Part, Symbols
from tabletop.source.nodes import Node

# What `end` can leave depends on where the steps are used, which is not known here.
_EXITS = ("ability", "trigger", "turn", "turns", "round", "rounds", "for_each", "proposal")


def unused_problems(symbols: Symbols, files: set[str]) -> list[Problem]:
    """Check every named ability, place, term and procedure that stands in one of these files."""
    b = Builder(
        replace(
            symbols,
            moments=dict(symbols.moments),
            phases=list(symbols.phases),
            plugins_used=set(),
            internals=dict(symbols.internals),
            expiries=dict(symbols.expiries),
            loans=dict(symbols.loans),
            traps=[],
        )
    )
    files = {*files, *(f"{file}[Settings]" for file in files)}
    b.allowance = 5 * MAX_SIZE
    # Past the limits nothing more can be said, and the game itself is within them.
    with suppress(CheckingStopped):
        _abilities(b, files)
        places = [Definition((), place["is"]) for place in symbols.places.values()]
        for term in (*places, *symbols.terms.values()):
            if term.body.span.file in files:
                _term(b, term)
        for name, procedure in symbols.procedures.items():
            if procedure.body.span.file in files:
                with b.recovering(), b.capture(), expressions.unfolding(b, name):
                    lower_steps(b, procedure.body, _scope(b, procedure.params, name))
    return b.problems


def _scope(b: Builder, unknown: tuple[str, ...] = (), *exits: str) -> Scope:
    """A scope in which a parameter can be anything, so that using it brings no error."""
    cards = {name: One(CARD, b.local(CARD)) for name in ("this", "that")}
    scope = Scope(b.local(PLAYER), {**cards, **dict.fromkeys(unknown, Broken())})
    scope.calls = b.local(NUMBER)
    return scope.leaving(**dict.fromkeys((*_EXITS, *exits), b.label()))


def _term(b: Builder, term: Definition) -> None:
    with b.recovering(), b.capture():
        expressions.value(b, term.body, _scope(b, term.params))
    if term.params and isinstance(term.body.value, str):
        with b.recovering():
            _names(b, term)


def _names(b: Builder, term: Definition) -> None:
    """Lowering stops at the first parameter, so look up the names that come after it."""
    nodes = list(ast.walk(expression_parser.parse(term.body)))
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    names = [node for node in nodes if isinstance(node, ast.Name) and node not in called]
    bound = (name.id for name in names if isinstance(name.ctx, ast.Store))
    scope = _scope(b, (*term.params, *bound))
    for name in names:
        with b.recovering(), b.capture():
            expressions.part(b, term.body, name, scope)


def _abilities(b: Builder, files: set[str]) -> None:
    used = {part.body for parts in b.symbols.abilities for part in parts}
    for name, forms in b.symbols.named_abilities.items():
        for form in forms.items:
            if form.span.file in files and form not in used:
                with b.recovering():
                    _lower(b, AbilityReader(b, Node(None, form.span)).sample(name, form))


def _lower(b: Builder, part: Part) -> None:
    for scope, node in _formulas(b, part):
        with b.recovering(), b.capture():
            expressions.number(b, node, scope)
    for key in overrides.keys_of(b, part):
        with b.recovering(), b.capture():
            expressions.many(b, part.body[key], _scope(b).child(**part.blanks), CARD)
    if "do" in part.body:
        scope = replace(_scope(b).child(**part.blanks), moment=part.body.word("when"))
        with b.capture():
            if targets.has_target(b, part):
                targets.aimed(b, part, scope)
            expressions.test(b, part.body.get("if"), scope)
            lower_steps(b, part.body["do"], scope)


def _formulas(b: Builder, part: Part) -> Iterator[tuple[Scope, Node]]:
    for name, formula in b.symbols.formulas.items():
        if name in part.body:
            cards = {param: One(CARD, b.local(CARD)) for param in formula.params}
            yield _scope(b).child(**{**part.blanks, **cards}), part.body[name]
