"""A picture being put together, as the plain JSON data that print and the browser both draw."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tabletop.faces.colors import INK, PAPER, Paint, ink_on, lightness, mix
from tabletop.faces.patterns import hatching
from tabletop.faces.rich_text import Run, in_words
from tabletop.faces.shapes import Shape
from tabletop.faces.vector_paths import Box, Path, circle, placed, rectangle, spell

Picture = dict[str, Any]

BEYOND = 0.06  # how far past the cut a fill or art runs on, into the bleed


class Sketch:
    """Collects items from the bottom up, on a card that is 1 wide and `height` tall."""

    def __init__(self, outline: str, height: float, low_ink: bool) -> None:
        self.outline = outline
        self.height = 1.0 if outline == "disc" else height
        self.low_ink = low_ink
        self.ground = PAPER
        self.items: list[dict[str, Any]] = []

    def picture(self, label: str) -> Picture:
        """Return the finished picture, with the words that a screen reader says for it."""
        return {
            "outline": self.outline,
            "width": 1,
            "height": self.height,
            "edge": spell(self.inset(0)),
            "ground": self.ground,
            "label": label,
            "items": self.items,
        }

    def inset(self, margin: float) -> Path:
        """The card's outline, moved in by the margin."""
        if self.outline == "disc":
            return circle(0.5, 0.5, 0.5 - margin)
        return rectangle((margin, margin, 1 - 2 * margin, self.height - 2 * margin), 0.05)

    def path(
        self,
        path: Path,
        fill: str | None = None,
        stroke: str | None = None,
        pen: float = 0.006,
        clip: Path = (),
    ) -> None:
        """Add an outline, filled first and then stroked."""
        item = {"kind": "path", "d": spell(path), "fill": fill, "stroke": stroke}
        self.items.append({**item, "pen": round(pen, 4), "clip": spell(clip) or None})

    def text(self, text: str, box: Box, size: float, color: str = INK, **style: Any) -> None:
        """Add a text that wraps in its box, and shrinks if it must."""
        usual = {"align": "center", "bold": False, "italic": False, "turned": False}
        sizes = {"size": round(size, 4), "min_size": round(min(size, 0.034), 4)}
        item = {"kind": "text", "text": text, "box": [round(n, 4) for n in box], "color": color}
        if text:
            self.items.append(item | sizes | usual | style)

    def rich(
        self, runs: Sequence[Run], box: Box, size: float, color: str = INK, **style: Any
    ) -> None:
        """Add a text that may have icons, and stretches that are bold or italic."""
        if any(run[1:] != Run("")[1:] for run in runs):
            style["runs"] = [run._asdict() for run in runs]
        self.text(
            in_words(runs), (*box[:2], max(0.01, box[2]), max(0.01, box[3])), size, color, **style
        )

    def image(self, source: str, box: Box, fit: str = "contain") -> None:
        """Add an icon, or a picture that the look names."""
        rounded = [round(n, 4) for n in box]
        self.items.append({"kind": "image", "source": source, "box": rounded, "fit": fit})

    def art(self, box: Box, *, crop: bool = True) -> None:
        """Keep a box for the card's own picture."""
        whole = {} if crop else {"fit": "contain"}
        self.items.append({"kind": "art", "box": [round(n, 4) for n in box], **whole})

    def pattern(self, name: str, within: Path, box: Box, pitch: float, color: str) -> None:
        """Draw a pattern inside an outline that the box holds."""
        lines, pen = hatching(name, box, pitch)
        if lines:
            self.path(lines, stroke=color, pen=pen, clip=within)

    def symbols(
        self, symbols: Sequence[tuple[Shape, Paint]], x: float, y: float, radius: float
    ) -> tuple[float, float]:
        """Draw each symbol inside the last. Return the y and radius of the room left inside."""
        for depth, (shape, paint) in enumerate(symbols):
            path = placed(shape.path, x, y, radius)
            size = abs(radius)
            if depth:  # a white rim parts it from an outer symbol of the same colour
                self.path(path, PAPER, PAPER, size * 0.24)
            fill = mix(paint.fill, PAPER, 0.8) if self.low_ink and size > 0.1 else paint.fill
            self.path(path, fill)
            lines = mix(fill, ink_on(fill), 0.55) if fill == paint.fill else _rim(paint)
            box = (x - 1.1 * size, y - 1.1 * size, 2.2 * size, 2.2 * size)
            self.pattern(paint.pattern, path, box, min(0.06, size * 0.42), lines)
            self.path(path, stroke=_rim(paint), pen=min(0.01, size * 0.06))
            y, radius = y + shape.middle * radius, radius * shape.room
        return y, radius


def _rim(paint: Paint) -> str:
    return mix(paint.fill, INK, 0.5 if lightness(paint.fill) > 0.65 else 0.25)
