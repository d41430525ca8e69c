"""Change real saves, checksum recomputed, and report any that neither opens nor is refused.

Each is given to `replay`, `balance --saves` and `play --resume`, whose bots think in C. With each
save, the record of a resampled state is changed, replayed and played on. A crash or a hang ends the
run, and shows where. `--seed N --saves 1` repeats trial N.
"""

import argparse
import faulthandler
import sys
import tempfile
import traceback
from collections import Counter
from functools import partial
from pathlib import Path
from unittest import mock

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support.changed_saves import try_resampled_record, try_save
from tabletop import game_cache
from tabletop_cli.terminal import autosave

PATIENCE = 120  # seconds for one trial


def outcome(trial, seed):
    faulthandler.dump_traceback_later(PATIENCE, exit=True, file=sys.__stderr__)
    try:
        return "opened" if trial(seed) else "refused"
    except Exception:
        print(f"\nseed {seed}: {traceback.format_exc(limit=-4)}", flush=True)
        return "failed"
    finally:
        faulthandler.cancel_dump_traceback_later()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--saves", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    faulthandler.enable()
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.object(autosave, "folder", Path(folder).joinpath),
        # Or the changed rules would crowd the user's own games out of the cache.
        mock.patch.object(game_cache, "folder", lambda: Path(folder, "games")),
    ):
        trials = {
            "saves": partial(try_save, folder=Path(folder)),
            "resampled records": try_resampled_record,
        }
        counts = {kind: Counter() for kind in trials}
        for seed in range(given.seed, given.seed + given.saves):
            if sys.stderr.isatty():
                print(f"seed {seed}", end="\r", file=sys.stderr, flush=True)
            for kind, trial in trials.items():
                counts[kind][outcome(trial, seed)] += 1
    for kind, count in counts.items():
        ends = ", ".join(f"{count[end]:,} {end}" for end in ("opened", "refused", "failed"))
        print(f"{given.saves:,} {kind}: {ends}")
    sys.exit(any(count["failed"] for count in counts.values()))


if __name__ == "__main__":
    main()
