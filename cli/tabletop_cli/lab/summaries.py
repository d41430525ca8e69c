"""The lab's reports, for a terminal."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Iterator, Sequence

from tabletop.errors import printable
from tabletop.lab.analysis.phrasing import place_name, signed
from tabletop.lab.plain_data import Json
from tabletop.lab.reports import columns, sentences
from tabletop.lab.reports.columns import Column
from tabletop.phrases import counted
from tabletop_cli import simulation_runs

MOST_FINDINGS = 12
ENDS = 6  # the strongest and the weakest cards that are listed
_MORE = "--output FILE.html or --json has them all"


def balance_summary(report: Json) -> str:
    findings = report["findings"]
    parts = [
        _wrapped(f"{report['game']}: {report['verdict']}"),
        _numbered([finding["text"] for finding in findings], [*map(_under, findings)]),
        _bullets([report["strategy"], sentences.leader_line(report), *report["remarks"]]),
        _wrapped(f"{sentences.who_played(report)} {sentences.method_line(report)}"),
        _bullets([*sentences.players_lines(report), *sentences.self_test_lines(report)]),
        _against_the_game(report["against_the_game"]),
        _seats(report["seats"]),
        _cards(report),
        _actions(report["actions"]),
        _game(report["tables"]),
    ]
    return _joined(parts)


def comparison_summary(report: Json) -> str:
    quiet = len(report["figures"]) - len(report["changes"])
    parts = [
        _wrapped(report["verdict"]),
        _numbered([*report["failures"], *(change["text"] for change in report["changes"])]),
        _bullets([f"{tag}: {text}" for tag, text in sentences.comparison_findings(report)]),
        _bullets(report["differences"]),
        _wrapped(
            f"Each side: {sentences.who_played(report)} {quiet:,} of {len(report['figures']):,} "
            "figures moved by no more than noise, allowing for how many there are."
        ),
    ]
    return _joined(parts)


def tuning_summary(report: Json) -> str:
    aims = [
        f"{aim['text']}: {'met' if aim['met'] else 'not met'}.\n"
        f"  worst before: {aim['before']}\n  worst after:  {aim['after']}"
        for aim in report["aims"]
    ]
    changes = [
        f"{change['card']}: {change['number']} {change['from']} → {change['to']}{_moved(change)}"
        for change in report["changes"]
    ]
    trials = counted(report["trials"], "trial")
    trials += f", the first of {sentences.who_played(report)}"
    return _joined(
        [report["verdict"], _numbered(changes, most=None), *aims, trials, report["diff"]]
    )


def _moved(change: Json) -> str:
    ends = [change["effect_before"], change["effect_after"]]
    if not all(ends):
        return ""
    return " (effect on winning {} → {})".format(*(signed(100 * end["value"]) for end in ends))


def _joined(parts: Sequence[str]) -> str:
    return printable("\n\n".join(part.rstrip().replace("\r", "") for part in parts if part))


def _wrapped(text: str, first: str = "") -> str:
    """On a pipe a sentence stays on one line, so that it can be searched for."""
    indent = " " * len(first)
    width = shutil.get_terminal_size((0, 0)).columns
    if "\n" in text or width < 40:
        return first + text.replace("\n", "\n" + indent)
    return textwrap.fill(text, min(width, 100), initial_indent=first, subsequent_indent=indent)


def _bullets(lines: Sequence[str | None]) -> str:
    return "\n".join(_wrapped(line, "- ") for line in lines if line)


def _under(finding: Json) -> list[str]:
    step = [_wrapped(finding["next_step"], "    Next: ")] if finding["next_step"] else []
    more = filter(None, [*finding["beneath"], sentences.holds_line(finding)])
    return step + [_wrapped(text, "    - ") for text in more]


def _numbered(
    texts: Sequence[str], under: Sequence[list[str]] = (), most: int | None = MOST_FINDINGS
) -> str:
    lines = [
        "\n".join([_wrapped(text, f"{at + 1:>2}. "), *(under[at] if under else ())])
        for at, text in enumerate(texts[:most])
    ]
    if more := len(texts) - len(lines):
        lines.append(f"    … and {more:,} more; {_MORE}.")
    return "\n".join(lines)


def _brief(column: Column, figure: Json | None) -> str:
    """A figure, give or take its interval. A rate's is lopsided, so it gets both ends."""
    if figure is None:
        return "-"
    if column.unit:
        return f"{column.value(figure)} ({100 * figure['low']:.0f}-{100 * figure['high']:.0f})"
    arm = max(figure["high"] - figure["value"], figure["value"] - figure["low"])
    return f"{column.value(figure)} ±{column.number(arm).lstrip('+')}"


def _seats(seats: Sequence[Json]) -> str:
    counts, most = (
        sorted({s["players"] for s in seats}),
        max((s["place"] for s in seats), default=0),
    )
    edges = {(seat["players"], seat["place"]): seat["advantage"] for seat in seats}
    rows = [["Players", *(place_name(place).title() for place in range(most))]]
    for count in counts:
        cells = [_brief(columns.SEATS[1], edges.get((count, at + 1))) for at in range(count)]
        rows.append([str(count), *cells, *[""] * (most - count)])
    title = "Seats: points of win rate beside a fair share (± is the 95% interval)"
    return _table(title, rows) if seats else ""


def _cards(report: Json) -> str:
    cards = [card for card in report["cards"] if card["effect"]]
    left_out = ("lead", "dealt") if cards else ("dealt",)
    shown = [column for column in columns.card_columns(report) if column.key not in left_out]
    cards = cards or [card for card in report["cards"] if any(card[one.key] for one in shown)]
    title = "Cards: the effect is in points of win rate beside a typical card"
    if len(cards) > 2 * ENDS + 2:
        cards, title = cards[:ENDS] + cards[-ENDS:], f"{title}. These are the two ends; {_MORE}."
    rows = [[card["name"][:28], *_briefs(shown, card)] for card in cards]
    return _table(title, [["Card", *(column.heading for column in shown)], *rows]) if shown else ""


def _actions(actions: Sequence[Json]) -> str:
    shown = [one for one in columns.in_use(columns.CHOOSING, actions) if one not in columns.STAGES]
    listed = [one for one in actions if one["kind"] == "action" and one["gain"]][: 2 * ENDS]
    rows = [[action["name"][:34], *_briefs(shown, action)] for action in listed]
    title = "Actions: the gain is in points of win rate beside the best other move"
    return _table(title, [["Action", *(one.heading for one in shown)], *rows]) if rows else ""


def _against_the_game(found: Json | None) -> str:
    if not found:
        return ""
    rates = [(counted(one["players"], "player"), one["win_rate"]) for one in found["players"]]
    rates += [(sentences.option_text(one), one["win_rate"]) for one in found["options"]]
    lines = [f"With {what} they win {sentences.rate_text(rate)}." for what, rate in rates if rate]
    lines += [
        f"{one['share']:.0%} of losses: {sentences.loss_text(one)}" for one in found["losses"]
    ]
    return f"Against the game\n{_bullets(lines)}"


def _game(tables: Sequence[Json]) -> str:
    rows = [["Players", *(str(table["players"]) for table in tables)]]
    shown = columns.in_use(columns.TABLES, tables)
    rows += [[c.heading, *(_brief(c, table[c.key]) for table in tables)] for c in shown]
    return _table("The game", rows) if shown else ""


def _briefs(shown: Sequence[Column], row: Json) -> Iterator[str]:
    return (_brief(column, row[column.key]) for column in shown)


def _table(title: str, rows: Sequence[Sequence[str]]) -> str:
    lines = simulation_runs.columns(rows, left=1).split("\n")
    return "\n".join([_wrapped(title), *(line.rstrip() for line in lines)])
