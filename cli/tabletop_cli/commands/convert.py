"""`tabletop convert`: a card set from YAML to a spreadsheet, or back."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from tabletop.errors import UsageError, printable
from tabletop_cli import options, print_options


def command(
    cards: Annotated[str, typer.Argument(metavar="SET", help="A card set's path or bundled name.")],
    target: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="The file to write: .yaml, .csv, .tsv or .xlsx."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", metavar="FILE", help="The same as FILE.")
    ] = None,
    game: print_options.SetsGame = None,
    plugin: options.Plugins = None,
    force: options.Force = False,
) -> None:
    """Turn a card set into a spreadsheet, or a spreadsheet into YAML."""
    from tabletop.checking.game_for_file import Request, open_to_convert
    from tabletop.language.cards.converting import check_format, moved, write_cards

    if (path := target or output) is None or (target and output):
        raise UsageError("name one file to write, as in: tabletop convert set.yaml set.xlsx")
    check_format(path)
    options.refuse_to_replace(path, force)
    name, data, reader = open_to_convert(cards, Request(game, plugins=plugin or ()))
    origin = Path(name).parent
    write_cards(moved(data, origin, path.parent), path, reader)
    if not os.path.samefile(origin, path.parent) and any("art" in card for card in data["cards"]):
        print("warning: art is found beside its card set, so copy it there too", file=sys.stderr)
    print(printable(f"Wrote {path}."))
