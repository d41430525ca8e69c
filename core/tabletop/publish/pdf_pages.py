"""The print-and-play PDF: cards in a grid, with marks to cut by and backs that line up."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tabletop.card_design import Design
from tabletop.errors import UsageError
from tabletop.faces import Look
from tabletop.faces.card_content import written
from tabletop.faces.card_sizes import INCH, Extent
from tabletop.faces.colors import PAPER, lightness
from tabletop.faces.vector_paths import Box, line, rectangle, spell
from tabletop.publish.card_pages import CardPages, in_print
from tabletop.publish.output_files import Edition, slug
from tabletop.publish.sizes import BLEED, cut_of, paper_size
from tabletop.publish.typesetter import typesetter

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
    size: str | None = None,
    cut_marks: bool = True,
    bleed: bool = False,
    backs: bool = False,
    low_ink: bool = False,
) -> Edition:
    """Make one PDF with every copy of every design.

    `paper` is a key of `PAPERS` and `size` one of `CARD_SIZES` or as in "63x88mm"; others raise
    `UsageError`. Discs are round, and as wide as the card size.
    `bleed` spreads each card's colour ⅛ in past the cut.
    `backs` follows each page with its backs, for printing on both sides, flipped on the long
    edge. `low_ink` leaves out art and large areas of colour.
    """
    designs = in_print(designs)
    cuts: dict[tuple[Extent, str], list[Design]] = {}
    for design in designs:
        cuts.setdefault(cut_of(look, design, size), []).extend([design] * design.copies)
    sheets = []
    for (extent, outline), cards in cuts.items():
        gap = 2 * BLEED if bleed else _DISC_GAP if outline == "disc" else 0
        grid = _Grid(paper_size(paper), extent, gap, BLEED * bleed)
        if not (each := len(grid.places())):
            raise UsageError(f"cards of that size do not fit on {paper} paper; try --png")
        sheets += [(grid, cards[start : start + each]) for start in range(0, len(cards), each)]
    with typesetter(look) as setter:
        pages = CardPages(setter, designs, low_ink=low_ink)
        for number, (grid, sheet) in enumerate(sheets, 1):
            _faces(pages, grid, sheet, cut_marks)
            _footer(pages, grid, f"{written(title)} · {number}/{len(sheets)} · print at 100%")
            if backs:
                _backs(pages, grid, sheet)
        content, warnings = pages.finish(written(title), duplex=backs)
    return Edition({f"{slug(title)}.pdf": content}, warnings)


def _faces(pages: CardPages, grid: _Grid, sheet: list[Design], cut_marks: bool) -> None:
    page, places, marks = pages.add_page(grid.page), grid.places()[: len(sheet)], []
    for design, box in zip(sheet, places, strict=True):
        picture = pages.card(design, box, grid.bleed)
        is_round, light = picture["outline"] == "disc", lightness(picture["ground"])
        # Marks in the margin cannot guide a round cut, nor show where a white card ends.
        if is_round or (light > 0.9 and not grid.bleed):
            edge = spell(rectangle(box, box[2] / 2 * is_round))
            marks.append({"d": edge, "stroke": "#999999" if light > 0.5 else PAPER, "pen": 0.3})
    if not is_round:
        marks.append({"d": _marks(grid, places), "stroke": "#000000", "pen": 0.4})
    if cut_marks:
        page.over.append(pages.drawing(marks, (0, 0, *grid.page)))


def _backs(pages: CardPages, grid: _Grid, sheet: list[Design]) -> None:
    page, grounds = pages.add_page(grid.page), []
    for design, box in zip(sheet, grid.places(mirrored=True), strict=False):
        ground = pages.card(design, box, grid.gap / 2, turned=True)["ground"]
        spread = (box[0] - BLEED / 2, box[1] - BLEED / 2, box[2] + BLEED, box[3] + BLEED)
        grounds.append({"d": spell(rectangle(spread)), "fill": ground})
    # No printer lines up both sides exactly, so backs always have as much bleed as there is room.
    if not grid.gap:
        page.under.append(pages.drawing(grounds, (0, 0, *grid.page)))


def _marks(grid: _Grid, places: list[Box]) -> str:
    """Short lines in the margins, in line with every cut."""
    xs = sorted({x + side for x, _, width, _ in places for side in (0, width)})
    ys = sorted({y + side for _, y, _, height in places for side in (0, height)})
    ends, lines = (grid.bleed + 1, grid.bleed + 10), []
    for end, way in ((0, -1), (-1, 1)):
        lines += [line([(x, ys[end] + way * away) for away in ends]) for x in xs]
        lines += [line([(xs[end] + way * away, y) for away in ends]) for y in ys]
    return " ".join(map(spell, lines))


def _footer(pages: CardPages, grid: _Grid, words: str) -> None:
    """Write under the first column, between its cut marks."""
    top = grid.starts(1)[-1] + grid.card[1] + grid.bleed + 2
    box = (grid.starts(0)[0] + 4, top, max(grid.card[0], 2 * INCH) - 8, 8)
    pages.pages[-1].over.append(pages.label(words, box, 6, "#777777"))
