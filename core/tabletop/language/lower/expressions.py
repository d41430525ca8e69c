"""Typing expressions and lowering them to IR."""

from __future__ import annotations

import ast
import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, cast

from tabletop import ir
from tabletop.did_you_mean import Advice, Suggestion, suggest
from tabletop.errors import LoadError, Span, mistake
from tabletop.ir import CARD, NOTHING, NUMBER, TEXT, TRUTH, ZONE, Const, Expr, Stmt, Type
from tabletop.ir.folding import ONE, ZERO, op
from tabletop.language.lower import groups, lists, moments, names, subscripts, zones
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.comparisons import Side, compare
from tabletop.language.lower.plugin_calls import call_plugin
from tabletop.language.lower.registry import Builtin
from tabletop.language.lower.values import bind, expect, is_zone_or_none, truthy, whole_zone
from tabletop.language.symbols import expression_parser
from tabletop.language.symbols.literals import word_in
from tabletop.language.symbols.scopes import (
    Ambiguous,
    Broken,
    Many,
    One,
    Scope,
    TraitName,
    Value,
    Visit,
)
from tabletop.language.symbols.symbols import Definition
from tabletop.source.nodes import Node

_ARITHMETIC: dict[type, ir.OpName] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
}
_OPEN_RANGE = re.compile(r"([0-9]{1,18})[-–]([^\W\d][\w.]*(?:\([\w.]*\))?)")
_PICKS = ("first", "last", "nth")  # of several zones, these can give one
_TALLIES = ("count", "sum", "any", "all")  # these go through their list at once, and keep nothing


def _quoted(tree: ast.expr) -> list[str]:
    """The words, if an expression only lists quoted words or picks among them."""
    match tree:
        case ast.Constant(value=str(word)):
            return [word]
        case ast.IfExp():
            found = [_quoted(tree.body), _quoted(tree.orelse)]
        case ast.List() | ast.Tuple():
            found = list(map(_quoted, tree.elts))
        case _:
            return []
    return [word for words in found for word in words] if all(found) else []


def _is_condition(tree: ast.expr) -> bool:
    negated = isinstance(tree, ast.UnaryOp) and isinstance(tree.op, ast.Not)
    return negated or isinstance(tree, ast.Compare | ast.BoolOp)


def value(b: Builder, node: Node, scope: Scope, like: Type | None = None) -> Value:
    """Lower an expression. `like` is the type expected, which settles what a bare word means."""
    with b.nested(node.span):
        data = node.value
        if isinstance(data, list):
            like = like or _all_resources(b, [str(item.value) for item in data], scope)
            return lists.listing(b, [value(b, item, scope, like) for item in data])
        if isinstance(data, bool):
            return One(TRUTH, Const(int(data)))
        if like and not node.text.isidentifier() and (word := word_in(like, node.text)):
            return word
        return _Reader(b, node, scope).read(expression_parser.parse(node), like)


def part(b: Builder, node: Node, tree: ast.expr, scope: Scope, like: Type | None = None) -> Value:
    """Lower one part of an expression that is already parsed."""
    return _Reader(b, node, scope).read(tree, like)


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
    if type == CARD and isinstance(found, Many) and found.type == ZONE:
        found = zones.cards_in(b, found)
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
    if dashed := open_range(b, node, "write numbers({}, {})"):
        low, high = (b.keep(NUMBER, number(b, end, scope)) for end in dashed)
        return lists.numbers(b, low, high)
    return lists.as_many(b, value(b, node, scope))


def open_range(b: Builder, node: Node, other_way: str) -> tuple[Node, Node] | None:
    """The ends of something like `0-mana`. Format 1 reads that as a subtraction."""
    found = _OPEN_RANGE.fullmatch(node.value.strip()) if isinstance(node.value, str) else None
    if found is None:
        return None
    if b.symbols.format == 1:
        purpose = f"for a range, or {other_way.format(*found.groups())}"
        b.trap(node.span, "this is a subtraction, not a range", purpose)
        return None
    low, high = (
        Node(found[n], expression_parser.within(node, found.start(n), len(found[n])))
        for n in (1, 2)
    )
    return low, high


def _all_resources(b: Builder, words: list[str], scope: Scope) -> Type | None:
    """`[wood, clay]` lists resources, not the amounts that one holds of them."""
    type = b.symbols.word_lists.get("resource")
    return type if type and words and set(words) <= set(type.words) - scope.names.keys() else None


def zone(b: Builder, node: Node, scope: Scope) -> tuple[Expr, frozenset[int]]:
    """Lower an expression that must name a whole zone."""
    return whole_zone(b, value(b, node, scope, ZONE), node.span)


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
        outer = self.b.nest(expression_parser.span_of(self.node, tree))
        try:
            return zones.opened(self.b, self.any_value(tree, like or self.likely_type(tree)))
        finally:
            self.b.unnest(outer)

    def likely_type(self, tree: ast.expr) -> Type | None:
        """Quoted words to pick among are texts, unless all are values of the first one's trait."""
        if not isinstance(tree, (ast.IfExp, ast.List, ast.Tuple)):
            return None
        if not (said := _quoted(tree)):
            listed = [getattr(item, "id", "") for item in getattr(tree, "elts", ())]
            return _all_resources(self.b, listed, self.scope)
        types = [type for type in names.word_types(self.b) if said[0] in type.words]
        return None if types and all(word_in(types[0], word) for word in said) else TEXT

    def any_value(self, tree: ast.expr, like: Type | None) -> Value:
        match tree:
            case ast.Name():
                return self.name(tree.id, like)
            case ast.Constant():
                return self.constant(tree.value, like)
            case ast.Attribute():
                return names.attribute(self.b, self.read(tree.value), tree.attr, self.scope)
            case ast.Subscript():
                return self.subscript(tree)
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
        hint = "write a list in square brackets" if isinstance(tree, ast.Set) else ""
        if isinstance(tree, ast.Call) and isinstance(tree.func, ast.Attribute):
            given = ", ".join(map(ast.unparse, [tree.func.value, *tree.args]))
            hint = f"write {tree.func.attr}({given})"
        raise mistake("expression-syntax", self.b.span, "this is not part of the language", hint)

    def subscript(self, tree: ast.Subscript) -> Value:
        whole, index = self.read(tree.value), partial(self.read, tree.slice)
        return subscripts.subscript(self.b, whole, ast.unparse(tree.slice), index, self.scope)

    def one(self, tree: ast.expr, type: Type) -> Expr:
        return expect(self.read(tree, type), type, self.span(tree)).expr

    def listed(self, tree: ast.expr) -> Value:
        """What comes after `in`. A pick called `resource` does not hide the list of them."""
        name = tree.id if isinstance(tree, ast.Name) else ""
        picked = self.scope.names.get(name)
        if isinstance(picked, One) and picked.type.words and picked.type.name == name:
            return lists.numbers(self.b, ZERO, Const(len(picked.type.words) - 1), picked.type)
        return self.read(tree)

    def test(self, tree: ast.expr) -> Expr:
        return truthy(self.b, self.read(tree), self.span(tree))

    def constant(self, data: object, like: Type | None) -> Value:
        if isinstance(data, bool) or data is None:
            return self.name(str(data).lower(), None)
        if isinstance(data, str) and self.is_text(data, like):
            return One(TEXT, Const(self.b.text(ir.Text((data,)))))
        if isinstance(data, str) or (isinstance(data, int) and like and like.words):
            return self.word(str(data), like)
        if isinstance(data, int) and data < 2**63:
            return One(NUMBER, Const(data))
        raise mistake("bad-value", self.b.span, "only whole numbers of up to 18 digits can be used")

    def is_text(self, quoted: str, like: Type | None) -> bool:
        if like:
            return like == TEXT
        return not any(quoted in type.words for type in names.word_types(self.b))

    def word(self, word: str, like: Type | None) -> One:
        """A value of a trait or an option, or a card's name."""
        if like and like.words:
            if found := word_in(like, word):
                return found
            hint: Advice = suggest(word, like.words) or suggest(
                word, names.known_names(self.b, self.scope)
            )
            message = f'no {like.name} is called "{word}"'
            if self.b.symbols.is_cost(like):
                message = f'"{word}" is not {like} that any card has'
            raise mistake("unknown-name", self.b.span, message, hint)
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
        if isinstance(meaning, Ambiguous):
            message = f'"{name}" could be "{meaning.called}", or the {name} that came before it'
            hint = f"write {meaning.called}, or name the earlier one too, with `as` or `let`"
            raise mistake("duplicate", b.span, message, hint)
        if isinstance(meaning, TraitName):
            raise mistake(
                "wrong-type", b.span, f'"{name}" names a trait', f"read it from a card: this.{name}"
            )
        if isinstance(meaning, Node):
            with unfolding(b, f"{name} ({meaning.span})" if name in self.scope.names else name):
                return value(b, meaning, self.scope.apart(), like)
        if meaning is not None:
            held = meaning.expr if isinstance(meaning, One) else meaning.local or meaning.zone
            held = meaning.family[1] if isinstance(meaning, Many) and meaning.family else held
            if isinstance(held, ir.Local) and held.known_to:
                b.read_hidden(held.known_to)
            return meaning
        if like and name in like.words:
            return self.word(name, like)
        if name in symbols.terms:
            return self.term(name, symbols.terms[name], [], like)
        if found := names.declared(b, name, self.scope.you):
            return found
        trait = symbols.traits.get(name)
        if (type := trait.type if trait else symbols.word_lists.get(name)) and type.words:
            return lists.numbers(b, ZERO, Const(len(type.words) - 1), type)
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
            kinds = (
                [CARD, ir.PLAYER] if symbols.formulas[name].about_player else [CARD] * len(params)
            )
            given = zip(tree.args, kinds, strict=True)
            cards = [expect(self.read(arg), kind, self.span(arg)) for arg, kind in given]
            return names.formula(b, name, cards[0], [card.expr for card in cards[1:]], self.scope)
        entry = symbols.words.functions.get(name)
        if entry is None:
            known = [*symbols.terms, *symbols.formulas, *symbols.words.functions]
            known = [key for key in known if key.isidentifier()]
            hint = Suggestion(name, "count") if name == "len" else suggest(name, known)
            raise mistake(
                "unknown-name", self.span(tree.func), f'no function is called "{name}"', hint
            )
        if isinstance(entry.word, Builtin) and entry.word.about_moment:
            return entry.word.apply(b, self.ability_and_moment(tree, entry.word), b.span)
        read = self.tallied if name in _TALLIES and isinstance(entry.word, Builtin) else self.read
        args = [read(arg) for arg in tree.args]
        if not isinstance(word := entry.word, Builtin):
            symbols.note_use(entry)
            args = [self.had(arg, part) for arg, part in zip(args, tree.args, strict=True)]
            return call_plugin(b, entry, args, self.scope.you)
        if not word.least <= len(args) <= word.most:
            raise mistake(
                "wrong-type",
                b.span,
                f"{name} cannot take {len(args)} values",
                f"as in {word.example}",
            )
        if isinstance(first := args[0], Many) and first.zones and (like == ZONE or first.family):
            args[0] = first.zones if name in _PICKS else first
        elif isinstance(first, One) and symbols.is_cost(first.type) and len(args) == 1:
            args[0] = subscripts.spelt_out(b, first)
        return word.apply(b, args, b.span)

    def tallied(self, tree: ast.expr) -> Value:
        """A list whose loop is written straight away."""
        if not isinstance(tree, ast.GeneratorExp):
            return self.read(tree)
        with self.b.nested(self.span(tree)):
            return self.comprehension(tree.elt, tree.generators, tallied=True)

    def ability_and_moment(self, tree: ast.Call, word: Builtin) -> list[Value]:
        match tree.args:
            case [first, ast.Name(id=name) | ast.Constant(value=str(name)) as second]:
                blank = self.scope.names.get(name)
            case _:
                message = f"{word.name} takes a card and a moment's name"
                raise mistake("wrong-type", self.b.span, message, f"as in {word.example}")
        if isinstance(blank, Broken):
            raise LoadError([])
        if isinstance(blank, One) and isinstance(blank.expr, Const) and blank.type.words:
            name = blank.type.words[blank.expr.value]
        moments.mention(self.b, Node(name, self.span(second)))
        card = expect(self.read(first), CARD, self.span(first))
        ability = names.attribute(self.b, card, "ability", self.scope.apart())
        return [ability, One(Type("word", (name,)), ZERO)]

    def had(self, found: Value, tree: ast.expr) -> Value:
        """The value, which if it is a number must not be one that a card lacks."""
        is_number = isinstance(found, One) and found.type == NUMBER
        return expect(found, NUMBER, self.span(tree)) if is_number else found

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
            if left.type == right.type == groups.GROUP:
                return groups.joined(self.b, [left, right])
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
        if len(tree.ops) == 1:
            return One(TRUTH, self.compare(tree.left, tree.ops[0], tree.comparators[0]))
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
        sides = Side(left, self.span(first)), Side(right, self.span(second))
        return compare(self.b, sign, *sides)

    def either(self, tree: ast.IfExp, like: Type | None) -> Value:
        b, chosen = self.b, self.test(tree.test)
        with b.capture() as then:
            yes = self.read(tree.body, like)
        with b.capture() as otherwise:
            no = self.read(tree.orelse, like or yes.type)
        if NOTHING in (yes.type, no.type) and is_zone_or_none(yes) and is_zone_or_none(no):
            yes, no = (
                side if isinstance(side, One) else expect(side, ZONE, b.span) for side in (yes, no)
            )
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
        chosen = b.keep(TRUTH, chosen)
        b.branch(chosen, sides[0][0], sides[1][0])
        if yes.type == no.type == groups.GROUP:
            return groups.either(b, chosen, yes, no)
        both = lists.joined(b, [yes, no])
        if yes.zone and no.zone:
            return lists.zone_of(b, op("select", chosen, yes.zone, no.zone), yes.kinds | no.kinds)

        def each(visit: Visit, ordered: bool) -> None:
            with b.when(chosen):
                yes.each(visit, ordered)
            with b.when(op("not", chosen)):
                no.each(visit, ordered)

        return replace(both, each=each)

    def comprehension(
        self, element: ast.expr, clauses: list[ast.comprehension], *, tallied: bool = False
    ) -> Many:
        """Its loop is first written and thrown away, to learn what it holds and what it reads.

        That doubles the work at each level. If it is `tallied`, the real loop follows at once and
        shows all that it reads, so the first leaves out the conditions.
        """
        b, sizes, unique = self.b, [1] * len(clauses), [False]
        sifting = not tallied

        def loop(
            at: int,
            reader: _Reader,
            item: Value | None,
            visit: Callable[[Value], None],
            ordered: bool,
        ) -> None:
            if at == len(clauses):
                return _element(b, reader.read(element), item, visit)
            clause = clauses[at]
            if not isinstance(target := clause.target, ast.Name) or clause.is_async:
                raise mistake(
                    "expression-syntax", self.span(clause.target), "one name is needed after `for`"
                )
            items = reader.listed(clause.iter)
            if not isinstance(items, Many):
                raise mistake(
                    "wrong-type", self.span(clause.iter), f"this is {items}, where a list is needed"
                )
            sizes[at] = max(items.most, items.zones.most if items.zones else 0)
            is_itself = isinstance(element, ast.Name) and element.id == target.id
            unique[0] = len(clauses) == 1 and is_itself and items.unique

            def take(item: Value) -> None:
                item = bind(b, item)
                inner = _Reader(b, self.node, reader.scope.child(**{target.id: item}))
                tests = [lambda part=part: inner.test(part) for part in clause.ifs if sifting]
                with b.when(inner.chain("and", tests).expr if tests else ONE):  # type: ignore[arg-type]
                    loop(at + 1, inner, item, visit, ordered)

            with _minding_families(items, target.id):
                return items.groups(take) if items.groups else items.each(take, ordered)

        def each(visit: Visit, ordered: bool) -> None:
            loop(0, self, None, cast(Any, visit), ordered)

        samples: list[Value] = []
        if tallied and _is_condition(element):
            samples.append(One(TRUTH, ZERO))
        else:
            with b.capture():
                loop(0, self, None, samples.append, False)
        sifting = True
        if isinstance(samples[0], Many):
            return groups.of(
                b, lambda take: loop(0, self, None, cast(Any, take), True), math.prod(sizes)
            )
        sample = lists.like_all(b, cast(list[One], samples))
        return Many(sample, each, math.prod(sizes), unique=unique[0])


@contextmanager
def _minding_families(items: Many, name: str) -> Iterator[None]:
    """A value of the wrong kind here most likely comes of taking a family's zones for cards."""
    try:
        yield
    except LoadError as error:
        if not items.family:
            raise
        family = items.family[0]
        hint = f'"{name}" is a zone of "{family}"; for its cards: for z in {family} for {name} in z'
        raise LoadError(
            replace(p, advice=hint) if p.code == "wrong-type" else p for p in error.problems
        ) from None


def _element(b: Builder, found: Value, item: Value | None, visit: Callable[[Value], None]) -> None:
    """Add what a `for` gave for an item to its list. A zone is one value, and a list one group."""
    if isinstance(found, Many) and not found.zone:
        return visit(found)
    one = lists.zone_value(found) if isinstance(found, Many) else found
    if isinstance(item, Many) and item.zone:
        item = lists.zone_value(item)
    source, group = (None, item) if isinstance(item, Many) else (item, None)
    return lists.visit_if_had(b, replace(one, source=source, group=group), visit)
