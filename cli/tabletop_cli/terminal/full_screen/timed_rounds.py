"""Races and showings on the full screen, where a key counts at once and several may share it."""

from __future__ import annotations

from dataclasses import replace

from tabletop import IllegalMove, Move
from tabletop.engine.moves import Target
from tabletop.engine.view_types import View, picks_in
from tabletop.faces.card_content import written
from tabletop.ir import Mode
from tabletop.match.match import Ticket
from tabletop.present import table_text
from tabletop.present.actions import Action
from tabletop_cli.terminal.canvas import Row, inked
from tabletop_cli.terminal.full_screen.freeze_frames import FreezeFrame, after_race
from tabletop_cli.terminal.full_screen.painter import badge
from tabletop_cli.terminal.full_screen.race_keys import Racers
from tabletop_cli.terminal.full_screen.scene import Keys, Scene
from tabletop_cli.terminal.session import GRACE, Session

LATE = "Too late: that round is over."


class TimedRound:
    """The round on the screen. Its `kind` is None unless it is a race or a showing.

    Methods that act give a notice for the screen, which is empty if all went well.
    """

    def __init__(self, session: Session) -> None:
        self._session, self._match, self._racers = session, session.match, Racers(session.people)
        self.kind: Mode | None = None
        self.opens_at = 0.0  # a key before this was meant for the round before
        self._round, self._by_key = "", False
        # For each person, their own move for each that is offered on the screen.
        self._offered: dict[int, dict[Move, Move]] = {}
        self._hits: dict[int, Target] = {}

    def follow(self, view: View) -> bool:
        """Take in the game as it is now, and say whether a new timed round has begun.

        A race keeps its first moves, so that numbers stay put and a covered card is refused.
        """
        session = self._session
        is_new, self._round = self._round != session.round, session.round
        self.kind = kind if (kind := self._match.kind) in ("race", "show") else None
        picks = picks_in(view) if self.kind == "race" else ()
        self._hits = {pick["seat"]: tuple(pick["target"]) for pick in picks if pick["target"]}
        if is_new:
            asked = [
                s for s in session.asked if self.kind and (s == session.viewer or session.crowded)
            ]
            self._offered = {seat: session.moves_on_screen(seat) for seat in asked}
        return is_new and bool(self._offered)

    def after(self, ticket: Ticket, scene: Scene, now: float) -> FreezeFrame | None:
        """Note a move. If it ended a race, give the table with its verdicts."""
        if self.kind == "race" and (target := self._hit_on_screen(ticket)):
            self._hits[ticket.seat] = target
        if self._round == self._session.round:
            return None
        self.opens_at = now + GRACE * (self.kind == "show" and not self._by_key)
        if self.kind != "race":
            return None
        over = replace(scene, view=scene.view | {"waiting": []}, actions=(), clock=None)
        return after_race(over, self._hits, now)

    def upon(self, scene: Scene, width: int) -> Scene:
        """The scene with the clock, the hands that are down, and the moves."""
        match, moves = self._match, next(iter(self._offered.values()), {})
        if match.deadline is not None:
            left = max(0.0, match.deadline - self._session.clock())
            scene = replace(scene, clock=(left, match.deadline - match.began))
        actions = [Action(move, "", written(move.label)) for move in moves]
        if self.kind != "race":
            return replace(scene, actions=actions)
        hands = {target: [badge(seat, "✋")] for seat, target in self._hits.items()}
        free = {move.target for moves in self._offered.values() for move in moves if move.target}
        scene = replace(scene, hands=hands, open=free - set(hands))
        if not self._is_shared:
            return replace(scene, actions=actions)
        asked = {seat: list(self._offered.get(seat, ())) for seat in self._session.asked}
        for target, pointers in self._racers.pointers(asked).items():
            hands[target] = hands.get(target, []) + pointers
        return replace(scene, panel=self.legend(min(width - 2, 114 if width > 152 else 90)))

    def legend(self, width: int) -> list[Row]:
        if self.kind != "race":
            return []
        if self._is_shared:
            return self._racers.legend(self._session.state.names, width)
        return [inked("Type a card's number or click it to hit it; p passes.")]

    def keys(self, usual: Keys) -> Keys:
        if self.kind == "show":
            return [("Enter", "go on"), *usual]
        if self._is_shared:
            return [("?", "rules, and pause"), ("q", "quit")]
        return [("1-9", "hit"), ("←→", "point"), ("Enter", "hit"), ("p", "pass"), *usual]

    def on_key(self, key: str, at: float, *, is_over: bool) -> str | None:
        """Act on a key that means something here; else give None."""
        meant = self._racers.meaning(key) if self.kind == "race" and self._is_shared else None
        if meant and meant[1] in ("left", "right"):
            self._racers.point(meant[0], 1 if meant[1] == "right" else -1)
            return ""
        if is_over:
            return LATE if meant or key in ("enter", " ", "p") or key.isdecimal() else None
        if meant:
            return self._racer_key(*meant, at)
        if key in ("enter", " ") and self.kind == "show":
            return self._go_on(at)
        if key == "p" and self.kind == "race" and len(self._offered) == 1:
            return self.submit(list(*self._offered.values())[-1], at)
        return None

    def submit(self, move: Move, at: float, seat: int | None = None) -> str:
        seat = next(iter(self._offered)) if seat is None else seat
        if at < self.opens_at:
            return LATE if self.kind == "race" else "Too soon: look again."
        self._by_key, several = True, len(self._offered) > 1
        try:
            own = self._offered[seat].get(move, move)
            self._match.submit(seat, own, self._session.clock.reading(at))
        except IllegalMove as refusal:
            return f"{self._session.state.names[seat]}: " * several + table_text.sentence(refusal)
        finally:
            self._by_key = False
        return ""

    @property
    def _is_shared(self) -> bool:
        return len(self._session.people) > 1

    def _racer_key(self, seat: int, deed: str, at: float) -> str:
        if not (moves := list(self._offered.get(seat, ()))):
            return f"{self._session.state.names[seat]} is not in this round."
        pointed = self._racers.pointed(seat, moves) if deed == "hit" else None
        return self.submit(pointed or moves[-1], at, seat)

    def _go_on(self, at: float) -> str:
        if self._offered:
            return self.submit(list(next(iter(self._offered.values())))[-1], at)
        if self._match.deadline is not None and at >= self.opens_at:
            self._session.clock.skip_to(self._match.deadline)
        return ""

    def _hit_on_screen(self, ticket: Ticket) -> Target | None:
        """Where to draw a hit. Nowhere, if its slot is one that this screen may not learn."""
        for shown, move in self._offered.get(ticket.seat, {}).items():
            if move == ticket.move:
                return shown.target
        target = ticket.move.target
        return None if target is None or self._session.is_order_hidden(*target[:2]) else target
