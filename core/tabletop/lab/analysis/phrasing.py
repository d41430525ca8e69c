"""Figures in words."""

from __future__ import annotations

from collections.abc import Sequence

from tabletop.lab.analysis.statistics import Estimate

_PLACES = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"


def place_name(place: int) -> str:
    return _PLACES.split()[place]


def signed(number: float) -> str:
    return f"{round(number, 1) + 0.0:+,.1f}"


def wins(effect: Estimate) -> str:
    low, high = (signed(100 * end) for end in effect.interval)
    return f"{signed(100 * effect.value)} points of win rate ({low} to {high})"


def percent(rate: Estimate) -> str:
    low, high = rate.interval
    return f"{rate.value:.0%} ({low:.0%} to {high:.0%})"


def some_of(names: Sequence[str], most: int = 5) -> str:
    more = len(names) - most
    return ", ".join(names[:most]) + (f" and {more:,} more" if more > 0 else "")
