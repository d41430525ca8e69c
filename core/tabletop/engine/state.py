"""A game in progress, as programs use it."""

from __future__ import annotations

import json
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeVar

from tabletop.backends.memory_layout import UNORDERED
from tabletop.backends.python import events as ev
from tabletop.backends.python.machine import Failure, Machine
from tabletop.engine import records, views
from tabletop.engine.history import History, Inherited, Origin
from tabletop.engine.knowledge import resampling
from tabletop.engine.knowledge.tracking import Forgets
from tabletop.engine.moves import Entry, Move
from tabletop.engine.score_sheet import score_sheet
from tabletop.engine.views import Json, seats_in, seats_of
from tabletop.engine.wording import Viewer, Wording, sight_of
from tabletop.errors import IllegalMove, PlayError, UsageError

if TYPE_CHECKING:
    from tabletop.engine.game import Game

Result = TypeVar("Result")
Answer = tuple[int, int, int]  # a seat, a group and a value
CHECKPOINT = 64


@dataclass(frozen=True, slots=True)
class Outcome:
    """One thing that chance can do: draw the card with this name, or give this number."""

    value: str | int
    odds: Fraction


class State:
    """The referee's whole game. Show a seat only its `view`, `log` and `moves`."""

    __slots__ = ("_history", "_machine", "_movers", "_moves", "_safe", "_since", "game")

    def __init__(self, game: Game, machine: Machine, history: History) -> None:
        self.game, self._machine, self._history = game, machine, history
        machine.events = history.events
        self._movers = game.movers(history.origin.names)
        self._safe: Machine | None = None
        self._since: list[Answer] = []
        self._moves: dict[int, dict[str, Entry]] = {}

    @property
    def players(self) -> int:
        return self._machine.layout.players

    @property
    def names(self) -> tuple[str, ...]:
        """What logs call each seat."""
        return self._history.origin.names

    @property
    def over(self) -> bool:
        return self._machine.over

    @property
    def unfinished(self) -> bool:
        """Whether the game was stopped at its length cap, and scored as it stood."""
        return self._machine.unfinished

    @property
    def waiting(self) -> list[int]:
        """Every seat that may move now."""
        return list(seats_of(self._machine.waiting))

    @property
    def scores(self) -> list[int]:
        """Each seat's points. Before the end, as things stand, secrets included."""
        return list(self._machine.scores if self.over else self._reading(self._machine.judge)[0])

    @property
    def winners(self) -> list[int]:
        """The winning seats; none until the game is over."""
        return seats_in(self._machine.winners)

    def score_sheet(self) -> list[Json]:
        """For each seat its `total`, its points by `lines`, and the points of its `cards`."""
        return self._reading(lambda: score_sheet(self._machine, self._wording(None)))

    def moves(self, seat: int) -> list[Move]:
        """What a seat can do now: nothing unless it is waiting."""
        return [entry[0] for entry in (self._moves.get(seat) or self._open(seat)).values()]

    def play(self, seat: int, move: Move | str) -> None:
        """Play one of the seat's moves, or the one with this key. If it fails, nothing changes."""
        key = move.key if isinstance(move, Move) else move
        entry = (
            (self._moves.get(seat) or self._open(seat)).get(key) if isinstance(key, str) else None
        )
        if entry is None or (move is not entry[0] and move not in (entry[0], key)):
            raise IllegalMove(self._refusal(seat, move))
        self._advance((int(seat), entry[1], entry[2]), key)

    def view(self, seat: Viewer) -> Json:
        """What a seat sees now. None is an onlooker, and "all" sees every card."""
        return self._reading(lambda: views.view(self._machine, self._wording(seat)))

    def log(self, seat: Viewer, start: int = 0) -> list[Json]:
        """The events so far as a seat saw them, from the entry `start` on."""
        entries: list[Json] = json.loads(json.dumps(self._history.log(self._wording(seat))[start:]))
        return entries

    def outcomes(self) -> list[Outcome]:
        """What chance can do, if the game was started with `chance=True` and rests there."""
        machine = self._machine
        if len(machine.chance) < 2:
            return [
                Outcome(n, Fraction(1, count)) for count in machine.chance for n in range(count)
            ]
        counts = Counter(self.game.card_key(card)[0] for card in self._unordered())
        return [Outcome(name, Fraction(count, counts.total())) for name, count in counts.items()]

    def happen(self, outcome: Outcome | str | int) -> None:
        """Let one of the `outcomes` happen, given itself or its value."""
        value, chance = (
            outcome.value if isinstance(outcome, Outcome) else outcome,
            self._machine.chance,
        )
        if len(chance) == 2:
            cards = [card for card in self._unordered() if self.game.card_key(card)[0] == value]
            if cards:
                return self._force(cards[0])
        elif chance and isinstance(value, int) and 0 <= value < chance[0]:
            return self._force(~value)
        raise IllegalMove(f"chance cannot give {value!r} now")

    def copy(self) -> State:
        """A state that goes its own way from here."""
        return State(self.game, self._machine.copy(), self._history.copy())

    def resample(
        self, seat: int, seed: int | None = None, *, forgets: Forgets | None = None
    ) -> State:
        """A new state that this seat cannot tell from this one.

        It depends only on what the seat knows and on the seed, and starts a new record.
        `forgets(name, seen_at, now)` can say that the seat has lost track of a card.
        """
        if not isinstance(viewer := self._wording(seat).viewer, int):
            raise UsageError("only a seat can resample")
        history, seed = self._history, records.seed_or_random(seed)
        belief = history.knowledge(viewer).belief(self._machine, forgets)
        world = self._reading(
            lambda: resampling.imagine(self._machine, viewer, belief, seed), record=False
        )
        logs = (tuple(history.log(self._wording(who))) for who in (viewer, None))
        origin = Origin(world, {}, self.names, True, Inherited(viewer, belief, *logs))
        return State(self.game, world.copy(), History(origin, []))

    def record(self) -> Json:
        """The game so far as plain JSON data, for `tabletop.replay`. It holds every secret."""
        return records.write(self.game, self._history)

    def __repr__(self) -> str:
        return (
            f"<State of {self.game.name}: {'over' if self.over else f'waiting for {self.waiting}'}>"
        )

    def __deepcopy__(self, memo: dict[int, Any]) -> State:
        return self.copy()

    __copy__ = copy

    def _wording(self, viewer: Viewer) -> Wording:
        sight_of(viewer, self.players)
        return self._movers[viewer].wording

    def _open(self, seat: int) -> dict[str, Entry]:
        if (found := self._moves.get(seat)) is not None:
            return found
        if seat not in self.waiting:
            return {}
        mover = self._movers[int(seat)]
        found = self._moves[seat] = self._reading(lambda: mover.moves(self._machine, int(seat)))
        return found

    def _unordered(self) -> list[int]:
        machine = self._machine
        return sorted(
            card for card in machine.zones[machine.chance[0]] if machine.flags[card] & UNORDERED
        )

    def _force(self, outcome: int) -> None:
        self._machine.script = deque([outcome])
        self._advance()

    def _advance(self, answer: Answer | None = None, key: str = "") -> None:
        """Run the rules on to the next pause, or put everything back."""
        machine, events = self._machine, self._history.events
        # Copying at every move would cost more than the move; a failure is rare, and can replay.
        if self._safe is None or len(self._since) >= CHECKPOINT:
            self._safe, self._since = machine.copy(), []
        count, exact = len(events), answer is not None and not machine.script
        try:
            if answer is None:
                machine.run()
            else:
                events.append((ev.MOVE, answer[0], key))
                machine.play(*answer)
            self._moves = moves = {}
            for seat in seats_of(machine.waiting):
                moves[seat] = self._movers[seat].moves(machine, seat)
        except BaseException as error:
            problem = self._explain(error, True) if isinstance(error, Failure) else None
            del events[count:]
            self._moves = {}
            self._go_back()
            if problem:
                raise problem from error.__cause__
            raise
        if exact and answer:
            self._since.append(answer)
        else:
            self._safe = None

    def _go_back(self) -> None:
        assert self._safe
        machine = self._safe.copy()
        machine.events = []
        for answer in self._since:
            machine.play(*answer)
        self._machine, machine.events = machine, self._history.events

    def _reading(self, read: Callable[[], Result], *, record: bool = True) -> Result:
        try:
            return read()
        except Failure as failure:
            raise self._explain(failure, record) from failure.__cause__

    def _explain(self, failure: Failure, record: bool) -> PlayError:
        site, *detail = failure.args
        problem = self._machine.layout.program.sites[site]
        return PlayError(
            replace(problem, hint=detail[0]) if detail else problem,
            self.record() if record else None,
        )

    def _refusal(self, seat: int, move: object) -> str:
        """Why a move is refused, in words that hold nothing but what is public."""
        if self.over:
            return "the game is over"
        if seat not in range(self.players):
            return f"there is no seat {seat!r}"
        ask, picks = self._machine.ask, views.picks_of(self._machine)
        if seat not in self.waiting:
            done = any(pick[0] == seat for pick in picks)
            return (
                f"{self.names[seat]} has already chosen"
                if done
                else f"it is not {self.names[seat]}'s move"
            )
        if ask and ask.mode == "race" and isinstance(move, Move) and move.target:
            for pick in self.view(None)["decision"]["picks"]:
                if pick["target"] == list(move.target):
                    return f"{self.names[pick['seat']]} got there first"
        return "that move is not open now"
