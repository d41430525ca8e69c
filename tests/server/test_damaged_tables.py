"""A stored table is checked as a save is."""

import asyncio
import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tabletop.server.database import Database, DatabaseError

RELEASED = Path(__file__).parents[1] / "stored" / "server-1"
TABLE = json.loads((RELEASED / "seats.json").read_text())[0]["table"]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ("chairs = json_set(chairs, '$[1].player', 'search:seconds=9999')", '"chairs"'),
        ("chairs = json_set(chairs, '$[1].digest', 'é')", '"chairs"'),
        ("chairs = json_remove(chairs, '$[1]')", '"chairs"'),
        ("choice = '{}'", '"choice"'),
        ("rematch = '../x'", '"rematch"'),
        ("deal = json_set(deal, '$.start.seed', 1.5)", '"start.seed"'),
        ("deal = json_set(deal, '$.start.chance', json('true'))", "not start from a deal"),
        ("deal = json_set(deal, '$.start.world', 1)", "not start from a deal"),
        ("deal = json_set(deal, '$.moves', 1)", '"deal.moves"'),
    ],
)
def test_a_damaged_table_is_refused_with_the_part_at_fault(tmp_path, change, fault):
    path = tmp_path / "tables.sqlite"
    path.write_bytes(gzip.decompress((RELEASED / "tables.sqlite.gz").read_bytes()))
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(f"UPDATE tables SET {change}")
    with closing(Database(path)) as database, pytest.raises(DatabaseError) as caught:
        asyncio.run(database.find(TABLE))
    assert f"table {TABLE} in {path} is damaged: " in str(caught.value)
    assert fault in str(caught.value)
