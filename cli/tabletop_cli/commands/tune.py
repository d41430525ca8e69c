"""`tabletop tune`: search the free numbers, and propose a small diff."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from tabletop.atomic_write import write_atomically
from tabletop.errors import TabletopError
from tabletop_cli import options, simulation_runs
from tabletop_cli.lab import shared

Free = Annotated[
    list[str] | None,
    typer.Option(
        "--free",
        metavar="[CARD.]KEY=LOW..HIGH",
        help="A number that may change, beside those marked in the cards' notes. Repeatable.",
    ),
]
Aims = Annotated[
    list[str] | None,
    typer.Option(
        "--aim",
        metavar="NAME=AMOUNT",
        help="cards=10, seats=2, ties=5, unfinished=1, "
        "wins=40..60, length=20..30, turns=…, score=…, margin=…",
        show_default="cards=10",
    ),
]
Games = Annotated[
    int | None,
    typer.Option("--games", min=1, help="Games in each trial.", show_default="to suit the game"),
]
Trials = Annotated[int, typer.Option("--trials", min=2, help="The most sets of numbers to try.")]
Write = Annotated[bool, typer.Option("--write", help="Make the changes in the card files.")]
Output = Annotated[
    Path | None, typer.Option("--output", metavar="FILE", help="Write the tuned set here instead.")
]


def command(
    game: options.GameName,
    cards: options.Cards = None,
    option: options.Options = None,
    preset: options.Preset = None,
    plugins: options.Plugins = None,
    free: Free = None,
    aim: Aims = None,
    players: shared.Players = None,
    games: Games = None,
    trials: Trials = 12,
    bots: shared.Bots = None,
    seed: shared.Seed = 0,
    jobs: simulation_runs.Jobs = None,
    scheduler: shared.Scheduler = None,
    write: Write = False,
    output: Output = None,
    force: options.Force = False,
    as_json: options.AsJson = False,
) -> None:
    """Search the numbers marked as free for a better balance, and propose a small diff."""
    shared.need_the_lab()
    from tabletop.lab.studies.planning import Request
    from tabletop.lab.tuning.aims import Aim
    from tabletop.lab.tuning.parameters import find_parameters
    from tabletop.lab.tuning.search import TrialFailed, tune
    from tabletop_cli.lab.proposals import card_files, check_writable
    from tabletop_cli.lab.summaries import tuning_summary

    aims = [Aim.read(text) for text in aim or ["cards=10"]]
    loaded = options.load(game, cards, option, plugins, preset)
    parameters = find_parameters(loaded, free or ())
    files = card_files(loaded, parameters)
    check_writable(files, write, output)
    if output:
        options.refuse_to_replace(output, force)
    with shared.workers(jobs, scheduler) as workers:
        try:
            request = Request(players, games, bots, seed)
            report, changes = tune(loaded, parameters, aims, request, workers, trials)
        except TrialFailed as failed:
            shared.save_failures(failed.tally, loaded)
            raise TabletopError(f"{min(failed.tally.failures)}\nMend this before tuning.") from None
    report["diff"] = "".join(file.diff(changes) for file in files)
    try:
        shared.show(report, as_json, tuning_summary)
    finally:  # a summary that cannot be printed must not cost the result
        if output:
            write_atomically(output, files[0].tuned(changes))
            shared.say(f"Wrote {output}")
        for file in files if write and changes else ():
            if file.rewrite(changes):
                shared.say(f"Wrote {file.path}")
    if changes and not (write or output):
        shared.say("Nothing was written: give --write, or --output FILE.yaml.")
