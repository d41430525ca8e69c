"""Where everything lies, with the cards as large as the room allows."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rich.cells import cell_len

from tabletop import Game
from tabletop.faces import Look
from tabletop.faces.card_content import is_seen
from tabletop.present.view_model import Item, Plate, Shelf, Spread
from tabletop_cli.faces import ladder
from tabletop_cli.faces.sizes import is_round

_APART = 2
_SMALL = 3  # the first rung of the ladder on which a card is more than a line
_USUAL_ROW = 6  # the room kept for a play area, so that the seats stay put while it fills
# How long each group waits for its turn to grow. The cards that one chooses from matter most.
_LAG = {"centre": 0.1, "hand": 0.0, "seats": 0.9}


class Piece(NamedTuple):
    """A card (an `Item`), a seat's name (a `Plate`), a zone's title (a `Shelf`), or words."""

    x: int
    y: int
    width: int
    height: int
    what: Item | Plate | Shelf | str
    shelf: Shelf | None = None
    captioned: bool = False


@dataclass(slots=True)
class Box:
    width: int = 0
    height: int = 0
    pieces: list[Piece] = field(default_factory=list)
    mats: list[Piece] = field(default_factory=list)  # shaded, to show which cards are whose

    def add(self, piece: Piece) -> None:
        self.pieces.append(piece)
        self.width = max(self.width, piece.x + piece.width)
        self.height = max(self.height, piece.y + piece.height + piece.captioned)

    def inlay(self, x: int, y: int, box: Box) -> None:
        self.pieces += [Piece(p.x + x, p.y + y, *p[2:]) for p in box.pieces]
        self.mats += [Piece(mat.x + x, mat.y + y, *mat[2:]) for mat in box.mats]
        self.width, self.height = max(self.width, x + box.width), max(self.height, y + box.height)


@dataclass(frozen=True, slots=True)
class Scale:
    """Each group's rung on the ladder of sizes. On rung 0 a long row shows only its end."""

    centre: int = 0
    hand: int = 0
    seats: int = 0
    tops: bool = False
    backs: bool = False
    spaced: bool = False  # a free line between the sections
    centred: bool = False  # the game's variables above the middle cards, and not beside them


def lay_out(game: Game, spread: Spread, width: int, height: int) -> Box:
    """The best layout that fits, or else the tightest, which is then taller than `height`."""
    rungs, scale = ladder(game.look, game.cards), Scale()
    held = {shelf.group for plate in spread.plates for shelf in plate.shelves}
    layout = _Layout(game.look, rungs, spread, width)
    best = layout.sections(scale)
    for change in _growth(len(rungs)):
        wanted = replace(scale, **change)  # type: ignore[arg-type]
        beside = [getattr(wanted, group) for group in held & {"hand", "seats"}]
        if wanted.centre > max(beside, default=len(rungs)) + 1 and wanted.centre > _SMALL:
            continue  # a huge middle beside tiny hands looks wrong
        tried = layout.sections(wanted)
        fits = _height(tried, wanted) <= max(height, _height(best, scale))
        if fits and all(box.width <= width for box in tried):
            scale, best = wanted, tried
    spare = max(0, height - sum(box.height for box in best))
    table, space = Box(width), min(2, spare // len(best)) or int(spare >= len(best) - 1)
    y = (spare - space * (len(best) - 1)) // 2
    for box in best:
        table.inlay((width - min(width, box.width)) // 2, y, box)
        y += box.height + space
    return table


def _height(sections: list[Box], scale: Scale) -> int:
    return sum(box.height for box in sections) + scale.spaced * (len(sections) - 1)


def _growth(rungs: int) -> list[dict[str, int]]:
    steps = [(r + lag, {group: r}) for group, lag in _LAG.items() for r in range(1, rungs)]
    steps += [(5.5, {"tops": True}), (9.0, {"backs": True})]
    steps += [(4.95, {"spaced": True}), (8.5, {"centred": True})]
    return [change for _, change in sorted(steps, key=lambda step: step[0])]


def _words(notes: Iterable[str | Shelf], width: int) -> Box:
    """Variables and the counts of zones, as many to a line as fit."""
    box, x, y = Box(), 0, 0
    for note in notes:
        words, shelf = (note, None) if isinstance(note, str) else (note.note, note)
        wide = min(width, cell_len(words))
        if x + wide > width:
            x, y = 0, y + 1
        box.add(Piece(x, y, wide, 1, words, shelf))
        x += wide + _APART
    return box


class _Layout:
    """The table at one scale after another."""

    def __init__(
        self, look: Look, rungs: list[tuple[int, int]], spread: Spread, width: int
    ) -> None:
        self.spread, self.width, self.scale = spread, width, Scale()
        self.ladder, self.round = rungs, is_round(look)
        self.at_seats: list[Shelf] = []
        self._seated: dict[tuple[int, int], tuple[Box, Box]] = {}  # the costly part, seldom changed

    def sections(self, scale: Scale) -> list[Box]:
        """From the top: the other seats, the middle, the viewer's seat and the viewer's hand."""
        self.scale, plates = scale, self.spread.plates
        self.at_seats = [s for plate in plates for s in plate.shelves if self._lies_at_seat(s)]
        if (key := (scale.seats, len(self.at_seats))) not in self._seated:
            self._seated[key] = self._others_and_own(plates)
        others, own = self._seated[key]
        hands = [shelf for shelf in plates[-1].shelves if shelf.group == "hand"]
        hand = self._flow(hands, self.width, titled=len(hands) > 1 or bool(self.at_seats))
        return [box for box in (others, self._centre(), own, hand) if box.height]

    def _others_and_own(self, plates: Sequence[Plate]) -> tuple[Box, Box]:
        """A viewer with no cards to show sits among the others."""
        seated = self.spread.viewer is not None
        apart = seated and any(shelf.group in ("hand", "seats") for shelf in plates[-1].shelves)
        others = len(plates) - apart
        forms = [self._seats(plates, max(20, self.width // max(1, others) - _APART - 1))]
        if not self.at_seats:
            forms.append(self._seats(plates, None))
        lowest = min((self._grid(form, 0, others) for form in forms), key=lambda box: box.height)
        return lowest, self._grid(forms[-1], others, len(plates))

    def _drawn(self, shelf: Shelf) -> bool:
        if shelf.group in ("tops", "backs"):
            # A bare disc that is not in play would be taken for one that is.
            return (
                getattr(self.scale, shelf.group) and not self.round and self.scale.centre >= _SMALL
            )
        return bool(shelf.group)

    def _lies_at_seat(self, shelf: Shelf) -> bool:
        return self._drawn(shelf) and shelf.group != "hand"

    def _centre(self) -> Box:
        shelves = self.spread.shelves
        notes: list[str | Shelf] = [*self.spread.notes, *(s for s in shelves if not self._drawn(s))]
        words = _words(notes, self.width)
        cards, box = self._flow(list(filter(self._drawn, shelves)), self.width), Box()
        if (
            not self.scale.centred
            and words.height == 1
            and words.width + _APART + cards.width <= self.width
        ):
            box.inlay(0, 0, words)
            box.inlay(words.width + _APART, 0, cards)
        else:
            box.inlay(max(0, cards.width - words.width) // 2, 0, words)
            box.inlay(max(0, words.width - cards.width) // 2, words.height, cards)
        return box

    def _seats(self, plates: Sequence[Plate], column: int | None) -> list[Box]:
        """Each seat, with its notes in a column under its name or else beside it."""
        names = min(24, max(cell_len(plate.name) for plate in plates) + 2)
        most = (
            max(self.width // 4 - 1, names) if self.at_seats else column or self.width - names - 1
        )
        words = [_words(self._notes(plate), most) for plate in plates]
        left = max(names, *(box.width for box in words)) + 1
        titled = len({shelf.title for shelf in self.at_seats}) > 1
        boxes = []
        for plate, said in zip(plates, words, strict=True):
            boxes.append(box := Box())
            name = min(names, cell_len(plate.name) + 2)
            box.add(Piece(0, 0, name, 1, plate))
            box.inlay(*((0, 1) if column else (name + 1, 0)), said)
            if shelves := list(filter(self._lies_at_seat, plate.shelves)):
                box.inlay(left, 0, self._flow(shelves, self.width - left, titled))
        return boxes

    def _notes(self, plate: Plate) -> list[str | Shelf]:
        counted = [shelf for shelf in plate.shelves if not self._drawn(shelf)]
        alone = len(plate.shelves) == 1  # its zero is worth showing, as a score is
        return [*plate.notes, *(shelf for shelf in counted if shelf.cards or alone)]

    def _grid(self, every: Sequence[Box], first: int, last: int) -> Box:
        """Some seats in columns. Those with cards on show line up with all the others."""
        grid, seats = Box(), every[first:last]
        if not seats:
            return grid
        pitch = max(box.width for box in (every if self.at_seats else seats)) + _APART + 1
        rows = math.ceil(len(seats) / max(1, (self.width + _APART + 1) // pitch))
        across = math.ceil(len(seats) / rows)
        for start in range(0, len(seats), across):
            y = grid.height
            for column, box in enumerate(seats[start : start + across]):
                grid.inlay(column * pitch, y, box)
                if self.at_seats and (start // across + column) % 2 == 0:
                    grid.mats.append(Piece(column * pitch, y, pitch - _APART - 1, box.height, ""))
        grid.width = across * pitch - _APART - 1
        return grid

    def _flow(self, shelves: Sequence[Shelf], width: int, titled: bool = True) -> Box:
        """Shelves side by side. A long one folds beside the others if that saves lines."""
        flow, x, y = Box(), 0, 0
        for shelf in shelves:
            box = self._shelf(shelf, width, titled)
            if x and x + box.width > width:
                beside = self._shelf(shelf, width - x, titled) if 2 * x < width else box
                if x + beside.width <= width and y + beside.height <= flow.height + box.height:
                    box = beside
                else:
                    x, y = 0, flow.height
            flow.inlay(x, y, box)
            for down in range(box.height if x and self.round else 0):
                flow.add(Piece(x - 2, y + down, 1, 1, "│"))
            x += box.width + _APART + self.round
        return flow

    def _shelf(self, shelf: Shelf, room: int, titled: bool) -> Box:
        rung = {"tops": 2, "backs": self.scale.centre}.get(shelf.group)
        rung = getattr(self.scale, shelf.group) if rung is None else rung
        (width, height), box, left, top = self.ladder[rung], Box(), 0, 0
        gap = int(height > 1 or shelf.wanted or self.round)
        if titled or shelf.layout == "pile":
            title = shelf.note if shelf.layout == "pile" else shelf.title
            box.add(Piece(0, 0, min(room, cell_len(title)), 1, shelf))
            left, top = (box.width + gap, 0) if height == 1 else (0, 1)
        across = max(1, (room - left + gap) // (width + gap))
        items = list(shelf.items)
        if shelf.layout == "two_rows":
            across = max(across, len(items), _USUAL_ROW) if rung else across  # too wide, if need be
            box.width = left + min(across, _USUAL_ROW) * (width + gap) - gap
            box.height = top + (2 if height == 1 else height + _drop(height))
        elif not rung and shelf.group == "seats" and not shelf.wanted and len(items) > 2 * across:
            box.add(Piece(left, 0, width, 1, f" +{len(items) - across + 1}", shelf))
            left, items = left + width + gap, items[len(items) - across + 1 :]
        if not items and shelf.layout != "two_rows":
            items = [Item((), None)]
        across = math.ceil(len(items) / math.ceil(len(items) / across)) if items else across
        for start in range(0, len(items), across):
            y = box.height if start else top
            for column, item in enumerate(items[start : start + across]):
                low = shelf.layout == "two_rows" and item.card and not item.card["face_up"]
                spelled = shelf.layout != "two_rows"
                captioned = (
                    bool(item.caption) and spelled and not self._on_edge(item, width, height)
                )
                x, down = left + column * (width + gap), y + _drop(height) * bool(low)
                box.add(Piece(x, down, width, height, item, shelf, captioned))
        return box

    def _on_edge(self, item: Item, width: int, height: int) -> bool:
        """Whether the caption fits on the card, and needs no line of its own."""
        fits = cell_len(item.caption) <= width - 2
        return fits and not self.round if height > 1 else on_back(item, width)


def on_back(item: Item, width: int) -> bool:
    """Whether a card of one line is blank, and has room for its caption."""
    return not is_seen(item.card or {}) and cell_len(item.caption) <= width - 2


def _drop(height: int) -> int:
    """How much lower a face-down card lies in a play area of two rows."""
    return 1 if height == 1 else max(2, height // 3)
