"""Play many generated rulesets on both back ends, and report any on which they differ.

Each ruleset is about one verb and one function, and every fourth takes no care to avoid errors in
play. Four games of each are compared after every move, and each value of another is checked against
the range that the C back end relies on. A ruleset that fails, crashes or hangs is written out.
`--seed N --rulesets 1` repeats ruleset N.
"""

import argparse
import faulthandler
import multiprocessing
import os
import shutil
import sys
import tempfile
import traceback
from collections import Counter
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support import random_rules
from support.generated_games import try_ruleset
from support.sanitizers import sanitizer_settings

PATIENCE = 300  # seconds for one ruleset


def attempt(seed, path):
    """In a worker: the trial of one ruleset, or what went wrong."""
    rules = random_rules.ruleset(seed, random_rules.topic(seed), risky=seed % 4 == 3)
    path.unlink(missing_ok=True)
    faulthandler.enable()
    faulthandler.dump_traceback_later(PATIENCE, exit=True)
    try:
        return try_ruleset(rules, path)
    except Exception:
        return traceback.format_exc(limit=-3)
    finally:
        faulthandler.cancel_dump_traceback_later()


def outcomes(seeds, path):
    """Try each ruleset in another process, which is replaced if C brings it down."""
    pending = list(seeds)
    while pending:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as worker:
            try:
                while pending:
                    seed = pending.pop(0)
                    yield seed, worker.submit(attempt, seed, path).result()
            except BrokenProcessPool:
                yield seed, "It crashed or hung.\n"


def report(trials, failures):
    games = [game for trial in trials for game in trial.games]
    problems = Counter(game.problem.message for game in games if game.problem)
    words, ran = random_rules.all_words(), set().union(*(trial.words for trial in trials))
    counts = {
        "rulesets": len(trials) + failures,
        "  that disagreed or crashed": failures,
        "  that really played": sum(trial.really_played for trial in trials),
        "games": len(games),
        "  that finished": sum(game.finished for game in games),
        "  that failed alike": problems.total(),
        **{f"    {message}": count for message, count in problems.most_common()},
        "moves": sum(game.moves for game in games),
        "  with an alternative": sum(game.choices for game in games),
        "values within their range": sum(trial.values for trial in trials),
        f"words that ran, of {len(words)}": len(words & ran),
        "CPU seconds": round(sum(os.times()[:4])),
    }
    for name, count in counts.items():
        print(f"{name[:64]:64} {count:>12,}")
    if words - ran:
        print("never ran:", ", ".join(sorted(words - ran)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rulesets", type=int, default=200, help="how many (200)")
    parser.add_argument("--seed", type=int, default=0, help="the number of the first (0)")
    parser.add_argument("--sanitize", action="store_true", help="run under ASan and UBSan")
    parser.add_argument("--out", type=Path, default=Path(), help="the folder for those that fail")
    args = parser.parse_args()
    if args.sanitize:
        os.environ.update(sanitizer_settings() or parser.error("this needs GCC's sanitizers"))
    trials, failures = [], 0
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch  # or these would push real games out of the cache
        path = Path(scratch, "generated.yaml")
        for seed, outcome in outcomes(range(args.seed, args.seed + args.rulesets), path):
            if not isinstance(outcome, str):
                trials.append(outcome)
                continue
            failures += 1
            print(f"Ruleset {seed}: {outcome[-2000:]}", end="", flush=True)
            if path.exists():
                args.out.mkdir(parents=True, exist_ok=True)
                print(f"It is in {shutil.move(path, args.out / f'disagreement-{seed}.yaml')}\n")
    report(trials, failures)
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
