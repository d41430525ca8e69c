"""The random generator: SplitMix64, less a last step that hardly touches the high bits we use."""

from __future__ import annotations

import hashlib

MASK = (1 << 64) - 1


class Rng:
    """A stream of random numbers that can be copied."""

    __slots__ = ("state",)

    def __init__(self, seed: int) -> None:
        self.state = seed & MASK

    def below(self, count: int) -> int:
        """A number from 0 up to, not including, a count below 2**32."""
        self.state = z = (self.state + 0x9E3779B97F4A7C15) & MASK
        z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & MASK
        z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & MASK
        return (z >> 32) * count >> 32


def derive(*parts: object) -> int:
    """A seed made from others, from which they cannot be worked back."""
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=8).digest())
