"""The values that a number, a word or a card can have, and arithmetic on such sets."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from tabletop import ir

LOWEST, HIGHEST = -(2**63), 2**63 - 1
FEW = 64  # so many values can be tried one by one
_WIDEST = 2**14  # a set that spans more has no holes. Any set of cards spans less


class Values(NamedTuple):
    """Some numbers from `low` to `high`. Bit n of `bits` stands for `low + n`, so -1 is all."""

    low: int
    high: int
    bits: int = -1

    @property
    def size(self) -> int:
        return self.high - self.low + 1 if self.bits < 0 else self.bits.bit_count()

    @property
    def is_empty(self) -> bool:
        return self.low > self.high

    def has(self, number: int) -> bool:
        return self.low <= number <= self.high and bool(self.bits >> (number - self.low) & 1)

    def listed(self) -> list[int]:
        found, bits = [], self.window(self.low, self.high)
        while bits:
            found.append(self.low + (bits & -bits).bit_length() - 1)
            bits &= bits - 1
        return found

    def window(self, low: int, high: int) -> int:
        """Those from `low` to `high`, as bits that count from `low`."""
        first, last = max(low, self.low), min(high, self.high)
        if first > last:
            return 0
        return (self.bits >> (first - self.low) & (2 << last - first) - 1) << first - low

    def join(self, other: Values) -> Values:
        if self == other or other.is_empty:
            return self
        if self.is_empty:
            return other
        low, high = min(self.low, other.low), max(self.high, other.high)
        if high - low > _WIDEST:
            return Values(low, high)
        return from_bits(low, self.window(low, high) | other.window(low, high))

    def meet(self, other: Values) -> Values:
        low, high = max(self.low, other.low), min(self.high, other.high)
        if self.bits == other.bits == -1:
            return Values(low, high) if low <= high else EMPTY
        return from_bits(low, self.window(low, high) & other.window(low, high))

    def without(self, number: int) -> Values:
        if not self.has(number):
            return self
        return self.meet(Values(LOWEST, number - 1)).join(self.meet(Values(number + 1, HIGHEST)))

    def widened(self, later: Values) -> Values:
        """A set that holds `later`, and that cannot go on growing in the same way."""
        low = LOWEST if later.low < self.low else self.low
        return Values(low, HIGHEST if later.high > self.high else self.high)


EMPTY, ANY = Values(1, 0), Values(LOWEST, HIGHEST)
ZERO, ONE, TRUTHS = Values(0, 0), Values(1, 1), Values(0, 1)


def exactly(number: int) -> Values:
    return Values(number, number)


def between(low: int, high: int) -> Values:
    """A result past 64 bits is an error in play, so it is left out."""
    return Values(min(max(low, LOWEST), HIGHEST), max(min(high, HIGHEST), LOWEST))


def from_bits(low: int, bits: int) -> Values:
    if not bits:
        return EMPTY
    skipped = (bits & -bits).bit_length() - 1
    low, bits = low + skipped, bits >> skipped
    return Values(low, low + bits.bit_length() - 1, bits if bits & bits + 1 else -1)


def among(numbers: Collection[int]) -> Values:
    if not numbers:
        return EMPTY
    low, high = min(numbers), max(numbers)
    if high - low > _WIDEST:
        return between(low, high)
    return from_bits(low, sum(1 << number - low for number in set(numbers)))


def calculated(name: ir.OpName, a: Values, b: Values) -> Values:
    """All that an operation on two numbers can give."""
    match name:
        case "add":
            return between(a.low + b.low, a.high + b.high)
        case "sub":
            return between(a.low - b.high, a.high - b.low)
        case "mul":
            corners = a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high
            return between(min(corners), max(corners))
        case "min":
            return Values(min(a.low, b.low), min(a.high, b.high))
        case "max":
            return Values(max(a.low, b.low), max(a.high, b.high))
        case "floordiv" if b.low > 0:
            corners = a.low // b.low, a.low // b.high, a.high // b.low, a.high // b.high
            return Values(min(corners), max(corners))
        case "mod" if b.low > 0:
            few = a.size <= FEW and b.size == 1
            return among([n % b.low for n in a.listed()]) if few else Values(0, b.high - 1)
    return ANY
