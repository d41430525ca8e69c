"""Cards as PNGs, drawn from the same PDF pages as print so that the two cannot differ."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING

from tabletop.card_design import Design
from tabletop.errors import Problem
from tabletop.extras import require
from tabletop.faces import Look
from tabletop.publish.output_files import Edition, slug
from tabletop.publish.pdf_drawing import PdfDrawer, in_print
from tabletop.publish.sizes import BLEED, INCH, Extent, card_size

if TYPE_CHECKING:
    from PIL.Image import Image

DPI = 300


def print_shop_images(
    title: str,
    look: Look,
    designs: Sequence[Design],
    *,
    size: str = "poker",
    bleed: bool = True,
    low_ink: bool = False,
) -> Edition:
    """Make a 300 dpi PNG of each design, and `back.png`: 825 by 1125 pixels for poker with bleed.

    A face is named by its place in the set, its name and its copies, as in `001-name-x2.png`.
    """
    designs = in_print(designs)
    extent, spread = card_size(size, look), BLEED * bleed
    pixels = round((extent[0] + 2 * spread) * DPI / INCH)
    images, warnings = rendered(title, look, [*designs, None], extent, pixels, spread, low_ink)
    names = [
        f"{number:03}-{slug(design.name, 'card')}-x{design.copies}.png"
        for number, design in enumerate(designs, 1)
    ]
    return Edition(dict(zip([*names, "back.png"], map(png, images), strict=True)), warnings)


def rendered(
    title: str,
    look: Look,
    designs: Sequence[Design | None],
    extent: Extent,
    pixels: int,
    bleed: float = 0,
    low_ink: bool = False,
) -> tuple[Iterator[Image], tuple[Problem, ...]]:
    """Draw each design, or for None the back, `pixels` wide. Images are made one at a time."""
    drawer = PdfDrawer(title, (extent[0] + 2 * bleed, extent[1] + 2 * bleed))
    # A disc's ground fills its square too: whoever cuts it out may miss by a little.
    spread = bleed + extent[0] * (look.outline == "disc")
    for index, design in enumerate(designs):
        if index:
            drawer.next_page()
        drawer.card(look, design, (bleed, bleed, *extent), spread, low_ink)
    content, warnings = drawer.finish()
    return _pages(content, pixels), warnings


def _pages(content: bytes, pixels: int) -> Iterator[Image]:
    with closing(require("pypdfium2", "print").PdfDocument(content)) as document:
        for page in document:
            with closing(page):
                # The renderer rounds sizes up, so a hair too much would add a pixel.
                yield page.render(scale=(pixels - 0.001) / page.get_width()).to_pil()


def png(image: Image) -> bytes:
    """The image as a PNG file."""
    file = io.BytesIO()
    image.save(file, "PNG", dpi=(DPI, DPI), compress_level=1)
    return file.getvalue()
