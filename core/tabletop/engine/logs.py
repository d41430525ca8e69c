"""What happened, as one viewer saw it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tabletop import ir
from tabletop.backends.memory_layout import ALL, REFEREE
from tabletop.backends.python import events as ev
from tabletop.engine.view_types import LogEntry, LoggedCard, Place
from tabletop.engine.wording import Wording
from tabletop.phrases import listed, plural

_HANDLINGS: dict[type[ev.Handled], tuple[ir.LogEvent, str]] = {
    ev.TurnUp: ("revealed", "turned up"),
    ev.TurnDown: ("concealed", "turned down"),
    ev.Look: ("peeked", "peeked at"),
    ev.Show: ("showed", "showed"),
}


class _Deed(NamedTuple):
    """What the cards of one entry have in common."""

    event: ir.LogEvent
    by: int
    verb: str
    where: str


class Log:
    """Turns events into entries, and keeps none of them."""

    def __init__(self, wording: Wording, stepwise: bool) -> None:
        self._stepwise = stepwise  # the game rests at each chance, so the log can be read there
        self.wording = wording
        self.entries: list[LogEntry] = []
        self._deed: _Deed | None = None
        self._cards: list[LoggedCard] = []
        self._names: list[str] = []  # of the seen ones among them, with their marks
        self._dice: list[str] = []
        self._alike: list[str] = []
        # In a game of memory, a log that named cards would do the remembering.
        self._faces = wording.code.ruleset.root.word("memory") != "true" or wording.sight == REFEREE

    def by_move(
        self, events: list[ev.Event], start: int, stop: int
    ) -> Iterator[tuple[int, list[LogEntry]]]:
        """The entries up to each move and up to `stop`, with the index at which to go on."""
        for at in range(start, stop):
            if type(event := events[at]) is ev.Move:
                yield at + 1, self._take()
            else:
                self._add(event)
        yield stop, self._take()

    def _take(self) -> list[LogEntry]:
        self._close()
        entries, self.entries = self.entries, []
        return entries

    def _name(self, card: int, seen: int) -> str | None:
        return self.wording.name(card, seen) if self._faces else None

    def _where(self, zone: int, slot: int) -> Place:
        """A place, with its slot only if the zone's order is open or the viewer sees all of it."""
        known = self.wording.layout.slots_told_to[zone] & self.wording.sight
        return [*self.wording.place(zone), slot if known else None]

    def _add(self, event: ev.Event) -> None:
        match event:
            case ev.Put():
                self._put(event)
            case ev.Handled():
                self._handled(event)
            case ev.Say() if event.seats & self.wording.sight:
                self._say(event)
            case ev.Swap():
                self._swap(event)
            case ev.Shuffle():
                self._line("shuffled", None, f"shuffled {self.wording.zone(event.zone)}")
            case ev.Cut():
                self._line("cut", None, f"cut {self.wording.zone(event.zone)}")
            case ev.Draw() | ev.Roll() if self._stepwise:
                self._close()

    def _moved(self, put: ev.Put) -> LoggedCard:
        return {
            "name": self._name(put.card, put.seen_by),
            "from": self._where(put.from_zone, put.from_slot),
            "to": self._where(put.to_zone, put.to_slot),
        }

    def _put(self, put: ev.Put) -> None:
        origin = self.wording.slot(put.from_zone, put.from_slot, put.by)
        goal = self.wording.slot(put.to_zone, put.to_slot, put.by)
        where = f" from {origin} to {goal}"
        attached, kinds = self.wording.code.ruleset.symbols.attached, self.wording.layout.kinds
        verb = "moved"
        if kinds[put.to_zone] == attached:  # the next line names the host
            verb, where = "took", f" from {origin}" * (origin != goal)
        elif kinds[put.from_zone] == attached:
            where = f" to {goal}"
        elif origin == goal and put.from_zone == put.to_zone:
            where = f" within {goal}"
        elif put.seen_after == ALL and not self.wording.layout.usual[put.to_zone]:
            where += ", face up"
        name = self.wording.marked(put.card, put.seen_by, put.marks, put.seen_before == ALL)
        self._gather(_Deed("moved", put.by, verb, where), self._moved(put), name)

    def _handled(self, event: ev.Handled) -> None:
        kind, verb = _HANDLINGS[type(event)]
        card: LoggedCard = {
            "name": self._name(event.card, event.seen_by),
            "from": self._where(event.zone, event.slot),
            "to": None,
        }
        deed = _Deed(kind, event.by, verb, f" {self._inside(event.zone, event.by)}")
        self._gather(deed, card, self.wording.marked(event.card, event.seen_by, event.marks, False))

    def _line(self, event: ir.LogEvent, seat: int | None, text: str) -> LogEntry:
        self._close()
        self.entries.append({"event": event, "seat": seat, "text": f"{text[:1].upper()}{text[1:]}"})
        return self.entries[-1]

    def _say(self, event: ev.Say) -> None:
        form, blanks = self.wording.layout.program.texts[event.text], event.blanks
        if not self._faces:
            blanks = tuple(
                ev.Sighted(b.card, 0) if isinstance(b, ev.Sighted) else b for b in blanks
            )
        if form.event == "set" and blanks and isinstance(holder := blanks[0], ev.Sighted):
            if self._is_of_a_die(form) and (die := self.wording.marked(*holder, False)):
                return self._shows(die)
            unmarked = holder._replace(marks=())  # the line itself gives the mark
            return self._changed(self.wording.text(event.text, (unmarked, *blanks[1:])))
        if form.event == "rolled" and self._is_of_a_die(form):
            self._line("rolled", None, "dice were rolled")
            return None
        first, seat = form.parts[0], None
        if isinstance(first, ir.Blank) and first.type == ir.PLAYER:
            seat = player if isinstance(player := blanks[0], int) and player >= 0 else None
        entry = self._line(form.event, seat, self.wording.text(event.text, blanks))
        if event.which:
            entry["which"] = self._where(*event.which)

    def _is_of_a_die(self, change: ir.Text) -> bool:
        """Whether the line for a roll or a change is about the value of a die."""
        die = self.wording.code.ruleset.look.die.replace("_", " ")
        return bool(die) and not {die, f"Chance picked new {die}"}.isdisjoint(change.parts)

    def _shows(self, die: str) -> None:
        """Dice that change together share a line."""
        if not self._dice:
            self._close()
        self._dice.append(die)

    def _changed(self, words: str) -> None:
        """So do copies that change alike."""
        if words not in self._alike[:1]:
            self._close()
        self._alike.append(words)

    def _swap(self, swap: ev.Swap) -> None:
        cards = [self._moved(put) for put in swap.puts]
        one, other = (
            f"{card['name'] or f'a {self.wording.noun}'} {self._inside(put.from_zone, swap.by)}"
            for card, put in zip(cards, swap.puts, strict=True)
        )
        self._about_cards("swapped", swap.by, f"swapped {one} with {other}", cards)

    def _inside(self, zone: int, by: int) -> str:
        spread = self.wording.layout.zones[zone].layout == "grid"
        return f"{'on' if spread else 'in'} {self.wording.zone(zone, by)}"

    def _about_cards(
        self, event: ir.LogEvent, by: int, words: str, cards: list[LoggedCard]
    ) -> None:
        if by == ir.NONE:
            self._line(event, None, words)["cards"] = cards
        else:
            self._line(event, by, f"{self.wording.player(by)} {words}")["cards"] = cards

    def _gather(self, deed: _Deed, card: LoggedCard, name: str | None) -> None:
        if deed != self._deed:
            self._close()
            self._deed, self._cards, self._names = deed, [], []
        self._cards.append(card)
        if name and card["name"]:
            self._names.append(name)

    def _close(self) -> None:
        """Write the cards that one player has just handled alike as one entry."""
        if dice := self._dice:
            self._dice = []
            self._line("set", None, f"now showing: {listed(dice)}")
        if alike := self._alike:
            self._alike = []
            self._line("set", None, alike[0] + f" (×{len(alike)})" * (len(alike) > 1))
        if self._deed is None:
            return
        deed, cards, self._deed = self._deed, self._cards, None
        names, noun = self._names, self.wording.noun
        if unseen := len(cards) - len(names):
            names.append(f"a {noun}" if unseen == 1 else f"{unseen} {plural(noun)}")
        self._about_cards(deed.event, deed.by, f"{deed.verb} {listed(names)}{deed.where}", cards)
