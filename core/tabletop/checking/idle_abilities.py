"""Whether a procedure can ever do anything, judged from the values that the cards really have.

Each local gets the set of all values that any statement within reach can give it. Whatever is not
known stands for any value, so an answer of "never" is certain.
"""

from __future__ import annotations

import itertools

from tabletop import ir

Values = frozenset[int] | None  # None is any value

_MOST_PAIRS = 400
_PATIENCE = 3  # passes after which a local that still grows is taken to hold anything
_RISKY = ("floordiv", "mod", "shl")  # not every pair of values can be tried on these
_ZERO = frozenset([0])


class ValueSets:
    """Judges the procedures of one program."""

    def __init__(self) -> None:
        self._contents: dict[ir.Array, frozenset[int]] = {}
        self._locals: dict[ir.Local, Values] = {}
        self._passes = 0
        self._grew = self._acts = False

    def is_idle(self, proc: ir.Proc, this: ir.Local, cards: frozenset[int]) -> bool:
        """Whether it always gives 0, or has no effect, when `this` is one of these cards."""
        self._locals = dict.fromkeys((*proc.params, *proc.unset)) | {this: cards}
        self._passes, self._grew, self._acts = 0, True, False
        while self._grew:
            self._passes, self._grew = self._passes + 1, False
            self._run(proc.body)
        return self._value(proc.result) == _ZERO if proc.result else not self._acts

    def _run(self, block: list[ir.Stmt]) -> None:
        for stmt in block:
            if isinstance(stmt, ir.Set):
                self._add(stmt.local, None if stmt.local.capacity else self._value(stmt.value))
            elif isinstance(stmt, ir.If):
                test = self._value(stmt.test)
                self._run(stmt.then if test != _ZERO else [])
                self._run(stmt.otherwise if test is None or 0 in test else [])
            elif isinstance(stmt, ir.Loop):
                self._run(stmt.body)
            elif isinstance(stmt, ir.For | ir.Each):
                self._add(stmt.local, None)
                self._run(stmt.body)
            elif isinstance(stmt, ir.Chance | ir.Call | ir.Callback) and stmt.result:
                self._add(stmt.result, None)
            elif isinstance(stmt, ir.Do):
                self._acts |= ir.EFFECTS[stmt.name].changes != "work"
            elif not isinstance(stmt, ir.Break):
                self._acts = True

    def _add(self, local: ir.Local, values: Values) -> None:
        known = self._locals.get(local, frozenset())
        if known is None or (values is not None and local in self._locals and values <= known):
            return
        self._locals[local] = None if values is None or self._passes > _PATIENCE else known | values
        self._grew = True

    def _value(self, expr: ir.Expr) -> Values:
        if isinstance(expr, ir.Const):
            return frozenset([expr.value])
        if isinstance(expr, ir.Local):
            return self._locals.get(expr)
        if isinstance(expr, ir.Load):
            return self._load(expr.array, self._value(expr.index))
        return _apply(expr.name, [self._value(arg) for arg in expr.args])

    def _load(self, array: ir.Array, index: Values) -> Values:
        if not array.fixed or array.role != "trait":
            return None
        if index is not None:
            return frozenset(array.start[at] for at in index if 0 <= at < len(array.start))
        if array not in self._contents:
            self._contents[array] = frozenset(array.start)
        return self._contents[array]


def _apply(name: ir.OpName, args: list[Values]) -> Values:
    if name in ("and", "mul") and _ZERO in args:
        return _ZERO
    if name == "or":
        return _ZERO if args == [_ZERO, _ZERO] else None
    if name == "select":
        test, yes, no = args
        if test is not None and (test == _ZERO or 0 not in test):
            return no if test == _ZERO else yes
        return None if yes is None or no is None else yes | no
    known = [values for values in args if values is not None]
    evaluate = int if name == "some" else ir.OPERATIONS[name].evaluate
    if evaluate is None or name in _RISKY or len(known) < len(args):
        return None
    pairs = list(itertools.islice(itertools.product(*known), _MOST_PAIRS + 1))
    results = frozenset(int(evaluate(*pair)) for pair in pairs)
    small = len(pairs) <= _MOST_PAIRS and all(abs(result) < 2**63 for result in results)
    return results if small else None
