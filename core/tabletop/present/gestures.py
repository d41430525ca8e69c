"""Picks that make one gesture, such as three cards to pass or a card and its target.

They are tried on a copy of the game, so they can be changed until they are sent. A gesture goes on
only while it shows the player nothing that they could not have worked out.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from tabletop.engine.foresight import is_foreseen
from tabletop.engine.game import State, referee_of
from tabletop.engine.moves import Move, OpenMove, Target
from tabletop.engine.shown_order import shown_slot
from tabletop.engine.views import picks_of
from tabletop.errors import IllegalMove, PlayError
from tabletop.faces.card_content import written
from tabletop.phrases import listed

MOST_PICKS = 60


class _Pick(NamedTuple):
    """A move from the game `before` it. One that is `implied` was the only way to go on."""

    before: State
    answer: OpenMove
    implied: bool


class Gesture:
    """One seat's picks so far. `state` has the question that is open, or else the last one.

    One that does not look ahead is complete with its first pick.
    """

    def __init__(self, state: State, seat: int, *, looks_ahead: bool = True) -> None:
        self.seat, self.state, self._looks_ahead = seat, state.copy(), looks_ahead
        self.is_complete, self._real_history = False, referee_of(state).history
        self._picks: list[_Pick] = []

    def __bool__(self) -> bool:
        return bool(self._picks)

    @property
    def moves(self) -> list[Move]:
        return [pick.answer.move for pick in self._picks]

    @property
    def speaks_for_itself(self) -> bool:
        """Whether it ends on a named answer, such as "Stand", which needs no confirming."""
        own = [pick.answer.move for pick in self._picks if not pick.implied]
        ends_so = self.is_complete and own[-1].kind in ("option", "pass")
        return ends_so and own[-1] is self.moves[-1]

    @property
    def summary(self) -> str:
        moves = [move for move in self.moves if move.kind != "pass"] or self.moves
        return listed([written(move.label) for move in moves])

    def places(self) -> list[Target | None]:
        """Where on the table each pick is now, if the seat can point at it."""
        referee = referee_of(self.state)
        machine, wording, found = referee.machine, referee.wording(self.seat), []
        for before, (move, _, card), _ in self._picks:
            zone = machine.where[card] if move.kind == "card" else 0
            if move.kind != "card" or before is self.state:
                found.append(move.target)
            elif zone and move.value and machine.seen_by(card) & wording.sight:
                found.append((*wording.place(zone), shown_slot(machine, card, wording.sight)))
            else:
                found.append(self._unseen_place(before, move))
        return found

    def pick(self, move: Move | str) -> None:
        """Add one of `state`'s moves. If the gesture was complete, it replaces the last pick."""
        referee = referee_of(self.state)
        answer = referee.open_moves(self.seat).get(move.key if isinstance(move, Move) else move)
        if answer is None:
            raise IllegalMove(referee.refusal(self.seat, move))
        if self.is_complete:
            self._picks.pop()
        self._add(answer, implied=False)
        while not self.is_complete and len(only := self._open_moves()) == 1:
            self._add(only[0], implied=True)

    def pick_all(self, moves: Sequence[Move]) -> None:
        """Add several of `state`'s moves in turn, though one pick can change the next one's key."""
        known = referee_of(self.state).open_moves(self.seat)
        for number, answer in enumerate([known[move.key] for move in moves]):
            if (number and self.is_complete) or (same := self._same_as(answer)) is None:
                raise IllegalMove(f"{answer.move.label} cannot be added to those")
            self.pick(same.move)

    def take_back(self, index: int = -1) -> None:
        """Drop a pick. Later ones stay, as far as they are still allowed."""
        if not self._picks:
            return
        index = range(len(self._picks))[index]
        while self._picks[index].implied:
            index -= 1
        (dropped, *later), self._picks = self._picks[index:], self._picks[:index]
        self.state, self.is_complete = dropped.before, False
        ask = referee_of(self.state).machine.ask
        if ask and ask.several:
            self._repeat([one for one in later if referee_of(one.before).machine.ask is ask])

    def carried_to(self, state: State) -> Gesture:
        """The same picks in the game as it is now, when others have made sealed picks meanwhile."""
        new = Gesture(state, self.seat)
        new._repeat(self._picks)
        return new

    def _repeat(self, picks: list[_Pick]) -> None:
        for pick in picks:
            if not (pick.implied or self.is_complete) and (same := self._same_as(pick.answer)):
                self.pick(same.move)

    def _same_as(self, answer: OpenMove) -> OpenMove | None:
        """The open move for the same value. A card that is not seen must keep its key too."""
        is_blind = answer.move.kind == "card" and answer.move.value is None
        for one in self._open_moves():
            is_same = one.move == answer.move if is_blind else one[1:] == answer[1:]
            if is_same and (one.move.kind, one.move.value) == (answer.move.kind, answer.move.value):
                return one
        return None

    def _open_moves(self) -> list[OpenMove]:
        return list(referee_of(self.state).open_moves(self.seat).values())

    def _add(self, answer: OpenMove, *, implied: bool) -> None:
        self._picks.append(_Pick(self.state, answer, implied))
        self.is_complete = True
        if not self._looks_ahead:
            return
        after = self.state.copy()
        with suppress(PlayError):  # it will be met again, and told, if the gesture is sent
            after.play(self.seat, answer.move)
            if self._goes_on_in(after):
                self.state, self.is_complete = after, False

    def _goes_on_in(self, after: State) -> bool:
        then, now = referee_of(self.state), referee_of(after)
        asked, ask = then.machine.ask, now.machine.ask
        if ask is None or self.seat not in after.waiting or len(self._picks) >= MOST_PICKS:
            return False
        if asked and asked.mode == "sealed":
            is_next = ask is asked and bool(picks_of(now.machine))
        elif ask is asked:
            is_next = ask.several and self.moves[-1].kind != "pass"
        else:
            is_new = all(referee_of(pick.before).machine.ask is not ask for pick in self._picks)
            active = now.machine.code.ruleset.symbols.internals["active"]
            is_same_turn = then.machine.load(active) == now.machine.load(active)
            is_next = ask.mode == "turn" and ask.follows and is_new and is_same_turn
        if not is_next or self._settles_something(after):
            return False
        if len(self._picks) == 1:  # so that the next gesture need not trace the game from its start
            self._real_history.trace()
        return is_foreseen(then, now, self.seat)

    def _settles_something(self, after: State) -> bool:
        """Whether the pick had a result to be taken in, as when the last card wins a trick."""
        for entry in after.log(self.seat, referee_of(self.state).log_length(self.seat)):
            if entry["event"] in ("phase", "recap", "out") or len(entry.get("cards", ())) > 1:
                return True
        return False

    def _unseen_place(self, before: State, move: Move) -> Target | None:
        """A card that the seat does not see is known to lie where it did, if nothing has moved."""
        is_still = referee_of(before).machine.zones == referee_of(self.state).machine.zones
        zones = referee_of(before).machine.layout.program.zones
        is_open = any(move.target and z.name == move.target[0] and z.order == "open" for z in zones)
        return move.target if is_still and is_open else None
