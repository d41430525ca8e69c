"""What a result is worth to each seat, as learned from a few random games."""

from __future__ import annotations

import json
import math
from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tabletop import disk_cache
from tabletop.backends.python.machine import Failure, Machine, Procedures
from tabletop.backends.rng import derive
from tabletop.bitmasks import mask_of
from tabletop.bots.work_limits import DECISION, FAILURE, work_limits, work_of_play
from tabletop.checksums import code_checksum, fingerprint
from tabletop.engine.game import Game
from tabletop.ir import FUEL

WIN = 0.5  # a win's worth, beside a usual margin's 1
MOST_GAMES, MOST_MOVES, GLANCES = 24, 2500, 200

MOST_KEPT = 1000

Ending = tuple[tuple[int, ...], int]  # the scores, and the winners as a bit mask


class Payoffs(NamedTuple):
    """`rivals[seat]` is a mask of those it plays against; nobody, in a co-operative game.

    `scale` is a usual margin, and negative if the lowest score wins. `scoring` holds the ids of the
    decisions that can change the scores during play. `length` is the moves in a random game.
    """

    rivals: tuple[int, ...]
    scale: float
    scoring: frozenset[int]
    length: int

    @property
    def running(self) -> bool:
        return bool(self.scoring)

    def worth(self, seat: int, scores: Sequence[int], winners: int | None = None) -> float:
        """The margin in usual margins, and given the winners, a prize or a forfeit on top."""
        rivals = self.rivals[seat]
        worth = _margin(scores, rivals) / self.scale
        if winners is None:
            return worth
        return worth + (-WIN if not winners >> seat & 1 else 0.0 if winners & rivals else WIN)


_known: WeakKeyDictionary[Procedures, Payoffs] = WeakKeyDictionary()


def payoffs_of(game: Game, players: int) -> Payoffs:
    """The payoffs of a game for one number of players. They are the same on every run."""
    if (found := _known.get(code := game.code(players))) is None:
        found = _known[code] = _learn(code) if game.source_key is None else _kept(game, players)
    return found


def _kept(game: Game, players: int) -> Payoffs:
    """From the cache, since learning them takes longer than a bot's first move."""
    ours = code_checksum("source", "language", "ir", "backends", "bots")
    entry = disk_cache.cache_folder("payoffs-1") / fingerprint([game.source_key, players, ours])
    if content := disk_cache.recall(entry):
        rivals, scale, scoring, length = json.loads(content)
        return Payoffs(tuple(rivals), scale, frozenset(scoring), length)
    found = _learn(game.code(players))
    disk_cache.keep(entry, json.dumps(found, default=sorted).encode(), MOST_KEPT)
    return found


def _margin(scores: Sequence[int], rivals: int) -> float:
    """Our side's mean score less theirs. The C search adds in the same order."""
    ours = theirs = 0.0
    for seat, score in enumerate(scores):
        if rivals >> seat & 1:
            theirs += score
        else:
            ours += score
    count = rivals.bit_count()
    return ours / (len(scores) - count) - (theirs / count if count else 0.0)


def _learn(code: Procedures) -> Payoffs:
    sample = _Sample(work_limits(code).round)
    while len(sample.endings) < MOST_GAMES and sample.moves < MOST_MOVES and sample.work_left > 0:
        sample.play(code.laid_out.copy())
    endings, scoring = sample.endings, sample.scoring if sample.readable else set()
    rivals = tuple(_rivals(code, seat, endings) for seat in range(code.layout.players))
    margins = [_margin(scores, mask) for scores, _ in endings for mask in rivals]
    scale = math.sqrt(math.fsum(margin * margin for margin in margins) / max(len(margins), 1))
    length = sample.moves // max(len(endings), 1) or 1
    return Payoffs(
        rivals, _direction(code, rivals, endings) * max(scale, 1.0), frozenset(scoring), length
    )


class _Sample:
    """Random games. Their scores are `readable` unless the rules fail to give some mid-game."""

    def __init__(self, work: int) -> None:
        self.work_left = work
        self.endings: list[Ending] = []
        self.scoring: set[int] = set()
        self.moves, self.readable = 0, True

    def play(self, machine: Machine) -> None:
        machine.state = derive("stakes", self.moves)
        try:
            machine.run()
            self.work_left -= work_of_play(machine)
            before = self._standing(machine)
            while (ask := machine.ask) and machine.moves < MOST_MOVES and self.work_left > 0:
                answers = machine.options(
                    seat := (machine.waiting & -machine.waiting).bit_length() - 1
                )
                self.work_left -= FUEL - machine.fuel
                machine.play(seat, *answers[machine.below(len(answers))])
                self.work_left -= work_of_play(machine) + DECISION
                if not machine.over and machine.moves < GLANCES:
                    if (after := self._standing(machine)) != before:
                        self.scoring.add(ask.id)
                    before = after
            self.endings.append(machine.judge())
        except Failure:  # the real game reports it, if it gets there
            self.moves += MOST_MOVES // MOST_GAMES
            self.work_left -= FAILURE
        self.moves += machine.moves + 1

    def _standing(self, machine: Machine) -> tuple[int, ...]:
        if not self.readable:
            return ()
        try:
            return machine.judge()[0]
        except Failure:
            self.readable = False
            return ()
        finally:
            self.work_left -= FUEL - machine.fuel


def _rivals(code: Procedures, seat: int, endings: list[Ending]) -> int:
    layout = code.layout
    if teams := layout.program.teams.get(layout.players):
        return mask_of(other for other in range(layout.players) if (other - seat) % teams)
    if code.ruleset.root.word("winner", "highest") in ("highest", "lowest"):
        return mask_of(range(layout.players)) - (1 << seat)
    ever_won = any(winners for _, winners in endings)
    return mask_of(
        other
        for other in range(layout.players)
        for scores, winners in endings
        if (winners >> other ^ winners >> seat) & 1
        or (not ever_won and scores[other] != scores[seat])
    )


def _direction(code: Procedures, rivals: tuple[int, ...], endings: list[Ending]) -> int:
    """1 if points are good, and -1 if they are bad."""
    rule = code.ruleset.root.word("winner", "highest")
    if rule in ("highest", "lowest"):
        return 1 if rule == "highest" else -1
    lost, won = margins = list[float](), list[float]()
    for scores, winners in endings:
        for seat, mask in enumerate(rivals):
            margins[winners >> seat & 1].append(_margin(scores, mask))
    return -1 if won and lost and math.fsum(won) / len(won) < math.fsum(lost) / len(lost) else 1
