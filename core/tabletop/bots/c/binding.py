"""The search in C: its tables, and the `Explorer` that calls it."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from tabletop import ir
from tabletop.backends import c as native
from tabletop.backends.memory_layout import Layout
from tabletop.backends.python.code import Code
from tabletop.backends.rng import MASK
from tabletop.bots import payoffs, playouts, search_tree, work_limits
from tabletop.bots.playouts import Findings, Plan
from tabletop.bots.search_start import SearchStart
from tabletop.engine.game import Game
from tabletop.engine.knowledge.outlines import Outline
from tabletop.engine.knowledge.traces import choices

DECLARATIONS = """
void *search_new(void *const *worlds, int count, int moves, uint64_t seed, int seat);
void search_deal(void *search, const uint64_t *masks, int groups, const int32_t *group_of,
                 const int32_t *card_word, int card_words, const char *renewals);
void search_plan(void *search, int horizon, int tree, int glance, int running, double scale,
                 const int32_t *rivals);
int search_explore(Run *r, void *search, const int64_t *answers, double *findings,
                   const int32_t *moves, int count, int64_t rounds);
void search_limit(void *search, int64_t move, int64_t round, int64_t playout);
int64_t search_work_left(const void *search);
void search_free(void *search);
"""
NO_MEMORY = -1

_libraries: WeakKeyDictionary[native.CompiledGame, Any] = WeakKeyDictionary()
_latest = threading.local()


def library(unit: native.CompiledGame) -> Any:
    """The search for this game, compiled if it is not in the cache."""
    if (found := _libraries.get(unit)) is None:
        files = (Path(__file__).with_name(name) for name in ("resampling.c", "search.c"))
        text = _tables(unit.code) + "".join(file.read_text("utf-8") for file in files)
        found = _libraries[unit] = unit.extend(text, DECLARATIONS)
    return found


def explorer(
    game: Game, start: SearchStart, plan: Plan, seed: int, backend: str
) -> NativeExplorer | None:
    """An explorer in C, unless this choice of back end comes to Python."""
    unit = native.choose_with(library, game, start.world.layout.players, backend)
    return NativeExplorer(unit, start, plan, seed) if unit else None


class NativeExplorer:
    def __init__(
        self, unit: native.CompiledGame, start: SearchStart, plan: Plan, seed: int
    ) -> None:
        ffi, moves = native.ffi(), len(start.answers[0])
        self._library = lib = library(unit)
        self._run = _run_of(unit)
        games = [unit.pack(world) for world in start.worlds or [start.world]]
        self._lent: tuple[Any, ...] = games, ffi.new("void *[]", games)
        if not (search := lib.search_new(self._lent[1], len(games), moves, seed, start.seat)):
            raise MemoryError
        self._search = ffi.gc(search, lib.search_free)
        if start.outline:
            self._lent += (dealing := _dealing(ffi, start.outline))
            lib.search_deal(search, *dealing)
        worth = plan.payoffs.running, plan.payoffs.scale, plan.payoffs.rivals
        lib.search_plan(search, plan.horizon, plan.tree, plan.glance, *worth)
        lib.search_limit(search, *plan.work)
        numbers = [n for answers in start.answers for answer in answers for n in answer]
        self._answers = ffi.new("int64_t[]", numbers)
        self._findings = ffi.new("double[]", 3 * moves)

    @property
    def work_left(self) -> int:
        return int(self._library.search_work_left(self._search))

    def explore(self, moves: list[int], rounds: int) -> None:
        status = self._library.search_explore(
            self._run.c, self._search, self._answers, self._findings, moves, len(moves), rounds
        )
        if status == NO_MEMORY:
            raise MemoryError
        self._run.check(status)

    def findings(self) -> list[Findings]:
        flat = list(self._findings)
        return list(zip(map(int, flat[::3]), flat[1::3], flat[2::3], strict=True))


def _run_of(unit: native.CompiledGame) -> native.Run:
    """A thread keeps its last one, as clearing a new one is a large part of a quick move."""
    run: native.Run | None = getattr(_latest, "run", None)
    if run is None or run.unit is not unit:
        run = _latest.run = native.Run(unit)
    return run


def _dealing(ffi: Any, outline: Outline) -> tuple[Any, ...]:
    """The arguments of `search_deal`."""
    belief = outline.belief
    masks = sorted(sorted(set(belief)), key=int.bit_count)
    groups, shifts = dict(zip(masks, count())), range(0, len(belief), 64)
    words = [mask >> at & MASK for mask in masks for at in shifts] if len(shifts) > 1 else masks
    return (
        ffi.new("uint64_t[]", words),
        len(masks),
        ffi.new("int32_t[]", list(map(groups.__getitem__, belief))),
        ffi.new("int32_t[]", _card_words(outline) if outline.card_places else 0),
        len(outline.card_places),
        ffi.new("char[]", bytes(outline.renewals)),
    )


def _card_words(outline: Outline) -> list[int]:
    """Which words of the packed stack hold cards. A list's length comes before its items."""
    starts, word = {}, 0
    for depth, frame in enumerate(outline.machine.stack):
        for at, value in enumerate(frame):
            starts[depth, at] = word
            word += 1 + (len(value) if isinstance(value, tuple) else 0)
    return [starts[depth, at] + item + 1 for depth, at, item in outline.card_places]


def _tables(code: Code) -> str:
    layout, pauses = code.layout, code.layout.program.pauses
    starts, holds_card, sealed = [], list[bool](), []
    for pause in (pauses.get(id) for id in range(max(pauses, default=0) + 1)):
        starts.append(len(holds_card))
        sealed.append(isinstance(pause, ir.Ask) and pause.mode == "sealed")
        if isinstance(pause, ir.Ask):
            holds_card += [group.type == ir.CARD for group in pause.groups]
    renewals = [row for array in layout.offsets if (row := _renewal(layout, array))]
    constants = {
        "RENEWALS": len(renewals),
        "MOST_STEPS": playouts.LONGEST + 1,
        "MOST_MOVES": playouts.MOST_MOVES,
        "MOST_NODES": search_tree.MOST_NODES,
        "SMALL_HAND": search_tree.SMALL_HAND,
        "CURIOSITY": search_tree.CURIOSITY,
        "WIN": payoffs.WIN,
        "DEAL": work_limits.DEAL,
        "DECISION": work_limits.DECISION,
        "FAILURE": work_limits.FAILURE,
    }
    tables = {
        "int32_t DESIGN[]": _braces(code.ruleset.symbols.traits["name"].start),
        "int32_t GROUPS_AT[]": _braces(starts),
        "char CARD_GROUP[]": _braces(holds_card),
        "char SEALED[]": _braces(sealed),
        "int64_t FIRST[]": _braces(layout.memory),
        "int64_t RENEWAL[][6]": f"{{{','.join(map(_braces, renewals or [()]))}}}",
    }
    return "".join(f"#define {name} {value!r}\n" for name, value in constants.items()) + "".join(
        f"static const {name} = {values};\n" for name, values in tables.items()
    )


def _braces(numbers: Iterable[int]) -> str:
    words = ("INT64_MIN" if number == -(2**63) else str(int(number)) for number in numbers)
    return f"{{{','.join(words) or 0}}}"


def _renewal(layout: Layout, array: ir.Array) -> Sequence[int]:
    """An array as a row of RENEWAL; nothing, if every world has it as it is."""
    per_card, holds_cards = array.per == "card", array.type == ir.CARD
    if not (per_card or holds_cards or array.seen_by != "everyone"):
        return ()
    place = layout.offsets[array], layout.count(array.per), per_card
    return (*place, holds_cards, *choices(layout, array))
