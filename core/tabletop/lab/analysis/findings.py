"""What is wrong with a game, in plain words, worst first.

A finding must be beyond its limit, and beyond noise after Holm's correction within its kind. The
five kinds share `LEVEL`, so a sound game gets any finding at all in at most 5 runs of 100.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median

from tabletop.lab.analysis.figures import Figures
from tabletop.lab.analysis.phrasing import percent, place_name, signed, wins
from tabletop.lab.analysis.statistics import FEWEST, Estimate, holm
from tabletop.phrases import counted

LEVEL = 0.05
EACH = LEVEL / 5
CARD_LIMIT = 0.10
SEAT_LIMIT = 0.02
PAIR_LIMIT = 2  # times a card's
RARE = 0.1  # an ability that never fired is a finding once we know that it is rarer than this
UNFINISHED = 3  # a game that does not end ranks with this many lost ones
DEAD = 0.3  # a dead card ranks with an effect on winning of this size


@dataclass(frozen=True, slots=True)
class Finding:
    """`size` ranks it: about what share of a win is at stake. Failures come first regardless."""

    kind: str
    text: str
    size: float
    p: float = 0.0
    cards: tuple[str, ...] = ()
    players: int | None = None


def find(figures: Figures, limit: float = CARD_LIMIT) -> list[Finding]:
    found = [
        *_unfinished(figures),
        *_seats(figures),
        *_cards(figures, limit),
        *_pairs(figures, PAIR_LIMIT * limit),
        *_silent(figures),
        *_unused(figures),
    ]
    return sorted(found, key=lambda finding: (-finding.size, finding.text))


def _least(estimate: Estimate) -> float:
    low, high = estimate.interval
    return max(low, -high, 0.0)


def _unfinished(figures: Figures) -> Iterator[Finding]:
    for players in figures.players:
        if (rate := figures.get("unfinished", players)) and rate.interval[0] > 0.01:
            text = f"With {counted(players, 'player')}, {percent(rate)} of games do not finish."
            yield Finding("unfinished", text, UNFINISHED * rate.interval[0], players=players)


def _seats(figures: Figures) -> Iterator[Finding]:
    kinds = ["place", "seat"] if figures.tally.total("moved first") else ["place"]
    edges = {(kind, *key): e for kind in kinds for key, e in figures.advantages(kind).items()}
    tests = holm({key: edge.outside(SEAT_LIMIT) for key, edge in edges.items()})
    for players in figures.players:
        unfair = [key for key, p in tests.items() if p < EACH and key[1] == players]
        if not unfair:
            continue
        # One seat's gain is the others' loss, so a table makes one finding.
        kind, _, place = key = max(unfair, key=lambda k: (round(abs(edges[k].value), 6), -k[2]))
        who = f"the {place_name(place)} player" if kind == "place" else f"seat {place}"
        what = "an advantage" if edges[key].value > 0 else "a disadvantage"
        text = f"With {players} players, {who} has {what}: {wins(edges[key])} beside a fair share."
        size = _least(edges[key]) * players / (players - 1)
        yield Finding("seat", text, size, tests[key], players=players)


def _cards(figures: Figures, limit: float) -> Iterator[Finding]:
    effects = figures.effects
    for name, p in holm({name: figures.out_of_line(name, limit) for name in effects}).items():
        if p < EACH:
            effect, strong = effects[name], effects[name].value > 0
            text = f"{name} is too {'strong' if strong else 'weak'}: {wins(effect)} for its holder"
            if figures.win_per_point:
                text += f", and {signed(figures.leads[name].value)} in score"
            size = max(_least(effect), _least(figures.worths.get(name, effect)))
            kind = "strong" if strong else "weak"
            yield Finding(kind, f"{text}, beside a typical card.", size, p, (name,))


def _pairs(figures: Figures, limit: float) -> Iterator[Finding]:
    slope, pairs = figures.win_per_point, dict(figures.pairs())
    worths = {names: extra.times(slope or 1) for names, extra in pairs.items()}
    for names, p in holm({names: worth.above(limit) for names, worth in worths.items()}).items():
        alone = [figures.worths[name].value for name in names if name in figures.worths]
        if p < EACH and sum(alone) + worths[names].value > limit:
            low, high = pairs[names].interval
            points = f"{signed(pairs[names].value)} in score ({signed(low)} to {signed(high)})"
            who = " and ".join(names) if names[0] != names[1] else f"Two of {names[0]}"
            text = (
                f"{who} are too strong together: {points if slope else wins(pairs[names])} "
                "beyond what each gives alone."
            )
            yield Finding("pair", text, _least(worths[names]), p, names)


def silent_abilities(figures: Figures) -> dict[str, int]:
    """The designs whose ability was never seen to fire, and in how many games it could have."""
    tally = figures.tally
    tried = {design.name: tally.games("tried", design.name) for design in figures.game.cards}
    return {
        name: games for name, games in tried.items() if games and not tally.total("tried", name)
    }


def _silent(figures: Figures) -> Iterator[Finding]:
    silent, tally = silent_abilities(figures), figures.tally
    names = [design.name for design in figures.game.cards if tally.games("tried", design.name)]
    for name, p in holm({name: (1 - RARE) ** silent.get(name, 0) for name in names}).items():
        if p < EACH:
            text = (
                f"{name}'s ability never fires: it did nothing in {silent[name]:,} games in play."
            )
            yield Finding("never_fires", text, DEAD, p, (name,))


def _unused(figures: Figures) -> Iterator[Finding]:
    """Cards that are on offer and never chosen, so that their effect cannot even be measured."""
    names = [design.name for design in figures.game.cards]
    tests, offers = {}, {}
    for kind in ("taken", "played"):
        rates = {name: rate for name in names if (rate := figures.get(kind, name))}
        usual = median(rate.value for rate in rates.values()) if rates else 0.0
        for name, rate in rates.items():
            idle = not rate.value and rate.games >= FEWEST and not figures.tally.total("used", name)
            tests[kind, name] = (1 - usual / 2) ** rate.games if idle else 1.0
            offers[kind, name] = rate.games
    for (kind, name), p in holm(tests).items():
        if p < EACH:
            text = f"{name} is never {kind}, though it could be in {offers[kind, name]:,} games."
            yield Finding("never_chosen", text, DEAD, p, (name,))
