"""What happened, as one viewer saw it."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from typing import Any

from tabletop import ir
from tabletop.backends.memory_layout import ALL, REFEREE
from tabletop.backends.python import events as ev
from tabletop.engine.wording import Wording

Json = dict[str, Any]

_VERBS = {
    "revealed": "turned up",
    "concealed": "turned down",
    "peeked": "peeked at",
    "showed": "showed",
}


class Log:
    """Turns events into entries. An entry is never changed, so they can be shared.

    Every entry has `event`, `seat` and `text`. One about cards has `cards`: for each, its `name`
    and where it was (`from`) and went (`to`) as [zone, owner, slot], with null for what was not
    seen.
    """

    def __init__(self, wording: Wording, earlier: Iterable[Json], stepwise: bool) -> None:
        self._stepwise = stepwise  # the game rests at each chance, so the log can be read there
        self.wording = wording
        self.entries = list(earlier)
        self.read = 0
        self._run: tuple[
            Any, ...
        ] = ()  # the cards being gathered into one entry, and what they share
        # In a game of memory, a log that named cards would do the remembering.
        self._faces = wording.code.ruleset.root.word("memory") != "true" or wording.sight == REFEREE

    def copy(self) -> Log:
        new = copy(self)
        new.entries = self.entries[:]
        return new

    def catch_up(self, events: list[ev.Event]) -> list[Json]:
        for event in events[self.read :]:
            self._add(event)
        self.read = len(events)
        self._close()
        return self.entries

    def _name(self, card: int, seen: int) -> str | None:
        return self.wording.name(card, seen) if self._faces else None

    def _where(self, zone: int, slot: int) -> list[Any]:
        """A place, with its slot only if the zone is laid out or the viewer sees all of it."""
        layout = self.wording.layout
        known = (
            layout.zones[zone].layout not in ("hand", "pile")
            or layout.usual[zone]
            or layout.sight[zone] & self.wording.sight
        )
        return [*self.wording.place(zone), slot if known else None]

    def _add(self, event: ev.Event) -> None:
        kind, wording = event[0], self.wording
        if kind == ev.PUT:
            _, card, origin, left, zone, slot, before, after, by = event
            item = {
                "name": self._name(card, before | after),
                "from": self._where(origin, left),
                "to": self._where(zone, slot),
            }
            where = f" from {wording.zone(origin, by)} to {wording.zone(zone, by)}"
            if origin == zone:
                where = f" within {wording.zone(zone, by)}"
            elif after == ALL and not wording.layout.usual[zone]:
                where += ", face up"
            self._card("moved", by, item, "moved", where)
        elif kind in (ev.TURN, ev.LOOK, ev.SHOW):
            _, card, zone, slot, seen, *_, by = event
            name = {ev.LOOK: "peeked", ev.SHOW: "showed"}.get(kind) or ("concealed", "revealed")[
                event[5]
            ]
            item = {"name": self._name(card, seen), "from": self._where(zone, slot), "to": None}
            self._card(name, by, item, _VERBS[name], f" {self._inside(zone, by)}")
        elif kind == ev.SWAP and event[1] != ir.UNLOGGED:
            self._swap(*event[1:])
        elif kind in (ev.SHUFFLE, ev.CUT):
            name = "shuffled" if kind == ev.SHUFFLE else "cut"
            self._line(name, None, f"{name} {wording.zone(event[1])}")
        elif kind == ev.SAY and event[2] & wording.sight:
            self._say(event[1], event[3])
        elif kind == ev.MOVE or (kind == ev.CHANCE and self._stepwise):
            self._close()

    def _line(self, event: str, seat: int | None, text: str, **more: Any) -> None:
        self._close()
        self.entries.append(
            {"event": event, "seat": seat, "text": f"{text[:1].upper()}{text[1:]}", **more}
        )

    def _say(self, text: int, blanks: tuple[Any, ...]) -> None:
        form = self.wording.layout.program.texts[text]
        if not self._faces:
            blanks = tuple((blank[0], 0) if isinstance(blank, tuple) else blank for blank in blanks)
        first = form.parts[0]
        seat = (
            blanks[0]
            if isinstance(first, ir.Blank) and first.type == ir.PLAYER and blanks[0] >= 0
            else None
        )
        words = self.wording.text(text, blanks)
        if seat == self.wording.viewer and words.startswith("you was "):
            words = words.replace("was", "were", 1)
        self._line(form.event, seat, words)

    def _swap(self, by: int, *cards: tuple[int, int, int, int, int]) -> None:
        places = [self._where(zone, slot) for _, zone, slot, _, _ in cards]
        names = [self._name(card, before | after) for card, _, _, before, after in cards]
        items = [
            {"name": name, "from": at, "to": to}
            for name, at, to in zip(names, places, places[::-1], strict=True)
        ]
        both = [
            f"{name or f'a {self.wording.noun}'} {self._inside(card[1], by)}"
            for name, card in zip(names, cards, strict=True)
        ]
        self._deed("swapped", by, f"swapped {both[0]} with {both[1]}", items)

    def _inside(self, zone: int, by: int) -> str:
        spread = self.wording.layout.zones[zone].layout == "grid"
        return f"{'on' if spread else 'in'} {self.wording.zone(zone, by)}"

    def _deed(self, event: str, by: int, words: str, items: list[Json]) -> None:
        if by == ir.NONE:
            self._line(event, None, words, cards=items)
        else:
            self._line(event, by, f"{self.wording.player(by)} {words}", cards=items)

    def _card(self, event: str, by: int, item: Json, verb: str, where: str) -> None:
        if self._run[:4] != (event, by, verb, where):
            self._close()
            self._run = (event, by, verb, where, [])
        self._run[4].append(item)

    def _close(self) -> None:
        """Write the cards that one player has just handled alike as one entry."""
        if not self._run:
            return
        (event, by, verb, where, items), self._run = self._run, ()
        names = [item["name"] for item in items if item["name"]]
        noun = self.wording.noun
        if unseen := len(items) - len(names):
            names.append(f"a {noun}" if unseen == 1 else f"{unseen} {noun}s")
        listed = " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
        self._deed(event, by, f"{verb} {listed}{where}", items)
