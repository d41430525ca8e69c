"""A game in progress as flat data, and the effects that the IR can have on it."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Mapping
from types import TracebackType
from typing import Any, NamedTuple, Protocol

from tabletop import ir
from tabletop.backends.memory_layout import ALL, LOOKS, REFEREE, UNORDERED, UP, Layout
from tabletop.backends.python import event_weights as weight
from tabletop.backends.python import events as ev
from tabletop.backends.python.slot_finder import BIG_ZONE, SlotFinder
from tabletop.backends.rng import Rng
from tabletop.errors import Span
from tabletop.ir import FACE_SAME, FACE_USUAL, FUEL, NONE
from tabletop.ir.fuel import counted
from tabletop.language.ruleset import Ruleset

Frame = tuple[Any, ...]  # a pause's id, then its live locals; a list is a tuple
Answer = tuple[int, int]  # a group and a value
Function = Callable[..., Any]


class Points(NamedTuple):
    """A seat's points on one line of the score sheet: all of them, or those for one `card`."""

    seat: int
    line: int
    points: int
    card: int = NONE


class Procedures(Protocol):
    """What a machine runs: one ruleset, compiled for one number of players."""

    ruleset: Ruleset
    layout: Layout
    card_names: list[str]
    card_groups: dict[int, list[bool]]  # for each decision, which kinds of answer are cards
    card_blanks: list[frozenset[int]]  # for each text, which blanks are cards
    picking_texts: frozenset[int]  # those that end by naming a card that was picked
    copies: list[range]  # for each card, all of its design
    weights: weight.Weights

    def step_at(self, traceback: TracebackType | None) -> Span | None: ...

    @property
    def laid_out(self) -> Machine: ...

    @property
    def main(self) -> Function: ...

    @property
    def judge(self) -> Function: ...

    @property
    def resume(self) -> Mapping[int, Function]: ...

    @property
    def options(self) -> Mapping[int, Function]: ...


class Failure(Exception):
    """The rules went wrong at a `site` of the program.

    `detail` takes the place of its hint, and `span` of where it points.
    """

    def __init__(self, site: int, detail: str | None = None, span: Span | None = None) -> None:
        super().__init__(site, detail, span)
        self.site, self.detail, self.span = site, detail, span


class _HistoryFull(Exception):
    """Not yet a `Failure`, which the rules' own inference would swallow."""


class Finished(Exception):
    """Unwinds the procedures when the game ends."""


class BadOutcome(Exception):
    """A chance outcome that was given cannot happen."""


class Machine(Rng):
    """The whole of a game. It notes `events` only when that is a list, so playouts pay nothing.

    `stack` holds the paused frames, innermost first. `script` gives chance outcomes that override
    the generator: a card, or the complement of a number. When `manual`, the game rests at each
    chance, with its arguments in `chance`. `noted` is the weight of the game's events so far.
    """

    __slots__ = (
        *("code", "layout", "zones", "where", "flags", "memory", "stack"),
        *("waiting", "seconds", "moves", "over", "unfinished", "scores", "winners"),
        *("manual", "chance", "script", "events", "noted", "mixed", "finder"),
        *("fuel", "answer", "described", "fits"),
        *("totals", "line_points", "card_points"),
    )

    def __init__(self, code: Procedures) -> None:
        super().__init__(0)
        self.code = code
        self.layout = layout = code.layout
        count, home = layout.program.card_count, layout.bases[layout.program.home]
        self.zones = [[NONE] * len(zone.grid.cells) if zone.grid else [] for zone in layout.zones]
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
        self.noted = 0
        self.finder: SlotFinder | None = None
        # These hold nothing between two calls.
        self.fuel, self.fits = FUEL, 0
        self.answer = (0, 0, 0)
        self.described: dict[int, tuple[int, ...]] = {}
        self.totals: list[int] = []
        self.line_points: list[Points] = []
        self.card_points: list[Points] = []

    def copy(self) -> Machine:
        """An untracked copy that shares nothing that can change."""
        new = Machine.__new__(Machine)
        new.code, new.layout, new.state = self.code, self.layout, self.state
        new.zones = [zone[:] for zone in self.zones]
        new.where, new.flags, new.memory = self.where[:], self.flags[:], self.memory[:]
        new.stack, new.waiting, new.seconds = self.stack[:], self.waiting, self.seconds
        new.moves, new.over, new.unfinished = self.moves, self.over, self.unfinished
        new.scores, new.winners, new.mixed = self.scores, self.winners, self.mixed
        new.manual, new.chance, new.noted = self.manual, self.chance, 0
        new.script = new.events = new.finder = None
        return new

    @property
    def ask(self) -> ir.Ask | None:
        """The decision at which the game rests."""
        pause = self.layout.program.pauses[self.stack[0][0]] if self.waiting else None
        assert pause is None or isinstance(pause, ir.Ask)
        return pause

    @property
    def mode(self) -> ir.Mode | None:
        """How the decision at which the game rests is put."""
        return ask.mode if (ask := self.ask) else None

    def run(self) -> None:
        """Start the game, or go on from a pause, up to the next one."""
        self.fuel, self.waiting, self.chance = FUEL, 0, ()
        try:
            if self.stack:
                frame = self.stack.pop()
                self.code.resume[frame[0]](self, frame)
            else:
                self.code.main(self, None)
            if self.moves >= self.layout.program.max_moves:
                self.finish(1)
        except _HistoryFull as full:
            step = self.code.step_at(full.__traceback__)
            raise Failure(self.layout.program.history_full, span=step) from None
        except Finished:
            events, self.events = self.events, None  # nobody asked for the working
            spent = counted(self.fuel)
            try:
                self.scores, self.winners = self.judge()
                self.fuel -= spent  # bots read from it what the whole move cost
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
        """The scores and the mask of winners, as things stand.

        When tracked, the working is left in `line_points` and `card_points`.
        """
        self.fuel, self.totals, self.line_points, self.card_points = FUEL, [], [], []
        winners = self.code.judge(self, None)
        return tuple(self.totals), winners

    def play_out(self) -> None:
        """Play to the end at random."""
        self.manual = False
        if self.chance:
            self.run()
        while not self.over:
            seat = self.next_seat()
            answers = self.options(seat)
            self.play(seat, *answers[self.below(len(answers))])

    def next_seat(self) -> int:
        """Who moves next in random play: any of those in a race, and otherwise the lowest seat."""
        waiting = self.waiting
        if waiting & (waiting - 1) and self.mode == "race":
            for _ in range(self.below(waiting.bit_count())):
                waiting &= waiting - 1
        return (waiting & -waiting).bit_length() - 1

    def saved_in(self, frame: Frame) -> dict[ir.Local, Any]:
        """The value of each local that a frame holds."""
        pause, *values = frame
        return dict(zip(self.layout.program.pauses[pause].live, values, strict=True))

    def load(self, array: ir.Array, index: int = 0) -> int:
        if array.fixed:
            return array.start[index if len(array.start) > 1 else 0]
        return self.memory[self.layout.offsets[array] + index]

    def seen_by(self, card: int) -> int:
        flags = self.flags[card]
        if flags & UNORDERED:
            return 0
        return ALL if flags & UP else self.layout.sight[self.where[card]] | flags >> LOOKS

    def marks(self, card: int) -> tuple[int, ...]:
        """A card's value of each of `layout.marks`."""
        memory, offsets = self.memory, self.layout.offsets
        return tuple([memory[offsets[array] + card] for array in self.layout.marks])

    def slot(self, card: int) -> int:
        cards = self.zones[self.where[card]]
        if len(cards) < BIG_ZONE:
            return cards.index(card)
        if self.finder is None:
            self.finder = SlotFinder()
        return self.finder.find(cards, card)

    # The effects, named as in `ir.Do` and `ir.Chance`.

    def quietly(self, effect: Callable[..., None], *args: int) -> None:
        """Bring about an effect whose line tables leave out of the log."""
        count = len(self.events or ())
        effect(*args)
        for event in (self.events or ())[count:]:
            if isinstance(event, ev.Logged):
                event.quiet = True

    def finish(self, unfinished: int) -> None:
        self.over, self.unfinished = True, bool(unfinished)
        self.stack, self.waiting, self.chance = [], 0, ()
        raise Finished

    def put(self, card: int, zone: int, slot: int, face: int, by: int) -> None:
        layout, origin, flags = self.layout, self.where[card], self.flags[card]
        source, target = self.zones[origin], self.zones[zone]
        if source[left := len(source) - 1] != card:
            left = source.index(card) if left < BIG_ZONE else self.slot(card)
        if layout.gaps[origin]:
            source[left] = NONE
        else:
            del source[left]
        if layout.gaps[zone]:
            if slot < 0 or (slot < len(target) and target[slot] != NONE):
                slot = target.index(NONE) if NONE in target else len(target)
            target += [NONE] * (slot + 1 - len(target))
            target[slot] = card
        elif 0 <= slot < len(target):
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
            weights, marks = self.code.weights, self.marks(card) if layout.marks else ()
            self._note(
                ev.Put(card, origin, left, zone, slot, before, after, by, marks, not source),
                weights.card + weights.zones[origin] + weights.zones[zone],
            )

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
            one, other = (
                ev.Put(card, zone, slot, to_zone, to_slot, before, self.seen_by(card), by)
                for (card, zone, slot, before), (_, to_zone, to_slot, _) in (old, old[::-1])
            )
            weights = self.code.weights
            zones = weights.zones[one.from_zone] + weights.zones[one.to_zone]
            self._note(ev.Swap((one, other), by), 2 * weights.card + zones)

    def sort(self, zone: int, keys: list[int], highest_first: int) -> None:
        cards, flags = self.zones[zone], self.flags
        order = sorted(range(len(cards)), key=keys.__getitem__, reverse=bool(highest_first))
        disturbed, furthest = [], 0
        for slot, old in enumerate(order):
            furthest = max(furthest, old)
            if old != slot or furthest != slot:
                disturbed.append(cards[old])
        cards[:] = [cards[old] for old in order]
        if disturbed and self.events is not None:
            self.mixed = 0
            self._note(ev.Sort(zone, tuple(cards)), weight.SMALL + weight.LISTED * len(cards))
            for card in disturbed:
                if (seen := self.seen_by(card)) != REFEREE:
                    self._note(ev.See(card, seen), weight.SMALL)
        for card in disturbed:
            flags[card] &= UP

    def turn(self, card: int, up: int, by: int) -> None:
        flags, before = self.flags[card], self.seen_by(card)
        self.flags[card] = up
        if self.events is not None and flags != up:
            self._handled(ev.TurnUp if up else ev.TurnDown, card, ALL if up else before, by)

    def look(self, card: int, seat: int) -> None:
        self.flags[card] = self.flags[card] & ~UNORDERED | 1 << seat + LOOKS
        if self.events is not None:
            self._handled(ev.Look, card, self.seen_by(card), seat)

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
            self._note(ev.Shuffle(zone, tuple(cards)), self._whole_zone(zone))

    def rotate(self, zone: int, count: int) -> None:
        cards = self.zones[zone]
        cards[:] = cards[count:] + cards[:count]
        if self.events is not None:
            self._note(ev.Cut(zone, *self._with_sight(zone)), 2 * self._whole_zone(zone))

    def roll(self, count: int) -> int:
        outcome = self.below(count)
        if self.script and not 0 <= (outcome := ~self.script.popleft()) < count:
            raise BadOutcome
        if self.events is not None:
            self._note(ev.Roll(outcome), 2 * weight.SMALL)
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
            other = other if cards[other] == wanted else self.slot(wanted)
        card = cards[other]
        cards[other], cards[slot] = cards[slot], card
        flags[card] &= ~UNORDERED
        if self.events is not None:
            self._note(ev.Draw(card), self.code.weights.draw)
            if (seen := self.seen_by(card)) != REFEREE:
                self._note(ev.See(card, seen), weight.SMALL)
        return card

    def score(self, seat: int, total: int) -> None:
        self.totals.append(int(total))

    # Only a tracked game reaches these.

    def score_line(self, seat: int, line: int, points: int) -> None:
        self.line_points.append(Points(seat, line, int(points)))

    def score_item(self, seat: int, line: int, card: int, points: int) -> None:
        self.card_points.append(Points(seat, line, int(points), card))

    def note_move(self, seat: int, key: str, group: int, value: int) -> None:
        """Note a move before it is played. It is blamed only if no step after the last one was."""
        assert self.events is not None
        self.events.append(ev.Move(seat, key, group, value))
        if self.noted > weight.MAX_HISTORY and (ask := self.ask):
            program = self.layout.program
            raise Failure(program.history_full, span=program.sites[ask.site].span)
        self.noted += 2 * weight.SMALL + weight.CHARACTER * len(key)

    def _note(self, event: ev.Event, weighs: int) -> None:
        assert self.events is not None
        self.events.append(event)
        self._weigh(weighs)

    def _weigh(self, weighs: int) -> None:
        """Fuel counts steps, and starts again at each decision, so events have their own limit."""
        self.noted += weighs
        if self.noted > weight.MAX_HISTORY:
            raise _HistoryFull

    def _handled(self, kind: type[ev.Handled], card: int, seen_by: int, by: int) -> None:
        zone, weights = self.where[card], self.code.weights
        self.mixed &= ~(1 << zone)
        slot, marks = self.slot(card), self.marks(card) if self.layout.marks else ()
        self._note(kind(card, zone, slot, seen_by, by, marks), weights.card + weights.zones[zone])

    def _whole_zone(self, zone: int) -> int:
        """The weight of a line about a zone, and of a list of its cards."""
        return weight.LINE + self.code.weights.zones[zone] + weight.LISTED * len(self.zones[zone])

    def _with_sight(self, zone: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        cards = tuple(self.zones[zone])
        if self.layout.gaps[zone]:
            cards = tuple([card for card in cards if card != NONE])
        flags, sight = self.flags, self.layout.sight[zone]
        return cards, tuple([self.seen_by(card) if flags[card] else sight for card in cards])

    def show(self, card: int, seats: int, by: int) -> None:
        self._handled(ev.Show, card, seats | self.seen_by(card), by)

    def mix(self, card: int, reach: int) -> None:
        zone = self.where[card]
        if not self.mixed >> zone & 1 and reach >= self.layout.mixes_at[zone]:
            self.mixed |= 1 << zone  # until a card arrives or is seen, mixing again changes nothing
            listed = 2 * weight.LISTED * len(self.zones[zone])
            self._note(ev.Mix(zone, *self._with_sight(zone)), weight.SMALL + listed)

    def unfit(self) -> None:
        self.fits = 0
        self._weigh(weight.LISTED * len(self.where))  # every card is tested, and spends no fuel

    def fit(self, card: int) -> None:
        self.fits |= 1 << card

    def learn(self, card: int) -> None:
        self.mixed = 0
        facts = ((card, self.fits >> card & 1),)
        self._note(ev.Learn(facts, self.fits, self.where[card]), self.code.weights.learn)

    def lacks(self, zone: int) -> None:
        facts = tuple((card, self.fits >> card & 1) for card in self.zones[zone] if card != NONE)
        if not any(fits for _, fits in facts):
            weighs = self.code.weights.learn + weight.FACT * len(facts)
            self._note(ev.Infer(facts, self.fits, zone), weighs)

    def say(self, text: int, seats: int, *blanks: int) -> None:
        sighted = self.with_sight(text, blanks) if self.code.card_blanks[text] else blanks
        say = ev.Say(text, seats | REFEREE, sighted)
        if sighted is not blanks and self.points_at(text, card := blanks[-1]):
            say.which = self.where[card], self.slot(card)
        self._note(say, self.code.weights.texts[text])

    def points_at(self, text: int, card: int) -> bool:
        """Whether a text ends with a pick of this face-up card, which its name would not tell."""
        code, flags = self.code, self.flags
        if text not in code.picking_texts or card == NONE or not flags[card] & UP:
            return False
        return any(other != card and flags[other] & UP for other in code.copies[card])

    def describe(self, group: int, *text: int) -> None:
        self.described[group] = text

    def with_sight(self, text: int, blanks: tuple[int, ...]) -> tuple[int | ev.Sighted, ...]:
        """A text's blanks, with each card paired with those who see it now."""
        paired: list[int | ev.Sighted] = list(blanks)
        for at in self.code.card_blanks[text]:
            card = blanks[at]
            paired[at] = (
                ev.Sighted(card, 0)
                if card == NONE
                else ev.Sighted(
                    card, self.seen_by(card), self.marks(card) if self.layout.marks else ()
                )
            )
        return tuple(paired)
