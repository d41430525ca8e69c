"""`tabletop abilities`: what the cards of a game can say."""

from __future__ import annotations

import re
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from tabletop.errors import printable
from tabletop_cli import options

if TYPE_CHECKING:
    from tabletop.language.sentences.examples import Example

_A_SENTENCE = re.compile(r"\S+ \S+ \S+ \S|^\W?[0-9]+ \S|[.:]")


def command(
    game: options.GameName,
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="WORDS...",
            help="Words to search for, or a whole sentence in quotes, to try it.",
            show_default=False,
        ),
    ] = None,
    cards: options.Cards = None,
    settings: options.Options = None,
    plugins: options.Plugins = None,
    as_json: options.AsJson = False,
) -> None:
    """List and search what a game's cards can say, or see how a sentence is understood."""
    from tabletop.checking.sayings import Catalog

    catalog = Catalog(options.load(game, cards, settings, plugins).ruleset)
    query = " ".join(words or ())
    if _A_SENTENCE.search(query):
        understood = catalog.understood(query)
        answer = {"version": 1, "sentence": query, "understood": understood}
        return options.print_json(answer) if as_json else print(printable(understood))
    found = catalog.search([query, *query.split()]) if query else catalog.examples
    if as_json:
        return options.print_json({"version": 1, "examples": [e._asdict() for e in found]})
    if not found:
        what = (
            f'Nothing is like "{query}"'
            if query
            else "Its rules run no abilities, and read no `bonus`"
        )
        return print(printable(f"{what}."), file=sys.stderr)
    return print(printable(_listing(found, explain=bool(query))))


def _listing(found: list[Example], *, explain: bool) -> str:
    topics: dict[str, list[str]] = {}
    for topic, sentence, meaning in found:
        lines = topics.setdefault(topic, [topic])
        lines.append(f"  {sentence}")
        if meaning != sentence and (explain or topic in ("This game's phrases", "Named abilities")):
            lines.append(f"      {meaning}")
    return "\n\n".join("\n".join(lines) for lines in topics.values())
