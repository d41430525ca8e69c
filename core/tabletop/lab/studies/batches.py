"""A study: which games to play, cut into batches that any worker can play alone."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple, dataclass, field, fields, replace
from functools import lru_cache
from importlib.metadata import version
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, ClassVar

from tabletop.backends import c as native
from tabletop.backends.rng import derive
from tabletop.checksums import fingerprint
from tabletop.engine.game import Game, referee_of
from tabletop.lab.experiments import counterfactuals
from tabletop.lab.experiments.observations import Focus, Watcher
from tabletop.lab.experiments.tally import Notes, Tally
from tabletop.lab.experiments.transcript import shares, transcribe
from tabletop.loading import load_stored
from tabletop.simulation import GameFailed, Simulation

WEAK = "random"
SIDES = ("before", "after")
LARGEST_BATCH = 50
STANDINGS_EVERY = 4  # games; scoring after every move is dear


def strong_bot(bots: str) -> str:
    """The one that is measured against weak ones."""
    return "greedy" if bots.strip().lower() == WEAK else bots


class Seeded(Simulation):
    """Even random bots keep off the game's generator, so that the seed alone repeats the deal."""

    all_random = False


def shared_out(games: int, tables: Sequence[int]) -> list[int]:
    """Fewer players get more games, so that every seat's win rate is known equally well."""
    weights = [10**6 * max(players - 1, 1) // players**2 for players in tables]
    ends = [-(-games * total // sum(weights)) for total in accumulate(weights, initial=0)]
    return [end - start for start, end in pairwise(ends)]


@dataclass(frozen=True, slots=True)
class Batch:
    """Some games for one number of players. In `skill` games one bot meets weak ones."""

    players: int
    numbers: range
    skill: bool = False


@dataclass(frozen=True, slots=True)
class Study:
    """All that a worker needs. `rules` has one stored game, or two to play on the same seeds.

    `at_hand` has them loaded, so that a failure names the designer's own file or cell. It is not
    sent to another process.
    """

    rules: tuple[dict[str, Any], ...]
    plugins: tuple[str, ...]
    players: tuple[int, ...]
    games: int
    bots: str
    seed: int
    focus: Focus
    skill_games: int = 0
    at_hand: tuple[Game, ...] = field(default=(), compare=False)

    shares_threads: ClassVar[bool] = False

    def __reduce__(self) -> tuple[Any, ...]:
        return Study, tuple(getattr(self, one.name) for one in fields(self) if one.compare)

    @property
    def fingerprint(self) -> str:
        plugins = [fingerprint(Path(path).read_bytes().hex()) for path in self.plugins]
        return fingerprint(
            [astuple(replace(self, at_hand=())), plugins, version("tabletop-engine")]
        )

    @property
    def strong(self) -> str:
        return strong_bot(self.bots)

    @property
    def batches(self) -> int:
        return self._table_batches + math.ceil(self.skill_games / self._size)

    def batch(self, index: int) -> Batch:
        """The numbers of players take turns, so that progress is even. A batch may be empty."""
        size = self._size
        if index >= self._table_batches:
            first = (index - self._table_batches) * size
            players = next((count for count in self.players if count > 1), 1)
            return Batch(players, range(first, min(first + size, self.skill_games)), skill=True)
        lap, at = divmod(index, len(self.players))
        count, laps = self._games_at(at), self._table_batches // len(self.players)
        return Batch(self.players[at], range(count * lap // laps, count * (lap + 1) // laps))

    def _games_at(self, at: int) -> int:
        return shared_out(self.games, self.players)[at]

    @property
    def _size(self) -> int:
        return min(math.ceil(self.games / 20), LARGEST_BATCH)

    @property
    def _table_batches(self) -> int:
        return math.ceil(self.games / len(self.players) / self._size) * len(self.players)

    def loaded(self) -> list[Game]:
        return [*self.at_hand] or [_load(json.dumps(rules), self.plugins) for rules in self.rules]

    def games_in(self, indices: range) -> int:
        return sum(len(self.batch(index).numbers) for index in indices)

    def prepare(self, jobs: int) -> None:
        """Compile what the games will need."""
        self.loaded()
        with ThreadPoolExecutor(jobs) as compilers:
            list(compilers.map(self._compile, self.players))

    def play(self, indices: range) -> Tally:
        tally = Tally()
        for index in indices:
            tally.merge(_play_batch(self, self.batch(index)))
        return tally

    def _compile(self, players: int) -> None:
        for game in self.loaded():
            Seeded(game, [self.strong] * players).prepare()
            if self.focus.method == "swap" and (unit := native.choose(game, players)):
                counterfactuals.prepare(unit)


def _play_batch(study: Study, batch: Batch) -> Tally:
    """The same batch gives the same tally, wherever and however often it is played."""
    games, tally = study.loaded(), Tally()
    if batch.skill:
        tally.count(_skill_games(games[0], study, batch, tally))
    elif len(games) == 1:
        watcher = _watcher(games[0], study, batch)
        tally.count(_watched(games[0], study, batch, watcher, tally))
        watcher.deals.put_pairs(tally)
    else:
        sides = [list(_watched(g, study, batch, _watcher(g, study, batch), tally)) for g in games]
        tally.count_paired(SIDES, *sides)
    return tally


@lru_cache(maxsize=4)
def _load(stored: str, plugins: tuple[str, ...]) -> Game:
    # A plugin's file that this machine lacks is left out, so that the error names the plugin.
    return load_stored(json.loads(stored), [path for path in plugins if Path(path).is_file()])


def _watcher(game: Game, study: Study, batch: Batch) -> Watcher:
    unit = native.choose(game, batch.players) if study.focus.method == "swap" else None
    return Watcher(study.focus, native.Run(unit) if unit else None)


def _watched(
    game: Game, study: Study, batch: Batch, watcher: Watcher, tally: Tally
) -> Iterator[Notes]:
    table = Seeded(game, [study.bots] * batch.players, derive(study.seed, batch.players))
    for number in batch.numbers:
        try:
            state = table.play(number)
        except GameFailed as error:
            yield _failed(tally, error, table)
        else:
            yield watcher.notes(transcribe(state, standings=number % STANDINGS_EVERY == 0))


def _skill_games(game: Game, study: Study, batch: Batch, tally: Tally) -> Iterator[Notes]:
    sides = game.ruleset.symbols.teams.get(batch.players, batch.players)
    for number in batch.numbers:
        strong = [seat for seat in range(batch.players) if seat % sides == number % sides]
        seats = [study.strong if seat in strong else WEAK for seat in range(batch.players)]
        table = Seeded(game, seats, derive(study.seed, "skill"))
        try:
            won = shares(referee_of(table.play(number)).machine)
        except GameFailed as error:
            yield _failed(tally, error, table)
        else:
            yield Notes({("skill", batch.players): (sum(won[seat] for seat in strong), 1)})


def _failed(tally: Tally, error: GameFailed, table: Simulation) -> Notes:
    order = [len(table.seats), error.number, list(table.seats)]
    failure = {"count": 1, "order": order, "seats": list(table.seats), "record": error.record}
    tally.fail(str(error), failure)
    tally.count([Notes({("failed",): (1, 1)})])
    return Notes()
