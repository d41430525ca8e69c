"""Sets of seats, cards or places, kept as the bits of a number.

Private: any release can change it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache


def bits(mask: int) -> Iterator[int]:
    while mask:
        low = mask & -mask
        yield low.bit_length() - 1
        mask ^= low


def mask_of(indexes: Iterable[int]) -> int:
    mask = 0
    for index in indexes:
        mask |= 1 << index
    return mask


@cache
def seats_of(mask: int) -> tuple[int, ...]:
    """The same as `bits`, but kept: there are few sets of seats, and they are asked for often."""
    return tuple(bits(mask))
