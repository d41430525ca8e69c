"""A game being played on the full screen."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from tabletop import IllegalMove, Move
from tabletop.faces.card_content import written
from tabletop.match.match import Thought, Ticket
from tabletop.present import table_text
from tabletop.present.actions import keys_for_numbers
from tabletop.present.gestures import Gesture
from tabletop.present.recaps import Recap
from tabletop_cli.terminal.full_screen import overlays, slips
from tabletop_cli.terminal.full_screen.base_screen import Screen
from tabletop_cli.terminal.full_screen.focus import BACK, CONFIRM
from tabletop_cli.terminal.full_screen.freeze_frames import LINGER, FreezeFrame
from tabletop_cli.terminal.full_screen.overlays import Page
from tabletop_cli.terminal.full_screen.scene import Focusable, Keys, Scene
from tabletop_cli.terminal.full_screen.selection import with_gesture
from tabletop_cli.terminal.full_screen.timed_rounds import LATE, TimedRound
from tabletop_cli.terminal.session import PACE, Session

_PRESSES = ("enter", " ")
_LAST_KEYS = [("l", "log"), ("?", "rules"), ("q", "quit")]


class LiveTable(Screen):
    guide = (
        ("← → Tab", "go from choice to choice"),
        ("↑ ↓", "go to any card, and read it"),
        ("1 2 3 …", "go to the choice with that number; in a race, hit it"),
        ("b2 …", "go to that square of a grid; capitals then give the commands below"),
        ("Enter", "choose, and confirm; a click picks, and a second one lets go"),
        ("Backspace", "take back a pick that has not been confirmed"),
        ("p", "pass in a race"),
        ("i", "list every card in the zone; so does a right click"),
        ("h  u", "hint, undo"),
        ("l  s", "the whole log, and at the end the score sheet"),
        ("q", "quit; the game is saved"),
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session.game)
        self.session, self.match, self._now = session, session.match, session.clock.source
        self._timed, self._slips = TimedRound(session), slips.Slips()
        self._read: dict[int | None, int] = {}
        self._gesture: Gesture | None = None
        self._question: tuple[int, str] | None = None  # that the gesture answers
        self._recaps: list[Recap] = []
        self._recap_at = 0.0  # when the first of them appeared
        self._frozen: FreezeFrame | None = None
        self._ready, self._by_mouse = not session.people, False
        self._scene = self._table_now()
        session.on_move = self._moved
        if not session.people:
            self.match.pace = PACE / 2  # someone is watching all the same
        self._look_again()

    @property
    def _stands_still(self) -> bool:
        return bool(self.page or self._frozen or self._recaps)

    def tick(self) -> float | None:
        if (due := self._pause_ends()) is not None and self._now() >= due:
            self._thaw() if self._frozen else self._dismiss()
        self.session.clock.run(not self._stands_still)
        if not self._stands_still:
            self.match.tick()
        for thought in self.match.thoughts():
            self.job(partial(self.session.think, thought), self._deliver)
        if (due := self._pause_ends()) is not None:
            return max(0.0, due - self._now())
        if self._stands_still or self.match.wake_at is None:
            return None
        wait = max(0.0, self.match.wake_at - self.session.clock())
        return wait if self.match.deadline is None else min(wait, 0.25)

    def _pause_ends(self) -> float | None:
        """With only bots at the table, nobody need dismiss a recap."""
        if self._frozen:
            return self._frozen.until
        if self._recaps and not self.session.people and not self.page:
            return self._recap_at + LINGER * len(self._recaps[0].parts)
        return None

    def turn_to(self, page: Page | None) -> None:
        if page and page.then and page is not self.page:
            page.lifts_at = self._now() + slips.FIRST_REPEAT
        super().turn_to(page)
        self.session.clock.run(not self._stands_still)

    def scene(self) -> Scene:
        if self._frozen:
            return self._frozen.scene
        save = self.session.save
        scene = replace(self._scene, keys=self._keys(), status=save.trouble if save else "")
        if self._recaps:
            return replace(scene, recap=self._recaps[0], actions=(), prompt="")
        return self._timed.upon(scene, self.size[0]) if self._timed.kind else scene

    def key(self, key: str, at: float) -> None:
        if key in _PRESSES and self._slips.is_repeat(key, at, slips.REPEAT):
            return
        self._by_mouse = False
        before = self.cursor.name
        super().key(key, at)
        if key not in (*_PRESSES, "backspace", "escape", "u") and self.cursor.name != before:
            self._slips.is_deliberate = True

    def click(self, x: int, y: int, at: float, *, look: bool = False) -> None:
        is_double = self._slips.is_repeat((x, y), at, slips.DOUBLE_CLICK)
        if is_double and self._timed.kind != "race":
            return
        if self._recaps and not self.page and 0 < y < self.size[1] - 1:
            return self._dismiss()
        self._by_mouse = True
        return super().click(x, y, at, look=look)

    def scroll(self, lines: int) -> None:
        if self._recaps and not self.page:
            self.cursor.recap_top += lines
        else:
            super().scroll(lines)

    def table_key(self, key: str, at: float) -> None:
        if self._recaps and not self._frozen and key not in ("l", "?"):
            return self._recap_key(key, at)
        if (notice := self._timed.on_key(key, at, is_over=bool(self._frozen))) is not None:
            self.cursor.notice = notice
            return None
        if self._is_typing(key):
            return self._type(key, at)
        typed = self._slips.end_of_typing()
        if key in _PRESSES and typed and not (self.focusable and self.focusable.key == typed):
            self.cursor.notice = f"No choice is {typed}."
        elif key == "escape" and self.cursor.opened:
            self.cursor.name, self.cursor.opened = self.cursor.opened[0].target, ()
            self.changed()
        elif key in ("backspace", "escape", "u") and self._gesture:
            self._take_back(self._gesture)
        elif key == "s" and self.session.state.over:
            self._show_scores()
        elif key == "h":
            self._hint()
        elif key == "u":
            self._undo()
        else:
            super().table_key(key, at)
        return None

    def spells(self) -> bool:
        return not (self._recaps or (self.match.kind == "race" and len(self.session.people) > 1))

    def choose(self, focusable: Focusable, at: float) -> None:
        if len(focusable.moves) > 1:
            self.cursor.opened = focusable.moves
            self.changed()
        elif self._gesture is not None:
            self._pick(self._gesture, focusable.moves[0])
        else:
            self.cursor.notice = self._timed.submit(focusable.moves[0], at)

    def lets_go_of(self, focusable: Focusable) -> bool:
        own = focusable.item.places if focusable.item else (focusable.name,)
        places = self._gesture.places() if self._gesture else []
        picked = [index for index, place in enumerate(places) if place in own]
        # It may be wanted again: a card can be its own target, and a stack has more copies.
        is_wanted = bool(focusable.moves) and not (self._gesture and self._gesture.is_complete)
        if self._gesture and picked and not is_wanted:
            self._take_back(self._gesture, picked[-1])
        return bool(picked) and not is_wanted

    def why_not(self) -> str:
        if self._frozen:
            return LATE
        return "That cannot be chosen now. Tab goes to one that can." * bool(self.scene().actions)

    def _keys(self) -> Keys:
        if self._recaps:
            return [("Enter", "go on"), *_LAST_KEYS]
        if self.session.state.over:
            return [("s", "score sheet"), ("↑↓", "cards"), *_LAST_KEYS]
        if self._timed.kind:
            return self._timed.keys(_LAST_KEYS)
        helps = [] if self.game.memory else [("h", "hint"), ("u", "undo")]
        return [("←→↑↓", "move"), ("Enter", "choose"), ("i", "list"), *helps, *_LAST_KEYS]

    def _deliver(self, thought: object) -> None:
        assert isinstance(thought, Thought)
        self.match.deliver(thought)

    def _moved(self, ticket: Ticket | None) -> None:
        """Note a move. If it ended a race or calls for a recap, let that be seen first."""
        session, known = self.session, len(self._scene.log)
        if ticket and ticket.seat in session.people and not ticket.joined:
            self._read[session.viewer] = known
        if ticket and not self._frozen:
            old = replace(self.scene(), log=session.lazy_log(), fresh=known, recap=None)
            self._frozen = self._timed.after(ticket, old, self._now())
        self._queue(session.news())
        if not (self._frozen or self._recaps):
            return self._look_again()
        if not self._frozen and self.match.kind not in ("race", "show"):  # no head start
            self._scene = self._table_now()
        self.cursor.opened = ()
        return self.turn_to(self.page)

    def _queue(self, recaps: list[Recap]) -> None:
        if not self._recaps:
            self._recap_at, self.cursor.recap_top = self._now(), 0
        self._recaps += recaps

    def _recap_key(self, key: str, at: float) -> None:
        lines = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
        if key in lines:
            self.scroll(lines[key])
        elif key == "escape" or (key in _PRESSES and at >= self._recap_at + slips.FIRST_REPEAT):
            self._dismiss()

    def _dismiss(self) -> None:
        rest, self._recaps = self._recaps[1:], []
        self._queue(rest)
        self._slips.is_deliberate = False
        self.changed() if rest else self._look_again()

    def _thaw(self) -> None:
        self._frozen, self.cursor.notice = None, ""
        self._timed.opens_at = self._now()
        self.changed() if self._recaps else self._look_again()

    def _table_now(self) -> Scene:
        session, view = self.session, self.session.view()
        prompt = table_text.result_in_words(view) if view["result"] else session.prompt(view)
        fresh = self._read.get(session.viewer, 0)
        return Scene(view, session.standing(view), session.lazy_log(), prompt, (), (), fresh)

    def _look_again(self) -> None:
        """Take in the game as it is now, behind a curtain if one is needed."""
        session, viewer = self.session, self.session.viewer
        if (seat := session.turn_screen()) is not None:
            name = session.state.names[seat]
            self.turn_to(overlays.hand_over(name, seat, partial(self._take, seat)))
        elif not self._ready and self.match.kind in ("race", "show"):
            self._ready = True
            self.turn_to(overlays.ready(self.game, self._timed.legend, self._look_again))
        if viewer != session.viewer:
            session.news()  # the screen was in everyone's sight, so this is no news
            self.cursor.name = None
        before, self._scene = self._scene.moves, self._table_now()
        is_new = self._timed.follow(self._scene.view)
        self._begin_gesture()
        if is_new or self._scene.moves != before:
            self._point_afresh()
        if session.state.over:
            self._show_scores()
        self.changed()

    def _begin_gesture(self) -> None:
        """Picks that were made stay, if only the others have moved since."""
        session, seat, begun = self.session, self.session.viewer, self._gesture
        if seat is None or seat not in session.asked or self._timed.kind:
            self._gesture = self._question = None
            return
        question = seat, self.match.question(seat)
        if begun and question == self._question:
            self._gesture = begun.carried_to(session.state)
        else:
            self._gesture = Gesture(session.state, seat)
        if question != self._question:
            self._question, self._slips.is_deliberate = question, False
            self._slips.end_of_typing()
        self._scene = with_gesture(self._scene, session, self._gesture)

    def _point_afresh(self) -> None:
        moves = self.scene().moves
        if moves and not any(move.target and move.target == self.cursor.name for move in moves):
            self.cursor.name = CONFIRM.key if CONFIRM in moves else None
        self.cursor.opened, self.cursor.follow = (), True

    def _show_gesture(self, gesture: Gesture) -> None:
        self._scene = with_gesture(self._table_now(), self.session, gesture)
        self._slips.is_deliberate = False
        self.cursor.opened, self.cursor.follow = (), True
        if gesture.is_complete:
            self.cursor.name = CONFIRM.key
        elif not any(self.cursor.name == place for place in gesture.places()):
            self._point_afresh()
        self.changed()

    def _pick(self, gesture: Gesture, move: Move) -> None:
        """To point at one choice and press Enter is to select it and to confirm it."""
        if move == BACK:
            return self._take_back(gesture)
        if move != CONFIRM:
            gesture.pick(move)
            is_meant = self._slips.is_deliberate and not self._by_mouse
            is_single = gesture.is_complete and len(gesture.moves) == 1
            is_named = gesture.speaks_for_itself and (is_meant or self._by_mouse)
            if not (is_named or (is_single and is_meant)):
                return self._show_gesture(gesture)
        self._gesture = None
        try:
            self.match.submit_all(gesture.seat, gesture.moves)
        except IllegalMove as refusal:
            self._look_again()
            self.cursor.notice = table_text.sentence(refusal)
        return None

    def _take_back(self, gesture: Gesture, index: int = -1) -> None:
        self.cursor.name = gesture.places()[index]
        gesture.take_back(index)
        self._show_gesture(gesture)

    def _take(self, seat: int) -> None:
        self.session.take(seat)
        self.cursor.name, self._recaps = None, []
        self._queue(self.session.news())
        if self._recaps:
            self._scene = self._table_now()
            self.changed()
        else:
            self._look_again()

    def _show_scores(self) -> None:
        self.turn_to(overlays.scores(self.game, self._scene.view, self.session.state.score_sheet()))

    def _is_typing(self, key: str) -> bool:
        keyed = (each.key for each in self.frame.focusables if each.key.isascii())
        return len(key) == 1 and (key.isdecimal() or any(key in whole for whole in keyed))

    def _type(self, character: str, at: float) -> None:
        keyed = {each.key: each for each in self.frame.focusables if each.key}
        are_values = not self.cursor.opened and bool(keys_for_numbers(self.scene().moves))
        typed = self._slips.type(character, at, keyed, are_values=are_values)
        goes_on = any(key != typed and key.startswith(typed) for key in keyed)
        if typed in keyed:
            self.cursor.name, self.cursor.follow = keyed[typed].name, True
            self._slips.is_deliberate = True
        if goes_on and (typed not in keyed or self._timed.kind == "race"):
            self.cursor.notice = f"{typed}… type on{', or press Enter' * (typed in keyed)}."
        elif typed not in keyed:
            self.cursor.notice = f"No choice is {typed}."
        elif self._timed.kind == "race":
            self._slips.end_of_typing()
            self.choose(keyed[typed], at)

    def _hint(self) -> None:
        if (reason := self.session.why_no_hint()) or (gesture := self._gesture) is None:
            self.cursor.notice = reason
            return
        state, self.cursor.notice = gesture.state, "Thinking…"

        def tell(move: object) -> None:
            assert isinstance(move, Move)
            if self._gesture is not None and self._gesture.state is state:
                self.cursor.notice, self.cursor.opened = f"Hint: {written(move.label)}", ()
                self.changed()
                for each in self.frame.focusables:
                    if move in each.moves or (each.item and move.target in each.item.places):
                        self.cursor.name, self.cursor.follow = each.name, True
                        self._slips.is_deliberate = True

        self.job(self.session.hint(state), tell)

    def _undo(self) -> None:
        viewer = self.session.viewer
        try:
            self.match.undo(-1 if viewer is None else viewer)
            self.cursor.notice = "Taken back."
        except IllegalMove as refusal:
            self.cursor.notice = table_text.sentence(refusal)
