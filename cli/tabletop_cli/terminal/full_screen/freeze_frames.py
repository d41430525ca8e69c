"""Moments that would pass too fast to be seen: the end of a race, and a full trick.

No view shows them, so they are put together from the view before and the log since.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tabletop import Game
from tabletop.engine.moves import Target
from tabletop.engine.view_types import LogEntry, View
from tabletop.faces import card_of
from tabletop.faces.card_content import written
from tabletop_cli.terminal.full_screen.painter import badge
from tabletop_cli.terminal.full_screen.scene import Scene
from tabletop_cli.terminal.session import of_that_race

LINGER = 1.4  # seconds
_VERDICTS = {"right": "✓", "wrong": "✗"}


@dataclass(frozen=True, slots=True)
class FreezeFrame:
    """A past moment that is kept on the screen, while the clock stands."""

    scene: Scene
    until: float
    race: bool


def after_race(scene: Scene, hits: Mapping[int, Target], now: float) -> FreezeFrame:
    """The race's table with each hand's verdict. The scene has the old view and the new log."""
    news = of_that_race(list(scene.log[scene.fresh :]))
    judged = [entry for entry in news if entry["event"] in _VERDICTS]
    signs = {entry["seat"]: _VERDICTS[entry["event"]] for entry in judged}
    hands = {target: [badge(seat, signs.get(seat, ""))] for seat, target in hits.items()}
    prompt = ". ".join(written(entry["text"]) for entry in judged) or "Nobody hit"
    log = scene.log[: scene.fresh + len(news)]
    shown = replace(scene, log=log, hands=hands, prompt=f"{prompt}.", open=())
    return FreezeFrame(shown, now + LINGER * (1 if judged else 0.5), True)


def after_move(game: Game, scene: Scene, now: float) -> FreezeFrame | None:
    """If a card was shown and then cleared away in one move, the table in between."""
    view = _glimpse(game, scene.view, scene.log[scene.fresh :])
    return FreezeFrame(replace(scene, view=view), now + LINGER, False) if view else None


def _glimpse(game: Game, before: View, entries: Sequence[LogEntry]) -> View | None:
    zones = {(z["name"], z["owner"]): z | {"cards": z["cards"][:]} for z in before["zones"]}
    with_gaps = {zone.name for zone in game.ruleset.symbols.zones if zone.gaps}
    if (kind := game.ruleset.symbols.attached) is not None:  # hosts are known by their slots
        with_gaps |= {z.name for z in game.ruleset.symbols.zones if z.attachments}
        with_gaps.add(game.ruleset.symbols.zones[kind].name)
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
