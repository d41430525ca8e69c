"""The report's plots, as inline SVG."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from tabletop.lab.reports.balance import Json

ROW = 19
LONGEST_LABEL = 20
MOST_BARS = 30


@dataclass(frozen=True, slots=True)
class Mark:
    """A figure with its interval, as fractions. `tone` is a CSS class."""

    label: str
    figure: Json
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
    labels = [
        m.label if len(m.label) <= LONGEST_LABEL else m.label[: LONGEST_LABEL - 1] + "…"
        for m in marks
    ]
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
