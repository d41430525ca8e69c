"""Differences that are meant: between the numbers of one `every`, or by the least possible step."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from statistics import median

from tabletop.card_design import Design
from tabletop.lab.analysis.statistics import trend
from tabletop.lab.experiments.subjects import is_number

LEAST_PEERS = 3  # designs with the same number, for them to be each other's measure
LEAST_SUIT = 5  # designs that differ only by their numbers, likewise
MOST_FOR_A_LINE = 200


def intended(designs: Sequence[Design], effects: Mapping[str, float]) -> dict[str, float]:
    """The part of each design's effect that its numbers explain, beside its series or its suit."""
    series: dict[object, list[Design]] = defaultdict(list)
    for design in (design for design in designs if design.name in effects):
        series[design.span].append(design)
    meant: dict[str, float] = defaultdict(float)
    for members in (members for members in series.values() if len(members) > 1):
        whole = _of_a_series(members, effects)
        suits = defaultdict(list)
        for design in members:
            suits[tuple(v for v in design.traits.values() if not is_number(v))].append(design)
        for suit in (suit for suit in suits.values() if LEAST_SUIT <= len(suit) < len(members)):
            for name, part in _of_a_series(suit, effects).items():
                whole[name] = min(whole[name], part, key=partial(_distance, effects[name]))
        meant |= whole
    return meant


def _distance(one: float, other: float) -> float:
    return abs(one - other)


def _of_a_series(members: Sequence[Design], effects: Mapping[str, float]) -> dict[str, float]:
    meant: dict[str, float] = defaultdict(float)
    for trait in members[0].traits:
        numbers = {d.name: n for d in members if is_number(n := d.traits[trait])}
        if len(set(numbers.values())) > 1:
            rests = {name: effects[name] - meant[name] for name in numbers}
            for name, part in _explained(numbers, rests).items():
                meant[name] += part
    return meant


def one_step_from_usual(designs: Sequence[Design]) -> set[str]:
    """Those with no text, and with numbers that differ from the usual ones by 1 at most in all."""
    numbers = {d.name: {k: n for k, n in d.traits.items() if is_number(n)} for d in designs}
    traits = {trait for own in numbers.values() for trait in own}
    usual = {key: median(own[key] for own in numbers.values() if key in own) for key in traits}
    return {
        design.name
        for design in designs
        if (own := numbers[design.name]) and not design.text
        if sum(abs(number - usual[key]) for key, number in own.items()) <= 1
    }


def _explained(numbers: Mapping[str, int], effects: Mapping[str, float]) -> dict[str, float]:
    """By a line through them all; or where a number has several designs, by the one nearest it."""
    points = [(float(number), effects[name]) for name, number in numbers.items()]
    slope, middle = trend(points[:: len(points) // MOST_FOR_A_LINE + 1]), median(numbers.values())
    line = {number: slope * (number - middle) for number in numbers.values()}
    level = median(effects[name] - line[number] for name, number in numbers.items())
    peers: dict[int, list[float]] = defaultdict(list)
    for name, number in numbers.items():
        peers[number].append(effects[name] - level)
    if min(map(len, peers.values())) >= LEAST_PEERS:
        nearest = {n: min((abs(e - line[n]), e) for e in own)[1] for n, own in peers.items()}
        return {name: nearest[number] for name, number in numbers.items()}
    # A line through so few may be tilted by one broken card, so it can excuse but never accuse.
    return {name: median([0, line[number], effects[name]]) for name, number in numbers.items()}
