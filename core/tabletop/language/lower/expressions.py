"""Typing expressions and lowering them to IR."""

from __future__ import annotations

import ast
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from tabletop import ir
from tabletop.did_you_mean import Advice, Suggestion, suggest
from tabletop.errors import LoadError, Span, mistake
from tabletop.ir import CARD, NOTHING, NUMBER, TRUTH, Const, Expr, Stmt, Type
from tabletop.ir.folding import ONE, ZERO, op
from tabletop.language.lower import lists, names
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.plugin_calls import call_plugin
from tabletop.language.lower.registry import Builtin
from tabletop.language.symbols import expression_parser
from tabletop.language.symbols.literals import word_in
from tabletop.language.symbols.scopes import Broken, Many, One, Scope, TraitName, Value, Visit
from tabletop.language.symbols.symbols import Definition
from tabletop.source.nodes import Node

_ARITHMETIC: dict[type, ir.OpName] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
}
_ORDER: dict[type, tuple[ir.OpName, int]] = {
    ast.Lt: ("lt", 1),
    ast.LtE: ("le", 1),
    ast.Gt: ("lt", -1),
    ast.GtE: ("le", -1),
}
_OUTSIDE = {
    ast.Subscript: "use nth(list, 2) for the second item",
    ast.Set: "write a list in square brackets",
}


def value(b: Builder, node: Node, scope: Scope, like: Type | None = None) -> Value:
    """Lower an expression. `like` is the type expected, which settles what a bare word means."""
    with b.nested(node.span):
        data = node.value
        if isinstance(data, list):
            return lists.listing(b, [value(b, item, scope, like) for item in data])
        if isinstance(data, bool):
            return One(TRUTH, Const(int(data)))
        if like and not node.text.isidentifier() and (word := word_in(like, node.text)):
            return word
        return _Reader(b, node, scope).read(expression_parser.parse(node), like)


def part(b: Builder, node: Node, tree: ast.expr, scope: Scope) -> Value:
    """Lower one part of an expression that is already parsed."""
    return _Reader(b, node, scope).read(tree)


def one(b: Builder, node: Node, scope: Scope, type: Type) -> One:
    """Lower an expression that must give a single value of this type."""
    return expect(value(b, node, scope, type), type, node.span)


def number(b: Builder, node: Node, scope: Scope) -> Expr:
    return one(b, node, scope, NUMBER).expr


def test(b: Builder, node: Node | None, scope: Scope) -> Expr:
    """Lower a condition; a missing one is true."""
    return ONE if node is None else truthy(b, value(b, node, scope), node.span)


def guard(b: Builder, step: Node, key: str, scope: Scope) -> Expr:
    """Lower a step's condition for running steps; a missing one is true."""
    end = b.guard(step, key)
    return end(TRUTH, test(b, step.get(key), scope))


def count(b: Builder, step: Node, key: str, scope: Scope) -> Expr:
    """Work out how many times a step is to do something."""
    end = b.guard(step, key)
    return b.keep(NUMBER, end(NUMBER, number(b, step[key], scope)))


def many(b: Builder, node: Node, scope: Scope, type: Type) -> Many:
    """Lower an expression that must give one or several values of this type."""
    found = value(b, node, scope, type)
    if found.type != type:
        raise mistake(
            "wrong-type", node.span, f"this is {found}, where {type} or several are needed"
        )
    return lists.as_many(b, found)


def players(b: Builder, step: Node, scope: Scope) -> Many:
    """Those named in a step's `by`, or else everyone."""
    return (
        lists.steady(b, many(b, step["by"], scope, ir.PLAYER))
        if "by" in step
        else lists.everyone(b)
    )


def among(b: Builder, node: Node, scope: Scope) -> Many:
    """Lower a list to pick from, which may be written as a range like `1-6`."""
    if ends := expression_parser.number_range(node):
        return lists.numbers(b, Const(ends[0]), Const(ends[1]))
    return lists.as_many(b, value(b, node, scope))


def zone(b: Builder, node: Node, scope: Scope) -> tuple[Expr, frozenset[int]]:
    """Lower an expression that must name a whole zone."""
    found = value(b, node, scope)
    if not isinstance(found, Many) or not found.zone:
        known = (zone.name for zone in b.symbols.zones)
        hint: Advice = suggest("", known)
        if isinstance(found, Many) and found.local:
            hint = (
                "`let` keeps a zone's cards, not the zone; write it here, or name it under `terms`"
            )
        raise mistake("wrong-type", node.span, f"this is {found}, where a zone is needed", hint)
    return pinned(b, found.zone), found.kinds


def pinned(b: Builder, zone: Expr) -> Expr:
    """A zone that stays the same one, whatever later steps change."""
    reads = (part for part in ir.parts((zone,)) if isinstance(part, ir.Load | ir.Op))
    steady = all(isinstance(part, ir.Op) and part.name == "zone" for part in reads)
    return zone if steady else b.keep(NUMBER, zone)


def expect(found: Value, type: Type, span: Span) -> One:
    """Check a value's type. True counts as 1, and none fits where nothing can be."""
    if isinstance(found, One):
        if found.type == type or (type, found.type) == (NUMBER, TRUTH):
            return replace(found, type=type)
        if found.type == NOTHING and type.empty == ir.NONE:
            return replace(found, type=type)
    hint = ""
    if isinstance(found, Many):
        hint = "use count(…), sum(…) or max(…)" if type == NUMBER else "use top(…) or first(…)"
    elif found.type == TRUTH:
        hint = "`and` and `or` give true or false; to pick one value write: a if a else b"
    elif type == NUMBER and found.type.words:
        hint = "order(…) gives its place in the list"
    raise mistake("wrong-type", span, f"this is {found}, where {type} is needed", hint)


def truthy(b: Builder, found: Value, span: Span) -> Expr:
    """A value as a condition: not zero, not none, not empty."""
    if isinstance(found, Many):
        if found.type == TRUTH:
            raise mistake(
                "wrong-type", span, "this is a list of conditions", "use any(…) or all(…)"
            )
        return op("ne", lists.size(b, found), 0)
    if found.type.words and isinstance(found.expr, Const):
        raise mistake("wrong-type", span, f"this is {found}, not a condition", "compare it with ==")
    return found.expr if found.type == TRUTH else op("ne", found.expr, found.type.empty)


def bind(b: Builder, found: Value) -> Value:
    """Work a single value out once, to give it a name."""
    return replace(found, expr=b.keep(found.type, found.expr)) if isinstance(found, One) else found


@contextmanager
def unfolding(b: Builder, name: str) -> Iterator[None]:
    """Write a term or procedure out, refusing one that uses itself."""
    if name in b.unfolding:
        path = " → ".join([*b.unfolding[b.unfolding.index(name) :], name])
        raise mistake(
            "circular", b.span, f'"{name}" uses itself: {path}', "use `repeat` to go round"
        )
    b.unfolding.append(name)
    try:
        yield
    finally:
        b.unfolding.pop()


class _Reader:
    """Lowers the parts of one expression."""

    def __init__(self, b: Builder, node: Node, scope: Scope) -> None:
        self.b, self.node, self.scope = b, node, scope

    def span(self, tree: ast.expr) -> Span:
        return expression_parser.span_of(self.node, tree)

    def read(self, tree: ast.expr, like: Type | None = None) -> Value:
        with self.b.nested(self.span(tree)):
            match tree:
                case ast.Constant():
                    return self.constant(tree.value, like)
                case ast.Name():
                    return self.name(tree.id, like)
                case ast.Attribute():
                    return names.attribute(self.b, self.read(tree.value), tree.attr, self.scope)
                case ast.BinOp():
                    return self.arithmetic(tree)
                case ast.UnaryOp(op=ast.Not()):
                    return One(TRUTH, op("not", self.test(tree.operand)))
                case ast.UnaryOp(op=ast.USub() | ast.UAdd()):
                    name: ir.OpName = "sub" if isinstance(tree.op, ast.USub) else "add"
                    return self.checked(name, ZERO, self.one(tree.operand, NUMBER))
                case ast.BoolOp():
                    tests = [lambda part=part: self.test(part) for part in tree.values]
                    return self.chain("and" if isinstance(tree.op, ast.And) else "or", tests)  # type: ignore[arg-type]
                case ast.Compare():
                    return self.comparisons(tree)
                case ast.IfExp():
                    return self.either(tree, like)
                case ast.GeneratorExp() | ast.ListComp():
                    return self.comprehension(tree.elt, tree.generators)
                case ast.List() | ast.Tuple():
                    return lists.listing(self.b, [self.read(item, like) for item in tree.elts])
                case ast.Call(func=ast.Name(), keywords=[]):
                    return self.call(tree, tree.func.id, like)  # type: ignore[attr-defined]
            hint = _OUTSIDE.get(type(tree), "")
            raise mistake(
                "expression-syntax", self.b.span, "this is not part of the language", hint
            )

    def one(self, tree: ast.expr, type: Type) -> Expr:
        return expect(self.read(tree, type), type, self.span(tree)).expr

    def test(self, tree: ast.expr) -> Expr:
        return truthy(self.b, self.read(tree), self.span(tree))

    def constant(self, data: object, like: Type | None) -> Value:
        if isinstance(data, bool) or data is None:
            return self.name(str(data).lower(), None)
        if isinstance(data, str) or (isinstance(data, int) and like and like.words):
            return self.word(str(data), like)
        if isinstance(data, int) and data < 2**63:
            return One(NUMBER, Const(data))
        raise mistake("bad-value", self.b.span, "only whole numbers of up to 18 digits can be used")

    def word(self, word: str, like: Type | None) -> One:
        """A value of a trait or an option, or a card's name."""
        if like and like.words:
            if found := word_in(like, word):
                return found
            hint: Advice = suggest(word, like.words) or suggest(
                word, names.known_names(self.b, self.scope)
            )
            raise mistake("unknown-name", self.b.span, f'no {like.name} is called "{word}"', hint)
        types = [type for type in names.word_types(self.b) if word in type.words]
        if types:
            return One(types[0], Const(types[0].words.index(word)))
        hint = suggest(word, names.known_names(self.b, self.scope))
        if word in self.b.symbols.traits or word in self.b.symbols.variables:
            hint = f"say whose it is: this.{word} or card.{word}"
        raise mistake("unknown-name", self.b.span, f'nothing is called "{word}"', hint)

    def name(self, name: str, like: Type | None) -> Value:
        b, symbols = self.b, self.b.symbols
        meaning = self.scope.names.get(name)
        if meaning is None and name in symbols.places:
            meaning = symbols.places[name]["is"]
        if isinstance(meaning, Broken):
            raise LoadError([])
        if isinstance(meaning, TraitName):
            raise mistake(
                "wrong-type", b.span, f'"{name}" names a trait', f"read it from a card: this.{name}"
            )
        if isinstance(meaning, Node):
            with unfolding(b, f"{name} ({meaning.span})" if name in self.scope.names else name):
                return value(b, meaning, self.scope.apart(), like)
        if meaning is not None:
            held = meaning.expr if isinstance(meaning, One) else meaning.local or meaning.zone
            if isinstance(held, ir.Local) and held.known_to:
                b.read_hidden(held.known_to)
            return meaning
        if like and name in like.words:
            return self.word(name, like)
        if name in symbols.terms:
            return self.term(name, symbols.terms[name], [], like)
        if found := names.declared(b, name, self.scope.you):
            return found
        if (trait := symbols.traits.get(name)) and trait.type.words:
            return lists.numbers(b, ZERO, Const(len(trait.type.words) - 1), trait.type)
        return self.word(name, like)

    def term(self, name: str, term: Definition, args: list[Value], like: Type | None) -> Value:
        if len(args) != len(term.params):
            form = f"{name}({', '.join(term.params)})" if term.params else name
            raise mistake(
                "wrong-type",
                self.b.span,
                f'"{name}" is not used as it was defined',
                f"write {form}",
            )
        given = {param: bind(self.b, arg) for param, arg in zip(term.params, args, strict=True)}
        with unfolding(self.b, name):
            return value(self.b, term.body, self.scope.apart(**given), like)

    def call(self, tree: ast.Call, name: str, like: Type | None) -> Value:
        b, symbols = self.b, self.b.symbols
        if name in symbols.terms:
            return self.term(name, symbols.terms[name], [self.read(arg) for arg in tree.args], like)
        if name in symbols.formulas:
            params = ("card", *symbols.formulas[name].params)
            if len(tree.args) != len(params):
                raise mistake("wrong-type", b.span, f"write {name}({', '.join(params)})")
            cards = [expect(self.read(arg), CARD, self.span(arg)) for arg in tree.args]
            return names.formula(b, name, cards[0], [card.expr for card in cards[1:]], self.scope)
        entry = symbols.words.functions.get(name)
        if entry is None:
            known = [*symbols.terms, *symbols.formulas, *symbols.words.functions]
            hint = Suggestion(name, "count") if name == "len" else suggest(name, known)
            raise mistake(
                "unknown-name", self.span(tree.func), f'no function is called "{name}"', hint
            )
        args = [self.read(arg) for arg in tree.args]
        if not isinstance(word := entry.word, Builtin):
            symbols.plugins_used.add(entry.plugin)
            return call_plugin(b, entry, args, self.scope.you)
        if not word.least <= len(args) <= word.most:
            raise mistake(
                "wrong-type",
                b.span,
                f"{name} cannot take {len(args)} values",
                f"as in {word.example}",
            )
        return word.apply(b, args, b.span)

    def checked(self, name: ir.OpName, left: Expr, right: Expr) -> One:
        if name in ("floordiv", "mod"):
            site = self.b.site("arithmetic", "this divides by zero, or grows too large")
        else:
            site = self.b.overflow()
        return One(NUMBER, op(name, left, right, site=site))

    def arithmetic(self, tree: ast.BinOp) -> Value:
        name = _ARITHMETIC.get(type(tree.op))
        if name is None:
            if isinstance(tree.op, ast.Div):
                raise mistake(
                    "expression-syntax",
                    self.b.span,
                    "there are no fractions",
                    "use // to divide, rounding down",
                )
            raise mistake(
                "expression-syntax",
                self.b.span,
                "this sign is not part of the language",
                "use + - * // or %",
            )
        left, right = self.read(tree.left), self.read(tree.right)
        if name == "add" and isinstance(left, Many) and isinstance(right, Many):
            return lists.joined(self.b, [left, right])
        left = expect(left, NUMBER, self.span(tree.left))
        return self.checked(name, left.expr, expect(right, NUMBER, self.span(tree.right)).expr)

    def chain(self, name: ir.OpName, tests: list[Callable[[], Expr]]) -> One:
        """`and` or `or`: a later test runs only if it can still matter."""
        b, result = self.b, tests[0]()
        for count, later in enumerate(tests[1:], 1):
            with b.capture() as work:
                found = later()
            if not work and count % 8:
                result = op(name, result, found)
            elif isinstance(result, Const):
                if bool(result.value) == (name == "and"):
                    b.emit(*work)
                    result = found
            else:
                result = b.local(TRUTH, result)
                b.branch(
                    result if name == "and" else op("not", result),
                    [*work, ir.Set(result, found)],
                    [],
                )
        return One(TRUTH, result)

    def is_literal(self, tree: ast.expr) -> bool:
        if isinstance(tree, ast.Name) and tree.id not in self.scope.names:
            return any(tree.id in type.words for type in names.word_types(self.b))
        return isinstance(tree, ast.Constant)

    def comparisons(self, tree: ast.Compare) -> One:
        sides = [tree.left, *tree.comparators]
        pairs = zip(sides, tree.ops, sides[1:], strict=False)
        return self.chain("and", [lambda pair=pair: self.compare(*pair) for pair in pairs])  # type: ignore[misc]

    def compare(self, first: ast.expr, sign: ast.cmpop, second: ast.expr) -> Expr:
        if self.is_literal(first) and not self.is_literal(second):
            right = self.read(second)
            left = self.read(first, right.type)
        else:
            left = self.read(first)
            right = self.read(second, left.type)
        if isinstance(sign, ast.In | ast.NotIn):
            if not isinstance(right, Many):
                raise mistake(
                    "wrong-type", self.span(second), f"this is {right}, where a list is needed"
                )
            wanted = expect(left, right.type, self.span(first))
            if wanted.type == CARD:
                names.read_place(self.b, wanted)
                right = right if right.zone else self.told_apart(right)
            found = lists.contains(self.b, right, wanted)
            return found if isinstance(sign, ast.In) else op("not", found)
        type_ = right.type if left.type in (NOTHING, TRUTH) else left.type
        sides = [
            expect(left, type_, self.span(first)).expr,
            expect(right, type_, self.span(second)).expr,
        ]
        if type(sign) not in _ORDER:
            if left.type == right.type == CARD:
                for card in left, right:
                    names.read_place(self.b, expect(card, CARD, self.b.span))
            return op("eq" if isinstance(sign, ast.Eq | ast.Is) else "ne", *sides)
        if type_.kind not in ("number", "word"):
            raise mistake(
                "wrong-type",
                self.b.span,
                f"{type_} is not higher or lower than another",
                "compare a trait",
            )
        name, step = _ORDER[type(sign)]
        return op(name, *sides[::step])

    def told_apart(self, cards: Many) -> Many:
        """The list, noting of each card that it matters which one it is."""

        def each(visit: Visit, ordered: bool) -> None:
            def read(card: One) -> None:
                names.read_place(self.b, card)
                visit(card)

            cards.each(read, ordered)

        return replace(cards, each=each)

    def either(self, tree: ast.IfExp, like: Type | None) -> Value:
        b, chosen = self.b, self.test(tree.test)
        with b.capture() as then:
            yes = self.read(tree.body, like)
        with b.capture() as otherwise:
            no = self.read(tree.orelse, like or yes.type)
        if isinstance(yes, Many) or isinstance(no, Many):
            return self.either_list(chosen, (then, yes), (otherwise, no))
        type = no.type if yes.type in (NOTHING, TRUTH) else yes.type
        yes, no = expect(yes, type, self.span(tree.body)), expect(no, type, self.span(tree.orelse))
        if isinstance(chosen, Const) or not (then or otherwise):
            if isinstance(chosen, Const):
                b.branch(chosen, then, otherwise)
            result = op("select", chosen, yes.expr, no.expr)
        else:
            result = b.local(type)
            b.branch(
                chosen, [*then, ir.Set(result, yes.expr)], [*otherwise, ir.Set(result, no.expr)]
            )
        return One(type, result, yes.maybe or no.maybe, yes.public and no.public)

    def either_list(self, chosen: Expr, *sides: tuple[list[Stmt], Value]) -> Many:
        b = self.b
        yes, no = (lists.as_many(b, side) for _, side in sides)
        both = lists.joined(b, [yes, no])
        chosen = b.keep(TRUTH, chosen)
        b.branch(chosen, sides[0][0], sides[1][0])
        if yes.zone and no.zone:
            return lists.zone_of(b, op("select", chosen, yes.zone, no.zone), yes.kinds | no.kinds)

        def each(visit: Visit, ordered: bool) -> None:
            with b.when(chosen):
                yes.each(visit, ordered)
            with b.when(op("not", chosen)):
                no.each(visit, ordered)

        return replace(both, each=each)

    def comprehension(self, element: ast.expr, clauses: list[ast.comprehension]) -> Many:
        b, sizes = self.b, [1] * len(clauses)

        def loop(at: int, reader: _Reader, source: One | None, visit: Visit, ordered: bool) -> None:
            if at == len(clauses):
                found = reader.read(element)
                if isinstance(found, Many):
                    raise mistake(
                        "wrong-type", self.span(element), f"this is {found}", "add another `for`"
                    )
                visit(replace(found, source=source))
                return
            clause = clauses[at]
            if not isinstance(target := clause.target, ast.Name) or clause.is_async:
                raise mistake(
                    "expression-syntax", self.span(clause.target), "one name is needed after `for`"
                )
            items = reader.read(clause.iter)
            if not isinstance(items, Many):
                raise mistake(
                    "wrong-type", self.span(clause.iter), f"this is {items}, where a list is needed"
                )
            sizes[at] = items.most

            def take(item: Value) -> None:
                item = bind(b, item)
                inner = _Reader(b, self.node, reader.scope.child(**{target.id: item}))
                tests = [lambda part=part: inner.test(part) for part in clause.ifs]
                with b.when(inner.chain("and", tests).expr if tests else ONE):  # type: ignore[arg-type]
                    loop(at + 1, inner, item if isinstance(item, One) else None, visit, ordered)

            if items.groups:
                items.groups(take)
            else:
                items.each(take, ordered)

        found = lists.derived(b, lambda visit, ordered: loop(0, self, None, visit, ordered), 1)
        return replace(found, most=math.prod(sizes))
