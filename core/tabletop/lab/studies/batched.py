"""What running a study asks of it."""

from __future__ import annotations

from typing import ClassVar, Protocol

from tabletop.lab.experiments.tally import Tally


class Batched(Protocol):
    """Games in batches that any worker can play alone. If it `shares_threads`, it is mostly C."""

    shares_threads: ClassVar[bool]

    @property
    def fingerprint(self) -> str: ...

    @property
    def batches(self) -> int: ...

    def games_in(self, indices: range) -> int: ...

    def prepare(self, jobs: int) -> None: ...

    def play(self, indices: range) -> Tally: ...
