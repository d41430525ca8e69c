"""The columns of a report's tables, for the terminal, the spreadsheet and the page alike."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tabletop.lab.reports.balance import Json
from tabletop.phrases import counted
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
SEATS = (
    _rate("win_rate", "Win rate", style=".1f"),
    Column("advantage", "Advantage", "", 100, "+.1f"),
)
TABLES = (
    Column("length", "Moves"),
    Column("choices", "Choices"),
    Column("score", "Score"),
    Column("margin", "Margin"),
    Column("lead_changes", "Lead changes"),
    _rate("ties", "Ties", style=".1f"),
    _rate("unfinished", "Unfinished", style=".1f"),
)
METHODS = {
    "swap": "A card's effect comes from playing each game again with the same moves, "
    "and another card in its place.",
    "deal": "A card's effect comes from the luck of the deal: how seats fared when chance "
    "gave it to them.",
}


def in_use(columns: Sequence[Column], rows: Sequence[Json]) -> list[Column]:
    return [column for column in columns if any(row[column.key] for row in rows)]


def card_columns(report: Json) -> list[Column]:
    """By the deal, the effect is already that of being dealt the card."""
    columns = in_use(CARDS, report["cards"])
    return [column for column in columns if (column.key, report["method"]) != ("dealt", "deal")]


def who_played(report: Json) -> str:
    counts, games = report["players"], counted(report["games"], "game")
    span = " to ".join(map(str, sorted({*counts[:1], *counts[-1:]})))
    tables = f" with {span} player{'s' * (span != '1')}" if span else ""
    seats = ", ".join(report["bots"])
    if report["seed"] is None:
        return f"{games} from saves{tables}, played by: {seats}."
    return f"{games}{tables}, played by {seats} bots, seed {report['seed']}."


def skill_line(skill: Json) -> str:
    rate = skill["win_rate"]
    bounds = f"{rate['value']:.0%} of games ({rate['low']:.0%} to {rate['high']:.0%})"
    if skill["players"] == 1:
        return f"Skill: alone, {skill['strong']} wins {bounds}."
    return (
        f"Skill: {skill['strong']} wins {bounds} against {skill['weak']} with "
        f"{skill['players']} players, where {skill['fair']:.0%} would be a fair share."
    )


def to_csv(rows: Sequence[Json], plain: Sequence[str], figures: Sequence[str]) -> str:
    """Each figure is three columns: its value, and the two ends of its interval."""
    ends = {"value": "", "low": "_low", "high": "_high"}
    table: list[list[Any]] = [[*plain, *(key + end for key in figures for end in ends.values())]]
    for row in rows:
        numbers = (row[key] and row[key][end] for key in figures for end in ends)
        table.append([*(row[key] for key in plain), *numbers])
    return write_delimited(table, ",")
