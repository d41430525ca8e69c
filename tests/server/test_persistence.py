"""Nothing that was acknowledged is lost."""

import json
import random
import socket
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, suppress

import pytest
from websockets.exceptions import ConnectionClosed

from support import server_games
from support.server_games import written
from support.servers import play_out, served, spawned
from tabletop.server.database import Database, DatabaseError

KILLS = 20
ENDLESS = server_games.ONE_CARD.replace(
    "play: [{choose: 1, from: hand, to: won, by: everyone}]",
    "play:\n  - take_turns: clockwise\n    until: count(deck) == 0\n    do:\n"
    "      - {choose: 1, from: hand, to: deck}\n      - shuffle: deck\n"
    "      - {draw: 1, from: deck, to: hand}",
)


def database(folder):
    return closing(sqlite3.connect(folder / "tables.sqlite", isolation_level=None))


def test_killing_the_server_loses_no_acknowledged_move(tmp_path):
    path, rng = written(tmp_path, ENDLESS), random.Random(8)
    with served(tmp_path, path) as site:
        seats = [(person.table, person.token) for person in site.deal("small")]
    acknowledged, shown = [0, 0], [[], []]
    for _ in range(KILLS + 1):
        with spawned(tmp_path, path) as site:
            people = [site.visit(*seat) for seat in seats]
            for seat, person in enumerate(people):
                message = person.until("view")
                # A move may have been stored in the instant before it would have been acknowledged.
                assert message["turn"] - acknowledged[seat] in (0, 1)
                assert message["log"][: len(shown[seat])] == shown[seat]
                acknowledged[seat] = message["turn"]
            mover = 0 if people[0].moves else 1
            with suppress(ConnectionClosed):
                for number in range(100):
                    if number == 2:
                        threading.Timer(rng.uniform(0, 0.03), site.process.kill).start()
                    assert people[mover].catch_up().play()["type"] == "done"
                    acknowledged[mover] += 1
                    mover = 1 - mover
            shown = [
                [e for text in p.heard for e in json.loads(text).get("log", ())] for p in people
            ]
    assert sum(acknowledged) >= 2 * KILLS


def test_a_move_that_cannot_be_stored_is_neither_acknowledged_nor_shown(tmp_path):
    with served(tmp_path, written(tmp_path, ENDLESS)) as site, database(tmp_path) as db:
        ann, bob = site.deal("small")
        db.execute("CREATE TRIGGER t BEFORE INSERT ON moves BEGIN SELECT RAISE(FAIL, 'full'); END")
        assert "could not be stored" in ann.play()["reason"]
        assert bob.until("view", "closed")["type"] == "closed"
        db.execute("DROP TRIGGER t")
        again = site.visit(ann.table, ann.token)
        assert again.until("view")["view"] == ann.view and again.play()["type"] == "done"


def test_a_table_opens_by_its_stored_chance_whatever_the_generator_does(tmp_path):
    path = written(tmp_path, ENDLESS)
    with served(tmp_path, path) as site:
        ann, bob = site.deal("small")
        site.deal("small")
        play_out([ann, bob], 12)
    with database(tmp_path) as db:
        assert db.execute("SELECT count(*) FROM rules").fetchone() == (1,)
        assert ann.token not in "".join(db.iterdump())
        db.execute("UPDATE tables SET deal = json_set(deal, '$.start.seed', '1')")
    with served(tmp_path, path) as site:
        assert site.visit(ann.table, ann.token).until("view")["view"] == ann.view


def test_a_damaged_table_is_refused_and_an_old_one_is_cleared_away(tmp_path):
    with served(tmp_path, path := written(tmp_path, ENDLESS)) as site:
        play_out(people := site.deal("small"), 2)
    with served(tmp_path, path) as site, database(tmp_path) as db:
        db.execute("UPDATE moves SET key = 'nonsense'")
        assert "cannot be opened" in site.visit(people[0].table).until("closed")["reason"]
        db.execute("UPDATE tables SET touched = touched - 31 * 86400")
        site.deal("small")
        assert "no such table" in site.visit(people[0].table).until("closed")["reason"]
        assert db.execute("SELECT count(*) FROM moves").fetchone() == (0,)


def test_a_newer_or_foreign_database_is_left_alone(tmp_path):
    with database(tmp_path) as db:
        db.execute("PRAGMA user_version = 3")
    (tmp_path / "notes").write_text("not a database, " * 20)
    for name, reason in [("tables.sqlite", "newer Tabletop"), ("notes", "not a database")]:
        before = (tmp_path / name).read_bytes()
        with pytest.raises(DatabaseError, match=reason):
            Database(tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "code", "reason"),
    [
        (["drafts"], 1, 'did you mean "draft"'),
        (["draft", "--players", "9"], 2, "2 to 6 players"),
        (["--option", "adjacency=row"], 2, "need a game"),
        ([], 1, "is in use; give another with --port"),
    ],
)
def test_the_command_says_why_it_cannot_start(tmp_path, arguments, code, reason):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = ["--port", str(taken.getsockname()[1]), "--data", str(tmp_path)]
        command = [sys.executable, "-m", "tabletop_cli", "serve", *port, *arguments]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert (done.returncode, reason in done.stderr) == (code, True), done.stderr
