"""Where the zones of a family lie: as columns side by side, or in lines if those are too tall."""

from __future__ import annotations

from collections.abc import Sequence

from rich.cells import cell_len

from tabletop.present.view_model import Item, ZoneModel
from tabletop_cli.terminal.boxes import NUMBER_ROOM, Box, Heading, Piece, Whole


def in_columns(family: Sequence[ZoneModel], size: tuple[int, int], room: int, die: str) -> Box:
    """Each zone fanned downward under its name. Only its last card is more than a line."""
    width, height = size
    headed = max(cell_len(_short(each)) + NUMBER_ROOM * each.offered for each in family)
    pitch = max(width, min(headed, 14)) + 1
    across = max(1, (room + (height == 1)) // pitch)
    box, top = Box(), 0
    for at, zone_model in enumerate(family):
        top = top if at % across else box.height
        x, y = (height > 1) + at % across * pitch, top + 1
        items = zone_model.items or (Item((), None),)
        for item in items:
            tall = height if item is items[-1] and not _is_a_run_of_backs(item) else 1
            marked = "marks" in (item.card or {}) and any(item.captions(die))
            out = int(tall == 1 and height > 1)  # a line begins with a column for the cursor
            tiled = tall == 1 or marked
            box.add(Piece(x - out, y, width + out, tall, item, zone_model, tiled=tiled))
            y += tall
            for attached in item.attached:
                box.add(Piece(x, y, width, 1, attached, zone_model, tiled=True))
                y += 1
        roomy = all(cell_len(_long(z)) + NUMBER_ROOM * z.offered < pitch for z in family)
        words = _long(zone_model) if roomy else _short(zone_model)
        words = " " * (height == 1 and not zone_model.offered) + words
        _head(box, Piece(x, top, pitch - zone_model.offered, y - top, Heading(words), zone_model))
    return box


def in_lines(family: Sequence[ZoneModel], width: int, room: int) -> Box:
    """Each zone after its name, as many to a line as fit. A card is `width` columns."""
    box, x, y = Box(), 0, 0
    for zone_model in family:
        words = _short(zone_model)
        name = min(room, cell_len(words) + NUMBER_ROOM * zone_model.offered)
        items = [each for item in zone_model.items for each in (item, *item.attached)]
        if x and x + name + max(2, len(items) * width) > room:
            x, y = 0, y + 1
        start, first, x = x, y, x + name
        for item in items:
            if x + width > room and x > start + name:
                x, y = start + name, y + 1
            box.add(Piece(x, y, width, 1, item, zone_model, tiled=True))
            x += width
        if not items:
            box.add(Piece(x, y, 2, 1, Heading(" ·"), zone_model))
            x += 2
        wide = x - start if y == first else room - start
        _head(box, Piece(start, first, wide, 1, Heading(words), zone_model), name)
        x += 2
    return box


def _head(box: Box, piece: Piece, name: int | None = None) -> None:
    assert piece.zone_model and isinstance(piece.what, Heading)
    if piece.zone_model.offered:
        box.add(piece._replace(what=Whole(piece.what.words)))
    else:
        wide = name or min(piece.width, cell_len(piece.what.words))
        box.add(piece._replace(width=wide, height=1))


def _is_a_run_of_backs(item: Item) -> bool:
    return len(item.places) > 1


def _short(zone_model: ZoneModel) -> str:
    return zone_model.member + _count(zone_model)


def _long(zone_model: ZoneModel) -> str:
    numbered = zone_model.member.isdigit()
    return (zone_model.title if numbered else zone_model.member) + _count(zone_model)


def _count(zone_model: ZoneModel) -> str:
    count = len(zone_model.cards)
    return f" ×{count}" if zone_model.layout == "pile" and count > 1 else ""
