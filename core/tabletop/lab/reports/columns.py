"""The columns of a report's tables, for the terminal, the spreadsheet and the page alike."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tabletop.lab.plain_data import Json
from tabletop.lab.reports.questions import STAGE_NAMES
from tabletop.sheets.csv_files import write_delimited


@dataclass(frozen=True, slots=True)
class Column:
    """A figure is multiplied by `scale`, and written in a `style` as `format` takes it."""

    key: str
    heading: str
    about: str = ""
    scale: int = 1
    style: str = ".1f"
    unit: str = ""
    is_shaded: bool = False  # by its sign, where that is sure

    def number(self, value: float) -> str:
        return format(value * self.scale, self.style.replace(".", "z."))

    def value(self, figure: Json) -> str:
        return self.number(figure["value"]) + self.unit

    def interval(self, figure: Json) -> str:
        return f"{self.number(figure['low'])} to {self.number(figure['high'])}"


def _rate(key: str, heading: str, about: str = "", style: str = ".0f") -> Column:
    return Column(key, heading, about, 100, style, "%")


CARDS = (
    Column(
        "effect", "Effect", "points of win rate for its holder, beside a typical card", 100, "+.1f"
    ),
    Column("lead", "Lead", "the same in score, against the other players", style="+.1f"),
    Column("points", "Scores", "its own points on the score sheet"),
    _rate("taken", "Taken", "when it is seen among shared cards to choose from"),
    _rate("played", "Played", "when it can be chosen from the hand"),
    _rate("fires", "Fires", "games in play in which its ability changed anything or gave a choice"),
    Column(
        "dealt",
        "Dealt",
        "points of win rate from drawing it, whoever gets it in the end",
        100,
        "+.1f",
    ),
)
STAGES = tuple(Column(key, key.title(), "", 100, "+.0f", is_shaded=True) for key in STAGE_NAMES)
CHOOSING = (
    _rate("chosen", "Chosen", "when it can be"),
    Column("gain", "Gain", "points of win rate beside the best other move", 100, "+.1f"),
    *STAGES,
    Column("never", "Never", "what a player gains by never choosing it", 100, "+.0f"),
    Column("always", "Always", "by choosing it at every chance", 100, "+.0f"),
)
LEADERS = (
    _rate("quarter", "After a quarter"),
    _rate("half", "Half way"),
    _rate("three_quarters", "After three quarters"),
)
SEATS = (
    _rate("win_rate", "Win rate", style=".1f"),
    Column("advantage", "Advantage", "", 100, "+.1f"),
)
TABLES = (
    Column("turns", "Turns"),
    Column("length", "Moves"),
    Column("choices", "Choices"),
    Column("score", "Score"),
    Column("margin", "Margin"),
    Column("lead_changes", "Lead changes"),
    _rate("ties", "Ties", style=".1f"),
    _rate("unfinished", "Unfinished", style=".1f"),
)
METHODS = {
    "choice": "The effect of a card that is bought or drafted comes from playing on twice from the "
    "same moment: with it, and with the best other move.",
    "swap": "A card's effect comes from playing each game again with the same moves, "
    "and another card in its place.",
    "deal": "A card's effect comes from the luck of the deal: how seats fared when chance "
    "gave it to them.",
}


def in_use(columns: Sequence[Column], rows: Sequence[Json]) -> list[Column]:
    return [column for column in columns if any(row[column.key] for row in rows)]


def card_columns(report: Json) -> list[Column]:
    """Without one that says the same as the method's own figures."""
    twice = {"deal": ("dealt",), "choice": ("taken", "played")}.get(report["method"], ())
    chosen = CHOOSING[:1] if report["method"] == "choice" else ()
    return [one for one in in_use((*CARDS, *chosen), report["cards"]) if one.key not in twice]


def to_csv(rows: Sequence[Json], plain: Sequence[str], figures: Sequence[str]) -> str:
    """Each figure is three columns: its value, and the two ends of its interval."""
    ends = {"value": "", "low": "_low", "high": "_high"}
    table: list[list[Any]] = [[*plain, *(key + end for key in figures for end in ends.values())]]
    for row in rows:
        numbers = (row[key] and row[key][end] for key in figures for end in ends)
        table.append([*(row[key] for key in plain), *numbers])
    return write_delimited(table, ",")
