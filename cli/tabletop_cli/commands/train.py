"""`tabletop train`: the bots teach themselves a game, or go on learning it."""

from __future__ import annotations

import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tabletop.atomic_write import write_atomically
from tabletop.errors import TabletopError, UsageError, printable
from tabletop.phrases import counted
from tabletop.processors import processors
from tabletop.system_errors import reason
from tabletop_cli import options, simulation_runs
from tabletop_cli.learning_curve import curve_of
from tabletop_cli.progress_bars import training_progress
from tabletop_cli.trap_warning import warn_of_traps

if TYPE_CHECKING:
    from tabletop.bots.learning.policy import Policy
    from tabletop.bots.learning.school import School

Effort = Annotated[
    float,
    typer.Option("--effort", help="How long, in first trainings; 0 only if none was done."),
]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", min=1, max=256, help="How many threads.", show_default="every core"),
]
Fresh = Annotated[bool, typer.Option("--fresh", help="Start from nothing.")]
Source = Annotated[
    Path | None, typer.Option("--from", metavar="FILE", help="Start from this policy file.")
]
Output = Annotated[
    Path | None, typer.Option("--output", metavar="FILE", help="Write the policy to a file too.")
]
MOST_EFFORT = 100_000


def command(
    game: options.GameName,
    effort: Effort = 4,
    players: options.Players = None,
    seed: options.Seed = None,
    jobs: Jobs = None,
    fresh: Fresh = False,
    source: Source = None,
    output: Output = None,
    force: options.Force = False,
    cards: options.Cards = None,
    option: options.Options = None,
    preset: options.Preset = None,
    plugins: options.Plugins = None,
    as_json: options.AsJson = False,
) -> None:
    """Have the bots practise a game for longer, and show how they improve."""
    from tabletop.backends.c import Unavailable
    from tabletop.bots.learning.school import School

    if not 0 <= effort <= MOST_EFFORT:
        raise UsageError(f"--effort is from 0 to {MOST_EFFORT:,}, not {effort}")
    if fresh and source:
        raise UsageError("--fresh starts from nothing and --from from a file; give one of them")
    if output:
        options.refuse_to_replace(output, force)
    loaded = options.load(game, cards, option, plugins, preset)
    warn_of_traps(loaded)
    school = School(loaded, len(options.seating(loaded, None, players, "", "")))
    began, interrupted = time.perf_counter(), False
    try:
        policy = _enrolled(school, effort, fresh, source, (seed or 0) % 2**64)
    except Unavailable as error:
        raise TabletopError(f"the bots cannot train here, as {error}") from None
    try:
        with training_progress(loaded) as show:
            school.train(policy, jobs or processors(), show)
    except KeyboardInterrupt:
        interrupted = True
    if output:
        write_atomically(output, school.to_bytes(policy))
    _print(school, policy, time.perf_counter() - began, interrupted, as_json)
    if interrupted:
        print("interrupted; what was learned is kept", file=sys.stderr)
        raise typer.Exit(simulation_runs.INTERRUPTED)


def _enrolled(school: School, effort: float, fresh: bool, source: Path | None, seed: int) -> Policy:
    """The policy to train: one that has learned this very game needs no more if none is asked."""
    own = earlier = None
    if source:
        earlier, is_own = _read(school, source)
        own = earlier if is_own else None
    elif not fresh:
        own = school.kept()
        earlier = own or school.forebear()
    if own and not effort:
        return own
    return school.enrol(effort or school.first_effort(earlier), earlier, seed)


def _read(school: School, path: Path) -> tuple[Policy | None, bool]:
    """A file's policy, unless it is of no use; and whether it is for this game as it is now."""
    from tabletop.bots.learning.policy_files import MOST_BYTES, Stale, Unreadable

    try:
        if path.exists() and not path.is_file():
            raise TabletopError(f"cannot read {path}: it is not an ordinary file")
        with path.open("rb") as file:
            stored = school.from_bytes(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise TabletopError(f"cannot read {path}: {reason(error)}") from None
    except Stale as error:
        print(printable(f"note: {path} is trained again, as {error}"), file=sys.stderr)
        return None, False
    except Unreadable as error:
        raise TabletopError(
            f"cannot use {path}: {error}; leave out --from to train without it"
        ) from None
    if stored.key != school.key:
        was = f"{stored.name}, {counted(stored.players, 'player')}"
        note = f"note: {path} is for other rules, cards or players ({was}), so it is only a start"
        print(printable(note), file=sys.stderr)
        return stored.policy.without_history(), False
    return stored.policy, True


def _print(school: School, policy: Policy, seconds: float, cut: bool, as_json: bool) -> None:
    name, players = school.game.name, school.players
    if as_json:
        about = {"tabletop_training": 1, "game": name, "players": players, "games": policy.games}
        run = {"seed": policy.seed, "seconds": seconds, "interrupted": cut}
        return options.print_json(about | run | {"curve": [p._asdict() for p in policy.curve]})
    games = f"{policy.games:,} games of practice so far"
    print(printable(f"{name}, {counted(players, 'player')}: {games}; this took {seconds:.1f} s"))
    if policy.curve:
        print(f"\n{curve_of(policy.curve, alone=not any(school.payoffs.rivals))}")
