"""The lab's options, its workers, and the files that it writes."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tabletop.atomic_write import write_atomically
from tabletop.checksums import fingerprint
from tabletop.errors import TabletopError, UsageError, printable
from tabletop.extras import require
from tabletop.match.saves import write_save
from tabletop_cli import options, simulation_runs
from tabletop_cli.outside_warning import warn_of_outside_sheets
from tabletop_cli.progress_bars import progress

if TYPE_CHECKING:
    from tabletop import Game
    from tabletop.lab.experiments.tally import Tally
    from tabletop.lab.plain_data import Json
    from tabletop.lab.studies.running import Workers

FORMS = (".html", ".csv", ".json")
Form = Callable[["Json"], str]

Games = Annotated[
    int | None,
    typer.Option("--games", min=1, help="How many games in all.", show_default="to suit the game"),
]
Players = Annotated[
    int | None, typer.Option("--players", help="How many play.", show_default="every number")
]
Bots = Annotated[
    str | None,
    typer.Option(
        "--bots",
        metavar="BOT",
        help="The bot in every seat, such as search:iterations=300.",
        show_default="trained",
    ),
]
Seed = Annotated[int, typer.Option("--seed", help="The same seed gives the same result.")]
Scheduler = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Play the games on this Dask cluster."),
]
Outputs = Annotated[
    list[Path] | None,
    typer.Option(
        "--output",
        metavar="FILE",
        help="Also write the report as .html, .csv or .json. Repeatable.",
    ),
]


def need_the_lab() -> None:
    for module in ("numpy", "scipy"):
        require(module, "lab")


def say(text: str) -> None:
    print(printable(text), file=sys.stderr)


@contextmanager
def workers(jobs: int | None, scheduler: str | None) -> Iterator[Workers]:
    from tabletop.lab.studies.running import Workers

    try:
        yield Workers(jobs, scheduler, progress, say)
    except KeyboardInterrupt:
        say("Interrupted. Run the same command again to go on from here.")
        raise typer.Exit(simulation_runs.INTERRUPTED) from None


def check_outputs(paths: Sequence[Path] | None, force: bool) -> None:
    """Before the games, so that a slip does not cost the wait."""
    for path in paths or ():
        if path.suffix.lower() not in FORMS:
            raise UsageError(f"--output takes a file that ends in {', '.join(FORMS)}, not {path}")
        if os.path.isdir(path):
            raise UsageError(f"{path} is a folder; --output takes a file")
        options.refuse_to_replace(path, force)


def deliver(
    report: Json,
    paths: Sequence[Path] | None,
    as_json: bool,
    *,
    summary: Form,
    html: Form,
    csv: Form,
) -> None:
    """Write the report to each file, then print it, even if a file could not be written."""
    forms: dict[str, Form] = {".html": html, ".csv": csv, ".json": _json_text}
    try:
        for path in paths or ():
            write_atomically(path, forms[path.suffix.lower()](report))
            say(f"Wrote {path}")
    finally:
        show(report, as_json, summary)


def show(report: Json, as_json: bool, summary: Form) -> None:
    if as_json:
        options.print_json(report)
    else:
        print(summary(report))


def _json_text(report: Json) -> str:
    return json.dumps(report, indent=2) + "\n"


def save_failures(tally: Tally, *games: Game) -> list[str]:
    """Write the first game of each failure into this folder, under a name made from its content."""
    saved = []
    if tally.failures:
        warn_of_outside_sheets(*games)
    for _, failure in sorted(tally.failures.items()):
        if (record := failure["record"]) is None:
            continue
        path = Path(f"failed-{fingerprint(record)[:8]}.json")
        try:
            write_save(path, record, failure["seats"])
        except TabletopError as error:
            say(f"A game that failed could not be saved: {error}")
        else:
            saved.append(str(path))
            say(f"A game that failed is saved; see it with `tabletop replay {path}`.")
    return saved
