"""A report as one HTML file that fetches nothing. Every name and text goes through `_text`."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files

from tabletop.errors import printable
from tabletop.lab.analysis.phrasing import place_name
from tabletop.lab.reports import columns, plots
from tabletop.lab.reports.balance import Json
from tabletop.lab.reports.columns import Column

PLOTTED = 60  # designs; of more, the plot has the strongest and the weakest
FINDINGS_IN_VIEW = 8
_KINDS = {
    "strong": "Too strong",
    "weak": "Too weak",
    "pair": "Combination",
    "seat": "Seat",
    "never_fires": "Dead ability",
    "never_chosen": "Dead card",
    "unfinished": "No end",
    "failure": "Failure",
}


def balance_page(report: Json) -> str:
    sections = _findings, _effects, _seats, _cards, _pairs, _game, _method
    body = "".join(section(report) for section in sections)
    return _page(f"{report['game']}: balance", columns.who_played(report), body)


def comparison_page(report: Json) -> str:
    changes = [("strong", "Changed", change["text"]) for change in report["changes"]]
    changes[:0] = [("failure", "Failure", text) for text in report["failures"]]
    rows = []
    for figure in report["figures"]:
        scale = Column("", "", scale=100 if figure["rate"] else 1, style=".2f")
        cells = [_figure(scale, figure[key]) for key in ("before", "after", "difference")]
        rows.append([_name(figure["label"]), *cells, _cell("yes" * figure["beyond_noise"])])
    table = _table(["Figure", "Before", "After", "Change", "Beyond noise"], rows)
    about = "Rates and effects are in hundredths. Under each figure is its 95% interval."
    body = _verdict(report, changes, report["differences"]) + _section("Every figure", about, table)
    return _page("Comparison", columns.who_played(report), body)


def _text(text: object) -> str:
    return escape(printable(str(text)))


def _page(title: str, subtitle: str, body: str) -> str:
    style, script = (
        files("tabletop.lab.reports").joinpath(f"html_page.{kind}").read_text("utf-8")
        for kind in ("css", "js")
    )
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        f"<title>{_text(title)}</title><style>{style}</style></head>\n<body><main>"
        f"<header><h1>{_text(title)}</h1><p>{_text(subtitle)}</p></header>\n{body}"
        f"</main><script>{script}</script></body></html>\n"
    )


def _section(title: str, about: str, content: str) -> str:
    if not content:
        return ""
    return f'<section><h2>{title}</h2><p class="about">{_text(about)}</p>{content}</section>\n'


def _verdict(report: Json, found: Sequence[tuple[str, str, str]], remarks: Iterable[str]) -> str:
    items = [
        f'<li class="{kind}"><b>{tag}</b><span>{_text(text)}</span></li>'
        for kind, tag, text in found
    ]
    listed = f"<ol>{''.join(items[:FINDINGS_IN_VIEW])}</ol>" if items else ""
    if rest := items[FINDINGS_IN_VIEW:]:
        listed += f"<details><summary>{len(rest)} more</summary><ol>{''.join(rest)}</ol></details>"
    notes = "".join(f"<li>{_text(remark)}</li>" for remark in remarks)
    heading = f"<h2>{_text(report['verdict'])}</h2>"
    return f'<section class="findings">{heading}{listed}{notes and f"<ul>{notes}</ul>"}</section>\n'


def _findings(report: Json) -> str:
    found = [(one["kind"], _KINDS[one["kind"]], one["text"]) for one in report["findings"]]
    return _verdict(report, found, report["remarks"])


def _effects(report: Json) -> str:
    tones = {f["cards"][0]: f["kind"] for f in report["findings"] if len(f["cards"]) == 1}
    marks = [
        plots.Mark(printable(card["name"]), card["effect"], tones.get(card["name"], ""))
        for card in report["cards"]
        if card["effect"]
    ]
    limit = report["limits"]["card"]
    about = (
        "Points of win rate that a card gives its holder, beside a typical card, with the 95% "
        f"interval. The band is the limit of ±{100 * limit:g}."
    )
    if len(marks) > PLOTTED:
        marks = marks[: PLOTTED // 2] + marks[-PLOTTED // 2 :]
        about += f" These are the {PLOTTED // 2} strongest and the {PLOTTED // 2} weakest."
    half, reach = (len(marks) + 1) // 2, plots.reach_of(marks, limit)
    groups = [marks[:half], marks[half:]] if len(marks) > 14 else [marks]
    drawn = [plots.intervals(group, limit, reach, 500, "Effects") for group in groups if group]
    return _section("Effect on winning", about, _row(drawn))


def _seats(report: Json) -> str:
    limit, tables = report["limits"]["seat"], dict[int, list[plots.Mark]]()
    unfair = {one["players"] for one in report["findings"] if one["kind"] == "seat"}
    for seat in report["seats"]:
        edge = seat["advantage"]
        tone = "strong" if edge["low"] > limit else "weak" if edge["high"] < -limit else ""
        mark = plots.Mark(place_name(seat["place"] - 1), edge, tone * (seat["players"] in unfair))
        tables.setdefault(seat["players"], []).append(mark)
    reach = plots.reach_of([mark for marks in tables.values() for mark in marks], limit)
    drawn = [
        _figure_of(f"{count} players", plots.intervals(marks, limit, reach, 320, "Seats"))
        for count, marks in tables.items()
    ]
    rows = [
        [_cell(seat["players"]), _cell(seat["place"]), *_figures(columns.SEATS, seat)]
        for seat in report["seats"]
    ]
    table = _table(["Players", "Place", *(column.heading for column in columns.SEATS)], rows)
    about = "Each place in turn order: its win rate less a fair share. A tie is a win shared."
    details = table and f"<details><summary>As a table</summary>{table}</details>"
    return _section("Seats", about, _row(drawn) + details)


def _cards(report: Json) -> str:
    shown, rows = columns.card_columns(report), []
    for card in report["cards"]:
        traits = ", ".join(f"{k} {v}" for k, v in card["traits"].items() if v is not None)
        about = ". ".join(part for part in (traits, card["text"]) if part)
        rows.append([_name(card["name"], about), _cell(card["copies"]), *_figures(shown, card)])
    about = " ".join(f"{column.heading}: {column.about}." for column in shown)
    table = _table(["Card", "Copies", *(column.heading for column in shown)], rows)
    return _section("Cards", f"{about} Choose a heading to sort.", table)


def _pairs(report: Json) -> str:
    in_wins = any(pair["unit"] == "wins" for pair in report["pairs"])
    extra = Column("extra", "Extra", scale=100 if in_wins else 1, style="+.1f")
    rows = [
        [_name(" + ".join(p["cards"])), _figure(extra, p["extra"]), _cell(p["extra"]["games"])]
        for p in report["pairs"]
    ]
    about = (
        f"What two cards give together beyond their own effects, in "
        f"{'points of win rate' if in_wins else 'score'}. These are the highest of many, so they "
        "flatter: trust the findings, which allow for that."
    )
    return _section("Pairs", about, _table(["Cards", "Extra", "Games"], rows))


def _game(report: Json) -> str:
    shown = columns.in_use(columns.TABLES, report["tables"])
    rows = [[_cell(table["players"]), *_figures(shown, table)] for table in report["tables"]]
    titles = {"lengths": "Moves in a game", "margins": "Winning margin"}
    drawn = [
        _figure_of(t, plots.histogram(report[key], t)) for key, t in titles.items() if report[key]
    ]
    table = _table(["Players", *(column.heading for column in shown)], rows)
    about = "Averages for a game; choices are for a decision. "
    about += columns.skill_line(report["skill"]) if report["skill"] else ""
    return _section("The game", about, table + _row(drawn))


def _method(report: Json) -> str:
    return (
        f"<footer>{columns.METHODS[report['method']]} Intervals are 95%. Findings are corrected "
        "for the number of cards, pairs and seats tested. Every figure depends on who played."
        "</footer>"
    )


def _row(drawn: Sequence[str]) -> str:
    return f'<div class="plots">{"".join(drawn)}</div>' if drawn else ""


def _figure_of(caption: str, plot: str) -> str:
    return f"<figure><figcaption>{caption}</figcaption>{plot}</figure>"


def _table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    if not rows:
        return ""
    head = "".join(f'<th scope="col"><button>{heading}</button></th>' for heading in headings)
    body = "".join(f"<tr>{''.join(row)}</tr>\n" for row in rows)
    return f'<div class="table"><table><thead><tr>{head}</thead><tbody>{body}</tbody></table></div>'


def _name(name: str, about: str = "") -> str:
    return (
        f'<th scope="row" data-key="{_text(name)}">{_text(name)}<small>{_text(about)}</small></th>'
    )


def _cell(value: int | str) -> str:
    return f'<td data-key="{_text(value)}">{_text(value)}</td>'


def _figure(column: Column, figure: Json | None) -> str:
    if figure is None:
        return '<td data-key="">–</td>'
    shown = f"{column.value(figure)}<small>{column.interval(figure)}</small>"
    return f'<td data-key="{figure["value"]}">{shown}</td>'


def _figures(shown: Sequence[Column], row: Json) -> list[str]:
    return [_figure(column, row[column.key]) for column in shown]
