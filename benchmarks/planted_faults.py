"""How often a balance report names a planted fault first, and how often it cries wolf.

`planted` puts each kind of fault into each game that has room for it, on a card that the seed
chooses: see balancing/faults.py. A run counts if the first card that any finding names is the
planted one, or either of a pair. Cards that were already at fault are mended first.

`sound` reports on the games in balancing/sound, in which every seat and every card is like every
other by symmetry, so that any finding is false. Each run has another seed.

Each report is a fresh `tabletop balance` for two players, with `--quick`, which leaves out the
remedies and the self-test. Its bots start from what they knew of the game before the fault.
With `--checkout`, the reports and games are those of another checkout, run by its `--python`.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from balancing.faults import FAULTS, Bed

from tabletop.disk_cache import cache_folder

HERE = Path(__file__).parent
GAMES = (
    *("draft", "market-day", "kiln", "skirmish", "spell-duel", "picnic", "whispers", "grove"),
    "false-colours",
)
SOUND_GAMES = 500  # in each run


class Case(NamedTuple):
    game: str
    fault: str
    cards: list[str]
    text: str
    path: Path


def report(arguments: argparse.Namespace, path: Path, *flags: object, cache: Path) -> Any:
    command = [arguments.python, "-m", "tabletop_cli", "balance", path, "--players", 2, "--json"]
    command += [*flags, *["--quick"] * (arguments.checkout == HERE.parent)]
    environment = os.environ | {"XDG_CACHE_HOME": str(cache)}
    done = subprocess.run(
        [*map(str, command)], capture_output=True, text=True, env=environment, cwd=path.parent
    )
    if not done.stdout:
        sys.exit(f"this failed: {' '.join(map(str, command))}\n{done.stderr}")
    return json.loads(done.stdout)


def cases(arguments: argparse.Namespace, folder: Path) -> Iterator[Case]:
    for game in arguments.games:
        for ruleset in (arguments.checkout / "rulesets").rglob(f"{game}.yaml"):
            bed = Bed(ruleset, folder / game)
            for fault in arguments.faults:
                if one := bed.plant(fault, random.Random(f"{arguments.seed} {game} {fault}")):
                    yield Case(game, fault, one.cards, one.text, bed.write(one.rules, fault))


def planted(arguments: argparse.Namespace, folder: Path) -> None:
    def named_in(case: Case) -> list[str]:
        with tempfile.TemporaryDirectory() as own:  # so that no run learns from another's fault
            shutil.copytree(cache_folder("").resolve(), Path(own, "tabletop"))
            found = report(arguments, case.path, "--seed", arguments.seed, cache=Path(own))
        case.path.with_suffix(".json").write_text(json.dumps(found))
        return [name for finding in found["findings"] for name in finding["cards"][:1]]

    each, counts = list(cases(arguments, folder)), Counter[str]()
    with ThreadPoolExecutor(2) as pool:
        for case, names in zip(each, pool.map(named_in, each), strict=True):
            places = [at for at, name in enumerate(names) if name in case.cards]
            result = "missed" if not places else "named later" if places[0] else "first"
            counts[result] += 1
            fault = f"{case.fault}: {' + '.join(case.cards)}, {case.text}"
            print(f"{case.game:14}{fault:62}{result:12}{', '.join(names[:3])}", flush=True)
    print(f"Of {len(each)} runs: {', '.join(f'{n} {name}' for name, n in counts.most_common())}.")


def sound(arguments: argparse.Namespace, folder: Path) -> None:
    games = sorted((HERE / "balancing" / "sound").glob("*.yaml"))

    def findings(run: int) -> list[str]:
        flags = "--seed", arguments.seed + run, "--games", SOUND_GAMES
        found = report(arguments, games[run % len(games)], *flags, cache=folder)
        return [f"{found['game']}: {finding['text']}" for finding in found["findings"]]

    with ThreadPoolExecutor(2) as pool:
        alarms = [found[0] for found in pool.map(findings, range(arguments.runs)) if found]
    print(*alarms, f"A finding in {len(alarms)} of {arguments.runs} runs.", sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("planted", "sound"), nargs="?", help="by default both")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", nargs="+", default=GAMES)
    parser.add_argument("--faults", nargs="+", default=FAULTS, choices=FAULTS)
    parser.add_argument("--runs", type=int, default=100, help="on the sound games")
    parser.add_argument("--checkout", type=Path, default=HERE.parent)
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--keep", type=Path, help="a new folder for the games and their reports")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for run in planted, sound:
            if arguments.what in (None, run.__name__):
                run(arguments, arguments.keep or Path(folder))


if __name__ == "__main__":
    main()
