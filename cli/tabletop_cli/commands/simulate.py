"""`tabletop simulate`: bots play many games; wins, scores and lengths by seat."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from tabletop.errors import printable
from tabletop_cli import options, simulation_runs
from tabletop_cli.trap_warning import warn_of_traps

if TYPE_CHECKING:
    from tabletop.simulation import Tally

Seats = Annotated[
    str | None,
    typer.Option(
        "--seats",
        metavar="BOT,BOT",
        help="The bot in each seat, such as greedy,search:iterations=500.",
        show_default="all random",
    ),
]


def command(
    game: options.GameName,
    games: simulation_runs.Games = 1000,
    seats: Seats = None,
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
    """Have bots play many games, and count the wins, scores and lengths."""
    from tabletop.simulation import Simulation

    loaded = options.load(game, cards, option, plugins, preset)
    warn_of_traps(loaded)
    bots = options.seating(loaded, seats, players, "random", "random")
    simulation = Simulation(loaded, bots, simulation_runs.any_seed(seed), backend)
    tally, run = simulation_runs.gather(
        loaded, simulation.tally, games, jobs, simulation.prepare(), simulation.seed
    )
    if as_json:
        about = {"tabletop_simulation": 1, "game": loaded.name, "seats": bots}
        options.print_json(about | run.to_json() | tally.to_json())
    else:
        print(printable(run.heading(loaded.name, len(bots))))
        if tally.games:
            print(f"\n{_seats(tally, bots)}\n\n{_lengths(tally)}")
    run.finish()


def _seats(tally: Tally, bots: Sequence[str]) -> str:
    rows = [("Seat", "Bot", "Wins", "Rate", "95% interval", "Score", "SD", "Range")]
    for seat, (wins, scores) in enumerate(zip(tally.wins, tally.scores, strict=True)):
        rate = (
            f"{wins:,}",
            f"{wins / tally.games:.1%}",
            simulation_runs.percents(tally.intervals[seat]),
        )
        points = f"{scores.mean:.2f}", f"{scores.deviation:.2f}", f"{scores.least} to {scores.most}"
        rows.append((str(seat + 1), bots[seat], *rate, *points))
    return simulation_runs.columns(rows, left=2)


def _lengths(tally: Tally) -> str:
    moves = tally.moves
    lines = [f"Moves in a game: {moves.mean:.1f} on average, from {moves.least} to {moves.most}."]
    counts = {
        "Won by several seats, and counted for each": tally.shared,
        "Won by nobody": tally.winners.get(0, 0),
        "Unfinished, and scored as they stood": tally.unfinished,
    }
    lines += [f"{what}: {n:,} ({n / tally.games:.1%})." for what, n in counts.items() if n]
    return "\n".join(lines)
