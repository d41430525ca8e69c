"""The arguments and options that commands share."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated

import typer

import tabletop
from tabletop.atomic_write import check_replaceable
from tabletop.errors import LoadError, UsageError
from tabletop.presets import options_of

GameName = Annotated[str, typer.Argument(metavar="GAME", help="A ruleset's path or bundled name.")]
Players = Annotated[
    int | None, typer.Option("--players", help="How many play.", show_default=False)
]
Seed = Annotated[
    int | None,
    typer.Option("--seed", help="The same seed gives the same result.", show_default=False),
]
Cards = Annotated[
    list[str] | None,
    typer.Option(
        "--cards",
        metavar="SET",
        help="A card set to use instead of the game's own. Several add up.",
    ),
]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="Set one of the game's options."),
]
Preset = Annotated[
    str | None,
    typer.Option("--preset", metavar="NAME", help="Start from one of the game's sets of options."),
]
Plugins = Annotated[
    list[Path] | None,
    typer.Option("--plugin", metavar="FILE.py", help="Load a plugin from a Python file."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Force = Annotated[bool, typer.Option("--force", help="Replace files that are already there.")]


def settings(options: list[str] | None) -> dict[str, str]:
    """Read `--option name=value` pairs."""
    found = {}
    for pair in options or ():
        name, equals, value = pair.partition("=")
        if not equals:
            raise UsageError(f'--option takes name=value, not "{pair}"')
        found[name.strip()] = value
    return found


def load(
    game: str,
    cards: Cards = None,
    options: Options = None,
    plugins: Plugins = None,
    preset: Preset = None,
) -> tabletop.Game:
    """Load the game that the shared options describe. A card set brings its own game."""
    try:
        return tabletop.load(game, cards, settings(options), plugins or (), preset=preset)
    except LoadError as error:
        if not any(problem.code == "card-set-as-game" for problem in error.problems):
            raise
    from tabletop.checking.game_for_file import Request, open_cards

    request = Request(None, cards or (), settings(options), plugins or ())
    found = open_cards(game, request).game
    if preset is None:
        return found
    given = {**options_of(found, preset), **settings(options)}
    return open_cards(game, Request(None, cards or (), given, plugins or ())).game


def seating(
    game: tabletop.Game, seats: str | None, players: int | None, first: str, rest: str
) -> list[str]:
    """Who sits where: `--seats` if given, else `first` and then `rest` up to `--players`."""
    if seats is None:
        count = game.ruleset.players[0] if players is None else players
        game.code(count)
        return [first, *[rest] * (count - 1)]
    listed = [seat.strip() for seat in seats.split(",")]
    if players is not None and players != len(listed):
        raise UsageError(f"--seats names {len(listed)} players, but --players says {players}")
    game.code(len(listed))
    return listed


def refuse_to_replace(path: Path, force: bool) -> None:
    """Before the work: what not even `--force` replaces is refused, and then what only it does."""
    if check_replaceable(path) is not None and not force:
        raise UsageError(f"{path} is already there; give --force to replace it")


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2))
