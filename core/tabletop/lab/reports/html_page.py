"""A report as one HTML file. Its first screen says what to change."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

from tabletop.errors import printable
from tabletop.lab.analysis.phrasing import place_name
from tabletop.lab.plain_data import Json
from tabletop.lab.reports import columns, plots, sentences
from tabletop.lab.reports.columns import Column
from tabletop.lab.reports.html_parts import (
    Item,
    bullets,
    captioned,
    cell,
    figure_cell,
    figure_cells,
    headline,
    name_cell,
    page,
    section,
    side_by_side,
    table,
    text,
)
from tabletop.phrases import counted

PLOTTED = 60  # designs; of more, the plot has the strongest and the weakest
_KINDS = {
    "strong": "Too strong",
    "weak": "Too weak",
    "pair": "Combination",
    "seat": "Seat",
    "never_fires": "Dead ability",
    "never_chosen": "Dead card",
    "never_right": "Never right",
    "always_right": "Always right",
    "strategy": "One strategy",
    "unwinnable": "Too hard",
    "unlosable": "Too easy",
    "unfinished": "No end",
    "failure": "Failure",
}


def balance_page(report: Json, faces: Mapping[str, bytes] | None = None) -> str:
    """`faces` has a JPEG of each card, by its name."""
    sections = (
        *(_findings, _trust, _against_the_game, _prices, _effects, _when, _actions, _seats),
        *(partial(_cards, faces=faces or {}), _pairs, _game, _method),
    )
    body = "".join(part(report) for part in sections)
    return page(f"{report['game']}: balance", sentences.who_played(report), body)


def comparison_page(report: Json) -> str:
    items = [Item("failure", "Failure", words) for words in report["failures"]]
    tones = {"Mended": "mended"}
    found = sentences.comparison_findings(report)
    items += [Item(tones.get(tag, "strong"), tag, words) for tag, words in found]
    items += [Item("weak", "Changed", change["text"]) for change in report["changes"]]
    rows = []
    for figure in report["figures"]:
        scale = Column("", "", scale=100 if figure["rate"] else 1, style=".2f")
        cells = [figure_cell(scale, figure[key]) for key in ("before", "after", "difference")]
        rows.append([name_cell(figure["label"]), *cells, cell("yes" * figure["beyond_noise"])])
    listed = table(["Figure", "Before", "After", "Change", "Beyond noise"], rows)
    about = "Rates and effects are in hundredths. Under each figure is its 95% interval."
    body = headline(report["verdict"], items) + section(
        "On paper", "", bullets(report["differences"])
    )
    return page(
        "Comparison", sentences.who_played(report), body + section("Every figure", about, listed)
    )


def _findings(report: Json) -> str:
    items = []
    for one in report["findings"]:
        step = one["next_step"] and f'<p class="next"><i>Next</i> {text(one["next_step"])}</p>'
        more = (step or "") + bullets(filter(None, [*one["beneath"], sentences.holds_line(one)]))
        items.append(Item(one["kind"], _KINDS[one["kind"]], one["text"], more))
    return headline(report["verdict"], items, bool(report["doubt"]))


def _trust(report: Json) -> str:
    parts = {
        "Would it have noticed?": sentences.self_test_lines(report),
        "Who played": sentences.players_lines(report),
        "Worth knowing": filter(
            None, [report["strategy"], sentences.leader_line(report), *report["remarks"]]
        ),
    }
    boxes = [
        f"<div><h3>{title}</h3>{listed}</div>"
        for title, lines in parts.items()
        if (listed := bullets(lines))
    ]
    return f'<section class="trust">{"".join(boxes)}</section>\n' if boxes else ""


def _against_the_game(report: Json) -> str:
    if not (found := report["against_the_game"]):
        return ""
    rates = {
        "By players": [(counted(one["players"], "player"), one) for one in found["players"]],
        "By skill": [(one["level"], one) for one in report["levels"]],
        "By options": [(printable(sentences.option_text(one)), one) for one in found["options"]],
    }
    drawn = [
        captioned(
            title, plots.rates([plots.Mark(label, one["win_rate"]) for label, one in rows], title)
        )
        for title, rows in rates.items()
        if rows and all(one["win_rate"] for _, one in rows)
    ]
    if report["scores"] and len(found["players"]) == len(report["players"]):
        drawn.append(captioned("Scores", plots.histogram(report["scores"], "Scores")))
    losses = [
        [name_cell(loss["text"], loss["place"] or ""), cell(f"{loss['share']:.0%}", loss["share"])]
        for loss in found["losses"]
    ]
    listed = table(["How games are lost: the step that ends them", "Share"], losses)
    return section("Against the game", "How often the players win.", side_by_side(drawn) + listed)


def _tones(report: Json) -> dict[str, str]:
    return {name: one["kind"] for one in report["findings"] for name in one["cards"]}


def _prices(report: Json) -> str:
    tones = _tones(report)
    dots = [
        plots.Dot(
            printable(card["name"]),
            card["price"],
            card["effect"],
            card["limits"],
            tones.get(card["name"], ""),
        )
        for card in report["cards"]
        if card["price"] is not None and card["effect"]
    ]
    about = (
        "What a card gives, in points of win rate beside a typical card. Its price is "
        "already paid in that, so a fair card lies in the band at any price."
    )
    return section("Worth against cost", about, plots.against_price(dots) if dots else "")


def _legend(shown: list[Column]) -> str:
    return " ".join(f"{column.heading}: {column.about}." for column in shown if column.about)


def _when(report: Json) -> str:
    cards = [card for card in report["cards"] if card["gain"] and card["method"]]
    shown = columns.in_use(columns.CHOOSING, cards)
    rows = [[name_cell(card["name"]), *figure_cells(shown, card)] for card in cards]
    about = f"{_legend(shown)} Early, Middle and Late are the gain in each third of a usual game."
    return section("When a card is good", about, table(["Card", *(c.heading for c in shown)], rows))


def _actions(report: Json) -> str:
    shown, rows = columns.in_use(columns.CHOOSING, report["actions"]), []
    for action in report["actions"]:
        verdict = (action["verdict"] or "").replace("_", " ")
        rows.append([name_cell(action["name"], verdict), *figure_cells(shown, action)])
    about = _legend(shown)
    return section("Actions and plans", about, table(["Choice", *(c.heading for c in shown)], rows))


def _effects(report: Json) -> str:
    tones = _tones(report)
    marks = [
        plots.Mark(printable(card["name"]), card["effect"], tones.get(card["name"], ""))
        for card in report["cards"]
        if card["effect"] and card["price"] is None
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
    return section("Effect on winning", about, side_by_side(drawn))


def _seats(report: Json) -> str:
    limit, tables = report["limits"]["seat"], dict[int, list[plots.Mark]]()
    is_unfair = any(one["kind"] == "seat" for one in report["findings"])
    for seat in report["seats"]:
        edge = seat["advantage"]
        tone = "strong" if edge["low"] > limit else "weak" if edge["high"] < -limit else ""
        mark = plots.Mark(place_name(seat["place"] - 1), edge, tone * is_unfair)
        tables.setdefault(seat["players"], []).append(mark)
    reach = plots.reach_of([mark for marks in tables.values() for mark in marks], limit)
    drawn = [
        captioned(f"{count} players", plots.intervals(marks, limit, reach, 320, "Seats"))
        for count, marks in tables.items()
    ]
    rows = [
        [cell(seat["players"]), cell(seat["place"]), *figure_cells(columns.SEATS, seat)]
        for seat in report["seats"]
    ]
    listed = table(["Players", "Place", *(column.heading for column in columns.SEATS)], rows)
    about = "Each place in turn order: its win rate less a fair share. A tie is a win shared."
    details = listed and f"<details><summary>As a table</summary>{listed}</details>"
    return section("Seats", about, side_by_side(drawn) + details)


def _cards(report: Json, faces: Mapping[str, bytes]) -> str:
    shown, rows = columns.card_columns(report), []
    for card in report["cards"]:
        traits = ", ".join(f"{k} {v}" for k, v in card["traits"].items() if v is not None)
        about = ". ".join(part for part in (traits, card["text"]) if part)
        rows.append(
            [
                name_cell(card["name"], about, faces.get(card["name"])),
                cell(card["copies"]),
                *figure_cells(shown, card),
            ]
        )
    listed = table(["Card", "Copies", *(column.heading for column in shown)], rows)
    return section("Cards", f"{_legend(shown)} Choose a heading to sort.", listed)


def _pairs(report: Json) -> str:
    in_wins = any(pair["unit"] == "wins" for pair in report["pairs"])
    extra = Column("extra", "Extra", scale=100 if in_wins else 1, style="+.1f")
    rows = [
        [
            name_cell(" + ".join(p["cards"])),
            figure_cell(extra, p["extra"]),
            cell(p["extra"]["games"]),
        ]
        for p in report["pairs"]
    ]
    about = (
        f"What two cards give together beyond their own effects, in "
        f"{'points of win rate' if in_wins else 'score'}. These are the highest of many, so they "
        "flatter: trust the findings, which allow for that."
    )
    return section("Pairs", about, table(["Cards", "Extra", "Games"], rows))


def _game(report: Json) -> str:
    shown = columns.in_use(columns.TABLES, report["tables"])
    rows = [[cell(one["players"]), *figure_cells(shown, one)] for one in report["tables"]]
    titles = {"lengths": "Moves in a game", "margins": "Winning margin"}
    drawn = [
        captioned(t, plots.histogram(report[key], t))
        for key, t in titles.items()
        if report[key][1:]
    ]
    listed = table(["Players", *(column.heading for column in shown)], rows)
    leads = [
        [cell(row["players"]), *figure_cells(columns.LEADERS, row)] for row in report["leaders"]
    ]
    if leaders := table(["Players", *(column.heading for column in columns.LEADERS)], leads):
        listed += f"<h3>How often the leader goes on to win</h3>{leaders}"
    about = "Averages for a game; choices are for a decision."
    return section("The game", about, listed + side_by_side(drawn))


def _method(report: Json) -> str:
    return (
        f"<footer>{sentences.method_line(report)} Intervals are 95%. Findings are corrected "
        "for the number of cards, pairs and seats tested. Every figure depends on who played."
        "</footer>"
    )
