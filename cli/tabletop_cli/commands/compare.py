"""`tabletop compare`: two card sets, rulesets or options on the same seeds."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated

import typer

from tabletop.errors import UsageError
from tabletop_cli import options, simulation_runs
from tabletop_cli.lab import shared

if TYPE_CHECKING:
    from tabletop.lab.plain_data import Json

Versions = Annotated[
    list[str],
    typer.Argument(
        metavar="[GAME] BEFORE AFTER",
        help="Two card sets, two rulesets, or two settings such as adjacency=row.",
    ),
]


@dataclass(frozen=True, slots=True)
class _Side:
    game: str | None
    cards: list[str] | None
    settings: list[str]


def command(
    versions: Versions,
    cards: options.Cards = None,
    option: options.Options = None,
    plugins: options.Plugins = None,
    players: shared.Players = None,
    games: shared.Games = None,
    bots: shared.Bots = None,
    seed: shared.Seed = 0,
    jobs: simulation_runs.Jobs = None,
    scheduler: shared.Scheduler = None,
    output: shared.Outputs = None,
    force: options.Force = False,
    as_json: options.AsJson = False,
) -> None:
    """Say what a change did, by how much, and whether that is more than noise."""
    if len(versions) not in (2, 3):
        raise UsageError("name two things to compare: `tabletop compare draft old.yaml new.yaml`")
    shared.check_outputs(output, force)
    shared.need_the_lab()
    from tabletop.lab.reports.comparison import compare
    from tabletop.lab.reports.html_page import comparison_page
    from tabletop.lab.studies.planning import Request
    from tabletop_cli.lab.summaries import comparison_summary

    common = _Side(versions[0] if len(versions) == 3 else None, cards, option or [])
    sides = [_side(common, version, plugins) for version in versions[-2:]]
    named = [side.game for side in sides if side.game] or [_game_of(sides, plugins)]
    before, after = (options.load(s.game or named[0], s.cards, s.settings, plugins) for s in sides)
    with shared.workers(jobs, scheduler) as workers:
        report, tally = compare(before, after, Request(players, games, bots, seed), workers)
    report["replays"] = shared.save_failures(tally, before, after)
    shared.deliver(
        report, output, as_json, summary=comparison_summary, html=comparison_page, csv=_figures_csv
    )
    if report["failures"]:
        raise typer.Exit(1)


def _side(common: _Side, version: str, plugins: options.Plugins) -> _Side:
    from tabletop.checking import file_kinds
    from tabletop.loading import plugins_with

    if "=" in version and not os.path.exists(version):
        return replace(common, settings=[*common.settings, *version.split(",")])
    if file_kinds.identify(version, plugins_with(plugins or ()).words).kind == file_kinds.RULESET:
        return replace(common, game=version)
    return replace(common, cards=[*(common.cards or ()), version])


def _game_of(sides: list[_Side], plugins: options.Plugins) -> str:
    from tabletop.checking import file_kinds
    from tabletop.loading import plugins_with

    words = plugins_with(plugins or ()).words
    sets = [file_kinds.identify(name, words) for side in sides for name in side.cards or ()]
    for subject in sorted(sets, key=lambda subject: "for" not in subject.root):
        for game in file_kinds.games_of(subject):
            return game
    raise UsageError(
        "name the game first: `tabletop compare draft adjacency=sequence adjacency=row`"
    )


def _figures_csv(report: Json) -> str:
    from tabletop.lab.reports import columns

    plain = ("figure", "card", "label", "beyond_noise", "p")
    return columns.to_csv(report["figures"], plain, ("before", "after", "difference"))
