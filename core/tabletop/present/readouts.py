"""Values worked out for a viewer: a ruleset's `readouts`, running scores, a hand's order."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from tabletop import ir
from tabletop.backends.python.machine import Failure, Machine
from tabletop.engine.game import Game
from tabletop.engine.view_types import CardView
from tabletop.language.ruleset import Readout, Ruleset
from tabletop.language.symbols.symbols import Edition


def read(
    game: Game, machine: Machine, readout: Readout, you: int, card: int, sight: int
) -> int | None:
    """A readout's value, if there is one that the viewer with this sight may be shown."""
    run, machine.fuel = game.code(machine.layout.players).pure(readout.proc, ()), ir.FUEL
    with suppress(Failure):  # it has no say in the game, so it does not stop it
        value: int = run(machine, None, you, card, sight)
        return None if value == ir.NO_NUMBER else int(value)
    return None


def running_scores(machine: Machine) -> tuple[int, ...]:
    """Each seat's score as things stand, if everyone could work it out."""
    if machine.over:
        return machine.scores
    with suppress(Failure):  # a score may make sense only at the end
        if _is_score_public(machine.code.ruleset):
            events, machine.events = machine.events, None  # nobody asked for the working
            try:
                return machine.judge()[0]
            finally:
                machine.events = events
    return ()


@lru_cache(maxsize=8)
def scoring_variables(ruleset: Ruleset) -> frozenset[str]:
    return frozenset(
        array.name for array in _read_by_the_score(ruleset) if array.role == "variable"
    )


def _read_by_the_score(ruleset: Ruleset) -> set[ir.Array]:
    parts = ir.evaluated(ruleset.program.judge.body)
    return {part.array for part in parts if isinstance(part, ir.Load)}


@lru_cache(maxsize=8)
def _is_score_public(ruleset: Ruleset) -> bool:
    symbols, judge = ruleset.symbols, ruleset.program.judge
    if not ruleset.score_lines or symbols.score_reads_secrets or symbols.overrides:
        return False
    called = [stmt for stmt in ir.walk(judge.body) if isinstance(stmt, ir.Call | ir.Callback)]
    if called and symbols.edition < Edition.DISCREET:
        return False
    formulas = (proc for formula in symbols.formulas.values() for proc in formula.table.procs)
    bodies = [judge.body, *(proc.body for proc in formulas if proc and called)]
    # A variable that is not shown can have been set by a secret. So can a failure, in a tie-break.
    return not any(
        isinstance(part, ir.Load) and (not part.array.shown or part.array.seen_by != "everyone")
        for body in bodies
        for part in ir.evaluated(body)
    )


def usual_order(game: Game, cards: Sequence[CardView]) -> list[tuple[int, ...]]:
    """What a hand is sorted by: colour or suit, the corner, and then the list of cards."""
    look = game.look
    color = look.color or (look.symbols[0].color if look.symbols else "")
    return [
        _place(game, card["name"], (color, card.get(color)), (look.corner, card.get(look.corner)))
        for card in cards
    ]


@lru_cache(maxsize=4096)
def _place(game: Game, name: str, *values: tuple[str, object]) -> tuple[int, ...]:
    def rank(value: object, words: tuple[str, ...]) -> int:
        if words:
            return words.index(str(value)) if str(value) in words else len(words)
        return value if isinstance(value, int) else 0

    traits = game.ruleset.symbols.traits
    ranks = (rank(value, traits[trait].type.words) for trait, value in values if trait)
    return (*ranks, _places_in_the_list(game)[name])


@lru_cache(maxsize=8)
def _places_in_the_list(game: Game) -> dict[str, int]:
    return {design.name: index for index, design in enumerate(game.cards)}
