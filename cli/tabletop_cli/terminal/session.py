"""People at one keyboard with a match: whose eyes are on the screen, the clock, and the save."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from tabletop import Move, Seat, State
from tabletop.bots.random_bot import RandomBot
from tabletop.bots.trained_bots import hint
from tabletop.engine.game import referee_of
from tabletop.engine.shown_order import shown_slot
from tabletop.engine.view_types import LogEntry, View
from tabletop.faces.card_content import written
from tabletop.match.match import Match, Thought, Ticket
from tabletop.present.lazy_log import LazyLog
from tabletop.present.narration import Narrator
from tabletop.present.recaps import Recap
from tabletop.present.standing import Standing, standing_of
from tabletop_cli.terminal.autosave import Autosave
from tabletop_cli.terminal.background_compile import BackgroundCompile

GRACE = 0.35  # a key this soon after the screen changed was meant for the screen before
PACE = 0.7  # the seconds that a bot takes at least, so that people can follow its moves


class Stopwatch:
    """The match's clock. It stands still while the table is out of sight."""

    def __init__(self, source: Callable[[], float] = time.monotonic) -> None:
        self.source, self._lost = source, 0.0
        self._stopped: float | None = source()

    def __call__(self) -> float:
        return self.reading(self.source())

    def reading(self, at: float) -> float:
        """What it showed at a recent time of its source."""
        return (at if self._stopped is None else self._stopped) - self._lost

    def run(self, running: bool) -> None:
        if running and self._stopped is not None:
            self._lost, self._stopped = self._lost + self.source() - self._stopped, None
        elif not running and self._stopped is None:
            self._stopped = self.source()

    def skip_to(self, reading: float) -> None:
        # A hair more, so that rounding cannot leave it short.
        self._lost -= max(0.0, reading - self()) + 1e-6


class Session:
    def __init__(
        self,
        state: State,
        seats: Sequence[str],
        save: Autosave | None = None,
        *,
        pace: float = 0.0,
        seeded: bool = False,
        skips_forced: bool = False,
        source: Callable[[], float] = time.monotonic,
    ) -> None:
        self.game, self.save, self.clock = state.game, save, Stopwatch(source)
        self.match = Match(
            state,
            seats,
            clock=self.clock,
            pace=pace,
            on_move=self._moved,
            skips_forced=skips_forced,
        )
        self.people = self.match.people
        self.viewer: int | None = self.people[0] if len(self.people) == 1 else None
        self.on_move: Callable[[Ticket | None], None] = lambda ticket: None
        self._thinking = BackgroundCompile(state.game, state.players, seeded)
        self._saving = True
        # For each person, how much of their log has no secret; None once it has one.
        self._public_so_far: dict[int, int | None] = {}
        self._narrators: dict[int | None, Narrator] = {}
        self.keep()

    @property
    def state(self) -> State:
        return self.match.state

    @property
    def asked(self) -> list[int]:
        """The people whom the game is waiting for."""
        return [
            seat
            for seat in self.state.waiting
            if seat in self.people and not self.match.is_skipped(seat)
        ]

    @property
    def round(self) -> str:
        """A token that changes when a turn, a sealed choice, a race or a showing is over."""
        return self.match.question(0).partition(".")[0]

    @property
    def crowded(self) -> bool:
        """Whether several people are to look at the screen at once."""
        return len(self.people) > 1 and (self.match.kind in ("race", "show") or self.state.over)

    def think(self, thought: Thought) -> Thought:
        """Run a bot's thought, on any thread."""
        searches = type(thought.bot) is not RandomBot
        return self._thinking.run(thought.run) if self.people and searches else thought.run()

    def keep(self) -> None:
        if self.save:
            self.save.write(self.state, self.match.seats)

    @contextmanager
    def saving_once(self) -> Iterator[None]:
        """Save the moves of a block together, at its end. Show none of them until then."""
        self._saving = False
        try:
            yield
        finally:
            self._saving = True
            self.keep()

    def turn_screen(self) -> int | None:
        """Give the screen to whoever needs it next.

        If there are secrets it must be handed over: then it shows only what is public, and the
        person who is to `take` it is returned.
        """
        if self.crowded:
            self.viewer = None
        elif self.asked and self.viewer not in self.asked:
            secret = self.match.kind == "sealed" or any(map(self._has_secrets, self.people))
            self.viewer = None if secret else self.asked[0]
            return self.asked[0] if secret else None
        return None

    def take(self, seat: int) -> None:
        self.viewer = seat

    def view(self) -> View:
        return self.state.view(self.viewer)

    def news(self) -> list[Recap]:
        """The recaps that the viewer has yet to see."""
        return self._narrator().follow(self.state)

    def standing(self, view: View, state: State | None = None) -> Standing:
        """What goes with a view of the game, or of the `state` in which a gesture is tried."""
        return standing_of(state or self.state, view, self._narrator())

    def _narrator(self) -> Narrator:
        if self.viewer not in self._narrators:
            self._narrators[self.viewer] = Narrator(self.state, self.viewer)
        return self._narrators[self.viewer]

    def moves_on_screen(self, seat: int) -> dict[Move, Move]:
        """A seat's moves, by how they point into `view`: a shared screen shows hands its way."""
        referee = referee_of(self.state)
        machine, sight = referee.machine, referee.wording(self.viewer).sight
        listed, starts = list[tuple[int, int, Move, Move]](), dict[int, int]()
        for at, (move, _, card) in enumerate(referee.open_moves(seat).values()):
            if move.target and seat != self.viewer and self.is_order_hidden(*move.target[:2]):
                slot = shown_slot(machine, card, sight)
                shown = replace(move, target=(*move.target[:2], slot))
                listed.append((starts.setdefault(machine.where[card], at), slot, shown, move))
            else:
                listed.append((at, 0, move, move))
        return {shown: move for _, _, shown, move in sorted(listed, key=lambda one: one[:2])}

    def is_order_hidden(self, zone: str, owner: int | None) -> bool:
        """Whether another seat's slots in this zone may differ from those on the screen."""
        wording = referee_of(self.state).wording(self.viewer)
        return any(
            hidden & wording.sight and wording.place(index) == (zone, owner)
            for index, hidden in enumerate(wording.layout.order_hidden_from)
        )

    def log(self, start: int = 0) -> list[LogEntry]:
        return self.state.log(self.viewer, start)

    def log_length(self) -> int:
        return referee_of(self.state).log_length(self.viewer)

    def lazy_log(self) -> LazyLog:
        return LazyLog(self.state, self.viewer)

    def prompt(self, view: View) -> str:
        """The question for those at the screen. A bot's is never shown: it may name a secret."""
        if self.viewer is None and self.crowded and self.asked:
            view = self.state.view(self.asked[0])
        elif self.match.kind == "show" and not self.asked:
            return f"Look while {self.state.names[self.state.waiting[0]]} does"
        return written(view["prompt"])

    def why_no_hint(self) -> str:
        if self.game.memory:
            return "No hints: remembering is the game."
        if self.match.kind in ("race", "show"):
            return "No hints against the clock."
        return "" if self.viewer in self.asked else "It is not your move."

    def hint(self, state: State) -> Callable[[], Move]:
        """The work of finding the viewer a good move in this state. It is safe on any thread."""
        assert self.viewer is not None
        referee_of(self.state).catch_up(self.viewer)  # so that later hints start from here
        return partial(self._thinking.run, partial(hint, Seat(state.copy(), self.viewer)))

    def _moved(self, ticket: Ticket | None) -> None:
        if ticket is None:
            self._public_so_far.clear()
            self._narrators = {viewer: Narrator(self.state, viewer) for viewer in self._narrators}
        if self._saving:
            self.keep()
        self.on_move(ticket)

    def _has_secrets(self, seat: int) -> bool:
        if (start := self._public_so_far.get(seat, 0)) is None:
            return True
        told, public = (
            [entry.get("cards") for entry in self.state.log(viewer, start)]
            for viewer in (seat, None)
        )
        self._public_so_far[seat] = start + len(told) if told == public else None
        seen, by_all = self.state.view(seat), self.state.view(None)
        return told != public or any(seen[key] != by_all[key] for key in ("zones", "variables"))
