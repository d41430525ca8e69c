"""What `print` and `export` share."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tabletop.errors import printable
from tabletop_cli import options

if TYPE_CHECKING:
    from tabletop.checking.game_for_file import Opened
    from tabletop.publish import Edition

GameOrSet = Annotated[
    str,
    typer.Argument(metavar="GAME|SET", help="A ruleset or a card set, by path or bundled name."),
]
SetsGame = Annotated[
    str | None,
    typer.Option("--game", metavar="GAME", help="The game of a card set that names none."),
]
Size = Annotated[
    str, typer.Option("--size", help="poker, bridge or mini. A game of discs gets round ones.")
]


def opened(
    file: str,
    game: str | None,
    cards: options.Cards,
    option: options.Options,
    plugin: options.Plugins,
) -> Opened:
    """The game whose cards are wanted."""
    from tabletop.checking.game_for_file import Request, open_cards

    return open_cards(file, Request(game, cards or (), options.settings(option), plugin or ()))


def deliver(edition: Edition, folder: Path, force: bool, as_json: bool) -> None:
    """Write all the files or none, and say what came out badly."""
    for name in edition.files:
        options.refuse_to_replace(folder / name, force)
    paths = edition.save(folder, overwrite=force)
    if as_json:
        warnings = [warning.to_json() for warning in edition.warnings]
        return options.print_json({"version": 1, "files": [*map(str, paths)], "problems": warnings})
    for warning in edition.warnings:
        print(warning, end="\n\n", file=sys.stderr)
    more = f" and {len(paths) - 1} more beside it" if paths[1:] else ""
    return print(printable(f"Wrote {paths[0]}{more}."))
