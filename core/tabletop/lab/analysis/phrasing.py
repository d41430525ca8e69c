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


def gains_or_loses(effect: Estimate) -> str:
    """As in "loses 12.0 points of win rate (9.5 to 14.5)"."""
    sign = -1 if effect.value < 0 else 1
    low, high = (f"{100 * end:z.1f}" for end in effect.times(sign).interval)
    verb = "loses" if sign < 0 else "gains"
    return f"{verb} {100 * abs(effect.value):.1f} points of win rate ({low} to {high})"


def as_set(option: str, value: object) -> str:
    """As `--option` takes it."""
    return f"{option}={str(value).lower() if isinstance(value, bool) else value}"
