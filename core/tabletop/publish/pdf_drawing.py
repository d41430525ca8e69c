"""Drawing pictures of cards into a PDF. Every other output is made from such a PDF."""

from __future__ import annotations

import io
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from tabletop.card_design import Design
from tabletop.errors import Problem, UsageError
from tabletop.extras import require
from tabletop.faces import Look, Picture, back, card_of, face
from tabletop.faces.vector_paths import Box, parse
from tabletop.publish import fonts
from tabletop.publish.card_art import UnusableArt, art_file, cropped, read_art
from tabletop.publish.sizes import Extent

if TYPE_CHECKING:
    from PIL.Image import Image
    from reportlab.pdfgen.canvas import Canvas
    from reportlab.pdfgen.pathobject import PDFPathObject

MOST_CARDS = 10_000
_LEAST_POINTS = 5  # smaller print cannot be read, however small the card
_CAP_HEIGHT = 0.69


def in_print(designs: Sequence[Design]) -> list[Design]:
    """The designs that have copies. Raises `UsageError` if there are none, or far too many."""
    count = sum(design.copies for design in designs)
    if not 0 < count <= MOST_CARDS:
        raise UsageError(f"there are {count} cards: publishing takes 1 to {MOST_CARDS}")
    return [design for design in designs if design.copies > 0]


@lru_cache(maxsize=256)  # cards share most of their outlines and patterns
def _outline(data: str) -> PDFPathObject:
    path: PDFPathObject = require("reportlab.pdfgen.pathobject", "print").PDFPathObject()
    verbs: dict[str, Any] = {"M": path.moveTo, "L": path.lineTo, "C": path.curveTo, "Z": path.close}
    for verb, points in parse(data):
        verbs[verb](*(number for point in points for number in point))
    return path


class PdfDrawer:
    """A PDF being drawn, with the warnings so far. Positions are points from the top left."""

    def __init__(self, title: str, page: Extent) -> None:
        self.page = page
        self._file = io.BytesIO()
        self.warnings: list[Problem] = []
        # Naming the first font keeps out the default one, which would not be embedded.
        self.canvas: Canvas = require("reportlab.pdfgen.canvas", "print").Canvas(
            self._file, page, invariant=True, initialFontName=fonts.registered(fonts.REGULAR)
        )
        self.canvas.setTitle(title)
        self.canvas.setCreator("Tabletop")
        self.canvas.setViewerPreference("PrintScaling", "None")
        self._start_page()

    def _start_page(self) -> None:
        self.canvas.transform(1, 0, 0, -1, 0, self.page[1])

    def next_page(self) -> None:
        """End this page and start another."""
        self.canvas.showPage()
        self._start_page()

    def finish(self) -> tuple[bytes, tuple[Problem, ...]]:
        """Return the PDF, and each warning once."""
        self.canvas.save()
        return self._file.getvalue(), tuple(dict.fromkeys(self.warnings))

    def warn(self, design: Design | None, message: str, hint: str = "") -> None:
        """Add a warning that names the card."""
        if design is not None:
            problem = Problem(
                "printing", design.span, f'"{design.name}": {message}', hint, "warning"
            )
            self.warnings.append(problem)

    def card(
        self, look: Look, design: Design | None, box: Box, bleed: float = 0, low_ink: bool = False
    ) -> Picture:
        """Draw a design's face, or for None the back, with its ground spread `bleed` further."""
        x, y, width, height = box
        art = self._art(design) if design and design.art and not low_ink else None
        style: dict[str, Any] = {"height": height / width, "low_ink": low_ink}
        if design is None:
            picture = back(look, **style)
        else:
            picture = face(look, card_of(design), flavor=design.flavor, art=bool(art), **style)
        canvas = self.canvas
        canvas.saveState()
        canvas.transform(width, 0, 0, width, x, y)
        self._ground(picture, bleed / width)
        for item in picture["items"]:
            if item["kind"] == "path":
                self._path(item)
            elif item["kind"] == "text":
                self._item_text(item, width, design)
            elif art:
                self._image(art, item["box"])
        canvas.restoreState()
        return picture

    def _art(self, design: Design) -> Image | None:
        try:
            return read_art(art_file(design))
        except UnusableArt as fault:
            self.warn(design, f'its art "{design.art}" {fault}', "it is printed without art")
            return None

    def _ground(self, picture: Picture, bleed: float) -> None:
        """Fill the card and keep all else inside it. Corners are square: a knife cuts straight."""
        edge = self.canvas.beginPath()
        if picture["outline"] == "disc":
            edge.circle(0.5, 0.5, 0.5 + bleed)
        else:
            edge.rect(-bleed, -bleed, 1 + 2 * bleed, picture["height"] + 2 * bleed)
        self.canvas.setFillColor(picture["ground"])
        self.canvas.clipPath(edge, stroke=0, fill=1)
        self.canvas.setLineCap(1)
        self.canvas.setLineJoin(1)

    def _path(self, item: dict[str, Any]) -> None:
        canvas = self.canvas
        canvas.saveState()
        if item["clip"]:
            canvas.clipPath(_outline(item["clip"]), stroke=0)
        if item["fill"]:
            canvas.setFillColor(item["fill"])
        if item["stroke"]:
            canvas.setStrokeColor(item["stroke"])
            canvas.setLineWidth(item["pen"])
        canvas.drawPath(_outline(item["d"]), int(bool(item["stroke"])), int(bool(item["fill"])))
        canvas.restoreState()

    def _image(self, art: Image, box: Box) -> None:
        x, y, width, height = box
        jpeg = io.BytesIO(cropped(art, width / height))
        self.canvas.saveState()
        self.canvas.transform(width, 0, 0, -height, x, y + height)
        self.canvas.drawImage(require("reportlab.lib.utils", "print").ImageReader(jpeg), 0, 0, 1, 1)
        self.canvas.restoreState()

    def _item_text(self, item: dict[str, Any], scale: float, design: Design | None) -> None:
        x, y, width, height = (number * scale for number in item["box"])
        font = fonts.BOLD if item["bold"] else fonts.ITALIC if item["italic"] else fonts.REGULAR
        least = max(item["min_size"] * scale, _LEAST_POINTS)
        text = fonts.cleaned(item["text"])
        fitted = fonts.fit(text, font, (width, height), item["size"] * scale, least)
        self.check(design, text, fitted)
        self.canvas.saveState()
        self.canvas.scale(1 / scale, 1 / scale)  # in points, so that a reader reports true sizes
        if item["turned"]:
            self.canvas.transform(-1, 0, 0, -1, 2 * x + width, 2 * y + height)
        self.text(fitted, font, (x, y, width, height), item["color"], item["align"])
        self.canvas.restoreState()

    def check(self, design: Design | None, text: str, fitted: fonts.Fitted) -> None:
        """Warn of anything in a card's text that will not be printed as it was written."""
        if fitted.cut:
            start = " ".join(text.split())[:24]
            self.warn(design, f'"{start}…" does not fit, and is cut short', "shorten it")
        if lacking := fonts.missing(text, fonts.REGULAR):
            names = ", ".join(f"{c} (U+{ord(c):04X})" for c in lacking[:6])
            self.warn(design, f"the fonts have no {names}", "a box is printed instead")
        if fonts.needs_shaping(text):
            self.warn(design, "its script is printed letter by letter, from left to right")

    def text(self, fitted: fonts.Fitted, font: str, box: Box, color: str, align: str) -> None:
        """Write fitted lines, centred from top to bottom in their box."""
        x, y, width, height = box
        step = fitted.size * fonts.LEADING
        baseline = y + (height - step * (len(fitted.lines) - 1) + fitted.size * _CAP_HEIGHT) / 2
        pen = self.canvas.beginText()
        pen.setFillColor(color)
        for index, line in enumerate(fitted.lines):
            spare = (width - fonts.width(line, font) * fitted.size) * (align == "center")
            pen.setTextTransform(1, 0, 0, -1, x + spare / 2, baseline + index * step)
            for name, run in fonts.runs(line, font):
                pen.setFont(name, fitted.size)
                pen.textOut(run)
        self.canvas.drawText(pen)

    def line(self, text: str, font: str, box: Box, size: float, color: str, align: str) -> None:
        """Write a heading or a footer, which may be cut short without a warning."""
        fitted = fonts.fit(fonts.cleaned(text), font, box[2:], size, _LEAST_POINTS)
        self.text(fitted, font, box, color, align)
