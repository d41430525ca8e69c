"""`tabletop arena`: bots against each other, with the seats rotated."""

from __future__ import annotations

from typing import Annotated, Any

import typer

from tabletop.errors import printable
from tabletop_cli import options, simulation_runs

Bots = Annotated[
    str,
    typer.Option(
        "--seats",
        "--bots",
        metavar="BOT,BOT",
        help="The bots to compare. Too few are repeated round the table; too many take turns.",
    ),
]


def command(
    game: options.GameName,
    bots: Bots = "search,greedy",
    games: simulation_runs.Games = 200,
    players: options.Players = None,
    seed: options.Seed = None,
    jobs: simulation_runs.Jobs = None,
    backend: simulation_runs.Backend = "auto",
    cards: options.Cards = None,
    option: options.Options = None,
    preset: options.Preset = None,
    plugins: options.Plugins = None,
    as_json: options.AsJson = False,
) -> None:
    """Play bots against each other with the seats rotated, and give win rates with intervals."""
    from tabletop.simulation import Arena

    loaded, seed = (
        options.load(game, cards, option, plugins, preset),
        simulation_runs.any_seed(seed),
    )
    arena = Arena(loaded, bots.split(","), players, seed, backend)
    standings, run = simulation_runs.gather(
        loaded, arena.standings, games, jobs, arena.prepare(), seed
    )
    rows = [{"bot": name} | standing.to_json() for name, standing in standings.bots.items()]
    if as_json:
        about = {"tabletop_arena": 1, "game": loaded.name, "players": arena.players}
        results = {"unfinished": standings.unfinished, "bots": rows}
        options.print_json(about | run.to_json() | results)
    else:
        print(printable(run.heading(loaded.name, arena.players)))
        if standings.games:
            print(f"\n{_table(rows)}\n")
            print("Winners share a game's one win. Even is the rate that equal bots would have.")
        if standings.unfinished:
            print(f"Unfinished, and scored as they stood: {standings.unfinished:,}.")
    run.finish()


def _table(standings: list[dict[str, Any]]) -> str:
    rows = [("Bot", "Games", "Win rate", "95% interval", "Even", "Score")]
    for row in sorted(standings, key=lambda row: -row["win_rate"]):
        wins = (
            f"{row['win_rate']:.1%}",
            simulation_runs.percents(row["interval"]),
            f"{row['even']:.1%}",
        )
        score = f"{row['score']:.2f} ± {row['score_interval'][1] - row['score']:.2f}"
        if row["games"]:
            rows.append((row["bot"], f"{row['games']:,}", *wins, score))
    return simulation_runs.columns(rows, left=1)
