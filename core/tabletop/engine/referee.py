"""The engine's own interface to a game in progress: what a `State` keeps from its users.

Bots, the lab, matches and the server get one with `referee_of(state)`. It knows every secret.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from tabletop.backends.memory_layout import UNORDERED
from tabletop.backends.python import events as ev
from tabletop.backends.python.machine import Failure, Machine
from tabletop.bitmasks import seats_of
from tabletop.engine import records, views
from tabletop.engine.history import History, Origin
from tabletop.engine.knowledge.tracking import Forgets, Knowledge
from tabletop.engine.moves import Move, MoveMaker, OpenMove, find_recorded, recorded_key
from tabletop.engine.wording import Viewer, Wording, sight_of
from tabletop.errors import IllegalMove, PlayError

if TYPE_CHECKING:
    from tabletop.engine.imagining import Imagination
    from tabletop.engine.knowledge.pasts import Act

Result = TypeVar("Result")
CHECKPOINT = 64  # moves between two copies to go back to
CHECKPOINT_WEIGHT = 1_000_000  # or fewer moves, if their events weigh this much


class Referee:
    """Runs a `machine` and keeps its `history`. A move that fails replaces the machine."""

    __slots__ = ("_open", "_safe", "_since", "_stored_game", "history", "machine", "move_makers")

    def __init__(
        self,
        machine: Machine,
        history: History,
        move_makers: Mapping[Viewer, MoveMaker],
        stored_game: dict[str, Any],
    ) -> None:
        self.machine, self.history, self.move_makers = machine, history, move_makers
        self._stored_game = stored_game
        machine.events = []  # those of one move, until it is known to have gone well
        self._safe: Machine | None = None
        self._since: list[tuple[int, OpenMove]] = []
        self._open: dict[int, dict[str, OpenMove]] = {}

    def begin(self, script: Iterable[int] = ()) -> None:
        """Run up to the first pause, with chance outcomes that override the generator."""
        self.machine.script = deque(script)
        self._advance()

    def open_moves(self, seat: int) -> dict[str, OpenMove]:
        """A seat's moves by their keys: none unless it is waiting."""
        if (found := self._open.get(seat)) is not None:
            return found
        if seat not in seats_of(self.machine.waiting):
            return {}
        maker = self.move_makers[int(seat)]
        found = self._open[seat] = self.reading(lambda: maker.moves(self.machine, int(seat)))
        return found

    def play(self, seat: int, move: Move | str) -> None:
        """Play one of the seat's moves, or the one with this key. If it fails, nothing changes."""
        key = move.key if isinstance(move, Move) else move
        found = self.open_moves(seat).get(key) if isinstance(key, str) else None
        if found is None or (move is not found.move and move not in (found.move, key)):
            raise IllegalMove(self.refusal(seat, move))
        self._advance(int(seat), found)

    def recorded(self, seat: int, key: str) -> OpenMove:
        """The open move that a record means by this key, which may not be the move's own."""
        moves = self.open_moves(seat)
        found = find_recorded(self.machine, moves, key) if isinstance(key, str) else None
        if found is None:
            raise IllegalMove(self.refusal(seat, key))
        return found

    def play_recorded(self, seat: int, key: str) -> None:
        """Play a record's move. Never give it a player's key: a record's tells real slots."""
        found = self.recorded(seat, key)
        self._advance(int(seat), found)

    def drawable(self) -> list[int]:
        """The cards among which chance is about to draw."""
        machine = self.machine
        zone = machine.zones[machine.chance[0]]
        return sorted(card for card in zone if machine.flags[card] & UNORDERED)

    def force(self, outcome: int) -> None:
        """Let the chance at which the game rests go this way: see `events.scripted`."""
        self.begin([outcome])

    def belief(self, seat: int, forgets: Forgets | None = None) -> list[int]:
        """For each card, the places where this seat thinks that it may be."""
        return self.catch_up(seat).belief(self.machine, forgets)

    def catch_up(self, seat: int) -> Knowledge:
        """Bring what a seat knows up to date, so that copies of the game start from there."""
        return self.history.knowledge(seat, self.history.trace().now)

    def log_length(self, viewer: Viewer) -> int:
        """The number of entries in a viewer's log, at the cost of only the new ones."""
        return self.history.log_length(self.wording(viewer))

    def copy(self) -> Referee:
        return self._with(_tracked_copy(self.machine), self.history.copy())

    def imagination(self, seat: int, forgets: Forgets | None = None) -> Imagination:
        from tabletop.engine.imagining import Imagination  # a first prompt should not wait for it

        return Imagination(self.machine, self.history, self.move_makers[seat], forgets)

    def resample(self, seat: int, seed: int, forgets: Forgets | None = None) -> Referee:
        """The referee of a made-up game that this seat cannot tell from this one."""
        imagination, real = self.imagination(seat, forgets), self.history.origin
        world = self.reading(lambda: imagination.world(seed), record=False)
        if world.moment is self.history.trace().first and not real.dealt:
            start = real.start | {"seed": str(world.start.state)}
            origin = real._replace(machine=world.start, start=start)
        else:
            origin = Origin(world.start, {}, real.names, True, imagination.inheritance(world))
        new = self._with(origin.machine.copy(), History(origin, []))
        for act in world.acts:
            new.follow(act)
        return new

    def follow(self, act: Act) -> None:
        """Go on to the next pause as a replay did."""
        self.machine.script = deque(act.outcomes)
        moves = self.open_moves(act.seat).values() if act.seat >= 0 else ()
        chosen = (one for one in moves if (one.group, one.value) == (act.group, act.value))
        self._advance(act.seat, next(chosen, None))

    def record(self) -> dict[str, Any]:
        return records.write(self._stored_game, self.history)

    def wording(self, viewer: Viewer) -> Wording:
        """What words things for a viewer. Raises `UsageError` if there is no such seat."""
        sight_of(viewer, self.machine.layout.players)
        return self.move_makers[viewer].wording

    def reading(self, read: Callable[[], Result], *, record: bool = True) -> Result:
        """Call something that runs the rules, and raise their failure as a `PlayError`."""
        try:
            return read()
        except Failure as failure:
            raise self._explain(failure, self.history if record else None) from failure.__cause__

    def refusal(self, seat: int, move: object) -> str:
        """Why a move is refused, in words that hold nothing that the seat may not know."""
        machine, names = self.machine, self.history.origin.names
        if machine.over:
            return "the game is over"
        if seat not in range(len(names)):
            return f"there is no seat {seat!r}"
        if seat not in seats_of(machine.waiting):
            if any(pick.seat == seat for pick in views.picks_of(machine)):
                return f"{names[seat]} has already chosen"
            return f"it is not {names[seat]}'s move"
        if machine.mode == "race" and isinstance(move, Move) and move.target:
            race = views.decision(machine, self.wording(seat))
            for pick in race["picks"] if race else ():
                if pick["target"] == list(move.target):
                    return f"{names[pick['seat']]} got there first"
        return "that move is not open now"

    def _with(self, machine: Machine, history: History) -> Referee:
        return Referee(machine, history, self.move_makers, self._stored_game)

    def _advance(self, seat: int = 0, move: OpenMove | None = None) -> None:
        """Run the rules on to the next pause, or put everything back."""
        machine = self.machine
        # Copying at every move would cost more than the move; a failure is rare, and can replay.
        if (
            self._safe is None
            or len(self._since) >= CHECKPOINT
            or machine.noted - self._safe.noted >= CHECKPOINT_WEIGHT
        ):
            self._safe, self._since = _tracked_copy(machine), []
        events: list[ev.Event] = []
        machine.events, noted, repeatable = events, machine.noted, not machine.script
        try:
            if move is None:
                machine.run()
            else:
                machine.note_move(seat, recorded_key(machine, move), move.group, move.value)
                machine.play(seat, move.group, move.value)
            self._open = moves = {}
            for waiting in seats_of(machine.waiting):
                moves[waiting] = self.move_makers[waiting].moves(machine, waiting)
        except BaseException as error:
            self._open = {}
            self._go_back(noted)
            if isinstance(error, Failure):
                failed = History(self.history.origin, self.history.events + events)
                raise self._explain(error, failed) from error.__cause__
            raise
        self.history.add(events)
        if move and repeatable:
            self._since.append((seat, move))
        else:
            self._safe = None

    def _go_back(self, noted: int) -> None:
        assert self._safe
        machine = self._safe.copy()
        machine.events = []
        for seat, move in self._since:
            machine.play(seat, move.group, move.value)
        self.machine, machine.events, machine.noted = machine, [], noted

    def _explain(self, failure: Failure, history: History | None) -> PlayError:
        """The error for a failure, with a record if a history is given."""
        problem = self.machine.layout.program.sites[failure.site]
        if failure.detail is not None:
            problem = replace(problem, advice=failure.detail)
        if failure.span is not None:
            problem = replace(problem, span=failure.span)
        return PlayError(problem, records.write(self._stored_game, history) if history else None)


def _tracked_copy(machine: Machine) -> Machine:
    """A copy that goes on with the same history, and so with its weight."""
    new = machine.copy()
    new.noted = machine.noted
    return new
