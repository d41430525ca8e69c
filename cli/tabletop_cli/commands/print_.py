"""`tabletop print`: a print-and-play PDF, images for a print shop, or a card list."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Annotated

import typer

from tabletop.errors import UsageError
from tabletop_cli import options, print_options


def command(
    file: print_options.GameOrSet,
    output: Annotated[
        Path | None,
        typer.Option("--output", metavar="PATH", help="The PDF to write; with --png, the folder."),
    ] = None,
    paper: print_options.Paper = "a4",
    size: print_options.Size = None,
    template: print_options.Template = None,
    cut_marks: Annotated[bool, typer.Option(help="Marks to cut by.")] = True,
    bleed: Annotated[
        bool | None,
        typer.Option(help="Color runs 1/8 in past the cut.", show_default="with --png"),
    ] = None,
    backs: print_options.Backs = False,
    low_ink: print_options.LowInk = False,
    png: Annotated[bool, typer.Option("--png", help="A 300 dpi image of each design.")] = False,
    listed: Annotated[bool, typer.Option("--list", help="The whole set on one page.")] = False,
    game: print_options.SetsGame = None,
    cards: options.Cards = None,
    option: options.Options = None,
    plugin: options.Plugins = None,
    force: options.Force = False,
    as_json: options.AsJson = False,
) -> None:
    """Make cards to print and cut out."""
    from tabletop import publish
    from tabletop.publish.output_files import slug

    _check(output, png, listed, force)
    found = print_options.opened(file, game, cards, option, plugin, template)
    what = found.title, found.look, found.designs
    if png:
        edition = publish.print_shop_images(
            *what, size=size, bleed=bleed is not False, low_ink=low_ink
        )
        return print_options.deliver(
            found, edition, output or Path(f"{slug(what[0])}-png"), force, as_json
        )
    if listed:
        edition = publish.card_list(*what, paper=paper)
    else:
        edition = publish.print_and_play(
            *what,
            paper=paper,
            size=size,
            cut_marks=cut_marks,
            bleed=bool(bleed),
            backs=backs,
            low_ink=low_ink,
        )
    if output:
        edition = publish.Edition({output.name: edition.content}, edition.warnings)
    return print_options.deliver(
        found, edition, output.parent if output else Path(), force, as_json
    )


def _check(output: Path | None, png: bool, listed: bool, force: bool) -> None:
    if png and listed:
        raise UsageError("--png and --list make different things; give one at a time")
    if output and png and (os.path.isfile(output) or output.suffix.lower() in (".png", ".pdf")):
        raise UsageError("--png makes a file for each design, so --output must name a folder")
    if output and not png:
        if output.suffix.lower() != ".pdf":
            raise UsageError(f"--output must end in .pdf, and {output} does not")
        options.refuse_to_replace(output, force)
