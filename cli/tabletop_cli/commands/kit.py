"""`tabletop kit`: all that a playtest needs on paper."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from tabletop_cli import options, print_options


def command(
    file: print_options.GameOrSet,
    output: Annotated[
        Path | None, typer.Option("--output", metavar="FOLDER", help="Where the kit is kept.")
    ] = None,
    changed: Annotated[
        bool, typer.Option("--changed", help="Only the cards that differ from the last kit's.")
    ] = False,
    paper: print_options.Paper = "a4",
    size: print_options.Size = None,
    template: print_options.Template = None,
    backs: print_options.Backs = False,
    low_ink: print_options.LowInk = False,
    game: print_options.SetsGame = None,
    cards: options.Cards = None,
    option: options.Options = None,
    plugin: options.Plugins = None,
    force: options.Force = False,
    as_json: options.AsJson = False,
) -> None:
    """Make a playtest kit: cards, tokens, boards and a rules sheet."""
    from tabletop.kit.whole_kit import Settings, make_kit
    from tabletop.publish.output_files import slug

    found = print_options.opened(file, game, cards, option, plugin, template)
    folder = output or Path(f"{slug(found.title)}-kit")
    settings = Settings(paper, size, backs, low_ink)
    edition, news = make_kit(found, settings, folder if changed else None)
    found = replace(found, account=[*found.account, *news])
    print_options.deliver(found, edition, folder, force or changed, as_json)
