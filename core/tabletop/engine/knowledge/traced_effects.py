"""What each effect does to the cards and lists, and who learns or loses what by it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from tabletop import ir
from tabletop.backends.memory_layout import PRIVATE, STACKED
from tabletop.engine.knowledge.traced_table import TracedTable
from tabletop.engine.knowledge.traced_values import Held, Traced, TracedList


class Effects:
    """Has a method for each effect that can change what is known.

    `held` gives all that the rules hold, and `inserts` is whether they ever put a card elsewhere
    than on top. Those `unaware` do not know that the step is running.
    """

    def __init__(
        self, table: TracedTable, held: Callable[[], Iterable[Held]], inserts: bool
    ) -> None:
        self.table, self.machine, self._held, self._inserts = table, table.machine, held, inserts

    def append(self, unaware: int, items: TracedList, value: Traced) -> None:
        items.items.append(value)
        items.secret |= unaware

    def set_item(self, unaware: int, items: TracedList, index: Traced, value: Traced) -> None:
        items.items[index.value] = value
        items.secret |= unaware | index.secret

    def say(self, unaware: int, text: Traced, seats: Traced, *blanks: Traced) -> None:
        table, told = self.table, seats.value & ~unaware
        for blank in blanks:
            table.consulted |= blank.secret & told
            table.tell_name(blank, told) if blank.is_card else blank.tell(told)
        if blanks and (last := blanks[-1]).is_card:
            pointed = self.machine.points_at(text.value, last.value)
            last.tell(told & ~table.untold_of(last.value) if pointed else 0)

    def put(
        self, unaware: int, card: Traced, zone: Traced, slot: Traced, face: Traced, by: Traced
    ) -> None:
        self._reach_for(card, unaware)
        self.table.put(card, zone.value, slot, face.value, by.value, unaware)
        if self._inserts:
            self._arrive_unseen(zone.value, slot.secret | unaware)

    def swap(self, unaware: int, first: Traced, second: Traced, by: Traced) -> None:
        unsure = [(self.machine.where[card.value], card.unknown) for card in (first, second)]
        for card in first, second:
            self._reach_for(card, unaware)
        self.table.swap(first, second, by.value, unaware)
        for zone, seats in unsure:
            self._arrive_unseen(zone, seats | unaware)

    def turn(self, unaware: int, card: Traced, up: Traced, by: Traced) -> None:
        if self.machine.flags[card.value] != up.value:  # or no log tells of it
            with self._where_it_lies(card, unaware):
                self.table.turn(card, up.value, unaware)

    def look(self, unaware: int, card: Traced, seat: Traced) -> None:
        with self._where_it_lies(card, unaware):
            self.table.look(card, seat.value, unaware)

    def show(self, unaware: int, card: Traced, seats: Traced, by: Traced) -> None:
        with self._where_it_lies(card, unaware):
            self.table.handle(card, unaware)
            self.table.glimpse(card, seats.value, unaware)

    def learn(self, unaware: int, card: Traced) -> None:
        self.table.alike[self.machine.where[card.value]] = 0

    def shuffle(self, unaware: int, zone: Traced) -> None:
        self.table.shuffle(zone.value)
        self._blur(zone.value)

    def rotate(self, unaware: int, zone: Traced, count: Traced) -> None:
        self.machine.rotate(zone.value, count.value)
        self._reorder(zone.value, self.table.everyone)

    def sort(self, unaware: int, zone: Traced, keys: TracedList, highest_first: Traced) -> None:
        self.sort_unseen(zone.secret & ~unaware, only_hands=False)
        self._reorder(zone.value, keys.unknown | unaware)
        self.machine.sort(zone.value, [key.value for key in keys.items], highest_first.value)

    def sort_unseen(self, seats: int, only_hands: bool) -> None:
        """These seats cannot tell which zone was sorted, if any, so for them every one was."""
        table = self.table
        table.misled |= 0 if only_hands else seats
        for zone, mixes_at in enumerate(table.layout.mixes_at if seats else ()):
            if mixes_at == PRIVATE or not only_hands:
                table.mix(zone, seats)
                table.stir(zone, seats)
                self._blur(zone, seats)

    def mix(self, unaware: int, card: Traced, reach: Traced) -> None:
        table, zone = self.table, self.machine.where[card.value]
        if reach.value >= table.layout.mixes_at[zone] and table.mixed != zone:
            table.mixed = zone
            if table.blind_in(zone):
                table.mix(zone)
                self._blur(zone)

    def _reach_for(self, card: Traced, unaware: int) -> int:
        """Return the seats that cannot tell at which slot the card lies."""
        zone = self.machine.where[card.value]
        if unsure := card.unknown | unaware | self.table.stirred.get(zone, 0):
            self._lose_track(zone, unsure)
        return unsure

    @contextmanager
    def _where_it_lies(self, card: Traced, unaware: int) -> Iterator[None]:
        """To see a card is not to see its slot: only the next view shows that."""
        unsure = self._reach_for(card, unaware)
        yield
        self._lose_track(self.machine.where[card.value], unsure)

    def _arrive_unseen(self, zone: int, seats: int) -> None:
        """These seats do not know at which slot a card arrived, with its marks and `played_by`."""
        self._lose_track(zone, seats)
        if self.table.layout.mixes_at[zone] == PRIVATE:
            self.table.mix(zone, seats & self.table.untold[zone])

    def _lose_track(self, zone: int, seats: int) -> None:
        """These seats cannot tell at which slot of a pile something happens, as no log says."""
        table = self.table
        seats &= table.untold[zone] & ~table.alike[zone]
        if seats and table.layout.mixes_at[zone] == STACKED:
            table.lapse(zone, seats)
            table.mix(zone, seats)
            table.stir(zone, seats)
            self._blur(zone, seats)

    def _reorder(self, zone: int, seats: int) -> None:
        self.table.mix(zone)
        self.table.stir(zone, seats)
        self._blur(zone)

    def _blur(self, zone: int, seats: int = -1) -> None:
        """Those of these seats who do not see a card of this zone can no longer point at it."""
        where, table, cards = self.machine.where, self.table, []
        for held in (*self._held(), *table.memory.values()):
            if isinstance(held, TracedList):
                cards += held.items
            elif held.is_card:
                cards.append(held)
        for one in cards:
            if one.is_card and where[one.value] == zone:
                one.blurred |= seats & table.blind_to(one.value)


def method_for(effect: ir.EffectName) -> Callable[..., None]:
    method: Callable[..., None] = getattr(Effects, effect)
    return method
