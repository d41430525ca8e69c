"""What the commands that draw cards share."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tabletop.did_you_mean import suggest
from tabletop.errors import Problem, UsageError, printable
from tabletop.phrases import listed
from tabletop_cli import options

if TYPE_CHECKING:
    from tabletop.checking.cards_to_print import Cards
    from tabletop.publish import Edition

_MOST_WARNINGS = 30

GameOrSet = Annotated[
    str,
    typer.Argument(metavar="GAME|SET", help="A ruleset, a card set or any spreadsheet of cards."),
]
SetsGame = Annotated[
    str | None,
    typer.Option("--game", metavar="GAME", help="The game of a card set that names none."),
]
Size = Annotated[
    str | None,
    typer.Option(
        "--size",
        help="poker, bridge, mini, tarot, square, tile, token, or as in 63x88mm; add `landscape`.",
        show_default="the look's, or poker",
    ),
]
Template = Annotated[
    str | None,
    typer.Option("--template", help="banner, poster, parchment, clean, token or classic."),
]
Paper = Annotated[str, typer.Option("--paper", help="a4 or letter.")]
Backs = Annotated[bool, typer.Option("--backs", help="Add backs, to print both sides.")]
LowInk = Annotated[bool, typer.Option("--low-ink", help="No art and little color.")]


def opened(
    file: str,
    game: str | None,
    cards: options.Cards,
    option: options.Options,
    plugin: options.Plugins,
    template: str | None = None,
) -> Cards:
    """The cards that are wanted."""
    from tabletop.checking.cards_to_print import cards_to_print
    from tabletop.checking.game_for_file import Request
    from tabletop.faces.styles import TEMPLATES

    if template not in (None, *TEMPLATES):
        raise UsageError(
            f'no template is called "{template}": {suggest(template or "", TEMPLATES)}'
        )
    request = Request(game, cards or (), options.settings(option), plugin or ())
    return cards_to_print(file, request).in_template(template)


def tell(account: Sequence[str], warnings: Sequence[Problem]) -> None:
    for line in account:
        print(printable(line))
    for warning in warnings[:_MOST_WARNINGS]:
        print(warning, end="\n\n", file=sys.stderr)
    if more := warnings[_MOST_WARNINGS:]:
        print(f"And {len(more)} more warnings; --json lists them all.", file=sys.stderr)


def deliver(cards: Cards, edition: Edition, folder: Path, force: bool, as_json: bool) -> None:
    """Write all the files or none, and say how the cards were read and what came out badly."""
    for name in edition.files:
        options.refuse_to_replace(folder / name, force)
    paths, warnings = edition.save(folder, overwrite=force), [*cards.warnings, *edition.warnings]
    if as_json:
        problems = [warning.to_json() for warning in warnings]
        found = {"files": [*map(str, paths)], "problems": problems, "account": cards.account}
        return options.print_json({"version": 1, **found})
    tell(cards.account, warnings)
    others = (
        listed([path.name for path in paths[1:]]) if len(paths) < 7 else f"{len(paths) - 1} more"
    )
    more = f", with {others} beside it" if others else ""
    return print(printable(f"Wrote {paths[0]}{more}."))
