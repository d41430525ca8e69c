"""The browser table under load: `python benchmarks/web.py [--tables N] [--seconds N] [--bots N]`.

Method: `tabletop serve` runs in its own process on 127.0.0.1, with its database in a temporary
folder. This process holds four websockets at each table, and each table plays one move of the
draft a second, at its own offset within the second. A move's delay runs from just before it is
sent until the last of the four clients has the new view, so it includes the commit to disk and
this process's own queue. Meanwhile `--bots` more tables keep three `hard` bots each thinking.
Memory is the peak of the resident sizes of the server and its workers, added up. At the end the
server is killed with SIGKILL, and the moves in its database are compared with those acknowledged.
The baseline is one table alone, on the same server, before the load. With `--picks`, a table makes
one pick a second as the page does, and confirms a gesture when it is complete.
"""

from __future__ import annotations

import argparse
import asyncio
import gc
import json
import random
import resource
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import httpx
import psutil
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

PATIENCE = 60


class Player:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.view: dict[str, Any] = {}

    async def send(self, **message: Any) -> None:
        await self.socket.send(json.dumps(message))

    async def until(self, *kinds: str) -> dict[str, Any]:
        async with asyncio.timeout(PATIENCE):
            while (message := json.loads(await self.socket.recv()))["type"] not in kinds:
                if message["type"] in ("refused", "closed"):
                    raise RuntimeError(message["reason"])
        if message["type"] == "view":
            self.view = message
        return dict(message)

    async def move(self, rng: random.Random) -> None:
        key = rng.choice(self.view["moves"])["key"]
        await self.send(type="move", turn=self.view["turn"], key=key)

    async def pick(self, rng: random.Random) -> bool:
        """Whether that has ended a gesture, which is then sent."""
        turn = self.view["turn"]
        await self.send(type="pick", turn=turn, key=rng.choice(self.view["moves"])["key"])
        answer = await self.until("gesture", "done")
        if answer["type"] == "gesture" and not answer["picks"]["complete"]:
            self.view["moves"] = answer["moves"]
            return False
        if answer["type"] == "gesture":
            await self.send(type="confirm", turn=turn, keys=answer["picks"]["keys"])
            await self.until("done")
        return True


async def set_table(http: httpx.AsyncClient, others: list[str]) -> tuple[str, list[Player]]:
    wish = {"game": "draft", "name": "Player", "others": others}
    table = (await http.post("api/tables", json=wish)).raise_for_status().json()
    address = f"ws://127.0.0.1:{http.base_url.port}/api/tables/{table['table']}/socket"
    players = []
    for seat in range(1 + others.count("human")):
        players.append(player := Player(await connect(address, proxy=None, open_timeout=PATIENCE)))
        await player.send(token="" if seat else table["token"])
        if seat:
            await player.send(type="sit", name="Player")
            await player.until("seated")
    if len(players) > 1:
        await players[0].send(type="deal")
    for player in players:
        await player.until("view")
    return table["table"], players


async def play(
    players: list[Player], start: float, moves: int, rest: float, picks: bool
) -> list[float]:
    """The delay of each move, all of which were acknowledged."""
    rng, delays = random.Random(start), []
    for number in range(moves):
        if not (mover := next((player for player in players if player.view["moves"]), None)):
            break
        await asyncio.sleep(start + number * rest - time.monotonic())
        sent = time.monotonic()
        if not picks:
            await mover.move(rng)
            await mover.until("done")
        elif not await mover.pick(rng):
            continue
        for player in players:
            await player.until("view")
        delays.append(time.monotonic() - sent)
    return delays


async def keep_bots_thinking(player: Player) -> None:
    with suppress(ConnectionClosed, TimeoutError):
        while True:
            if player.view["moves"]:
                await player.move(random.Random(0))
            await player.until("view")


async def watch_memory(server: psutil.Process, sizes: list[int]) -> None:
    while True:
        with suppress(psutil.Error):
            sizes.append(sum(p.memory_info().rss for p in (server, *server.children())))
        await asyncio.sleep(3)


def percentile(delays: list[float], share: float) -> float:
    return 1000 * sorted(delays)[min(len(delays) - 1, int(share * len(delays)))]


async def measure(url: str, server: psutil.Process, given: argparse.Namespace) -> dict[str, int]:
    """Print the figures, and return how many moves were acknowledged at each table."""
    async with httpx.AsyncClient(base_url=url, trust_env=False, timeout=PATIENCE) as http:
        alone = await play(
            (await set_table(http, ["human"] * 3))[1], time.monotonic(), 40, 0.05, given.picks
        )
        tables = dict([await set_table(http, ["human"] * 3) for _ in range(given.tables)])
        lonely = [(await set_table(http, ["hard"] * 3))[1][0] for _ in range(given.bots)]
    sizes: list[int] = []
    beside = [
        asyncio.create_task(job)
        for job in (watch_memory(server, sizes), *map(keep_bots_thinking, lonely))
    ]
    gc.disable()  # a pause of this process would count as the server's
    start, used = time.monotonic() + 1, sum(server.cpu_times()[:2])
    offsets = [start + number / len(tables) for number in range(len(tables))]
    games = (
        play(ps, at, given.seconds, 1, given.picks)
        for ps, at in zip(tables.values(), offsets, strict=True)
    )
    results = await asyncio.gather(*games)
    took, used = time.monotonic() - start, sum(server.cpu_times()[:2]) - used
    for task in beside:
        task.cancel()
    server.kill()
    delays = [delay for result in results for delay in result]
    median, base = percentile(delays, 0.5), percentile(alone, 0.5)
    print(f"{len(tables)} tables of 4, and {given.bots} of bots: {len(delays) / took:.0f} moves/s")
    print(
        f"shown to all, median  {median:7.1f} ms   {median / base:.1f} × one alone ({base:.1f} ms)"
    )
    print(f"shown to all, 99%     {percentile(delays, 0.99):7.1f} ms")
    print(
        f"within 100 ms         {100 * sum(delay <= 0.1 for delay in delays) / len(delays):7.2f} %"
    )
    print(f"server CPU a move     {1000 * used / len(delays):7.2f} ms")
    print(f"memory with workers   {max(sizes) / 1e6:7.0f} MB")
    return {table: len(result) for table, result in zip(tables, results, strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(description="The browser table under load.")
    for name, default in {"tables": 200, "seconds": 30, "bots": 4}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--picks", action="store_true")
    given = parser.parse_args()
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4 * given.tables + 100), hard))
    with tempfile.TemporaryDirectory() as data:
        command = [
            sys.executable,
            "-m",
            "tabletop_cli",
            "serve",
            "draft",
            "--port",
            "0",
            "--data",
            data,
        ]
        command += ["--max-tables", str(given.tables + given.bots + 1)]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as server:
            try:
                assert server.stdout
                url = server.stdout.readline().split()[-1]
                acknowledged = asyncio.run(measure(url, psutil.Process(server.pid), given))
            finally:
                server.kill()
        with closing(sqlite3.connect(Path(data, "tables.sqlite"))) as db:
            stored = dict(db.execute("SELECT table_id, count(*) FROM moves GROUP BY table_id"))
    lost = sum(max(0, count - stored.get(table, 0)) for table, count in acknowledged.items())
    print(f"moves lost            {lost:7} of {sum(acknowledged.values())}")


if __name__ == "__main__":
    main()
