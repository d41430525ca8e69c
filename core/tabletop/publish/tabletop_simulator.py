"""A Tabletop Simulator saved object: a deck in JSON, and the sheets that its faces are cut from."""

from __future__ import annotations

import json
import math
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tabletop.card_design import Design
from tabletop.extras import require
from tabletop.faces import Look, card_of, spoken
from tabletop.faces.card_content import written
from tabletop.publish.output_files import Edition, slug
from tabletop.publish.pdf_drawing import in_print
from tabletop.publish.png_images import png, rendered
from tabletop.publish.sizes import card_size

if TYPE_CHECKING:
    from PIL.Image import Image

_COLUMNS, _ROWS = 10, 7
_FACES = _COLUMNS * _ROWS - 1  # the last slot is what others see of a card in a hand
_PIXELS = 400  # keeps a full sheet within 4096 each way, even for poker cards
_TYPES = {"card": 0, "disc": 4}  # the format's numbers for a rounded rectangle and a circle


def saved_object(
    title: str,
    look: Look,
    designs: Sequence[Design],
    *,
    location: str | Path,
    size: str = "poker",
    stem: str | None = None,
) -> Edition:
    """Make the saved object (the main file), its thumbnail, its sheets and its back.

    The object names its images in full, so `location` is where they will be: the folder given
    to `save`, which works on this computer alone, or the web address that they are uploaded to.
    The files are named after `stem`, or else the title.
    """
    designs, name, extent = in_print(designs), stem or slug(title), card_size(size, look)
    pixels = min(_PIXELS, int(4096 / _ROWS * extent[0] / extent[1]))
    images, warnings = rendered(title, look, [None, *designs], extent, pixels)
    back = next(images)
    files = dict.fromkeys((f"{name}.png", f"{name}-back.png"), png(back))
    sheets: dict[int, dict[str, Any]] = {}
    for number in range(1, math.ceil(len(designs) / _FACES) + 1):
        sheet, columns, rows = _sheet(list(islice(images, _FACES)), back)
        files[f"{name}-sheet-{number}.png"] = png(sheet)
        sheets[number] = {
            "FaceURL": _address(location, f"{name}-sheet-{number}.png"),
            "BackURL": _address(location, f"{name}-back.png"),
            "NumWidth": columns,
            "NumHeight": rows,
            "BackIsHidden": True,
            "UniqueBack": False,
            "Type": _TYPES[look.outline],
        }
    save = {"SaveName": written(title), "ObjectStates": [_deck(title, look, designs, sheets)]}
    return Edition({f"{name}.json": json.dumps(save, indent=2).encode(), **files}, warnings)


def _address(location: str | Path, file: str) -> str:
    if isinstance(location, str) and "://" in location:
        return f"{location.rstrip('/')}/{file}"
    # Not percent-encoded: this is the form that the simulator writes for a local file.
    return "file:///" + (Path(location).resolve() / file).as_posix().lstrip("/")


def _sheet(faces: list[Image], back: Image) -> tuple[Image, int, int]:
    columns = min(_COLUMNS, max(2, math.ceil((len(faces) + 1) / 2)))
    rows = max(2, math.ceil((len(faces) + 1) / columns))
    width, height = back.size
    sheet: Image = require("PIL.Image", "print").new("RGB", (columns * width, rows * height))
    for slot, image in (*enumerate(faces), (columns * rows - 1, back)):
        sheet.paste(image, (slot % columns * width, slot // columns * height))
    return sheet, columns, rows


def _deck(
    title: str, look: Look, designs: list[Design], sheets: dict[int, dict[str, Any]]
) -> dict[str, Any]:
    cards = []
    for index, design in enumerate(designs):
        number, slot = index // _FACES + 1, index % _FACES
        card = _thing("Card", design.name, spoken(look, card_of(design)))
        card |= {"CardID": 100 * number + slot, "CustomDeck": {number: sheets[number]}}
        cards += [card | {"Hands": True}] * design.copies
    if len(cards) == 1:  # a deck is at least two cards
        return cards[0]
    return _thing("DeckCustom", title, "") | {
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": sheets,
        "ContainedObjects": cards,
    }


def _thing(kind: str, name: str, description: str) -> dict[str, Any]:
    place = {"posX": 0, "posY": 1, "posZ": 0}
    face_down = {"rotX": 0, "rotY": 180, "rotZ": 180}
    return {
        "Name": kind,
        "Nickname": written(name),
        "Description": description,
        "Transform": {**place, **face_down, "scaleX": 1, "scaleY": 1, "scaleZ": 1},
        "HideWhenFaceDown": True,
    }
