"""Lowering `score`, `winner` and `tie_break`."""

from __future__ import annotations

import ast
from collections.abc import Callable

from tabletop import ir
from tabletop.ir import CARD, NUMBER, Expr, Local
from tabletop.ir.folding import ONE, PLAYERS, ZERO, bit, op
from tabletop.language.lower import expressions
from tabletop.language.lower.builder import Builder
from tabletop.language.symbols import expression_parser
from tabletop.language.symbols.scopes import Many, One, Scope
from tabletop.language.words.functions.basics import add_up
from tabletop.source.nodes import Node


def score_lines(ruleset: Node) -> dict[str, Node]:
    """The lines of the score sheet, by label."""
    node = ruleset.get("score")
    return (
        {} if node is None else node.entries if isinstance(node.value, dict) else {"Points": node}
    )


def _line(b: Builder, node: Node, index: int, scope: Scope) -> Expr:
    """A line's points. One that is a sum over cards also says what each card gave."""
    tree = expression_parser.parse(node) if isinstance(node.value, str) else None
    match tree:
        case ast.Call(func=ast.Name(id="sum"), args=[inner], keywords=[]) if (
            "sum" not in b.symbols.terms
        ):
            items = expressions.part(b, node, inner, scope)
            if isinstance(items, Many):

                def note(item: One) -> None:
                    if item.source and item.source.type == CARD:
                        b.track("score_item", scope.you, index, item.source.expr, item.expr)

                return add_up(b, items, node.span, note)
    return expressions.number(b, node, scope)


def _keep_best(b: Builder, winners: Local, rate: Callable[[Local], Expr], sign: int = 1) -> None:
    """Narrow the winners to those who rate highest, or with sign -1 lowest."""
    best, still = b.local(NUMBER, ZERO), b.local(NUMBER, ZERO)
    with b.counting(PLAYERS) as seat, b.when(op("band", winners, bit(seat))):
        rating = b.keep(NUMBER, rate(seat))
        with b.when(op("or", op("not", still), op("lt", *(best, rating)[::sign]))):
            b.set(best, rating)
            b.set(still, ZERO)
        with b.when(op("eq", best, rating)):
            b.set(still, op("bor", still, bit(seat)))
    b.set(winners, still)


def lower_judge(b: Builder, ruleset: Node) -> ir.Proc:
    """The procedure that scores every seat, and returns the winners as a bit mask."""
    with b.capture() as body, b.purely(), b.nested(ruleset.span):
        totals, reads = b.new_list(NUMBER, ir.MAX_PLAYERS), b.hidden_reads
        with b.counting(PLAYERS) as seat:
            total = b.local(NUMBER, ZERO)
            for index, node in enumerate(score_lines(ruleset).values()):
                with b.recovering(), b.nested(node.span):
                    points = b.keep(NUMBER, _line(b, node, index, Scope(seat, counts_hidden=True)))
                    b.track("score_line", seat, index, points)
                    b.set(total, op("add", total, points, site=b.overflow()))
            b.append(totals, total)
            b.do("score", seat, total)
        b.symbols.score_reads_secrets = b.hidden_reads > reads
        winners = b.local(NUMBER, op("sub", op("shl", ONE, PLAYERS), 1))
        with b.recovering():
            _find_winners(b, ruleset, totals, winners)
    return ir.Proc((), body, winners)


def _find_winners(b: Builder, ruleset: Node, totals: Local, winners: Local) -> None:
    def scope(seat: Local) -> Scope:
        return Scope(seat, {"score": One(NUMBER, op("item", totals, seat))}, counts_hidden=True)

    rule = ruleset.get("winner")
    if rule is None or rule.value in ("highest", "lowest"):
        sign = -1 if rule and rule.value == "lowest" else 1
        _keep_best(b, winners, lambda seat: op("item", totals, seat), sign)
    else:
        b.set(winners, ZERO)
        with b.counting(PLAYERS) as seat, b.when(expressions.test(b, rule, scope(seat))):
            b.set(winners, op("bor", winners, bit(seat)))
    for node in ruleset["tie_break"].items if "tie_break" in ruleset else ():
        _keep_best(b, winners, lambda seat: expressions.number(b, node, scope(seat)))  # noqa: B023
