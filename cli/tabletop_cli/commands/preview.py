"""`tabletop preview`: every card in a browser, drawn again at each save."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import Annotated

import typer

from tabletop_cli import options, print_options


def command(
    file: print_options.GameOrSet,
    port: Annotated[
        int, typer.Option("--port", min=0, max=65535, help="0 takes any free one.")
    ] = 0,
    size: print_options.Size = None,
    template: print_options.Template = None,
    game: print_options.SetsGame = None,
    cards: options.Cards = None,
    option: options.Options = None,
    plugin: options.Plugins = None,
) -> None:
    """Show the cards as they will print, and follow your edits."""
    from tabletop.extras import require
    from tabletop.preview.gallery import Gallery
    from tabletop.preview.site import Site

    require("typst", "print")
    read = partial(print_options.opened, file, game, cards, option, plugin, template)
    site = Site(Gallery(read, size), port)
    print(f"The cards are at {site.url}\nPress Ctrl-C to stop.", flush=True)
    with suppress(KeyboardInterrupt):
        site.run()
