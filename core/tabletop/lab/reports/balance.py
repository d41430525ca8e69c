"""The balance report, as plain JSON data. The terminal, the CSV and the page all draw from it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from tabletop.engine.game import Game
from tabletop.lab.analysis.figures import OF_A_CARD, OF_THE_GAME, Figures
from tabletop.lab.analysis.findings import CARD_LIMIT, PAIR_LIMIT, SEAT_LIMIT, Finding, find
from tabletop.lab.analysis.remarks import needed, remarks
from tabletop.lab.analysis.statistics import FEWEST, Estimate
from tabletop.lab.experiments.tally import Tally
from tabletop.lab.studies.batches import WEAK, Study
from tabletop.lab.studies.planning import Request, plan
from tabletop.lab.studies.running import Workers, run
from tabletop.phrases import counted

Json = dict[str, Any]
FORMAT = 1
LISTED_PAIRS = 10


@dataclass(frozen=True, slots=True)
class Source:
    """Where the games came from: who played, and the seed unless they were recorded."""

    played_by: list[str]
    seed: int | None = None
    strong: str | None = None
    remarks: list[str] = field(default_factory=list)


def balance(
    game: Game, request: Request, workers: Workers, limit: float = CARD_LIMIT
) -> tuple[Json, Tally]:
    """Play the games. The tally has the records of any that failed."""
    study = plan([game], request)
    tally = run(study, workers)
    return report(Figures(game, tally, study.focus.method), source_of(study), limit), tally


def source_of(study: Study) -> Source:
    return Source([study.bots], study.seed, study.strong)


def plain(estimate: Estimate | None) -> Json | None:
    return estimate.to_json() if estimate else None


def report(figures: Figures, source: Source, limit: float = CARD_LIMIT) -> Json:
    tally, findings = figures.tally, find(figures, limit)
    findings[:0] = failures(tally)
    needs = needed(figures, limit)
    return {
        "version": FORMAT,
        "game": figures.game.name,
        "options": figures.game.options,
        "verdict": _verdict(findings, figures.played, needs),
        "findings": [_finding(finding) for finding in findings],
        "remarks": [*source.remarks, *remarks(figures, findings, limit)],
        "games": figures.played,
        "failed": tally.total("failed"),
        "enough": figures.played >= max(needs.values()),
        "games_needed": needs,
        "players": figures.players,
        "bots": source.played_by,
        "seed": source.seed,
        "method": figures.method,
        "limits": {"card": limit, "pair": PAIR_LIMIT * limit, "seat": SEAT_LIMIT},
        "seats": list(_seats(figures)),
        "cards": list(_cards(figures)),
        "pairs": _pairs(figures),
        "tables": [
            {"players": count} | {name: plain(figures.get(name, count)) for name in OF_THE_GAME}
            for count in figures.players
        ],
        "skill": _skill(figures, source),
        "lengths": _histogram(tally, "lengths"),
        "margins": _histogram(tally, "margins"),
    }


def failures(tally: Tally) -> Iterable[Finding]:
    listed = 0
    for message, failure in sorted(tally.failures.items()):
        listed += failure["count"]
        text = f"The rules failed in {counted(failure['count'], 'game')}: {message}"
        yield Finding("failure", text, 1 + failure["count"], players=len(failure["seats"]))
    if more := tally.total("failed") - listed:
        yield Finding("failure", f"The rules failed in other ways in {counted(more, 'game')}.", 1)


def _finding(finding: Finding) -> Json:
    rounded = {"size": round(finding.size, 4), "p": float(f"{finding.p:.2g}")}
    return asdict(finding) | rounded | {"cards": list(finding.cards)}


def _verdict(findings: list[Finding], played: int, needs: dict[str, int]) -> str:
    short = [f"the {what} (about {n:,} are needed)" for what, n in needs.items() if n > played]
    verdict = f"{counted(len(findings), 'finding')}, worst first." if findings else "Nothing found."
    if short and (played or not findings):
        verdict += f" Too few games for a conclusion about {' or '.join(short)}."
    return verdict


def _seats(figures: Figures) -> Iterator[Json]:
    for (players, place), edge in figures.advantages().items():
        rate = plain(figures.get("wins", players, place))
        yield {"players": players, "place": place + 1, "win_rate": rate, "advantage": plain(edge)}


def _cards(figures: Figures) -> Iterator[Json]:
    dealt, effects = figures.beside_typical("deal", "win"), figures.effects
    order = {name: -effect.value for name, effect in effects.items()}
    for design in sorted(figures.game.cards, key=lambda design: order.get(design.name, 1e9)):
        name = design.name
        yield {
            "name": name,
            "copies": design.copies,
            "traits": dict(design.traits),
            "text": design.text,
            "effect": plain(effects.get(name)),
            "lead": plain(figures.leads.get(name)),
            "dealt": plain(dealt.get(name)),
            **{figure: plain(figures.get(figure, name)) for figure in OF_A_CARD},
        }


def _pairs(figures: Figures) -> list[Json]:
    """Those that are most surely strong, which a lucky few games cannot make them."""
    slope = figures.win_per_point
    pairs = [(names, extra) for names, extra in figures.pairs() if extra.games >= FEWEST]
    pairs.sort(key=lambda pair: -pair[1].times(slope or 1).interval[0])
    return [
        {"cards": list(names), "unit": "score" if slope else "wins", "extra": plain(extra)}
        for names, extra in pairs[:LISTED_PAIRS]
    ]


def _skill(figures: Figures, source: Source) -> Json | None:
    for players in figures.players:
        if rate := figures.get("skill", players):
            fair = 1 / figures.game.ruleset.symbols.teams.get(players, players)
            bots = {"strong": source.strong, "weak": WEAK}
            return bots | {"players": players, "fair": round(fair, 5), "win_rate": plain(rate)}
    return None


def _histogram(tally: Tally, name: str) -> list[list[int]]:
    return sorted([int(key[1]), tally.total(*key)] for key in tally.sums if key[0] == name)
