"""`tabletop score`: settle a game that was played on paper."""

from __future__ import annotations

from typing import Annotated

import typer

from tabletop.errors import UsageError
from tabletop_cli import options


def command(
    game: options.GameName,
    rows: Annotated[
        list[str],
        typer.Argument(
            metavar="PLAYER...",
            help='Each player\'s cards, in turn order: "Ann: Summit, Twin (concealed); hand: 2".',
            show_default=False,
        ),
    ],
    table: Annotated[
        list[str] | None,
        typer.Option(
            "--table",
            metavar="TEXT",
            help='Shared zones and variables: "pile: Ace, King; trump=hearts".',
        ),
    ] = None,
    cards: options.Cards = None,
    settings: options.Options = None,
    plugins: options.Plugins = None,
    as_json: options.AsJson = False,
) -> None:
    """Name each player's cards as they lie at the end, and get the explained score sheet.

    Write marks and changed traits in brackets: "Dyer (concealed, color=red)". Another zone follows
    a semicolon, with its cards or their number, and so does a variable: "hand: 2; chips=5".
    """
    from rich.console import Console

    from tabletop.present.marks import named_sheet
    from tabletop_cli.score_input import PaperTable
    from tabletop_cli.score_sheet import score_sheet

    loaded = options.load(game, cards, settings, plugins)
    try:
        loaded.code(len(rows))
    except UsageError as error:
        raise UsageError(f"{error}; put each player's cards in one pair of quotes") from None
    sheet = PaperTable(loaded, rows, table or ()).score_sheet()
    if as_json:
        winners = [entry["seat"] for entry in sheet if entry["winner"]]
        scores = [entry["total"] for entry in sheet]
        options.print_json({"scores": scores, "winners": winners, "sheet": sheet})
    else:
        Console().print(score_sheet(named_sheet(loaded, sheet)))
