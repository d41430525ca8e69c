"""The plain table: it prints what happens, and reads the number of a move."""

from __future__ import annotations

import time
from collections.abc import Iterable, Sequence

from tabletop import IllegalMove, Move, State
from tabletop.engine.game import referee_of
from tabletop.engine.view_types import View
from tabletop.faces.card_content import written
from tabletop.present import table_text
from tabletop.present.actions import actions_of, keys_for_numbers
from tabletop.present.gestures import Gesture
from tabletop.present.narration import of_that_race
from tabletop_cli.terminal.input import LineInput
from tabletop_cli.terminal.line_printer import Keys, Printer
from tabletop_cli.terminal.session import GRACE, Session

_WORDS = "Or type: rules, table, log, hint, undo, quit."
_SQUARE = ", or with a square's name, such as b2"
_BREATHER = 1.5  # seconds between two races, in which an answer is late and not early
_REPEATED = 12  # log lines to repeat after the screen was wiped
_RUN_SHARE, _RUN_SECONDS = 20, 0.25  # a run of bots' moves: a twentieth of the game, or this long


class PlainTable:
    def __init__(self, session: Session) -> None:
        self.session, self.match = session, session.match
        self.out, self.line_input = Printer(session.game), LineInput()
        self._told: dict[int | None, int] = {}
        squares = any(zone.grid for zone in session.game.ruleset.symbols.zones)
        self._how = f"Answer with a move's number{_SQUARE * squares}. {_WORDS}"
        self._trouble, self._ready = "", not (self.line_input.live and session.people)

    def run(self) -> None:
        """Play until the game is over, someone quits, the input ends or Ctrl-C is pressed."""
        session, out = self.session, self.out
        out.say(f"{written(session.game.name)}. {written(session.game.about)}".strip())
        if session.people:
            out.say(self._how)
        try:
            # A card that is face up now can be face down later, so none may reach the scrollback.
            with out.on_the_side(session.game.memory and bool(session.people)):
                while not session.state.over:
                    self._step()
        except (EOFError, KeyboardInterrupt):
            session.keep()  # Ctrl-C can come between a move and its saving
            out.say("")
            if len(session.people) > 1 and session.viewer is not None and not session.game.memory:
                out.wipe()
            return
        session.turn_screen()
        self._catch_up()
        out.table(view := session.view(), session.standing(view))
        out.score_sheet(view, session.state.score_sheet())

    def _step(self) -> None:
        session, match = self.session, self.match
        if session.save and session.save.trouble != self._trouble:
            self._trouble = session.save.trouble
            self.out.say(self._trouble)
        if not session.people:
            return self._run_of_bots()
        if match.kind in ("race", "show"):
            self._get_ready()
            session.turn_screen()
            if match.kind == "show":
                return self._showing()
            if session.asked:
                return self._race()
        if session.asked:
            return self._turn()
        self._let_bots_move()
        if len(session.people) < 2 and not self.out.aside:
            self._catch_up()

    def _run_of_bots(self) -> None:
        """With nobody to wait for, writing the save at each move would be most of the work."""
        state, until = self.session.state, time.monotonic() + _RUN_SECONDS
        try:
            with self.session.saving_once():
                for _ in range(1 + referee_of(state).machine.moves // _RUN_SHARE):
                    self._let_bots_move()
                    if state.over or time.monotonic() > until:
                        break
        finally:
            self._catch_up()  # also the moves that led to a mistake in the rules

    def _let_bots_move(self) -> None:
        """Nobody is waited for, so the clock jumps to whatever is due next."""
        self._think()
        if not self.match.tick() and self.match.wake_at is not None:
            self.session.clock.skip_to(self.match.wake_at)
            self.match.tick()

    def _tell_of_race(self) -> None:
        told = self._told[self.session.viewer]
        self.out.log(news := of_that_race(self.session.log(told)))
        self._told[self.session.viewer] = told + len(news)

    def _think(self) -> None:
        for thought in self.match.thoughts():
            self.match.deliver(self.session.think(thought))

    def _catch_up(self, at_least: int = 0) -> None:
        session = self.session
        start = self._told.get(session.viewer, 0)
        if at_least:
            start = max(0, min(start, session.log_length() - at_least))
        self.out.log(news := session.log(start))
        self._told[session.viewer] = start + len(news)
        for recap in session.news() if session.people else ():
            if recap.totals:  # its lines have just been printed, and they stay
                self.out.say(f"· {recap.totals}")

    def _show(self, keys: Keys | None = None, state: State | None = None) -> None:
        if self.out.aside:
            self.out.wipe()
        self._catch_up(_REPEATED if self.out.aside else 0)
        view = (state or self.session.state).view(self.session.viewer)
        self.out.table(view, self.session.standing(view, state), keys)

    def _read(self, prompt: str, seconds: float | None = None) -> tuple[str, float] | None:
        self.out.say(prompt, end="")
        line = self.line_input.line(seconds)
        if line and not self.line_input.live:
            self.out.say(line[0][:80])
        if line and line[0].lower() in ("q", "quit", "exit"):
            raise EOFError
        return line

    def _confirm(self, prompt: str) -> str:
        """Wait for a line, but not for an Enter that was pressed twice, or held."""
        drawn = time.monotonic() + GRACE
        while (line := self._read(prompt)) and self.line_input.live and line[1] < drawn:
            drawn = line[1] + GRACE
        return line[0].lower() if line else ""

    def _get_ready(self) -> None:
        if not self._ready:
            self.out.rules()
            self._read("This is against the clock. Press Enter to start. ")
            self._ready = True

    def _turn(self) -> None:
        session, out = self.session, self.out
        if (seat := session.turn_screen()) is not None:
            out.wipe()
            self._confirm(f"\nPass the keyboard to {session.state.names[seat]}, then press Enter. ")
            out.wipe()
            session.take(seat)
        seat = session.viewer
        assert seat is not None
        gesture = Gesture(session.state, seat, looks_ahead=self.line_input.live)
        while not self._is_ready(gesture):
            if not self._ask(gesture):
                return
        self.match.submit_all(seat, gesture.moves)

    def _is_ready(self, gesture: Gesture) -> bool:
        """Whether to send it. Typing a line is confirmation enough for one pick."""
        if not gesture.is_complete or len(gesture.moves) == 1 or gesture.speaks_for_itself:
            return gesture.is_complete
        self.out.say(f"Chosen: {gesture.summary}")
        if self._confirm("Enter sends it, and undo takes the last one back. ") in ("", "y", "yes"):
            return True
        gesture.take_back()
        return False

    def _ask(self, gesture: Gesture) -> bool:
        """Put the open question, and change the gesture by the answer. False after an undo."""
        session, out, seat = self.session, self.out, gesture.seat
        actions, view = actions_of(gesture.state, seat), gesture.state.view(seat)
        moves = [action.move for action in actions]
        keys = _keys_of(moves, by_value=self.line_input.live)
        self._show(keys, gesture.state)
        out.say("", f"{view['names'][seat]}: {written(view['prompt'])}")
        if chosen := gesture.summary or table_text.sealed_picks(session.game.look, view):
            out.say(f"Chosen so far: {chosen}")
        out.moves(view, keys, {action.move: action.note for action in actions})
        while line := self._read("> "):
            answer = line[0].lower()
            try:
                if answer in ("u", "undo") and gesture:
                    gesture.take_back()
                elif answer in ("u", "undo"):
                    self._undo(seat)
                    return False
                elif picks := self._picks(answer, keys, view):
                    gesture.pick_all(picks)
                else:
                    self._other(answer, keys, gesture.state)
                    continue
            except IllegalMove as refusal:
                out.say(table_text.sentence(refusal))
                if not gesture:
                    continue
            break
        return True

    def _picks(self, answer: str, keys: Keys, view: View) -> list[Move]:
        """One move; or, at a keyboard, several, as in `2 5 9`."""
        if move := _chosen(answer, keys, view):
            return [move]
        words = answer.replace(",", " ").split() if self.line_input.live else []
        moves = [move for word in words if (move := _chosen(word, keys, view))]
        return moves if len(moves) == len(words) else []

    def _undo(self, seat: int) -> None:
        self.match.undo(seat)
        for viewer, told in self._told.items():
            self._told[viewer] = min(told, referee_of(self.session.state).log_length(viewer))
        self.out.say("Taken back.")

    def _other(self, answer: str, keys: Keys, state: State) -> None:
        """Do what a word asks for, or else ask again."""
        session, out, view = self.session, self.out, state.view(self.session.viewer)
        if answer in ("?", "r", "rules", "help"):
            out.rules()
            out.say(self._how)
        elif answer in ("t", "table"):
            out.table(view, session.standing(view, state), keys, spelled=True)
            out.moves(view, keys)
        elif answer in ("l", "log"):
            out.log(session.log())
        elif answer in ("h", "hint") and session.why_no_hint():
            out.say(session.why_no_hint())
        elif answer in ("h", "hint"):
            move = session.hint(state)()
            out.say(f"Hint: {keys[move]}. {written(move.label)}")
        elif several := _on_square(answer, keys, view):
            ways = (f"{keys[move]}. {written(move.label)}" for move in several)
            out.say(f"Which? Type a number: {'; '.join(ways)}")
        else:
            said = f'"{answer[:40]}" is not a choice. ' if answer else ""
            is_counted = keys == _keys_of(list(keys))
            wanted = (
                f"a number from 1 to {len(keys)}" if is_counted else "what stands before a move"
            )
            out.say(f"{said}Type {wanted}. {_WORDS}")

    def _showing(self) -> None:
        session, match, out = self.session, self.match, self.out
        seat = session.state.waiting[0]
        seconds = None if match.deadline is None else match.deadline - match.began
        with out.on_the_side():
            self._show()
            out.say("", session.prompt(session.view()))
            if self.line_input.live:
                wait = "" if seconds is None else f"You have {seconds:.0f} s. "
                self._read(f"{wait}Enter goes on. ", seconds)
                self.line_input.forget_unfinished()
            elif out.screen:
                time.sleep(seconds or 0)
        if seat in session.people:
            match.submit(seat, session.state.moves(seat)[-1])
        else:
            self._let_bots_move()

    def _race(self) -> None:
        """One round. On a pipe the clock waits for the answers, so a script plays the same."""
        session, match, out = self.session, self.match, self.out
        first = session.asked[0]
        # Numbers stay as printed, so that a hit on a covered card is refused and hits no other.
        offered = {
            seat: _keys_of(list(session.moves_on_screen(seat).values())) for seat in session.asked
        }
        on_screen = _keys_of(list(session.moves_on_screen(first)))
        self._think()
        self._show(on_screen)
        limit = f" ({match.deadline - match.began:.0f} s)" if match.deadline else ""
        out.say("", session.prompt(session.view()) + limit * self.line_input.live)
        out.moves(session.view(), on_screen)
        if len(offered) > 1:
            out.say('Anyone can answer: "2 1" is the second player making move 1.')
        round_, shown = session.round, time.monotonic()
        session.clock.run(self.line_input.live)
        prompt = True
        while session.asked and session.round == round_:
            name = f"{session.state.names[session.asked[0]]} " * (len(offered) > 1)
            wait = None if match.wake_at is None else match.wake_at - session.clock()
            line = self._read(f"{name}> " * prompt, wait)
            if line and self.line_input.live and line[1] < shown:
                out.say("Too late: that round is over.")
            elif line:
                self._hit(line[0].lower(), session.clock.reading(line[1]), offered)
            if settled := match.tick():
                out.say("" if line else "\n", end="")
            self._tell_of_race()
            self._think()
            prompt = bool(line or settled)
        session.clock.run(False)
        while session.round == round_:
            self._let_bots_move()
        self._tell_of_race()
        if self.line_input.live and session.people:
            self._breathe()

    def _hit(self, answer: str, at: float, offered: dict[int, Keys]) -> None:
        seat, (who, _, rest) = self.session.asked[0], answer.partition(" ")
        if rest and who in [str(person + 1) for person in offered]:
            seat, answer = int(who) - 1, rest.strip()
        moves, view = offered[seat], self.session.view()
        if (move := [*moves][-1] if answer == "p" else _chosen(answer, moves, view)) is None:
            return self._other(answer, moves, self.session.state)
        try:
            self.match.submit(seat, move, at)
        except IllegalMove as refusal:
            self.out.say(table_text.sentence(refusal))

    def _breathe(self) -> None:
        until = time.monotonic() + _BREATHER
        while self._read("", until - time.monotonic()):
            self.out.say("Too late: that round is over.")
        self.line_input.forget_unfinished()


def _keys_of(moves: Sequence[Move], *, by_value: bool = False) -> Keys:
    keys = keys_for_numbers(moves) if by_value else {}
    return {move: keys.get(move, str(number)) for number, move in enumerate(moves, 1)}


def _on_square(name: str, moves: Iterable[Move], view: View) -> list[Move]:
    return [move for move in moves if name and table_text.square_at(view, move.target) == name]


def _chosen(answer: str, keys: Keys, view: View) -> Move | None:
    """The move with this key or with these very words, or the only one on this square."""
    is_number = answer.isdecimal()
    typed = str(int(answer)) if is_number and len(answer) < 19 else answer
    if (keyed := next((move for move, key in keys.items() if key == typed), None)) or is_number:
        return keyed
    there = _on_square(answer, keys, view)
    worded = (move for move in keys if move.label.lower() == answer)
    return next(worded, there[0] if len(there) == 1 else None)
