"""Playing a batch of random games in C."""

from __future__ import annotations

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from tabletop.backends import c as native
from tabletop.backends.python.machine import Failure
from tabletop.backends.rng import MASK

DECLARATIONS = """
int batch_play(Run *r, void *game, uint64_t seed, uint64_t first, int64_t games,
               int64_t *counts, int64_t *sums, int64_t *winners);
"""
MOST_GAMES = 1 << 20


@cache
def _text() -> str:
    return Path(__file__).with_name("random_games.c").read_text("utf-8")


def library(unit: native.CompiledGame) -> Any:
    return unit.extend(_text(), DECLARATIONS)


def play(
    unit: native.CompiledGame, players: int, seed: int, numbers: range
) -> tuple[list[tuple[int, ...]], dict[int, int], int]:
    """Play the first of these games: up to one that fails, or whose results are too large to add.

    Return the count, total, squares, least and most of each seat's scores and then of the moves;
    the number of games by their winners; and the number unfinished.
    """
    ffi, lib, run, game = native.ffi(), library(unit), native.Run(unit), unit.new_game()
    counts, sums, winners = (ffi.new("int64_t[]", n) for n in (2, 4 * players + 4, 1 << players))
    games = seed & MASK, numbers.start & MASK, min(len(numbers), MOST_GAMES)
    with suppress(Failure):
        run.patiently(lambda: lib.batch_play(run.c, game, *games, counts, sums, winners))
    rows = [(counts[0], *sums[4 * row : 4 * row + 4]) for row in range(players + 1)]
    return rows, {mask: count for mask, count in enumerate(winners) if count}, counts[1]
