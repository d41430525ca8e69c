"""Card faces for the page. Each is sent once, and then named by a hash of what it shows."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from typing import Any

from tabletop import faces
from tabletop.engine.game import Game
from tabletop.server.wire import Json, encode

_KEPT = 5000


class Gallery:
    """The faces of one game. `art` gives the address of a card's own picture, by its name."""

    def __init__(self, game: Game, art: Mapping[str, str]) -> None:
        self._look, self.art = game.look, art
        self._designs = {design.name: design for design in game.cards}
        self._order = {name: number for number, name in enumerate(self._designs)}
        self._drawn: dict[tuple[Any, ...], tuple[str, Json]] = {}

    def face(self, card: Json) -> tuple[str, Json]:
        """The key and the face of a card that is seen. Copies of a card share both."""
        shown = {key: value for key, value in card.items() if key not in ("face_up", "marks")}
        if (found := self._drawn.get(known := tuple(shown.items()))) is None:
            if len(self._drawn) > _KEPT:
                self._drawn.clear()
            found = self._drawn[known] = self._draw(shown)
        return found

    def printed(self, name: str) -> tuple[str, Json]:
        return self.face(faces.card_of(self._designs[name]))

    def _draw(self, card: Json) -> tuple[str, Json]:
        name, art = card["name"], self.art.get(card["name"])
        picture = faces.face(self._look, card, flavor=self._designs[name].flavor, art=bool(art))
        traits = {key: value for key, value in card.items() if key not in ("name", "text")}
        face = {"name": name, "text": card["text"], "traits": traits, "order": self._order[name]}
        face |= {"picture": picture, "art": art}
        return hashlib.sha256(encode(face).encode()).hexdigest()[:12], face


class Album:
    """Puts keys in the place of faces for one reader, and collects the faces that they lack."""

    def __init__(self, gallery: Gallery) -> None:
        self._gallery = gallery
        self._sent: set[str] = set()
        self._new: Json = {}

    def view(self, view: Json) -> Json:
        zones = [zone | {"cards": [*map(self._card, zone["cards"])]} for zone in view["zones"]]
        return view | {"zones": zones}

    def log(self, entries: list[Json]) -> list[Json]:
        """Give each card that the entries name its printed face, so that it can be seen moving."""
        for item in (item for entry in entries for item in entry.get("cards", ())):
            if item["name"]:
                item["face"] = self._keep(*self._gallery.printed(item["name"]))
        return entries

    def sheet(self, sheet: list[Json]) -> list[Json]:
        for item in (item for seat in sheet for item in seat["cards"]):
            item["face"] = self._keep(*self._gallery.face(item.pop("card")))
        return sheet

    def new_faces(self) -> Json:
        new, self._new = self._new, {}
        return new

    def _card(self, card: Json | None) -> Json | None:
        if card is None or "name" not in card:
            return card
        brief = {"face": self._keep(*self._gallery.face(card)), "face_up": card["face_up"]}
        return brief | {"marks": card["marks"]} if "marks" in card else brief

    def _keep(self, key: str, face: Json) -> str:
        if key not in self._sent:
            self._sent.add(key)
            self._new[key] = face
        return key
