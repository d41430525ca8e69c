"""A ruleset's expressions in English, for those who play it from paper."""

from __future__ import annotations

import ast
from collections.abc import Callable, Mapping

from tabletop.engine.game import Game
from tabletop.errors import LoadError
from tabletop.language.symbols.expression_parser import parse
from tabletop.phrases import listed, plural
from tabletop.source.nodes import Node

_SIGNS: dict[type[ast.AST], str] = {
    ast.Add: "plus",
    ast.Sub: "minus",
    ast.Mult: "times",
    ast.FloorDiv: "divided by",
    ast.Div: "divided by",
    ast.Mod: "modulo",
    ast.Eq: "is",
    ast.NotEq: "is not",
    ast.Lt: "is less than",
    ast.LtE: "is at most",
    ast.Gt: "is more than",
    ast.GtE: "is at least",
    ast.In: "is in",
    ast.NotIn: "is not in",
}
_PEOPLE = {
    "you": "you",
    "everyone": "each player",
    "players": "the players",
    "all_players": "all the players",
    "others": "each other player",
    "active": "the player in turn",
    "player_count": "the number of players",
}
_OWNERS = {"it": "its", "they": "their", "you": "your"}
_SUMMARIES = {"sum": "total", "max": "highest", "min": "lowest"}

Names = Mapping[str, str]  # what the items of the loops around are called


class PlainWords:
    def __init__(self, game: Game) -> None:
        symbols = game.ruleset.symbols
        self._noun, self._values = game.look.outline, game.options
        self._zones = {zone.family or zone.name: zone for zone in symbols.zones}
        self._own = {name for name, one in symbols.variables.items() if one.per == "player"}
        self._words = {str(value) for design in game.cards for value in design.traits.values()}
        self._words |= {word for one in symbols.variables.values() for word in one.type.words}

    def value(self, node: Node) -> str:
        if isinstance(node.value, dict):
            return listed([f"{self.value(n)} {_spaced(key)}" for key, n in node.entries.items()])
        if isinstance(node.value, list):
            return listed([*map(self.value, node.items)])
        return _put(self._value, node)

    def condition(self, node: Node) -> str:
        return _put(self._condition, node)

    def settled(self, node: Node) -> bool | None:
        """Whether a condition holds, if the options alone decide that."""
        return self._settled(parse(node))

    def _settled(self, tree: ast.expr) -> bool | None:
        match tree:
            case ast.Name(name) if name in self._values:
                return bool(self._values[name])
            case ast.UnaryOp(ast.Not(), inner) if (holds := self._settled(inner)) is not None:
                return not holds
            case ast.Compare(ast.Name(name), [ast.Eq() | ast.NotEq() as sign], [ast.Name(word)]):
                if isinstance(value := self._values.get(name), str) and word not in self._values:
                    return (value == word) == isinstance(sign, ast.Eq)
            case ast.BoolOp(ast.And(), parts) if False in map(self._settled, parts):
                return False
        return None

    def _is_a_zone(self, tree: ast.expr) -> bool:
        return getattr(tree, "id", getattr(tree, "attr", "")) in self._zones

    def _condition(self, tree: ast.expr, names: Names, *, holds: bool = True) -> str:
        match tree:
            case ast.UnaryOp(ast.Not(), inner):
                return self._condition(inner, names, holds=not holds)
            case _ if self._is_a_zone(tree):
                return f"{self._value(tree, names)} is {'not ' * holds}empty"
            case ast.Name(name) | ast.Attribute(attr=name):
                return f"“{_spaced(name)}” {'applies' if holds else 'does not apply'}"
            case _ if not holds:
                return f"it is not so that {self._condition(tree, names)}"
            case ast.BoolOp(join, parts):
                between = " and " if isinstance(join, ast.And) else ", or "
                idle = isinstance(join, ast.And)  # what a part is, if it makes no difference
                open_parts = [part for part in parts if self._settled(part) != idle] or parts
                return between.join(self._condition(part, names) for part in open_parts)
            case ast.Compare(left, signs, rights):
                pairs = zip([left, *rights], signs, rights, strict=False)
                return " and ".join(self._joined(*pair, names) for pair in pairs)
            case ast.Call(ast.Name("all" | "any" as how), [ast.GeneratorExp() as loop]):
                inner_names, among = self._loop(loop, names)
                claim = self._condition(loop.elt, inner_names)
                return f"for {'each' if how == 'all' else 'one'} of {among}, {claim}"
        return self._value(tree, names)

    def _joined(self, left: ast.expr, sign: ast.AST, right: ast.expr, names: Names) -> str:
        def side(part: ast.expr) -> str:
            is_grouped = isinstance(part, ast.BinOp) and isinstance(sign, ast.Mult | ast.FloorDiv)
            return f"({self._value(part, names)})" if is_grouped else self._value(part, names)

        return f"{side(left)} {_SIGNS.get(type(sign), 'and')} {side(right)}"

    def _value(self, tree: ast.expr, names: Names) -> str:
        match tree:
            case ast.Name(name):
                return names.get(name) or self._name(name)
            case ast.Attribute(owner, name):
                whose = self._value(owner, names)
                ending = "'" if whose.endswith("s") else "'s"
                return f"{_OWNERS.get(whose, whose + ending)} {self._title(name)}"
            case ast.BinOp(left, sign, right):
                return self._joined(left, sign, right, names)
            case ast.UnaryOp(ast.USub(), inner):
                return f"minus {self._value(inner, names)}"
            case ast.IfExp(test, then, otherwise):
                first, second = self._value(then, names), self._value(otherwise, names)
                return f"{first} if {self._condition(test, names)}, or else {second}"
            case ast.Call(ast.Name(name), arguments) if name not in ("all", "any"):
                return self._call(name, arguments, names)
            case ast.GeneratorExp():
                inner_names, among = self._loop(tree, names)
                each = self._value(tree.elt, inner_names)
                return among if each in ("it", "they") else f"{each}, for each of {among}"
            case ast.List(items) | ast.Tuple(items):
                return listed([self._value(item, names) for item in items])
            case ast.Subscript(family, key):
                return f"{self._value(family, names)} for {self._value(key, names)}"
            case ast.BoolOp() | ast.Compare() | ast.UnaryOp(ast.Not()):
                return self._condition(tree, names)
            case ast.Constant(value):
                return str(value)
        return _spaced(ast.unparse(tree))

    def _name(self, name: str) -> str:
        if name in self._values:
            return _spaced(str(self._values[name]))
        if name in self._words or name in _PEOPLE:
            return _PEOPLE.get(name, _spaced(name))
        is_own = name in self._own or (name in self._zones and self._zones[name].per != "game")
        return f"{'your' if is_own else 'the'} {self._title(name)}"

    def _title(self, name: str) -> str:
        zone = self._zones.get(name)
        return zone.title if zone and not zone.family else _spaced(name)

    def _call(self, name: str, arguments: list[ast.expr], names: Names) -> str:
        match name, arguments:
            case "count", [ast.GeneratorExp() as loop] if not isinstance(loop.elt, ast.Name):
                inner_names, among = self._loop(loop, names)
                test = self._condition(loop.elt, inner_names)
                return f"the number of {among.removeprefix('the ')} where {test}"
            case "count", [counted]:
                return f"the number of {self._items(counted, names).removeprefix('the ')}"
            case "sum" | "max" | "min", [ast.Attribute(items, trait)]:
                return f"the {_SUMMARIES[name]} {_spaced(trait)} of {self._items(items, names)}"
        given = listed([self._value(argument, names) for argument in arguments])
        return f"the {_SUMMARIES.get(name, _spaced(name))} of {given}"

    def _items(self, tree: ast.expr, names: Names) -> str:
        words = self._value(tree, names)
        return f"the {plural(self._noun)} in {words}" if self._is_a_zone(tree) else words

    def _loop(self, loop: ast.GeneratorExp, names: Names) -> tuple[Names, str]:
        """What its items are called inside it, and the words for all of them."""
        found = []
        for part in loop.generators:
            are_people = ast.unparse(part.iter) in _PEOPLE
            among = "the players" if are_people else self._items(part.iter, names)
            names = {**names, ast.unparse(part.target): "they" if are_people else "it"}
            tests = " and ".join(self._condition(test, names) for test in part.ifs)
            found.append(among + f" where {tests}" * bool(tests))
        return names, listed(found)


def _put(into_words: Callable[[ast.expr, Names], str], node: Node) -> str:
    """What is no expression, such as `2 wood`, stands as it is written."""
    try:
        return into_words(parse(node), {})
    except (LoadError, RecursionError):
        return _spaced(node.text)


def _spaced(name: str) -> str:
    return name.replace("_", " ")
