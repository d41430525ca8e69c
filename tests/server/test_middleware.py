"""Host, Origin and the limits. Other names appear only in headers sent to 127.0.0.1."""

import json
import re

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from support import server_games
from support.server_games import written
from support.servers import play_out, served
from tabletop import UsageError
from tabletop.bundled_data import folder
from tabletop.server import limits, startup
from tabletop.server.middleware import Address


@pytest.mark.parametrize(
    ("address", "host", "answered"),
    [
        (Address(), "localhost:8000", True),
        (Address(), "[::1]:8000", True),
        (Address(), "other.example", False),
        (Address(), "localhost.other.example", False),
        (Address(), "localhost@other.example", False),
        (Address(), "192.0.2.7:8000", False),
        (Address(), "", False),
        (Address("0.0.0.0"), "192.0.2.7:8000", True),
        (Address("0.0.0.0"), "other.example", False),
        (Address(url="https://cards.example/play"), "Cards.example", True),
        (Address(url="https://cards.example/play"), "other.example", False),
    ],
)
def test_the_names_that_a_server_answers_to(address, host, answered):
    assert address.answers_to(host) is answered


def test_a_foreign_host_or_origin_is_refused(site):
    assert site.http.get("", headers={"host": "other.example"}).status_code == 400
    table = site.ask_for_table("draft").json()["table"]
    for origin in ("http://other.example", "null", f"http://127.0.0.1:{site.port + 1}"):
        assert site.http.post("api/tables", headers={"origin": origin}).status_code == 403
        with pytest.raises(InvalidStatus, match="403"):
            address = f"ws://127.0.0.1:{site.port}/api/tables/{table}/socket"
            connect(address, origin=origin, proxy=None).__enter__()


def test_behind_a_proxy_invitations_lead_to_its_address(tmp_path):
    address = Address(url="https://cards.example/play/")
    with served(tmp_path, written(tmp_path, server_games.ONE_CARD), address=address) as site:
        site.http.headers["origin"] = "https://cards.example"
        table = site.ask_for_table("small").json()["table"]
        invitation = site.http.get(f"api/tables/{table}/invitation").json()
        assert invitation == {"link": f"https://cards.example/play/?table={table}", "local": False}
    assert startup.links(Address(url="https://cards.example/play"), 80)[1] == address.url
    with pytest.raises(UsageError, match="--url takes"):
        Address(url="cards.example")


def test_every_answer_has_the_policy_and_the_page_needs_nothing_else(site):
    for path in ("", "js/main.js", "api/games", "missing", "api/tables/none/save"):
        policy = site.http.get(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
    assert site.http.get("%2e%2e/pyproject.toml").status_code == 404
    sources = "".join(path.read_text("utf-8") for path in folder("web").rglob("*.*"))
    assert set(re.findall(r"https?://[\w.]+", sources)) == {"http://www.w3.org"}


def test_a_message_that_is_too_long_ends_the_connection(site):
    ann, bob = site.deal("draft")
    ann.socket.send("x" * (limits.MESSAGE_BYTES + 1))
    with pytest.raises(ConnectionClosed, match="1009"):
        ann.until("nothing")
    assert bob.catch_up().view


def test_too_many_messages_end_the_connection(site, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_BURST", 5)
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0)
    (ann,) = site.gather("draft", ["random"])
    for _ in range(6):
        ann.socket.send(json.dumps({"type": "pong", "word": ""}))
    assert "too many messages" in ann.until("closed")["reason"]


def test_an_allowance_comes_back_with_time():
    now = [0.0]
    allowance = limits.RateLimit(2, 3, lambda: now[0])
    assert [allowance.spend() for _ in range(4)] == [True, True, True, False]
    now[0] = 1.0
    assert [allowance.spend() for _ in range(3)] == [True, True, False]


def test_onlookers_cannot_crowd_a_player_out(site, monkeypatch):
    monkeypatch.setattr(limits, "ONLOOKERS", 1)
    ann, _ = site.deal("draft")
    site.visit(ann.table).until("view")
    assert "onlookers" in site.visit(ann.table).until("closed", "view")["reason"]
    assert site.visit(ann.table, ann.token).until("closed", "view")["type"] == "view"


def test_a_full_server_has_room_again_when_a_game_ends(tmp_path):
    with served(tmp_path, written(tmp_path, server_games.ONE_CARD), most_tables=1) as site:
        people = site.deal("small")
        refused = site.ask_for_table("small")
        assert refused.status_code == 503 and "server is full" in refused.json()["reason"]
        play_out(people)
        assert site.ask_for_table("small").status_code == 201
