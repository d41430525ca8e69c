"""Following from a log who laid each card in a shared row, such as a trick."""

from __future__ import annotations

from typing import NamedTuple

from tabletop.engine.game import Game
from tabletop.engine.view_types import LogEntry


class ZoneKinds:
    """The names of a game's `hands`, and of the shared `rows` in which cards lie side by side."""

    def __init__(self, game: Game) -> None:
        zones = game.ruleset.symbols.zones
        self.hands = {zone.name for zone in zones if zone.is_held}
        self.rows = {
            zone.name
            for zone in zones
            if (zone.per, zone.layout, zone.order) == ("game", "row", "open")
            and not (zone.gaps or zone.family or zone.attachments)
        }


class Laid(NamedTuple):
    """A card's name if it was seen, and the `seat` whose own card it was."""

    name: str | None
    seat: int | None


class Rows:
    def __init__(self, kinds: ZoneKinds) -> None:
        self._rows: dict[str, list[Laid]] = {name: [] for name in kinds.rows}

    def cards_in(self, zone: str) -> list[Laid]:
        return self._rows.get(zone, [])

    def follow(self, entry: LogEntry) -> None:
        for card in entry.get("cards", ()):
            (source, owner, slot), goal = card["from"], card["to"]
            if goal is None:
                continue
            row = self.cards_in(source)
            if entry["event"] == "swapped":
                if slot is not None and slot < len(row):
                    row[slot] = Laid(None, None)
                continue
            if slot is not None:
                del row[slot : slot + 1]
            if goal[2] is not None:
                seat = owner if owner == entry["seat"] else None
                self.cards_in(goal[0]).insert(goal[2], Laid(card["name"], seat))
