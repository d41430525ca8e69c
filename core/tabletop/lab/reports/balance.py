"""The balance report, as plain JSON data."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from tabletop.engine.game import Game
from tabletop.faces.card_content import unmarked
from tabletop.lab.analysis.figures import OF_A_CARD, OF_THE_GAME, Figures
from tabletop.lab.analysis.finding import CARD_LIMIT, PAIR_LIMIT, SEAT_LIMIT, Finding
from tabletop.lab.analysis.remarks import needed, remarks
from tabletop.lab.analysis.statistics import FEWEST, plain
from tabletop.lab.experiments.subjects import Subject
from tabletop.lab.experiments.tally import Tally
from tabletop.lab.follow_ups.inquiry import Inquiry, as_found, follow_up
from tabletop.lab.plain_data import FORMAT, Json
from tabletop.lab.reports import questions
from tabletop.lab.reports.verdict import doubt_of, verdict
from tabletop.lab.studies.batches import WEAK
from tabletop.lab.studies.examiners import examiner_for
from tabletop.lab.studies.planning import Pilots, Request
from tabletop.lab.studies.running import Workers
from tabletop.phrases import counted

LISTED_PAIRS = 10


@dataclass(frozen=True, slots=True)
class Source:
    """Where the games came from: who played, and the seed unless they were recorded."""

    played_by: list[str]
    seed: int | None = None
    strong: str | None = None
    remarks: list[str] = field(default_factory=list)


def balance(
    game: Game, request: Request, workers: Workers, limit: float = CARD_LIMIT, quick: bool = False
) -> tuple[Json, Tally]:
    """The tally has the records of any games that failed. If `quick`, nothing is followed up."""
    examiner = examiner_for(game, Pilots.of([game], request), request, workers)
    figures = examiner.examine()
    inquiry = as_found(figures, limit) if quick else follow_up(examiner, figures, limit)
    examiner.done()
    source = Source([examiner.bots], request.seed, examiner.strong)
    return report(inquiry, source, limit), figures.tally


def report(inquiry: Inquiry, source: Source, limit: float = CARD_LIMIT) -> Json:
    figures, tally = inquiry.figures, inquiry.figures.tally
    findings, needs = [*failures(tally), *inquiry.findings], needed(figures, limit)
    return {
        "version": FORMAT,
        "game": figures.game.name,
        "options": figures.game.options,
        "verdict": verdict(inquiry, len(findings), needs, is_recorded=source.seed is None),
        "doubt": doubt_of(inquiry) or None,
        "findings": [_finding(finding) for finding in findings],
        "remarks": [
            *source.remarks,
            *(
                f"Only with these bots, and not weaker or stronger: {q.text}"
                for q in inquiry.quirks
            ),
            *remarks(figures, [*findings, *inquiry.quirks], limit),
        ],
        "self_test": [planted._asdict() for planted in inquiry.planted or ()],
        "games": figures.played,
        "failed": tally.total("failed"),
        "enough": figures.played >= max(needs.values()),
        "games_needed": needs,
        "players": figures.players,
        "bots": source.played_by,
        "seed": source.seed,
        "method": figures.main_method,
        "limits": {"card": limit, "pair": PAIR_LIMIT * limit, "seat": SEAT_LIMIT},
        "seats": list(_seats(figures)),
        "cards": list(_cards(figures, limit)),
        "pairs": _pairs(figures),
        "actions": list(questions.actions(figures, limit)),
        "strategy": questions.strategy(figures, limit),
        "leaders": list(questions.leaders(figures)),
        "against_the_game": questions.against_the_game(inquiry),
        "tables": [
            {"players": count} | {name: plain(figures.get(name, count)) for name in OF_THE_GAME}
            for count in figures.players
        ],
        "skill": _skill(figures, source),
        "levels": [
            {"level": name, "players": count, "fair": figures.fair_share(count)}
            | {"win_rate": plain(rate), "score": plain(score)}
            for name, count, rate, score in inquiry.levels
        ],
        **{name: _histogram(tally, name) for name in ("lengths", "margins", "scores")},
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
    return {
        "kind": finding.kind,
        "text": finding.text,
        "size": round(finding.size, 4),
        "p": float(f"{finding.p:.2g}"),
        "cards": [*finding.cards, *finding.twins],
        "players": finding.players,
        "partners": list(finding.partners),
        "beneath": list(finding.beneath),
        "next_step": finding.next_step or None,
        "holds": dict(finding.holds),
    }


def _seats(figures: Figures) -> Iterator[Json]:
    for (players, place), edge in figures.advantages().items():
        rate = plain(figures.get("wins", players, place))
        yield {"players": players, "place": place + 1, "win_rate": rate, "advantage": plain(edge)}


def _cards(figures: Figures, limit: float) -> Iterator[Json]:
    dealt, effects = figures.beside_typical("win", "deal"), figures.effects
    order = {name: -effect.value for name, effect in effects.items()}
    for design in sorted(figures.game.cards, key=lambda design: order.get(design.name, 1e9)):
        name = design.name
        yield {
            "name": name,
            "copies": design.copies,
            "traits": dict(design.traits),
            "text": unmarked(figures.game.look, design.text),
            "effect": plain(effects.get(name)),
            "lead": plain(figures.leads.get(name)),
            "dealt": plain(dealt.get(name)),
            **{figure: plain(figures.get(figure, name)) for figure in OF_A_CARD},
            "method": figures.method_of(name) if name in figures.judged else None,
            "price": figures.prices.get(name),
            "limits": [-limit * figures.stretch(name, False), limit * figures.stretch(name)],
            **questions.about_choosing(figures, Subject("card", name)),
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
            fair = figures.fair_share(players)
            bots = {"strong": source.strong, "weak": WEAK}
            return bots | {"players": players, "fair": fair, "win_rate": plain(rate)}
    return None


def _histogram(tally: Tally, name: str) -> list[list[int]]:
    return sorted([int(key[1]), tally.total(*key)] for key in tally.sums if key[0] == name)
