"""Where everything lies, with the cards as large as the room allows."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from rich.cells import cell_len

from tabletop import Game
from tabletop.faces import Look
from tabletop.faces.card_content import die_value, is_seen, parts_of
from tabletop.present.view_model import Item, SeatModel, TableModel, ZoneModel
from tabletop_cli.faces import ladder
from tabletop_cli.faces.cards import lower_edge
from tabletop_cli.faces.sizes import is_round
from tabletop_cli.terminal.boxes import NUMBER_ROOM, Box, Heading, Piece, Whole
from tabletop_cli.terminal.family_layout import in_columns, in_lines
from tabletop_cli.terminal.grid_layout import brief_width, lay_attachments, lay_grid, square_sizes

_APART = 2
_SMALL = 3  # the first rung of the ladder on which a card is more than a line
_USUAL_ROW = 6  # the room kept for a play area, so that the seats stay put while it fills
# How long each group waits for its turn to grow. The cards that one chooses from matter most.
_LAG = {"centre": 0.1, "hand": 0.0, "seats": 0.9}
_HEAD_START = 3.5  # that the cards in question have, until they show their text
_LINES_WITH_TEXT = 6
_DICE = {1: (5, 1), 3: (5, 3), 5: (9, 5)}  # by the fewest lines of the cards around them


@dataclass(frozen=True, slots=True)
class Scale:
    """Each group's rung on the ladder of sizes. On rung 0 a long row shows only its end."""

    centre: int = 0
    hand: int = 0
    seats: int = 0
    squares: int = 0
    families: int = 0  # in lines, in columns of abbreviations, or in columns of cards
    wordy: bool = False  # else a seat with cards on show has just two lines for its notes
    tops: bool = False
    backs: bool = False
    spaced: bool = False  # a free line between the sections
    centred: bool = False  # the game's variables above the middle cards, and not beside them


def lay_out(game: Game, model: TableModel, width: int, height: int) -> Box:
    """The best layout that fits, or else the tightest, which is then taller than `height`."""
    rungs, scale = ladder(game.look, game.cards), Scale()
    held = {
        zone_model.group
        for seat_model in model.seat_models
        for zone_model in seat_model.zone_models
    }
    layout = _Layout(game, rungs, model, width)
    best = layout.sections(scale)
    legible = next((r for r, (_, lines) in enumerate(rungs) if lines >= _LINES_WITH_TEXT), 0)
    # The middle has few cards, so it can have the next rung too, on which they are wider.
    first = {group: legible + (group == "centre") for group in _in_question(model) if legible}
    for change in _growth(len(rungs), len(layout.squares), layout.has_families, first):
        wanted = replace(scale, **change)  # type: ignore[arg-type]
        beside = [getattr(wanted, group) for group in held & {"hand", "seats"}]
        most = max(max(beside, default=len(rungs)) + 1, _SMALL, first.get("centre", 0))
        if wanted.centre > most:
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


def _in_question(model: TableModel) -> set[str]:
    """The groups whose texts are to be read now: those on offer, or else the middle."""
    zones = [*model.zone_models, *(z for seat in model.seat_models for z in seat.zone_models)]
    zones = [zone for zone in zones if any(card.get("text") for card in zone.cards)]
    wanted = {zone.group for zone in zones if zone.wanted}
    rows = {zone.group for zone in zones if zone.layout == "row" and zone.group == "centre"}
    return (wanted or rows) & {"centre", "hand"}


def _growth(
    rungs: int, squares: int, families: bool, first: Mapping[str, int]
) -> list[dict[str, int]]:
    """The changes to try. The groups that come `first` hurry to the rung given."""
    steps = [
        (max(r - _HEAD_START, 1 + r / 10) if r <= first.get(group, 0) else r + lag, {group: r})
        for group, lag in _LAG.items()
        for r in range(1, rungs)
    ]
    steps += [(0.2, {"wordy": True})]
    steps += [
        (max(r - 0.5, 3 + r / 10) if r > 1 else 0.5, {"squares": r}) for r in range(1, squares)
    ]
    steps += [(0.5, {"families": 1}), (2.95, {"families": 2})] * families
    steps += [(5.5, {"tops": True}), (9.0, {"backs": True})]
    steps += [(4.95, {"spaced": True}), (8.5, {"centred": True})]
    return [change for _, change in sorted(steps, key=lambda step: step[0])]


def _words(notes: Iterable[str | ZoneModel], width: int) -> Box:
    """Variables and the counts of zones, as many to a line as fit."""
    box, x, y = Box(), 0, 0
    for note in notes:
        words, zone_model = (note, None) if isinstance(note, str) else (note.note, note)
        wide = min(width, cell_len(words))
        if x + wide > width:
            x, y = 0, y + 1
        box.add(Piece(x, y, wide, 1, words, zone_model))
        x += wide + _APART
    return box


def _packed(notes: Iterable[str | ZoneModel], width: int, indent: int) -> Box:
    """As many notes as fit after a name, and in the line below it."""
    box, ends = Box(), [indent + 1, 0]
    for note in notes:
        words, zone_model = (note, None) if isinstance(note, str) else (note.note, note)
        for y in (y for y, x in enumerate(ends) if x + cell_len(words) <= width):
            box.add(Piece(ends[y], y, cell_len(words), 1, words, zone_model))
            ends[y] += cell_len(words) + _APART
            break
    return box


class _Layout:
    """The table at one scale after another."""

    def __init__(
        self, game: Game, rungs: list[tuple[int, int]], model: TableModel, width: int
    ) -> None:
        self.model, self.width, self.scale = model, width, Scale()
        self.ladder, self.round, self.look = rungs, is_round(game.look), game.look
        zones = game.ruleset.symbols.zones
        self.has_families = any(zone.family for zone in zones)
        self.squares = square_sizes(game) if any(zone.grid for zone in zones) else []
        self.brief = max(3, brief_width(game)) + 1 if self.has_families else 0
        self.at_seats: list[ZoneModel] = []
        self._seated: dict[tuple[int, ...], tuple[Box, Box]] = {}  # the costly part

    def sections(self, scale: Scale) -> list[Box]:
        """From the top: the other seats, the middle, the viewer's seat and the viewer's hand."""
        self.scale, seat_models = scale, self.model.seat_models
        self.at_seats = [
            s for seat_model in seat_models for s in seat_model.zone_models if self._lies_at_seat(s)
        ]
        key = scale.seats, scale.squares, scale.families, scale.wordy, len(self.at_seats)
        if key not in self._seated:
            self._seated[key] = self._others_and_own(seat_models)
        others, own = self._seated[key]
        hands = [
            zone_model for zone_model in seat_models[-1].zone_models if zone_model.group == "hand"
        ]
        hand = self._flow(hands, self.width, titled=len(hands) > 1 or bool(self.at_seats))
        return [box for box in (others, self._centre(), own, hand) if box.height]

    def _others_and_own(self, seat_models: Sequence[SeatModel]) -> tuple[Box, Box]:
        """A viewer with no cards to show sits among the others."""
        seated = self.model.viewer is not None
        apart = seated and any(
            zone_model.group in ("hand", "seats") for zone_model in seat_models[-1].zone_models
        )
        others = len(seat_models) - apart
        forms = [self._seats(seat_models, max(20, self.width // max(1, others) - _APART - 1))]
        if not self.at_seats:
            forms.append(self._seats(seat_models, None))
        elif any(zone_model.grid for zone_model in self.at_seats):
            forms.insert(0, self._seats_above_zones(seat_models, self.width // max(1, others) - 3))
        lowest = min((self._grid(form, 0, others) for form in forms), key=lambda box: box.height)
        return lowest, self._grid(forms[-1], others, len(seat_models))

    def _drawn(self, zone_model: ZoneModel) -> bool:
        if zone_model.group in ("tops", "backs"):
            # A bare disc that is not in play would be taken for one that is.
            return (
                getattr(self.scale, zone_model.group)
                and not self.round
                and self.scale.centre >= _SMALL
            )
        return bool(zone_model.group)

    def _lies_at_seat(self, zone_model: ZoneModel) -> bool:
        return self._drawn(zone_model) and zone_model.group != "hand"

    def _centre(self) -> Box:
        zone_models = self.model.zone_models
        notes: list[str | ZoneModel] = [
            *self.model.notes,
            *(s for s in zone_models if not self._drawn(s)),
        ]
        words = _words(notes, self.width)
        cards, box = self._flow(list(filter(self._drawn, zone_models)), self.width), Box()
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

    def _seats(self, seat_models: Sequence[SeatModel], column: int | None) -> list[Box]:
        """Each seat, with its notes in a column under its name or else beside it."""
        names = min(24, max(cell_len(seat_model.name) for seat_model in seat_models) + 2)
        most = (
            max(self.width // 4 - 1, names) if self.at_seats else column or self.width - names - 1
        )
        words = [_words(self._notes(seat_model), most) for seat_model in seat_models]
        if is_terse := bool(self.at_seats) and not self.scale.wordy:
            words = [_packed(self._notes(s), most, cell_len(s.name) + 2) for s in seat_models]
        left = max(names, *(box.width for box in words)) + 1
        titled = len({each.family or each.title for each in self.at_seats}) > 1
        boxes = []
        for seat_model, said in zip(seat_models, words, strict=True):
            boxes.append(box := Box())
            name = min(names, cell_len(seat_model.name) + 2)
            box.add(Piece(0, 0, name, 1, seat_model))
            box.inlay(*((0, 0) if is_terse else (0, 1) if column else (name + 1, 0)), said)
            if zone_models := list(filter(self._lies_at_seat, seat_model.zone_models)):
                box.inlay(left, 0, self._flow(zone_models, self.width - left, titled))
        return boxes

    def _seats_above_zones(self, seat_models: Sequence[SeatModel], column: int) -> list[Box]:
        """Each seat in a narrow column, so that several boards lie side by side."""
        titled = len({each.family or each.title for each in self.at_seats}) > 1
        boxes = []
        for seat_model in seat_models:
            boxes.append(box := Box())
            box.add(Piece(0, 0, min(24, cell_len(seat_model.name) + 2), 1, seat_model))
            box.inlay(0, 1, _words(self._notes(seat_model), max(20, column)))
            zone_models = list(filter(self._lies_at_seat, seat_model.zone_models))
            box.inlay(0, box.height, self._flow(zone_models, max(20, column), titled))
        return boxes

    def _notes(self, seat_model: SeatModel) -> list[str | ZoneModel]:
        counted = [
            zone_model for zone_model in seat_model.zone_models if not self._drawn(zone_model)
        ]
        alone = len(seat_model.zone_models) == 1  # its zero is worth showing, as a score is
        return [
            *seat_model.notes,
            *(zone_model for zone_model in counted if zone_model.cards or alone),
        ]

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

    def _flow(self, zone_models: Sequence[ZoneModel], width: int, titled: bool = True) -> Box:
        """Zones side by side. A long one folds beside the others if that saves lines."""
        flow, x, y = Box(), 0, 0
        for _, together in groupby(zone_models, lambda z: (z.family or z.place, z.place[1])):
            zones = list(together)
            box = self._zones(zones, width, titled)
            if x and x + box.width > width:
                folds = 2 * x < width and not (zones[0].grid or zones[0].family)
                beside = self._zones(zones, width - x, titled) if folds else box
                if x + beside.width <= width and y + beside.height <= flow.height + box.height:
                    box = beside
                else:
                    x, y = 0, flow.height
            flow.inlay(x, y, box)
            for down in range(box.height if x and self.round else 0):
                flow.add(Piece(x - 2, y + down, 1, 1, "│"))
            x += box.width + _APART + self.round
        return flow

    def _zones(self, zones: Sequence[ZoneModel], room: int, titled: bool) -> Box:
        """A zone, or all those of a family."""
        first, box = zones[0], Box()
        if first.family:
            bare = self._family(zones, room)
            if any(
                isinstance(p.what, Heading | Whole) and first.title in p.what[0]
                for p in bare.pieces
            ):
                return bare  # each zone has room for its full name
            left = min(room // 4, cell_len(first.family) + 1) + 1 if titled else 0
            box.inlay(left, 0, self._family(zones, room - left))
            if titled:
                box.add(Piece(0, 0, left - 1, 1, Heading(f"{first.family}:")))
            return box
        if first.grid:
            box = self._squares(first, room, titled or first.offered)
        else:
            box = self._zone_model(first, room, titled or first.offered)
        if first.offered:
            title = Whole(first.note if first.layout == "pile" else first.title)
            box.pieces = [piece for piece in box.pieces if piece.what is not first]
            box.add(Piece(0, 0, box.width, box.height, title, first))
        return box

    def _family(self, zones: Sequence[ZoneModel], room: int) -> Box:
        if not self.scale.families:
            return in_lines(zones, self.brief, room)
        size = self.ladder[getattr(self.scale, zones[0].group)]
        if zones[0].group == "seats" and not any(each.cards or each.offered for each in zones):
            size = max(self.brief, min(size[0], cell_len(zones[-1].title) + 1)), 1
        box = in_columns(
            zones, size if self.scale.families > 1 else (self.brief, 1), room, self.look.die
        )
        if self.scale.families > 1 and len(zones) * (size[0] + 1) > room + 1 >= len(zones) * (
            self.brief + 1
        ):
            box.width = self.width + 1  # smaller cards are better than a second row
        return box

    def _squares(self, zone_model: ZoneModel, room: int, titled: bool) -> Box:
        box, rung = Box(), self.scale.squares
        grid = lay_grid(zone_model, self.squares[rung], room, least=not rung)
        wide = min(room, cell_len(zone_model.title) + NUMBER_ROOM * zone_model.offered)
        above = rung >= _SMALL or zone_model.offered or wide + 1 + grid.width > room
        if titled:
            box.add(Piece(0, 0, wide, 1, zone_model))
        left, top = (0, 0) if not titled else (0, 1) if above else (wide + 1, 0)
        box.inlay(left, top, grid)
        across = min(room - left, max(grid.width, 30))
        box.inlay(left, box.height, lay_attachments(zone_model, self.ladder[2], across))
        return box

    def _size(self, zone_model: ZoneModel, rung: int) -> tuple[int, int]:
        """Dice that lie among themselves take no more room than they need."""
        (width, height), cards = self.ladder[rung], zone_model.cards
        if not (cards and all(is_seen(card) and die_value(self.look, card) for card in cards)):
            return width, height
        least, lines = _DICE[max(lines for lines in _DICE if lines <= height)]
        words = [die_value(self.look, card) for card in cards]
        words += [next(item.captions(self.look.die)) for item in zone_model.items]
        return max(least, min(width, max(map(cell_len, words)) + 3)), lines

    def _zone_model(self, zone_model: ZoneModel, room: int, titled: bool) -> Box:
        rung = {"tops": 2, "backs": min(_SMALL, self.scale.centre)}.get(zone_model.group)
        rung = getattr(self.scale, zone_model.group) if rung is None else rung
        (width, height), box, left, top = self._size(zone_model, rung), Box(), 0, 0
        gap = int(height > 1 or zone_model.wanted or self.round)
        if titled or zone_model.layout == "pile":
            title = zone_model.note if zone_model.layout == "pile" else zone_model.title
            wide = cell_len(title) + NUMBER_ROOM * zone_model.offered
            box.add(Piece(0, 0, min(room, wide), 1, zone_model))
            left, top = (box.width + gap, 0) if height == 1 else (0, 1)
        across = max(1, (room - left + gap) // (width + gap))
        items = list(zone_model.items)
        if zone_model.layout == "two_rows":
            across = max(across, len(items), _USUAL_ROW) if rung else across  # too wide, if need be
            box.width = left + min(across, _USUAL_ROW) * (width + gap) - gap
            box.height = top + (2 if height == 1 else height + _drop(height))
        elif (
            not rung
            and zone_model.group == "seats"
            and not zone_model.wanted
            and len(items) > 2 * across
        ):
            box.add(Piece(left, 0, width, 1, f" +{len(items) - across + 1}", zone_model))
            left, items = left + width + gap, items[len(items) - across + 1 :]
        if not items and zone_model.layout != "two_rows":
            items = [Item((), None)]
        across = math.ceil(len(items) / math.ceil(len(items) / across)) if items else across
        for start in range(0, len(items), across):
            y = box.height if start else top
            for column, item in enumerate(items[start : start + across]):
                low = zone_model.layout == "two_rows" and item.card and not item.card["face_up"]
                spelled = zone_model.layout != "two_rows"
                caption = caption_of(self.look, item)
                captioned = bool(caption) and spelled and not self._on_edge(item, width, height)
                x, down = left + column * (width + gap), y + _drop(height) * bool(low)
                box.add(Piece(x, down, width, height, item, zone_model, captioned))
                for below, attached in enumerate(item.attached, down + height + captioned):
                    box.add(Piece(x, below, width, 1, attached, zone_model, tiled=True))
        return box

    def _on_edge(self, item: Item, width: int, height: int) -> bool:
        """Whether the caption fits on the card, and needs no line of its own."""
        caption = caption_of(self.look, item)
        taken = is_seen(card := item.card or {}) and lower_edge(
            parts_of(self.look, card), width, height
        )
        fits = cell_len(caption) <= width - 2 and not taken
        return fits and not self.round if height > 1 else on_back(item, caption, width)


def caption_of(look: Look, item: Item, room: int | None = None) -> str:
    """What is noted on a card: in full, or as much shorter as the room asks."""
    ways = item.captions(look.die * is_seen(item.card or {}))
    full = next(ways)
    if room is None or cell_len(full) <= room:
        return full
    return next((words for words in ways if cell_len(words) <= room), full)


def on_back(item: Item, caption: str, width: int) -> bool:
    """Whether a card of one line is blank, and has room for its caption."""
    return not is_seen(item.card or {}) and cell_len(caption) <= width - 2


def _drop(height: int) -> int:
    """How much lower a face-down card lies in a play area of two rows."""
    return 1 if height == 1 else max(2, height // 3)
