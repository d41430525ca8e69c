"""Putting a kit together."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from tabletop.checking.cards_to_print import Cards
from tabletop.faces.card_content import written
from tabletop.kit.boards import boards
from tabletop.kit.print_runs import FILE, changes, dumps, last_print, printed
from tabletop.kit.rules_sheet import rules_of
from tabletop.kit.tokens import as_cards
from tabletop.phrases import listed
from tabletop.publish import Edition, print_and_play
from tabletop.publish.documents import document, page_count
from tabletop.publish.sizes import paper_size
from tabletop.publish.typesetter import typesetter

CHANGED = "changed-cards.pdf"


class Settings(NamedTuple):
    paper: str = "a4"
    size: str | None = None
    backs: bool = False
    low_ink: bool = False


def make_kit(cards: Cards, settings: Settings, since: Path | None) -> tuple[Edition, list[str]]:
    """The files, and what to tell of them. `since` is a kit to tell the changed cards from."""
    record, keys = printed(cards.look, cards.designs, [settings.size, settings.low_ink])
    designs, news = list(cards.designs), list[str]()
    if since:
        designs, gone = changes(cards.designs, keys, last_print(since))
        new = listed([f"{design.copies} × {design.name}" for design in designs]) if designs else ""
        news = [f"Print, from {CHANGED}: {new}." if new else "No card needs printing."]
        if not new and (since / CHANGED).exists():
            news.append(f"{CHANGED} still has the cards of the last change.")
        news += [f"Take out: {listed([f'{n} × {name}' for name, n in gone.items()])}."] * bool(gone)
    files: dict[str, bytes] = {}
    options = settings._asdict()
    if since and designs:
        files[CHANGED] = print_and_play(cards.title, cards.look, designs, **options).content
    whole = print_and_play(cards.title, cards.look, cards.designs, **options)
    files["cards.pdf"] = whole.content
    if game := cards.game:
        page, (look, tokens) = paper_size(settings.paper), as_cards(game)
        if tokens:
            files["tokens.pdf"] = print_and_play(
                "Tokens", look, tokens, paper=settings.paper
            ).content
        if laid_out := boards(game, page, settings.size):
            files["boards.pdf"] = laid_out
        entries = rules_of(game)
        with typesetter(game.look) as setter:
            for columns, size in (1, 11), (2, 10), (2, 9):
                rules = document(setter, written(game.name), entries, page, columns, size)
                if page_count(rules) == 1:
                    break
            files["rules.pdf"] = rules
    return Edition(files | {FILE: dumps(record)}, whole.warnings), news
