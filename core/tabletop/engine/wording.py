"""Putting cards, players and zones into words for one viewer."""

from __future__ import annotations

from collections.abc import Sequence

from tabletop import ir
from tabletop.backends.memory_layout import REFEREE
from tabletop.backends.python.events import Sighted
from tabletop.backends.python.machine import Procedures
from tabletop.errors import no_such_seat
from tabletop.phrases import styled

# A seat; None for an onlooker, who sees what is public; or "all", who sees every card.
Viewer = int | str | None
Target = tuple[str, int | None, int]  # a zone's name, its owner and a slot
WHOLE_ZONE = -1  # in place of a slot


def sight_of(viewer: Viewer, players: int) -> int:
    """A viewer's bit in the masks of who sees what."""
    if viewer is None or viewer == "all":
        return REFEREE if viewer else ir.ONLOOKER
    if isinstance(viewer, str) or viewer not in range(players):
        raise no_such_seat(repr(viewer), players)
    return 1 << int(viewer)


class Wording:
    """Names things as one viewer may have them named."""

    def __init__(self, code: Procedures, names: Sequence[str], viewer: Viewer) -> None:
        self.code, self.layout, self.names, self.viewer = code, code.layout, names, viewer
        self.noun = code.ruleset.look.outline  # card, or disc
        self.sight = sight_of(viewer, code.layout.players)

    def name(self, card: int, seen: int) -> str | None:
        """A card's name, if this viewer is among those who see it."""
        return self.code.card_names[card] if seen & self.sight else None

    def player(self, seat: int) -> str:
        return "nobody" if seat == ir.NONE else "you" if seat == self.viewer else self.names[seat]

    def zone(self, zone: int, by: int = ir.NONE) -> str:
        """A zone, which is "their" own if it belongs to the player `by`."""
        owner, kind = self.layout.owners[zone], self.layout.zones[zone]
        name = kind.title
        if owner == ir.NONE:
            return name if kind.family and kind.name[-2].isdigit() else f"the {name}"
        if kind.per == "team":
            return f"team {owner + 1}'s {name}"
        return (
            f"your {name}"
            if owner == self.viewer
            else f"their {name}"
            if owner == by
            else f"{self.names[owner]}'s {name}"
        )

    def place(self, zone: int) -> tuple[str, int | None]:
        owner = self.layout.owners[zone]
        return self.layout.zones[zone].name, None if owner == ir.NONE else owner

    def target(self, type: ir.Type, value: int) -> Target | None:
        """Where on the table a zone or a square is."""
        if type == ir.SQUARE:
            return *self.place(value // ir.MAX_SLOTS), value % ir.MAX_SLOTS
        return (*self.place(value), WHOLE_ZONE) if type == ir.ZONE else None

    def slot(self, zone: int, slot: int, by: int = ir.NONE) -> str:
        """A square of a grid; of any other zone, the zone."""
        square = self.layout.square_name(zone, slot)
        return f"{square} on {self.zone(zone, by)}" if square else self.zone(zone, by)

    def value(self, type: ir.Type, value: int | Sighted) -> str | int:
        """A value in words."""
        if isinstance(value, Sighted):
            return "nothing" if value.card == ir.NONE else self.name(*value) or f"a {self.noun}"
        if type == ir.PLAYER:
            return self.player(value)
        if type == ir.ZONE and value != ir.NONE:
            return self.zone(value)
        plain = self.layout.plain(type, value)
        return (
            "none" if plain is None else ("no", "yes")[plain] if isinstance(plain, bool) else plain
        )

    def text(self, text: int, blanks: Sequence[int | Sighted]) -> str:
        values = iter(blanks)
        return "".join(
            part
            if isinstance(part, str)
            else styled(self.value(part.type, next(values)), part.style)
            for part in self.layout.program.texts[text].parts
        )
