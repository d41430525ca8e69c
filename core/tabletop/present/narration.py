"""A viewer's log as a table tells it: its lines, its recaps, and what it says about cards in sight.

All of it is worked out from that log alone.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from tabletop.engine.game import State, referee_of
from tabletop.engine.moves import Target
from tabletop.engine.view_types import LogEntry, View
from tabletop.engine.wording import Viewer
from tabletop.faces.card_content import written
from tabletop.phrases import listed
from tabletop.present.recaps import Recap, Recapper, with_totals
from tabletop.present.rows import Rows, ZoneKinds

CATCHING_UP = 500  # the entries that are read of a game that is joined late


def narrated(entries: Iterable[LogEntry]) -> list[LogEntry]:
    """The entries, with the title of each recap naming the cards that it shows without a word."""
    found, title, names = _without_idle_abilities(entries), None, list[str]()
    for at, entry in enumerate(found):
        if entry["event"] == "recap":
            title, names = (at, entry), []
        elif title and entry["event"] == "showed" and entry.get("quiet"):
            names += filter(None, (card["name"] for card in entry["cards"]))
            found[title[0]] = title[1] | {"text": f"{title[1]['text']}: {listed(names)}"}
        else:
            title = None
    return found


def _without_idle_abilities(entries: Iterable[LogEntry]) -> list[LogEntry]:
    """That a card is resolved is no news if it has just been played, or if nothing comes of it."""
    found = list(entries)
    spoken = [at for at, entry in enumerate(found) if not entry.get("quiet")]
    for before, at in pairwise(spoken):
        earlier, entry = found[before], found[at]
        if entry["event"] != "resolved":
            continue
        if earlier["event"] == "resolved":
            found[before] = earlier | {"quiet": True}
        names = [card["name"] for card in earlier.get("cards", ()) if card["to"]]
        is_same = len(names) == 1 and entry["text"].endswith(f" resolved {names[0]}")
        if is_same and earlier["seat"] == entry["seat"]:
            found[at] = entry | {"quiet": True}
    return found


def told(entries: Iterable[LogEntry]) -> list[LogEntry]:
    """The entries that have a line at a table."""
    return [entry for entry in narrated(entries) if not entry.get("quiet")]


def of_that_race(entries: Sequence[LogEntry]) -> list[LogEntry]:
    """The entries up to a race's last verdict. Later ones would give the next race away."""
    events = ("hit", "passed", "right", "wrong")
    ends = [number for number, entry in enumerate(entries, 1) if entry["event"] in events]
    return list(entries[: max(ends, default=0)])


class Narrator:
    """Follows one viewer's log from where the game stands, which is then no news."""

    def __init__(self, state: State, viewer: Viewer) -> None:
        self._viewer, self._kinds = viewer, ZoneKinds(state.game)
        self._seat = seat = viewer if isinstance(viewer, int) else None
        names = state.names
        self._names = ["You" if at == seat else written(name) for at, name in enumerate(names)]
        self._rows = Rows(self._kinds)
        self._received: Counter[str] = Counter()
        self._count = referee_of(state).log_length(viewer)
        for entry in state.log(viewer, max(0, self._count - CATCHING_UP)):
            self._rows.follow(entry)

    def follow(self, state: State, tail: Sequence[LogEntry] | None = None) -> list[Recap]:
        """Take in what has happened since, and return the recaps that it calls for.

        A caller who has just those entries can give them, as the `tail`.
        """
        entries = state.log(self._viewer, self._count) if tail is None else tail
        if not entries:
            return []
        recapper = Recapper(state.game, self._names, self._seat, self._rows, self._kinds)
        for entry in entries:
            recapper.add(entry)
            self._rows.follow(entry)
        self._note_receipts(entries)
        self._count += len(entries)
        recaps = [] if state.game.memory else recapper.finish(state.over)
        return with_totals(recaps, state, self._names)

    def players_of(self, view: View) -> Iterator[tuple[Target, str]]:
        """Who laid each card in a shared row, unless there are several and all are one player's."""
        for zone in view["zones"]:
            laid = self._rows.cards_in(zone["name"]) if zone["owner"] is None else ()
            if len(laid) > 1 and len({card.seat for card in laid}) == 1:
                continue
            for slot, (card, (name, seat)) in enumerate(zip(zone["cards"], laid, strict=False)):
                if seat is not None and name and card and card.get("name") == name:
                    yield (zone["name"], None, slot), self._names[seat]

    def just_received(self, view: View) -> list[Target]:
        """The cards that came into the viewer's hand since their last move, unless all did."""
        left, found = self._received.copy(), list[Target]()
        for zone in view["zones"] if left else ():
            if zone["owner"] != self._seat or zone["name"] not in self._kinds.hands:
                continue
            new = []
            for slot, card in reversed(list(enumerate(zone["cards"]))):
                if card and left[name := card.get("name", "")] > 0:
                    left[name] -= 1
                    new.append((zone["name"], zone["owner"], slot))
            found += new if len(new) < len(zone["cards"]) else ()
        return found

    def _note_receipts(self, entries: Sequence[LogEntry]) -> None:
        def is_my_hand(place: list[object] | None) -> bool:
            return bool(place and place[0] in self._kinds.hands and place[1] == self._seat)

        cards = [
            (entry, card) for entry in entries for card in entry.get("cards", ()) if card["to"]
        ]
        answered = any(
            e["seat"] == self._seat and e["event"] in ("chose", "passed") for e in entries
        )
        if answered or any(e["seat"] == self._seat and is_my_hand(c["from"]) for e, c in cards):
            self._received.clear()
        self._received.update(
            card["name"]
            for _, card in cards
            if card["name"] and is_my_hand(card["to"]) and not is_my_hand(card["from"])
        )
