"""`copies_ability` and `blanks`: the procedures that give the ability that a card has in force."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy

from tabletop import ir
from tabletop.errors import mistake
from tabletop.ir import CARD, NUMBER, PLAYER, TRUTH, Const, Expr, Local
from tabletop.ir.folding import NIL, ONE, ZERO, exists, op
from tabletop.language.lower import expressions, lists, names, zones
from tabletop.language.lower.builder import Builder, Probe
from tabletop.language.lower.in_force import SETTLING, own_ability
from tabletop.language.symbols import expression_parser
from tabletop.language.symbols.scopes import Many, One, Scope
from tabletop.language.symbols.symbols import Overrides, Part, Sight
from tabletop.source.nodes import Node

COPIES, BLANKS = "copies_ability", "blanks"
_HIDDEN = NIL  # what a key gives, to those who must go by what is public, if it reads anything else


def keys_of(b: Builder, part: Part) -> list[str]:
    """Which of the two keys an ability has. A game's own formula of either name comes first."""
    return [key for key in (COPIES, BLANKS) if key in part.body and key not in b.symbols.formulas]


def declare(b: Builder) -> None:
    """Make the tables, if any card has either key."""
    abilities = b.symbols.abilities
    having = {
        key: frozenset(
            index
            for index, parts in enumerate(abilities)
            if any(key in keys_of(b, part) for part in parts)
        )
        for key in (COPIES, BLANKS)
    }
    for index in sorted(having[COPIES]):
        with b.recovering():
            _check_alone(b, abilities[index])
    if any(having.values()):
        b.symbols.overrides = Overrides(having[COPIES], having[BLANKS])


def _check_alone(b: Builder, parts: tuple[Part, ...]) -> None:
    body = next(part.body for part in parts if COPIES in part.body)
    if len(parts) > 1 or body.entries.keys() & {BLANKS, "when", *b.symbols.formulas}:
        message = "a card that copies a whole ability can have no other"
        raise mistake("misplaced", body[COPIES].named_at, message, "put the rest on another card")


def lower(b: Builder) -> None:
    """Write each ability's keys, and the procedures that apply them."""
    if (overrides := b.symbols.overrides) is None:
        return
    for sight in (Sight.ALL, Sight.PUBLIC):
        for parts in b.symbols.abilities:
            overrides.copies[sight].procs.append(_key(b, COPIES, parts, sight))
            overrides.blanks[sight].procs.append(_key(b, BLANKS, parts, sight))
    for sight, table in overrides.in_force.items():
        table.procs.append(_InForce(b, overrides, sight).write())


def _key(b: Builder, key: str, parts: tuple[Part, ...], sight: Sight) -> ir.Proc | None:
    """The ability that `this` copies, or 0; or whether it blanks `that`."""
    if not (due := [part for part in parts if key in keys_of(b, part)]):
        return None
    this, you, that = b.local(CARD), b.local(PLAYER), b.local(CARD)
    given = {"this": One(CARD, this, public=True, found="zone")}
    with b.capture() as body:
        result = b.local(NUMBER, ZERO)
        for part in due:
            scope = Scope(you, {**part.blanks, **given}, formulas=Const(SETTLING))
            hidden = b.local(TRUTH, ZERO)
            with b.recovering(), b.nested(part.body[key].span), b.block() as done:
                b.spend(Const(ir.LAP))
                with b.purely(None if sight is Sight.ALL else Probe(done, hidden, fresh=True)):
                    if key == COPIES:
                        _copy_first(b, part.body[key], scope, result)
                    else:
                        with b.when(_lists(b, part.body[key], scope, that)):
                            b.set(result, ONE)
            with b.when(op("and", hidden, op("not", result))):
                b.set(result, _HIDDEN)
    return ir.Proc((this, you) if key == COPIES else (this, you, that), body, result)


def _copy_first(b: Builder, node: Node, scope: Scope, result: Local) -> None:
    with b.block() as found:

        def take(card: One) -> None:
            with b.when(lists.is_there(card)):
                b.set(result, own_ability(b, names.read_card(b, card)))
                b.leave(found)

        expressions.many(b, node, scope, CARD).each(take, True)


def _lists(b: Builder, node: Node, scope: Scope, card: Expr) -> Expr:
    """Whether an expression's cards include this one."""
    with b.capture():
        expressions.many(b, node, scope, CARD)
    while meant := _named_by(b, node, scope):
        node, scope = meant, scope.apart()
    if isinstance(node.value, str):
        inner = scope.child(that=One(CARD, card, found="zone"))
        found = expressions.part(b, node, _only_that(expression_parser.parse(node)), inner, CARD)
        if isinstance(found, Many) and found.type == ir.ZONE:
            found = zones.cards_in(b, found)
    else:
        found = expressions.many(b, node, scope, CARD)
    return lists.contains(b, lists.as_many(b, found), One(CARD, card))


def _named_by(b: Builder, node: Node, scope: Scope) -> Node | None:
    """The expression of a place or a term, if this is only its name."""
    name, symbols = node.value if isinstance(node.value, str) else "", b.symbols
    if name in scope.names:
        return meaning if isinstance(meaning := scope.names[name], Node) else None
    if name in symbols.places:
        return symbols.places[name]["is"]
    return symbols.terms[name].body if name in symbols.terms else None


def _only_that(tree: ast.expr) -> ast.expr:
    """A list whose filters try no card but `that`, so that a hidden one beside it is not read."""
    tree = copy(tree)  # parsed trees are shared
    match tree:
        case ast.BinOp():
            tree.left, tree.right = _only_that(tree.left), _only_that(tree.right)
        case ast.IfExp():
            tree.body, tree.orelse = _only_that(tree.body), _only_that(tree.orelse)
        case ast.List() | ast.Tuple():
            tree.elts = list(map(_only_that, tree.elts))
        case ast.GeneratorExp(ast.Name(name) as item) | ast.ListComp(ast.Name(name) as item):
            *outer, last = tree.generators
            if isinstance(last.target, ast.Name) and last.target.id == name:
                that = ast.copy_location(ast.Name("that", ast.Load()), item)
                same = ast.copy_location(ast.Compare(item, [ast.Eq()], [that]), item)
                clause = ast.comprehension(last.target, _only_that(last.iter), [same, *last.ifs], 0)
                tree.generators = [*outer, clause]
    return tree


class _InForce:
    """Writes what gives a card's ability in force; or for a probe, whether that reads a secret."""

    def __init__(self, b: Builder, overrides: Overrides, sight: Sight) -> None:
        self.b, self.overrides, self.sight = b, overrides, sight
        self.keys = Sight.ALL if sight is Sight.ALL else Sight.PUBLIC
        self.card, self.you, self.hidden = b.local(CARD), b.local(PLAYER), b.local(TRUTH)

    def write(self) -> ir.Proc:
        b = self.b
        with b.capture() as body, b.purely():
            b.set(self.hidden, ZERO)
            ability = b.local(NUMBER, own_ability(b, self.card))
            kind = b.local(NUMBER, op("kind", op("where", self.card)))
            # The box is out of the game, and a shuffled zone's cards lie in no order.
            shuffled = b.table("shuffled", lambda: [0] * len(b.symbols.zones))
            with b.when(op("and", kind, op("not", ir.Load(shuffled, kind)))):
                self._copy(self.card, ability)
                with b.when(ability if self.overrides.blankers else ZERO), b.block() as done:
                    self._each_peer(kind, lambda peer: self._blank(peer, ability, done))
        result = self.hidden if self.sight is Sight.PROBE else ability
        return ir.Proc((self.card, self.you), body, result)

    def _among(self, name: str, indexes: frozenset[int], ability: Expr) -> Expr:
        count = len(self.b.symbols.abilities)
        table = self.b.table(name, lambda: (index in indexes for index in range(count)))
        return ir.Load(table, ability) if indexes else ZERO

    def _call(self, table: ir.ProcTable, ability: Expr, this: Expr, *more: Expr) -> Local:
        b = self.b
        owner, found = b.local(PLAYER, op("owner", op("where", this))), b.local(NUMBER)
        you = op("select", op("lt", owner, 0), self.you, owner)
        b.emit(ir.Call(table, ability, (this, you, *more), found))
        with b.when(op("eq", found, _HIDDEN)):
            b.set(self.hidden, ONE)
            b.set(found, ZERO)
        return found

    def _copy(self, card: Expr, ability: Local) -> None:
        """A copier with nothing to copy keeps its own ability, which does nothing else."""
        b, copiers = self.b, self.overrides.copiers
        with b.when(self._among("copiers", copiers, ability)):
            found = self._call(self.overrides.copies[self.keys], ability, card)
            with b.when(op("and", found, op("not", self._among("copiers", copiers, found)))):
                b.set(ability, found)

    def _blank(self, peer: Expr, ability: Local, done: int) -> None:
        b, overrides = self.b, self.overrides
        with self._if_it_counts(peer):
            theirs = b.local(NUMBER, own_ability(b, peer))
            self._copy(peer, theirs)
            with b.when(self._among("blankers", overrides.blankers, theirs)):  # noqa: SIM117
                with b.when(self._call(overrides.blanks[self.keys], theirs, peer, self.card)):
                    b.set(ability, ZERO)
                    b.leave(done)

    @contextmanager
    def _if_it_counts(self, card: Expr) -> Iterator[None]:
        with self.b.capture() as counted:
            yield
        seen = ONE if self.sight is Sight.ALL else op("public", card)
        self.b.branch(seen, counted, [ir.Set(self.hidden, ONE)])

    def _each_peer(self, kind: Expr, visit: Callable[[Expr], None]) -> None:
        """Visit the cards in every zone that has the name of this kind, or of its family."""
        b = self.b
        kinds = [b.symbols.kinds_named(zone.family or zone.name) for zone in b.symbols.zones]
        first = ir.Load(b.table("first of name", lambda: (k.start for k in kinds)), kind)
        stop = ir.Load(b.table("last of name", lambda: (k.stop for k in kinds)), kind)
        with b.counting(stop, first) as each, b.counting(lists.owners_of(b, each)) as owner:
            zone = b.local(NUMBER, op("zone", each, owner))
            with b.visiting(zone, CARD) as card, b.when(exists(card)):
                visit(card)
