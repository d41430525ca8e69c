"""A game being played on the full screen."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from tabletop import IllegalMove, Move
from tabletop.engine.moves import Target
from tabletop.engine.view_types import picks_in
from tabletop.faces.card_content import written
from tabletop.match.match import Thought, Ticket
from tabletop.present import table_text
from tabletop_cli.terminal.canvas import Row, inked
from tabletop_cli.terminal.full_screen import overlays
from tabletop_cli.terminal.full_screen.base_screen import Screen
from tabletop_cli.terminal.full_screen.freeze_frames import FreezeFrame, after_move, after_race
from tabletop_cli.terminal.full_screen.overlays import Page
from tabletop_cli.terminal.full_screen.painter import badge
from tabletop_cli.terminal.full_screen.palette import NUMBER
from tabletop_cli.terminal.full_screen.race_keys import Racers
from tabletop_cli.terminal.full_screen.scene import Focusable, Keys, Scene
from tabletop_cli.terminal.session import GRACE, PACE, Session

_LATE = "Too late: that round is over."


class LiveTable(Screen):
    guide = (
        ("← → Tab", "go from choice to choice"),
        ("↑ ↓", "go to any card, and read it"),
        ("1 2 3 …", "go to the choice with that number; in a race, hit it"),
        ("b2 …", "go to that square of a grid; capitals then give the commands below"),
        ("Enter", "choose; so does a click"),
        ("p", "pass in a race"),
        ("i", "list every card in the zone; so does a right click"),
        ("h  u", "hint, undo"),
        ("l  s", "the whole log, and at the end the score sheet"),
        ("q", "quit; the game is saved"),
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session.game)
        self.session, self.match, self._now = session, session.match, session.clock.source
        self._racers = Racers(session.people)
        self._view, self._log, self._fresh = session.view(), session.lazy_log(), 0
        self._read: dict[int | None, int] = {}
        self._offered: dict[int, list[Move]] = {}
        self._meant: dict[int, dict[Move, Move]] = {}  # the seat's own move for each offered one
        self._hits: dict[int, Target] = {}
        self._frozen: FreezeFrame | None = None
        self._round, self._kind, self._prompt, self._typed = "", self.match.kind, "", ""
        self._opens_at, self._ready, self._by_key = 0.0, not session.people, False
        session.on_move = self._moved
        if not session.people:
            self.match.pace = PACE / 2  # someone is watching all the same
        self._look_again()

    def tick(self) -> float | None:
        if self._frozen and self._now() >= self._frozen.until:
            self._frozen, self._opens_at, self.cursor.notice = None, self._now(), ""
            self._look_again()
        self.session.clock.run(not (self.page or self._frozen))
        if not (self.page or self._frozen):
            self.match.tick()
        for thought in self.match.thoughts():
            self.job(partial(self.session.think, thought), self._deliver)
        if self._frozen:
            return max(0.0, self._frozen.until - self._now())
        if self.page or self.match.wake_at is None:
            return None
        wait = max(0.0, self.match.wake_at - self.session.clock())
        return wait if self.match.deadline is None else min(wait, 0.25)

    def turn_to(self, page: Page | None) -> None:
        if page and page.then and page is not self.page:
            page.lifts_at = self._now() + GRACE
        super().turn_to(page)
        self.session.clock.run(not (page or self._frozen))

    def scene(self) -> Scene:
        if self._frozen:
            return self._frozen.scene
        match, session, clock = self.match, self.session, None
        if match.deadline is not None:
            clock = max(0.0, match.deadline - session.clock()), match.deadline - match.began
        trouble = session.save.trouble if session.save else ""
        scene = Scene(self._view, self._log, self._prompt, self._keys(), (), self._fresh, trouble)
        if match.kind == "race":
            return self._race(replace(scene, clock=clock))
        picks = picks_in(self._view)
        sealed = {tuple(pick["target"]): [inked("✓", NUMBER)] for pick in picks if pick["target"]}
        return replace(
            scene, clock=clock, hands=sealed, moves=next(iter(self._offered.values()), ())
        )

    def table_key(self, key: str, at: float) -> None:
        racing = self._frozen.race if self._frozen else self.match.kind == "race"
        typed, self._typed = self._typed, ""
        if racing and len(self.session.people) > 1 and (meant := self._racers.meaning(key.lower())):
            self._racer_key(*meant, at)
        elif self._frozen and (key in ("enter", " ", "p") or key.isdecimal()):
            self._hurry(self._frozen)
        elif key in ("enter", " ") and self.match.kind == "show":
            self._go_on(at)
        elif key.isdecimal():
            self._number(typed, key, at)
        elif key == "p" and racing and len(self._offered) == 1:
            ((seat, moves),) = self._offered.items()
            self._submit(seat, moves[-1], at)
        elif key == "escape" and self.cursor.opened:
            self.cursor.name, self.cursor.opened = self.cursor.opened[0].target, ()
            self.changed()
        elif key == "s" and self.session.state.over:
            self.turn_to(overlays.scores(self.game, self._view, self.session.state.score_sheet()))
        elif key == "h":
            self._hint()
        elif key == "u":
            self._undo()
        else:
            super().table_key(key, at)

    def spells(self) -> bool:
        return not (self.match.kind == "race" and len(self.session.people) > 1)

    def choose(self, focusable: Focusable, at: float) -> None:
        if len(focusable.moves) > 1:
            self.cursor.opened = focusable.moves
            self.changed()
        else:
            self._submit(next(iter(self._offered)), focusable.moves[0], at)

    def why_not(self) -> str:
        if self._frozen:
            return _LATE * self._frozen.race
        return "That cannot be chosen now. Tab goes to one that can." * bool(self.scene().moves)

    def _keys(self) -> Keys:
        session, last = self.session, [("l", "log"), ("?", "rules"), ("q", "quit")]
        if session.state.over:
            return [("s", "score sheet"), ("↑↓", "cards"), *last]
        if self.match.kind == "show":
            return [("Enter", "go on"), *last]
        if self.match.kind == "race" and len(session.people) > 1:
            return [("?", "rules, and pause"), ("q", "quit")]
        if self.match.kind == "race":
            return [("1-9", "hit"), ("←→", "point"), ("Enter", "hit"), ("p", "pass"), *last]
        helps = [] if self.game.memory else [("h", "hint"), ("u", "undo")]
        return [("←→↑↓", "move"), ("Enter", "choose"), ("i", "list"), *helps, *last]

    def _race(self, scene: Scene) -> Scene:
        hands = {target: [badge(seat, "✋")] for seat, target in self._hits.items()}
        free = {move.target for moves in self._offered.values() for move in moves if move.target}
        scene = replace(scene, hands=hands, open=free - set(hands))
        if len(self.session.people) < 2:
            return replace(scene, moves=next(iter(self._offered.values()), ()))
        asked = {seat: self._offered[seat] for seat in self.session.asked}
        for target, pointers in self._racers.pointers(asked).items():
            hands[target] = hands.get(target, []) + pointers
        return replace(scene, panel=self._panel())

    def _panel(self) -> list[Row]:
        width = min(self.size[0] - 2, 114 if self.size[0] > 152 else 90)
        several = len(self.session.people) > 1
        return self._racers.legend(self.session.state.names, width) if several else []

    def _legend(self, width: int) -> list[Row]:
        if len(self.session.people) > 1 and self.match.kind == "race":
            return self._racers.legend(self.session.state.names, width)
        return [inked("Type a card's number or click it to hit it; p passes.")] * (
            self.match.kind == "race"
        )

    def _deliver(self, thought: object) -> None:
        assert isinstance(thought, Thought)
        self.match.deliver(thought)

    def _moved(self, ticket: Ticket | None) -> None:
        """Note a move. If it ended a race or cleared the table, let that be seen first."""
        session, known = self.session, len(self._log)
        self._log = session.lazy_log()
        if ticket and ticket.seat in session.people:
            self._read[session.viewer] = known
        if ticket and self._kind == "race" and (target := self._hit_on_screen(ticket)):
            self._hits[ticket.seat] = target
        if ticket and self._round != session.round:
            self._opens_at = self._now() + GRACE * (self._kind == "show" and not self._by_key)
            self._frozen = self._afterwards(known)
        if self._frozen:
            self.cursor.opened = ()
            self.turn_to(self.page)
        else:
            self._look_again()

    def _hit_on_screen(self, ticket: Ticket) -> Target | None:
        """Where to draw a hit. Nowhere, if its slot is one that this screen may not learn."""
        for shown, move in self._meant.get(ticket.seat, {}).items():
            if move == ticket.move:
                return shown.target
        target = ticket.move.target
        return None if target is None or self.session.is_order_hidden(*target[:2]) else target

    def _afterwards(self, known: int) -> FreezeFrame | None:
        scene = Scene(self._view | {"waiting": []}, self._log, "", self._keys(), (), known)
        if self._kind != "race":
            return after_move(self.game, scene, self._now())
        return after_race(replace(scene, panel=self._panel()), self._hits, self._now())

    def _look_again(self) -> None:
        """Take in the game as it is now, behind a curtain if one is needed."""
        session, match = self.session, self.match
        new, self._round, self._kind = (
            self._round != session.round,
            session.round,
            match.kind,
        )
        if (seat := session.turn_screen()) is not None:
            self.turn_to(
                overlays.hand_over(session.state.names[seat], seat, partial(self._take, seat))
            )
        elif not self._ready and match.kind in ("race", "show"):
            self._ready = True
            self.turn_to(overlays.ready(self.game, self._legend, self._look_again))
        if self._view["seat"] != session.viewer:
            self._log, self.cursor.name = session.lazy_log(), None
        self._view, self._fresh = session.view(), self._read.get(session.viewer, 0)
        self._prompt = session.prompt(self._view)
        self._offer(new)
        if session.state.over:
            self._prompt = table_text.result_in_words(self._view)
            self.turn_to(overlays.scores(self.game, self._view, session.state.score_sheet()))
        self.changed()

    def _offer(self, new: bool) -> None:
        """A race keeps its first moves, so that numbers stay put and a covered card is refused."""
        session, before = self.session, self._offered
        if new:
            self._hits, self._typed = {}, ""
        if self._kind == "race":
            picks = picks_in(self._view)
            self._hits = {pick["seat"]: tuple(pick["target"]) for pick in picks if pick["target"]}
        if new or self._kind != "race":
            asked = [s for s in session.asked if s == session.viewer or session.crowded]
            self._meant = {seat: session.moves_on_screen(seat) for seat in asked}
            self._offered = {seat: list(moves) for seat, moves in self._meant.items()}
        if self._offered != before or (new and self._offered):
            moves = [move for moves in self._offered.values() for move in moves]
            if moves and not any(move.target and move.target == self.cursor.name for move in moves):
                self.cursor.name = None
            self.cursor.opened, self.cursor.follow = (), True

    def _take(self, seat: int) -> None:
        self.session.take(seat)
        self._look_again()

    def _submit(self, seat: int, move: Move, at: float) -> None:
        self._by_key = True
        try:
            if self._frozen or at < self._opens_at:
                self.cursor.notice = _LATE if self._kind == "race" else "Too soon: look again."
            else:
                move = self._meant.get(seat, {}).get(move, move)
                self.match.submit(seat, move, self.session.clock.reading(at))
        except IllegalMove as refusal:
            whose = f"{self.session.state.names[seat]}: " * (len(self._offered) > 1)
            self.cursor.notice = whose + table_text.sentence(refusal)
        finally:
            self._by_key = False

    def _hurry(self, frozen: FreezeFrame) -> None:
        if frozen.race:
            self.cursor.notice = _LATE
        else:
            self._frozen = replace(frozen, until=0.0)

    def _go_on(self, at: float) -> None:
        if self._offered:
            seat, moves = next(iter(self._offered.items()))
            self._submit(seat, moves[-1], at)
        elif self.match.deadline is not None and at >= self._opens_at:
            self.session.clock.skip_to(self.match.deadline)

    def _number(self, typed: str, digit: str, at: float) -> None:
        numbered = {
            str(focusable.number): focusable
            for focusable in self.frame.focusables
            if focusable.number
        }
        typed = typed + digit if typed + digit in numbered else digit
        if typed not in numbered:
            self.cursor.notice = f"No choice has the number {typed}."
            return
        self.cursor.name, self.cursor.follow = numbered[typed].name, True
        if f"{typed}0" in numbered:
            self._typed = typed
            if self._kind == "race":
                self.cursor.notice = f"{typed}… type another digit, or press Enter."
        elif self._kind == "race":
            self.choose(numbered[typed], at)

    def _racer_key(self, seat: int, deed: str, at: float) -> None:
        if deed in ("left", "right"):
            self._racers.point(seat, 1 if deed == "right" else -1)
        elif moves := self._offered.get(seat):
            pointed = self._racers.pointed(seat, moves) if deed == "hit" else None
            self._submit(seat, pointed or moves[-1], at)
        else:
            self.cursor.notice = f"{self.session.state.names[seat]} is not in this round."

    def _hint(self) -> None:
        if reason := self.session.why_no_hint():
            self.cursor.notice = reason
            return
        seat = self.session.viewer
        assert seat is not None
        question, self.cursor.notice = self.match.question(seat), "Thinking…"

        def tell(move: object) -> None:
            assert isinstance(move, Move)
            if self.session.viewer == seat and self.match.question(seat) == question:
                self.cursor.notice, self.cursor.opened = f"Hint: {written(move.label)}", ()
                self.changed()
                for focusable in self.frame.focusables:
                    if move in focusable.moves or (
                        focusable.item and move.target in focusable.item.places
                    ):
                        self.cursor.name, self.cursor.follow = focusable.name, True

        self.job(self.session.hint(), tell)

    def _undo(self) -> None:
        viewer, frozen = self.session.viewer, self._frozen
        try:
            self._frozen = None
            self.match.undo(-1 if viewer is None else viewer)
            self.cursor.notice = "Taken back."
        except IllegalMove as refusal:
            self._frozen, self.cursor.notice = frozen, table_text.sentence(refusal)
