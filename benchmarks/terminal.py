"""How long a player waits at the terminal: for the first prompt, and from a key to its drawing.

The real command runs on a pseudo-terminal, with bytecode, the checked game and the compiled game
cached by a first run. The first prompt is the least time of `--runs` from starting the process
until the question is written; its baseline, run in turn with it, is a process that only imports
yaml, jsonschema, pluggy, typer and rich. Key to draw is the time from writing a key until the last
byte of the answer. Times are by the wall clock. On Linux the process's CPU time is given too, which
says more on a busy machine.
"""

from __future__ import annotations

import argparse
import os
import pty
import select
import statistics
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import tabletop
from tabletop.backends import c as native
from tabletop.match.saves import write_save

PLAY = ("-m", "tabletop_cli", "play")
IMPORTS = "import yaml, jsonschema, pluggy, typer, rich; print('ready', flush=True); input()"
UNCACHED = {"TABLETOP_GAME_CACHE": "off"}
RIGHT, DOWN, ENTER = b"\x1b[C", b"\x1b[B", b"\r"


class Terminal:
    def __init__(self, keyboard: int, pid: int) -> None:
        self.keyboard, self.pid = keyboard, pid

    def until(self, words: str) -> None:
        seen = b""
        while words.encode() not in seen:
            if not select.select([self.keyboard], [], [], 60)[0]:
                sys.exit(f"{words!r} never came")
            seen += os.read(self.keyboard, 65536)

    def settle(self, first: float = 0.1) -> float:
        """Read until it is quiet, and return the time of the last byte."""
        last, wait = time.perf_counter(), first
        while select.select([self.keyboard], [], [], wait)[0]:
            os.read(self.keyboard, 65536)
            last, wait = time.perf_counter(), 0.03
        return last

    def cpu(self) -> float:
        """The CPU seconds of the main thread so far."""
        account = Path(f"/proc/{self.pid}/schedstat")
        return int(account.read_text().split()[0]) / 1e9 if account.exists() else float("nan")


@contextmanager
def terminal(
    *arguments: str, size: tuple[int, int] = (80, 24), **settings: str
) -> Iterator[Terminal]:
    keyboard, screen = pty.openpty()
    termios.tcsetwinsize(screen, size[::-1])
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), screen)
    process = subprocess.Popen([sys.executable, *arguments], env=os.environ | settings, **streams)
    try:
        yield Terminal(keyboard, process.pid)
    finally:
        process.kill()
        process.wait()
        os.close(keyboard)
        os.close(screen)


def first_prompt(words: str, arguments: tuple[str, ...], **settings: str) -> tuple[float, float]:
    began = time.perf_counter()
    with terminal(*arguments, **settings) as table:
        table.until(words)
        return time.perf_counter() - began, table.cpu()


def key_to_draw(name: str, table: Terminal, keys: list[bytes]) -> None:
    table.settle(0.5)
    waits, cpu = [], table.cpu()
    for key in keys:
        began = time.perf_counter()
        os.write(table.keyboard, key)
        waits.append(1000 * (table.settle(5) - began))
    each = 1000 * (table.cpu() - cpu) / len(keys)
    median, worst = statistics.median(waits), max(waits)
    print(f"{name:<44} median {median:5.1f} ms   worst {worst:5.1f} ms   CPU {each:5.1f} ms")


def full_table(folder: str) -> str:
    """A save of Inside Out with all 75 discs in sight, and no clock."""
    state = tabletop.load("inside-out", options={"round_seconds": 0}).start(6, 1)
    for _ in range(71 * 6):
        state.play(state.waiting[0], state.moves(state.waiting[0])[-1])
    write_save(path := f"{folder}/full.json", state, ["human"] * 6)
    return path


def seed_that_opens_with(seat: int) -> str:
    game = tabletop.load("draft")
    return str(next(seed for seed in range(99) if game.start(2, seed).waiting == [seat]))


def prompts(runs: int) -> None:
    you, bot = (("draft", "--seed", seed_that_opens_with(seat)) for seat in (0, 1))
    starts = {
        "importing five libraries (baseline)": ("ready", ("-c", IMPORTS), {}),
        "first prompt, plain": ("Offer a card", (*PLAY, *you, "--plain"), {}),
        "  with no cached game": ("Offer a card", (*PLAY, *you, "--plain"), UNCACHED),
        "  after a bot's two moves": ("peek?", (*PLAY, *bot, "--plain"), {}),
        "first prompt, full screen": ("Offer a card", (*PLAY, *you), {}),
    }
    rounds = [
        [
            first_prompt(words, arguments, **settings)
            for words, arguments, settings in starts.values()
        ]
        for _ in range(runs + 1)
    ][1:]
    least = [[min(times) for times in zip(*one, strict=True)] for one in zip(*rounds, strict=True)]
    for name, (wall, cpu) in zip(starts, least, strict=True):
        ratios = f"{wall / least[0][0]:.2f} ×   CPU {cpu:5.3f} s   {cpu / least[0][1]:.2f} ×"
        print(f"{name:<44} {wall:5.3f} s   {ratios}")


def keys(folder: str) -> None:
    you = ("draft", "--seed", seed_that_opens_with(0))
    for size in ((80, 24), (160, 50)):
        with terminal(*PLAY, *you, size=size) as table:
            table.until("Offer a card")
            key_to_draw(f"key to draw, {size[0]}×{size[1]}", table, [RIGHT] * 30)
            key_to_draw("  a move with its save, and its undo", table, [ENTER, b"u"] * 8)
    with terminal(*PLAY, "--resume", full_table(folder)) as table:
        table.until("Press Enter")
        time.sleep(0.5)
        os.write(table.keyboard, ENTER)
        table.until("Hit a disc")
        key_to_draw("key to draw, 6 people and 75 discs", table, [b"s", b"j"] * 15)
    os.environ["TABLETOP_BACKEND"] = "python"  # where a bot holds the interpreter's lock
    seats = ("--seats", "human,search:seconds=600")
    with terminal(*PLAY, "draft", "--seed", seed_that_opens_with(1), *seats) as table:
        table.until("Waiting for")
        key_to_draw("key to draw, while a bot thinks in Python", table, [DOWN] + [RIGHT] * 30)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--only", choices=("prompts", "keys"))
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in ("PYTHONDONTWRITEBYTECODE", "NO_COLOR", "COLUMNS", "LINES"):
            os.environ.pop(name, None)
        os.environ.setdefault("PYTHONPYCACHEPREFIX", f"{folder}/bytecode")
        os.environ.update(XDG_STATE_HOME=folder, TERM="xterm-256color")
        native.choose(tabletop.load("draft"), 2)
        if asked.only != "keys":
            prompts(asked.runs)
        if asked.only != "prompts":
            keys(folder)


if __name__ == "__main__":
    main()
