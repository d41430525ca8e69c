"""Turning a designer's request into a study: the numbers of players, the games and the method."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean

from tabletop.backends.python import events as ev
from tabletop.backends.rng import Rng
from tabletop.engine.game import Game
from tabletop.errors import PlayError, UsageError
from tabletop.lab.experiments.card_sources import Sources, find_sources
from tabletop.lab.experiments.card_swaps import note_swaps
from tabletop.lab.experiments.observations import MOST_CHECKS, Focus, Watcher
from tabletop.lab.experiments.tally import Notes
from tabletop.lab.experiments.transcript import Transcript, transcribe
from tabletop.lab.studies.batches import WEAK, Seeded, Study
from tabletop.language.ruleset import Ruleset
from tabletop.simulation import GameFailed

BOTS = "greedy"  # where the referee has to play, and none are named
MOST_GAMES = 100_000_000
PILOT_GAMES, PILOT_MOVES = 30, 600
# This share of counterfactuals may leave the record by half-way, and so become another game.
MOST_ADRIFT = 0.04
BUDGET = 60_000  # moves in a report of the default size
FIRING_CHECKS = 1500  # in all, so that a short run too gives each ability's rate
USUAL_GAMES = (100, 5000)


@dataclass(frozen=True, slots=True)
class Request:
    """What was asked for. What is None is chosen to suit the game, and never by the clock."""

    players: int | None = None
    games: int | None = None
    bots: str | None = None
    seed: int = 0


@dataclass(frozen=True)
class Pilots:
    """Some random `games`, of one game or of two, which show what kind of study will fit.

    `tables` are the numbers of players to study. The cards are judged most closely at the `usual`
    one, which the pilots have: the smallest that has rivals.
    """

    ruleset: Ruleset
    tables: tuple[int, ...]
    usual: int
    games: list[Transcript]
    method: str

    @classmethod
    def of(cls, games: Sequence[Game], request: Request) -> Pilots:
        """Raises `UsageError` for a request that cannot be met."""
        if request.games is not None and not 0 < request.games <= MOST_GAMES:
            raise UsageError(f"--games takes a number from 1 to {MOST_GAMES:,}")
        tables = _seatings(games, request.players)
        usual = usual_table(games[0], tables)
        for game in games:
            Seeded(game, [request.bots or WEAK] * usual)
        played = [pilot for game in games for pilot in _pilots(game, usual)]
        return cls(games[0].ruleset, tables, usual, played, method_for(played))

    def only_of(self, game: Game) -> Pilots:
        """For one of two games. It keeps the method that suits both."""
        return replace(self, ruleset=game.ruleset, games=self._games_of(game.ruleset))

    def _games_of(self, ruleset: Ruleset) -> list[Transcript]:
        return [pilot for pilot in self.games if pilot.start.code.ruleset is ruleset]

    @cached_property
    def sources(self) -> Sources:
        return find_sources(self.ruleset, self._games_of(self.ruleset))

    @property
    def is_all_at_once(self) -> bool:
        """Whether nobody ever moves before anybody else."""
        return all(step.ask.mode == "sealed" for game in self.games for step in game.steps)

    def focus(self, games: int) -> Focus:
        """For so many games, with abilities and pairs. Those that fire here need no watching."""
        watcher = Watcher(Focus("swap", firing_checks=0))
        for pilot in self.games:
            watcher.note_abilities(Notes(), pilot, Rng(0))
        checks = min(math.ceil(FIRING_CHECKS / games), MOST_CHECKS)
        return Focus(self.method, True, True, watcher.fired, checks, self.sources.market.designs)


def plan(
    games: Sequence[Game],
    request: Request,
    pilots: Pilots | None = None,
    *,
    whole: bool = True,
    repeats: int = 1,
) -> Study:
    """A study for the referee, of one game or of two. Only a `whole` one has pairs and skill.

    One that `repeats` is smaller by default.
    """
    pilots, bots = pilots or Pilots.of(games, request), request.bots or BOTS
    count = request.games or _affordable(pilots, len(games) * repeats)
    return Study(
        rules=tuple(game.stored for game in games),
        plugins=tuple(map(str, games[0].plugins.files)),
        players=pilots.tables,
        games=count,
        bots=bots,
        seed=request.seed,
        focus=pilots.focus(count) if whole else Focus(pilots.method, False, False),
        skill_games=max(count // 10, min(count, 20)) if whole else 0,
        at_hand=tuple(games),
    )


def usual_table(game: Game, tables: Sequence[int]) -> int:
    teams = game.ruleset.symbols.teams
    return next((count for count in tables if teams.get(count, count) > 1), tables[0])


def _seatings(games: Sequence[Game], wanted: int | None) -> tuple[int, ...]:
    for game in games:
        if wanted is not None or not game.players:
            with suppress(PlayError):  # a failing game is for the report to show
                game.start(wanted, 0)
    if wanted is not None:
        return (wanted,)
    shared = tuple(count for count in games[0].players if count in games[-1].players)
    if not shared:
        raise UsageError("there is no number of players that can play both")
    return shared


def _pilots(game: Game, players: int) -> list[Transcript]:
    table, played, moves = Seeded(game, [WEAK] * players), [], 0
    for number in range(PILOT_GAMES):
        with suppress(GameFailed):
            played.append(transcribe(table.play(number)))
            moves += len(played[-1].steps)
        if moves > PILOT_MOVES:
            break
    return played


def method_for(pilots: Sequence[Transcript]) -> str:
    """`swap` if a game's moves still work with other cards, or if nothing is dealt by chance."""
    notes = Notes()
    for number, pilot in enumerate(pilots):
        note_swaps(notes, pilot, Rng(number), pairs=False)
    adrift, counterfactuals = notes.get(("adrift",), (1, 0))
    dealt = any(isinstance(event, ev.Draw) for pilot in pilots for event in pilot.events)
    return "swap" if adrift <= MOST_ADRIFT * counterfactuals or not dealt else "deal"


def _affordable(pilots: Pilots, times: int) -> int:
    moves = fmean(len(pilot.steps) for pilot in pilots.games) if pilots.games else BUDGET
    moves *= times * fmean(pilots.tables) / pilots.usual
    count = min(max(BUDGET / max(moves, 1), USUAL_GAMES[0]), USUAL_GAMES[1])
    return round(count / 100) * 100
