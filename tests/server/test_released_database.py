"""A database from each released version opens, and its game goes on. Never rewrite those files."""

import gzip
import json
from pathlib import Path

import pytest

from support.servers import served

RELEASED = sorted((Path(__file__).parents[1] / "stored").glob("server-*"))


@pytest.mark.parametrize("folder", RELEASED, ids=lambda folder: folder.name)
def test_each_player_finds_their_seat_and_their_moves(folder, tmp_path):
    database = gzip.decompress((folder / "tables.sqlite.gz").read_bytes())
    (tmp_path / "tables.sqlite").write_bytes(database)
    seats = json.loads((folder / "seats.json").read_text())
    with served(tmp_path) as site:
        people = [site.visit(seat["table"], seat["token"]) for seat in seats]
        for seat, person in zip(seats, people, strict=True):
            assert person.until("view")["turn"] == seat["turn"]
            assert [move["label"] for move in person.moves] == seat["moves"]
        assert next(person for person in people if person.moves).play()["type"] == "done"
