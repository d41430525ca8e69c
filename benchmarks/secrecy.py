"""Hold many generated rulesets to the secrecy property, and count the failures by kind.

Games in which a seat was told the same things must give it the same tensor, imagined world, undo,
hint and bot moves. The smallest ruleset that fails in each way is printed, with the games that
show it. `--first N --rulesets 1` repeats ruleset N.

These games are so small that most of their worlds are replayed from the start, which hides any
fault of the tracer. `--as-if large` turns that off, and `--as-if long` also takes every secret to
have been held for too long to replay.
"""

import argparse
import os
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

import tabletop
from support import secret_rules
from support.told_alike import Effort, Verdict, judge


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--rulesets", type=int, default=200, help="how many to try")
    add("--first", type=int, default=0, help="the seed of the first")
    add("--about", choices=secret_rules.TOPICS, metavar="WORD", help="one verb or holder for all")
    add("--native", type=int, default=10, metavar="N", help="compile every Nth; 0 for none")
    add("--pairs", type=int, default=Effort.pairs, help="pairs of games to compare in each")
    add("--thinking", type=int, default=Effort.thinking, help="pairs for bots to think about")
    add("--as-if", choices=("large", "long"), help="imagine worlds as in such a game")
    add("--write", type=Path, metavar="FOLDER", help="keep the failing rulesets here")
    add("--brief", action="store_true", help="print only the counts")
    return parser.parse_args()


def attempt(seed, args, folder):
    word, function = secret_rules.topic(seed)
    text = secret_rules.as_yaml(secret_rules.ruleset(seed, (args.about or word, function)))
    path = folder / f"{seed}.yaml"
    path.write_text(text, "utf-8")
    backends = ("python", "native") if args.native and seed % args.native == 0 else ("python",)
    try:
        return judge(path, Effort(pairs=args.pairs, thinking=args.thinking, backends=backends))
    except (tabletop.LoadError, tabletop.PlayError) as error:
        return Verdict(text, {"the ruleset itself": str(error)})


def write(folder, seed, verdict):
    """The ruleset, with its failures as comments."""
    lines = "\n".join(verdict.failures.values()).splitlines()
    folder.mkdir(parents=True, exist_ok=True)
    text = verdict.rules + "".join(f"# {line}\n" for line in lines)
    (folder / f"{seed}.yaml").write_text(text, "utf-8")


def main():
    args = arguments()
    os.environ.setdefault("TABLETOP_GAME_CACHE", "off")  # each is loaded only once
    os.environ.setdefault("TABLETOP_TRAINING", "0.004")  # a weak policy would show a leak as well
    if args.as_if:
        from tabletop.engine import imagining  # the first release, which can be tried too, has none

        imagining.FEW_CARDS = 0
        imagining.SHORT = -1 if args.as_if == "long" else imagining.SHORT
    failed, by_kind, compared = {}, defaultdict(list), Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(args.first, args.first + args.rulesets):
            verdict = attempt(seed, args, Path(folder))
            compared += verdict.compared
            for kind in verdict.failures:
                failed[seed] = verdict
                by_kind[kind].append(seed)
            if verdict.failures and args.write:
                write(args.write, seed, verdict)
    for kind, seeds in {} if args.brief else by_kind.items():
        smallest = failed[min(seeds, key=lambda seed: len(failed[seed].rules))]
        print(f"--- The smallest for: {kind}\n{smallest.rules}{smallest.failures[kind]}\n")
    print("Compared:", ", ".join(f"{kind} {count}" for kind, count in sorted(compared.items())))
    print(f"{len(failed)} of {args.rulesets} rulesets fail.")
    for kind, seeds in sorted(by_kind.items(), key=lambda entry: -len(entry[1])):
        print(f"{len(seeds):5}  {kind}: {' '.join(map(str, seeds[:15]))}")
    return 1 if failed or not compared else 0


if __name__ == "__main__":
    sys.exit(main())
