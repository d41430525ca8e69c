"""Showing which words of a ruleset really ran, with counters that are variables of the game.

A word is a verb (`draw`), one of its keys (`draw.pick`), a key's fixed value (`draw.pick=top`), a
key of any step (`else`) or a function (`abs()`). A counter goes up only where its words are sure
to have done their work:

- for a step that holds others, at the end of those: so a `choose` counts once something is chosen;
- for any other step, just before it, if it has cards or players to act on;
- for a function, just before its value is mixed into `digest`, if no condition can skip the call.
"""

import ast
import copy

from tabletop import Step
from tabletop.builtin_plugin import tabletop_functions, tabletop_steps
from tabletop.language.lower import registry
from tabletop.language.lower.macros import macro_schema

ANY_STEP = (*registry.ANY_STEP, "log")
_DECLARED = {verb.name: verb for verb in tabletop_steps()}
_SCHEMAS = {n: macro_schema(v) if isinstance(v, Step) else v.schema for n, v in _DECLARED.items()}
VERBS = sorted(_DECLARED)
FUNCTIONS = sorted(function.name for function in tabletop_functions())

# When a step has something to act on. The blanks are its keys, and `it` is the verb's own.
_NEEDS = {
    **dict.fromkeys(("move", "reveal", "conceal", "peek", "show", "tell"), "count([{it}]) > 0"),
    **dict.fromkeys(("pass_on", "skip", "attach"), "count([{it}]) > 0"),
    **dict.fromkeys(("shuffle", "cut", "sort"), "count({it}) > 1"),
    "draw": "{it} > 0 and any({where} for card in {from})",
    "draw_up_to": "{it} > count({to}) and count({from}) > 0",
    "search": "any({where} for card in {it})",
    "deal": "{it} > 0 and count({from}) > 0",
    "swap": "count([{it}, {with}]) == 2",
    "eliminate": "not all([{it}].out)",
    "restore": "any([{it}].out)",
    "resolve": "any([{from}].acts)",
    "resolve_waiting": "any(c.acts and not c.face_up for c in box + [{from}])",
    "stop_waiting": "any(c.acts and not c.face_up for c in box + [{from}])",
    "copy": "any(c.acts and c.face_up and c != this for c in {it})",
}
_LEFT_OUT = {"where": "true", "with": "top(box)"}
_FOR_EVERYONE = ("deal", "pass_on")


def topic(number):
    """A verb and a function for a ruleset to be about. Counting up goes through them all."""
    return VERBS[number % len(VERBS)], FUNCTIONS[number % len(FUNCTIONS)]


def all_words():
    return set().union(*map(words_of, VERBS + FUNCTIONS))


def words_of(name):
    """Every word that belongs to a built-in function or verb. The keys of any step are `do`'s."""
    return {f"{name}()"} if name in FUNCTIONS else _words_of_verb(name)


def _words_of_verb(verb):
    words = {verb, *(ANY_STEP if verb == "do" else ())}
    for key, schema in _SCHEMAS[verb]["properties"].items():
        if _is_own(verb, key):
            words |= {f"{verb}.{key}", *(f"{verb}.{key}={v}" for v in schema.get("enum", ()))}
    return words - {f"{verb}.{verb}"}


def marked(rules):
    """A ruleset with counters added, and the words that each counter stands for."""
    rules, markers = copy.deepcopy(rules), _Markers()
    abilities = [ability for card in rules["cards"] for ability in card["ability"]]
    for holder in {id(holder): holder for holder in abilities + rules["triggers"]}.values():
        if "do" in holder:
            holder["do"] = markers.block(holder["do"])
    rules["play"] = markers.block(rules["play"])
    rules["variables"] |= {name: {"start": 0, "shown": False} for name in markers.words}
    return rules, markers.words


def sure_calls(expression):
    """The functions that are called whenever this expression is worked out."""

    def visit(tree):
        match tree:
            case ast.Call(func=ast.Name(name), args=args):
                return {f"{name}()"}.union(*map(visit, args))
            case ast.BinOp(left, ast.Add(), right) if _may_be_list(right):
                return visit(left)  # a search can stop before it comes to the second list
            case ast.BinOp(left, _, right):
                return visit(left) | visit(right)
            case ast.Attribute(value=part) | ast.UnaryOp(operand=part) | ast.IfExp(test=part):
                return visit(part)
            case ast.GeneratorExp(generators=[first, *_]):
                return visit(first.iter)
        return set()

    return visit(ast.parse(expression, mode="eval").body)


def _may_be_list(tree):
    match tree:
        case ast.Call(func=ast.Name("any" | "all")) | ast.BinOp(op=ast.Mod() | ast.Mult()):
            return False
    return True


def _is_own(verb, key):
    """Whether the verb's own lowering reads this key."""
    return (
        key not in ANY_STEP
        or (key == "by" and getattr(_DECLARED[verb], "own_by", False))
        or (verb, key) == ("option", "if")
    )


def _written(verb, step, keys):
    """The words that these keys of a step spell."""
    found = {verb}
    for key in keys:
        found |= {f"{verb}.{key}", f"{verb}.{key}={step[key]}"} if _is_own(verb, key) else {key}
    return found & (words_of(verb) | set(ANY_STEP))


class _Markers:
    def __init__(self):
        self.words = {}

    def counter(self, words):
        name = f"ran_{len(self.words)}"
        self.words[name] = frozenset(words)
        return {"add": {name: 1}}

    def block(self, block):
        return [new for step in block for new in [*self.mark(step), step]]

    def mark(self, step, outer=frozenset()):
        """Put counters inside a step, and return those that go before it."""
        verb = next(iter(step))
        if verb in ("choose", "option"):
            step.setdefault("do", [])
        if "else" in step:
            step["else"] = [*self.block(step["else"]), self.counter({"else"})]
        bodies = [
            k for k in ("do", "repeat", "right", "wrong", "then") if isinstance(step.get(k), list)
        ]
        words = outer | _written(verb, step, step.keys() - {"else", *bodies})
        if verb == "either":
            for branch in step["either"]:
                self.mark(branch, words)
        elif verb == "propose":
            for branch in step["answers"]:
                self.mark(branch)
        elif verb == "together":
            first, *rest = step["together"]
            self.mark(first, words)
            step["together"] = [first, *self.block(rest)]
        elif not bodies and "if" not in step:
            return [self._before(verb, step, words)]
        for key in bodies:
            step[key] = [*self.block(step[key]), self.counter(words | _written(verb, step, [key]))]
        return []

    def _before(self, verb, step, words):
        if verb == "set" and "digest" in step["set"]:
            words |= sure_calls(step["set"]["digest"])
        counter = self.counter(words)
        if by := step.get("by", verb in _FOR_EVERYONE and "everyone"):
            counter["by"] = by
        if verb in _NEEDS:
            it = 1 if step[verb] == "all" else step[verb]
            counter["if"] = _NEEDS[verb].format_map(_LEFT_OUT | step | {"it": it})
        return counter
