"""An ability's `target`: whether it has one, picking it, and whether it is still there."""

from __future__ import annotations

from dataclasses import replace

from tabletop import ir
from tabletop.errors import mistake
from tabletop.ir import CARD, NUMBER, PLAYER, Array, Expr
from tabletop.ir.folding import NIL, ONE, exists, op
from tabletop.language.lower import effects, expressions, lists, texts, triggers
from tabletop.language.lower.builder import Builder
from tabletop.language.symbols.scopes import Many, One, Scope
from tabletop.language.symbols.symbols import Aim, Formula, Part
from tabletop.language.words.verbs.choices import choose
from tabletop.source.nodes import Node

MAX_MOMENTS = 10  # with the formulas, each needs two bits of one number
_KEPT_IN = {CARD: "aimed_at", PLAYER: "aimed_at_player"}


def has_target(b: Builder, part: Part) -> bool:
    return "target" in part.body and "target" not in b.symbols.formulas


def declare(b: Builder) -> None:
    """Make a formula and a table for each moment at which an ability has a target."""
    symbols = b.symbols
    for parts in symbols.abilities:
        for count, part in enumerate(part for part in parts if has_target(b, part)):
            with b.recovering():
                _declare(b, part.body, count)
    first = next((p.body for parts in symbols.abilities for p in parts if has_target(b, p)), None)
    for type, name in _KEPT_IN.items() if first and symbols.aims else ():
        assert first
        if name in symbols.variables or name in symbols.traits:
            message = f'"{name}" holds the target of an ability'
            raise mistake("duplicate", first.span, message, "rename yours")
        symbols.variables[name] = Array(name, "card", type, (ir.NONE,), "variable")
        symbols.aimed_at.append(symbols.variables[name])


def _declare(b: Builder, body: Node, others: int) -> None:
    symbols, where = b.symbols, body["target"].named_at
    if "when" not in body:
        raise mistake("missing", where, "`target` needs a `when` and a `do`")
    if others:
        raise mistake("misplaced", where, "a card can have one target", "use `choose` for more")
    if (when := body.word("when")) not in symbols.aims:
        if len(symbols.aims) >= MAX_MOMENTS:
            raise mistake("limit", where, f"at most {MAX_MOMENTS} moments can have targets")
        name = f"no target at {when}"
        symbols.formulas[name] = Formula(len(symbols.formulas), (), targets_at=when)
        symbols.aims[when] = Aim(name, ir.ProcTable([None] * len(symbols.abilities)))


def _candidates(b: Builder, part: Part, scope: Scope) -> Many:
    node = part.body["target"]
    found = lists.as_many(b, expressions.value(b, node, scope))
    if found.type not in _KEPT_IN:
        raise mistake(
            "wrong-type", node.span, f"this is {found}, where cards or players are needed"
        )
    return found


def _this(scope: Scope) -> One:
    this = scope.names["this"]
    assert isinstance(this, One)
    return this


def lacks_target(b: Builder, part: Part, scope: Scope) -> Expr:
    """Whether there is nothing to aim at. A card is never its own target."""

    def other(item: One) -> Expr:
        there = exists(item.expr)
        return op(
            "and", there, op("ne", item.expr, _this(scope).expr) if item.type == CARD else ONE
        )

    return op("not", lists.some_item(b, _candidates(b, part, scope), other))


def _pick(b: Builder, part: Part, scope: Scope) -> One:
    with b.capture():
        found = _candidates(b, part, scope)
    type, among = found.type, part.body["target"]
    if found.zones:  # or a zone would be chosen
        among = Node([among], among.span)
    question = {"choose": 1, "from": among, "as": "_target"}
    question |= {"ask": "Choose a target for {this}"}
    question |= {"where": "_target != this"} if type == CARD else {}
    inner = scope.child()
    choose(b, Node.of(question, part.body["target"].span), inner)
    picked = inner.names["_target"]
    assert isinstance(picked, One)
    return picked


def lower_aims(b: Builder) -> None:
    """Write the procedures that pick a target ahead of time, as a card is proposed."""
    for index, parts in enumerate(b.symbols.abilities):
        for part in (part for part in parts if has_target(b, part)):
            if aim := b.symbols.aims.get(part.body.word("when")):
                with b.recovering():
                    aim.table.procs[index] = _aim(b, part)


def _aim(b: Builder, part: Part) -> ir.Proc:
    params = calls, you, this = tuple(map(b.local, (NUMBER, PLAYER, CARD)))
    cards = {"this": One(CARD, this, found="about"), "that": One(CARD, NIL, maybe=True)}
    scope = Scope(you, {**part.blanks, **cards}, calls=calls, moment=part.body.word("when"))
    with b.capture() as body, b.nested(part.body["target"].span):
        triggers.check_depth(b, calls)
        picked = _pick(b, part, scope)
        effects.store(b, b.symbols.variables[_KEPT_IN[picked.type]], this, picked.expr, scope)
    return ir.Proc(params, body)


def aimed(b: Builder, part: Part, scope: Scope) -> Expr:
    """Name the `target`, which is picked now if it was not before. Return whether it is there."""
    this = _this(scope)
    with b.capture():
        like = _candidates(b, part, scope).sample
    array = b.symbols.variables[_KEPT_IN[like.type]]
    target = b.local(like.type, ir.Load(array, this.expr))
    with b.capture() as earlier:
        b.emit(ir.Store(array, this.expr, NIL))
        with b.when(
            op("not", lists.contains(b, _candidates(b, part, scope), One(like.type, target)))
        ):
            b.set(target, NIL)
            texts.say(b, "said", [this, " has lost its target"])
    with b.capture() as now:
        b.set(target, _pick(b, part, scope).expr)
    b.branch(exists(target), earlier, now)
    scope.names["target"] = replace(like.kept(), expr=target, maybe=False, source=None)
    return exists(target)
