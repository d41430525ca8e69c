"""A game in progress as flat data, and the effects that the IR can have on it."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING, Any

from tabletop import ir
from tabletop.backends.memory_layout import ALL, LOOKS, REFEREE, UNORDERED, UP
from tabletop.backends.python import events as ev
from tabletop.backends.rng import Rng
from tabletop.ir import FACE_SAME, FACE_USUAL, FUEL, NONE

if TYPE_CHECKING:
    from tabletop.backends.python.code import Code

Frame = tuple[Any, ...]  # a pause's id, then its live locals; a list is a tuple
Answer = tuple[int, int]  # a group and a value


class Failure(Exception):
    """The rules went wrong: a site, and perhaps some detail."""


class Finished(Exception):
    """Unwinds the procedures when the game ends."""


class BadOutcome(Exception):
    """A chance outcome that was given cannot happen."""


class Machine(Rng):
    """The whole of a game. It notes `events` only when that is a list, so playouts pay nothing.

    `stack` holds the paused frames, innermost first. `script` gives chance outcomes that override
    the generator. When `manual`, the game rests at each chance, with its arguments in `chance`.
    """

    __slots__ = (
        *("code", "layout", "zones", "where", "flags", "memory", "stack"),
        *("waiting", "seconds", "moves", "over", "unfinished", "scores", "winners"),
        *("manual", "chance", "script", "events", "mixed"),
        *("fuel", "noted", "answer", "described", "fits", "sheet"),
    )

    def __init__(self, code: Code) -> None:
        super().__init__(0)
        self.code = code
        self.layout = layout = code.layout
        count, home = layout.program.card_count, layout.bases[layout.program.home]
        self.zones: list[list[int]] = [[] for _ in layout.zones]
        self.zones[home] += range(count)
        self.where = [home] * count
        self.flags = [layout.usual[home]] * count
        self.memory = layout.memory[:]
        self.stack: list[Frame] = []
        self.waiting = self.seconds = self.moves = self.winners = self.mixed = 0
        self.over = self.unfinished = self.manual = False
        self.scores: tuple[int, ...] = ()
        self.chance: tuple[int, ...] = ()
        self.script: deque[int] | None = None
        self.events: list[ev.Event] | None = None
        # These hold nothing between two calls.
        self.fuel, self.noted, self.fits = FUEL, 0, 0
        self.answer = (0, 0, 0)
        self.described: dict[int, tuple[int, ...]] = {}
        self.sheet: list[tuple[int, ...]] = []

    def copy(self) -> Machine:
        """An untracked copy that shares nothing that can change."""
        new = Machine.__new__(Machine)
        new.code, new.layout, new.state = self.code, self.layout, self.state
        new.zones = [zone[:] for zone in self.zones]
        new.where, new.flags, new.memory = self.where[:], self.flags[:], self.memory[:]
        new.stack, new.waiting, new.seconds = self.stack[:], self.waiting, self.seconds
        new.moves, new.over, new.unfinished = self.moves, self.over, self.unfinished
        new.scores, new.winners, new.mixed = self.scores, self.winners, self.mixed
        new.manual, new.chance = self.manual, self.chance
        new.script = new.events = None
        return new

    @property
    def ask(self) -> ir.Ask | None:
        """The decision at which the game rests."""
        pause = self.layout.program.pauses[self.stack[0][0]] if self.waiting else None
        assert pause is None or isinstance(pause, ir.Ask)
        return pause

    def run(self) -> None:
        """Start the game, or go on from a pause, up to the next one."""
        self.fuel, self.noted, self.waiting, self.chance = FUEL, 0, 0, ()
        try:
            if self.stack:
                frame = self.stack.pop()
                self.code.resume[frame[0]](self, frame)
            else:
                self.code.main(self, None)
            if self.moves >= self.layout.program.max_moves:
                self.finish(1)
        except Finished:
            events, self.events = self.events, None  # nobody asked for the working
            try:
                self.scores, self.winners = self.judge()
            finally:
                self.events = events

    def play(self, seat: int, group: int, value: int) -> None:
        """Give an answer that `options` offered."""
        self.answer = seat, group, value
        self.moves += 1
        self.run()

    def options(self, seat: int) -> list[Answer]:
        """The answers open to a waiting seat. When tracked, their words are left in `described`."""
        frame = self.stack[0]
        self.fuel, self.described = FUEL, {}
        answers: list[Answer] = self.code.options[frame[0]](self, frame, seat)
        return answers

    def judge(self) -> tuple[tuple[int, ...], int]:
        """The scores and the mask of winners, as things stand."""
        self.fuel, self.sheet = FUEL, []
        winners = self.code.judge(self, None)
        return tuple(int(row[1]) for row in self.sheet if len(row) == 2), winners

    def play_out(self) -> None:
        """Play to the end at random. In a race a random seat is next; otherwise the lowest."""
        self.manual = False
        if self.chance:
            self.run()
        while not self.over:
            waiting = self.waiting
            if waiting & (waiting - 1) and (ask := self.ask) and ask.mode == "race":
                for _ in range(self.below(waiting.bit_count())):
                    waiting &= waiting - 1
            seat = (waiting & -waiting).bit_length() - 1
            answers = self.options(seat)
            self.play(seat, *answers[self.below(len(answers))])

    def load(self, array: ir.Array, index: int = 0) -> int:
        if array.fixed:
            return array.start[index if len(array.start) > 1 else 0]
        return self.memory[self.layout.offsets[array] + index]

    def seen_by(self, card: int) -> int:
        flags = self.flags[card]
        if flags & UNORDERED:
            return 0
        return ALL if flags & UP else self.layout.sight[self.where[card]] | flags >> LOOKS

    def slot(self, card: int) -> int:
        return self.zones[self.where[card]].index(card)

    # The effects, named as in `ir.Do` and `ir.Chance`.

    def finish(self, unfinished: int) -> None:
        self.over, self.unfinished = True, bool(unfinished)
        self.stack, self.waiting, self.chance = [], 0, ()
        raise Finished

    def put(self, card: int, zone: int, slot: int, face: int, by: int) -> None:
        layout, origin, flags = self.layout, self.where[card], self.flags[card]
        source, target = self.zones[origin], self.zones[zone]
        left = len(source) - 1 if source[-1] == card else source.index(card)
        if layout.gaps[origin]:
            source[left] = NONE
        else:
            del source[left]
        if layout.gaps[zone] and NONE in target:
            if not (0 <= slot < len(target) and target[slot] == NONE):
                slot = target.index(NONE)
            target[slot] = card
        elif 0 <= slot < len(target) and not layout.gaps[zone]:
            target.insert(slot, card)
        else:
            slot = len(target)
            target.append(card)
        up = layout.usual[zone] if face == FACE_USUAL else flags & UP if face == FACE_SAME else face
        self.where[card], self.flags[card] = zone, up
        if self.events is not None:
            self.mixed &= ~(1 << zone)
            before = ALL if flags & UP else layout.sight[origin] | flags >> LOOKS
            after = ALL if up else layout.sight[zone]
            self.events.append((ev.PUT, card, origin, left, zone, slot, before, after, by))

    def swap(self, first: int, second: int, by: int) -> None:
        old = [
            (card, self.where[card], self.slot(card), self.seen_by(card))
            for card in (first, second)
        ]
        faces = [self.flags[first] & UP, self.flags[second] & UP]
        if self.layout.kinds[old[0][1]] != self.layout.kinds[old[1][1]]:
            faces.reverse()
        for card, (_, zone, slot, _), face in zip((first, second), old[::-1], faces, strict=True):
            self.zones[zone][slot], self.where[card], self.flags[card] = card, zone, face
        if self.events is not None:
            self.mixed = 0
            self.events.append((ev.SWAP, by, *((*card, self.seen_by(card[0])) for card in old)))

    def turn(self, card: int, up: int, by: int) -> None:
        flags, before = self.flags[card], self.seen_by(card)
        self.flags[card] = up
        if self.events is not None and flags != up:
            self._saw(ev.TURN, card, ALL if up else before, up, by)

    def look(self, card: int, seat: int) -> None:
        self.flags[card] = self.flags[card] & ~UNORDERED | 1 << seat + LOOKS
        if self.events is not None:
            self._saw(ev.LOOK, card, self.seen_by(card), seat)

    def shuffle(self, zone: int) -> None:
        cards, flags, layout = self.zones[zone], self.flags, self.layout
        fresh = UNORDERED | layout.usual[zone]
        for card in cards:
            flags[card] = fresh
        memory, printed, count = self.memory, layout.memory, len(flags)
        for offset in layout.per_card:
            if memory[offset : offset + count] != printed[offset : offset + count]:
                for card in cards:
                    memory[offset + card] = printed[offset + card]
        if self.events is not None:
            self.events.append((ev.SHUFFLE, zone, self._listed(zone)))

    def rotate(self, zone: int, count: int) -> None:
        cards = self.zones[zone]
        cards[:] = cards[count:] + cards[:count]
        if self.events is not None:
            self.events.append((ev.CUT, zone, *self._with_sight(zone)))

    def roll(self, count: int) -> int:
        outcome = self.below(count)
        if self.script and not 0 <= (outcome := ~self.script.popleft()) < count:
            raise BadOutcome
        if self.events is not None:
            self.events.append((ev.CHANCE, False, outcome))
        return outcome

    def settle(self, zone: int, slot: int) -> int:
        """Draw one of the zone's unordered cards into a slot that holds one."""
        cards, flags = self.zones[zone], self.flags
        other = self.below(len(cards))
        while not flags[cards[other]] & UNORDERED:
            other = self.below(len(cards))
        if self.script:
            wanted = self.script.popleft()
            if wanted < 0 or self.where[wanted] != zone or not flags[wanted] & UNORDERED:
                raise BadOutcome
            other = other if cards[other] == wanted else cards.index(wanted)
        card = cards[other]
        cards[other], cards[slot] = cards[slot], card
        flags[card] &= ~UNORDERED
        if self.events is not None:
            self.events.append((ev.CHANCE, True, card))
            if (seen := self.seen_by(card)) != REFEREE:
                self.events.append((ev.SEE, card, seen))
        return card

    def score(self, *row: int) -> None:
        self.sheet.append(row)

    score_line = score_item = score

    # Only a tracked game reaches these.

    def _note(self, *event: Any) -> None:
        assert self.events is not None
        self.events.append(event)

    def _saw(self, kind: int, card: int, *rest: int) -> None:
        zone = self.where[card]
        assert self.events is not None
        self.mixed &= ~(1 << zone)
        self.events.append((kind, card, zone, self.zones[zone].index(card), *rest))

    def _listed(self, zone: int) -> tuple[int, ...]:
        """A zone's cards for an event. Fuel counts steps, so these copies have their own limit."""
        self.noted += len(self.zones[zone])
        if self.noted > FUEL:
            raise Failure(self.layout.program.crowded)
        return tuple(self.zones[zone])

    def _with_sight(self, zone: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        cards = self._listed(zone)
        if self.layout.gaps[zone]:
            cards = tuple([card for card in cards if card != NONE])
        flags, sight = self.flags, self.layout.sight[zone]
        return cards, tuple([self.seen_by(card) if flags[card] else sight for card in cards])

    def show(self, card: int, seats: int, by: int) -> None:
        self._saw(ev.SHOW, card, seats | self.seen_by(card), by)

    def mix(self, card: int, reach: int) -> None:
        zone = self.where[card]
        if not self.mixed >> zone & 1 and reach >= self.layout.mixes_at[zone]:
            self.mixed |= 1 << zone  # until a card arrives or is seen, mixing again changes nothing
            self._note(ev.MIX, *self._with_sight(zone))

    def unfit(self) -> None:
        self.fits = 0

    def fit(self, card: int) -> None:
        self.fits |= 1 << card

    def learn(self, card: int) -> None:
        self.mixed = 0
        self._note(ev.LEARN, ((card, self.fits >> card & 1),), self.fits)

    def lacks(self, zone: int) -> None:
        facts = tuple((card, self.fits >> card & 1) for card in self.zones[zone] if card != NONE)
        if not any(fits for _, fits in facts):
            self._note(ev.LEARN, facts, self.fits)

    def say(self, text: int, seats: int, *blanks: int) -> None:
        if self.code.card_blanks[text]:
            blanks = self.with_sight(text, blanks)
        self._note(ev.SAY, text, seats | REFEREE, blanks)

    def describe(self, group: int, *text: int) -> None:
        self.described[group] = text

    def with_sight(self, text: int, blanks: tuple[int, ...]) -> tuple[Any, ...]:
        """A text's blanks, with each card paired with those who see it now."""
        paired: list[Any] = list(blanks)
        for at in self.code.card_blanks[text]:
            paired[at] = blanks[at], blanks[at] != NONE and self.seen_by(blanks[at])
        return tuple(paired)
