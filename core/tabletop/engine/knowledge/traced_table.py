"""Who knows what of the cards and the variables, as the rules act on them.

Every mask is of seats. `unaware` is those who do not know that the step is running at all.
"""

from __future__ import annotations

from collections.abc import Collection
from weakref import WeakKeyDictionary

from tabletop import ir
from tabletop.backends.memory_layout import LOOKS, PRIVATE, UP, Layout
from tabletop.backends.python import events as ev
from tabletop.backends.python.machine import Machine
from tabletop.engine.knowledge.doubts import ANY, Doubts, Value
from tabletop.engine.knowledge.traced_values import Copier, Traced, traced_card
from tabletop.engine.knowledge.tracking import Lapse
from tabletop.ir import NONE

_UNLOGGED = ("first_player", "upcoming", "direction", "played_by")  # of the built-in arrays


def shown_to(machine: Machine, array: ir.Array, index: int) -> int:
    """Who is shown one of an array's values. Whose turn it is counts as shown at every moment."""
    if array.role == "trait" or (array.per == "card" and array.seen_by == "owner"):
        return machine.seen_by(index) if array.shown or array.role == "trait" else 0
    if array.role != "variable":
        return 0 if array.name in _UNLOGGED else -1
    if not array.shown or array.seen_by == "nobody":
        return 0
    return -1 if array.seen_by == "everyone" else 1 << index


def _is_told_by_lines(array: ir.Array) -> bool:
    """Whether a read of an array counts as known to some seat because a log has its changes."""
    if array.type == ir.CARD:
        return False
    if array.role == "variable":
        return array.shown and array.seen_by != "nobody"
    return array.role == "trait" or array.name == "out"


class _Fixed:
    """What all tables of a layout share. With `unmarked`, cards bear values that no back shows."""

    def __init__(self, layout: Layout) -> None:
        self.untold = [(1 << layout.players) - 1 & ~told for told in layout.slots_told_to]
        self.array_at = [a for a in layout.offsets for _ in range(layout.count(a.per))]
        self.logged = {
            array: range(offset, offset + layout.count(array.per))
            for array, offset in layout.offsets.items()
            if _is_told_by_lines(array)
        }
        self.unmarked = any(
            (a.per == "card" and a.role != "trait")
            and not (a in layout.marks and a.seen_by == "everyone")
            for a in layout.offsets
        )


_fixed: WeakKeyDictionary[Layout, _Fixed] = WeakKeyDictionary()


class TracedTable:
    """A machine without its frames, and what each seat knows of it.

    `memory` has the values that are a secret or a card, and `changed` the traits that were set.
    `Knowledge` follows the real events. It is given the `lapses` of seats that could not, and is
    no use to those `misled` by a secret sort. For those `misinformed` it must infer nothing.
    """

    def __init__(self, machine: Machine, faces: list[int]) -> None:
        layout = machine.layout
        self.machine, self.layout, self.everyone = machine, layout, (1 << layout.players) - 1
        fixed = _fixed.get(layout) or _fixed.setdefault(layout, _Fixed(layout))
        self.array_at, self._unmarked, self._logged = fixed.array_at, fixed.unmarked, fixed.logged
        self.faces = faces  # for each card, who knows its face
        self.memory: dict[int, Traced] = {}
        self.changed: set[int] = set()
        self.misled = self.misinformed = self.handled = 0
        self._shuffled: tuple[int, int, int] | None = None
        self.lapses: Lapse | None = None
        self.consulted = 0  # in this move, the rules used something that these seats did not know
        self.located: tuple[Traced, ...] = ()  # cards whose zone all know, until any card moves
        self.stored: dict[int, tuple[Traced, int]] = {}  # in this move, and who is shown each
        self.doubts = Doubts()  # likewise of this move
        self.mixed: int | None = None  # a zone that mixing again would not change
        # For each zone: who is not told the slots, for whom its cards are all alike, who has not
        # yet seen its new order, and who cannot tell at which of its cards others are peeking.
        self.untold = fixed.untold
        self.alike = [0] * len(layout.zones)
        self.stirred: dict[int, int] = {}
        self.watched: dict[int, int] = {}

    def copy(self, copier: Copier) -> TracedTable:
        new = TracedTable.__new__(TracedTable)
        new.__dict__ = self.__dict__.copy()
        new.machine, new.faces, new.alike = self.machine.copy(), self.faces[:], self.alike[:]
        new.memory = {
            at: copier.one(value)
            for at, value in self.memory.items()
            if value.secret or value.is_card
        }
        new.consulted, new.located, new.mixed, new.stored = 0, (), None, {}
        new.changed, new.watched, new.doubts = set(self.changed), dict(self.watched), Doubts()
        new.stirred = dict(self.stirred) if self.machine.chance else {}  # a view shows the order
        return new

    def blind_to(self, card: int) -> int:
        return self.everyone & ~self.machine.seen_by(card)

    def untold_of(self, card: int) -> int:
        """Who would not know a card by its zone and slot in a log."""
        zone = self.machine.where[card]
        return self.untold[zone] | self.stirred.get(zone, 0)

    def blind_in(self, zone: int) -> int:
        """Who does not see all of a zone."""
        machine, seats, usual = self.machine, 0, self.everyone & ~self.layout.sight[zone]
        for card in machine.zones[zone]:
            if card != NONE:
                seats |= self.blind_to(card) if machine.flags[card] else usual
        return seats

    def lost_in_hand(self, card: int) -> int:
        """Who cannot point at a card, as it lies unseen in a zone whose order is private."""
        private = self.layout.mixes_at[self.machine.where[card]] == PRIVATE
        return self.blind_to(card) if private else 0

    def order_unknown(self, zone: int) -> int:
        """Who cannot tell which piece lies in which slot. Pieces that look alike do not count."""
        seats = self.stirred.get(zone, 0)
        if self.layout.mixes_at[zone] == PRIVATE and self.untold[zone]:
            machine, offsets, marks = self.machine, self.layout.offsets, self.layout.marks
            for card in machine.zones[zone]:
                if card != NONE and (machine.flags[card] or marks):
                    marked = any(machine.memory[offsets[m] + card] != m.start[0] for m in marks)
                    seats |= self.untold[zone] & (-1 if marked else machine.seen_by(card))
        return seats

    # Variables and traits.

    def load(self, array: ir.Array, index: Traced, source: ir.Load | None = None) -> Traced:
        machine, at = self.machine, index.value
        secret = index.secret | index.blurred
        if array.fixed:
            if array.role == "trait":
                secret |= self.everyone & ~(self.faces[at] | index.recall)
            self.consulted |= secret
            return Traced(array.start[at if len(array.start) > 1 else 0], secret)
        offset = self.layout.offsets[array] + at
        held = self.memory.get(offset)
        if held and array.type == ir.CARD:
            self.consulted |= secret | held.secret
            return held.hidden_from(secret)
        hidden = held.secret if held else 0
        if array.role == "trait" and offset not in self.changed:
            hidden |= self.everyone & ~self.faces[at]
        hidden = hidden and hidden & ~shown_to(machine, array, at)
        if self.doubts.obscured:
            hidden |= self.doubts.read(offset, source)
        self.consulted |= secret | hidden
        return Traced(machine.memory[offset], secret | hidden)

    def store(self, array: ir.Array, index: Traced, value: Traced, unaware: int) -> None:
        offset = self.layout.offsets[array] + index.value
        self.machine.memory[offset] = value.value
        self.consulted |= value.secret
        told = shown_to(self.machine, array, index.value)
        if array.type == ir.CARD:
            self.tell_name(value, told & ~unaware)
            self.memory[offset] = value.hidden_from(unaware)
        else:
            if array.role in ("variable", "trait"):
                self.stored[offset] = value, told & ~unaware & ~index.unknown
            else:
                value.tell(told & ~unaware & ~index.unknown)
            self.memory.pop(offset, None)
            if (secret := (value.secret | unaware) & ~told) == value.secret != 0:
                self.memory[offset] = value
            else:
                self._hide(offset, secret)
        if array.role == "trait":
            self.changed.add(offset)
        if index.secret or index.blurred:
            self.hide_array(array, index.unknown)

    def show_stored(self, unaware: int) -> None:
        """A view tells the last value that was stored.

        A log does not: it is silent if nothing changes, so a line can be taken for a later step's.
        """
        for offset, (value, seats) in self.stored.items():
            array = self.array_at[offset]
            shown = shown_to(self.machine, array, offset - self.layout.offsets[array])
            value.tell(seats & shown & ~unaware)

    def told_by_a_line(self, array: ir.Array, index: int) -> int:
        """Who learns a value from a line that is sure to come: no earlier one can pass for it."""
        lost = self.doubts.lost_track(self._logged.get(array, range(0)))
        return shown_to(self.machine, array, index) & ~lost

    def note_write(
        self, array: ir.Array, index: Traced, constant: Value, secret: int, unaware: int
    ) -> None:
        """Note for the `doubts` a write whose value is a `secret` to some."""
        if offsets := self._logged.get(array):
            self.note_possible_writes(array, (constant,), -1)  # a read may have chosen the index
            self.doubts.write(offsets[index.value], constant, secret & ~unaware & ~index.unknown)
            self.note_unseen_writes(array, (constant,), index.unknown)

    def note_unseen_writes(self, array: ir.Array, values: Collection[Value], seats: int) -> None:
        """For all that these seats can tell, these values were written anywhere in an array."""
        for offset in self._logged.get(array, ()) if seats else ():
            for value in values:
                self.doubts.lose(offset, value, seats)
                self.doubts.obscure(offset, value, seats)

    def note_possible_writes(self, array: ir.Array, values: Collection[Value], seats: int) -> None:
        """These writes count against the reads before them, whether or not they come to be run."""
        for offset in tuple(self.doubts.pending):
            for value in values if self.array_at[offset] is array else ():
                self.doubts.lose(offset, value, seats)

    def note_other_way(self, array: ir.Array, value: Value) -> None:
        """This write could have been made, had the last fork gone the other way."""
        for offset in self.doubts.pending:
            if self.array_at[offset] is array:
                self.doubts.stake(offset, value)

    def doubt_the_unseen(self) -> None:
        """What was read of a card is not told by a view that no longer shows it."""
        for offset in list(self.doubts.pending):
            array = self.array_at[offset]
            at = offset - self.layout.offsets[array]
            self.doubts.lose(offset, ANY, ~shown_to(self.machine, array, at))

    def unshown_secrets(self) -> int:
        """Who does not know some variable that is open to all, as no view shows its value now."""
        seats, doubts = 0, self.doubts
        for array, offsets in self._logged.items() if doubts.obscured else ():
            if array.role == "trait" or array.seen_by == "everyone":
                for offset in offsets:
                    seats |= doubts.read(offset)
        for offset, held in self.memory.items():
            array = self.array_at[offset]
            seats |= held.unknown if (array.role, array.seen_by) == ("variable", "everyone") else 0
        return seats

    def hide_array(self, array: ir.Array, seats: int) -> None:
        """These seats cannot tell what became of any of an array's values."""
        if not seats or array.name == "played_by":  # that changes only with a move that is logged
            return
        offset = self.layout.offsets[array]
        for at in range(self.layout.count(array.per)):
            told = 0 if array.type == ir.CARD else shown_to(self.machine, array, at)
            self._hide(offset + at, seats & ~told)
            if stored := self.stored.get(offset + at):
                self.stored[offset + at] = stored[0], stored[1] & ~seats

    def _hide(self, offset: int, seats: int) -> None:
        if held := self.memory.get(offset):
            self.memory[offset] = held.hidden_from(seats)
        elif seats:
            self.memory[offset] = Traced(self.machine.memory[offset], seats)

    # Cards.

    def card_at(self, zone: Traced, slot: Traced) -> Traced:
        self.mixed = None
        unsure = slot.secret | self.order_unknown(zone.value)
        secret = zone.secret | (unsure if self.layout.gaps[zone.value] else 0)
        return traced_card(self.machine.zones[zone.value][slot.value], secret, unsure)

    def tell_name(self, card: Traced, seats: int) -> None:
        """A log names a card. That says which piece it is, unless a copy of it is in sight too."""
        if not card.is_card or not (seats := seats & card.unknown):
            return
        machine = self.machine
        face_up = machine.flags[card.value] & UP
        for other in machine.code.copies[card.value]:
            # What lies face up is not mistaken for a card that a seat holds out of sight.
            if other != card.value and not (face_up and self.lost_in_hand(other)):
                seats &= ~machine.seen_by(other)
        card.tell(seats & machine.seen_by(card.value))

    def handle(self, card: Traced, unaware: int) -> None:
        """A log tells of something done to a card, and where it lies."""
        zone = self.machine.where[card.value]
        self.handled += 1
        if card.zone and card.zone.value == zone:
            card.zone.tell(~unaware)
        card.tell(~unaware & ~self.untold_of(card.value))

    def put(self, card: Traced, zone: int, slot: Traced, face: int, by: int, unaware: int) -> None:
        machine, origin = self.machine, self.machine.where[card.value]
        self.mixed, self.located = None, ()
        self.handle(card, unaware)
        self.faces[card.value] |= machine.seen_by(card.value)
        card.recall |= self.faces[card.value] & ~card.unknown & ~unaware
        machine.put(card.value, zone, slot.value, face, by)
        card.tell(~unaware & ~(slot.secret & self.untold[zone]))
        if not machine.zones[origin]:
            self.watched.pop(origin, None)
        self._arrive(card.value)
        played_by = machine.code.ruleset.symbols.internals["played_by"]
        if not played_by.fixed and machine.load(played_by, card.value) == by:
            self.memory.pop(self.layout.offsets[played_by] + card.value, None)

    def swap(self, first: Traced, second: Traced, by: int, unaware: int) -> None:
        self.mixed, self.located = None, () if unaware else (first, second)
        for card in first, second:
            self.handle(card, unaware)
            self.faces[card.value] |= self.machine.seen_by(card.value)
        self.machine.swap(first.value, second.value, by)
        unknown = first.unknown | second.unknown
        for card in first, second:
            card.blurred |= unknown & self.untold[self.machine.where[card.value]]
            self._arrive(card.value)

    def turn(self, card: Traced, up: int, unaware: int) -> None:
        self.mixed = None
        self.handle(card, unaware)
        self.alike[self.machine.where[card.value]] &= ~self.machine.seen_by(card.value)
        self.machine.turn(card.value, up, NONE)
        self.glimpse(card, -1 if up else 0, unaware)
        if self.lost_in_hand(card.value):  # turned down, it is one more back among the others
            self._arrive(card.value)

    def look(self, card: Traced, seat: int, unaware: int) -> None:
        zone = self.machine.where[card.value]
        self.handle(card, unaware)
        self.machine.look(card.value, seat)
        self.glimpse(card, 1 << seat, unaware)
        unsure = (card.unknown | unaware) & self.untold[zone] | self.lost_in_hand(card.value)
        self._watch(zone, unsure & ~(1 << seat))

    def glimpse(self, card: Traced, seats: int, unaware: int) -> None:
        """These seats see a card's face, if only for a moment."""
        self.faces[card.value] |= seats & ~self.lost_in_hand(card.value)
        self.alike[self.machine.where[card.value]] &= ~seats
        self.tell_name(card, seats & ~unaware)

    def settle(self, zone: int, slot: int) -> int:
        card = self.machine.settle(zone, slot)
        self.faces[card] |= self.machine.seen_by(card)
        return card

    def shuffle(self, zone: int) -> None:
        # No card can have been drawn or handled since, if neither count has moved.
        if self._shuffled == (this := (zone, self.handled, self.machine.state)):
            return
        self._shuffled = this
        self.machine.shuffle(zone)
        for card in self.machine.zones[zone]:
            self.faces[card] = 0
            for offset in self.layout.per_card:
                self.memory.pop(offset + card, None)
                self.changed.discard(offset + card)
                if self.doubts.pending:
                    self.doubts.lose(offset + card)
        self.alike[zone] = self.everyone
        self.watched.pop(zone, None)
        self.stir(zone, self.everyone, self.layout.sight[zone] | -(self.layout.usual[zone] & UP))

    def stir(self, zone: int, seats: int, seeing: int = 0) -> None:
        """These seats do not know a zone's new order. It matters to those who see a card of it."""
        for card in self.machine.zones[zone]:
            seeing |= 0 if card == NONE else self.machine.seen_by(card)
        if seats & seeing:
            self.stirred[zone] = self.stirred.get(zone, 0) | seats & seeing

    def lapse(self, zone: int, seats: int) -> None:
        """Note that these seats lose track of a zone now, though no event says so."""
        cards = tuple(card for card in self.machine.zones[zone] if card != NONE)
        seen_by = tuple(self.machine.seen_by(card) | ~seats for card in cards)
        number = self.lapses.number + 1 if self.lapses else 1
        self.lapses = Lapse(self.handled, ev.Mix(zone, cards, seen_by), self.lapses, number)

    def mix(self, zone: int, seats: int = -1) -> None:
        """Those of these seats who do not see a zone's cards can no longer tell which is which."""
        machine, blind = self.machine, self.blind_in(zone) & seats
        if not blind:
            return
        cards = [card for card in machine.zones[zone] if card != NONE]
        for card in cards:
            self.faces[card] &= machine.seen_by(card) | ~seats
        self.alike[zone] |= blind
        if any(machine.flags[card] >> LOOKS for card in cards):
            self._watch(zone, blind)
        self._mix_values(cards, seats)

    def show_hands(self) -> None:
        """A view sorts a hand by its looks, so what is known by real slot may be known no more."""
        if not (self.changed or self._unmarked):
            return
        for zone, hidden_from in enumerate(self.layout.order_hidden_from):
            if hidden_from and (seats := self.order_unknown(zone) & hidden_from):
                self._mix_values([x for x in self.machine.zones[zone] if x != NONE], seats)

    def _mix_values(self, cards: list[int], seats: int) -> None:
        for array, offset in self.layout.offsets.items():
            if array.per == "card" and not self._same_for_all(array, offset, cards):
                for card in cards:
                    told = shown_to(self.machine, array, card) if array.type != ir.CARD else 0
                    self._hide(offset + card, self.blind_to(card) & seats & ~told)

    def _same_for_all(self, array: ir.Array, offset: int, cards: list[int]) -> bool:
        if any(offset + card in self.memory or offset + card in self.changed for card in cards):
            return False
        memory = self.machine.memory
        return array.role == "trait" or len({memory[offset + card] for card in cards}) < 2

    def _watch(self, zone: int, seats: int) -> None:
        if seats:
            self.watched[zone] = self.watched.get(zone, 0) | seats

    def _arrive(self, card: int) -> None:
        lost = self.lost_in_hand(card)
        self.alike[self.machine.where[card]] = 0
        self.faces[card] = (self.faces[card] | self.machine.seen_by(card)) & ~lost
        for offset in self.layout.per_card if lost else ():
            if offset + card in self.changed:
                self._hide(offset + card, lost)
