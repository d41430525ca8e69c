"""Whole games in C between bots that play by a policy, with what each seat knows kept there too."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from tabletop.backends import c as native
from tabletop.backends.python.machine import Failure
from tabletop.bots.learning.thinking import Trained

Answer = tuple[int, int, int]  # a seat, a group and a value


class Ending(NamedTuple):
    scores: Sequence[int]
    winners: int
    moves: int
    unfinished: bool


class Table:
    """For one thread. Each seat plays by the policy if it `thinks`, and otherwise at random."""

    def __init__(self, trained: Trained, thinks: Sequence[bool]) -> None:
        self._trained, self._players = trained, len(thinks)
        unit, _, self._library = trained.lens.compiled
        self._run, self._most_moves = native.Run(unit), unit.code.layout.program.max_moves
        made = self._library.table_new(self._run.c, trained.lens.c)
        self._c = native.ffi().gc(made, self._library.learner_free)
        if not self._c:
            raise MemoryError
        self._sharpness = [trained.policy.sharpness * one for one in thinks]

    def endings(self, seeds: Sequence[int]) -> list[Ending]:
        """How the games with these seeds end, up to the first in which the rules fail."""
        rows, played = self._play(seeds, native.ffi().NULL)
        width = 3 + self._players
        found = (rows[at : at + width] for at in range(0, width * played, width))
        return [Ending(scores, winners, moves, bool(cut)) for moves, cut, winners, *scores in found]

    def answers(self, seed: int) -> list[Answer]:
        """The moves of one game, up to its end or to where the rules fail."""
        moves = native.ffi().new("int64_t[]", 3 * (self._most_moves + 1))
        words = iter(moves[0 : 3 * self._play([seed], moves)[0][0]])
        return list(zip(words, words, words, strict=True))

    def novel_seeds(self, games: int, work: int) -> list[int]:
        """Of the first so many seeds, those in whose games the rules pause in a new way."""
        novel, network = native.ffi().new("char[]", games), self._trained.policy.network.c
        given = self._c, network, self._sharpness, games, work, novel
        self._run.patiently(lambda: self._library.table_scout(*given))
        return [seed for seed in range(games) if novel[seed] != b"\0"]

    def _play(self, seeds: Sequence[int], moves: Any) -> tuple[list[int], int]:
        ffi, network = native.ffi(), self._trained.policy.network.c
        rows, played = ffi.new("int64_t[]", len(seeds) * (3 + self._players)), ffi.new("int *")
        given = self._c, network, self._sharpness, list(seeds), len(seeds), rows, moves, played
        with suppress(Failure):
            self._run.patiently(lambda: self._library.table_play(*given))
        return ffi.unpack(rows, len(rows)), played[0]
