"""Compiling the learner and the watched game, side by side."""

from __future__ import annotations

import functools
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from tabletop import ir
from tabletop.backends import c as native
from tabletop.backends.c.codegen.header import PREFACE, Shape
from tabletop.backends.c.codegen.reachability import Reachable
from tabletop.backends.c.compiled_game import library_of
from tabletop.backends.c.ffi import declare
from tabletop.backends.c.watched import watched
from tabletop.bots.learning.side_threads import on_the_side
from tabletop.checksums import checksum
from tabletop.engine.game import Game
from tabletop.language.sections.gauges import Gauge, gauges_of

MOST_CARDS = 2048  # what a seat knows takes the square of this in bits

_LEARNING = (
    *("lens.h", "minds.c", "worlds.c", "eye.c", "position_features.c", "answer_features.c"),
    *("decisions.c", "network.c", "self_play.c"),
)
_DECLARATIONS = """
void *thinker_new(Run *, const Lens *);
void thinker_free(void *thinker);
int64_t thinker_work(const void *thinker);
int thinker_begin(void *thinker, const Network *, float sharpness, int seat, uint64_t seed,
                  int scenes, int is_dealt, const Glimpse *, int glimpse_count);
void thinker_show(void *thinker, int index, const void *game, const uint64_t *own,
                  const uint64_t *common, const char *known);
void thinker_weigh(void *thinker, const int64_t *answers, int count, int looks, float *scores);
int thinker_explore(void *thinker, const int64_t *answers, int known_count, const int32_t *tried,
                    int count, int64_t rounds, int64_t work, double *totals);
void *table_new(Run *, const Lens *);
int table_play(void *table, const Network *, const float *sharpness, const uint64_t *seeds,
               int count, int64_t *endings, int64_t *moves, int *played);
int table_scout(void *table, const Network *, const float *sharpness, int count, int64_t work,
                char *novel);
int table_start(void *table, uint64_t seed);
void table_belief(void *table, int seat, uint64_t *belief);
int table_describe(void *table, int seat, uint64_t seed, uint32_t *digests);
int table_answer(void *table, int seat, int group, int64_t value);
void learner_free(void *pupil_or_table);
void *pupil_new(Run *, const Lens *);
void pupil_sums(void *pupil, Sums *);
int pupil_learn(void *pupil, const Network *, const Lesson *, uint64_t seed, int64_t *next,
                int64_t end);
int pupil_spar(void *pupil, const Network *, float sharpness, int64_t *next, int64_t end);
int pupil_survey(void *pupil, const Network *, uint64_t seed, Finding *groups, Finding *readings);
void network_step(Network *, void *const *pupils, int count, const Lesson *, int first, int end);
void network_grow(Network *, void *const *pupils, int count);
"""
_WIDE = ("-mavx2", "-mpopcnt", "-mbmi")


class Compiled(NamedTuple):
    """A game's watched form, with its `gauges` in order, and the learner's C for it."""

    unit: native.CompiledGame
    gauges: list[Gauge]
    library: Any


class Uses(NamedTuple):
    """The C that puts a policy to use, and what it declares beside the learner's own."""

    source: str
    declarations: str = ""


def compile_learner(game: Game, players: int, uses: Uses | None = None) -> Compiled:
    """By default for the bots. Raises `Unavailable` if that cannot be done here."""
    uses = uses or Uses(source_of("guided_search.c") + source_of("whole_tables.c"))
    layout = game.code(players).layout
    if layout.program.card_count > MOST_CARDS:
        raise native.Unavailable(f"this game has more than {MOST_CARDS:,} cards")
    header = Shape(layout, Reachable(layout.program)).header()
    library = on_the_side(lambda: _library(header, uses))
    gauges, tables, sites = gauges_of(game.ruleset)
    form = watched(replace(layout.program, sites=sites), [gauge.proc for gauge in gauges], tables)
    return Compiled(native.CompiledGame(game, players, form), gauges, library.result())


@functools.cache
def source_of(name: str) -> str:
    return (Path(__file__).with_name("c") / name).read_text("utf-8")


@functools.cache
def learner_checksum() -> str:
    """Covers all that decides what a policy's rows mean, by content: a new install keeps them."""
    files = [*Path(__file__).parent.glob("*.py"), *Path(__file__).parent.glob("c/*")]
    return checksum(b"".join(file.read_bytes() for file in sorted(files)))


def _library(header: str, uses: Uses) -> Any:
    limits = f"#define MAX_SLOTS {ir.MAX_SLOTS}", f"#define FUEL {ir.FUEL}"
    source = "\n".join([header, *limits, *map(source_of, _LEARNING), uses.source])
    probe = library_of(PREFACE + source_of("processor.c"), "int has_wide_registers(void);")
    flags = ("-O2", *(_WIDE if probe.has_wide_registers() else ()))  # however long the source
    declare(source_of("lens.h") + _DECLARATIONS)
    return library_of(source, uses.declarations, flags)
