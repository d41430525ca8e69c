"""The print-and-play PDF: cards in a grid, with marks to cut by and backs that line up."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tabletop.card_design import Design
from tabletop.faces import Look
from tabletop.faces.card_content import written
from tabletop.faces.colors import PAPER, lightness
from tabletop.faces.vector_paths import Box
from tabletop.publish import fonts
from tabletop.publish.output_files import Edition, slug
from tabletop.publish.pdf_drawing import PdfDrawer, in_print
from tabletop.publish.sizes import BLEED, INCH, Extent, card_size, paper_size

_MARGIN = INCH / 4  # what most printers cannot reach, and what leaves nine poker cards on Letter
_DISC_GAP = INCH / 8  # room for scissors


@dataclass(frozen=True, slots=True)
class _Grid:
    """Places for cards, `gap` apart. It is centred, so its mirror image is itself."""

    page: Extent
    card: Extent
    gap: float
    bleed: float

    def starts(self, axis: int) -> list[float]:
        pitch = self.card[axis] + self.gap
        room = self.page[axis] - 2 * (_MARGIN + self.bleed) + self.gap
        count = int(room / pitch + 1e-6)
        first = (self.page[axis] - count * pitch + self.gap) / 2
        return [first + index * pitch for index in range(count)]

    def places(self, mirrored: bool = False) -> list[Box]:
        columns = self.starts(0)[:: -1 if mirrored else 1]
        return [(x, y, *self.card) for y in self.starts(1) for x in columns]


def print_and_play(
    title: str,
    look: Look,
    designs: Sequence[Design],
    *,
    paper: str = "a4",
    size: str = "poker",
    cut_marks: bool = True,
    bleed: bool = False,
    backs: bool = False,
    low_ink: bool = False,
) -> Edition:
    """Make one PDF with every copy of every design.

    `paper` is a key of `PAPERS` and `size` one of `CARD_SIZES`; others raise `UsageError`. Discs
    are round, and as wide as the card size. `bleed` spreads each card's colour ⅛ in past the cut.
    `backs` follows each page with its backs, for printing on both sides, flipped on the long
    edge. `low_ink` leaves out art and large areas of colour.
    """
    cards = [design for design in in_print(designs) for _ in range(design.copies)]
    gap = 2 * BLEED if bleed else _DISC_GAP if look.outline == "disc" else 0
    grid = _Grid(paper_size(paper), card_size(size, look), gap, BLEED * bleed)
    drawer, each = PdfDrawer(title, grid.page), len(grid.places())
    if backs:
        drawer.canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge")
    sheets = [cards[start : start + each] for start in range(0, len(cards), each)]
    for number, sheet in enumerate(sheets, 1):
        if number > 1:
            drawer.next_page()
        places = grid.places()[: len(sheet)]
        for design, box in zip(sheet, places, strict=True):
            ground = drawer.card(look, design, box, grid.bleed, low_ink)["ground"]
            # Marks in the margin cannot guide a round cut, nor show where a white card ends.
            if cut_marks and (look.outline == "disc" or (lightness(ground) > 0.9 and not bleed)):
                _edge(drawer, look, box, ground)
        if cut_marks and look.outline != "disc":
            _marks(drawer, grid, places)
        _footer(drawer, grid, f"{written(title)} · {number}/{len(sheets)} · print at 100%")
        if backs:
            drawer.next_page()
            _backs(drawer, look, grid, len(sheet), low_ink)
    content, warnings = drawer.finish()
    return Edition({f"{slug(title)}.pdf": content}, warnings)


def _backs(drawer: PdfDrawer, look: Look, grid: _Grid, count: int, low_ink: bool) -> None:
    places = grid.places(mirrored=True)[:count]
    # No printer lines up both sides exactly, so backs always have as much bleed as there is room.
    if not grid.gap and not low_ink:
        drawer.canvas.setFillColor(look.back)
        for x, y, width, height in places:
            spread = BLEED / 2
            drawer.canvas.rect(x - spread, y - spread, width + BLEED, height + BLEED, 0, 1)
    for box in places:
        drawer.card(look, None, box, grid.gap / 2, low_ink)


def _edge(drawer: PdfDrawer, look: Look, box: Box, ground: str) -> None:
    x, y, width, height = box
    drawer.canvas.setStrokeColor("#999999" if lightness(ground) > 0.5 else PAPER)
    drawer.canvas.setLineWidth(0.3)
    if look.outline == "disc":
        drawer.canvas.ellipse(x, y, x + width, y + height)
    else:
        drawer.canvas.rect(*box)


def _marks(drawer: PdfDrawer, grid: _Grid, places: list[Box]) -> None:
    """Short lines in the margins, in line with every cut."""
    xs = sorted({x + side for x, _, width, _ in places for side in (0, width)})
    ys = sorted({y + side for _, y, _, height in places for side in (0, height)})
    near, far = grid.bleed + 1, grid.bleed + 10
    drawer.canvas.setStrokeColor("#000000")
    drawer.canvas.setLineWidth(0.4)
    for end, way in ((0, -1), (-1, 1)):
        drawer.canvas.lines([(x, ys[end] + way * near, x, ys[end] + way * far) for x in xs])
        drawer.canvas.lines([(xs[end] + way * near, y, xs[end] + way * far, y) for y in ys])


def _footer(drawer: PdfDrawer, grid: _Grid, words: str) -> None:
    """Write under the first column, between its cut marks."""
    top = grid.starts(1)[-1] + grid.card[1] + grid.bleed + 2
    box = (grid.starts(0)[0] + 4, top, grid.card[0] - 8, 8)
    drawer.line(words, fonts.REGULAR, box, 6, "#777777", "left")
