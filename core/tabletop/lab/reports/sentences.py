"""What the terminal and the page both say of a report."""

from __future__ import annotations

from collections.abc import Iterator

from tabletop.lab.analysis.phrasing import as_set
from tabletop.lab.plain_data import Json
from tabletop.lab.reports.columns import METHODS
from tabletop.phrases import counted, listed

LEVEL_NAMES = {
    "random": "Random players",
    "weaker": "Casual players (one move in five at random)",
    "trained": "These bots",
    "stronger": "The same bots after more practice",
}


def who_played(report: Json) -> str:
    counts, games = report["players"], counted(report["games"], "game")
    span = " to ".join(map(str, sorted({*counts[:1], *counts[-1:]})))
    tables = f" with {span} player{'s' * (span != '1')}" if span else ""
    seats = ", ".join(report["bots"])
    if report["seed"] is None:
        return f"{games} from saves{tables}, played by: {seats}."
    return f"{games}{tables}, played by {seats} bots, seed {report['seed']}."


def method_line(report: Json) -> str:
    return METHODS[report["method"]] if any(card["method"] for card in report["cards"]) else ""


def skill_line(skill: Json) -> str:
    bounds = rate_text(skill["win_rate"]).replace(" (", " of games (")
    if skill["fair"] == 1:
        return (
            f"Skill: with {counted(skill['players'], 'player')}, {skill['strong']} wins {bounds}."
        )
    return (
        f"Skill: {skill['strong']} wins {bounds} against {skill['weak']} with "
        f"{skill['players']} players, where {skill['fair']:.0%} would be a fair share."
    )


def rate_text(rate: Json) -> str:
    return f"{rate['value']:.0%} ({rate['low']:.0%} to {rate['high']:.0%})"


def players_lines(report: Json) -> Iterator[str]:
    """How good the players were."""
    if (skill := report["skill"]) and (skill["fair"] < 1 or not report["levels"]):
        yield skill_line(skill)
    for level in report["levels"]:
        name, rate, fair = LEVEL_NAMES[level["level"]], level["win_rate"], level["fair"]
        if fair == 1 and report["against_the_game"]:
            score = f", and score {level['score']['value']:z.1f}" if level["score"] else ""
            yield f"{name} win {rate_text(rate)}{score}."
        elif fair == 1 and level["score"]:
            yield f"{name} score {level['score']['value']:z.2f}."
        elif level["level"] != "random":
            no_better = level["level"] == "stronger" and rate["low"] <= fair
            yield f"{name} win {rate_text(rate)} against them{', so are no better' * no_better}."


def self_test_lines(report: Json) -> Iterator[str]:
    for caught, opening in ((True, "It would have caught"), (False, "It would have missed")):
        if texts := [one["text"] for one in report["self_test"] if one["caught"] == caught]:
            yield f"{opening} {'; and '.join(texts)}. That was planted, and tried."


def holds_line(finding: Json) -> str:
    held, not_held = ([k for k, v in finding["holds"].items() if v == it] for it in (True, False))
    parts = [f"It holds for {listed(held)} players."] if held else []
    parts += [f"It does not hold for {' or '.join(not_held)} players."] if not_held else []
    return " ".join(parts)


def leader_line(report: Json) -> str:
    rows = [row for row in report["leaders"] if row["half"]]
    if not rows:
        return ""
    row = rows[0]
    return (
        f"With {row['players']} players, whoever leads half way wins {rate_text(row['half'])}, "
        f"where {row['fair']:.0%} would be a fair share."
    )


def loss_text(loss: Json) -> str:
    return f"{loss['text']} ({loss['place']})" if loss["place"] else str(loss["text"])


def option_text(setting: Json) -> str:
    return as_set(setting["option"], setting["value"])


def comparison_findings(report: Json) -> list[tuple[str, str]]:
    """What `balance` finds on either side, each with a word for what became of it."""
    tags = {"new_findings": "New", "mended": "Mended", "still_found": "Still there"}
    return [(tag, text) for key, tag in tags.items() for text in report[key]]
