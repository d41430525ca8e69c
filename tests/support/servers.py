"""Servers and plain clients for the tests. All of them are on 127.0.0.1."""

import json
import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tabletop.server import startup
from tabletop.server.catalog import Catalog, CatalogEntry
from tabletop.server.context import Settings
from tabletop.server.middleware import Address
from tabletop.server.registry import Registry

PATIENCE = 60


class Site:
    """A running server, as a visitor meets it."""

    def __init__(self, port):
        self.port, self.url = port, f"http://127.0.0.1:{port}/"
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=PATIENCE, verify=False)
        self.clients, self.reports = [], []

    def ask_for_table(self, game, others=("human",), name="Ann", **more):
        return self.http.post(
            "api/tables", json={"game": game, "name": name, "others": others, **more}
        )

    def visit(self, table, token=""):
        self.clients.append(Client(self.port, table, token))
        return self.clients[-1]

    def gather(self, game, others=("human",), **more):
        """Set a table and seat all its people."""
        answer = self.ask_for_table(game, others, **more)
        assert answer.status_code == 201, answer.text
        people = [self.visit(**answer.json())]
        for name in ["Bob", "Cy", "Di", "Ed", "Flo"][: list(others).count("human")]:
            people.append(self.visit(people[0].table).sit(name))
        return people

    def deal(self, game, others=("human",), **more):
        people = self.gather(game, others, **more)
        if len(people) > 1:
            people[0].send(type="deal")
        for person in people:
            person.until("view")
        return people

    def close(self):
        for client in self.clients:
            client.socket.close()
        self.http.close()


class Client:
    """A page with no screen. `heard` has the text of every message that it has read."""

    def __init__(self, port, table, token):
        self.table, self.token, self.heard, self.last = table, token, [], {}
        address = f"ws://127.0.0.1:{port}/api/tables/{table}/socket"
        self.socket = connect(
            address, proxy=None, max_size=None, max_queue=None, close_timeout=1
        ).__enter__()
        self.send(token=token)

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def until(self, *kinds):
        """Read up to the next message of one of these kinds."""
        while True:
            self.heard.append(self.socket.recv(PATIENCE))
            message = json.loads(self.heard[-1])
            self.last[message["type"]] = message
            if message["type"] in kinds:
                return message

    def catch_up(self):
        """Read all that is on its way: a refusal comes only when the table is at rest."""
        self.send(type="move", turn=-1, key="")
        while self.until("refused").get("turn", -1) != -1:
            pass
        self.heard.pop()
        return self

    def sit(self, name):
        self.send(type="sit", name=name)
        self.token = self.until("seated")["token"]
        return self

    @property
    def view(self):
        return self.last["view"]["view"]

    @property
    def moves(self):
        return self.last["view"]["moves"]

    def move(self, index=0, **more):
        self.send(type="move", turn=self.last["view"]["turn"], key=self.moves[index]["key"], **more)

    def play(self, index=0, **more):
        """Make a move, and return the server's answer."""
        self.move(index, **more)
        return self.until("done", "refused", "closed")


def play_out(people, most=2000):
    """Each plays their first move, until the game is over or `most` moves have been made."""
    for _ in range(most):
        mover = next((person for person in people if person.catch_up().moves), None)
        if mover:
            assert mover.play()["type"] == "done"
        elif people[0].view["result"]:
            break
        else:
            time.sleep(0.05)  # a bot is thinking, and a client that asks more often is cut off
    for person in people:
        person.catch_up()


@contextmanager
def served(data, *games, address=Address(), plugins=(), **settings):  # noqa: B008
    """A server on a thread, with bots that do not dawdle. `address` only sets what it believes."""
    offers = [game if isinstance(game, CatalogEntry) else CatalogEntry(str(game)) for game in games]
    with startup.listen("127.0.0.1", 0) as opened:
        site = Site(opened.getsockname()[1])
        quick = Settings(data, site.reports.append, **{"pace": 0, "interval": 0, **settings})
        site.registry = Registry(Catalog(offers, plugins), quick)
        server = startup.server(site.registry, address, address.url)
        thread = threading.Thread(target=server.run, args=([opened],), daemon=True)
        thread.start()
        try:
            yield site
        finally:
            with suppress(ConnectionClosed):
                site.close()
            server.should_exit = True
            thread.join(PATIENCE)


@contextmanager
def spawned(data, *arguments, port=0):
    """`tabletop serve` itself, in a process that is killed at the end."""
    command = [
        sys.executable,
        "-m",
        "tabletop_cli",
        "serve",
        "--port",
        port,
        "--data",
        data,
        *arguments,
    ]
    with subprocess.Popen([*map(str, command)], stdout=subprocess.PIPE, text=True) as process:
        try:
            site = Site(int(re.search(r":(\d+)/", process.stdout.readline())[1]))
            site.process = process
            yield site
        finally:
            process.kill()
    site.close()
