"""The last lines of a table's log: where everyone's points came from, and who won."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from tabletop.engine.view_types import LogEntry, SeatScore, View
from tabletop.faces.card_content import written
from tabletop.present.table_text import result_in_words

_MOST_EARNERS = 8


def ending(view: View, sheet: Sequence[SeatScore]) -> list[LogEntry]:
    lines: list[LogEntry] = [{"event": "phase", "seat": None, "text": "End of the game"}]
    for entry in sheet:
        who = "You" if entry["seat"] == view["seat"] else written(entry["name"])
        text = f"{who} scored {entry['total']}{_sources(entry['lines'])}{_earners(entry)}"
        lines.append({"event": "said", "seat": entry["seat"], "text": text})
    return [*lines, {"event": "said", "seat": None, "text": result_in_words(view).rstrip(".")}]


def _sources(lines: Mapping[str, int]) -> str:
    """As in " (cards 22, abilities 8)". A line that is all of the score is only named."""
    named = {written(label[:1].lower() + label[1:]): points for label, points in lines.items()}
    if len(named) == 1:
        words = [label for label in named if label not in ("score", "points")]
    else:
        words = [f"{label} {points}" for label, points in named.items() if points]
    return f" ({', '.join(words)})" if words else ""


def _earners(entry: SeatScore) -> str:
    """As in ": 4 for Chapel, 2 for Smith", unless every card counts alike."""
    cards = [(written(one["card"]["name"]), one["points"]) for one in entry["cards"]]
    alike = Counter((name, points) for name, points in cards if points)
    if {abs(points) for _, points in alike} <= {1} and len(alike) != 1:
        return ""
    ranked = sorted(alike.items(), key=lambda pair: -abs(pair[0][1] * pair[1]))
    words = [f"{points * n} for {name}" + f" (×{n})" * (n > 1) for (name, points), n in ranked]
    rest = sum(points * n for (_, points), n in ranked[_MOST_EARNERS:])
    return ": " + ", ".join(words[:_MOST_EARNERS] + [f"{rest} for others"] * bool(rest))
