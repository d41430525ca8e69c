"""Printing and the preview: `python benchmarks/printing.py [--cards N] [--art png|jpg]`.

Method: a sheet of N cards, each with a text, icons and a picture of its own (900 by 675 pixels, a
gradient under noise), is printed by `tabletop print` in a new process. Memory is that process's
peak. The peer is Pillow doing nothing but decode the same pictures. The preview's delay runs from
saving a file until its server has the new picture of the first card.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from PIL import Image

TABLETOP = [sys.executable, "-m", "tabletop_cli"]


def write_cards(folder: Path, count: int, suffix: str) -> None:
    rows = ["Name,Type,Cost,Attack,Text,Art"]
    layers = Image.linear_gradient("L").resize((900, 675)), Image.effect_noise((900, 675), 8)
    for n in range(count):
        Image.merge("RGB", (*layers, Image.new("L", (900, 675), n % 256))).rotate(n // 256).save(
            folder / f"{n}.{suffix}", compress_level=1
        )
        text = f"**Haste.** Gain {n} [coin]. " + "Then draw a card. " * (n % 7)
        rows.append(f"Card {n},Type {n % 5},{n % 4} wood,{n % 9},{text},{n}.{suffix}")
    (folder / "cards.csv").write_text("\n".join(rows))


def time_printing(folder: Path, suffix: str) -> None:
    began = time.monotonic()
    process = subprocess.Popen(
        [*TABLETOP, "print", "cards.csv"], cwd=folder, stdout=subprocess.DEVNULL
    )
    _, status, used = os.wait4(process.pid, 0)
    took, began = time.monotonic() - began, time.monotonic()
    assert status == 0
    for path in folder.glob(f"*.{suffix}"):
        Image.open(path).load()
    ratio = took / (time.monotonic() - began)
    print(
        f"print    {took:6.1f} s  {used.ru_maxrss / 1000:5.0f} MB  {ratio:.1f} × decoding the art"
    )


def time_the_preview(folder: Path) -> None:
    subprocess.run(
        [*TABLETOP, "new", "game", "--from", "cards.csv"],
        cwd=folder,
        stdout=subprocess.DEVNULL,
        check=True,
    )
    command = [*TABLETOP, "preview", "cards.yaml"]
    with (
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process,
        ExitStack() as end,
    ):
        end.callback(process.kill)
        assert process.stdout
        url = process.stdout.readline().split()[-1]
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

        def until(is_there: Callable[[dict], object]) -> dict:
            while not is_there(state := json.load(opener.open(f"{url}cards?known=0&first=0"))):
                time.sleep(0.04)
            return state

        edits = [
            ("cards.csv", "Gain 0 ", "Lose 0 "),
            ("cards.yaml", "template: banner", "template: poster"),
        ]
        for name, old, new in edits:
            before = until(lambda state: not state["left"])["cards"][0]["image"]
            (folder / name).write_text((folder / name).read_text().replace(old, new))
            began = time.monotonic()
            until(lambda state, before=before: state["cards"][0]["image"] != before)
            print(f"preview  {time.monotonic() - began:6.2f} s  after saving {name}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Printing and the preview.")
    parser.add_argument("--cards", type=int, default=600)
    parser.add_argument("--art", choices=["jpg", "png"], default="jpg")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        write_cards(Path(folder), given.cards, given.art)
        time_printing(Path(folder), given.art)
        if given.cards <= 1000:
            time_the_preview(Path(folder))


if __name__ == "__main__":
    main()
