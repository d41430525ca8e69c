"""What each operation on numbers really gives, to hold the ranges claimed for it against."""

import operator
from itertools import combinations_with_replacement, product

from tabletop import ir

LOW, HIGH = -(2**63), 2**63 - 1
SITE = 0
EDGES = [LOW, LOW + 1, -(2**32), -1, 0, 1, 62, 2**32, HIGH - 1, HIGH]

# None stands for a failure.
MEANINGS = {
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "eq", "ne", "lt", "le")},
    "floordiv": lambda a, b: a // b if b else None,
    "mod": lambda a, b: a % b if b else None,
    "min": min,
    "max": max,
    "not": operator.not_,
    "and": lambda a, b: a and b,
    "or": lambda a, b: a or b,
    "band": operator.and_,
    "bor": operator.or_,
    "shl": lambda a, b: a << b if 0 <= b <= 62 else None,
    "some": lambda a: None if a == ir.NONE else a,
    "select": lambda test, a, b: a if test else b,
    "blend": lambda test, a, b: a if test else b,
}
_OPERANDS = {"not": 1, "some": 1, "select": 3, "blend": 3}


def spans(ends):
    return list(combinations_with_replacement(ends, 2))


def _samples(span):
    """All of a small range; of a large one, the values near its ends and near zero."""
    near = (centre + step for centre in (*span, 0) for step in range(-2, 3))
    return {value for value in near if span[0] <= value <= span[1]}


def claim(ranges, name, operands, site=ir.NONE):
    """The range claimed for an operation on locals that have these ranges."""
    args = tuple(ir.Local(-1, ir.NUMBER) for _ in operands)
    ranges.known.update(zip(args, operands, strict=True))
    return ranges.of(ir.Op(name, args, site))


def cases(name, ends):
    """Each choice of ranges with these ends for the operands, and the results that it can give."""
    count = _OPERANDS.get(name, 2)
    choices = [spans(ends)] * count
    if count == 3:
        choices = [spans([-1, 0, 1]), spans(ends[::2]), spans(ends[1::2])]
    for operands in product(*choices):
        results = {MEANINGS[name](*values) for values in product(*map(_samples, operands))}
        yield operands, results - {None}


def check_operation(ranges, name):
    """With a site, a result past 64 bits is a failure. Without one it wraps round."""
    for ends in (range(-3, 4), EDGES):
        for operands, results in cases(name, ends):
            fitting = {value for value in results if LOW <= value <= HIGH}
            wrapped = {(value - LOW) % 2**64 + LOW for value in results}
            for site, values in ((SITE, fitting), (ir.NONE, wrapped)):
                low, high = claim(ranges, name, operands, site)
                assert LOW <= low <= high <= HIGH, f"{name}{operands} has no proper range"
                outside = [value for value in values if not low <= value <= high]
                assert not outside, f"{name}{operands} gives {outside}, outside {low} to {high}"
