"""A card in a few characters, for a square of a grid or a crowded row."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from tabletop.engine.game import Game
from tabletop.faces import Card, Look, card_of
from tabletop.faces.card_content import is_seen, parts_of, written

# The language reads a trait that has a direction's name as that side of the card.
SIDES = ("north", "east", "south", "west")


class Signs(NamedTuple):
    """How one game's cards are abbreviated.

    They are `alike` if they all have one name, `badged` if a colour's letter and the corner tell
    every name from the others, and `sided` if they have values on their four sides.
    """

    look: Look
    alike: bool
    badged: bool
    sided: bool

    def badge(self, card: Card) -> str:
        parts = parts_of(self.look, card)
        if parts.die:
            return f"[{parts.die}]"
        symbols = "".join(paint.letter + shape.glyph for shape, paint in parts.symbols)
        return parts.corner + symbols if symbols else parts.paint.letter + parts.corner

    def sides(self, card: Card) -> list[str]:
        """What a card has on each of `SIDES`, or nothing."""
        values = [written(card.get(side)) for side in SIDES]
        return values if self.sided and all(values) else []

    def brief(self, card: Card) -> str:
        """The least that tells a card from the others."""
        if not is_seen(card):
            return "?"
        badge, name = self.badge(card), written(card["name"])
        if sides := self.sides(card):
            return f"{badge} {'/'.join(sides)}".strip()
        if badge and (self.alike or self.badged or badge.startswith("[")):
            return badge
        return "o" if self.alike else f"{badge} {name}".strip()


@lru_cache(maxsize=8)
def signs_of(game: Game) -> Signs:
    symbols = game.ruleset.symbols
    sided = any(zone.grid for zone in symbols.zones) and set(SIDES) <= set(symbols.traits)
    signs = Signs(game.look, len({design.name for design in game.cards}) == 1, False, sided)
    badges = {signs.badge(card_of(design)) for design in game.cards} - {""}
    return signs._replace(badged=len(badges) == len(game.cards))
