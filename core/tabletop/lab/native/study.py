"""A study that is played in C. A few of its games are played again in Python, to see more."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from typing import Any, ClassVar, NamedTuple

from tabletop.backends import c as native
from tabletop.backends.rng import MASK
from tabletop.checksums import fingerprint
from tabletop.engine.game import State
from tabletop.errors import PlayError
from tabletop.lab.experiments.observations import Focus, Watcher
from tabletop.lab.experiments.subjects import subjects_of
from tabletop.lab.experiments.tally import Notes, Tally
from tabletop.lab.experiments.transcript import transcribe
from tabletop.lab.native.library import uses
from tabletop.lab.native.notes import read_notes
from tabletop.lab.native.players import Players
from tabletop.lab.native.setups import NativeSetup, Setup
from tabletop.simulation.trained_games import as_moves


class Style(NamedTuple):
    """Players, and how often they slip into a random move."""

    players: Players
    slips: float = 0.0


@dataclass(frozen=True)
class NativeStudy:
    """So many `games`, in batches of a `size`. So many of them are `watched` with this `focus`.

    With `rivals`, each side in turn has the `style` against them, and nothing is tried.
    """

    style: Style
    setup: Setup
    games: int
    size: int
    seed: int
    rivals: Style | None = None
    watched: int = 0
    focus: Focus | None = None

    shares_threads: ClassVar[bool] = True

    @cached_property
    def fingerprint(self) -> str:
        styles = [(s.players.fingerprint, s.slips) for s in (self.style, self.rivals) if s]
        plan = repr((self.setup, self.games, self.size, self.seed, self.watched, self.focus))
        return fingerprint([styles, plan, uses().source, version("tabletop-engine")])

    @property
    def batches(self) -> int:
        return -(-self.games // self.size)

    def games_in(self, indices: range) -> int:
        return len(self._numbers(indices))

    def prepare(self, jobs: int) -> None:
        """Its players come compiled."""

    def play(self, indices: range) -> Tally:
        """The same batch gives the same tally, wherever and however often it is played."""
        tally = Tally()
        for index in indices:
            tally.merge(_Batch(self).play(self._numbers(range(index, index + 1))))
        return tally

    def _numbers(self, indices: range) -> range:
        return range(self.games)[indices.start * self.size : indices.stop * self.size]


class _Batch:
    def __init__(self, study: NativeStudy) -> None:
        self._study, self._players, ffi = study, study.style.players, native.ffi()
        unit, _, self._library = self._players.lens.compiled
        self._run, self._setup = native.Run(unit), NativeSetup(study.setup, unit.code)
        made = self._library.lab_new(self._run.c, self._players.lens.c, self._setup.c)
        self._c = ffi.gc(made, self._library.lab_free)
        if not made:
            raise MemoryError
        styles = [
            (players.policy.network.c, players.policy.sharpness, slips)
            for players, slips in (study.style, study.rivals or study.style)
        ]
        self._styles = ffi.new("Style[]", styles)

    def play(self, numbers: range) -> Tally:
        study, players, ffi = self._study, self._players, native.ffi()
        given = self._styles, bool(study.rivals), study.seed & MASK, numbers.start, numbers.stop
        self._run.check(self._library.lab_play(self._c, *given))
        notes, failed = ffi.new("Note **"), ffi.new("Failed **")
        if (count := self._library.lab_notes(self._c, notes, failed)) < 0:
            raise MemoryError
        tally = read_notes(notes[0], count, subjects_of(players.game.ruleset).each, players.count)
        failures = {one.number: one.count for one in failed[0][0 : self._library.MOST_FAILURES]
                    if one.count}  # fmt: skip
        for number, times in failures.items():
            self._replay(number, tally, times)
        if study.focus:
            tally.count(self._watch(numbers, Watcher(study.focus), tally, bool(failures)))
        ffi.release(self._c)
        return tally

    def _watch(
        self, numbers: range, watcher: Watcher, tally: Tally, has_failed: bool
    ) -> Iterator[Notes]:
        """A failure that shows only here is in a text, since C does not write those."""
        games, watched = self._study.games, self._study.watched
        for number in numbers:
            is_due = number * watched % games < watched
            if is_due and (state := self._replay(number, tally, 0 if has_failed else 1)):
                yield watcher.close_notes(transcribe(state))

    def _replay(self, number: int, tally: Tally, times: int) -> State | None:
        """The game as the referee plays it. If it fails, that is counted so many times."""
        game, count, ffi = self._players.game, self._players.count, native.ffi()
        seed, made = ffi.new("uint64_t *", self._study.seed & MASK), ffi.new("int *")
        moves = ffi.new("int64_t[]", 3 * (game.ruleset.program.max_moves + 1))
        self._run.check(self._library.lab_moves(self._c, self._styles, seed, number, moves, made))
        words = iter(ffi.unpack(moves, 3 * made[0]))
        try:
            state = game.start(count, seed[0])
            for seat, move in as_moves(state, zip(words, words, words, strict=True)):
                state.play(seat, move)
            for seat in state.waiting:  # C may have failed in listing its moves
                state.moves(seat)
        except PlayError as error:
            if times:
                self._note_failure(tally, error, number, times)
            return None
        return state if state.over else None

    def _note_failure(self, tally: Tally, error: PlayError, number: int, times: int) -> None:
        count, rivals = self._players.count, self._study.rivals
        own = [not self._players.payoffs.rivals[number % count] >> s & 1 for s in range(count)]
        styles = (self._study.style if ours or not rivals else rivals for ours in own)
        seats = ["random" if style.slips == 1 else "trained" for style in styles]
        failure: dict[str, Any] = {"count": times, "order": [count, number, seats], "seats": seats}
        tally.fail(str(error), failure | {"record": error.record})
        tally.count([Notes({("failed",): (times, times)})])
