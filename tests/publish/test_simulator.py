"""The Tabletop Simulator saved object."""

from __future__ import annotations

import io
import json
import os
from dataclasses import replace
from pathlib import Path

from PIL import Image

from support.sample_looks import DISC_LOOK, EVERY_DISC, SUMMIT, TEXT_LOOK
from tabletop.publish import saved_object

FILE_URL = "file:///" if os.name == "nt" else "file://"  # what comes before a full path


def test_75_discs_take_two_sheets_and_each_id_finds_its_face() -> None:
    discs = EVERY_DISC[::8][:75]
    edition = saved_object("Discs", DISC_LOOK, discs, location="https://example.org/discs/")
    (deck,) = json.loads(edition.content)["ObjectStates"]
    assert deck["DeckIDs"] == [*range(100, 169), *range(200, 206)]
    assert deck["CustomDeck"]["2"]["FaceURL"] == "https://example.org/discs/discs-sheet-2.png"
    images = {n: Image.open(io.BytesIO(edition.files[f"discs-sheet-{n}.png"])) for n in (1, 2)}
    assert max(images[1].size) <= 4096
    for disc, card in zip(discs, deck["ContainedObjects"], strict=True):
        number, slot = divmod(card["CardID"], 100)
        sheet = deck["CustomDeck"][str(number)]
        assert sheet["NumWidth"] <= 10 and sheet["NumHeight"] <= 7 and sheet["Type"] == 4
        side = images[number].width // sheet["NumWidth"]
        row, column = divmod(slot, sheet["NumWidth"])
        x, y = column * side + side // 2, row * side + side // 2
        counts = images[number].crop((x - 25, y - 25, x + 25, y + 25)).getcolors(2500) or []
        fill = DISC_LOOK.palette[str(disc.traits["inside_color"])].fill
        assert max(counts)[1] == tuple(bytes.fromhex(fill[1:]))


def test_copies_share_a_slot_and_the_images_are_where_the_object_says(tmp_path: Path) -> None:
    edition = saved_object("My Game", TEXT_LOOK, [replace(SUMMIT, copies=3)], location=tmp_path)
    (deck,) = json.loads(edition.save(tmp_path)[0].read_text())["ObjectStates"]
    assert deck["DeckIDs"] == [100, 100, 100]
    for key in ("FaceURL", "BackURL"):
        assert Path(deck["CustomDeck"]["1"][key].removeprefix(FILE_URL)).is_file()


def test_one_card_is_not_a_deck(tmp_path: Path) -> None:
    edition = saved_object("T", TEXT_LOOK, [SUMMIT], location=tmp_path)
    (card,) = json.loads(edition.content)["ObjectStates"]
    assert (card["Name"], card["CardID"]) == ("Card", 100)
