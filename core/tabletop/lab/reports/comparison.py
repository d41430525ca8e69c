"""Two versions of a game on the same seeds: what changed, and whether that is more than noise."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from tabletop.engine.game import Game
from tabletop.lab.analysis.figures import OF_THE_GAME, SHARES, WIN_DOUBT, Figures
from tabletop.lab.analysis.finding import CARD_LIMIT, LEVEL, Finding
from tabletop.lab.analysis.findings import find
from tabletop.lab.analysis.phrasing import place_name, signed, some_of
from tabletop.lab.analysis.pushes import is_gone
from tabletop.lab.analysis.statistics import FEWEST, Estimate, advised, games_needed, holm
from tabletop.lab.experiments.tally import BOTH, Key, Tally
from tabletop.lab.plain_data import FORMAT, Json
from tabletop.lab.reports.balance import failures
from tabletop.lab.studies.batches import SIDES
from tabletop.lab.studies.examiners import examiner_for
from tabletop.lab.studies.planning import Pilots, Request, plan
from tabletop.lab.studies.running import Workers, run
from tabletop.phrases import counted

LABELS = {
    "length": "The number of moves",
    "turns": "The number of turns",
    "won": "The win rate against the game with {}",
    "score": "The average score",
    "margin": "The winning margin",
    "ties": "The share of ties",
    "unfinished": "The share of unfinished games",
    "lead_changes": "The number of lead changes",
    "choices": "The number of choices at a decision",
    "effect": "{}'s effect on winning",
    "points": "What {} scores",
    "taken": "How often {} is taken",
    "played": "How often {} is played",
    "chosen": "How often {} is chosen",
}
# Two trainings never give quite the same players. So with these, a change must be more than so many
# points of a rate, or for any other figure this share of its size.
TRAINING_NOISE = {"effect": 0.03, "seat": 0.02, "taken": 0.15, "played": 0.15, "chosen": 0.15}
OTHER_NOISE = 0.05


@dataclass(frozen=True, slots=True)
class Change:
    """One figure on both sides. A `rate` is a fraction, and is shown in hundredths."""

    figure: str
    label: str
    before: Estimate
    after: Estimate
    difference: Estimate
    rate: bool
    card: str | None = None


class _Played(NamedTuple):
    """If the sides played the same games with the same bots, `both` has how alike those went."""

    sides: list[Figures]
    bots: str
    tally: Tally
    both: Tally | None


def _played(games: Sequence[Game], request: Request, workers: Workers) -> _Played:
    pilots = Pilots.of(games, request)
    own = [pilots.only_of(game) for game in games]
    examiners = [examiner_for(*pair, request, workers) for pair in zip(games, own, strict=True)]
    if all(examiner.is_quick for examiner in examiners):
        sides, tally = [examiner.examine() for examiner in examiners], Tally()
        for examiner, side in zip(examiners, sides, strict=True):
            examiner.done()
            tally.merge(Tally(side.tally.only("failed").sums, side.tally.failures))
        return _Played(sides, examiners[0].bots, tally, None)
    bots = next(examiner.bots for examiner in examiners if not examiner.is_quick)
    tally = run(plan(games, replace(request, bots=bots), pilots, whole=False), workers)
    sides = [
        Figures(game, tally.within(side), pilots.method, one.sources)
        for game, side, one in zip(games, SIDES, own, strict=True)
    ]
    return _Played(sides, bots, tally, tally.within(BOTH))


def compare(before: Game, after: Game, request: Request, workers: Workers) -> tuple[Json, Tally]:
    sides, bots, tally, both = _played([before, after], request, workers)
    changes = list(_changes(sides[0], sides[1], both))
    floors = [_training_noise(change) if both is None else 0 for change in changes]
    tests = holm({at: change.difference.outside(floors[at]) for at, change in enumerate(changes)})
    order = sorted(tests, key=lambda at: (tests[at] >= LEVEL, -_weight(changes[at]), at))
    figures = [_plain(changes[at], tests[at]) for at in order]
    real, played = [f for f in figures if f["beyond_noise"]], min(s.played for s in sides)
    needs = advised(_needed(changes, played), played)
    verdict = f"{counted(len(real), 'change')} beyond noise." if real else "No change found."
    if needs > played:
        verdict += f" Too few games for a conclusion about the rest: about {needs:,} are needed."
    return {
        "version": FORMAT,
        "verdict": verdict,
        "differences": list(_differences(before, after)),
        "failures": [failure.text for failure in failures(tally)],
        "changes": real,
        **_findings(sides[0], sides[1]),
        "games": played,
        "enough": needs <= played,
        "games_needed": needs,
        "players": sorted({count for side in sides for count in side.players}),
        "bots": [bots],
        "seed": request.seed,
        "method": sides[1].main_method,
        "figures": figures,
    }, tally


def _training_noise(change: Change) -> float:
    size = 1 if change.rate else max(abs(change.before.value), 1)
    return TRAINING_NOISE.get(change.figure, OTHER_NOISE) * size


def _findings(old: Figures, new: Figures) -> Json:
    """What `balance` finds on either side. One that is only no longer sure is not mended."""
    was, now = ({(f.subject or f.kind, f.push > 0): f for f in find(side)} for side in (old, new))

    def ended(
        ours: dict[Any, Finding], theirs: dict[Any, Finding], other: Figures
    ) -> list[Finding]:
        names = {design.name for design in other.game.cards}
        return [
            finding
            for key, finding in ours.items()
            if key not in theirs
            if not (finding.push and names >= set(finding.cards))
            or is_gone(finding, other, 1.5 * CARD_LIMIT)
        ]

    fresh = ended(now, was, old)
    return {
        "mended": [finding.text for finding in ended(was, now, new)],
        "new_findings": [finding.text for finding in fresh],
        "still_found": [finding.text for finding in now.values() if finding not in fresh],
    }


def _changes(old: Figures, new: Figures, both: Tally | None) -> Iterator[Change]:
    def change(figure: str, key: Key, label: str, card: str | None = None) -> Iterator[Change]:
        ends = [
            s.effects.get(card or "") if figure == "effect" else s.get(*key) for s in (old, new)
        ]
        rate = figure == "effect" or key[0] in SHARES
        if ends[0] and ends[1]:
            error = math.hypot(ends[0].error, ends[1].error)
            if both is not None:
                error = _paired_error(old.tally, new.tally, both, key, rate)
            games = min(ends[0].games, ends[1].games)
            difference = Estimate(ends[1].value - ends[0].value, error, games)
            yield Change(figure, label, ends[0], ends[1], difference, rate, card)

    for figure in OF_THE_GAME:
        yield from change(figure, (figure, 0), LABELS[figure])
    for players in old.against_the_game:
        yield from change("won", ("won", players), LABELS["won"].format(counted(players, "player")))
    for subject in (subject for subject in old.choices.subjects if subject.kind == "action"):
        yield from change("chosen", ("chances", *subject), LABELS["chosen"].format(subject.title))
    for players, place in old.advantages():
        label = f"The {place_name(place)} player's win rate with {players} players"
        yield from change("seat", ("wins", players, place), label)
    for name in (design.name for design in old.game.cards):
        yield from change(
            "effect", (old.method_of(name), "win", name), LABELS["effect"].format(name), name
        )
        for figure in ("points", "taken", "played"):
            yield from change(figure, (figure, name), LABELS[figure].format(name), name)


def _paired_error(old: Tally, new: Tally, both: Tally, key: Key, rate: bool) -> float:
    """The error of a difference of two ratios. What the two sides have in common drops out."""
    one, two = (sums for side in (old, new) if (sums := side.figure(key)))
    variance = one.spread / one.counts**2 + two.spread / two.counts**2
    aa, an, na, nn = both.row(key) or [0.0] * 4
    shared = aa - two.value * an - one.value * na + one.value * two.value * nn
    variance = max(variance - 2 * shared / (one.counts * two.counts), 0.0)
    games = min(one.games, two.games)
    doubt = (1 / games) ** 2 * (WIN_DOUBT**2 if rate else 1e-4)
    return math.sqrt(variance * games / (games - 1) + doubt)


def _weight(change: Change) -> float:
    """Effects on winning come first, by their size; then the rest, by how far they moved."""
    moved = abs(change.difference.value)
    if change.figure in ("effect", "seat", "unfinished", "won"):
        return 1 + moved if moved > CARD_LIMIT / 2 else moved
    scale = 1 if change.rate else max(abs(change.before.value), abs(change.after.value), 1)
    return min(moved / scale, 1)


def _needed(changes: list[Change], played: int) -> int:
    """The games that would show a typical card's or seat's effect moving by a card's limit."""
    level = LEVEL / max(len(changes), 1)
    wins = [change.difference for change in changes if change.figure in ("effect", "seat")]
    errors = sorted(one.error if one.games >= FEWEST else math.inf for one in wins)
    if not errors or math.isinf(error := errors[len(errors) // 2]):
        return max(games_needed(1, WIN_DOUBT, CARD_LIMIT, level), 10 * played)
    return games_needed(played, error, CARD_LIMIT, level)


def _plain(change: Change, p: float) -> Json:
    scale, unit = (100, " points") if change.rate else (1, "")
    low, high = (signed(scale * end) for end in change.difference.interval)
    old, new = (
        f"{signed(100 * end.value)}" if change.figure == "effect" else
        f"{end.value:.1%}" if change.rate else f"{end.value:,.2f}"
        for end in (change.before, change.after)
    )  # fmt: skip
    moved = f"{signed(scale * change.difference.value)}{unit} ({low} to {high})"
    label = change.label
    return {
        "figure": change.figure,
        "card": change.card,
        "label": label,
        "rate": change.rate,
        "text": f"{label} went from {old} to {new}: {moved}.",
        "before": change.before.to_json(),
        "after": change.after.to_json(),
        "difference": change.difference.to_json(),
        "p": float(f"{p:.2g}"),
        "beyond_noise": p < LEVEL,
    }


def _differences(before: Game, after: Game) -> Iterator[str]:
    """How the two differ on paper."""
    for name, value in after.options.items():
        if name in before.options and before.options[name] != value:
            yield f"Option {name}: {before.options[name]} → {value}."
    if before.ruleset.root.plain() != after.ruleset.root.plain():
        yield "The rulesets differ."
    old, new = ({d.name: (d.traits, d.text, d.copies) for d in g.cards} for g in (before, after))
    groups = {
        "Cards removed": [name for name in old if name not in new],
        "Cards added": [name for name in new if name not in old],
        "Cards changed": [name for name in old if name in new and old[name] != new[name]],
    }
    yield from (f"{what}: {some_of(names, 10)}." for what, names in groups.items() if names)
