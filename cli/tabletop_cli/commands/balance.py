"""`tabletop balance`: what is wrong with a game, worst first."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tabletop.errors import TabletopError, UsageError
from tabletop_cli import options, simulation_runs
from tabletop_cli.lab import shared

if TYPE_CHECKING:
    import tabletop
    from tabletop.lab.plain_data import Json

Game = Annotated[
    str | None, typer.Argument(metavar="GAME", help="A ruleset's path or bundled name.")
]
Saves = Annotated[
    list[Path] | None,
    typer.Option(
        "--saves", metavar="PATH", help="Report on these saved games, or a folder of them, instead."
    ),
]
Limit = Annotated[
    float,
    typer.Option(
        "--limit",
        metavar="POINTS",
        help="How far from typical a card may be, in points of win rate.",
    ),
]
Quick = Annotated[
    bool, typer.Option("--quick", help="Only find: try no remedies, and do not test the report.")
]


_MOST_FACES = 400


def command(
    game: Game = None,
    cards: options.Cards = None,
    option: options.Options = None,
    preset: options.Preset = None,
    plugins: options.Plugins = None,
    players: shared.Players = None,
    games: shared.Games = None,
    bots: shared.Bots = None,
    seed: shared.Seed = 0,
    limit: Limit = 10,
    quick: Quick = False,
    saves: Saves = None,
    jobs: simulation_runs.Jobs = None,
    scheduler: shared.Scheduler = None,
    output: shared.Outputs = None,
    force: options.Force = False,
    as_json: options.AsJson = False,
) -> None:
    """Find what is wrong with a game: unfair seats, and cards too strong, too weak or dead."""
    if not 0 < limit < 100:
        raise UsageError("--limit takes points of win rate, between 0 and 100")
    if saves and (games or bots or scheduler):
        raise UsageError("--saves plays no games, so it takes no --games, --bots or --scheduler")
    shared.check_outputs(output, force)
    shared.need_the_lab()
    from tabletop.lab.reports.balance import balance
    from tabletop.lab.reports.from_saves import balance_saves
    from tabletop.lab.reports.html_page import balance_page
    from tabletop.lab.studies.planning import Request
    from tabletop_cli.lab.summaries import balance_summary

    loaded = None if game is None else options.load(game, cards, option, plugins, preset)
    if saves:
        report = balance_saves(saves, loaded, plugins or (), players, limit / 100)
        report["replays"] = []
    elif loaded:
        with shared.workers(jobs, scheduler) as workers:
            request = Request(players, games, bots, seed)
            report, tally = balance(loaded, request, workers, limit / 100, quick)
        report["replays"] = shared.save_failures(tally, loaded)
    else:
        raise UsageError("name a game, as in `tabletop balance draft`, or give --saves")

    def html(report: Json) -> str:
        return balance_page(report, _faces(loaded) if loaded else None)

    shared.deliver(report, output, as_json, summary=balance_summary, html=html, csv=_cards_csv)
    if report["failed"]:
        raise typer.Exit(1)


def _faces(game: tabletop.Game) -> dict[str, bytes]:
    """Without the extra `print`, or for a great many cards, the report has only their words."""
    from tabletop.publish.png_images import thumbnails

    with suppress(TabletopError):
        if len(game.cards) <= _MOST_FACES:
            return thumbnails(game.look, game.cards, 240)
    return {}


def _cards_csv(report: Json) -> str:
    from tabletop.lab.reports import columns

    figures = [column.key for column in (*columns.CARDS, *columns.CHOOSING)]
    return columns.to_csv(report["cards"], ("name", "copies", "text"), figures)
