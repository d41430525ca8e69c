"""The table as it stood for a moment between two decisions, such as a full trick.

No view shows it, so it is put together from the view before and the log since.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tabletop import Game
from tabletop.faces import card_of
from tabletop_cli.table.shelves import Json


def glimpse(game: Game, before: Json, entries: Sequence[Json]) -> Json | None:
    """The table just before a card that was newly shown in the middle was cleared away, if one was."""
    zones = {(z["name"], z["owner"]): z | {"cards": z["cards"][:]} for z in before["zones"]}
    with_gaps = {zone.name for zone in game.ruleset.rules.zones if zone.gaps}
    shown: set[tuple[str, int | None]] = set()
    for entry in entries:
        cards = entry.get("cards", ())
        if entry["event"] == "moved" and any(tuple(card["from"][:2]) in shown for card in cards):
            return before | {"zones": list(zones.values()), "waiting": []}
        if entry["event"] == "swapped":
            return None
        for card in cards if entry["event"] in ("moved", "revealed") else ():
            source, goal = card["from"], card["to"] or card["from"]
            origin, zone = zones.get(tuple(source[:2])), zones.get(tuple(goal[:2]))
            if not origin or not zone or {source[0], goal[0]} & with_gaps:
                return None
            _shift(game, card["name"], origin["cards"], source[2], zone["cards"], goal[2])
            if card["name"] and zone["layout"] not in ("hand", "pile"):
                shown.add(tuple(goal[:2]))
    return None


def _shift(
    game: Game,
    name: str | None,
    origin: list[Any],
    left: int | None,
    zone: list[Any],
    slot: int | None,
) -> None:
    taken = origin.pop(-1 if left is None or left >= len(origin) else left) if origin else {}
    if name is None:
        taken = {"face_up": False}
    elif (taken or {}).get("name") != name:
        taken = next(card_of(design) for design in game.cards if design.name == name)
    zone.insert(len(zone) if slot is None else slot, taken | {"face_up": name is not None})
