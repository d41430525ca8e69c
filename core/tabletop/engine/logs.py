"""What happened, as one viewer saw it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tabletop import ir
from tabletop.backends.memory_layout import ALL, REFEREE
from tabletop.backends.python import events as ev
from tabletop.engine.move_lines import Sentence, Trip
from tabletop.engine.view_types import LogEntry, LoggedCard, Place
from tabletop.engine.wording import Wording
from tabletop.phrases import capital, is_plural, listed, plural
from tabletop.tenses import present_of

_HANDLINGS: dict[type[ev.Handled], tuple[ir.LogEvent, str]] = {
    ev.TurnUp: ("revealed", "turned up"),
    ev.TurnDown: ("concealed", "turned down"),
    ev.Look: ("peeked", "peeked at"),
    ev.Show: ("showed", "showed"),
}
_MOST_NAMED = 13  # more cards than this are counted; the entry's `cards` still name each


class _Deed(NamedTuple):
    """What the cards of one entry have in common. With `names`, its sentence lists them."""

    event: ir.LogEvent
    by: int
    sentence: Sentence
    quiet: bool
    names: bool = True


class Log:
    """Turns events into entries, and keeps none of them."""

    def __init__(self, wording: Wording, stepwise: bool) -> None:
        self._stepwise = stepwise  # the game rests at each chance, so the log can be read there
        self.wording, self._texts = wording, wording.layout.program.texts
        self.entries: list[LogEntry] = []
        self._deed: _Deed | None = None
        self._cards: list[LoggedCard] = []
        self._names: list[str] = []  # of the seen ones among them, with their marks
        self._is_all = False  # they may be all that their zone held: no others just left it
        self._emptied = False  # the last of them left its zone empty
        self._dice: list[str] = []
        self._alike: list[str] = []
        self._changes = ("", False)  # the variable of those dice or copies, and if they are quiet
        self._order: tuple[ev.Say, LogEntry] | None = None  # for a card that is about to move
        self._laid: ev.Put | None = None  # the event before, if it was that
        # In a game of memory, a log that named cards would do the remembering.
        self._faces = wording.code.ruleset.root.word("memory") != "true" or wording.sight == REFEREE

    def by_move(
        self, events: list[ev.Event], start: int, stop: int
    ) -> Iterator[tuple[int, list[LogEntry]]]:
        """The entries up to each move and up to `stop`, with the index at which to go on."""
        for at in range(start, stop):
            if type(event := events[at]) is ev.Move:
                yield at + 1, self._take()
            elif type(event) is ev.Put:
                self._put(event, events[at + 1] if at + 1 < stop else None)
            else:
                self._add(event)
        yield stop, self._take()

    def _take(self) -> list[LogEntry]:
        self._close()
        entries, self.entries, self._order, self._laid = self.entries, [], None, None
        return entries

    def _name(self, card: int, seen: int) -> str | None:
        return self.wording.name(card, seen) if self._faces else None

    def _where(self, zone: int, slot: int) -> Place:
        """A place, with its slot only if the zone's order is open or the viewer sees all of it."""
        known = self.wording.layout.slots_told_to[zone] & self.wording.sight
        return [*self.wording.place(zone), slot if known else None]

    def _add(self, event: ev.Event) -> None:
        match event:
            case ev.Handled():
                self._handled(event)
            case ev.Say() if event.seats & self.wording.sight:
                self._say(event)
            case ev.Swap():
                self._swap(event)
            case ev.Shuffle():
                self._mixed("shuffled", event)
            case ev.Cut():
                self._mixed("cut", event)
            case ev.Draw() | ev.Roll() if self._stepwise:
                self._close()
                self._order = self._laid = None

    def _mixed(self, kind: ir.LogEvent, event: ev.Shuffle | ev.Cut) -> None:
        zone = self.wording.zone(event.zone)
        verb = "were" if is_plural(zone.rpartition(" ")[2]) else "was"
        self._line(kind, None, f"{zone} {verb} {kind}", event.quiet)
        self._laid = None

    def _moved(self, put: ev.Put) -> LoggedCard:
        return {
            "name": self._name(put.card, put.seen_by),
            "from": self._where(put.from_zone, put.from_slot),
            "to": self._where(put.to_zone, put.to_slot),
        }

    def _put(self, put: ev.Put, after: ev.Event | None) -> None:
        trip, earlier = Trip(self.wording, put), self._laid
        deed = self._in_own_words(put, after) or self._as_ordered(put, trip)
        self._order, self._laid = None, put
        name = self.wording.marked(put.card, put.seen_by, put.marks, put.seen_before == ALL)
        deed = deed or _Deed("moved", put.by, trip.sentence(), put.quiet)
        self._gather(deed, self._moved(put), name)
        if len(self._cards) == 1:
            self._is_all = earlier is None or earlier.from_zone != put.from_zone
        self._emptied = put.last

    def _in_own_words(self, put: ev.Put, after: ev.Event | None) -> _Deed | None:
        """A picked card's move, if its step's words for it come `after` it."""
        if type(after) is not ev.Say or self._texts[after.text].role != "own words":
            return None
        blanks = self._blanks(after)
        around = self.wording.around_pick(after.text, blanks)
        sentence = Sentence(*(around or (self.wording.text(after.text, blanks), "")))
        return _Deed("moved", put.by, sentence, False, around is not None)

    def _as_ordered(self, put: ev.Put, trip: Trip) -> _Deed | None:
        """A picked card's move with the verb of its label, which makes the pick's line needless."""
        if self._order is None or put.quiet:
            return None
        say, line = self._order
        around = self.wording.around_pick(say.text, self._blanks(say))
        picks = [blank.card for blank in say.blanks if isinstance(blank, ev.Sighted)]
        if around is None or put.card not in picks or put.by not in (line["seat"], ir.NONE):
            return None
        line["quiet"] = True
        verb = present_of(str(self._texts[say.text].parts[1]).strip())
        return _Deed("moved", put.by, Sentence(around[0], around[1] or trip.places(verb)), False)

    def _handled(self, event: ev.Handled) -> None:
        kind, verb = _HANDLINGS[type(event)]
        card: LoggedCard = {
            "name": self._name(event.card, event.seen_by),
            "from": self._where(event.zone, event.slot),
            "to": None,
        }
        where, quiet = f" {self._inside(event.zone, event.by)}", event.quiet
        if self._is_no_news(event):
            verb, quiet = "kept sight of", True
        quiet |= type(event) is ev.TurnDown and self.wording.layout.zones[event.zone].is_held
        if event.by == ir.NONE:
            sentence = Sentence("", f" {verb.replace('showed', 'shown')}{where}", passive=True)
        elif type(event) is ev.Show and self.wording.place(event.zone)[1] not in (None, event.by):
            sentence = Sentence("", f" shown from {self.wording.zone(event.zone)}", passive=True)
        else:
            sentence = Sentence(f"{self.wording.player(event.by)} {verb} ", where)
        name = self.wording.marked(event.card, event.seen_by, event.marks, False)
        self._gather(_Deed(kind, event.by, sentence, quiet), card, name)
        self._laid = None

    def _is_no_news(self, event: ev.Handled) -> bool:
        """Whether a player looks at the card that all have just watched them lay down."""
        laid = self._laid
        if type(event) is not ev.Look or laid is None or laid.by != event.by:
            return False
        is_followed = self.wording.layout.slots_told_to[event.zone] == ALL
        was_seen = self.wording.layout.sight[laid.from_zone] >> event.by & 1
        return is_followed and bool(was_seen) and laid.card == event.card

    def _line(self, event: ir.LogEvent, seat: int | None, text: str, quiet: bool) -> LogEntry:
        self._close()
        entry: LogEntry = {"event": event, "seat": seat, "text": capital(text)}
        if quiet:
            entry["quiet"] = True
        self.entries.append(entry)
        return entry

    def _blanks(self, event: ev.Say) -> tuple[int | ev.Sighted, ...]:
        if self._faces:
            return event.blanks
        return tuple(
            ev.Sighted(b.card, 0) if isinstance(b, ev.Sighted) else b for b in event.blanks
        )

    def _say(self, event: ev.Say) -> None:
        form, blanks = self._texts[event.text], self._blanks(event)
        if form.role == "own words":
            return None  # it was the line for the move before it
        is_of_a_die = bool(form.about) and form.about == self.wording.code.ruleset.look.die
        if form.event == "set" and blanks and isinstance(holder := blanks[0], ev.Sighted):
            if (form.about, event.quiet) != self._changes:
                self._close()
                self._changes = form.about, event.quiet
            if is_of_a_die and (die := self.wording.marked(*holder, False)):
                return self._shows(die)
            unmarked = holder._replace(marks=())  # the line itself gives the mark
            return self._changed(self.wording.text(event.text, (unmarked, *blanks[1:])))
        if form.event == "rolled" and is_of_a_die:
            self._line("rolled", None, "dice were rolled", event.quiet)
            return None
        first = next((part for part in form.parts if part), "")
        is_players = isinstance(first, ir.Blank) and first.type == ir.PLAYER
        seat = blanks[0] if is_players and isinstance(blanks[0], int) and blanks[0] >= 0 else None
        entry = self._line(form.event, seat, self.wording.text(event.text, blanks), event.quiet)
        if event.which:
            entry["which"] = self._where(*event.which)
        if form.event == "set":
            entry["variable"] = form.about
        if form.role == "order" and not event.quiet:
            self._order = event, entry
        return None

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
        words = f"{one} changed places with {other}"
        if swap.by != ir.NONE:
            words = f"{self.wording.player(swap.by)} swapped {one} with {other}"
        self._line("swapped", _seat(swap.by), words, swap.quiet)["cards"] = cards
        self._laid = None

    def _inside(self, zone: int, by: int) -> str:
        kind, name = self.wording.layout.zones[zone], self.wording.zone(zone, by)
        if plural(self.wording.noun) in name.split():
            return f"among {name}"
        return f"{'on' if kind.layout == 'grid' else 'in'} {name}"

    def _gather(self, deed: _Deed, card: LoggedCard, name: str | None) -> None:
        if deed != self._deed:
            self._close()
            self._deed, self._cards, self._names = deed, [], []
        self._cards.append(card)
        if name and card["name"]:
            self._names.append(name)

    def _close(self) -> None:
        """Write the cards that one player has just handled alike as one entry."""
        variable, quiet = self._changes
        if dice := self._dice:
            self._dice = []
            self._line("set", None, f"now showing: {listed(dice)}", quiet)["variable"] = variable
        if alike := self._alike:
            self._alike = []
            words = alike[0] + f" (×{len(alike)})" * (len(alike) > 1)
            self._line("set", None, words, quiet)["variable"] = variable
        if self._deed is None:
            return
        deed, cards, self._deed = self._deed, self._cards, None
        before, after, whole, passive = deed.sentence
        if whole and self._is_all and self._emptied and len(cards) > 1:
            before, after = whole, ""
        elif passive:
            after = f" {'was' if len(cards) == 1 else 'were'}{after}"
        words = f"{before}{self._listing() * deed.names}{after}"
        self._line(deed.event, _seat(deed.by), words, deed.quiet)["cards"] = cards

    def _listing(self) -> str:
        """The cards of the entry that is being closed."""
        copies, noun = Counter(self._names), self.wording.noun
        if len(copies) > _MOST_NAMED:
            copies.clear()
        names = [name + f" (×{count})" * (count > 1) for name, count in copies.items()]
        if unseen := len(self._cards) - copies.total():
            names.append(f"a {noun}" if unseen == 1 else f"{unseen} {plural(noun)}")
        return listed(names)


def _seat(by: int) -> int | None:
    return None if by == ir.NONE else by
