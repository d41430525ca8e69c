"""What is worth knowing and is no fault, and whether the games were enough to tell."""

from __future__ import annotations

import math
from collections.abc import Iterator
from statistics import median

from tabletop.lab.analysis.card_findings import RARE, silent_abilities
from tabletop.lab.analysis.choice_findings import habits
from tabletop.lab.analysis.figures import WIN_DOUBT, Figures
from tabletop.lab.analysis.finding import EACH, LEVEL, SEAT_LIMIT, Finding
from tabletop.lab.analysis.findings import unfair_tables, why_unjudged
from tabletop.lab.analysis.phrasing import percent, place_name, signed, some_of
from tabletop.lab.analysis.statistics import FEWEST, advised, games_needed, round_up
from tabletop.lab.experiments.deal_luck import MOST_FOR_PAIRS
from tabletop.lab.experiments.subjects import is_number
from tabletop.phrases import counted

PLAIN_SEAT = 0.15  # the seat advantage that a report must be able to find to count as enough
MANY_TIES = 0.2


def needed(figures: Figures, limit: float) -> dict[str, int]:
    """The games it takes to find a card at twice its limit, and a plainly unfair seat."""
    return {
        "cards": advised(_for_cards(figures, limit), figures.played),
        "seats": advised(_for_seats(figures, PLAIN_SEAT - SEAT_LIMIT), figures.played),
    }


def _for_cards(figures: Figures, limit: float) -> int:
    designs, played = len(figures.judged), max(figures.played, 1)
    errors = [effect.error for effect in figures.excesses.values() if effect.games >= FEWEST]
    if designs < 2:
        return 0
    if len(errors) * 2 >= max(len(figures.excesses), 1) and errors:
        return games_needed(played, median(errors), limit, EACH / designs)
    # Too few to measure the noise: take that of a coin, over the games in which a design shows up.
    seen = sum(figures.tally.total("used", design.name) for design in figures.game.cards)
    share = max(seen / played, 1) / designs
    return games_needed(1, WIN_DOUBT / math.sqrt(share), limit, EACH / designs)


def _for_seats(figures: Figures, gap: float) -> int:
    edges, played = list(figures.advantages().values()), figures.played
    if figures.players and all(figures.sides(count) == 1 for count in figures.players):
        return 0
    level = EACH / max(len(edges), 2)
    if not edges or min(edge.games for edge in edges) < FEWEST:
        return games_needed(max(len(figures.players), 1), WIN_DOUBT, gap, level)
    return games_needed(played, max(edge.error for edge in edges), gap, level)


def remarks(figures: Figures, findings: list[Finding], limit: float) -> Iterator[str]:
    if why_unjudged(figures):
        return
    if (ties := figures.get("ties", 0)) and ties.interval[0] > MANY_TIES:
        yield f"{percent(ties)} of games end in a shared win."
    for players, slips in figures.slips.items():
        yield (
            f"With {counted(players, 'player')} the bots' games nearly all end alike, so the cards "
            f"and choices were judged with one move in {1 / slips:.0f} made at random."
        )
    for players in figures.players:
        sides = figures.sides(players)
        skill = figures.get("skill", players)
        if skill and sides > 1 and skill.interval[1] < 1.2 * figures.fair_share(players):
            yield f"Skill hardly decides it: the strong bot wins {percent(skill)} against random."
    if (count := figures.tally.total("unfinished", 0)) > 0 and not _has(findings, "unfinished"):
        yield f"{counted(count, 'game')} did not finish."
    if suspects := list(_suspects(figures, findings, limit)):
        yield f"Worth more games, as it may be a fault or may be noise: {some_of(suspects)}."
    yield from _foregone(figures, findings, limit)
    yield from _undecided(figures, findings)


def _foregone(figures: Figures, findings: list[Finding], limit: float) -> Iterator[str]:
    told = " ".join(text for finding in findings for text in (finding.text, *finding.beneath))
    found = habits(figures, limit)
    for kind in ("never_right", "always_right"):
        subjects = [s for s, habit in found.items() if habit.kind == kind and s.kind != "pass"]
        if titles := [subject.title for subject in subjects if subject.title not in told]:
            yield f"{kind.replace('_', ' ').capitalize()} when it can be chosen: {some_of(titles)}."


def _suspects(figures: Figures, findings: list[Finding], limit: float) -> Iterator[str]:
    """What would be a finding, were it the only thing tested."""
    unfair = {finding.players for finding in unfair_tables(figures)}
    for (players, place), edge in figures.advantages().items():
        if players not in unfair and edge.outside(SEAT_LIMIT) < EACH:
            unfair.add(players)
            yield f"the {place_name(place)} of {players} players ({signed(100 * edge.value)})"
    named = {name for finding in findings for name in finding.named}
    beneath = tuple(text for finding in findings for text in finding.beneath)
    for name, excess in figures.win_excesses.items():
        plain = excess.outside(limit) < LEVEL or figures.out_of_line(name, limit) < EACH
        if plain and name not in named and not any(text.startswith(name) for text in beneath):
            yield f"{name} ({signed(100 * figures.effects[name].value)})"


def _has(findings: list[Finding], kind: str) -> bool:
    return any(finding.kind == kind for finding in findings)


def _undecided(figures: Figures, findings: list[Finding]) -> Iterator[str]:
    named = {name for finding in findings if finding.kind != "pair" for name in finding.cards}
    designs = [
        design.name
        for design in figures.game.cards
        if design.name in figures.judged
        and (design.text or any(map(is_number, design.traits.values())))
    ]
    silent = {name: n for name, n in silent_abilities(figures).items() if name not in named}
    if silent:
        enough = math.log(EACH / len(figures.game.cards)) / math.log(1 - RARE)
        games = round_up(1.2 * figures.played * enough / min(silent.values()))
        yield (
            f"No ability was seen to fire on {some_of(list(silent))}, but these are too few games "
            f"to call that a fault: it takes about {games:,}."
        )
    if unseen := [name for name in designs if name not in figures.effects and name not in named]:
        yield f"No effect could be measured for {some_of(unseen)}: too few games told."
    if figures.method == "deal" and not figures.by_choice and len(designs) > MOST_FOR_PAIRS:
        yield f"Pairs were not tested: by the deal, that takes at most {MOST_FOR_PAIRS} designs."
    edges = figures.advantages().values()
    widest = max((edge.interval[1] - edge.value for edge in edges), default=0)
    if widest > SEAT_LIMIT and figures.played >= FEWEST * len(figures.players):
        games = round_up(figures.played * (widest / SEAT_LIMIT) ** 2)
        yield (
            f"Each seat's win rate is known to within {100 * widest:.1f} points; "
            f"within {100 * SEAT_LIMIT:.0f} takes about {games:,} games."
        )
