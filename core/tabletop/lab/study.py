"""A study: which games to play, cut into batches that any worker can play alone."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from dataclasses import astuple, dataclass
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from tabletop.engine.game import Game, fingerprint
from tabletop.engine.generator import derive
from tabletop.lab.tally import Notes, Tally
from tabletop.lab.transcript import shares, transcribe
from tabletop.lab.watching import Focus, Watcher
from tabletop.loading import load_stored
from tabletop.simulation import GameFailed, Simulation

WEAK = "random"
SIDES = ("before", "after")
LARGEST_BATCH = 25
STANDINGS_EVERY = 4  # games; scoring after every move is dear


class Seeded(Simulation):
    """Even random bots keep off the game's generator here, so that the seed alone deals a twin."""

    all_random = False


@dataclass(frozen=True, slots=True)
class Batch:
    """Some games for one number of players. In `skill` games one bot meets weak ones."""

    players: int
    numbers: range
    skill: bool = False


@dataclass(frozen=True, slots=True)
class Study:
    """All that a worker needs. `rules` has one stored game, or two to play on the same seeds."""

    rules: tuple[dict[str, Any], ...]
    plugins: tuple[str, ...]
    players: tuple[int, ...]
    games: int
    bots: str
    seed: int
    focus: Focus
    skill_games: int = 0

    @property
    def fingerprint(self) -> str:
        plugins = [fingerprint(Path(path).read_bytes().hex()) for path in self.plugins]
        return fingerprint([astuple(self), plugins, version("tabletop-engine")])

    @property
    def strong(self) -> str:
        return "greedy" if self.bots.strip().lower() == WEAK else self.bots

    def batches(self) -> Iterator[Batch]:
        """The numbers of players take turns, so that progress is even."""
        each, extra = divmod(self.games, len(self.players))
        size = min(max(math.ceil(self.games / 16), 1), LARGEST_BATCH)
        for first in range(0, each + 1, size):
            for at, players in enumerate(self.players):
                if numbers := range(first, min(first + size, each + (at < extra))):
                    yield Batch(players, numbers)
        players = next((count for count in self.players if count > 1), 1)
        for first in range(0, self.skill_games, size):
            yield Batch(players, range(first, min(first + size, self.skill_games)), skill=True)


def play_batch(study: Study, batch: Batch) -> Tally:
    """The same batch gives the same tally, wherever and however often it is played."""
    games = [_load(json.dumps(rules), study.plugins) for rules in study.rules]
    tally = Tally()
    if batch.skill:
        tally.count(_skill_games(games[0], study, batch, tally))
    elif len(games) == 1:
        watcher = Watcher(study.focus)
        tally.count(_watched(games[0], study, batch, watcher, tally))
        watcher.deals.put_pairs(tally)
    else:
        sides = [list(_watched(game, study, batch, Watcher(study.focus), tally)) for game in games]
        tally.count_paired(SIDES, *sides)
    return tally


@lru_cache(maxsize=4)
def _load(stored: str, plugins: tuple[str, ...]) -> Game:
    # A plugin's file that this machine lacks is left out, so that the error names the plugin.
    return load_stored(json.loads(stored), [path for path in plugins if Path(path).is_file()])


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
    sides = game.ruleset.rules.teams or batch.players
    for number in batch.numbers:
        strong = [seat for seat in range(batch.players) if seat % sides == number % sides]
        seats = [study.strong if seat in strong else WEAK for seat in range(batch.players)]
        table = Seeded(game, seats, derive(study.seed, "skill"))
        try:
            won = shares(table.play(number)._machine)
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
