"""`tabletop serve`."""

from __future__ import annotations

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import platformdirs
import typer

from tabletop.errors import TabletopError, UsageError, printable
from tabletop.extras import require
from tabletop.server.limits import TABLES_IN_PLAY
from tabletop_cli import options as shared
from tabletop_cli.error_messages import explain
from tabletop_cli.outside_warning import warn_of_outside_sheets


def command(
    games: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[GAME]...",
            help="Rulesets to offer, by path or bundled name. By default, all that are bundled.",
            show_default=False,
        ),
    ] = None,
    host: Annotated[
        str, typer.Option(help="Where to listen. 0.0.0.0 lets in others on your network.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    url: Annotated[
        str, typer.Option(help="The address that players use, if a proxy or tunnel is in front.")
    ] = "",
    data: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Where tables and finished games are kept."),
    ] = None,
    max_tables: Annotated[
        int, typer.Option(min=1, metavar="TABLES", help="How many tables can be in play at once.")
    ] = TABLES_IN_PLAY,
    players: shared.Players = None,
    seed: shared.Seed = None,
    cards: shared.Cards = None,
    options: shared.Options = None,
    preset: shared.Preset = None,
    plugins: shared.Plugins = None,
) -> None:
    """Play in the browser: send a link, and play together.

    Edits to a game's files reach new tables at once. Running tables keep their rules.
    """
    for module in ("starlette", "uvicorn", "websockets", "segno", "psutil"):
        require(module, "web")
    from tabletop.server import startup
    from tabletop.server.catalog import Catalog, CatalogEntry
    from tabletop.server.context import Settings
    from tabletop.server.middleware import Address
    from tabletop.server.registry import Registry

    if not games and (cards or options or preset or players is not None):
        flags = "--cards, --option, --preset and --players"
        raise UsageError(f"{flags} need a game, as in: tabletop serve draft")
    address = Address(host, url)
    offers = [
        CatalogEntry(game, cards or (), shared.settings(options), players, preset)
        for game in games or ()
    ]
    warn = partial(warn_of_outside_sheets, reaches="anyone with a table's link")
    catalog = Catalog(offers, plugins or (), warn)
    folder = data or platformdirs.user_data_path("tabletop", appauthor=False) / "server"
    settings = Settings(folder, _report, seed, max_tables)
    if catalog.broken and not startup.has_games_under_way(settings):
        raise catalog.broken[0]
    for error in catalog.broken:
        _report(error)
        _say("Running tables go on. New ones of this game are refused until that is fixed.")
    with startup.listen(host, port) as opened:
        registry = Registry(catalog, settings)
        here, public = startup.links(address, opened.getsockname()[1])
        print(f"Serving at {here}", flush=True)
        if public:
            print(f"Others join at {public}", flush=True)
        elif address.private:
            _say("Only this computer can join. For others on your network, add --host 0.0.0.0")
        _say(f"Finished games are kept in {settings.games}\nPress Ctrl-C to stop.")
        startup.serve(registry, address, public, opened)


def _say(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def _report(error: TabletopError) -> None:
    _say(explain(error))
