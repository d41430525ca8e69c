"""`tabletop export`: cards for other programs."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from tabletop.errors import UsageError
from tabletop_cli import options, print_options

command = typer.Typer(no_args_is_help=True, help="Export cards for another program.")


@command.command()
def tts(
    file: print_options.GameOrSet,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", metavar="PATH", help="A folder, or FILE.json with the images beside it."
        ),
    ] = None,
    url: Annotated[
        str | None,
        typer.Option("--url", help="The web folder that you will upload the images to."),
    ] = None,
    size: print_options.Size = None,
    template: print_options.Template = None,
    game: print_options.SetsGame = None,
    cards: options.Cards = None,
    option: options.Options = None,
    plugin: options.Plugins = None,
    force: options.Force = False,
    as_json: options.AsJson = False,
) -> None:
    """Make a Tabletop Simulator saved object, with its sheets of faces."""
    from tabletop.publish import saved_object
    from tabletop.publish.output_files import slug

    if url is not None and not url.startswith(("http://", "https://")):
        raise UsageError("--url must begin with https:// or http://")
    found = print_options.opened(file, game, cards, option, plugin, template)
    folder, stem = output or Path(f"{slug(found.title)}-tts"), None
    if output and output.suffix == ".json":
        folder, stem = output.parent, output.stem
    look, designs = found.look, found.designs
    edition = saved_object(found.title, look, designs, location=url or folder, size=size, stem=stem)
    print_options.deliver(found, edition, folder, force, as_json)
