"""Boards to lay cards on: each grid at the cards' own size, a table mat, and a player's mat."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import chain, product

from tabletop import ir
from tabletop.engine.game import Game
from tabletop.engine.view_types import ZoneView
from tabletop.faces.card_content import written
from tabletop.faces.card_sizes import Extent
from tabletop.faces.vector_paths import Box, Path, polygon, rectangle, spell
from tabletop.kit.tokens import tracks
from tabletop.publish.card_pages import CardPages
from tabletop.publish.sizes import cut_of
from tabletop.publish.typesetter import typesetter

_MARGIN, _HEADING, _GAP, _BOX = 20, 22, 4, 26
_LINES, _WORDS = "#8a90a0", "#5b616e"
_LONGEST_TRACK, _MOST_PAGES = 100, 40


def boards(game: Game, page: Extent, size: str | None) -> bytes | None:
    """The PDF, unless the game has nothing to lay out."""
    players = game.players[-1] if game.players else None
    zones = game.start(players, 0).view(None)["zones"]
    fixed = {zone.name for zone in game.ruleset.symbols.zones if zone.grid and not zone.grid.grows}
    (width, height), _ = cut_of(game.look, None, size)
    with typesetter(game.look) as setter:
        mats = _Mats(CardPages(setter), page, (width + _GAP, height + _GAP))
        for zone in zones:
            if "grid" in zone and zone.get("family", zone["name"]) in fixed:
                mats.grid(zone)
        for owner in (None, *range(players or 0)):
            own = [zone for zone in zones if zone["owner"] == owner and _has_a_place(zone)]
            title = "The table" if owner is None else f"Player {owner + 1}"
            mats.mat(title, own, tracks(game, "game" if owner is None else "player"))
        if not mats.pages.pages:
            return None
        return mats.pages.finish(written(game.name), duplex=False)[0]


def _has_a_place(zone: ZoneView) -> bool:
    """Rows spread as they grow, and hands are held."""
    return zone["layout"] == "pile" and "grid" not in zone


class _Mats:
    def __init__(self, pages: CardPages, page: Extent, cell: Extent) -> None:
        self.pages, self._page, self._cell = pages, page, cell
        self._room = page[0] - 2 * _MARGIN, page[1] - 2 * _MARGIN - _HEADING
        self._y, self._is_on_mats = 0.0, False

    def grid(self, zone: ZoneView) -> None:
        """One that is larger than a page is cut into parts, to be laid side by side."""
        rows, is_hex = zone["grid"]["rows"], zone["grid"]["shape"] == "hex"
        width, height = (math.hypot(*self._cell),) * 2 if is_hex else self._cell
        pitch = height * math.sqrt(3) / 2 if is_hex else height
        across = max(1, int(self._room[0] / width - is_hex / 2))
        down = max(1, int(self._room[1] / pitch - is_hex / 3))
        longest = max(len(row["squares"]) for row in rows)
        parts = list(product(range(0, len(rows), down), range(0, longest, across)))
        for number, (top, left) in enumerate(parts[:_MOST_PAGES], 1):
            whose = "" if zone["owner"] is None else f" of player {zone['owner'] + 1}"
            self._begin(f"{zone['title'].capitalize()}{whose}, part {number} of {len(parts)}")
            for y, row in enumerate(rows[top : top + down]):
                for x, name in enumerate(row["squares"][left : left + across]):
                    box = (
                        _MARGIN + (x + is_hex * ((top + y) % 2) / 2) * width,
                        self._y + y * pitch,
                        width,
                        height,
                    )
                    self._place(_hexagon(box) if is_hex else rectangle(box), name, box)

    def mat(self, title: str, zones: Sequence[ZoneView], variables: Sequence[ir.Array]) -> None:
        if not (variables or len(zones) > 1):
            return
        if zones or not self._is_on_mats or self._y > self._page[1] * 0.7:
            self._begin(title)
        else:  # tracks alone take little room
            self._heading(title, self._y)
        self._is_on_mats = True
        for variable in variables:
            names = list(_steps(variable))
            wide = _BOX if variable.type.kind == "number" else 3 * _BOX
            self._boxes(title, variable.name.replace("_", " "), names, (wide, _BOX))
        self._boxes(title, "", [zone["title"] for zone in zones], self._cell)

    def _boxes(self, title: str, label: str, names: list[str], cell: Extent) -> None:
        across = max(1, int(self._room[0] / cell[0]))
        for start in range(0, len(names), across):
            if self._y + cell[1] + 14 > self._page[1] - _MARGIN:
                self._begin(title)
            if label and not start:
                self._write(label.capitalize(), (_MARGIN, self._y, self._room[0], 14), 9, "left")
                self._y += 14
            for at, name in enumerate(names[start : start + across]):
                box = (_MARGIN + at * cell[0], self._y, *cell)
                self._place(
                    rectangle((box[0] + 1, box[1] + 1, cell[0] - 2, cell[1] - 2), 4), name, box
                )
            self._y += cell[1]
        self._y += 8

    def _begin(self, title: str) -> None:
        self.pages.add_page(self._page)
        self._heading(title, _MARGIN)

    def _heading(self, title: str, top: float) -> None:
        self._write(title, (_MARGIN, top, self._room[0], _HEADING - 4), 13, "left")
        self._y = top + _HEADING

    def _place(self, outline: Path, name: str, box: Box) -> None:
        path = {"d": spell(outline), "stroke": _LINES, "pen": 0.8}
        self.pages.pages[-1].under.append(self.pages.drawing([path], (0, 0, *self._page)))
        self._write(name, box, min(14, box[3] / 2.6), "center")

    def _write(self, words: str, box: Box, size: float, align: str) -> None:
        self.pages.pages[-1].over.append(self.pages.label(written(words), box, size, _WORDS, align))


def _steps(variable: ir.Array) -> Iterator[str]:
    if variable.type.words:
        return (word.replace("_", " ") for word in variable.type.words[:_LONGEST_TRACK])
    start = variable.start[0]
    low, high = variable.range or (min(0, start), 2**31)
    last = min(high, low + _LONGEST_TRACK - 1)
    more = (f"+{n * _LONGEST_TRACK}" for n in range(1, 6) if high > last)  # for a second marker
    return chain(map(str, range(low, last + 1)), more)


def _hexagon(box: Box) -> Path:
    x, y, radius = box[0] + box[2] / 2, box[1] + box[2] / math.sqrt(3), box[2] / math.sqrt(3)
    turns = (n * math.pi / 3 for n in range(6))
    return polygon([(x + radius * math.sin(t), y - radius * math.cos(t)) for t in turns], 0)
