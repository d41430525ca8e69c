"""Playing a run's games, each by its number."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tabletop.backends import c as native
from tabletop.backends.python.machine import Failure, Machine
from tabletop.backends.rng import MASK
from tabletop.bots import backend_choice, trained_bots
from tabletop.bots.c import binding
from tabletop.bots.learning.whole_tables import Table
from tabletop.bots.payoffs import payoffs_of
from tabletop.bots.registry import make_bot
from tabletop.bots.seat import Seat
from tabletop.engine.game import Game, State, referee_of
from tabletop.engine.moves import Move
from tabletop.errors import PlayError, Problem, UsageError
from tabletop.match.match import HUMAN, Match, Ticket
from tabletop.simulation import random_games, trained_games
from tabletop.simulation.fallible_texts import has_fallible_text
from tabletop.simulation.process_pool import in_order
from tabletop.simulation.tally import Spread, Tally

Watch = Callable[[State, int, Move], None]

# Games in C skip texts, so a run's first games are also played with them: up to either limit.
TEXT_GAMES = 100
TEXT_MOVES = 1000
BATCH = 1000  # games between `trained` bots in one call of C


class GameFailed(PlayError):
    """The rules went wrong in the game with this `number`. Its `record` repeats the mistake."""

    def __init__(self, problem: Problem, record: dict[str, Any] | None, number: int) -> None:
        super().__init__(problem, record)
        self.args, self.number = (problem, record, number), number


@dataclass(frozen=True)
class Simulation:
    """A game, a bot's name for each seat, and a seed. `backend` forces "python" or "native"."""

    game: Game
    seats: Sequence[str]
    seed: int = 0
    backend: str = "auto"

    def __post_init__(self) -> None:
        object.__setattr__(self, "backend", self.backend or "auto")
        self.game.code(len(self.seats))
        for name in self.seats:
            if name.strip().lower() == HUMAN:
                raise UsageError("only bots can sit in a simulation; people use `tabletop play`")
            make_bot(self.game, name, 0)

    @property
    def all_random(self) -> bool:
        return all(name.strip().lower() == "random" for name in self.seats)

    def prepare(self) -> str:
        """Compile what the games will need, as before starting workers. Return the back end."""
        game, players, is_ready = self.game, len(self.seats), [False]
        if not self.all_random:
            payoffs_of(game, players)
            with backend_choice.wanting(self.backend):
                bots = (make_bot(game, name, 0) for name in self.seats)
                is_ready = [trained_bots.prepare(bot, game, players) for bot in bots]
        if self.all_random or self._is_trained_table:
            _ = self._failing_with_texts
        return "native" if all(is_ready) or self._unit() else "python"

    def run(self, games: int, jobs: int = 1) -> Tally:
        """The results of the first so many games, played in `jobs` processes."""
        self.prepare()
        tally = Tally.empty(len(self.seats))
        with closing(in_order(self.tally, games, jobs)) as parts:
            for part in parts:
                tally.merge(part)
        return tally

    def seed_of(self, number: int) -> int:
        """The seed that deals a game. random_games.c works out the same."""
        return _scramble(_scramble(self.seed & MASK) + number & MASK)

    def play(self, number: int, watch: Watch | None = None) -> State:
        """Play one game to its end. `watch(state, seat, move)` is called before each move."""
        try:
            state = self.game.start(len(self.seats), seed := self.seed_of(number))
            if self.all_random:
                _follow(state, _random_moves(state), watch)
            elif table := self._trained_table():
                _follow(state, trained_games.moves_of(table, state, seed), watch)
            with backend_choice.wanting(self.backend):
                if not state.over:
                    _Rehearsal(state, self.seats, watch).finish()
        except PlayError as error:
            raise GameFailed(error.problem, error.record, number) from error.__cause__
        return state

    def tally(self, numbers: range) -> Tally:
        """The results of some games. Raises `GameFailed` for the first that fails."""
        table = self._trained_table()
        for number in self._failing_with_texts if self.all_random or table else ():
            if number in numbers:
                self.play(number)
        tally = Tally.empty(len(self.seats))
        unit = self._unit() if self.all_random and numbers.step == 1 else None
        while left := numbers[tally.games :]:
            if unit:
                sums, winners, unfinished = random_games.play(
                    unit, len(self.seats), self.seed, left
                )
                *scores, moves = (Spread(*row) for row in sums)
                tally.merge(Tally(scores, moves, winners, unfinished))
                if moves.count:
                    continue
            if table and (endings := table.endings([*map(self.seed_of, left[:BATCH])])):
                for one in endings:
                    tally.add(*one)
                continue
            ending = self._ending(left[0])
            tally.add(ending.scores, ending.winners, ending.moves, ending.unfinished)
        return tally

    @cached_property
    def _failing_with_texts(self) -> list[int]:
        """Which of the first games fail when played in full. It depends only on the seed."""
        failing, moves = [], 0
        # One always is, or rules that would soon fill a history could run on for hours without.
        for number in range(TEXT_GAMES if has_fallible_text(self.game.ruleset.program) else 1):
            try:
                moves += referee_of(self.play(number)).machine.moves
            except GameFailed as failure:
                failing.append(number)
                moves += len(failure.record["moves"]) if failure.record else 0
            if moves >= TEXT_MOVES:
                break
        return failing

    @cached_property
    def _is_trained_table(self) -> bool:
        with backend_choice.wanting(self.backend):
            return trained_games.can_play(self.game, self.seats)

    def _trained_table(self) -> Table | None:
        """It is not kept, as a simulation is sent to its workers."""
        with backend_choice.wanting(self.backend):
            return (
                trained_games.table_for(self.game, self.seats) if self._is_trained_table else None
            )

    def _unit(self) -> native.CompiledGame | None:
        library = random_games.library if self.all_random else binding.library
        return native.choose_with(library, self.game, len(self.seats), self.backend)

    def _ending(self, number: int) -> Machine:
        """A game's end. A random game keeps no record, unless it fails and is played again."""
        if self.all_random:
            machine = self.game.code(len(self.seats)).laid_out.copy()
            machine.state = self.seed_of(number)
            with suppress(Failure):
                machine.run()
                machine.play_out()
                return machine
        return referee_of(self.play(number)).machine


def _scramble(z: int) -> int:
    z = (z + 0x9E3779B97F4A7C15) & MASK
    z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & MASK
    z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & MASK
    return z ^ (z >> 31)


def _random_moves(state: State) -> Iterator[tuple[int, Move]]:
    """Those that `Machine.play_out` makes."""
    machine = referee_of(state).machine
    while not state.over:
        moves = state.moves(seat := machine.next_seat())
        yield seat, moves[machine.below(len(moves))]


def _follow(state: State, moves: Iterator[tuple[int, Move]], watch: Watch | None) -> None:
    """Play a game's moves with its logs and record."""
    for seat, move in moves:
        if watch:
            watch(state, seat, move)
        state.play(seat, move)


class _Rehearsal(Match):
    """A match on a clock that jumps to whatever is due next, and that no plugin observes."""

    def __init__(self, state: State, seats: Sequence[str], watch: Watch | None) -> None:
        self._now, self._watch = 0.0, watch
        super().__init__(state, seats, clock=lambda: self._now)

    def finish(self) -> None:
        while not self.state.over:
            for thought in self.thoughts():
                self.deliver(thought.run())
            self._now = max(self._now, self.wake_at or 0.0)
            self.tick()

    def seat_apart(self, seat: int) -> Seat:
        return Seat(self.state, seat)  # bots think at once here, so they need no copy

    def _due(self, ticket: Ticket) -> float:
        return ticket.at  # so that a bot beaten to a card starts again from that moment

    def _play(self, ticket: Ticket) -> list[Ticket]:
        if self._watch and ticket.move in self.state.moves(ticket.seat):
            self._watch(self.state, ticket.seat, ticket.move)
        return super()._play(ticket)

    def _observe(self, hook: str, **values: object) -> None:
        pass

    def _observe_phases(self) -> None:
        pass
