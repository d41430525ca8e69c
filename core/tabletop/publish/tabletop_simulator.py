"""A Tabletop Simulator saved object: a deck in JSON, and the sheets that its faces are cut from."""

from __future__ import annotations

import json
import math
from collections.abc import Sequence
from itertools import count, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tabletop.card_design import Design
from tabletop.errors import Problem
from tabletop.extras import require
from tabletop.faces import Look, card_of, spoken
from tabletop.faces.card_content import written
from tabletop.publish.card_pages import in_print
from tabletop.publish.output_files import Edition, slug
from tabletop.publish.png_images import backs_of, deck_of, png, rendered
from tabletop.publish.sizes import cut_of

if TYPE_CHECKING:
    from PIL.Image import Image

_COLUMNS, _ROWS = 10, 7
_FACES = _COLUMNS * _ROWS - 1  # the last slot is what others see of a card in a hand
_PIXELS = 400  # keeps a full sheet within 4096 each way, even for poker cards
_APART = 4  # between decks, on the simulator's table
_TYPES = {"card": 0, "disc": 4}  # the format's numbers for a rounded rectangle and a circle


def saved_object(
    title: str,
    look: Look,
    designs: Sequence[Design],
    *,
    location: str | Path,
    size: str | None = None,
    stem: str | None = None,
) -> Edition:
    """Make the saved object (the main file), its thumbnail, its sheets and its back.

    The object names its images in full, so `location` is where they will be: the folder given
    to `save`, which works on this computer alone, or the web address that they are uploaded to.
    The files are named after `stem`, or else the title.
    """
    designs, name = in_print(designs), stem or slug(title)
    files: dict[str, bytes] = {}
    decks, warnings, sheets = [], list[Problem](), count(1)
    for back_name, first in backs_of(look, designs).items():
        own = [design for design in designs if deck_of(look, design) == deck_of(look, first)]
        (width, height), outline = cut_of(look, first, size)
        pixels = min(_PIXELS, int(4096 / _ROWS * width / height))
        sides = [(first, True), *((design, False) for design in own)]
        images, problems = rendered(title, look, sides, size, pixels)
        back, back_file, described = next(images), f"{name}-{back_name}.png", {}
        files |= {f"{name}.png": files.get(f"{name}.png") or png(back), back_file: png(back)}
        for number in islice(sheets, math.ceil(len(own) / _FACES)):
            sheet, columns, rows = _sheet(list(islice(images, _FACES)), back)
            files[f"{name}-sheet-{number}.png"] = png(sheet)
            described[number] = {
                "FaceURL": _address(location, f"{name}-sheet-{number}.png"),
                "BackURL": _address(location, back_file),
                "NumWidth": columns,
                "NumHeight": rows,
                "BackIsHidden": True,
                "UniqueBack": False,
                "Type": _TYPES[outline],
            }
        decks.append(_deck(title, look, own, described))
        decks[-1]["Transform"] = decks[-1]["Transform"] | {"posX": _APART * (len(decks) - 1)}
        warnings += problems
    save = json.dumps({"SaveName": written(title), "ObjectStates": decks}, indent=2)
    return Edition({f"{name}.json": save.encode(), **files}, tuple(dict.fromkeys(warnings)))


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
        number, slot = index // _FACES + min(sheets), index % _FACES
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
