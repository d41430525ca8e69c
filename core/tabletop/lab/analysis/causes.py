"""One cause, one finding: joining what is found about a card and about those that feed it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import fmean, median_low
from typing import NamedTuple

from tabletop.lab.analysis.figures import Figures
from tabletop.lab.analysis.finding import PAIR_LIMIT, Finding, at_least, proven
from tabletop.lab.analysis.phrasing import signed, some_of, wins
from tabletop.lab.analysis.statistics import Estimate
from tabletop.lab.experiments.subjects import Subject, is_number

FEEDS = 0.5  # of the limit: what a partner must add to be named
# Of the findings about one subject, the one that says most about its cause speaks for the rest.
_TELLING = ("never_chosen", "never_fires", "strong", "weak", "never_right", "always_right")


class _Pair(NamedTuple):
    """What two designs give together: as measured, and in wins. `p` if that is past the limit."""

    extra: Estimate
    worth: Estimate
    p: float | None


def by_cause(findings: Iterable[Finding], figures: Figures, limit: float) -> list[Finding]:
    found, partners = _one_each(findings), _partners(figures, limit)

    def strong(name: str) -> Finding | None:
        own = found.get(Subject("card", name))
        return own if own and own.kind == "strong" else None

    def weight(name: str) -> float:
        own = strong(name)
        broken = (at_least(pair.worth) for pair in partners[name].values() if pair.p is not None)
        return (own.size if own else 0) + sum(broken)

    causes = []
    while partners and weight(name := max(sorted(partners), key=weight)):
        own, feeders = strong(name), partners.pop(name)
        others = [other for other in feeders if other != name]
        alone = len(feeders) == 1 and all(len(partners[other]) == 1 for other in others)
        fed = [one for other in others if (one := strong(other))]
        if alone and (_is_broken(feeders) or fed):
            causes.append(_pair_finding(figures, name, feeders, [*filter(None, [own]), *fed]))
        else:
            causes.append(_hub_finding(figures, name, own, feeders))
        for finding in filter(None, [own, *fed]):
            del found[finding.subject]
        for other in others:
            del partners[other][name]
    return [*causes, *_with_twins(found.values(), figures)]


def _with_twins(findings: Iterable[Finding], figures: Figures) -> Iterator[Finding]:
    """Cards with the same numbers and text have the same fault for the same reason."""
    marks = {
        one.name: (one.text, *filter(is_number, one.traits.values())) for one in figures.game.cards
    }
    groups: dict[object, list[Finding]] = defaultdict(list)
    for one in sorted(findings, key=lambda finding: -finding.size):
        mark = marks[one.cards[0]] if one.cards else ()
        groups[(one.kind, one.players, mark) if any(mark) else one.subject].append(one)
    for first, *twins in groups.values():
        names = tuple(twin.cards[0] for twin in twins)
        line = f"The same goes for the cards with its numbers and text: {some_of(names, 8)}."
        yield replace(first, twins=names, beneath=first.beneath + (line,) * bool(twins))


def _one_each(findings: Iterable[Finding]) -> dict[Subject | None, Finding]:
    def rank(finding: Finding) -> tuple[int, bool, float]:
        telling = _TELLING.index(finding.kind) if finding.kind in _TELLING else len(_TELLING)
        return telling, finding.players is not None, -finding.size

    kept: dict[Subject | None, Finding] = {}
    for finding in sorted(findings, key=rank):
        first = kept.setdefault(finding.subject, finding)
        if first.kind == "never_fires" and finding.push > 0:  # which does not explain strength
            first = replace(finding, beneath=(first.text,))
        kept[finding.subject] = replace(first, size=max(first.size, finding.size))
    return kept


def _partners(figures: Figures, limit: float) -> dict[str, dict[str, _Pair]]:
    extras, slope = dict(figures.pairs()), figures.steady[1]
    worths = {names: extra.times(slope) for names, extra in extras.items()}
    edge = PAIR_LIMIT * limit + _usual_best(worths)
    broken = dict(proven({names: worth.above(edge) for names, worth in worths.items()}))
    found: dict[str, dict[str, _Pair]] = defaultdict(dict)
    for names, _ in proven({n: worth.above(FEEDS * limit) for n, worth in worths.items()}):
        alone = sum(figures.worths[name].value for name in names if name in figures.worths)
        matters = alone + worths[names].value > PAIR_LIMIT * limit
        pair = _Pair(extras[names], worths[names], broken.get(names) if matters else None)
        found[names[0]][names[1]] = found[names[1]][names[0]] = pair
    return dict(found)


def _usual_best(worths: Mapping[tuple[str, str], Estimate]) -> float:
    """What a typical card surely gains with its best partner: some games are about sets."""
    best: dict[str, float] = defaultdict(float)
    for names, worth in worths.items():
        for name in names:
            best[name] = max(best[name], worth.interval[0])
    return median_low(best.values()) if len(best) > 2 else 0


def _is_broken(feeders: dict[str, _Pair]) -> bool:
    return any(pair.p is not None for pair in feeders.values())


def _extra(figures: Figures, extra: Estimate) -> str:
    if not figures.win_per_point:
        return wins(extra)
    low, high = extra.interval
    return f"{signed(extra.value)} in score ({signed(low)} to {signed(high)})"


def _pair_finding(
    figures: Figures, name: str, feeders: dict[str, _Pair], own: list[Finding]
) -> Finding:
    ((other, pair),) = feeders.items()
    designs = {design.name: (not design.text, at) for at, design in enumerate(figures.game.cards)}
    names = tuple(sorted((name, other), key=designs.__getitem__))
    who = f"{' and '.join(names)} are" if name != other else f"{name} and a second {name} are"
    text = f"{who} too strong together: {_extra(figures, pair.extra)} beyond what each gives alone."
    size = max([at_least(pair.worth), *(finding.size for finding in own)])
    push = max([pair.worth.value / PAIR_LIMIT, *(finding.push for finding in own)])
    p = min([1 if pair.p is None else pair.p, *(finding.p for finding in own)])
    beneath = tuple(finding.text for finding in own)
    return Finding("pair", text, size, p, names, None, Subject("card", names[0]), push, (), beneath)


def _hub_finding(
    figures: Figures, name: str, own: Finding | None, feeders: dict[str, _Pair]
) -> Finding:
    names = sorted(feeders, key=lambda other: -feeders[other].worth.value)
    if not names:
        assert own
        return own
    best = feeders[names[0]]
    mean = fmean(pair.extra.value for pair in feeders.values())
    each = f"{signed(mean)} in score" if figures.win_per_point else f"{signed(100 * mean)} points"
    line = f"It is fed by {_described(figures, names)}: about {each} for each."
    if own is None:
        text = f"{name} is too strong with {names[0]}: {_extra(figures, best.extra)} together."
        p = min(pair.p for pair in feeders.values() if pair.p is not None)
        push = best.worth.value / PAIR_LIMIT
        own = Finding("strong", text, 0, p, (name,), None, Subject("card", name), push)
    size = max(own.size, at_least(best.worth) if _is_broken(feeders) else 0)
    return replace(own, size=size, partners=tuple(names), beneath=(line, *own.beneath))


def _described(figures: Figures, names: Sequence[str]) -> str:
    """By what they share, if they are most of the cards that have it."""
    designs = [design for design in figures.game.cards if design.name in figures.judged]
    theirs = [design for design in designs if design.name in names]
    for trait, value in theirs[0].traits.items() if len(theirs) > 1 else ():
        alike = [design for design in designs if design.traits[trait] == value]
        if all(design in alike for design in theirs) and len(alike) < 2 * len(theirs):
            return f"the cards with {trait} {value} ({some_of(names, 8)})"
    return some_of(names, 8)
