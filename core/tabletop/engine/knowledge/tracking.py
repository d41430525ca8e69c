"""What a seat knows: for each card, the places where it may be.

A seat follows pieces of cardboard as they move, and has beliefs about which card each piece is.
Copies of a design cannot be told apart, so which copy it calls a piece is its own affair and may
differ from the truth.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple

from tabletop.backends.memory_layout import PRIVATE, UNORDERED
from tabletop.backends.python import events as ev
from tabletop.backends.python.machine import Machine
from tabletop.bitmasks import bits, mask_of
from tabletop.ir import NONE

# Given a card's name, the move at which it was last seen and the move now: is its place forgotten?
Forgets = Callable[[str, int, int], bool]

_OF_A_CARD = ev.Put, ev.See, ev.Handled
_NO_NEWS = {ev.Say, ev.Draw, ev.Roll}


class Lapse(NamedTuple):
    """A mix for some seats only, after so many cards were moved, turned, peeked at or shown."""

    handled: int
    mix: ev.Mix
    earlier: Lapse | None
    number: int  # counted from 1


def in_slot_order(machine: Machine) -> list[int]:
    """All cards, zone by zone. An index into this names a place that everyone can point at."""
    return [card for zone in machine.zones for card in zone if card != NONE]


def unseen_in(machine: Machine, zone: int, sight: int) -> list[int]:
    """The cards of a zone that the viewer with this sight bit does not see."""
    cards, flags = machine.zones[zone], machine.flags
    plain = (UNORDERED,) if machine.layout.sight[zone] & sight else (UNORDERED, 0)
    return [
        card
        for card in cards
        if card != NONE and (flags[card] in plain or not machine.seen_by(card) & sight)
    ]


def renumber(masks: Sequence[int], numbers: Sequence[int]) -> list[int]:
    """The masks with each bit moved to its new number. `numbers` is a permutation."""
    count, moved = len(numbers), dict.fromkeys(masks, 0)
    sources = [0] * count  # for each binary digit, highest first, the old digit that it takes
    for old, new in enumerate(numbers):
        sources[~new] = ~old
    digits, form = itemgetter(*sources or [0]), f"0{count}b"
    for mask in moved:
        if mask & (mask - 1):
            moved[mask] = int("".join(digits(format(mask, form))), 2)
        elif mask:
            moved[mask] = 1 << numbers[mask.bit_length() - 1]
    return [moved[mask] for mask in masks]


class Knowledge:
    """`places[card]` is a mask of the pieces that may be that card.

    `pinned` maps each piece that is known for sure to its card. Such a piece may linger in other
    cards' masks; `unpinned` masks it out, which spares a pass over all cards at every look.
    """

    def __init__(
        self, copies: Sequence[range], sight: int, places: Iterable[int], infers: bool = True
    ) -> None:
        self.infers = infers
        self.copies, self.sight, self.places = copies, sight, list(places)
        self.pinned = {
            mask.bit_length() - 1: card
            for card, mask in enumerate(self.places)
            if not mask & (mask - 1)
        }
        self.unpinned = (1 << len(copies)) - 1 & ~mask_of(self.pinned)
        self.seen_at: dict[int, int] = {}
        self.read = self.now = self.handled = self.lapses = 0

    def copy(self) -> Knowledge:
        new = Knowledge.__new__(Knowledge)
        new.__dict__ = self.__dict__.copy()
        new.places, new.pinned, new.seen_at = self.places[:], dict(self.pinned), dict(self.seen_at)
        return new

    def catch_up(self, events: list[ev.Event], latest: Lapse | None) -> None:
        """Take in the events that come after those `read`, and the lapses up to the latest."""
        lapses, lapse, previous = [], latest, None
        while lapse and lapse.number > self.lapses:
            lapses.append(lapse)
            lapse = lapse.earlier
        for event in events:
            while lapses and lapses[-1].handled <= self.handled:
                self._mix_unseen(lapses.pop().mix)
            if type(event) not in _NO_NEWS:
                self._take_in(event, previous)
            previous = event
        for lapse in reversed(lapses):
            self._mix_unseen(lapse.mix)
        self.read, self.lapses = self.read + len(events), latest.number if latest else 0

    def _take_in(self, event: ev.Event, previous: ev.Event | None) -> None:
        if isinstance(event, _OF_A_CARD):
            if event.seen_by & self.sight:
                self.see(event.card)
            self.handled += not isinstance(event, ev.See)
        elif isinstance(event, ev.Move):
            self.now += 1
        elif isinstance(event, ev.Mix):
            self._mix_unseen(event)
        elif isinstance(event, ev.Learn) and (self.infers or not isinstance(event, ev.Infer)):
            self._learn(event.facts, event.fitting)
        elif isinstance(event, ev.Shuffle) and event != previous:  # shuffling twice mixes no more
            self.mix(mask_of(event.cards))
        elif isinstance(event, ev.Swap):
            for put in event.puts:
                if put.seen_by & self.sight:
                    self.see(put.card)
            self.handled += 2

    def _mix_unseen(self, mix: ev.Mix) -> None:
        unseen = 0
        for card, seen in zip(mix.cards, mix.seen_by, strict=True):
            if not seen & self.sight:
                unseen |= 1 << card
        self.mix(unseen)

    def see(self, piece: int) -> None:
        """The piece turned out to be a copy of some design."""
        self.seen_at[piece] = self.now
        if piece in self.pinned:
            return
        places, bit = self.places, 1 << piece
        copies = [card for card in self.copies[piece] if places[card] & bit]
        if not copies:  # a `tell` about something other than print misled this seat
            self.mix((1 << len(places)) - 1)
            places, copies = self.places, list(self.copies[piece])
        # Call it the copy that had least freedom. Any other may then stand in where that one was.
        card = min(copies, key=lambda card: (places[card] & self.unpinned).bit_count())
        for other in copies:
            places[other] |= places[card]
        places[card], self.pinned[piece] = bit, card
        self.unpinned &= ~bit

    def mix(self, pieces: int) -> None:
        """These pieces were mixed up out of sight."""
        if not pieces & (pieces - 1):
            return
        places = self.exact_places()
        mixed = {mask: mask | pieces if mask & pieces else mask for mask in set(places)}
        self.places = [mixed[mask] for mask in places]  # equal masks are kept once
        for piece in bits(pieces & ~self.unpinned):
            del self.pinned[piece]
        self.unpinned |= pieces

    def _learn(self, facts: tuple[tuple[int, int], ...], fitting: int) -> None:
        places = self.places
        for piece, fits in facts:
            if self.unpinned >> piece & 1:
                others = ~(1 << piece)
                for card in bits(fitting ^ (1 << len(places)) - 1 if fits else fitting):
                    places[card] &= others

    def belief(
        self, machine: Machine, forgets: Forgets | None = None, unnoticed: int = 0
    ) -> list[int]:
        """For each card, a mask of the places where it may be now, numbered by `in_slot_order`.

        The last `unnoticed` moves were others' secrets, and do not count towards forgetting.
        """
        layout = machine.layout
        hands = [
            mask_of(unseen_in(machine, zone, self.sight))
            for zone, cards in enumerate(machine.zones)
            if len(cards) > 1 and layout.mixes_at[zone] == PRIVATE
        ]
        known = self.copy() if hands or forgets else self
        for hidden in hands:
            known.mix(hidden)
        if forgets:
            names = machine.code.card_names
            zones = (at for at, zone in enumerate(layout.zones) if zone.name != "box")
            unseen = [card for zone in zones for card in unseen_in(machine, zone, self.sight)]
            pieces = (piece for piece in unseen if piece in known.pinned and piece in known.seen_at)
            lost = [p for p in pieces if forgets(names[p], known.seen_at[p], self.now - unnoticed)]
            known.mix(mask_of(lost) | known.unpinned if lost else 0)
        numbers = [0] * len(self.places)
        for number, card in enumerate(in_slot_order(machine)):
            numbers[card] = number
        return renumber(known.exact_places(), numbers)

    def exact_places(self) -> list[int]:
        """The places, with no pinned piece lingering in another card's."""
        unpinned = self.unpinned
        places = [mask & unpinned for mask in self.places]
        for card in self.pinned.values():
            places[card] = self.places[card]
        return places
