"""A game being played on the full screen."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from tabletop import IllegalMove, Move
from tabletop.engine.moves import Target
from tabletop.faces.card_content import written
from tabletop.match.match import Thought, Ticket
from tabletop.present import table_text
from tabletop_cli.terminal.canvas import Row, inked
from tabletop_cli.terminal.full_screen import overlays
from tabletop_cli.terminal.full_screen.freeze_frames import Still, after_move, after_race
from tabletop_cli.terminal.full_screen.overlays import Page
from tabletop_cli.terminal.full_screen.painter import NUMBER, badge
from tabletop_cli.terminal.full_screen.race_keys import Racers
from tabletop_cli.terminal.full_screen.scene import Keys, Scene, Stop
from tabletop_cli.terminal.full_screen.screen import Screen
from tabletop_cli.terminal.session import GRACE, PACE, Sitting

_LATE = "Too late: that round is over."


class LiveTable(Screen):
    guide = (
        ("← → Tab", "go from choice to choice"),
        ("↑ ↓", "go to any card, and read it"),
        ("1 2 3 …", "go to the choice with that number; in a race, hit it"),
        ("Enter", "choose; so does a click"),
        ("p", "pass in a race"),
        ("i", "list every card in the zone; so does a right click"),
        ("h  u", "hint, undo"),
        ("l  s", "the whole log, and at the end the score sheet"),
        ("q", "quit; the game is saved"),
    )

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting.game)
        self.sitting, self.match, self._now = sitting, sitting.match, sitting.clock.source
        self._racers = Racers(sitting.people)
        self._view, self._log, self._fresh = sitting.view(), sitting.log(), 0
        self._read: dict[int | None, int] = {}
        self._offered: dict[int, list[Move]] = {}
        self._hits: dict[int, Target] = {}
        self._still: Still | None = None
        self._round, self._kind, self._prompt, self._typed = "", self.match.kind, "", ""
        self._opens_at, self._ready, self._by_key = 0.0, not sitting.people, False
        sitting.on_move = self._moved
        if not sitting.people:
            self.match.pace = PACE / 2  # someone is watching all the same
        self._look_again()

    def tick(self) -> float | None:
        if self._still and self._now() >= self._still.until:
            self._still, self._opens_at, self.cursor.notice = None, self._now(), ""
            self._look_again()
        self.sitting.clock.run(not (self.page or self._still))
        if not (self.page or self._still):
            self.match.tick()
        for thought in self.match.thoughts():
            self.errand(partial(self.sitting.think, thought), self._deliver)
        if self._still:
            return max(0.0, self._still.until - self._now())
        if self.page or self.match.wake_at is None:
            return None
        wait = max(0.0, self.match.wake_at - self.sitting.clock())
        return wait if self.match.deadline is None else min(wait, 0.25)

    def turn_to(self, page: Page | None) -> None:
        if page and page.then and page is not self.page:
            page.lifts_at = self._now() + GRACE
        super().turn_to(page)
        self.sitting.clock.run(not (page or self._still))

    def scene(self) -> Scene:
        if self._still:
            return self._still.scene
        match, sitting, clock = self.match, self.sitting, None
        if match.deadline is not None:
            clock = max(0.0, match.deadline - sitting.clock()), match.deadline - match.began
        trouble = sitting.save.trouble if sitting.save else ""
        scene = Scene(self._view, self._log, self._prompt, self._keys(), (), self._fresh, trouble)
        if match.kind == "race":
            return self._race(replace(scene, clock=clock))
        picks = self._view["decision"]["picks"] if self._view["decision"] else ()
        sealed = {tuple(pick["target"]): [inked("✓", NUMBER)] for pick in picks if pick["target"]}
        return replace(
            scene, clock=clock, hands=sealed, moves=next(iter(self._offered.values()), ())
        )

    def table_key(self, key: str, at: float) -> None:
        racing = self._still.race if self._still else self.match.kind == "race"
        typed, self._typed = self._typed, ""
        if racing and len(self.sitting.people) > 1 and (meant := self._racers.meaning(key.lower())):
            self._racer_key(*meant, at)
        elif self._still and (key in ("enter", " ", "p") or key.isdecimal()):
            self._hurry(self._still)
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
        elif key == "s" and self.sitting.state.over:
            self.turn_to(overlays.scores(self._view, self.sitting.state.score_sheet()))
        elif key == "h":
            self._hint()
        elif key == "u":
            self._undo()
        else:
            super().table_key(key, at)

    def choose(self, stop: Stop, at: float) -> None:
        if len(stop.moves) > 1:
            self.cursor.opened = stop.moves
            self.changed()
        else:
            self._submit(next(iter(self._offered)), stop.moves[0], at)

    def why_not(self) -> str:
        if self._still:
            return _LATE * self._still.race
        return "That cannot be chosen now. Tab goes to one that can." * bool(self.scene().moves)

    def _keys(self) -> Keys:
        sitting, last = self.sitting, [("l", "log"), ("?", "rules"), ("q", "quit")]
        if sitting.state.over:
            return [("s", "score sheet"), ("↑↓", "cards"), *last]
        if self.match.kind == "show":
            return [("Enter", "go on"), *last]
        if self.match.kind == "race" and len(sitting.people) > 1:
            return [("?", "rules, and pause"), ("q", "quit")]
        if self.match.kind == "race":
            return [("1-9", "hit"), ("←→", "point"), ("Enter", "hit"), ("p", "pass"), *last]
        helps = [] if self.game.memory else [("h", "hint"), ("u", "undo")]
        return [("←→↑↓", "move"), ("Enter", "choose"), ("i", "list"), *helps, *last]

    def _race(self, scene: Scene) -> Scene:
        hands = {target: [badge(seat, "✋")] for seat, target in self._hits.items()}
        free = {move.target for moves in self._offered.values() for move in moves if move.target}
        scene = replace(scene, hands=hands, open=free - set(hands))
        if len(self.sitting.people) < 2:
            return replace(scene, moves=next(iter(self._offered.values()), ()))
        asked = {seat: self._offered[seat] for seat in self.sitting.asked}
        for target, pointers in self._racers.pointers(asked).items():
            hands[target] = hands.get(target, []) + pointers
        return replace(scene, panel=self._panel())

    def _panel(self) -> list[Row]:
        width = min(self.size[0] - 2, 114 if self.size[0] > 152 else 90)
        several = len(self.sitting.people) > 1
        return self._racers.legend(self.sitting.state.names, width) if several else []

    def _legend(self, width: int) -> list[Row]:
        if len(self.sitting.people) > 1 and self.match.kind == "race":
            return self._racers.legend(self.sitting.state.names, width)
        return [inked("Type a card's number or click it to hit it; p passes.")] * (
            self.match.kind == "race"
        )

    def _deliver(self, thought: object) -> None:
        assert isinstance(thought, Thought)
        self.match.deliver(thought)

    def _moved(self, ticket: Ticket | None) -> None:
        """Note a move. If it ended a race or cleared the table, let that be seen first."""
        sitting, known = self.sitting, len(self._log)
        self._log = self._log + sitting.log(known) if ticket else sitting.log()
        if ticket and ticket.seat in sitting.people:
            self._read[sitting.viewer] = known
        if ticket and self._kind == "race" and ticket.move.target:
            self._hits[ticket.seat] = ticket.move.target
        if ticket and self._round != sitting.round:
            self._opens_at = self._now() + GRACE * (self._kind == "show" and not self._by_key)
            self._still = self._afterwards(known)
        if self._still:
            self.cursor.opened = ()
            self.turn_to(self.page)
        else:
            self._look_again()

    def _afterwards(self, known: int) -> Still | None:
        scene = Scene(self._view | {"waiting": []}, self._log, "", self._keys(), (), known)
        if self._kind != "race":
            return after_move(self.game, scene, self._now())
        return after_race(replace(scene, panel=self._panel()), self._hits, self._now())

    def _look_again(self) -> None:
        """Take in the game as it is now, behind a curtain if one is needed."""
        sitting, match = self.sitting, self.match
        new, self._round, self._kind = (
            self._round != sitting.round,
            sitting.round,
            match.kind,
        )
        if (seat := sitting.turn_screen()) is not None:
            self.turn_to(
                overlays.hand_over(sitting.state.names[seat], seat, partial(self._take, seat))
            )
        elif not self._ready and match.kind in ("race", "show"):
            self._ready = True
            self.turn_to(overlays.ready(self.game, self._legend, self._look_again))
        if self._view["seat"] != sitting.viewer:
            self._log, self.cursor.name = sitting.log(), None
        self._view, self._fresh = sitting.view(), self._read.get(sitting.viewer, 0)
        self._prompt = sitting.prompt(self._view)
        self._offer(new)
        if sitting.state.over:
            self._prompt = table_text.result_in_words(self._view)
            self.turn_to(overlays.scores(self._view, sitting.state.score_sheet()))
        self.changed()

    def _offer(self, new: bool) -> None:
        """A race keeps its first moves, so that numbers stay put and a covered card is refused."""
        sitting, before = self.sitting, self._offered
        if new:
            self._hits, self._typed = {}, ""
        if self._kind == "race":
            picks = self._view["decision"]["picks"]
            self._hits = {pick["seat"]: tuple(pick["target"]) for pick in picks if pick["target"]}
        if new or self._kind != "race":
            asked = [s for s in sitting.asked if s == sitting.viewer or sitting.crowded]
            self._offered = {seat: sitting.state.moves(seat) for seat in asked}
        if self._offered != before or (new and self._offered):
            moves = [move for moves in self._offered.values() for move in moves]
            if moves and not any(move.target and move.target == self.cursor.name for move in moves):
                self.cursor.name = None
            self.cursor.opened, self.cursor.follow = (), True

    def _take(self, seat: int) -> None:
        self.sitting.take(seat)
        self._look_again()

    def _submit(self, seat: int, move: Move, at: float) -> None:
        self._by_key = True
        try:
            if self._still or at < self._opens_at:
                self.cursor.notice = _LATE if self._kind == "race" else "Too soon: look again."
            else:
                self.match.submit(seat, move, self.sitting.clock.reading(at))
        except IllegalMove as refusal:
            whose = f"{self.sitting.state.names[seat]}: " * (len(self._offered) > 1)
            self.cursor.notice = whose + table_text.sentence(refusal)
        finally:
            self._by_key = False

    def _hurry(self, still: Still) -> None:
        if still.race:
            self.cursor.notice = _LATE
        else:
            self._still = replace(still, until=0.0)

    def _go_on(self, at: float) -> None:
        if self._offered:
            seat, moves = next(iter(self._offered.items()))
            self._submit(seat, moves[-1], at)
        elif self.match.deadline is not None and at >= self._opens_at:
            self.sitting.clock.skip_to(self.match.deadline)

    def _number(self, typed: str, digit: str, at: float) -> None:
        numbered = {str(stop.number): stop for stop in self.frame.stops if stop.number}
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
            self.cursor.notice = f"{self.sitting.state.names[seat]} is not in this round."

    def _hint(self) -> None:
        if reason := self.sitting.why_no_hint():
            self.cursor.notice = reason
            return
        seat = self.sitting.viewer
        assert seat is not None
        question, self.cursor.notice = self.match.question(seat), "Thinking…"

        def tell(move: object) -> None:
            assert isinstance(move, Move)
            if self.sitting.viewer == seat and self.match.question(seat) == question:
                self.cursor.notice, self.cursor.opened = f"Hint: {written(move.label)}", ()
                self.changed()
                for stop in self.frame.stops:
                    if move in stop.moves or (stop.item and move.target in stop.item.places):
                        self.cursor.name, self.cursor.follow = stop.name, True

        self.errand(self.sitting.hint(), tell)

    def _undo(self) -> None:
        viewer, still = self.sitting.viewer, self._still
        try:
            self._still = None
            self.match.undo(-1 if viewer is None else viewer)
            self.cursor.notice = "Taken back."
        except IllegalMove as refusal:
            self._still, self.cursor.notice = still, table_text.sentence(refusal)
