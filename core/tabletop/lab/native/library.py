"""Compiling the lab's C together with the learner's, for one game and number of players."""

from __future__ import annotations

from functools import cache
from importlib.resources import files

from tabletop.bots.learning.library import Compiled, Uses, compile_learner
from tabletop.engine.game import Game

_FILES = (
    *("native/c/setup.h", "experiments/counterfactuals.c", "native/c/notes.c", "native/c/plans.c"),
    *("native/c/lines.c", "native/c/choices.c", "native/c/luck.c", "native/c/swaps.c"),
    "native/c/games.c",
)
_DECLARATIONS = """
int pupil_drill(void *pupil, const Setup *, const Network *, const Lesson *, uint64_t seed,
                int64_t *next, int64_t end);
void *lab_new(Run *, const Lens *, const Setup *);
void lab_free(void *lab);
int lab_notes(void *lab, const Note **, const Failed **);
int lab_play(void *lab, const Style *, int is_contest, uint64_t seed, int64_t first, int64_t end);
int lab_moves(void *lab, const Style *, uint64_t *seed, int64_t number, int64_t *moves, int *count);
"""


def compile_lab(game: Game, players: int) -> Compiled:
    """Raises `Unavailable` if that cannot be done here."""
    return compile_learner(game, players, uses())


@cache
def uses() -> Uses:
    texts = [files("tabletop.lab").joinpath(name).read_text("utf-8") for name in _FILES]
    return Uses("\n".join(texts), texts[0] + _DECLARATIONS)
