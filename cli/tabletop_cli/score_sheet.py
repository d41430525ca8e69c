"""The score sheet, drawn so that every point can be checked against a card's text."""

from __future__ import annotations

from collections.abc import Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tabletop.engine.view_types import ScoredCard, SeatScore
from tabletop.errors import printable
from tabletop.present.score_explanation import traits_of, worth_listing

MOST_COLUMNS = 3


def score_sheet(sheet: Sequence[SeatScore]) -> RenderableType:
    """Draw `State.score_sheet()`: a table for each seat, wrapped to the console's width."""
    if not any(entry["lines"] for entry in sheet):  # a game that is won without points
        return Group(*(_text(f"Winner: {e['name']}", "bold") for e in sheet if e["winner"]))
    shared = sum(entry["winner"] for entry in sheet) > 1
    return Group(*(part for entry in sheet for part in (_heading(entry, shared), _table(entry))))


def _text(words: object, style: str = "") -> Text:
    """Words from a file stay text, and are never read as markup."""
    return Text(printable(str(words)), style)


def _heading(entry: SeatScore, shared: bool) -> Text:
    total = entry["total"]
    heading = _text(f"{entry['name']}: {total} point{'' if abs(total) == 1 else 's'}", "bold")
    if entry["winner"]:
        heading.append(", shares the win" if shared else ", wins", "green")
    return heading


def _card(scored: ScoredCard, spell_out: bool) -> Text:
    card = scored["card"]
    cell = _text(card["name"], "bold")
    if traits := traits_of(card):
        cell.append(_text(f" ({traits})", "not bold"))
    lines = [card["text"]] if card["text"] else []
    lines += [f"{line}: {points}" for line, points in scored["lines"].items() if spell_out]
    return Text("\n").join([cell, *(_text(line, "dim") for line in lines)])


def _table(entry: SeatScore) -> Table:
    cards = worth_listing(entry)
    by_card = list(dict.fromkeys(line for scored in cards for line in scored["lines"]))
    columns = by_card if 1 < len(by_card) <= MOST_COLUMNS else []
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_header=bool(cards))
    table.add_column("Card", overflow="fold")
    for label in [*columns, "Points"]:
        table.add_column(_text(label), justify="right", overflow="fold")
    for scored in cards:
        parts = [*(scored["lines"].get(line, "") for line in columns), scored["points"]]
        table.add_row(_card(scored, len(by_card) > MOST_COLUMNS), *map(_text, parts))
    blanks = [""] * len(columns)
    for line, points in entry["lines"].items():
        if line not in by_card:
            table.add_row(_text(line), *blanks, _text(points))
    totals = [*(entry["lines"][line] for line in columns), entry["total"]]
    table.add_row("Total", *map(_text, totals), style="bold")
    return table
