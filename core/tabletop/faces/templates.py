"""The ready-made designs. Each stacks the parts that a card has, so none leaves a hole."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from tabletop.faces.colors import INK, PAPER, ink_on, mix, on_paper
from tabletop.faces.picture import BEYOND, Sketch
from tabletop.faces.rich_text import Run
from tabletop.faces.styled_content import Content, joined
from tabletop.faces.styles import SERIF, Styling
from tabletop.faces.vector_paths import Box, circle, line, polygon, rectangle

_CREAM, _NIGHT, _QUIET = "#fdf9f0", "#14121c", "#5b5560"
_WIDEST_COST = 0.82


def _width(runs: list[Run]) -> float:
    """About how wide a line is, in ems."""
    return sum(
        1.25 if run.icon else sum(0.57 if sign < "\u2e80" else 1 for sign in run.text)
        for run in runs
    )


class _Card:
    """`u` is the unit for type and spacing: 1 on a poker card, and less on a squatter one."""

    def __init__(self, sketch: Sketch, content: Content, styling: Styling, frame: str) -> None:
        self.s, self.c, self.h, self._frame = sketch, content, sketch.height, frame
        self.u = min(1, (sketch.height / 1.4) ** 0.7)
        self.color, self.deep = content.paint.fill, mix(content.paint.fill, _NIGHT, 0.55)
        self.title_font, self.text_font = styling.title_font, styling.text_font
        self.has_picture = bool(content.art or content.emblem)
        self.price = max(0.115 * self.u, _width(content.cost) * 0.066 * self.u + 0.04)  # its width
        # A cost that would crowd the name gets a row of its own below it.
        self.price_row = 0.12 * self.u * (self.price > 0.5)

    def panel(self, box: Box, fill: str | None, radius: float = 0.025, rim: str = "") -> None:
        self.s.path(rectangle(box, min(radius, box[2] / 2, box[3] / 2)), fill, rim or None, 0.005)

    def title(self, runs: list[Run], box: Box, size: float, color: str, **style: Any) -> None:
        self.s.rich(runs, box, size * self.u, color, font=self.title_font, bold=True, **style)

    def frame(self) -> None:
        if self._frame and not self.s.low_ink:
            self.s.image(self._frame, (0, 0, 1, self.h), "stretch")

    def picture(self, box: Box, rounding: float = 0.0) -> None:
        """The card's art, or else its emblem in a burst of its colour."""
        x, y, width, height = box
        if self.c.art:
            if not self.c.crop:
                self.panel(box, mix(self.color, PAPER, 0.62), rounding)  # white art shows too
            return self.s.art(box, crop=self.c.crop)
        cx, cy, edge = x + width / 2, y + height / 2, rectangle(box, rounding)
        radius = min(width, height, 0.62) * 0.4
        if not self.s.low_ink:
            self.s.path(edge, mix(self.color, PAPER, 0.62))
            turns = [n * math.pi / 12 for n in range(24)]
            tips = [(cx + 2 * math.sin(turn), cy + 2 * math.cos(turn)) for turn in turns]
            rays = (polygon([(cx, cy), *tips[n : n + 2]], 0) for n in range(0, 24, 2))
            self.s.path(sum(rays, ()), mix(self.color, PAPER, 0.74), clip=edge)
            self.s.path(circle(cx, cy, radius * 1.08), mix(self.color, PAPER, 0.92))
        side = radius * 1.5
        return self.s.image(self.c.emblem, (cx - side / 2, cy - side / 2, side, side))

    def cost(self, right: float, top: float, depth: float) -> float:
        """Draw the cost in a pill, and return the width that it takes."""
        if not self.c.cost:
            return 0
        width = min(_WIDEST_COST, max(depth, self.price))
        self.panel((right - width, top, width, depth), PAPER, 1, self.deep)
        box = (right - width + 0.012, top, width - 0.024, depth)
        self.title(self.c.cost, box, 0.072, INK)
        return 0 if self.price_row else width + 0.015

    def stats(self, left: float, width: float, bottom: float, rim: str) -> float:
        """Draw the badges in rows upward from `bottom`, and return the height that they take."""
        size = (0.066 if sum(map(_width, self.c.stats)) < 11 else 0.044) * self.u
        rows: list[list[tuple[list[Run], float]]] = []
        for runs in self.c.stats:
            wide = min(width, _width(runs) * size + 0.035)
            if not rows or sum(one + 0.012 for _, one in rows[-1]) + wide > width:
                rows.append([])
            rows[-1].append((runs, wide))
        pitch = min(size * 1.75, 0.3 * self.h / max(1, len(rows)))
        for number, row in enumerate(rows):
            spare = width - sum(wide for _, wide in row)
            gap = spare / (len(row) - 1) if len(rows) == 1 < len(row) else 0.012
            x, y = left + (spare - gap * (len(row) - 1)) / 2, bottom - pitch * (len(rows) - number)
            for runs, wide in row:
                self.panel((x, y + 0.08 * pitch, wide, 0.92 * pitch), PAPER, 1, rim)
                box = (x + 0.008, y + 0.08 * pitch, wide - 0.016, 0.92 * pitch)
                self.s.rich(runs, box, size, INK, font=self.title_font)
                x += wide + gap
        return pitch * len(rows)

    def need(self, width: float) -> float:
        """About the height that the text and the flavour would like."""
        height = 0.0
        for runs, size in ((self.c.text, 0.058 * self.u), (self.c.flavor, 0.044 * self.u)):
            breaks = sum(run.text.count("\n") for run in runs)
            lines = math.ceil(_width(runs) * size / width) + breaks
            height += (lines * 1.2 + 0.5) * size if runs else 0
        return height and height + 0.05

    def split(self, room: float, width: float) -> float:
        """How much of this height goes to the picture, when the words have theirs."""
        if not self.has_picture:
            return 0
        need = self.need(width)
        left = room - max(need, 0.3 * room) if need else room
        return max(left, 0.3 * room) if self.c.art else left * (left > 0.2 * room)

    def words(self, box: Box, color: str = INK, quiet: str = _QUIET) -> None:
        x, y, width, height = box
        text, flavor = self.c.text, self.c.flavor
        if not (text or flavor or self.has_picture):  # the name is all there is to look at
            self.title(self.c.name, box, 0.16, color)
        share = min(0.5, 0.12 + 0.6 * _width(flavor) / max(1, _width([*text, *flavor])))
        below = height * (share if text else 1) * bool(flavor)
        size = 0.076 if self.need(width) < 0.62 * height else 0.062
        size *= 1.12 if self.text_font == SERIF else 1  # its letters are small for their size
        self.s.rich(text, (x, y, width, height - below), size * self.u, color, font=self.text_font)
        box = (x, y + height - below, width, below)
        self.s.rich(flavor, box, (0.046 if text else 0.056) * self.u, quiet, font=self.text_font)


def _banner(card: _Card) -> None:
    s, c, u = card.s, card.c, card.u
    s.ground = PAPER if s.low_ink else card.deep
    band, rim = (PAPER, on_paper(card.color)) if s.low_ink else (card.color, card.deep)
    card.panel((0.035, 0.035, 0.93, card.h - 0.07), band, 0.04, rim)
    top, foot = 0.055 + 0.15 * u * bool(c.name or c.cost) + card.price_row, card.h - 0.06
    badges = _height_of_stats(card, 0.86)
    ribbon = 0.085 * u * bool(c.subtitle)
    depth = card.split(foot - top - ribbon - badges, 0.8)
    if depth:
        card.picture((0.06, top, 0.88, depth))
        card.panel((0.06, top, 0.88, depth), None, 0, rim)
    below = top + depth + (ribbon or 0.015 * bool(depth))
    if c.text or c.flavor or not depth:
        card.panel(
            (0.06, below, 0.88, foot - below - badges / 3), PAPER if s.low_ink else _CREAM, rim=rim
        )
    card.frame()
    taken = card.cost(0.94, 0.04 + 0.028 * u + card.price_row * 1.1, 0.115 * u)
    ink = ink_on(band)
    card.title(c.name, (0.075, 0.045, 0.86 - taken, 0.15 * u), 0.085, ink, align="left")
    card.title(c.subtitle, (0.075, top + depth, 0.85, ribbon), 0.048, ink, align="left")
    card.words((0.095, below + 0.015, 0.81, foot - below - badges - 0.025))
    card.stats(0.07, 0.86, foot + 0.008, rim)


def _height_of_stats(card: _Card, width: float) -> float:
    drawn = len(card.s.items)
    height = card.stats(0, width, 0, INK)
    del card.s.items[drawn:]
    return height


def _poster(card: _Card) -> None:
    s, c, u = card.s, card.c, card.u
    if s.low_ink:
        return _clean(card)
    s.ground, foot = card.deep, card.h - 0.055
    badges = _height_of_stats(card, 0.82)
    head = (0.14 * bool(c.name) + 0.06 * bool(c.subtitle)) * u
    need = min(card.need(0.8), card.h * (0.5 if card.has_picture else 1))
    top = max(0.2 * u, foot - badges - need - head - 0.03)
    if c.art and c.crop:
        s.art((-BEYOND, -BEYOND, 1 + 2 * BEYOND, card.h + 2 * BEYOND))
    elif card.has_picture:
        card.picture((0.055, 0.055, 0.89, top - 0.075), 0.035)
    card.panel((0.055, top, 0.89, foot - top), f"{_NIGHT}d9", 0.035, mix(card.color, PAPER, 0.5))
    card.frame()
    card.cost(0.93, 0.07, 0.125 * u)
    light = mix(card.color, PAPER, 0.8)
    card.title(c.name, (0.09, top + 0.012, 0.82, 0.135 * u), 0.1, light)
    card.title(c.subtitle, (0.09, top + head - 0.06 * u, 0.82, 0.065 * u), 0.044, PAPER)
    card.words((0.1, top + head, 0.8, foot - top - head - badges - 0.025), PAPER, light)
    card.stats(0.09, 0.82, foot - 0.02, card.color)
    return None


def _parchment(card: _Card) -> None:
    s, c, u = card.s, card.c, card.u
    card.title_font, card.text_font = card.title_font or SERIF, card.text_font or SERIF
    s.ground = PAPER if s.low_ink else "#f4ead2"
    for margin, pen in ((0.04, 0.014), (0.06, 0.003)):
        s.path(s.inset(margin), stroke=card.deep, pen=pen)
    head = (0.14 * bool(c.name) + 0.06 * bool(c.subtitle)) * u
    top, foot, badges = 0.08 + head, card.h - 0.08, _height_of_stats(card, 0.8)
    price = 0.115 * u * bool(c.cost)
    depth = card.split(foot - top - badges - price / 2, 0.78)
    if depth:
        card.picture((0.095, top, 0.81, depth - 0.015))
        card.panel((0.095, top, 0.81, depth - 0.015), None, 0, card.deep)
    else:
        s.path(line([(0.3, top + price / 2), (0.7, top + price / 2)]), stroke=card.deep)
    card.frame()
    card.title(c.name, (0.1, 0.07, 0.8, 0.14 * u), 0.098, card.deep)
    box = (0.1, top - 0.078 * u, 0.8, 0.066 * u)
    s.rich(c.subtitle, box, 0.05 * u, _QUIET, font=card.text_font, italic=True)
    below = top + depth - (0.015 + price / 2) * bool(depth)
    card.cost(0.5 + min(_WIDEST_COST, card.price) / 2, below, price)
    card.words((0.11, below + price + 0.01, 0.78, foot - below - price - badges - 0.015))
    card.stats(0.1, 0.8, foot, card.deep)


def _clean(card: _Card) -> None:
    s, c, u = card.s, card.c, card.u
    accent, foot = on_paper(card.color), card.h - 0.06
    rule = 0.055 + 0.15 * u * bool(c.name or c.cost) + card.price_row
    top = rule + 0.025 + 0.07 * u * bool(c.subtitle)
    badges = _height_of_stats(card, 0.86)
    if depth := card.split(foot - top - badges, 0.84):
        card.picture((0.07, top, 0.86, depth - 0.015), 0.02)
    card.frame()
    s.path(line([(0.07, rule), (0.93, rule)]), stroke=accent, pen=0.014)
    taken = card.cost(0.93, 0.062 + card.price_row * 1.1, 0.115 * u)
    card.title(c.name, (0.07, 0.045, 0.86 - taken, 0.15 * u), 0.09, INK, align="left")
    card.title(c.subtitle, (0.07, rule + 0.012, 0.86, 0.07 * u), 0.046, accent, align="left")
    card.words((0.08, top + depth, 0.84, foot - top - depth - badges - 0.01))
    card.stats(0.07, 0.86, foot, accent)


def _token(card: _Card) -> None:
    s, c, h = card.s, card.c, card.h
    s.ground = PAPER if s.low_ink else card.color
    s.path(s.inset(0.07), PAPER if s.low_ink else _CREAM, card.deep, 0.012)
    numbers = joined([c.cost, *c.stats], "  ")
    rows = [(runs, size) for runs, size in ((c.name, 0.14), (numbers, 0.16), (c.text, 0.1)) if runs]
    rest = 0.68 * h - sum(size * 1.35 * h for _, size in rows)
    side, y = min(rest, 0.6) * card.has_picture, 0.16 * h + rest / 2 * (not card.has_picture)
    if c.art:
        s.art((0.5 - side / 2, y, side, side), crop=c.crop)
    elif c.emblem:
        s.image(c.emblem, (0.5 - side / 2, y, side, side))
    card.frame()
    y += side
    for runs, size in rows:
        s.rich(
            runs,
            (0.2, y, 0.6, size * 1.35 * h),
            size * h,
            font=card.title_font,
            bold=runs is not c.text,
        )
        y += size * 1.35 * h


_TEMPLATES: dict[str, Callable[[_Card], None]] = {
    "banner": _banner,
    "poster": _poster,
    "parchment": _parchment,
    "clean": _clean,
    "token": _token,
}


def draw_template(
    template: str, sketch: Sketch, content: Content, styling: Styling, frame: str
) -> None:
    """Only the token fits a disc."""
    name = "token" if sketch.outline == "disc" else template
    _TEMPLATES[name](_Card(sketch, content, styling, frame))
