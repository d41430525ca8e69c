"""What is wrong with a game, in plain words, worst first."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from tabletop.lab.analysis.card_findings import card_findings
from tabletop.lab.analysis.causes import by_cause
from tabletop.lab.analysis.choice_findings import choice_findings
from tabletop.lab.analysis.figures import Figures
from tabletop.lab.analysis.finding import CARD_LIMIT, SEAT_LIMIT, Finding, at_least, proven
from tabletop.lab.analysis.handicaps import handicap
from tabletop.lab.analysis.phrasing import percent, place_name, wins
from tabletop.phrases import counted

UNFINISHED = 1.5  # a game that does not end ranks with this many lost ones
NO_CONTEST = 1  # as a size
HOPELESS = 0.06  # a game that is surely won less often than this, or lost, is no contest


def find(figures: Figures, limit: float = CARD_LIMIT) -> list[Finding]:
    """Where games seldom end, or always end the same way, nothing is said of the cards."""
    found = [*_unfinished(figures), *_no_contest(figures)]
    if not why_unjudged(figures):
        about_choices = [*card_findings(figures, limit), *choice_findings(figures, limit)]
        found += [*_seats(figures), *by_cause(about_choices, figures, limit)]
    return sorted(found, key=lambda finding: (-finding.size, finding.text))


def why_unjudged(figures: Figures) -> str:
    """What keeps these games from telling anything of the cards and seats, if anything does."""
    if not figures.played:
        return "the rules failed in every game" if figures.tally.total("failed") else ""
    if 2 * figures.tally.total("unfinished", 0) > figures.played:
        never = figures.tally.total("unfinished", 0) == figures.played
        return f"the game {'never' if never else 'seldom'} ends"
    return "" if figures.slips else foregone(figures)


def foregone(figures: Figures) -> str:
    """As in "the bots never win", if that is so for every number of players."""
    for kind, verb in (("unwinnable", "win"), ("unlosable", "lose")):
        if len(counts := _hopeless(figures, kind)) == len(figures.players) > 0:
            return f"the bots {_how_seldom(figures, kind, counts)} {verb}"
    return ""


def _hopeless(figures: Figures, kind: str) -> list[int]:
    rates = {n: rate.interval for n in figures.against_the_game if (rate := figures.get("won", n))}
    if kind == "unwinnable":
        return [count for count, (_, high) in rates.items() if high < HOPELESS]
    return [count for count, (low, _) in rates.items() if low > 1 - HOPELESS]


def _how_seldom(figures: Figures, kind: str, counts: list[int]) -> str:
    won, games = (
        sum(of("won", n) for n in counts) for of in (figures.tally.total, figures.tally.games)
    )
    return "almost never" if (won if kind == "unwinnable" else games - won) else "never"


def _no_contest(figures: Figures) -> Iterator[Finding]:
    for kind, verb, push in (("unwinnable", "win", -1), ("unlosable", "lose", 1)):
        if counts := _hopeless(figures, kind):
            games = sum(figures.tally.games("won", count) for count in counts)
            won = sum(figures.tally.total("won", count) for count in counts)
            score = figures.tally.total("score", counts[0]) / figures.tally.games("won", counts[0])
            players = " or ".join([*map(str, counts[:-1]), counted(counts[-1], "player")])
            text = (
                f"The bots {_how_seldom(figures, kind, counts)} {verb} with {players}: they won "
                f"{won:,} of {games:,} games, and score {score:.1f} on average."
            )
            yield Finding(kind, text, NO_CONTEST, players=counts[0], push=push)


def _unfinished(figures: Figures) -> Iterator[Finding]:
    rates = {n: figures.get("unfinished", n) for n in figures.players}
    lines = {n: rate for n, rate in rates.items() if rate and rate.interval[0] > 0.01}
    texts = {
        count: f"With {counted(count, 'player')}, {percent(rate)} of games do not finish."
        for count, rate in lines.items()
    }
    if lines:
        worst = max(lines, key=lambda count: lines[count].interval[0])
        size, text = UNFINISHED * lines[worst].interval[0], texts.pop(worst)
        finding = Finding("unfinished", text, size, players=worst, push=lines[worst].value)
        yield replace(finding, beneath=tuple(texts.values()))


def _seats(figures: Figures) -> Iterator[Finding]:
    """The order of play is one cause, however many numbers of players it is unfair to."""
    if found := sorted(unfair_tables(figures), key=lambda one: -one.size):
        yield replace(found[0], beneath=tuple(one.text for one in found[1:]))


def unfair_tables(figures: Figures) -> Iterator[Finding]:
    kinds = ["place", "seat"] if figures.tally.total("moved first") else ["place"]
    edges = {(kind, *key): e for kind in kinds for key, e in figures.advantages(kind).items()}
    tests = dict(proven({key: edge.outside(SEAT_LIMIT) for key, edge in edges.items()}))
    for players in figures.players:
        if not (unfair := [key for key in tests if key[1] == players]):
            continue
        # One seat's gain is the others' loss, so a table makes one finding.
        kind, _, place = key = max(unfair, key=lambda k: (round(abs(edges[k].value), 6), -k[2]))
        who = f"the {place_name(place)} player" if kind == "place" else f"seat {place}"
        what = "an advantage" if edges[key].value > 0 else "a disadvantage"
        text = f"With {players} players, {who} has {what}: {wins(edges[key])} beside a fair share."
        size, push = at_least(edges[key]) * players / (players - 1), edges[key].value
        finding = Finding("seat", text, size, tests[key], players=players, push=push)
        if kind == "place":
            finding = replace(finding, place=place, next_step=handicap(figures, players, place))
        yield finding
