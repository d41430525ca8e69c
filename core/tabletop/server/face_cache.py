"""Card faces for the page. Each is sent once, and then named by a hash of what it shows."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from typing import Any

from tabletop import faces
from tabletop.engine.game import Game
from tabletop.engine.view_types import (
    CardView,
    LogEntry,
    LoggedCard,
    ScoredCard,
    SeatScore,
    View,
    ZoneView,
)
from tabletop.faces.card_content import parts_of, unmarked
from tabletop.faces.colors import NEUTRAL, PAPER, ink_on, on_paper
from tabletop.faces.icons import BUILT_IN
from tabletop.present.recaps import Recap, ShownCard
from tabletop.publish.appearance import sources_in
from tabletop.server.messages import Json, encode, joined

_KEPT = 5000


class FaceCache:
    """The faces of one game. `art` gives the address of a card's own picture, by its name.

    It also has each file that the look names, under the key that `file_key` gives.
    """

    def __init__(self, game: Game, art: Mapping[str, str]) -> None:
        self._look, self.art = game.look, art
        self._designs = {design.name: design for design in game.cards}
        self._drawn: dict[tuple[Any, ...], tuple[str, str]] = {}

    def face(self, card: CardView) -> tuple[str, str]:
        """A seen card's key, and its face as JSON text. Copies of a card share both."""
        apart = _circumstances(card)
        shown = {key: value for key, value in card.items() if key not in apart}
        if (found := self._drawn.get(known := tuple(shown.items()))) is None:
            if len(self._drawn) > _KEPT:
                self._drawn.clear()
            found = self._drawn[known] = self._draw(shown)
        return found

    def printed(self, name: str) -> tuple[str, str]:
        return self.face(faces.card_of(self._designs[name]))

    def _draw(self, card: CardView) -> tuple[str, str]:
        name, art = card["name"], self.art.get(card["name"])
        picture = faces.face(self._look, card, flavor=self._designs[name].flavor, art=bool(art))
        traits = {key: value for key, value in card.items() if key not in ("name", "text")}
        face = {"name": name, "text": unmarked(self._look, card["text"]), "traits": traits}
        drawn = {"picture": self._with_files(picture), "art": art, "tile": self._tile(card)}
        text = encode(face | drawn)
        return hashlib.sha256(text.encode()).hexdigest()[:12], text

    def back(self) -> faces.Picture:
        return self._with_files(faces.back(self._look))

    def _with_files(self, picture: faces.Picture) -> faces.Picture:
        """Add the address of each icon, picture and font that is to be had."""
        own = self._look.styling.files if self._look.styling else {}
        files = {
            source: self.art.get(file_key(source)) if source in own else f"art/{source}"
            for source in sources_in(picture)
            if source in own or source.startswith(BUILT_IN)
        }
        return picture | {"files": files} if files else picture

    def _tile(self, card: CardView) -> Json:
        """What is left of a face on a small square, on a die, or at the top of a covered card."""
        parts = parts_of(self._look, card)
        fill = PAPER if parts.paint == NEUTRAL else parts.paint.fill
        symbol = parts.symbols[0] if parts.symbols and not parts.text else None
        return {
            "name": parts.name if len(self._designs) > 1 else "",
            "fill": fill,
            "ink": ink_on(fill),
            "letter": parts.paint.letter,
            "corner": parts.corner,
            "footer": parts.footer,
            "symbol": symbol and {"glyph": symbol[0].glyph, "ink": on_paper(symbol[1].fill)},
        }


def file_key(source: str) -> str:
    return f"\n{source}"  # no card's name has two lines


def _circumstances(card: CardView) -> Json:
    """What a view says of a card beside its face. A `host` that is not a place is a trait."""
    found: Json = {key: card[key] for key in ("face_up", "marks") if key in card}
    return found | {"host": card["host"]} if isinstance(card.get("host"), list) else found


class SentFaces:
    """Puts keys in the place of faces for one reader, and collects the faces that they lack."""

    def __init__(self, face_cache: FaceCache) -> None:
        self._face_cache = face_cache
        self._sent: set[str] = set()
        self._new: dict[str, str] = {}
        self._zones: dict[int, tuple[ZoneView, str]] = {}

    def view(self, view: View) -> str:
        """The view as JSON text. A move changes few zones, so the others' text is used again."""
        for index, zone in enumerate(view["zones"]):
            if index not in self._zones or self._zones[index][0] != zone:
                cards = [*map(self._card, zone["cards"])]
                for slot in zone.get("unordered", ()):  # none of these lies anywhere yet
                    cards[slot] = {"face_up": False}
                self._zones[index] = zone, encode({**zone, "cards": cards})
        rest = {key: value for key, value in view.items() if key != "zones"}
        return encode(rest, zones=joined(text for _, text in self._zones.values()))

    def log(self, entries: list[LogEntry]) -> list[Json]:
        """Give each card that the entries name its printed face, so that it can be seen moving."""
        return [
            {**entry, "cards": [*map(self._logged, entry["cards"])]}
            if "cards" in entry
            else {**entry}
            for entry in entries
        ]

    def sheet(self, sheet: list[SeatScore]) -> list[Json]:
        return [{**seat, "cards": [*map(self._scored, seat["cards"])]} for seat in sheet]

    def recap(self, recap: Recap) -> Json:
        def card(shown: ShownCard) -> Json:
            return {"face": self._keep(*self._face_cache.printed(shown.name)), "by": shown.by}

        parts = [
            {"title": part.title, "cards": [*map(card, part.cards)], "lines": part.lines}
            for part in recap.parts
        ]
        return {"parts": parts, "totals": recap.totals}

    def new_faces(self) -> str:
        new, self._new = self._new, {}
        return encode({}, **new)

    def _card(self, card: CardView | None) -> Json | None:
        if card is None or "name" not in card:
            return card
        return {"face": self._keep(*self._face_cache.face(card)), **_circumstances(card)}

    def _logged(self, card: LoggedCard) -> Json:
        if not card["name"]:
            return {**card}
        return {**card, "face": self._keep(*self._face_cache.printed(card["name"]))}

    def _scored(self, scored: ScoredCard) -> Json:
        face = self._keep(*self._face_cache.face(scored["card"]))
        return {"lines": scored["lines"], "points": scored["points"], "face": face}

    def _keep(self, key: str, face: str) -> str:
        if key not in self._sent:
            self._sent.add(key)
            self._new[key] = face
        return key
