"""The report's plots, as inline SVG."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from tabletop.lab.plain_data import Json

ROW = 19
LONGEST_LABEL = 20
MOST_BARS = 30


@dataclass(frozen=True, slots=True)
class Mark:
    """A figure with its interval, as fractions. `tone` is a CSS class."""

    label: str
    figure: Json
    tone: str = ""


class Dot(NamedTuple):
    """A card's effect at its price, and the two `limits` of that effect."""

    label: str
    price: int
    figure: Json
    limits: Sequence[float]
    tone: str = ""


def ticks(low: float, high: float, most: int = 7) -> list[int]:
    """Round whole numbers within a range."""
    steps = (size * 10**power for power in range(20) for size in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= most)
    return list(range(math.ceil(low / step) * step, math.floor(high) + 1, step))


def reach_of(marks: Sequence[Mark], limit: float) -> float:
    """How far an axis must go either way, in hundredths. One very vague figure is cut off."""
    ends = [
        min(max(m.figure["high"], -m.figure["low"]), abs(m.figure["value"]) + 0.3) for m in marks
    ]
    return 105 * max(1.5 * limit, *ends, 0)


def intervals(marks: Sequence[Mark], limit: float, reach: float, width: int, title: str) -> str:
    """A dot and its interval on each row, over a band that shows the limit."""
    labels = [_short(mark.label) for mark in marks]
    left, height = 16 + 7 * max(map(len, labels)), ROW * len(marks) + 6

    def x(hundredths: float) -> float:
        share = (min(max(hundredths, -reach), reach) + reach) / (2 * reach)
        return round(left + share * (width - left - 14), 1)

    band = x(-100 * limit), x(100 * limit)
    parts = [
        f'<rect class="band" x="{band[0]}" width="{band[1] - band[0]:.1f}" height="{height}"/>'
    ]
    for tick in ticks(-reach, reach, max(width // 70, 4)):
        parts.append(f'<path class="{"grid" if tick else "zero"}" d="M{x(tick)} 0v{height}"/>')
        parts.append(_tick(x(tick), height + 15, f"{tick:+}" if tick else "0"))
    for row, (mark, label) in enumerate(zip(marks, labels, strict=True)):
        y, (value, low, high) = (
            ROW * row + 12,
            (100 * mark.figure[k] for k in ("value", "low", "high")),
        )
        parts.append(
            f'<g class="mark {mark.tone}"><title>{escape(mark.label)}: {value:+.1f} '
            f"({low:+.1f} to {high:+.1f})</title>"
            f'<text x="{left - 8}" y="{y + 4}" text-anchor="end">{escape(label)}</text>'
            f'<path d="M{x(low)} {y}H{x(high)}"/><circle cx="{x(value)}" cy="{y}" r="3.6"/></g>'
        )
    return _svg(width, height + 22, title, parts)


def rates(marks: Sequence[Mark], title: str) -> str:
    """A bar for each share, with its number."""
    left, width, parts = 16 + 7 * max(len(_short(mark.label)) for mark in marks), 150, []
    for row, mark in enumerate(marks):
        y, (value, low, high) = ROW * row + 3, (mark.figure[k] for k in ("value", "low", "high"))
        label = escape(_short(mark.label))
        parts.append(
            f'<g class="mark"><title>{escape(mark.label)}: {low:.0%} to {high:.0%}</title>'
            f'<text x="{left - 8}" y="{y + 11}" text-anchor="end">{label}</text>'
            f'<rect class="band" x="{left}" y="{y}" width="{width}" height="14"/>'
            f'<rect class="bar" x="{left}" y="{y}" width="{width * value:.1f}" height="14"/>'
            f'<text x="{left + width + 6}" y="{y + 11}">{value:.0%}</text></g>'
        )
    return _svg(left + width + 44, ROW * len(marks) + 6, title, parts)


def against_price(dots: Sequence[Dot]) -> str:
    """Effects by price, over the band of their limits. Cards of one price stand side by side."""
    width, height, left = 940, 400, 44
    prices = sorted({dot.price for dot in dots})
    ends = [100 * end for dot in dots for end in (*dot.limits, dot.figure["value"])]
    low, high, span = min(ends) - 6, max(ends) + 6, prices[-1] - prices[0] + 1.6

    def x(price: float) -> float:
        return round(left + (price - prices[0] + 0.5) / span * (width - left), 1)

    def y(effect: float) -> float:
        return round(height * (high - min(max(100 * effect, low), high)) / (high - low), 1)

    limits: dict[float, Sequence[float]] = {dot.price: dot.limits for dot in dots}
    limits |= {prices[0] - 0.5: limits[prices[0]], prices[-1] + 1.1: limits[prices[-1]]}
    rim = [(x(p), y(limits[p][end])) for end in (0, 1) for p in sorted(limits, reverse=not end)]
    parts = [f'<polygon class="band" points="{" ".join(f"{a},{b}" for a, b in rim)}"/>']
    for tick in ticks(low, high, 8):
        at = y(tick / 100)
        parts.append(f'<path class="{"grid" if tick else "zero"}" d="M{left} {at}H{width}"/>')
        parts.append(_tick(left / 2, at + 4, f"{tick:+}" if tick else "0"))
    parts += [_tick(x(tick), height + 16, f"{tick:,}") for tick in ticks(prices[0], prices[-1], 16)]
    parts.append(_tick(width / 2, height + 34, "Price"))
    taken = list[tuple[float, float]]()
    for dot in sorted(dots, key=lambda dot: not dot.tone):
        peers = [other for other in dots if other.price == dot.price]
        across = x(dot.price) + min(6, 40 / len(peers)) * (peers.index(dot) - (len(peers) - 1) / 2)
        middle, bottom, top = (y(dot.figure[key]) for key in ("value", "low", "high"))
        spots = ((x(dot.price) + 10 + min(3 * len(peers), 20), middle + way) for way in (4, 16, -8))
        free = [
            (a, b) for a, b in spots if all(abs(a - c) > 100 or abs(b - d) > 11 for c, d in taken)
        ]
        taken += free[:1]
        label = (
            free and f'<text x="{free[0][0]}" y="{free[0][1]}">{escape(_short(dot.label))}</text>'
        )
        parts.append(
            f'<g class="mark {dot.tone}"><title>{escape(dot.label)}: '
            f'{100 * dot.figure["value"]:+.1f}</title><path d="M{across:.1f} {top}V{bottom}"/>'
            f'<circle cx="{across:.1f}" cy="{middle}" r="4"/>{label or ""}</g>'
        )
    return _svg(width, height + 40, "Worth against cost", parts)


def _short(label: str) -> str:
    return label if len(label) <= LONGEST_LABEL else label[: LONGEST_LABEL - 1] + "…"


def histogram(counts: Sequence[Sequence[int]], title: str) -> str:
    """Bars for pairs of a whole number and how many games had it."""
    width, height, total = 480, 130, sum(count for _, count in counts)
    low, high = counts[0][0], counts[-1][0] + 1
    step = math.ceil((high - low) / MOST_BARS)
    bars = [0] * math.ceil((high - low) / step)
    for number, count in counts:
        bars[(number - low) // step] += count
    size, parts = min((width - 40) / len(bars), 48), []
    left = (width - size * len(bars)) / 2
    for at, count in enumerate(bars):
        tall, first = (height - 18) * count / max(bars), low + at * step
        span = f"{first} to {first + step - 1}" if step > 1 else first
        parts.append(
            f'<rect class="bar" x="{left + at * size + 1:.1f}" y="{height - tall:.1f}" '
            f'width="{size - 2:.1f}" height="{tall:.1f}">'
            f"<title>{span}: {count / total:.1%} of games</title></rect>"
        )
    tallest = bars.index(max(bars))
    parts.append(_tick(left + (tallest + 0.5) * size, 13, f"{max(bars) / total:.0%}"))
    parts.append(f'<path class="zero" d="M10 {height}H{width - 10}"/>')
    for tick in ticks(low, high - 1, 10):
        parts.append(_tick(left + (tick - low + 0.5) / step * size, height + 16, f"{tick:,}"))
    return _svg(width, height + 22, title, parts)


def _tick(x: float, y: float, text: str) -> str:
    return f'<text class="tick" x="{x:.1f}" y="{y}" text-anchor="middle">{text}</text>'


def _svg(width: int, height: int, title: str, parts: list[str]) -> str:
    size = f'viewBox="0 0 {width} {height}" width="{width}"'
    return f'<svg {size} role="img" aria-label="{escape(title)}">{"".join(parts)}</svg>'
