"""The plain table: it prints what happens, and reads the number of a move."""

from __future__ import annotations

import time
from collections.abc import Sequence

from tabletop import IllegalMove, Move
from tabletop.faces.card_content import written
from tabletop.present import table_text
from tabletop_cli.terminal.input import Typist
from tabletop_cli.terminal.line_printer import Printer
from tabletop_cli.terminal.session import GRACE, Sitting, of_that_race

_WORDS = "Or type: rules, table, log, hint, undo, quit."
_BREATHER = 1.5  # seconds between two races, in which an answer is late and not early
_RECAP = 4  # log lines to repeat after the screen was wiped


class PlainTable:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.match = sitting, sitting.match
        self.out, self.typist = Printer(sitting.game), Typist()
        self._told: dict[int | None, int] = {}
        self._trouble, self._ready = "", not (self.typist.live and sitting.people)

    def run(self) -> None:
        """Play until the game is over, someone quits, the input ends or Ctrl-C is pressed."""
        sitting, out = self.sitting, self.out
        out.say(f"{written(sitting.game.name)}. {written(sitting.game.about)}".strip())
        if sitting.people:
            out.say(f"Answer with a move's number. {_WORDS}")
        try:
            # A card that is face up now can be face down later, so none may reach the scrollback.
            with out.on_the_side(sitting.game.memory and bool(sitting.people)):
                while not sitting.state.over:
                    self._step()
        except (EOFError, KeyboardInterrupt):
            sitting.keep()  # Ctrl-C can come between a move and its saving
            out.say("")
            if len(sitting.people) > 1 and sitting.viewer is not None and not sitting.game.memory:
                out.wipe()
            return
        sitting.turn_screen()
        self._catch_up()
        out.table(sitting.view())
        out.score_sheet(sitting.view(), sitting.state.score_sheet())

    def _step(self) -> None:
        sitting, match = self.sitting, self.match
        if sitting.save and sitting.save.trouble != self._trouble:
            self._trouble = sitting.save.trouble
            self.out.say(self._trouble)
        if sitting.people and match.kind in ("race", "show"):
            self._get_ready()
            sitting.turn_screen()
            if match.kind == "show":
                return self._showing()
            if sitting.asked:
                return self._race()
        if sitting.asked:
            return self._turn()
        self._let_bots_move()
        if len(sitting.people) < 2 and not self.out.aside:
            self._catch_up()

    def _let_bots_move(self) -> None:
        """Nobody is waited for, so the clock jumps to whatever is due next."""
        self._think()
        if not self.match.tick() and self.match.wake_at is not None:
            self.sitting.clock.skip_to(self.match.wake_at)
            self.match.tick()

    def _tell_of_race(self) -> None:
        told = self._told[self.sitting.viewer]
        self.out.log(news := of_that_race(self.sitting.log(told)))
        self._told[self.sitting.viewer] = told + len(news)

    def _think(self) -> None:
        for thought in self.match.thoughts():
            self.match.deliver(self.sitting.think(thought))

    def _catch_up(self, at_least: int = 0) -> None:
        viewer, log = self.sitting.viewer, self.sitting.log()
        self.out.log(log[max(0, min(self._told.get(viewer, 0), len(log) - at_least)) :])
        self._told[viewer] = len(log)

    def _show(self, moves: Sequence[Move] = ()) -> None:
        if self.out.aside:
            self.out.wipe()
        self._catch_up(_RECAP if self.out.aside else 0)
        self.out.table(self.sitting.view(), moves)

    def _read(self, prompt: str, seconds: float | None = None) -> tuple[str, float] | None:
        self.out.say(prompt, end="")
        line = self.typist.line(seconds)
        if line and not self.typist.live:
            self.out.say(line[0][:80])
        if line and line[0].lower() in ("q", "quit", "exit"):
            raise EOFError
        return line

    def _curtain(self, prompt: str) -> None:
        """Wait for an Enter, but not for one that the last person pressed twice."""
        drawn = time.monotonic() + GRACE
        while (line := self._read(prompt)) and self.typist.live and line[1] < drawn:
            continue

    def _get_ready(self) -> None:
        if not self._ready:
            self.out.rules()
            self._read("This is against the clock. Press Enter to start. ")
            self._ready = True

    def _turn(self) -> None:
        sitting, out = self.sitting, self.out
        if (seat := sitting.turn_screen()) is not None:
            out.wipe()
            self._curtain(f"\nPass the keyboard to {sitting.state.names[seat]}, then press Enter. ")
            out.wipe()
            sitting.take(seat)
        seat = sitting.viewer
        assert seat is not None
        moves, view = sitting.state.moves(seat), sitting.view()
        self._show(moves)
        out.say("", f"{view['names'][seat]}: {written(view['prompt'])}")
        if chosen := table_text.sealed_picks(sitting.game.look, view):
            out.say(f"Chosen so far: {chosen}")
        out.moves(view, moves)
        while line := self._read("> "):
            answer = line[0].lower()
            try:
                if answer in ("u", "undo"):
                    self.match.undo(seat)
                    self._told[seat] = min(self._told[seat], len(sitting.log()))
                    return out.say("Taken back.")
                if move := _chosen(answer, moves):
                    self.match.submit(seat, move)
                    return None
                self._other(answer, moves)
            except IllegalMove as refusal:
                out.say(table_text.sentence(refusal))

    def _other(self, answer: str, moves: Sequence[Move]) -> None:
        """Do what a word asks for, or else ask again."""
        sitting, out = self.sitting, self.out
        if answer in ("?", "r", "rules", "help"):
            out.rules()
            out.say(f"Answer with a move's number. {_WORDS}")
        elif answer in ("t", "table"):
            out.table(sitting.view(), spelled=True)
            out.moves(sitting.view(), moves)
        elif answer in ("l", "log"):
            out.log(sitting.log())
        elif answer in ("h", "hint") and sitting.why_no_hint():
            out.say(sitting.why_no_hint())
        elif answer in ("h", "hint"):
            move = sitting.hint()()
            out.say(f"Hint: {moves.index(move) + 1}. {written(move.label)}")
        else:
            said = f'"{answer[:40]}" is not a choice. ' if answer else ""
            out.say(f"{said}Type a number from 1 to {len(moves)}. {_WORDS}")

    def _showing(self) -> None:
        sitting, match, out = self.sitting, self.match, self.out
        seat = sitting.state.waiting[0]
        seconds = None if match.deadline is None else match.deadline - match.began
        with out.on_the_side():
            self._show()
            out.say("", sitting.prompt(sitting.view()))
            if self.typist.live:
                wait = "" if seconds is None else f"You have {seconds:.0f} s. "
                self._read(f"{wait}Enter goes on. ", seconds)
                self.typist.forget_unfinished()
            elif out.screen:
                time.sleep(seconds or 0)
        if seat in sitting.people:
            match.submit(seat, sitting.state.moves(seat)[-1])
        else:
            self._let_bots_move()

    def _race(self) -> None:
        """One round. On a pipe the clock waits for the answers, so a script plays the same."""
        sitting, match, out = self.sitting, self.match, self.out
        first = sitting.asked[0]
        # Numbers stay as printed, so that a hit on a covered card is refused and hits no other.
        offered = {seat: sitting.state.moves(seat) for seat in sitting.asked}
        self._think()
        self._show(offered[first])
        limit = f" ({match.deadline - match.began:.0f} s)" if match.deadline else ""
        out.say("", sitting.prompt(sitting.view()) + limit * self.typist.live)
        out.moves(sitting.view(), offered[first])
        if len(offered) > 1:
            out.say('Anyone can answer: "2 1" is the second player making move 1.')
        round_, shown = sitting.round, time.monotonic()
        sitting.clock.run(self.typist.live)
        prompt = True
        while sitting.asked and sitting.round == round_:
            name = f"{sitting.state.names[sitting.asked[0]]} " * (len(offered) > 1)
            wait = None if match.wake_at is None else match.wake_at - sitting.clock()
            line = self._read(f"{name}> " * prompt, wait)
            if line and self.typist.live and line[1] < shown:
                out.say("Too late: that round is over.")
            elif line:
                self._hit(line[0].lower(), sitting.clock.reading(line[1]), offered)
            if settled := match.tick():
                out.say("" if line else "\n", end="")
            self._tell_of_race()
            self._think()
            prompt = bool(line or settled)
        sitting.clock.run(False)
        while sitting.round == round_:
            self._let_bots_move()
        self._tell_of_race()
        if self.typist.live and sitting.people:
            self._breathe()

    def _hit(self, answer: str, at: float, offered: dict[int, list[Move]]) -> None:
        seat, (who, _, rest) = self.sitting.asked[0], answer.partition(" ")
        if rest and who in [str(person + 1) for person in offered]:
            seat, answer = int(who) - 1, rest.strip()
        moves = offered[seat]
        if (move := moves[-1] if answer == "p" else _chosen(answer, moves)) is None:
            return self._other(answer, moves)
        try:
            self.match.submit(seat, move, at)
        except IllegalMove as refusal:
            self.out.say(table_text.sentence(refusal))

    def _breathe(self) -> None:
        until = time.monotonic() + _BREATHER
        while self._read("", until - time.monotonic()):
            self.out.say("Too late: that round is over.")
        self.typist.forget_unfinished()


def _chosen(answer: str, moves: Sequence[Move]) -> Move | None:
    """The move with this number, or with these very words."""
    if answer.isdecimal():
        return moves[int(answer) - 1] if len(answer) < 9 and 0 < int(answer) <= len(moves) else None
    return next((move for move in moves if move.label.lower() == answer), None)
