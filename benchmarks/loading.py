"""How long designers wait: loading, checking, printing, and being refused a file past the limits.

Each figure is the CPU time of a fresh process, the least of `--runs`, start-up included. The
baselines come from the same run: a process that only imports Tabletop, and PyYAML's C loader on the
same file. Generated sets are the base set's cards under new names. In a "varied" set the numbers
differ too, so that almost no two cards share an ability.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import yaml

from tabletop.bundled_data import folder

HEADING = "tabletop: 1\nfor: draft\n"
LAMP = "color: red, value: 1, ability: {gain: 2, per: white, among: neighbors}"
LOAD = "import sys, tabletop; tabletop.load('draft', sys.argv[1:])"
PYYAML = "import sys, yaml; yaml.load(open(sys.argv[1]), yaml.CSafeLoader)"


def measure(runs: int, *arguments: str, status: int = 0, kept: bool = False) -> tuple[float, int]:
    """The least CPU seconds, and the peak megabytes. Each run has an empty cache, unless `kept`."""
    costs = []
    for _ in range(runs + kept):
        cache = {"XDG_CACHE_HOME": os.path.abspath(f"cache-{0 if kept else time.time_ns()}")}
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen([sys.executable, *arguments], env=os.environ | cache, **quiet)
        _, ended, usage = os.wait4(process.pid, 0)
        if os.waitstatus_to_exitcode(ended) != status:
            sys.exit(f"{arguments} did not exit with {status}")
        costs.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024))
    return min(costs)


def card_set(count: int, varied: bool = False) -> str:
    base = yaml.safe_load((folder("cards") / "base.yaml").read_text())["cards"]
    name = f"{count}{'-varied' * varied}.yaml"
    with open(name, "w") as file:
        file.write(HEADING + "cards:\n")
        for number in range(count):
            card = base[number % len(base)] | {"name": f"Card {number}", "copies": 1}
            if varied and "gain" in card["ability"]:
                card["ability"] = card["ability"] | {"gain": number}
            line = yaml.dump(card, Dumper=yaml.CSafeDumper, default_flow_style=True, width=999)
            file.write(f"  - {line}")
    return name


def loading(runs: int, most_varied: int) -> None:
    print(f"import alone: {measure(runs, '-c', 'import tabletop')[0]:.2f} s")
    for varied, most in ((False, 10_000), (True, most_varied)):
        times = []
        for count in (most // 10, most):
            name = card_set(count, varied)
            seconds, megabytes = measure(runs, "-c", LOAD, name)
            ratio = seconds / measure(runs, "-c", PYYAML, name)[0]
            print(f"load {name}: {seconds:.2f} s, {megabytes} MB, {ratio:.1f} x PyYAML alone")
            print(f"  again, from the cache: {measure(runs, '-c', LOAD, name, kept=True)[0]:.2f} s")
            times.append(seconds)
        print(f"  ten times the cards: {times[1] / times[0]:.1f} x the time")


def commands(runs: int) -> None:
    for words in (["check"], ["print", "--force"]):
        small = measure(runs, "-m", "tabletop_cli", *words, "base")[0]
        large = measure(runs, "-m", "tabletop_cli", *words, card_set(600))[0]
        print(f"{words[0]} base: {small:.2f} s; 600 cards: {large:.2f} s, {large / small:.1f} x")


def refusals(runs: int) -> None:
    aliases = "".join(f" a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(40))
    ones = f"[{'1,' * 9000}]"
    files = {
        "tiny-values.yaml": ("cards: [", "1,", 5_000_000),
        "too-large.yaml": ("", "#", 11_000_000),
        "too-deep.yaml": ("cards: ", "[", 100_000),
        "too-many-cards.yaml": ("cards:\n", f"- {{name: A, {LAMP}}}\n", 10_001),
        "alias-bomb.yaml": ("notes:\n a0: &a0 [x, x]\n", aliases, 1),
        "many-aliases.yaml": ("notes:\n- &a [x]\n", f"- [{'*a,' * 9000}]\n", 20),
        "late-alias.yaml": (f"notes:\n- &a {ones}\n{f'- {ones}{chr(10)}' * 53}", "- *a\n", 2),
        "too-many-copies.yaml": ("cards:\n", f"- {{name: A, copies: 2, {LAMP}}}\n", 5001),
        "copies.yaml": ("cards:\n", "- {name: A, color: red, value: 1, copies: 9999999999}\n", 1),
        "too-many-copies.csv": ("name,color,value,copies\n", "A,red,1,2\n", 5001),
        "too-many-rows.csv": ("name,color,value\n", "A,red,1\n", 40_000),
    }
    for name, (start, piece, times) in files.items():
        Path(name).write_text(HEADING * name.endswith(".yaml") + start + piece * times)
        seconds, megabytes = measure(runs, "-m", "tabletop_cli", "check", name, status=1)
        print(f"refuse {name}: {seconds:.2f} s, {megabytes} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--varied", type=int, default=3000, help="cards in the larger varied set")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        loading(given.runs, given.varied)
        commands(given.runs)
        refusals(given.runs)


if __name__ == "__main__":
    main()
