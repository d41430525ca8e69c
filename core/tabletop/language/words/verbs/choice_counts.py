"""How many a `choose` takes, when the player can stop, and which picks can still work out."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tabletop.errors import mistake
from tabletop.ir import NUMBER, ONLOOKER, TRUTH, Const, Expr, Local
from tabletop.ir.folding import ONE, ZERO, op
from tabletop.language.lower import expressions, lists
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.decisions import Choice
from tabletop.language.symbols import expression_parser
from tabletop.language.symbols.scopes import Many, One, Scope
from tabletop.language.symbols.symbols import Edition
from tabletop.language.words.functions.combinations import each_of_size
from tabletop.source.nodes import Node


def _open_range(b: Builder, count: Node) -> tuple[Node, Node] | None:
    """`1-n` can only be meant as a range, but `5-n` could as well be a subtraction."""
    if b.symbols.format == 1 and not str(count.value).startswith(("0-", "1-")):
        return None
    ends = expressions.open_range(b, count, "{1} with `at_least: {0}`")
    if ends and int(ends[0].text) > 1:
        low, high = (end.text for end in ends)
        hint = f"write {low} - {high} to subtract, or {high} with `at_least: {low}`"
        raise mistake("bad-value", count.span, "this could be a range or a subtraction", hint)
    return ends


@dataclass(frozen=True, slots=True)
class Count:
    """The fewest and the most values that a step takes, and who knows them if not all do."""

    b: Builder
    step: Node
    fewest: Expr
    most: Expr
    known_to: Local | None

    @classmethod
    def of(cls, b: Builder, step: Node, scope: Scope) -> Count:
        node = step["choose"]
        fewest: Expr
        most: Expr
        with b.witnessing(Edition.DISCREET) as reading:
            if ends := expression_parser.number_range(node):
                fewest, most = Const(ends[0]), Const(ends[1])
            elif dashed := _open_range(b, node):
                fewest, most = (b.keep(NUMBER, expressions.number(b, end, scope)) for end in dashed)
            elif node.value == "any":
                fewest, most = ZERO, Const(max(b.symbols.card_count, lists.MOST_NUMBERS))
            else:
                fewest = most = expressions.count(b, step, "choose", scope)
            if "at_least" in step:
                fewest = b.keep(NUMBER, expressions.number(b, step["at_least"], scope))
        return cls(b, step, fewest, most, reading.known_to)

    def is_reached(self, picked: Expr) -> Expr:
        """Whether to ask no more. A secret count of 0 is asked once, and the player passes."""
        reached = op("le", self.most, picked)
        if self.known_to is None:
            return reached
        return op(
            "and", op("ne", op("bor", picked, op("band", self.known_to, ONLOOKER)), 0), reached
        )

    def has_room(self, scope: Scope) -> Expr:
        """Whether anything may be picked. It has no say in whether the player is asked."""
        return ONE if self.known_to is None or self.b.probe else op("lt", 0, self.most)

    def can_stop(self, picked: Expr, scope: Scope) -> Expr:
        """Whether the player can stop after so many picks, which the scope has as `chosen`."""
        b, step = self.b, self.step
        allowed = b.local(TRUTH, op("le", self.fewest, picked))
        with b.when(allowed):
            b.set(allowed, expressions.test(b, step.get("such_that"), scope))
        if "optional" in step:
            with b.when(op("not", op("or", allowed, picked))):
                b.set(allowed, expressions.test(b, step["optional"], scope))
        return allowed

    def can_complete(self, choice: Choice, pick: One, scope: Scope) -> Expr:
        """Whether, after this pick, some further ones would meet `such_that`."""
        b, chosen = self.b, scope.names["chosen"]
        assert isinstance(chosen, Many)
        if self.known_to:
            b.read_hidden(self.known_to)
        so_far = lists.store(b, lists.joined(b, [chosen, pick]))
        source = choice.source(scope)
        pool = b.new_list(source.type, source.most)

        def gather(item: One) -> None:
            item = replace(item, expr=b.keep(item.type, item.expr))
            with (
                b.when(op("not", lists.contains(b, so_far, item))),
                b.when(choice.passes(item, scope, 0)),
            ):
                b.append(pool, item.expr)

        source.each(gather, False)
        found, size = b.local(TRUTH, ZERO), b.keep(NUMBER, lists.size(b, so_far))
        low = op("max", op("sub", op("max", self.fewest, 0), size), 0)
        high = op("min", op("sub", op("max", self.most, 0), size), op("length", pool))
        with b.block() as done, b.counting(op("add", high, 1), low) as more:

            def attempt(rest: Many) -> None:
                whole = scope.child(chosen=lists.store(b, lists.joined(b, [so_far, rest])))
                with b.when(expressions.test(b, self.step["such_that"], whole)):
                    b.set(found, ONE)
                    b.leave(done)

            each_of_size(b, pool, source.sample, more, attempt)
        return found
